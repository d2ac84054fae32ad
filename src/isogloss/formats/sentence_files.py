"""What the readers of pairs and transcripts share: grouping rows by dialect, and skipping some."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, TypeVar

from isogloss import limits
from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.streams import Source
from isogloss.formats.table import Columns, Row, Table
from isogloss.formats.variety_names import dialect_key
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.text import clean
from isogloss.text.unicode import composed

DISTRICT_COLUMNS = (
    *("district", "district name", "region", "region name"),
    *("dialect name", "variety"),
)
#: What a spreadsheet leaves of a lost formula, or of a word such as "-ung" that it took for one.
SPREADSHEET_ERRORS = frozenset({"#NAME?", "#REF!", "#VALUE!", "#N/A"})

Item = TypeVar("Item")


class Skip(StrEnum):
    """Why a row was left out. Each value ends the phrase "3 rows …"."""

    EMPTY_SIDE = "with a side empty"
    NO_WORDS = "without words"
    TOO_LONG = f"with more than {limits.SENTENCE_WORDS} or {limits.SENTENCE}"
    SPREADSHEET_ERROR = "with a spreadsheet's error in place of the text"
    NO_DISTRICT = "without a district"
    OTHER_DISTRICT = "of other districts"
    REJECTED = "that the file marks as wrong"
    UNCONFIRMED = "without a verdict, or marked fuzzy"
    FOR_TUNING = "that the file marks for tuning, which --tuning adds"
    NOT_FOR_TUNING = "that the file does not mark for tuning"
    NO_PARTNER = "without a partner in the standard's file"
    OTHER_INTENT = "whose partner has another intent"


@dataclass(slots=True)
class Part(Generic[Item]):
    """One dialect's share of a file."""

    #: As the file or the caller spells it; None where neither names it.
    dialect: str | None
    #: The column of the dialect's text; None in plain text.
    column: str | None
    #: How many rows repeated an earlier one.
    merged: int = 0
    noise_marks: int = 0
    skipped: dict[Skip, list[int]] = field(default_factory=dict)
    _kept: dict[Hashable, Item] = field(default_factory=dict)

    @property
    def items(self) -> list[Item]:
        return list(self._kept.values())

    def keep(self, key: Hashable, item: Item) -> None:
        self.merged += key in self._kept
        self._kept.setdefault(key, item)

    def skip(self, reason: Skip, line: int) -> None:
        self.skipped.setdefault(reason, []).append(line)


@dataclass(frozen=True, slots=True)
class SentenceFile(Generic[Item]):
    source: Source
    parts: list[Part[Item]]
    #: The lines that belong to none of the parts.
    skipped: dict[Skip, list[int]]
    columns: Columns = field(default_factory=Columns)

    def require_items(self, noun: str, fix: str) -> None:
        if any(part.items for part in self.parts):
            return
        skips = [self.skipped, *(part.skipped for part in self.parts)]
        counts = {why: len({n for lines in skips for n in lines.get(why, ())}) for why in Skip}
        reasons = "; ".join(f"{count:,} {why}" for why, count in counts.items() if count)
        cause = f"The file has no {noun}." + (f" Skipped rows: {reasons}." if reasons else "")
        raise IsoglossError(cause, fix, file=self.source)


def tidied(cell: str) -> str:
    """Put a cell on one line, with single spaces and composed letters."""
    return composed(" ".join(cell.replace("\ufeff", "").split()))


def flaw(text: str, empty: Skip) -> Skip | None:
    if text in SPREADSHEET_ERRORS:
        return Skip.SPREADSHEET_ERROR
    # A dash or a question mark is how people leave a cell empty.
    if not any(character.isalnum() for character in text):
        return empty
    is_long = len(text) > limits.SENTENCE.most or text.count(" ") >= limits.SENTENCE_WORDS.most
    return Skip.TOO_LONG if is_long else None


def keep_or_skip(part: Part[SentencePair], pair: SentencePair, line: int) -> None:
    if reason := flaw(pair.standard, Skip.EMPTY_SIDE) or flaw(pair.dialect, Skip.EMPTY_SIDE):
        part.skip(reason, line)
    else:
        part.keep(tuple(map(clean, pair)), pair)


def district_column(table: Table, taken: Sequence[str | None], *more: str) -> str | None:
    """The column that names each row's dialect, unless it is `taken` for text or is empty."""
    text_columns = {table.find(name) for name in taken if name}
    for name in (*DISTRICT_COLUMNS, *more):
        column = table.find(name)
        if column and column not in text_columns and any(row.cells[column] for row in table.rows):
            return column
    return None


def by_dialect(
    table: Table, column: str | None, dialect: str | None, in_headers: Sequence[str]
) -> tuple[dict[str | None, list[Row]], dict[Skip, list[int]]]:
    """The rows of each dialect, or of `dialect` alone; and the lines that are left out.

    With no `column` of districts, every row belongs to each dialect that the headers name.
    """
    if column is None:
        return dict.fromkeys([dialect] if dialect or not in_headers else in_headers, table.rows), {}
    spellings: dict[str, str] = {}
    groups: dict[str | None, list[Row]] = {}
    skipped: dict[Skip, list[int]] = defaultdict(list)
    for row in table.rows:
        if not (key := dialect_key(row.cells[column])):
            skipped[Skip.NO_DISTRICT].append(row.line)
            continue
        name = spellings.setdefault(key, row.cells[column])
        if dialect is None or key == dialect_key(dialect):
            groups.setdefault(dialect or name, []).append(row)
        else:
            skipped[Skip.OTHER_DISTRICT].append(row.line)
    if spellings and not groups:
        found = sorted(spellings.values())
        raise IsoglossError(
            f'No row is from "{dialect}". The column "{column}" has {quoted(found[:30])}'
            f"{' and more' if len(found) > 30 else ''}.",
            "Name one of them with --dialect, or leave that out to add each under its own name. "
            "To add all rows to one dialect, rename the column.",
            file=table.source,
        )
    return groups, dict(skipped)
