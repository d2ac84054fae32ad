"""A speaker's hour, simulated: word errors against minutes, for three ways to spend them.

The raw text is the dialect side of a dev file, and the errors are counted on the test file. The
model learns at the marked minutes only, so the page, which learns all the time, has it easier.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from isogloss.bench.needs import available
from isogloss.bench.speaker import DIALECT, Speaker
from isogloss.bench.tables import Cell, Table
from isogloss.dictionary.teach.questions import Question
from isogloss.formats import Label
from isogloss.formats.aligned_words import read_aligned, read_aligned_words
from isogloss.formats.sentence_pair import SentencePair
from isogloss.metrics import Score, bootstrap, calibration_error, word_error_rate
from isogloss.metrics.bootstrap import percent
from isogloss.metrics.plots import add_legend, plot, style_of
from isogloss.text import fold
from isogloss.workspace import Workspace

#: Each set's folder and standard.
SETS = {"Norwegian dialects": ("aligned/ndc", "nb"), "Finnish dialects": ("aligned/skn", "fi")}
MINUTES = (5, 15, 30, 60)
#: The seconds for one label in Review.
_LABEL = 6
#: A reviewer sees a few sentences, and would not think of a reading with less than this share.
_NOTICED = 0.1
_NAME = "speaker"


def run(data: Path, *, output: Path | None = None, seed: int = 0) -> Iterator[Table]:
    files = {name: (f"{own}/dev.norm", f"{own}/test.norm") for name, (own, _) in SETS.items()}
    curves: dict[str, dict[str, list[Score]]] = {}
    entries, rows = [], list[tuple[Cell, ...]]()
    for name in available(data, files):
        folder, language = SETS[name]
        speaker = Speaker(language, read_aligned_words(data / folder / "dev.norm"))
        test = read_aligned(data / folder / "test.norm")
        copying = word_error_rate(*zip(*test, strict=True), seed=seed)
        with speaker.mined() as mined:
            raw = _errors(mined, test, seed)
            curves[name] = {}
            for way, spend in _WAYS.items():
                with mined.draft(DIALECT)[0] as workspace:
                    curves[name][way] = curve = [raw]
                    for start, end in pairwise((0, *MINUTES)):
                        spend(workspace, speaker, 60 * (end - start))
                        curve.append(_errors(workspace, test, seed))
                rows.append((name, way, copying, *curve))
            entries.append((name, *_dictionary(mined, speaker, seed)))
    if output:
        _draw(curves, output / "teach.png")
    columns = ("Dialect", "Way", "Copying", "Raw text", *(f"{own} minutes" for own in MINUTES))
    yield Table("WER by the speaker's time", columns, rows, decimals=1)
    columns = ("Dialect", "Entries", "Right", "Percent right", "Calibration error, points")
    yield Table("The dictionary mined with no labels", columns, entries, decimals=1)


def _errors(workspace: Workspace, test: Sequence[SentencePair], seed: int) -> Score:
    translator = workspace.translator(DIALECT, workspace.language)
    texts = [own.text for own in translator.translate_many([pair.dialect for pair in test])]
    return word_error_rate([pair.standard for pair in test], texts, seed=seed)


def _answer(
    order: Callable[[list[Question], set[str]], list[Question]],
    workspace: Workspace,
    speaker: Speaker,
    seconds: int,
) -> None:
    teaching = workspace.teach(DIALECT)
    asked = {fold(answer.word) for answer, _ in teaching.asked()}
    for question in order(teaching.lesson().questions, asked):
        standard, cost = speaker.answer(question)
        if (seconds := seconds - cost) < 0:
            return
        teaching.answer(
            _NAME, question.answered(standard if any(map(str.isalnum, standard)) else "")
        )


def _commonest_first(questions: list[Question], asked: set[str]) -> list[Question]:
    """Each word once, with the same guesses at the same cost."""
    first = {fold(own.word): own for own in reversed(questions) if fold(own.word) not in asked}
    return sorted(first.values(), key=lambda own: -own.uses)


def _review(workspace: Workspace, speaker: Speaker, seconds: int) -> None:
    review = workspace.review(DIALECT)
    for _ in range(seconds // _LABEL):
        for item in review.next(_NAME, limit=1)[:1]:
            label = speaker.label(item.lemma, item.variant, _NOTICED)
            review.decide(_NAME, item.lemma, item.variant, label)


_WAYS: dict[str, Callable[[Workspace, Speaker, int], None]] = {
    "Review's queue": _review,
    "commonest words first": partial(_answer, _commonest_first),
    "Teach": partial(_answer, lambda questions, _: questions),
}


def _dictionary(workspace: Workspace, speaker: Speaker, seed: int) -> tuple[Cell, ...]:
    """An entry is right if its variant stands for a form of its lemma anywhere in the text."""
    workspace.judge(DIALECT)
    entries = workspace.dictionary(DIALECT)
    right = [speaker.label(entry.lemma, entry.variant) is not Label.NO for entry in entries]
    error = calibration_error([entry.confidence for entry in entries], right)
    share = bootstrap([(own, 1) for own in right], percent, seed=seed)
    return len(entries), sum(right), share, 100 * error


def _draw(curves: dict[str, dict[str, list[Score]]], target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    styles = {way: style_of(number) for number, way in enumerate(_WAYS)}
    with plot(target, "Word errors by the speaker's time", (9, 4)) as figure:
        for number, (name, ways) in enumerate(curves.items(), 1):
            axes = figure.add_subplot(1, len(curves), number)
            for way, curve in ways.items():
                look = {"color": styles[way].colour, "marker": styles[way].marker}
                axes.plot((0, *MINUTES), [own.value for own in curve], **look)  # type: ignore[arg-type]
            axes.set(title=name, xlabel="Minutes", ylabel="WER, %", xticks=(0, *MINUTES))
            axes.set_ylim(bottom=0)
            axes.grid(axis="y")
        add_legend(figure, styles, markers=True)
