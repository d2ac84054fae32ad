"""Opening, migrating and writing the SQLite file.

A new workspace lives in memory until its first write, so a command that fails early leaves no
folder behind. An older file is migrated in one transaction when it is opened, and a frozen model is
migrated in memory. Threads share one connection under a lock, and other processes wait for SQLite's
own. The SQLite errors that a user can mend become an `IsoglossError` that says how.
"""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from isogloss.formats.drafts import held_folder, sweep, sync
from isogloss.formats.input_guard import WORKSPACE_FILE
from isogloss.formats.output import write_errors_explained
from isogloss.formats.overwrite_guard import open_read_only
from isogloss.runtime.errors import IsoglossError
from isogloss.store import schema

_log = logging.getLogger(__name__)

FILE_NAME = WORKSPACE_FILE
_MAGIC = b"SQLite format 3\0"
#: How long to wait for another command's write.
_BUSY_TIMEOUT_SECONDS = 60.0
_PAGE_ROWS = 1000

_UNWRITABLE = ("You may not write to this workspace.", "Check its permissions, or copy it.")
_DAMAGED = ("This file is damaged, or is no workspace.", "Restore it from a backup.")
_EXPLANATIONS = {
    sqlite3.SQLITE_BUSY: ("Another command is using this workspace.", "Try again when it ends."),
    sqlite3.SQLITE_FULL: ("The disk is full. Nothing was changed.", "Free some space."),
    sqlite3.SQLITE_IOERR: ("The disk failed or is full. Nothing was changed.", "Check the disk."),
    sqlite3.SQLITE_TOOBIG: ("One value is too large to be stored.", ""),
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: ("This file cannot be opened.", "Check its folder's permissions."),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class Database:
    """One file, or with no path one in memory. A new file appears with the first write.

    One that `spills` keeps a few megabytes in memory, and the rest in a nameless temporary file.
    """

    def __init__(self, path: Path | None, *, frozen: bool = False, spills: bool = False) -> None:
        self.path, self.frozen, self._spills = path, frozen, spills
        self._lock = threading.RLock()
        self._on_disk = path is not None and path.exists()
        if path and frozen:
            self._connection = self._load_frozen(path)
        else:
            self._connection = self._connect(path if self._on_disk else None)
            if path and self._on_disk:
                sweep(path.parent)

    @property
    def is_unwritten(self) -> bool:
        """Whether the file is yet to be made. It will start with what `rows` has written so far."""
        return self.path is not None and not self._on_disk

    def copy(self) -> "Database":
        """The same content in memory."""
        copy = Database(None)
        with self._lock, self._explained():
            self._connection.backup(copy._connection)
        return copy

    def serialised(self) -> bytes:
        return self._connection.serialize()

    def close(self) -> None:
        self._connection.close()

    def rows(self, query: str, *parameters: object) -> list[Any]:
        with self._lock, self._explained():
            return self._connection.execute(query, parameters).fetchall()

    def paged(self, query: str, start: object, *parameters: object) -> Iterator[Any]:
        """Many rows in short reads, since a long one keeps writers waiting.

        The query sorts by its first column, which is unique, and takes the rows where that is
        greater than its first parameter.
        """
        while rows := self.rows(f"{query} LIMIT {_PAGE_ROWS}", start, *parameters):
            yield from rows
            start = rows[-1][0]

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(query, *parameters)
        return rows[0][0] if rows else None

    def write_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self.transaction():
            self._connection.executemany(statement, rows)

    def require_changeable(self) -> None:
        if self.frozen:
            raise IsoglossError(
                "A frozen model cannot be changed.",
                "Change its workspace, and export it again.",
                file=self.path,
            )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep all of the block's writes or none. A block inside another is part of that one."""
        self.require_changeable()
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield
                return
            if self.path and not self._on_disk:
                self._create(self.path)
            with _atomic(self._connection):
                yield

    def _load_frozen(self, path: Path) -> sqlite3.Connection:
        """Read a frozen model into memory, where it can be migrated and the file stays as it is."""
        connection = self._connect(None)
        try:
            with path.open("rb") as file:
                is_database = file.read(len(_MAGIC)) == _MAGIC
        except OSError as error:
            raise IsoglossError(f"This cannot be read: {error.strerror}.", file=path) from error
        with self._explained():
            if is_database:
                with closing(open_read_only(path)) as stored:
                    stored.backup(connection)
                self._migrate(connection)
            if not connection.execute("SELECT 1 FROM meta WHERE key = 'frozen'").fetchall():
                raise IsoglossError(
                    "This file is no frozen model.",
                    'Name a workspace\'s folder, or a file from "export --format model".',
                    file=path,
                )
        return connection

    def _create(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise IsoglossError(
                f"The folder cannot be made: {error.strerror}.",
                "Choose another place with -w.",
                file=path.parent,
            ) from error
        with write_errors_explained(str(path)), held_folder(path.parent) as folder:
            draft = folder / path.name
            draft.write_bytes(self.serialised())
            sync(draft)
            # A link never replaces a file that another command has just made. Where the file
            # system has no links, SQLite makes the file.
            with suppress(OSError):
                os.link(draft, path)
        connection = self._connect(path)
        self._connection.close()
        self._connection, self._on_disk = connection, True

    def _connect(self, path: Path | None) -> sqlite3.Connection:
        with self._explained():
            connection = sqlite3.connect(
                path.absolute() if path else "" if self._spills else ":memory:",
                timeout=_BUSY_TIMEOUT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                connection.execute("PRAGMA foreign_keys = ON")
                self._migrate(connection)
            except BaseException:
                connection.close()
                raise
        return connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        if self._version(connection) == len(schema.MIGRATIONS):
            return
        with _atomic(connection):
            # Read again: another command may have migrated the file while this one waited.
            for statements in schema.MIGRATIONS[self._version(connection) :]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def _version(self, connection: sqlite3.Connection) -> int:
        owner, version, tables = connection.execute(
            """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
            FROM pragma_application_id, pragma_user_version"""
        ).fetchone()
        if tables and owner != schema.APPLICATION_ID:
            raise IsoglossError(
                "This database is another program's.",
                "Name another folder with -w.",
                file=self.path,
            )
        if version > len(schema.MIGRATIONS):
            raise IsoglossError(
                f"This workspace has format version {version}, and this isogloss reads up to "
                f"version {len(schema.MIGRATIONS)}.",
                "Upgrade isogloss.",
                file=self.path,
            )
        return int(version)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:
            # SQLite's message quotes the damaged bytes, and Python fails to read the message.
            if not error.object.startswith(b"malformed database"):
                raise
            raise IsoglossError(*_DAMAGED, file=self.path) from error
        except sqlite3.Error as error:
            if str(error).startswith("Could not decode to UTF-8"):
                raise IsoglossError(*_DAMAGED, file=self.path) from error
            # The low byte of an extended result code is the primary one.
            explanation = _EXPLANATIONS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if explanation is None:
                raise
            raise IsoglossError(*explanation, file=self.path) from error


def _begin(connection: sqlite3.Connection) -> None:
    """Begin a write, and tell the user if it has to wait for more than a moment."""
    timeout = int(1000 * _BUSY_TIMEOUT_SECONDS)
    try:
        connection.execute(f"PRAGMA busy_timeout = {timeout // 30}")
        try:
            connection.execute("BEGIN IMMEDIATE")
        finally:
            connection.execute(f"PRAGMA busy_timeout = {timeout}")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise
        _log.info("Waiting for another command to finish its write to this workspace.")
        connection.execute("BEGIN IMMEDIATE")


@contextmanager
def _atomic(connection: sqlite3.Connection) -> Iterator[None]:
    try:
        _begin(connection)
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise
