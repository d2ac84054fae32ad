"""The commands `lookup`, `unmatched` and `export`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from isogloss.cli import flags
from isogloss.cli.flags import open_workspace
from isogloss.cli.terminal import say, show, show_json, show_table
from isogloss.runtime.errors import IsoglossError, counted
from isogloss.runtime.options import MIN_CONFIDENCE, ExportFormat

if TYPE_CHECKING:
    from isogloss.store.corpora import Context

_NOTES = ("meaning", "place", "source")
_IN_A_MODEL = (
    "It holds this dialect's sentence pairs and dictionary as plain text, counts of ordinary "
    "words, and what was learned. It holds no line of a corpus or transcript, nothing that only "
    "another dialect has, and no name of a reviewer or file."
)

app = Typer()


@app.command()
def lookup(
    word: Annotated[str, Argument(help="A word of the standard or of a dialect.")],
    folder: flags.Folder,
    dialect: Annotated[str | None, Option(metavar="NAME", help="Only this dialect.")] = None,
    min_confidence: flags.MinConfidence = MIN_CONFIDENCE,
    json: flags.Json = False,
) -> None:
    """Show a word's dictionary entries with contexts, or else those of similar spellings."""
    with open_workspace(folder) as workspace:
        entries = workspace.lookup(word, dialect, min_confidence=min_confidence)
        is_exact = bool(entries)
        if not (is_exact or json):
            entries = workspace.similar(word, dialect, min_confidence=min_confidence)
        unjudged = bool(workspace.unjudged())
    if json:
        show_json(entries)
    elif not is_exact:
        say(f'No entry for "{word}".' + ' Run "isogloss judge" first.' * unjudged)
        if entries:
            show("Similar spellings:")
    heading = None
    for entry in () if json else entries:
        if heading != (heading := (entry.lemma, entry.dialect)):
            show(f"{entry.lemma} ({', '.join(filter(None, (entry.pos, entry.dialect)))})")
        facts = [
            f"{entry.label} {entry.confidence:.2f}",
            f"{entry.judged_by} {entry.judge}",
            *[f"{entry.frequency:,}×"] * bool(entry.frequency),
            *(f"{name}: {note}" for name in _NOTES if (note := getattr(entry, name))),
        ]
        show(f"  {entry.variant}  ({', '.join(facts)})")
        show(*(f"      {line}" for line in _marked(entry.contexts)))


@app.command()
def unmatched(
    folder: flags.Folder,
    dialect: flags.Dialect = None,
    limit: Annotated[int, Option(metavar="N", help="How many words.")] = 50,
    min_confidence: flags.MinConfidence = MIN_CONFIDENCE,
    json: flags.Json = False,
) -> None:
    """List frequent dialect words that have no accepted lemma."""
    with open_workspace(folder) as workspace:
        words = workspace.unmatched(dialect, limit=limit, min_confidence=min_confidence)
    if json:
        show_json(words)
        return
    rows: list[tuple[object, ...]] = []
    for found in words:
        first, *others = _marked(found.contexts) or [""]
        rows.append((found.word, found.frequency, found.guess, first))
        rows += [("", "", "", context) for context in others]
    show_table(("word", "frequency", "guess", "contexts"), rows)


@app.command()
def export(
    folder: flags.MaybeFolder = None,
    dialect: flags.Dialect = None,
    format: Annotated[
        ExportFormat | None, Option(help="By default, what the output's extension says.")
    ] = None,
    output: flags.Output = None,
    force: flags.Force = False,
    min_confidence: flags.MinConfidence = MIN_CONFIDENCE,
    contexts: Annotated[
        bool, Option("--contexts", help="Quote the corpus in a site, TEI, LIFT or CLDF.")
    ] = False,
    names: Annotated[
        bool, Option("--names", help="Name the people, files and models behind the entries.")
    ] = False,
    to_standard: Annotated[
        bool, Option("--to-standard", help="Synonyms for dialect queries in a standard index.")
    ] = False,
) -> None:
    """Write the dictionary or the sentence pairs (tmx), or freeze a translator.

    Each entry says whether a person, a file or a model judged it; tables and JSON lines always
    name the judge. The format "model" is one read-only file that -w accepts. For "cldf" and
    "site", -o names a folder.
    """
    from isogloss.dictionary.export.formats import PUBLISHED_FORMATS, WORKING_FORMATS, named_format

    if folder is None and dialect is None:
        raise IsoglossError("No dialect is named.", "Give a workspace with -w, or --dialect.")
    with open_workspace(folder, None, dialect) as workspace:
        count = workspace.export(
            dialect,
            output,
            format=format,
            force=force,
            min_confidence=min_confidence,
            contexts=contexts,
            names=names,
            to_standard=to_standard,
        )
    written = format or named_format(output) or ExportFormat.TSV
    if written is ExportFormat.MODEL:
        say(f"Froze the translator, with {counted(count, 'pair')}.")
        say(_IN_A_MODEL)
    elif written is ExportFormat.TMX:
        say(f"Wrote {counted(count, 'sentence pair')}.")
    else:
        say(f"Wrote {counted(count, 'entry', 'entries')}.")
    if written in PUBLISHED_FORMATS:
        quotes = "quotes your corpus" if contexts else "quotes no corpus (see --contexts)"
        judges = "names the judges" if names else "names no judge (see --names)"
        say(f"The dictionary {quotes} and {judges}.")
    elif written in WORKING_FORMATS:
        say('The field "judge" names the people, files and models that judged them.')


def _marked(contexts: Iterable["Context"]) -> list[str]:
    return [" ".join(f"{c.before}[{c.word}]{c.after}".split()) for c in contexts]
