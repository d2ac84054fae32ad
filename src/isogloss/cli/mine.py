"""The commands `mine` and `candidates`."""

from typing import Annotated

from typer import Argument, Option, Typer

from isogloss.cli import flags
from isogloss.cli.flags import open_workspace
from isogloss.cli.terminal import say, show_json
from isogloss.runtime.errors import IsoglossError, counted
from isogloss.runtime.options import CANDIDATES, CONTEXTS, LEMMAS, SAMPLE, Ranking, Tagging

app = Typer()


@app.command()
def mine(
    corpora: Annotated[
        list[str],
        Argument(metavar="[STANDARD] DIALECT", help="Each a file, an archive or a folder."),
    ],
    folder: flags.Folder,
    dialect: flags.NewDialect,
    language: flags.Language = None,
    lemmas: Annotated[int, Option(metavar="N", help="How many frequent lemmas.")] = LEMMAS,
    candidates: Annotated[int, Option(metavar="N", help="For each lemma.")] = CANDIDATES,
    contexts: Annotated[int, Option(metavar="N", help="For each dialect word.")] = CONTEXTS,
    ranking: Annotated[Ranking, Option(help="How to find candidates.")] = Ranking.SPELLING,
    tagging: Annotated[
        Tagging, Option(help="How much of the standard to tag. auto samples a large corpus.")
    ] = Tagging.AUTO,
    sample: Annotated[
        int, Option(metavar="N", help="Sentences to tag for each frequent word form.")
    ] = SAMPLE,
    workers: Annotated[
        int | None, Option(metavar="N", help="Processes for a large corpus. Default: one a core.")
    ] = None,
    scheduler: flags.Scheduler = None,
    like: flags.Like = None,
    encoding: flags.Encoding = None,
    keep_going: Annotated[
        bool, Option("--keep-going", help="Use what is whole of a file that is cut short.")
    ] = False,
    fresh: Annotated[bool, Option("--fresh", help="Reuse no step of an earlier run.")] = False,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """Find dialect spellings of the standard's lemmas.

    The two corpora need not be related. With the dialect's alone, a general word list stands in
    for the standard's.
    """
    if len(corpora) > 2:
        raise IsoglossError(
            f"{len(corpora)} corpora are named, and mine takes one or two.",
            "Put the files of one corpus in a folder, and name the folder.",
        )
    with open_workspace(folder, language) as workspace:
        mined = workspace.mine(
            corpora[0] if len(corpora) == 2 else None,
            corpora[-1],
            dialect=dialect,
            lemmas=lemmas,
            candidates=candidates,
            contexts=contexts,
            ranking=ranking,
            tagging=tagging,
            sample=sample,
            workers=workers,
            scheduler=scheduler,
            like=like,
            encoding=encoding,
            keep_going=keep_going,
            fresh=fresh,
            seed=seed,
        )
        fitting = None if like else workspace.fitting_builtin(mined.dialect)
    if json:
        show_json(mined)
    say(
        f"Found {counted(mined.candidates, 'candidate')} for {counted(mined.lemmas, 'lemma')} "
        f'among {counted(mined.dialect_words, "dialect word")}. Next: "isogloss judge" '
        'for a dictionary, or "isogloss teach" with a speaker.'
    )
    if fitting:
        say(f'This reads like the built-in "{fitting}". To start from it, add --like {fitting}.')


@app.command()
def candidates(
    folder: flags.Folder,
    dialect: flags.Dialect = None,
    output: flags.Output = None,
    force: flags.Force = False,
    limit: Annotated[
        int | None, Option(metavar="N", help="Only the first N: those of the commonest lemmas.")
    ] = None,
) -> None:
    """Write the candidates as a table for people to label.

    Fill in its label column with yes, inflected or no, and bring it back with "add labels".
    """
    with open_workspace(folder) as workspace:
        count = workspace.export_candidates(dialect, output, limit=limit, force=force)
    say(f"Wrote {counted(count, 'candidate')}.")
