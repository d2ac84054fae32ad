"""The one reader and the one writer of tables: CSV, TSV, xlsx and JSON."""

import json
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Literal

from isogloss import limits
from isogloss.formats import delimited, jsonl, xlsx
from isogloss.formats.compression import ZIP_MAGIC, peek
from isogloss.formats.fences import without_outer_fences
from isogloss.formats.grid import Grid, column_key, filled_rows, header_index, main_sheet
from isogloss.formats.json_text import parse_json, parse_json_at
from isogloss.formats.output import open_output
from isogloss.formats.streams import Source, Stream, add_lines, open_streams
from isogloss.runtime.errors import IsoglossError, quoted

TableFormat = Literal["csv", "tsv", "xlsx", "jsonl"]

_FORMATS: dict[str, TableFormat] = {
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
#: The start of a list of lists, or of an object that is spread over lines or starts with a list.
_JSON_DOCUMENT = re.compile(
    r'\s*+(?:\[\s*+[\[{]\s*+["\d}]|\{ *+\n|\{\s*+"[^"\n]*+"\s*+:\s*+\[\s*+\{)'
)
_BETWEEN_ITEMS = re.compile(r"[\s,]*+")
_MISLEADING = {".xls", ".ods", ".json", ".xml", ".html", ".gz", ".bz2", ".xz", ".zip"}


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    #: One for every column of the table, without the space around it.
    cells: dict[str, str]


@dataclass(frozen=True, slots=True)
class Columns:
    """What an import did with the columns that hold anything."""

    read: list[str] = field(default_factory=list)
    #: The columns that were left out, each with its first few distinct cells.
    left: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Table:
    source: Source
    columns: list[str]
    rows: list[Row]
    #: The line that was taken as the header, in case it is none. JSON's keys have no such line.
    head: Row | None = None
    #: The columns by their number in the file, where that has empty ones between them.
    numbers: dict[int, str] = field(default_factory=dict)
    #: Whether the columns are named by language tags, as in TMX.
    tagged: bool = False
    #: The sheets of the workbook that have this header, if there are several.
    like_sheets: Sequence[str] = ()

    def columns_read(self, used: Collection[str]) -> Columns:
        """Sort the columns that hold anything into those `used` and those left out."""
        columns = Columns()
        for column in self.columns:
            cells = filter(None, (row.cells[column] for row in self.rows))
            if column in used and any(cells):
                columns.read.append(column)
            elif samples := list(dict.fromkeys(islice(cells, 100)))[:3]:
                columns.left[column] = samples
        return columns

    def find(self, *names: str) -> str | None:
        """The column with the first of these names that it has, whatever its case and spacing."""
        for name in names:
            alike = [column for column in self.columns if column_key(column) == column_key(name)]
            if not (matches := [column for column in alike if column == name] or alike):
                continue
            if len(matches) > 1 or f"{matches[0]} (2)" in self.columns:
                raise IsoglossError(
                    f'More than one column is called "{name}".', "Rename one.", file=self.source
                )
            return matches[0]
        return None

    def require(self, name: str, flag: str) -> str:
        """Find a column by name or number, or raise an error that points to the `flag`, if any."""
        numbered = {str(n): c for n, c in self.numbers.items() or enumerate(self.columns, 1)}
        if (column := self.find(name) or numbered.get(name)) is None:
            raise IsoglossError(
                f'There is no column "{name}". The columns are {quoted(self.columns)}.',
                f"Name one with {flag}." if flag else "Add or rename one.",
                file=self.source,
            )
        return column


def read_table(source: Source, *, encoding: str | None = None) -> Table:
    """Read a table whole. Its format is found from its content.

    >>> table = read_table("examples/words.tsv")
    >>> table.rows[0]
    Row(line=2, cells={'standard': 'Vater', 'dialect': 'Voda'})
    """
    table = read_table_or_lines(source, lambda _: True, encoding=encoding)
    assert isinstance(table, Table)
    return table


def read_table_or_lines(
    source: Source,
    is_table: Callable[[list[str]], bool],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table | list[str]:
    """Read a table, or the lines of a text that `is_table` turns down.

    One function does both because a pipe can be read only once.
    """
    with only_stream(source, whole=True) as stream:
        name = stream.name
        head, chunks = peek(stream.chunks)
        if head.startswith(ZIP_MAGIC):
            grid, alike = main_sheet(xlsx.read_sheets(b"".join(chunks), name), name, sheet)
            width = max((len(cells) for _, cells in grid), default=0)
            limits.CELLS.check(width * len(grid), name)
            padded = [(n, cells + [""] * (width - len(cells))) for n, cells in grid]
            return replace(table_of_grid(padded, source), like_sheets=alike)
        lines: list[str] = []
        add_lines(lines, chunks, name, encoding)
    if is_table(lines) or jsonl.is_json(text := "\n".join(lines)) or _JSON_DOCUMENT.match(text):
        return table_of_lines(lines, source, name)
    return lines


@contextmanager
def only_stream(source: Source, *, whole: bool = False) -> Iterator[Stream]:
    """Open a file's content. A second member of an archive is refused after the first is read."""
    streams = open_streams(source, whole=whole)
    if (stream := next(streams, None)) is None:
        raise empty_table(source)
    yield stream
    if next(streams, None):
        cause = "The archive holds several files."
        raise IsoglossError(cause, "Unpack it and name one.", file=source)


def table_of_lines(lines: Sequence[str], source: Source, name: str | None = None) -> Table:
    """The table in a text that was read already. `name` is its place inside an archive."""
    name = name or os.fspath(source)
    text = "\n".join(lines)
    bare = "\n".join(without_outer_fences(list(lines)))
    if _JSON_DOCUMENT.match(bare) and (table := _from_json(bare, source, name)):
        return table
    if jsonl.is_json(text):
        return table_of_records(jsonl.records(lines, name), source)
    return table_of_grid(filled_rows(delimited.read_rows(text, name), name), source)


def _from_json(text: str, source: Source, name: str) -> Table | None:
    """Read a list of objects or lists, or an object of words. Anything else gives None."""
    try:
        document = parse_json(text)
    except IsoglossError as error:
        raise IsoglossError(error.cause, error.fix, file=name) from None
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text.lstrip()[0] == "{":
            return None
        cause = f"The JSON is not valid at column {error.colno}."
        raise IsoglossError(cause, "Correct it there.", file=name, line=error.lineno) from None
    opening = r"\["
    if isinstance(document, dict):
        lists = [k for k, v in document.items() if v and type(v) is list and type(v[0]) is dict]
        if len(lists) > 1:
            cause = f"The JSON holds several lists: {quoted(lists)}."
            raise IsoglossError(cause, "Save each as a file of its own.", file=name)
        if not lists:
            pairs = ([key.strip(), _json_cell(value)] for key, value in document.items())
            return table_of_grid(filled_rows(enumerate(pairs, 2), name), source)
        document, opening = document[lists[0]], r'"\s*+:\s*+\[(?=\s*+\{)'
    items, line, counted, at = [], 1, 0, next(re.finditer(opening, text)).end()
    for item in document:
        at = next(_BETWEEN_ITEMS.finditer(text, at)).end()
        line, counted = line + text.count("\n", counted, at), at
        items.append((line, item))
        with suppress(ValueError):
            at = parse_json_at(text, at)[1]
        if type(item) is not type(document[0]):
            cause = "This item is not of the same kind as the first."
            raise IsoglossError(cause, "Make every item an object.", file=name, line=line)
    if isinstance(document[0], dict):
        return table_of_records(items, source)
    rows = ((line, list(map(_json_cell, item))) for line, item in items)
    return table_of_grid(filled_rows(rows, name), source)


def cell_values(cell: str) -> list[str]:
    """The strings of a cell that holds a JSON list of them; else the cell itself."""
    with suppress(ValueError, IsoglossError):
        if cell.startswith('["') and all(type(value) is str for value in parse_json(cell)):
            return list(parse_json(cell))
    return [cell]


def table_of_records(records: Iterable[tuple[int, jsonl.Record]], source: Source) -> Table:
    blank: dict[str, str] = {}
    found = []
    for line, outer in records:
        # Hugging Face's data sets hold the two sides of a pair in an object of this name.
        inner = outer.get("translation")
        record = outer | {"translation": None} | inner if isinstance(inner, dict) else outer
        if cells := {key.strip(): _json_cell(value) for key, value in record.items()}:
            found.append((line, cells))
            blank |= dict.fromkeys(cells, "")
            limits.CELL.check(max(map(len, cells.values())), source, line)
            limits.COLUMNS.check(len(blank), source, line)
            limits.ROWS.check(len(found), source, line)
            limits.CELLS.check(len(blank) * len(found), source, line)
    if not blank:
        raise empty_table(source)
    return Table(source, list(blank), [Row(line, blank | cells) for line, cells in found])


def _json_cell(value: object) -> str:
    if value is None:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def table_of_grid(grid: Grid, source: Source) -> Table:
    if not grid:
        raise empty_table(source)
    start = header_index(grid)
    header, body = grid[start][1], grid[start + 1 :]
    # Files that were joined repeat their header.
    if len(header) > 1:
        body = [(n, row) for n, row in body if [row[0].lstrip("\ufeff"), *row[1:]] != header]
    for line, cells in body:
        if any(cells[len(header) :]):
            raise long_row(cells, header, source, line)
    used = {index for _, cells in body for index, cell in enumerate(cells) if cell}
    names: dict[str, int] = {}
    for index, title in enumerate(header):
        if title or index in used:
            name = base = " ".join(title.split()) or f"column {index + 1}"
            copies = 1
            while name in names:
                copies += 1
                name = f"{base} ({copies})"
            names[name] = index
    limits.CELLS.check(len(names) * len(body), source)
    rows = [
        Row(line, {name: cells[i] if i < len(cells) else "" for name, i in names.items()})
        for line, cells in body
    ]
    head = Row(grid[start][0], {name: header[i] for name, i in names.items()})
    return Table(source, list(names), rows, head, {i + 1: name for name, i in names.items()})


def empty_table(source: Source) -> IsoglossError:
    return IsoglossError(
        "The table is empty.", "It needs a header line with rows below it.", file=source
    )


def long_row(cells: list[str], header: list[str], source: Source, line: int) -> IsoglossError:
    return IsoglossError(
        f"This row has {len(cells)} cells, but the header has {len(header)}.",
        "Put quotation marks around a cell that contains the separator, "
        "or give every column a name.",
        file=source,
        line=line,
    )


def write_table(
    target: Source | None,
    columns: Sequence[str],
    rows: Iterable[Sequence[str]],
    *,
    format: TableFormat | None = None,
    inputs: Iterable[Source | None] = (),
    choices: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Write a table that `read_table` reads back. The extension gives the format, else TSV.

    In a workbook, the columns in `choices` get a drop-down list.
    """
    name = "-" if target is None else os.fspath(target)
    format = format or _format_of(name)
    checked = _as_wide_as(columns, rows)
    if format == "xlsx":
        with open_output(target, inputs=inputs, binary=True) as workbook:
            workbook.write(xlsx.workbook_bytes(chain([columns], checked), name, choices))
        return
    with open_output(target, inputs=inputs) as file:
        if format == "jsonl":
            file.writelines(jsonl.json_line(dict(zip(columns, r, strict=True))) for r in checked)
        else:
            delimiter = "," if format == "csv" else "\t"
            file.writelines(delimited.format_row(r, delimiter) for r in chain([columns], checked))


def _format_of(name: str) -> TableFormat:
    extension = Path(name).suffix.lower()
    if extension in _MISLEADING:
        raise IsoglossError(
            f"A table cannot be written as {extension}.",
            "End the name in .csv, .tsv, .xlsx or .jsonl.",
            file=name,
        )
    return _FORMATS.get(extension, "tsv")


def _as_wide_as(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[Sequence[str]]:
    for row in rows:
        if len(row) != len(columns):
            raise ValueError(f"a row has {len(row)} cells for {len(columns)} columns")
        yield row
