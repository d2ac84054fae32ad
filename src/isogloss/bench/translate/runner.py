"""Translating each test set with each method.

A workspace learns each Bengali dialect from Vashantor's training pairs, and translates the test
pairs in both directions. It is compared with copying the input, with a table of each word's
commonest translation, and with any LLMs that are named. Text from other sources shows how much of
the result holds outside Vashantor.
"""

import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from isogloss.bench import bavarian
from isogloss.bench.bengali import DIALECTS, TRANSCRIPTS, vashantor, vashantor_file, vashantor_names
from isogloss.bench.needs import available, has
from isogloss.bench.tables import Cell, Table
from isogloss.bench.translate.plots import write_plots
from isogloss.bench.translate.results import COPY, Direction, Result
from isogloss.bench.translate.tables import tables
from isogloss.dialects.word_alignment import align
from isogloss.formats import write_table
from isogloss.formats.output import make_folder
from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.variety_names import dialect_key
from isogloss.metrics import score_text, word_error_rate
from isogloss.runtime.options import Method
from isogloss.text import Kind, fold, tokenize, words
from isogloss.translate import Translator
from isogloss.workspace import LlmOptions, Workspace

_DIRECTIONS: tuple[Direction, ...] = ("to dialect", "to standard")
_OTHER_SOURCES = {
    "ChatgaiyyaAlap": "chatgaiyya/Dataset_Chittagong_2.0.csv",
    "ONUBAD": "onubad/Sentence.xlsx",
}
_BAVARIAN = (bavarian.TRAIN_SENTENCES, bavarian.TEST_SENTENCES)
_TIMED_PAIRS, _STYLE_BLOCK = 2_000, 25


def run(
    data: Path,
    *,
    models: Sequence[str] = (),
    options: LlmOptions | None = None,
    limit: int | None = None,
    bertscore: str | None = None,
    output: Path | None = None,
    seed: int = 0,
) -> Iterator[Table]:
    """`limit` cuts every test set short. `output` gets the plots, and keeps the LLMs' answers."""
    files = {own: vashantor_names(own, "Train", "Validation", "Test") for own in DIALECTS}
    parts = available(data, files | {bavarian.DIALECT: [*_BAVARIAN, *bavarian.CORPORA]})
    tests = {own: vashantor(data, own, "Test")[:limit] for own in DIALECTS if own in parts}
    if output:
        make_folder(output)
    if tests:
        yield from _bengali(data, tests, models, options, limit, bertscore, output, seed)
    if bavarian.DIALECT in parts:
        yield _bavarian(data, limit, seed)
    if tests:
        yield _speed(data, next(iter(tests)))


def _bengali(
    data: Path,
    tests: dict[str, list[SentencePair]],
    models: Sequence[str],
    options: LlmOptions | None,
    limit: int | None,
    bertscore: str | None,
    output: Path | None,
    seed: int,
) -> Iterator[Table]:
    outside = {
        name: _by_dialect(data / file)
        for name, file in _OTHER_SOURCES.items()
        if has(data, name, file)
    }
    results: list[Result] = []
    others: list[tuple[Cell, ...]] = []
    repeats: list[tuple[Cell, ...]] = []
    styles: list[tuple[Cell, ...]] = []
    folder = output / "workspace" if output and models else None
    with (
        Workspace.open(folder, language="bn") if folder else Workspace.temporary("bn") as workspace
    ):
        for dialect in tests:
            for split in ("Train", "Validation"):
                file = vashantor_file(data, dialect, split)
                workspace.add_pairs(
                    file, dialect=dialect, like="none", tuning=split == "Validation"
                )
        if has(data, "the transcripts", TRANSCRIPTS):
            workspace.add_transcripts(data / TRANSCRIPTS)
        for dialect, test in tests.items():
            train = workspace.pairs(dialect)
            repeats.append((dialect, len(test), *(_repeats(train, test, side) for side in (0, 1))))
            for direction in _DIRECTIONS:
                names = ("bn", dialect) if direction == "to dialect" else (dialect, "bn")
                sources, references = _sides(test, direction)
                local, by_word = workspace.translator(*names), _word_table(train, direction)
                outputs = {
                    (COPY, ""): sources,
                    ("word table", ""): list(map(by_word, sources)),
                    ("local", ""): _texts(local, sources),
                }
                if direction == "to dialect":
                    styled = _in_style(local, test)
                    styles.append((dialect, word_error_rate(references, styled, seed=seed)))
                for model in models:
                    for method in (Method.ZERO_SHOT, Method.TRANSCRIPTS, Method.PAIRS):
                        if method is Method.TRANSCRIPTS and not workspace.transcripts(dialect):
                            continue
                        own = replace(options or LlmOptions(), method=method, exclude_exact=True)
                        done = workspace.llm_translator(*names, model, own).translate_many(sources)
                        outputs[method.value, model] = [result.text for result in done]
                for (method_name, model), texts in outputs.items():
                    scores = score_text(references, texts, bertscore=bertscore, seed=seed)
                    failed = texts.count("") if model else 0
                    results.append(Result(dialect, direction, method_name, model, scores, failed))
                for name, pairs in outside.items():
                    if other := pairs.get(dialect_key(dialect), [])[:limit]:
                        errors = _errors(local, by_word, other, direction, seed)
                        others.append((name, dialect, direction, len(other), *errors))
    yield from tables(results)
    title = "Standard → dialect with the test set's other blocks as the style: WER"
    yield Table(title, ("Dialect", "local"), styles, decimals=1)
    if output:
        write_plots(results, output)
    columns = ("Dialect", "Test pairs", "Standard side in Train", "Dialect side in Train")
    yield Table("Test sentences that also stand in Train", columns, repeats)
    heads = ("Source", "Dialect", "Direction", "Pairs", COPY, "word table", "local")
    if others:
        yield Table("WER on text from other sources", heads, sorted(others), decimals=1)


