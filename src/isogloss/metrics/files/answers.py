"""Scoring files of short answers: words and labels.

A file is either a plain list with one answer on each line, or a table. Where both files are tables
that name the words of each item, rows are paired by those words, so their order may differ.
Otherwise they are paired by position.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from isogloss import limits
from isogloss.formats import Label, Source, read_all_lines, read_table
from isogloss.formats.streams import suffixes_of
from isogloss.metrics import LabelScores, WordScores, score_labels, score_words
from isogloss.metrics.files.inputs import refuse_shared_input, table_from
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.text import clean, fold

# "de_term" and "bar" are the headers of DiaLemma's files.
_SIDES = {"standard": ("standard", "de_term", "lemma"), "dialect": ("dialect", "variant", "bar")}
_GOLD = ("gold", "reference")
_PREDICTED = ("prediction", "predicted", "hypothesis", "translation", "output", "answer")
_HEADERS = {*_SIDES["standard"], *_SIDES["dialect"], *_GOLD, *_PREDICTED, "label"}
_CELL_BORDER = re.compile(r"[\t,;|]")
_JSON_RECORD = re.compile(r'\s*\{\s*"')


@dataclass(frozen=True, slots=True)
class _Item:
    line: int
    answer: str
    pos: str = ""
    #: The words under "standard" and "dialect", where a table has those columns.
    sides: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Answers:
    source: Source
    items: list[_Item]
    #: The columns that identify a row's item. The column with the answer is never one of them.
    keys: frozenset[str] = frozenset()


def score_word_files(
    gold: Source,
    predicted: Source,
    *,
    gold_column: str | None = None,
    predicted_column: str | None = None,
    seed: int = 0,
) -> WordScores:
    """Score words. Each file has one word a line, or is a table. An empty prediction is wrong.

    >>> from pathlib import Path
    >>> _ = Path("gold.txt").write_text("Vater\\nMutter\\n")
    >>> _ = Path("predicted.txt").write_text("Vater\\nmutter\\n")
    >>> scores = isogloss.score_word_files("gold.txt", "predicted.txt")
    >>> scores.exact.value, scores.ignoring_case.value
    (0.5, 1.0)
    """
    refuse_shared_input(gold, predicted)
    like_gold = (gold_column,) if gold_column else _SIDES["standard"]
    pairs = _paired(
        _read(gold, _SIDES["standard"] + _GOLD, gold_column, "--gold-column"),
        _read(predicted, _PREDICTED + like_gold, predicted_column, "--predicted-column"),
    )
    return score_words(
        [right.answer for right, _ in pairs],
        [given.answer for _, given in pairs],
        classes=[right.pos or given.pos for right, given in pairs],
        seed=seed,
    )


def score_label_files(gold: Source, predicted: Source, *, seed: int = 0) -> LabelScores:
    """Score labels. Each file has one label a line, or is a table.

    If `gold` names the lemmas, the intervals resample whole lemmas.

    >>> from pathlib import Path
    >>> _ = Path("gold.txt").write_text("yes\\nno\\n")
    >>> _ = Path("predicted.txt").write_text("yes\\nyes\\n")
    >>> isogloss.score_label_files("gold.txt", "predicted.txt").accuracy.value
    0.5
    """
    refuse_shared_input(gold, predicted)
    pairs = _paired(
        _read(gold, ("label", *_GOLD)), _read(predicted, ("prediction", "predicted", "label"))
    )
    lemmas = [right.sides.get("standard") for right, _ in pairs]
    return score_labels(
        [_label(right, gold) for right, _ in pairs],
        [_label(given, predicted) if given.answer else None for _, given in pairs],
        classes=[right.pos or given.pos for right, given in pairs],
        groups=lemmas if all(lemmas) else None,
        seed=seed,
    )


def _label(item: _Item, source: Source) -> Label:
    try:
        return Label(fold(item.answer))
    except ValueError:
        raise IsoglossError(
            f'"{item.answer}" is not a label.',
            f"Write one of {quoted(Label)}.",
            file=source,
            line=item.line,
        ) from None


def _read(
    source: Source, names: tuple[str, ...], column: str | None = None, flag: str = ""
) -> _Answers:
    suffixes = suffixes_of(source)
    if ".xlsx" in suffixes:
        table = read_table(source)
    else:
        lines = read_all_lines(source)
        if not (column or _has_header(lines, named_as_table=bool(suffixes & {".csv", ".tsv"}))):
            return _Answers(source, [_Item(n, line.strip()) for n, line in enumerate(lines, 1)])
        table = table_from(lines, source)
    if column:
        answer = table.require(column, flag)
    else:
        answer = table.find(*names) or table.require(names[0], flag)
    pos = table.find("pos", "upos")
    sides = {side: found for side, known in _SIDES.items() if (found := table.find(*known))}
    items = [
        _Item(
            row.line,
            row.cells[answer],
            row.cells[pos] if pos else "",
            {side: clean(row.cells[found]) for side, found in sides.items()},
        )
        for row in table.rows
    ]
    return _Answers(source, items, frozenset(side for side in sides if sides[side] != answer))


def _has_header(lines: list[str], *, named_as_table: bool) -> bool:
    top = [line.strip() for line in lines[:20] if line.strip()]
    if not top:
        return False
    if _JSON_RECORD.match(top[0]) or all("\t" in line for line in top):
        return True
    rows = [[fold(cell.strip(' "')) for cell in _CELL_BORDER.split(line)] for line in top]
    if any(len(cells) > 1 and _HEADERS.intersection(cells) for cells in rows):
        return True
    # "Standard" is a word too, so alone on a line it needs the file's name as proof.
    return named_as_table and (len(rows[0]) > 1 or rows[0][0] in _HEADERS)


def _paired(gold: _Answers, predicted: _Answers) -> list[tuple[_Item, _Item]]:
    for answers in (gold, predicted):
        for item in answers.items:
            limits.SCORED_TEXT.check(len(item.answer), answers.source, item.line)
        if not answers.items:
            raise IsoglossError(
                "There is nothing to score.", "Give one item a line or row.", file=answers.source
            )
    gold = _without_trailing_blanks(gold, keep=1)
    predicted = _without_trailing_blanks(predicted, keep=len(gold.items))
    if blank := next((item for item in gold.items if not item.answer), None):
        raise IsoglossError(
            "The right answer is missing.",
            "Fill it in, or remove the item from both files.",
            file=gold.source,
            line=blank.line,
        )
    if len(gold.items) != len(predicted.items):
        shorter, longer = sorted((gold, predicted), key=lambda answers: len(answers.items))
        raise IsoglossError(
            f"The files differ in length (gold {len(gold.items):,}, predicted "
            f"{len(predicted.items):,}), and the other one ends before this item.",
            "Give one prediction for each item; leave it empty where there is no answer.",
            file=longer.source,
            line=longer.items[len(shorter.items)].line,
        )
    return list(_matches(gold, predicted))


def _without_trailing_blanks(answers: _Answers, keep: int) -> _Answers:
    items = list(answers.items)
    while len(items) > keep and items[-1] == _Item(items[-1].line, ""):
        items.pop()
    return replace(answers, items=items)


def _matches(gold: _Answers, predicted: _Answers) -> Iterator[tuple[_Item, _Item]]:
    """Pair rows by the words that both files name, and in order where those do not decide."""
    sides = [side for side in gold.items[0].sides if side in predicted.keys]
    waiting: defaultdict[tuple[str, ...], deque[_Item]] = defaultdict(deque)
    for item in predicted.items:
        waiting[tuple(item.sides[side] for side in sides)].append(item)
    for item in gold.items:
        key = tuple(item.sides[side] for side in sides)
        if not waiting[key]:
            raise IsoglossError(
                f"The predictions have no row for {quoted(key)}.",
                "Both tables must hold the same pairs, in any order.",
                file=gold.source,
                line=item.line,
            )
        yield item, waiting[key].popleft()
