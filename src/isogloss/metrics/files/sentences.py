"""Scoring files of sentences."""

import logging

from isogloss import limits
from isogloss.formats import Source, read_all_lines, read_table
from isogloss.formats.streams import shown_name, suffixes_of
from isogloss.metrics import TextComparison, TextScores, compare_text, score_text
from isogloss.metrics.files.inputs import refuse_shared_input, table_from
from isogloss.runtime.errors import IsoglossError

logger = logging.getLogger(__name__)

_TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson"}
# A bootstrap of fewer sentences finds differences where there are none.
_FEWEST_FOR_A_TEST = 30


def score_text_files(
    gold: Source,
    predicted: Source,
    *,
    gold_column: str | None = None,
    predicted_column: str | None = None,
    bertscore: str | None = None,
    seed: int = 0,
) -> TextScores:
    """Score sentences, paired by position. A file has one a line, unless its column is named.

    >>> from pathlib import Path
    >>> _ = Path("gold.txt").write_text("Ich habe keine Zeit\\n")
    >>> _ = Path("predicted.txt").write_text("Ich hob keine Zeit\\n")
    >>> isogloss.score_text_files("gold.txt", "predicted.txt").wer.value
    25.0
    """
    refuse_shared_input(gold, predicted)
    references = _references(gold, gold_column)
    hypotheses = _read(predicted, predicted_column, "--predicted-column")
    _require_same_count(gold, references, predicted, hypotheses)
    return score_text(references, hypotheses, bertscore=bertscore, seed=seed)


def compare_text_files(
    gold: Source,
    predicted: Source,
    against: Source,
    *,
    gold_column: str | None = None,
    predicted_column: str | None = None,
    against_column: str | None = None,
    bertscore: str | None = None,
    seed: int = 0,
) -> TextComparison:
    """Score two systems like `score_text_files`, and test `predicted` minus `against`.

    Where `against` is named like a table, its column defaults to `predicted_column`.

    >>> file = "examples/bar_pairs.tsv"
    >>> columns = {"gold_column": "standard", "predicted_column": "standard"}
    >>> found = isogloss.compare_text_files(file, file, file, against_column="dialect", **columns)
    >>> found.scores.wer.value, found.differences["wer"].high < 0
    (0.0, True)
    """
    refuse_shared_input(gold, predicted, against)
    if against_column is None and suffixes_of(against) & _TABLE_SUFFIXES:
        against_column = predicted_column
    references = _references(gold, gold_column)
    hypotheses = _read(predicted, predicted_column, "--predicted-column")
    _require_same_count(gold, references, predicted, hypotheses)
    other = _read(against, against_column, "--against-column")
    _require_same_count(gold, references, against, other)
    if len(references) < _FEWEST_FOR_A_TEST:
        logger.warning(
            "With fewer than %d sentences, the intervals and p-values come out too small.",
            _FEWEST_FOR_A_TEST,
        )
    return compare_text(references, hypotheses, other, bertscore=bertscore, seed=seed)


def _references(source: Source, column: str | None) -> list[str]:
    references = _read(source, column, "--gold-column")
    empty = [number for number, text in enumerate(references, 1) if not text.strip()]
    if len(empty) == len(references):
        raise IsoglossError(
            "There is nothing to score.", "Give one sentence a line or row.", file=source
        )
    if empty:
        logger.warning(
            "%s: Empty references: %d, first sentence %d. Words predicted for them are errors.",
            shown_name(source),
            len(empty),
            empty[0],
        )
    return references


def _read(source: Source, column: str | None, flag: str) -> list[str]:
    suffixes = suffixes_of(source)
    if column is not None:
        is_workbook = ".xlsx" in suffixes
        table = read_table(source) if is_workbook else table_from(read_all_lines(source), source)
        found = table.require(column, flag)
        for row in table.rows:
            limits.SCORED_TEXT.check(len(row.cells[found]), source, row.line)
        return [row.cells[found] for row in table.rows]
    if ".xlsx" in suffixes:
        raise IsoglossError("This is a table.", f"Name its column with {flag}.", file=source)
    # Sentences hold commas, tabs and quotes, so the content cannot show that it is a table.
    lines = read_all_lines(source)
    for number, line in enumerate(lines, 1):
        limits.SCORED_TEXT.check(len(line), source, number)
    if suffixes & _TABLE_SUFFIXES:
        logger.warning(
            "%s: Each whole line is read as a sentence. If it is a table, name its column with %s.",
            source,
            flag,
        )
    return lines


def _require_same_count(
    gold: Source, references: list[str], source: Source, hypotheses: list[str]
) -> None:
    if len(references) != len(hypotheses):
        raise IsoglossError(
            f"The numbers of sentences differ: {shown_name(gold)} has {len(references):,}, "
            f"{shown_name(source)} has {len(hypotheses):,}.",
            "Give one line or row for each reference. An empty line counts, also at the end.",
        )
