"""Recognising someone's work at the place where a command is about to write.

An output replaces whatever has its name, so that a script can run twice. The exceptions are files
that no rerun brings back: a sheet with a person's answers, and a model of another kind.
"""

import hashlib
import logging
import os
import sqlite3
import threading
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from enum import StrEnum
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from isogloss import limits
from isogloss.formats import charsets, grid, headers, xlsx
from isogloss.formats.labels import Label
from isogloss.formats.streams import Source, read_lines
from isogloss.formats.table import Row, Table, read_table, table_of_grid
from isogloss.formats.verdicts import find_verdicts
from isogloss.runtime.errors import IsoglossError

#: The columns that a sheet of candidates has beside the pair and its label.
CANDIDATE_COLUMNS = (
    *("rank", "distance", "frequency", "lemma_frequency"),
    *("pos", "pos_share", "contexts"),
)
#: A table's header stands within this many rows.
_HEAD_ROWS = 20
#: A text of up to so many bytes is searched for answers whatever its header says.
_SMALL_FILE = 2_000_000


class Stored(StrEnum):
    """What isogloss keeps in a file that is no text. Each value ends the phrase "This is …"."""

    LIGHT_MODEL = "a light intent and slot model"
    FROZEN_MODEL = "a frozen translator"
    DATABASE = "a workspace or another database"


def regular_file(target: Source | None) -> Path | None:
    """Return the path of an existing file, or None for a pipe, a folder or a free name."""
    is_file = target is not None and target != "-" and os.path.isfile(target)  # noqa: PTH113
    return Path(target or "") if is_file else None


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def refusal(what: str, target: Source) -> IsoglossError:
    return IsoglossError(
        f"This is {what}, and writing would destroy it.",
        "Choose another name for the output, or add --force to replace it.",
        file=target,
    )


def refuse_work(target: Source | None, writes: Stored | None = None) -> None:
    """Refuse a `target` that holds answers, or a model of another kind than the caller `writes`."""
    if (path := regular_file(target)) is None or not os.access(path, os.R_OK):
        return
    if kind := stored_in(path):
        if kind is not writes:
            raise refusal(kind, path)
    elif answers := _answers_in(path):
        raise refusal(answers, path)


def stored_in(path: Path) -> Stored | None:
    with path.open("rb") as file:
        is_database = file.read(16) == b"SQLite format 3\0"
    if is_database:
        with suppress(sqlite3.Error), closing(open_read_only(path)) as database:
            if database.execute("SELECT 1 FROM meta WHERE key = 'frozen'").fetchall():
                return Stored.FROZEN_MODEL
        return Stored.DATABASE
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if {"model.json", "slots.crf"} <= set(archive.namelist()):
            return Stored.LIGHT_MODEL
    return None


def open_read_only(path: Path) -> sqlite3.Connection:
    # Not as_uri: SQLite refuses the host that it gives a network share on Windows.
    address = f"file:{quote(bytes(path.absolute()), safe='')}?mode=ro&immutable=1"
    return sqlite3.connect(address, uri=True)


@contextmanager
def without_reader_warnings() -> Iterator[None]:
    """Drop this thread's warnings about a file that is only looked at, and is no input."""
    thread = threading.get_ident()

    def is_of_another_thread(record: logging.LogRecord) -> bool:
        return record.thread != thread

    with ExitStack() as stack:
        for logger in (charsets.logger, grid.logger, xlsx.logger):
            logger.addFilter(is_of_another_thread)
            stack.callback(logger.removeFilter, is_of_another_thread)
        yield


@without_reader_warnings()
def _answers_in(path: Path) -> str | None:
    """Describe what a person has written into a table, or return None if nobody has."""
    head, size = "", path.stat().st_size
    try:
        if zipfile.is_zipfile(path):
            limits.WHOLE_FILE.check(size, path)
            return _answers_in_workbook(path)
        # Most outputs are no sheets and may be of any size, so a text's start is looked at first.
        head = " ".join(islice(read_lines(path), _HEAD_ROWS)).casefold()
        if size > _SMALL_FILE and not any(
            own in head for own in ("label", "lemma_frequency", "guess")
        ):
            return None
        lines = _answered_lines(read_table(path))
    except IsoglossError as error:
        # The sheets that isogloss writes can be read back, so this one was edited.
        is_edited = "lemma_frequency" in head and error.line is not None
        return f"a sheet that someone has edited (line {error.line})" if is_edited else None
    return f"a sheet with answers (from line {lines[0]})" if lines else None


def _answers_in_workbook(path: Path) -> str | None:
    sheets = xlsx.read_sheets(path.read_bytes(), str(path))
    for title, rows in sheets.items():
        with suppress(IsoglossError):
            width = max(len(cells) for _, cells in rows)
            limits.CELLS.check(width * len(rows), path)
            table = table_of_grid([(n, c + [""] * (width - len(c))) for n, c in rows], path)
            if lines := _answered_lines(table):
                where = f' of "{title}"' if len(sheets) > 1 else ""
                return f"a sheet with answers (from line {lines[0]}{where})"
            if len(sheets) > 1 and table.find("lemma_frequency"):
                return "a workbook to which someone has added a sheet"
    return None


def _answered_lines(table: Table) -> list[int]:
    """Find a person's rows. Every label that isogloss writes has its judge beside it."""
    label, judged_by = table.find("label") or "", table.find("judged_by") or ""
    asked, is_candidates = [label], bool(table.find("lemma_frequency"))
    if table.find("context") and table.find("guess"):
        # A speaker may rename the column for the answers, or add one.
        given = set(map(table.find, ("dialect", "context", "guess", "alternatives")))
        asked = [column for column in table.columns if column not in given]
    elif not is_candidates:
        # Other tables have a column "label" too, with values of their own.
        if {row.cells.get(label, "").casefold() for row in table.rows} - {"", *Label}:
            asked = []
        asked += [] if judged_by else _verdict_columns(table)
    elif not judged_by:
        # A speaker may answer or comment in a column of their own.
        asked = [c for c in table.columns if c not in ("standard", "dialect", *CANDIDATE_COLUMNS)]

    def is_added(row: Row) -> bool:
        return is_candidates and row.cells.get("rank") == "" and bool(row.cells.get("dialect"))

    return [
        row.line
        for row in table.rows
        if (any(map(row.cells.get, asked)) or is_added(row)) and not row.cells.get(judged_by)
    ]


def _verdict_columns(table: Table) -> list[str]:
    """Find the column that an import of pairs would read as verdicts, if there is one."""
    # `translate --column` copies a table, and adds a column such as "text_de" beside "text".
    if any(table.columns[-1].startswith(f"{column}_") for column in table.columns):
        return []
    with suppress(IsoglossError):
        standard = headers.find_standard(table, "")
        others = [column for column in table.columns if column != standard]
        if standard and len(others) > 1 and (verdicts := find_verdicts(table, None, others)):
            return [verdicts.column]
    return []
