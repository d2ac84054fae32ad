"""A table as a corpus: the cells of the one column that holds the variety's text."""

import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from isogloss.formats.documents import document_reader
from isogloss.formats.headers import find_standard, pair_columns
from isogloss.formats.sentence_files import district_column
from isogloss.formats.streams import Source, open_streams, suffixes_of
from isogloss.formats.table import Table, read_table
from isogloss.formats.transcripts import TEXT_COLUMNS
from isogloss.formats.variety_names import dialect_key
from isogloss.runtime.errors import IsoglossError, quoted

logger = logging.getLogger(__name__)

#: A table is held in memory, at about ten times its size.
_LARGEST_FILE = 50_000_000


class Side(NamedTuple):
    """The variety whose text is wanted from a table."""

    language: str
    #: None for the standard.
    dialect: str | None = None


def table_texts(file: Source, side: Side | None, encoding: str | None) -> list[str] | None:
    """Return the cells of the column of text, or None if the file is to be read as running text."""
    path, suffixes = Path(file), suffixes_of(file) & {".csv", ".tsv", ".xlsx"}
    # A pipe cannot be read a second time. Unlike Path.is_file, this never raises.
    if not (suffixes and os.path.isfile(path)):  # noqa: PTH113
        return None
    if ".xlsx" not in suffixes and _is_document(path):
        return None
    try:
        return _texts(path, side, encoding)
    except IsoglossError as error:
        if ".xlsx" in suffixes:
            raise
        logger.warning("%s is read as running text, with all its columns. %s", file, error.cause)
        return None


def _is_document(path: Path) -> bool:
    """Whether a file that is named like a table is a document, such as ELAN's text export."""
    for stream in open_streams(path):
        # The marks are ASCII, and the reader will warn about the encoding.
        head = next(stream.chunks, b"").decode(errors="ignore").replace("\0", "")
        return document_reader(stream.name, head) is not None
    return False


def _texts(path: Path, side: Side | None, encoding: str | None) -> list[str]:
    if path.stat().st_size > _LARGEST_FILE:
        cause = f"A table that is a corpus may have {_LARGEST_FILE:,} bytes."
        raise IsoglossError(cause, "Save its text as a plain text file.", file=path)
    table = read_table(path, encoding=encoding)
    if not (column := _column(table, side)):
        raise IsoglossError(
            "It is not clear which column holds the text. "
            f"The columns are {quoted(title[:40] for title in table.columns)}.",
            'Call it "text".',
            file=path,
        )
    rows = table.rows
    if side and side.dialect and (district := district_column(table, [column])):
        wanted = dialect_key(side.dialect)
        rows = [row for row in rows if dialect_key(row.cells[district]) == wanted] or rows
    logger.info(
        '%s: Reading the column "%s", in %d of %d rows.', path, column, len(rows), len(table.rows)
    )
    return [row.cells[column] for row in rows]


def _column(table: Table, side: Side | None) -> str | None:
    text = table.find(*TEXT_COLUMNS)
    if side is None:
        return text
    standard = find_standard(table, side.language)
    if side.dialect is None:
        return standard or text
    if standard and not text:
        # Its own message names flags that mine lacks.
        with suppress(IsoglossError):
            return pair_columns(table, language=side.language, dialect=side.dialect)[1]
    return text or table.find(side.dialect, "dialect")
