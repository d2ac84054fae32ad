"""Excel workbooks."""

import datetime
import io
import logging
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from isogloss import limits
from isogloss.formats.archives import member_pieces, opened_archive
from isogloss.formats.grid import Grid, filled_rows
from isogloss.runtime.errors import IsoglossError

logger = logging.getLogger(__name__)

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_sheets(content: bytes, name: str) -> dict[str, Grid]:
    """The numbered rows of each visible sheet that has any, by the sheet's title."""
    import openpyxl

    sheets = {}
    try:
        _check_parts(content, name)
        # openpyxl warns of styles and extensions that it drops; only values matter here.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state != "visible":
                    logger.warning('%s: The hidden sheet "%s" is not read.', name, sheet.title)
                    continue
                # Some programs state a size that is too small, which would cut rows off.
                sheet.reset_dimensions()
                if rows := filled_rows(_rows(sheet.iter_rows(values_only=True), name), name):
                    sheets[sheet.title] = rows
    except (IsoglossError, MemoryError):
        raise
    # A damaged workbook can fail in zipfile, in the XML parser or anywhere in openpyxl.
    except Exception as error:
        raise IsoglossError(
            "This is not an Excel workbook, or it is damaged.", "Save it as xlsx or CSV.", file=name
        ) from error
    return sheets


def _check_parts(content: bytes, name: str) -> None:
    with opened_archive(io.BytesIO(content), name, limits.WHOLE_GROWTH) as archive:
        limits.WHOLE_FILE.check(sum(part.file_size for part in archive.infolist()), name)
        for part in archive.infolist():
            # Reading to the end proves the stated size, which openpyxl takes on trust.
            data = b"".join(member_pieces(archive, part))
            # Without its zero bytes, markup in UTF-16 is ASCII too.
            if b"<!ENTITY" in data.replace(b"\0", b""):
                cause = "The XML declares entities, which no workbook does."
                raise IsoglossError(cause, "Save it afresh as xlsx or CSV.", file=name)


def _rows(sheet: Iterable[Sequence[object]], name: str) -> Iterator[tuple[int, list[str]]]:
    size = 0
    for number, values in enumerate(sheet, 1):
        limits.SHEET_ROWS.check(number, name)
        cells = list(map(_text, values))
        # Many cells may point to one long string.
        size += sum(map(len, cells))
        limits.WHOLE_FILE.check(size, name, number)
        yield number, cells


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value).replace("_x000D_", "").strip()


def workbook_bytes(
    rows: Iterable[Sequence[str]], name: str, choices: Mapping[str, Sequence[str]] | None = None
) -> bytes:
    """A workbook of one sheet. Every cell is text, so none is a formula, a number or a date.

    `choices` gives columns, by their headers, a drop-down list.
    """
    import xlsxwriter

    table = [list(map(_storable, row)) for row in rows]
    limits.SHEET_ROWS.check(len(table), name)
    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True})
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 0)
    for number, row in enumerate(table):
        _check_lengths(row, name, number + 1)
        for at, text in enumerate(row):
            if text:
                sheet.write_string(number, at, text)
    for column, values in (choices or {}).items():
        at, error = table[0].index(column), f"Choose one of {', '.join(values)}."
        drop_down = {"validate": "list", "source": list(values), "error_message": error}
        sheet.data_validation(1, at, max(len(table) - 1, 1), at, drop_down)
    book.close()
    return content.getvalue()


def _storable(text: str) -> str:
    return _NOT_IN_XML.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def _check_lengths(row: Sequence[str], name: str, number: int) -> None:
    # Excel counts in UTF-16, where an emoji is two characters.
    longest = max((len(text.encode("utf-16-le", "replace")) // 2 for text in row), default=0)
    limits.SHEET_CELL.check(longest, name, number)


def with_cells(content: bytes, name: str, title: str, added: Mapping[int, Sequence[str]]) -> bytes:
    """The workbook with more cells in the sheet `title`. They are `added` by their row's number.

    They go straight into the sheet's XML. Saving with openpyxl would drop the results of all
    formulas, and whatever else it does not know.
    """
    import openpyxl

    for number, row in added.items():
        _check_lengths(row, name, number)
    sheet: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True)[title]
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w") as new:
        for part in old.infolist():
            data, is_sheet = old.read(part), part.filename == sheet._worksheet_path
            new.writestr(part, _extended(data, added) if is_sheet else data)
    return result.getvalue()


def _extended(xml: bytes, added: Mapping[int, Sequence[str]]) -> bytes:
    from lxml import etree
    from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

    def placed(row: Any) -> Iterator[tuple[int, Any]]:
        at = 0
        for cell in row.findall("{*}c"):
            at = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else at + 1
            yield at, cell

    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    space, rows = root.tag.removesuffix("worksheet"), root.findall("{*}sheetData/{*}row")
    # Cells that have only a style may reach far to the right of the table.
    width = max(at for row in rows for at, cell in placed(row) if len(cell))
    number = 0
    for row in rows:
        number, cells = int(row.get("r", number + 1)), dict(placed(row))
        row.attrib.pop("spans", "")
        for at, text in enumerate(added.get(number, ()), width + 1):
            if text:
                cell = cells.setdefault(at, row.makeelement(f"{space}c"))
                cell.attrib.update({"r": f"{get_column_letter(at)}{number}", "t": "inlineStr"})
                inner = etree.SubElement(etree.SubElement(cell, f"{space}is"), f"{space}t")
                inner.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
                inner.text = _storable(text)
        row[:] = [cells[at] for at in sorted(cells)] + row.findall("{*}extLst")
    last = get_column_letter(width + max(map(len, added.values())))
    for dimension in root.findall("{*}dimension"):
        dimension.set("ref", f"A1:{last}{number}")
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True))
