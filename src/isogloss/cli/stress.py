"""The command `stress`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from isogloss.cli import flags
from isogloss.cli.llm_options import refuse_unused
from isogloss.cli.perturb import Ewave, Profile
from isogloss.cli.stress_tables import say_screening, say_verdict, show_result
from isogloss.cli.terminal import say, show_json
from isogloss.cli.translator_options import (
    Keep,
    Normalise,
    Spellings,
    Vocabulary,
    normalising,
    respellers,
)
from isogloss.runtime.errors import IsoglossError, counted
from isogloss.runtime.options import AUTO, CONCURRENCY, ENDPOINT_TIMEOUT

app = Typer()


@app.command()
def stress(
    data: Annotated[list[str], Argument(help="A test set or a Rasa project; or plain lines.")],
    language: Annotated[str, Option(metavar="CODE", help='The standard language, such as "de".')],
    output: Annotated[
        str, Option("--output", "-o", metavar="DIR", help="For the report and the perturbed sets.")
    ],
    model: Annotated[
        str | None,
        Option(metavar="FILE|URL|module:function", help="With none, the sets are only exported."),
    ] = None,
    predictions: Annotated[
        str | None, Option(metavar="DIR", help="Score these predictions for the exported sets.")
    ] = None,
    max_drop: Annotated[
        float | None, Option(metavar="POINTS", help="Exit with 1 if any dialect costs more.")
    ] = None,
    rules: Annotated[str, Option(metavar="all|NAME,NAME", help="The rules.")] = "all",
    profile: Profile = None,
    ewave: Ewave = None,
    density: Annotated[float, Option(metavar="0..1", help="Scales each change's chance.")] = 1.0,
    min_rating: Annotated[
        float | None,
        Option(metavar="1..5", help="Leave out rules that speakers rate lower, in -w."),
    ] = None,
    split: Annotated[str | None, Option(metavar="NAME", help='In place of "test".')] = None,
    spelling: Spellings = None,
    normalise: Normalise = None,
    vocabulary: Vocabulary = None,
    keep: Keep = None,
    folder: flags.MaybeFolder = None,
    real: Annotated[
        list[str] | None,
        Option(metavar="DATA", help="A test set by native speakers. May be repeated."),
    ] = None,
    train: Annotated[
        list[str] | None,
        Option(metavar="DATA", help="Count the test utterances that stand here too."),
    ] = None,
    request: Annotated[
        str | None, Option(metavar="JSON", help="What to send to a URL, with {text} in it.")
    ] = None,
    answer: Annotated[
        str | None, Option(metavar="PATH", help="Where the answer stands, such as results.0.id.")
    ] = None,
    llm: Annotated[
        str | None, Option(metavar="MODEL", help="Test this LLM at OPENAI_BASE_URL, with --prompt.")
    ] = None,
    prompt: Annotated[
        str | None, Option(metavar="FILE", help="Its system message, or a message with {text}.")
    ] = None,
    max_tokens: flags.MaxTokens = None,
    reasoning_effort: flags.ReasoningEffort = None,
    temperature: Annotated[float, Option(min=0, metavar="T", help="As you use it.")] = 0.0,
    embedder: Annotated[
        str | None, Option(metavar="MODEL", help="Test a search with this model, in --documents.")
    ] = None,
    documents: Annotated[str | None, Option(metavar="FILE", help="One a line.")] = None,
    top: Annotated[int, Option(min=1, metavar="N", help="How many must come first.")] = 1,
    base_url: Annotated[
        str | None, Option(metavar="URL", help="The OpenAI-style server of --llm or --embedder.")
    ] = None,
    header: Annotated[
        list[str] | None, Option(metavar="'Name: value'", help="For a URL. May be repeated.")
    ] = None,
    concurrency: Annotated[
        int, Option(min=1, metavar="N", help="Requests at a time.")
    ] = CONCURRENCY,
    rate: Annotated[float | None, Option(metavar="N", help="Most requests a second.")] = None,
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="For each request.")
    ] = ENDPOINT_TIMEOUT,
    encoding: flags.Encoding = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """Measure what an assistant, an LLM or a search loses on dialect."""
    from isogloss.formats import read_all_lines
    from isogloss.formats.rasa_project import files_of
    from isogloss.languages.standard import check_language
    from isogloss.stress.report.folder import check_report_folder
    from isogloss.stress.report.stress_test import stress_test
    from isogloss.stress.systems import LlmSystem, SearchSystem

    inputs = [*files_of(vocabulary or []), keep, ewave, prompt, documents]
    check_report_folder(output, [*inputs, flags.workspace_file(folder)])
    if sum(own is not None for own in (model, llm, embedder)) > 1:
        raise IsoglossError("Of --model, --llm and --embedder, several are given.", "Give one.")
    for given, needed in (
        ({"--llm": llm and not prompt}, "--prompt"),
        ({"--embedder": embedder and not documents}, "--documents"),
        ({"--prompt": prompt and not llm}, "--llm"),
        ({"--reasoning-effort": reasoning_effort and not llm}, "--llm"),
        ({"--documents": documents and not embedder}, "--embedder"),
        ({"--base-url": base_url and not (llm or embedder)}, "--llm or --embedder"),
    ):
        refuse_unused(dict(given), needed)
    if folder is not None and not spelling and normalise is None and min_rating is None:
        raise IsoglossError(
            "A workspace serves only --spelling, --normalise and --min-rating.", "Add one of them."
        )
    system: str | LlmSystem | SearchSystem | None = model
    if llm and prompt:
        text = "\n".join(read_all_lines(prompt)).strip()
        system = LlmSystem(
            llm, text, max_tokens, temperature, base_url, concurrency, timeout, reasoning_effort
        )
    if embedder and documents:
        lines = [line for line in read_all_lines(documents) if line.strip()]
        system = SearchSystem(embedder, lines, top, base_url, timeout)
    ratings = None
    if min_rating is not None and folder is not None:
        with flags.open_workspace(folder) as workspace:
            ratings = workspace.ratings().summary()
    code = check_language(language)
    if system and normalise is None and "none" not in (spelling or ()):
        if folder and spelling:
            normalise = AUTO if spelling[1:] else spelling[0]
        elif vocabulary or keep:
            normalise = AUTO
    standardiser, words = normalising(normalise, folder, vocabulary, code, keep)
    result = stress_test(
        data,
        system,
        language=language,
        output=output,
        predictions=predictions,
        max_drop=max_drop,
        rules=flags.rule_names(rules),
        profile=profile,
        ewave=ewave,
        density=density,
        min_rating=min_rating,
        ratings=ratings,
        seed=seed,
        split=split,
        spelling=respellers(code, spelling, folder) if spelling else None,
        normalise=standardiser,
        vocabulary=words,
        real=real,
        train=train,
        encoding=encoding,
        request=request,
        answer=answer,
        headers=header,
        concurrency=concurrency,
        rate=rate,
        timeout=timeout,
    )
    if json:
        show_json(result)
    else:
        show_result(result)
    if result.settings.screening:
        say_screening(result.settings.screening)
    if result.overlap:
        seen = counted(result.overlap.utterances, "test utterance")
        say(f"Also in the training data: {seen} of {result.utterances:,}.")
    if not result.intact:
        say(f"Wrote the sets to {Path(output, 'sets')}. Score your answers with --predictions DIR.")
        return
    say_verdict(result)
    say(f"Wrote {Path(output, 'report.html')}.")
    if result.passed is False or result.failed:
        raise Exit(1)