def _sides(pairs: Sequence[SentencePair], direction: Direction) -> tuple[list[str], list[str]]:
    standard, dialect = [pair.standard for pair in pairs], [pair.dialect for pair in pairs]
    return (standard, dialect) if direction == "to dialect" else (dialect, standard)


def _texts(translator: Translator, sources: Sequence[str]) -> list[str]:
    return [result.text for result in translator.translate_many(sources)]


def _in_style(translator: Translator, test: Sequence[SentencePair]) -> list[str]:
    """The even blocks with the dialect side of the odd ones as their style, and the reverse."""
    halves = [[at for at in range(len(test)) if at // _STYLE_BLOCK % 2 == own] for own in (0, 1)]
    texts: dict[int, str] = {}
    for scored, other in (halves, halves[::-1]):
        styled = replace(translator, sample=[test[at].dialect for at in other])
        texts |= zip(scored, _texts(styled, [test[at].standard for at in scored]), strict=True)
    return [texts[at] for at in range(len(test))]


def _repeats(train: Sequence[SentencePair], test: Sequence[SentencePair], side: int) -> int:
    known = {tuple(words(fold(pair[side]))) for pair in train}
    return sum(tuple(words(fold(pair[side]))) in known for pair in test)


def _word_table(pairs: Sequence[SentencePair], direction: Direction) -> Callable[[str], str]:
    """The baseline: each word becomes the word that it is most often aligned with."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for aligned in align(pairs):
        source, target, links = aligned if direction == "to dialect" else aligned.reversed()
        for i, j in links:
            counts[source.keys[i]][target.words[j]] += 1
    table = {key: own.most_common(1)[0][0] for key, own in counts.items()}
    return lambda text: " ".join(
        table.get(fold(token.text), token.text) if token.kind is Kind.WORD else token.text
        for token in tokenize(text)
    )


def _errors(
    translator: Translator,
    by_word: Callable[[str], str],
    test: Sequence[SentencePair],
    direction: Direction,
    seed: int,
) -> list[Cell]:
    sources, references = _sides(test, direction)
    outputs = (sources, list(map(by_word, sources)), _texts(translator, sources))
    return [word_error_rate(references, texts, seed=seed) for texts in outputs]


def _by_dialect(file: Path) -> dict[str, list[SentencePair]]:
    """Read pairs through a workspace, which names each dialect and drops faulty pairs."""
    with Workspace.temporary("bn") as reader:
        reader.add_pairs(file)
        return {dialect_key(name): reader.pairs(name) for name in reader.dialects()}


def _bavarian(data: Path, limit: int | None, seed: int) -> Table:
    test = [SentencePair(p.lemma, p.variant) for p in bavarian.read_pairs(data, _BAVARIAN[1])]
    rows = []
    with bavarian.workspace_with(data, seed=seed) as workspace:
        workspace.add_pairs(data / _BAVARIAN[0], dialect=bavarian.DIALECT)
        for direction, names in zip(
            _DIRECTIONS, (("de", bavarian.DIALECT), (bavarian.DIALECT, "de")), strict=True
        ):
            translator = workspace.translator(*names)
            by_word = _word_table(workspace.pairs(), direction)
            rows.append((direction, *_errors(translator, by_word, test[:limit], direction, seed)))
    title = "WER on Bavarian, from the training sentences and the corpora"
    return Table(title, ("Direction", COPY, "word table", "local"), rows, decimals=1)


def _speed(data: Path, dialect: str) -> Table:
    train, tuning, test = (vashantor(data, dialect, s) for s in ("Train", "Validation", "Test"))
    pairs = [*train, *tuning][:_TIMED_PAIRS]
    with Workspace.temporary("bn") as workspace, tempfile.TemporaryDirectory() as folder:
        write_table(Path(folder, "pairs.tsv"), ("standard", "dialect"), pairs)
        workspace.add_pairs(Path(folder, "pairs.tsv"), dialect=dialect, like="none")
        start = time.process_time()
        translator = workspace.translator("bn", dialect)
        fitted = time.process_time()
        translator.translate_many([pair.standard for pair in test])
        rate = len(test) / (time.process_time() - fitted)
    rows = [(f"Seconds to fit {len(pairs):,} pairs", fitted - start), ("Sentences a second", rate)]
    return Table("Speed of the local engine", ("Measure", "Processor time"), rows, decimals=0)
