"""Adding columns to a table, whose other content is copied as it is.

Rows pass through in batches, and the new cells are appended to each row's original text. Quoting,
separators and line ends therefore stay as the user had them.
"""

import codecs
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, count, islice, tee
from pathlib import Path
from typing import TypeVar

from isogloss import limits
from isogloss.formats import jsonl, xlsx
from isogloss.formats.charsets import decoded
from isogloss.formats.compression import PACKED_SUFFIXES, ZIP_MAGIC, peek
from isogloss.formats.delimited import SAMPLE, format_row, split_rows
from isogloss.formats.grid import column_key, header_index
from isogloss.formats.output import open_output
from isogloss.formats.streams import Source, read_batches, shown_name
from isogloss.formats.table import Table, empty_table, long_row, only_stream
from isogloss.runtime.errors import IsoglossError, quoted

_T = TypeVar("_T")
#: The text in the chosen column (None if the row has none), and what joins new cells to the row.
_Row = tuple[str | None, Callable[[Sequence[str]], _T]]
_Function = Callable[[list[str]], Iterable[Sequence[str]]]

_CSV, _JSON, _XLSX = "CSV or TSV", "JSON lines", "a workbook"
_KINDS = {".csv": _CSV, ".tsv": _CSV, ".jsonl": _JSON, ".ndjson": _JSON, ".xlsx": _XLSX}
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
#: The start of a JSON list, or of an object that is spread over lines.
_JSON_DOCUMENT = re.compile(r'\s*+(?:\[\s*+[\[{]\s*+["}]|[\[{][ \r]*+(?:\n\s*+"|\Z))')
_WORKBOOK_PARTS = (b"[Content_Types].xml", b"_rels/", b"docProps/", b"xl/")


def add_columns(
    source: Source,
    target: Source | None,
    column: str | None,
    names: Sequence[str],
    function: Callable[[list[str]], Iterable[Sequence[str]]],
    *,
    batch: int | None = 500,
    encoding: str | None = None,
) -> None:
    """Copy a CSV, TSV, xlsx or JSON-lines table to `target`, with the columns `names` added.

    `function` gets the texts in `column`, of `batch` rows at a time or with None of all rows, and
    returns the new cells for each. A name that is taken gets a number, as in ``text_de_2``. Without
    a `column`, the error lists those that there are. Only a workbook is held in memory.

    >>> def lengths(texts):
    ...     return [[str(len(text))] for text in texts]
    >>> add_columns("examples/words.tsv", "out.tsv", "dialect", ["length"], lengths)
    >>> isogloss.formats.read_table("out.tsv").rows[0].cells
    {'standard': 'Vater', 'dialect': 'Voda', 'length': '4'}
    """
    with open_output(target, inputs=[source], binary=True) as output, only_stream(source) as stream:
        name, (head, chunks) = stream.name, peek(stream.chunks)
        if head.startswith(ZIP_MAGIC):
            _check_target(target, _XLSX)
            output.write(_workbook(chunks, name, column, names, function, batch))
            return
        lines = _lines(decoded(chunks, name, encoding), name)
        top = list(islice(lines, SAMPLE))
        _refuse_json_document("".join(top), name)
        is_json = jsonl.is_json("".join(top))
        rows = (_json_rows if is_json else _delimited_rows)(top, lines, name, column, names)
        _check_target(target, _JSON if is_json else _CSV)
        # Without its mark, Excel would no longer take the file for UTF-8.
        output.write(codecs.BOM_UTF8 if head.startswith(_MARKS) else b"")
        for texts in _finished(rows, function, batch):
            output.write("".join(texts).encode())
            output.flush()


def _finished(
    rows: Iterator[_Row[_T]], function: _Function, batch: int | None
) -> Iterator[list[_T]]:
    while own := list(islice(rows, batch)):
        texts = [text for text, _ in own if text is not None]
        cells = iter(list(function(texts)) if texts else [])
        yield [finish(() if text is None else next(cells)) for text, finish in own]


def _column(header: list[str], column: str | None, name: str) -> str:
    if not (numbers := {number: own for number, own in enumerate(header, 1) if own}):
        raise empty_table(name)
    if column is None:
        cause = f"This is a table, not plain text. The columns are {quoted(numbers.values())}."
        raise IsoglossError(cause, "Name the one with the text with --column.", file=name)
    return Table(name, list(numbers.values()), [], numbers=numbers).require(column, "--column")


def _has(header: list[str], column: str | None) -> bool:
    return column is not None and column_key(column) in map(column_key, header)


def _free_names(names: Sequence[str], header: list[str]) -> list[str]:
    """Return the `names`, each with a number if the header has it already."""
    tries = (chain([name], map(f"{name}_".__add__, map(str, count(2)))) for name in names)
    return [next(one for one in own if not _has(header, one)) for own in tries]


def _workbook(
    chunks: Iterator[bytes],
    name: str,
    column: str | None,
    names: Sequence[str],
    function: _Function,
    batch: int | None,
) -> bytes:
    """Add the new columns to the first visible sheet that has `column`."""
    file = io.BytesIO()
    for chunk in chunks:
        limits.WHOLE_FILE.check(file.tell() + file.write(chunk), name)
    sheets = xlsx.read_sheets(file.getvalue(), name)
    tables = {title: grid[header_index(grid) :] for title, grid in sheets.items()}
    title = max(tables, key=lambda title: _has(tables[title][0][1], column), default="")
    (_, header), *body = tables.get(title, [(0, [])])
    at = header.index(_column(header, column, name))
    rows = (("".join(cells[at : at + 1]), list) for _, cells in body)
    new = chain([_free_names(names, header)], *_finished(rows, function, batch))
    added = dict(zip((number for number, _ in tables[title]), new, strict=True))
    return xlsx.with_cells(file.getvalue(), name, title, added)


