"""The commands under `bench`: one for each group of tables in docs/reference/benchmarks.md."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from isogloss.cli import bench_llm, bench_search, flags
from isogloss.cli.data import Data
from isogloss.cli.terminal import show, show_json
from isogloss.runtime.options import DIALECT_FORMS, LEMMAS, TIMEOUT, Preset, Task

if TYPE_CHECKING:
    from isogloss.bench.tables import Table

app = Typer(help="Measure the product on public data.", no_args_is_help=True)


def _print(tables: Iterable["Table"], json: bool) -> None:
    if json:
        show_json(list(tables))
        return
    for table in tables:
        show(table.markdown(), "")


def _words(data: Path, seed: int) -> Iterable["Table"]:
    from isogloss.bench.words import run

    return run(data, seed=seed)


def _judge(data: Path, seed: int) -> Iterable["Table"]:
    from isogloss.bench.judge import run

    return run(data, seed=seed)


app.command("words", help="Bavarian to German: words, running text, speed. Or test LLMs on words.")(
    bench_llm.command(Task.TRANSLATE, _words, _print)
)
app.command("judge", help="The local judge and the four baselines. Or test LLMs as judges.")(
    bench_llm.command(Task.JUDGE, _judge, _print)
)


@app.command()
def cascade(
    data: Data,
    answers: Annotated[
        Path | None, Option(metavar="FILE", help="For one task. Default: the released ones.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="DIR", help="For the plots.")
    ] = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """The local model with an LLM's recorded answers: quality against calls."""
    from isogloss.bench.cascade import run

    _print(run(data, answers=answers, output=output, seed=seed), json)


@app.command()
def teach(
    data: Data,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="DIR", help="For the plot.")
    ] = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """Word errors against a simulated speaker's minutes, and the dictionary from raw text."""
    from isogloss.bench.teach import run

    _print(run(data, output=output, seed=seed), json)


@app.command()
def simulation(
    data: Data,
    encoder: Annotated[
        str | None, Option(metavar="MODEL", help="Test a joint model on this encoder.")
    ] = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """The drops that stress simulates, beside those on native speakers' text."""
    from isogloss.bench.simulation import run

    _print(run(data, encoder=encoder, seed=seed), json)


def _plain(module: str) -> Callable[..., None]:
    def command(data: Data, seed: flags.Seed = 0, json: flags.Json = False) -> None:
        _print(import_module(f"isogloss.bench.{module}").run(data, seed=seed), json)

    return command


# The benchmarks that take no option of their own: name, module and help.
for name, module, text in (
    ("mine", "mine", "Recall and speed of the candidate search."),
    ("sampling", "lemma_sample", "Tagging a sample against tagging everything."),
    ("review", "review", "How many decisions each review queue needs to find the true variants."),
    ("curve", "curve", "Word errors against the number of sentence pairs, for three dialects."),
    ("decoder", "decoder", "What the decoder proposes and leaves alone, and its speed."),
    ("dialects", "dialects", "The built-in dialects, alone and under a user's data."),
    ("detect", "detect", "Detection beside heliport, and the speed of normalise."),
):
    app.command(name, help=text)(_plain(module))


@app.command()
def scale(
    data: Data,
    words: Annotated[
        list[int] | None,
        Option(metavar="N", help="A size of text. May be repeated. Default: 1, 10, 100 million."),
    ] = None,
    dialect_forms: Annotated[
        int, Option(metavar="N", help="The dialect's vocabulary.")
    ] = DIALECT_FORMS,
    lemmas: Annotated[int, Option(metavar="N", help="How many to mine.")] = LEMMAS,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """Time and memory on large made-up corpora. Takes a quarter of an hour."""
    from isogloss.bench.scale import run

    _print(run(data, sizes=words, dialect_forms=dialect_forms, lemmas=lemmas, seed=seed), json)


@app.command()
def translate(
    data: Data,
    llm: Annotated[
        list[str] | None, Option(metavar="MODEL", help="Also run this LLM. May be repeated.")
    ] = None,
    max_tokens: flags.MaxTokens = None,
    reasoning_effort: flags.ReasoningEffort = None,
    timeout: Annotated[float, Option(metavar="S", help="Seconds for one call.")] = TIMEOUT,
    preset: Annotated[Preset, Option(help="For the LLM methods.")] = Preset.ISOGLOSS,
    embedder: flags.Embedder = None,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="Test sentences a set.")] = None,
    bertscore: Annotated[str | None, Option(metavar="MODEL", help="Add BERTScore.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="DIR", help="For plots and LLM answers.")
    ] = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """Sentences: every dialect, method and model."""
    from isogloss.bench.translate import run
    from isogloss.workspace import LlmOptions

    options = LlmOptions(
        preset=preset,
        embedder=embedder,
        max_tokens=max_tokens,
        reasoning_effort=reasoning_effort,
        timeout=timeout,
    )
    tables = run(
        data,
        models=llm or (),
        options=options,
        limit=limit,
        bertscore=bertscore,
        output=output,
        seed=seed,
    )
    _print(tables, json)


@app.command()
def retrieval(
    data: Data, embedder: flags.Embedder = None, seed: flags.Seed = 0, json: flags.Json = False
) -> None:
    """How many of a reference's words the retrieved examples hold."""
    from isogloss.bench.retrieval import run

    _print(run(data, embedder=embedder, seed=seed), json)


app.command("search")(bench_search.command(_print))


@app.command()
def stress(
    data: Data,
    language: Annotated[
        str | None, Option(metavar="de|en", help="Only this language. Default: both.")
    ] = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """The light model, its drops under the grammar rules, their speed, and slots kept."""
    from isogloss.bench.stress import run

    _print(run(data, language=language, seed=seed), json)


@app.command()
def nlu(
    output: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="For the sets, cells and results.")
    ],
    data: Annotated[
        Path | None,
        Option(metavar="DIR", help="The data sets, laid out as docs/reference/data.md says."),
    ] = None,
    stage: Annotated[
        str | None, Option(metavar="prepare|train|report", help="Default: all three.")
    ] = None,
    setup: Annotated[
        list[str] | None, Option(metavar="zero-shot|german-dev|german", help="May be repeated.")
    ] = None,
    dataset: Annotated[
        list[str] | None, Option(metavar="xsid|massive|multiatis|mtop", help="May be repeated.")
    ] = None,
    encoder: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="The paper's short name, a hub name, a folder or NAME=FOLDER. May be repeated.",
        ),
    ] = None,
    seed: Annotated[
        list[int] | None, Option(min=0, max=2**32 - 1, metavar="N", help="May be repeated.")
    ] = None,
    seeds: Annotated[
        int | None, Option(min=1, max=100, metavar="N", help="The first N seeds. Default: 5.")
    ] = None,
    epochs: Annotated[int | None, Option(min=1, metavar="N", help="Default: the paper's.")] = None,
    learning_rate: Annotated[
        float | None, Option(min=1e-9, max=1, metavar="RATE", help="Default: the paper's.")
    ] = None,
    sample: Annotated[
        int | None, Option(min=1, metavar="N", help="Train on N distinct utterances.")
    ] = None,
    harden: Annotated[bool, Option("--harden", help="Add a hardened twin of each cell.")] = False,
    jobs: Annotated[int, Option(min=1, metavar="N", help="Cells to train at once.")] = 1,
    checkpoints: Annotated[bool, Option(help="Let an interrupted cell resume.")] = True,
    json: flags.Json = False,
) -> None:
    """The dialogue paper's grid: setups, encoders, seeds and data sets."""
    from isogloss.bench.nlu import Grid, run
    from isogloss.cli.terminal import say

    chosen = [*range(seeds or 0), *(seed or ())]
    grid = Grid(
        setup or (), encoder or (), chosen, dataset or (), epochs, sample, harden, learning_rate
    )
    _print(run(data, output, grid, stage=stage, jobs=jobs, checkpoints=checkpoints, tell=say), json)


