"""The tables of `bench scale`."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from isogloss.bench.bavarian import CORPORA
from isogloss.bench.needs import has, require
from isogloss.bench.scale import files, jobs, memory_monitor
from isogloss.bench.scale.jobs import Timing
from isogloss.bench.scale.memory_monitor import Memory
from isogloss.bench.scale.text import TextMaker
from isogloss.bench.tables import Cell, Table
from isogloss.formats.output import scratch_folder
from isogloss.runtime.options import DIALECT_FORMS, LEMMAS, within

SIZES = (1_000_000, 10_000_000, 100_000_000)
_BILLION = 1_000_000_000
_REAL_DUMP = "corpora/bnwiki-cut-short.xml.xz"
#: The largest size is so many times that of the dump, and of the inputs of the streaming commands.
_DUMP_SHARE, _STREAMED_SHARES = 20, (10_000, 1000)
_COUNTING = "Counting the standard's words"
_SPEEDS = (
    "Million words a second, one process",
    "The same, two workers",
    "Two against one",
    "The main process's share of the two workers' run",
)


def run(
    data: Path,
    *,
    sizes: Sequence[int] | None = None,
    dialect_forms: int = DIALECT_FORMS,
    lemmas: int = LEMMAS,
    seed: int = 0,
) -> Iterator[Table]:
    require(data, *CORPORA)
    sizes = sorted(set(sizes or SIZES))
    for size in sizes:
        within("--words", size, 1000)
    within("--dialect-forms", dialect_forms, 1)
    within("--lemmas", lemmas, 1)
    maker, dialect_maker = (TextMaker(data / name, seed) for name in CORPORA)
    with scratch_folder() as folder:
        texts = {n: files.write_text(folder / f"{n}.txt", maker.rounds(n)) for n in sizes}
        yield _growth(maker, texts)
        rows = [("de.txt itself", *_counts(data / CORPORA[0], seed))]
        rows += [("made up", *_counts(file, seed)) for file in texts.values()]
        yield _speeds("Counting plain text", rows)
        dumps = [
            (name, *_counts(file, seed))
            for name, file in _dumps(data, folder, maker, sizes[-1], seed)
        ]
        yield _speeds("Counting a multistream dump", dumps)

        standard = texts[sizes[-1]]
        dialect = files.write_text(
            folder / "bar.txt", files.with_forms(dialect_maker, dialect_forms)
        )
        memory = Memory()
        job = partial(jobs.mine, standard, dialect, folder / "workspace", lemmas, seed)
        mined, whole, steps = memory_monitor.fresh(job, memory)
        yield _steps(whole, steps, memory, mined.dialect_words)
        tagging, searching = memory_monitor.fresh(
            partial(jobs.plain_way, standard, dialect, lemmas)
        )
        plain = sizes[-1] / tagging.rate, mined.lemmas / searching.rate
        yield _against_plain(whole, *plain)
        rest = whole.seconds - sum(own.seconds for name, own in steps if name == _COUNTING)
        yield _billion(rows[-1][2], dumps[0][2], rest, _BILLION / tagging.rate + plain[1])
        yield _streaming(folder, maker, dialect_maker, sizes[-1])


def _growth(maker: TextMaker, texts: dict[int, Path]) -> Table:
    rows: list[tuple[Cell, ...]] = [
        ("de.txt itself", maker.words, maker.forms, None, maker.exponent)
    ]
    for size, file in texts.items():
        forms = memory_monitor.fresh(partial(jobs.count_forms, file))
        expected = round(maker.forms * (size / maker.words) ** maker.exponent)
        scaled = math.log(size / maker.words)
        exponent = math.log(forms / maker.forms) / scaled if abs(scaled) > 1 else None
        rows.append(("made up", size, forms, expected, exponent))
    columns = ("Text", "Words", "Forms", "Forms by de.txt's exponent", "Heaps' exponent")
    return Table("Growth of the vocabulary", columns, rows, decimals=2)


def _counts(file: Path, seed: int) -> tuple[Timing, Timing]:
    one, two = (memory_monitor.fresh(partial(jobs.count, file, count, seed)) for count in (1, 2))
    return one, two


def _dumps(
    data: Path, folder: Path, maker: TextMaker, largest: int, seed: int
) -> Iterator[tuple[str, Path]]:
    words = largest // _DUMP_SHARE
    yield "made up, German", files.write_dump(folder / "de.xml.bz2", maker.rounds(words), seed)
    if has(data, "the real dump", _REAL_DUMP):
        real, times = data / _REAL_DUMP, max(1, words // 1_000_000)
        yield f"real, Bengali, {times} times over", files.repack(folder / "bn.xml.bz2", real, times)


def _speeds(title: str, timings: Sequence[tuple[str, Timing, Timing]]) -> Table:
    rows = [
        (
            *(name, one.amount, one.seconds, one.rate / 1e6, two.rate / 1e6),
            *(two.rate / one.rate, two.own / two.processor),
        )
        for name, one, two in timings
    ]
    return Table(title, ("Text", "Words", "Seconds, one process", *_SPEEDS), rows, decimals=2)


def _steps(whole: Timing, steps: Sequence[tuple[str, Timing]], memory: Memory, forms: int) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (name, own.amount or None, own.seconds, memory.peak(own.start, own.end))
        for name, own in steps
    ]
    rest = whole.seconds - sum(own.seconds for _, own in steps)
    rows.append(("The rest: saving, loading, building the vocabularies", None, rest, None))
    rows.append(
        (f"All, with {forms:,} dialect forms to search", None, whole.seconds, memory.peak())
    )
    columns = ("Step", "Words, sentences or lemmas", "Seconds", "Peak megabytes, all processes")
    return Table("A whole `mine` of the largest text, with two workers", columns, rows, decimals=0)


def _against_plain(whole: Timing, tagging: float, searching: float) -> Table:
    plain = tagging + searching
    rows: list[tuple[Cell, ...]] = [
        ("the plain way: tagging everything", tagging, None),
        ("the plain way: searching in a Python loop", searching, None),
        ("`mine`, by the clock", whole.seconds, plain / whole.seconds),
        (
            "`mine`, by the processor time of all processes",
            whole.processor,
            plain / whole.processor,
        ),
    ]
    return Table("Against the plain way", ("Way", "Seconds", "Times faster"), rows, decimals=0)


def _billion(text: Timing, dump: Timing, rest: float, plain: float) -> Table:
    """The pool and the number of kept forms are bounded, so only the counting grows."""
    counting = {"plain text": _BILLION / text.rate, "a multistream dump": _BILLION / dump.rate}
    rows: list[tuple[Cell, ...]] = [
        (f"`mine` of {name}, two workers", own / 60, rest / 60, (own + rest) / 60)
        for name, own in counting.items()
    ]
    rows.append(("the plain way, from plain text", None, None, plain / 60))
    columns = ("Way", "Counting", "Everything else", "All")
    return Table("A billion words on paper, in minutes", columns, rows, decimals=0)


def _streaming(folder: Path, standard: TextMaker, dialect: TextMaker, largest: int) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for name, maker, options in (
        ("translate", dialect, ["--from", "bar", "--to", "de"]),
        ("perturb", standard, ["--language", "de"]),
    ):
        for words in (max(1, largest // share) for share in _STREAMED_SHARES):
            lines = files.one_sentence_a_line(maker.rounds(words))
            file, memory = files.write_text(folder / "lines.txt", lines), Memory()
            with jobs.timed() as timing:
                memory_monitor.command(
                    [name, str(file), *options, "-o", str(folder / "out.txt")], memory
                )
            rows.append((f"`{name}`", words, timing.seconds, memory.peak()))
    return Table("Streaming", ("Command", "Words", "Seconds", "Peak megabytes"), rows, decimals=0)
