"""Word pairs and sentence pairs: the standard and a dialect in each row of a table."""

from dataclasses import dataclass, replace

from isogloss.formats import dialemma
from isogloss.formats.headers import Choices
from isogloss.formats.labels import FIELDS, Label, WordPair, annotated_pair
from isogloss.formats.pair_layout import Share, pair_layout
from isogloss.formats.pair_tables import read_pair_tables
from isogloss.formats.sentence_files import (
    SPREADSHEET_ERRORS,
    Part,
    SentenceFile,
    Skip,
    keep_or_skip,
    tidied,
)
from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.streams import Source
from isogloss.formats.table import Columns, Row, Table, cell_values
from isogloss.formats.translation_memory import USE_COLUMN
from isogloss.formats.verdicts import NO_COLUMN, Verdicts
from isogloss.runtime.errors import IsoglossError, quoted

EXPORT_COLUMNS = (
    "standard",
    "dialect",
    "label",
    "confidence",
    "pos",
    "frequency",
    "judged_by",
    "judge",
    "meaning",
    "place",
    "source",
)


@dataclass(frozen=True, slots=True)
class WordList:
    pairs: list[WordPair]
    #: The line numbers of rows with a side empty.
    skipped: list[int]
    #: None for DiaLemma's shape, where a line holds many pairs.
    table: Table | None
    #: The row of each pair; empty for DiaLemma's shape.
    rows: list[Row]
    #: How many rows were left out for their empty label.
    unlabelled: int = 0


@dataclass(frozen=True, slots=True)
class WordFile:
    source: Source
    #: By dialect; under None where neither the file nor the caller names it.
    lists: dict[str | None, WordList]
    #: The lines that belong to none of the lists.
    skipped: dict[Skip, list[int]]
    columns: Columns
    has_verdicts: bool


def read_word_pairs(
    source: Source,
    *,
    language: str | None,
    dialect: str | None,
    standard_column: str | None = None,
    dialect_column: str | None = None,
    encoding: str | None = None,
    label_column: str | None = None,
    sheet: str | None = None,
) -> WordList:
    """Read one dialect's pairs, with each cell as it is written. A file without any is an error."""
    choices = Choices(
        language, dialect, standard_column, dialect_column, encoding, label_column, sheet
    )
    file = word_file(read_pair_tables([source], choices)[0], choices)
    if len(file.lists) > 1:
        cause = f"The file holds the dialects {quoted(map(str, file.lists))}."
        raise IsoglossError(cause, "Name one with --dialect.", file=source)
    return next(iter(file.lists.values()))


def word_file(table: Table, choices: Choices) -> WordFile:
    """Read the pairs of the chosen dialect, or of each that the table names. It must have some."""
    if dialemma.is_dialemma(table):
        entries = list(dialemma.entries(table))
        pairs = [pair for _, found in entries for pair in found]
        words = WordList(pairs, [line for line, found in entries if not found], None, [])
        file = WordFile(table.source, {choices.dialect: words}, {}, Columns(), False)
    else:
        if choices.label_column in {None, NO_COLUMN} and (label := table.find("label")):
            choices = replace(choices, label_column=label)
        layout = pair_layout(table, choices, districts=False)
        fields = {f: c for f in FIELDS if (c := table.find(f)) and c not in layout.used}
        fields.pop("label", None)
        lists = {s.dialect: _word_list(table, s, fields, layout.verdicts) for s in layout.shares}
        columns = table.columns_read({*layout.used, *fields.values()})
        file = WordFile(table.source, lists, layout.skipped, columns, bool(layout.verdicts))
    if not any(words.pairs for words in file.lists.values()):
        raise IsoglossError(
            "The file has no word pairs.",
            "Each row below the header needs a standard word and a dialect word.",
            file=table.source,
        )
    return file


def _word_list(
    table: Table, share: Share, fields: dict[str, str], verdicts: Verdicts | None
) -> WordList:
    words = WordList([], [], table, [])
    for row in share.rows:
        lemma, variant = row.cells[share.standard_column], row.cells[share.dialect_column]
        if lost := SPREADSHEET_ERRORS.intersection((lemma, variant)):
            raise IsoglossError(
                f'A spreadsheet has replaced a word with its error "{min(lost)}".',
                "Format the cell as text and type the word again.",
                file=table.source,
                line=row.line,
            )
        if not (lemma and variant):
            words.skipped.append(row.line)
            continue
        cells = {field: row.cells[column] for field, column in fields.items()}
        if verdicts:
            cells["label"] = verdicts.of(row) or ""
        words.pairs.append(annotated_pair(lemma, variant, cells, table.source, row.line))
        words.rows.append(row)
    return words


def read_sentence_pairs(
    source: Source, *, language: str, **choices: str | None
) -> SentenceFile[SentencePair]:
    """The distinct pairs of one file. The keywords are the fields of `Choices`."""
    chosen = Choices(language, **choices)
    return sentence_pairs(read_pair_tables([source], chosen)[0], chosen)


def sentence_pairs(
    table: Table, choices: Choices, *, tuning: bool | None = None
) -> SentenceFile[SentencePair]:
    """Read the pairs of the chosen dialect, or of each that the table names. It must have some.

    Where the table marks pairs for `tuning`, True gives those, False the others, and None all.
    """
    layout = pair_layout(table, choices)
    is_split = tuning is not None and USE_COLUMN in table.columns
    parts = []
    for name, standard, dialect, rows in layout.shares:
        parts.append(part := Part[SentencePair](name, dialect))
        for row in rows:
            label = layout.verdicts.of(row) if layout.verdicts else Label.YES
            if label is not Label.YES:
                part.skip(Skip.REJECTED if label else Skip.UNCONFIRMED, row.line)
                continue
            if is_split and (row.cells[USE_COLUMN] == "tuning") != tuning:
                part.skip(Skip.NOT_FOR_TUNING if tuning else Skip.FOR_TUNING, row.line)
                continue
            for text in cell_values(row.cells[dialect]):
                pair = SentencePair(tidied(row.cells[standard]), tidied(text))
                keep_or_skip(part, pair, row.line)
    used = layout.used | {USE_COLUMN} if is_split else layout.used
    file = SentenceFile(table.source, parts, layout.skipped, table.columns_read(used))
    file.require_items(
        "sentence pairs", "Each row below the header needs a standard and a dialect sentence."
    )
    return file
