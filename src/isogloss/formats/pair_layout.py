"""Which rows and columns of a table of pairs belong to which dialect.

A long table names the dialect of each row in a column of districts. A wide table has a column for
each dialect. The caller's flags win over headers, and headers win over what the cells look like.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from isogloss.formats.headers import (
    Choices,
    dialect_columns,
    find_standard,
    pair_columns,
    unlisted_dialects,
)
from isogloss.formats.sentence_files import Skip, by_dialect, district_column
from isogloss.formats.table import Row, Table
from isogloss.formats.translation_memory import USE_COLUMN
from isogloss.formats.variety_names import dialect_key, known_names
from isogloss.formats.verdicts import Verdicts, find_verdicts, refuse_rejections
from isogloss.runtime.errors import IsoglossError, quoted


class Share(NamedTuple):
    #: None where neither the file nor the caller names it.
    dialect: str | None
    standard_column: str
    dialect_column: str
    rows: list[Row]


@dataclass(frozen=True, slots=True)
class Layout:
    shares: list[Share]
    verdicts: Verdicts | None
    #: The lines that belong to no share.
    skipped: dict[Skip, list[int]]
    #: The columns of text, verdicts and districts.
    used: set[str]


def pair_layout(table: Table, choices: Choices, *, districts: bool = True) -> Layout:
    """Find the rows and columns of the chosen dialect, or of each that the table names."""
    language, dialect = choices.language or "", choices.dialect
    flagged = choices.dialect_column and table.require(choices.dialect_column, "--dialect-column")
    standard = (
        table.require(choices.standard_column, "--standard-column")
        if choices.standard_column
        else find_standard(table, language)
    )
    # Beside another column of dialect text, "dialect" may hold the dialect's name.
    has_text = flagged or table.find("variant", "local", "dialect word", "dialect text")
    more = ["dialect"] if has_text and _holds_names(table, "dialect") else []
    district = district_column(table, [standard, flagged], *more)
    texts = _without(table, district, USE_COLUMN)
    if district and dialect and not districts:
        keys = {dialect_key(row.cells[district]) for row in table.rows}
        district = district if dialect_key(dialect) in keys else None

    offered = replace(texts, columns=[flagged]) if flagged else texts
    named = {} if table.tagged else dialect_columns(offered, language, standard)
    sides = {standard, flagged, table.find("dialect"), *named.values()}
    free = [c for c in texts.columns if c not in sides] if len(texts.columns) > 2 else []
    verdicts = find_verdicts(table, choices.label_column, free)
    texts = _without(texts, verdicts.column if verdicts else None)
    if standard and not (flagged or district or texts.find("dialect")):
        named |= unlisted_dialects(_without(texts, *named.values()), standard, named)
        named = dict(sorted(named.items(), key=lambda item: table.columns.index(item[1])))

    groups, skipped = by_dialect(table, district, dialect, list(named))

    own = {dialect_key(name): column for name, column in named.items()}
    found: dict[str | None, tuple[str, str]] = {}
    shares = []
    for name, rows in groups.items():
        key = dialect_key(name or "")
        column = flagged or own.get(key)
        if not column and len(named) > 1 and not texts.find("dialect"):
            raise IsoglossError(
                f'No column is for "{name}". There are columns for {quoted(named)}.',
                "Name one of them with --dialect, or the column with --dialect-column.",
                file=table.source,
            )
        if not column and table.tagged and not {key, *own} <= known_names().usual.keys():
            column = next(iter(own.values()), None)
        if column not in found:
            found[column] = pair_columns(
                texts,
                language=choices.language,
                dialect=name if len(groups) == 1 else None,
                standard_column=choices.standard_column,
                dialect_column=column,
            )
        shares.append(Share(name, *found[column], rows))
    used = {district, verdicts and verdicts.column, *(c for two in found.values() for c in two)}
    if not (verdicts or choices.label_column):
        refuse_rejections(table, [column for column in free if column not in used])
    return Layout(shares, verdicts, skipped, {c for c in table.columns if c in used})


def _without(table: Table, *columns: str | None) -> Table:
    return replace(table, columns=[column for column in table.columns if column not in columns])


def _holds_names(table: Table, name: str) -> bool:
    column = table.find(name)
    cells = [row.cells[column] for row in table.rows] if column else []
    return len(set(cells)) < len(cells) / 2 and all(len(cell.split()) <= 3 for cell in cells)