def _json_rows(
    top: list[str], lines: Iterator[str], name: str, column: str | None, names: Sequence[str]
) -> Iterator[_Row[str]]:
    """A record without the key, or with null, counts as having an empty text."""
    keys = list(dict.fromkeys(key for _, record in jsonl.records(top, name) for key in record))
    key, new = _column(keys, column, name), _free_names(names, keys)

    def finish(line: str, cells: Sequence[str]) -> str:
        members = jsonl.json_line(dict(zip(new, cells, strict=True)))[1:-2]
        start, _, end = line.rpartition("}")
        return f"{start}, {members}}}{end}"

    def row(number: int, line: str) -> _Row[str]:
        filled = ((number, text) for _, text in jsonl.filled_lines([line]))
        if not (record := dict(jsonl.parsed(filled, name)).get(number)):
            return None, lambda _: line
        if taken := [one for one in new if one in record]:
            cause = f"This record has the key {quoted(taken)}, which the first ones lack."
            raise IsoglossError(cause, "Rename it, or move the record up.", file=name, line=number)
        if isinstance(value := record.get(key), dict | list):
            raise IsoglossError(f'The field "{key}" is not text.', file=name, line=number)
        return "" if value is None else str(value), partial(finish, line)

    return map(row, count(1), chain(top, lines))


def _delimited_rows(
    top: list[str], lines: Iterator[str], name: str, column: str | None, names: Sequence[str]
) -> Iterator[_Row[str]]:
    """The separator is the one that gives a header with `column`, and then the most columns."""

    def reading(separator: str) -> tuple[tuple[bool, int, bool], str, int, list[str]]:
        rows = split_rows(_pieces(iter(top)), separator)
        grid = [(n, [c.strip() for c in row]) for n, _, row in rows if "".join(row).strip()]
        start, header = grid[header_index(grid)] if grid else (0, [])
        fits = not any(any(row[len(header) :]) for number, row in grid if number > start)
        width = len(header) if fits or start == grid[0][0] else 0
        return (_has(header, column), width, fits), separator, start, header

    separators = "\t,;|" if name.lower().endswith(".tsv") else ",;\t|"
    _, separator, start, header = max(map(reading, separators), key=lambda own: own[0])
    at, new = header.index(_column(header, column, name)), _free_names(names, header)
    originals, copies = tee(chain(top, lines))

    def row(number: int, height: int, cells: list[str]) -> _Row[str]:
        raw = "".join(islice(originals, height))
        body, missing = raw.rstrip("\r\n"), len(header) - len(cells)
        if number < start or not body.strip():
            return None, lambda _: raw
        if not body.endswith(surplus := separator * -missing):
            raise long_row(cells, header, name, number)

        def finish(added: Sequence[str]) -> str:
            own = format_row(["", *(new if number == start else added)], separator)[:-1]
            return body.removesuffix(surplus) + separator * missing + own + raw[len(body) :]

        return None if number == start else "".join(cells[at : at + 1]).lstrip(" "), finish

    return (row(*own) for own in split_rows(_pieces(copies), separator, name))


def _pieces(lines: Iterator[str]) -> Iterator[str]:
    while some := list(islice(lines, SAMPLE)):
        yield "".join(line.rstrip("\r\n") + "\n" for line in some)


def _lines(pieces: Iterable[str], name: str) -> Iterator[str]:
    """The lines with the ends that they have."""
    rest = ""
    for piece in filter(None, pieces):
        *lines, rest = io.StringIO(rest + piece, newline="").readlines()
        yield from lines
        limits.TRANSLATED_LINE.check(len(rest), name)
    yield from filter(None, [rest])


def _refuse_json_document(start: str, name: str) -> None:
    if _JSON_DOCUMENT.match(start):
        raise IsoglossError(
            "This is a JSON list or document, not plain text.",
            "Save it as JSON lines (one object on each line) or as CSV, and name the field with "
            "the text with --column.",
            file=name,
        )


def _check_target(target: Source | None, kind: str) -> None:
    name = os.fspath(target or "-")
    if kind == _XLSX and name == "-" and sys.stdout.isatty():
        raise IsoglossError("A terminal cannot show a workbook.", "Name a file with -o.")
    if _KINDS.get(Path(name).suffix.lower(), kind) != kind:
        cause = f"The result is {kind}, as the input is."
        raise IsoglossError(cause, "Give it the input's extension.", file=name)


def plain_batches(source: Source, size: int, *, encoding: str | None = None) -> Iterator[list[str]]:
    """Yield lines as `read_batches` does, but refuse a table or a JSON document.

    CSV and TSV are known by their extension alone, since prose has commas too.
    """
    name = os.fspath(source)
    suffixes = [
        end.lower() for end in Path(name).suffixes[-2:] if end.lower() not in PACKED_SUFFIXES
    ]
    if (suffixes and suffixes[-1] in _KINDS) or (name == "-" and _is_workbook_piped()):
        add_columns(source, os.devnull, None, [], lambda _: [], encoding=encoding)
    name, begun = shown_name(source), False
    for lines in read_batches(source, size, encoding=encoding):
        if not begun and (first := next(filter(str.strip, lines), "")):
            begun, keys = True, {}
            _refuse_json_document("\n".join(lines), name)
            with suppress(IsoglossError):
                keys = dict(jsonl.records([first], name)).get(1, {})
            if keys:
                _column(list(keys), None, name)
        yield lines


def _is_workbook_piped() -> bool:
    look = getattr(getattr(sys.stdin, "buffer", None), "peek", None)
    head = look(1) if look else b""
    return head.startswith(ZIP_MAGIC) and any(part in head for part in _WORKBOOK_PARTS)