@app.command()
def harden(
    data: Data,
    part: Annotated[
        str | None, Option(metavar="xsid|massive", help="Only this data set. Default: both.")
    ] = None,
    dev: Annotated[bool, Option("--dev", help="Score the dev sets, not the test sets.")] = False,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """What --harden and --normalise win back, on perturbed text and on real dialect."""
    from isogloss.bench.harden import run

    _print(run(data, part=part, dev=dev, seed=seed), json)


@app.command()
def labelling(
    candidates: Annotated[int, Option(metavar="N", help="How many to make up.")] = 100_000,
    reviewers: Annotated[int, Option(metavar="N", help="How many label at once.")] = 10,
    seconds: Annotated[float, Option(help="The length of the run without pauses.")] = 15.0,
    patience: Annotated[float, Option(help="The paced run's most seconds.")] = 600.0,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """How long the workbench takes to confirm a label. Needs no data."""
    from isogloss.bench.review_load import run

    tables = run(
        candidates=candidates, reviewers=reviewers, seconds=seconds, patience=patience, seed=seed
    )
    _print(tables, json)


@app.command("all")
def run_all(
    data: Data,
    only: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this benchmark. May be repeated.")
    ] = None,
    update: Annotated[
        Path | None, Option(metavar="FILE", help="Rewrite this Markdown page's tables in place.")
    ] = None,
    from_output: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Run nothing: update from saved output. May be repeated."),
    ] = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """Every benchmark that needs no LLM and no GPU."""
    from isogloss.bench import suite
    from isogloss.cli.terminal import say
    from isogloss.runtime.errors import IsoglossError

    if from_output:
        if update is None:
            raise IsoglossError("--from-output needs a page to rewrite.", "Add --update FILE.")
        suite.update_from_output(update, from_output, only=only or (), tell=say)
        return
    outcomes = []
    try:
        for outcome in suite.run_all(data, only=only or (), update=update, seed=seed, tell=say):
            outcomes.append(outcome)
            if outcome.tables and not json:
                show(f"## `{outcome.command}`", "")
                _print(outcome.tables, json=False)
    finally:
        if json and outcomes:
            show_json(outcomes)
