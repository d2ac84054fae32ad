"""The files that were added, so that none is added twice and each can be taken back."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from isogloss.store.database import Database

_COLUMNS = "id, kind, dialect, name, rows, added"


@dataclass(frozen=True, slots=True)
class Import:
    id: int
    #: "words", "labels", "answers", "pairs", "tuning" or "transcripts".
    kind: str
    #: For a file with several dialects, their names with commas between.
    dialect: str
    #: The file's name, without its folder.
    name: str
    rows: int
    #: When, in UTC.
    added: str


def register(
    database: Database, kind: str, dialect: str, name: str, rows: Sequence[Sequence[object]]
) -> tuple[Import, bool]:
    """Record an import, and return the record and whether it is new.

    The same rows under another name or in another order are the same import.
    """
    content = [kind, dialect, sorted(json.dumps(row) for row in rows)]
    digest = hashlib.sha256(json.dumps(content).encode()).hexdigest()
    find = f"SELECT {_COLUMNS} FROM imports WHERE digest = ?"
    new = not database.rows(find, digest)
    if new:
        database.rows(
            "INSERT INTO imports VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            *(kind, dialect, name, len(rows), digest),
            datetime.now(UTC).strftime("%Y-%m-%d %H:%M"),
        )
    return Import(*database.rows(find, digest)[0]), new


def imports(database: Database) -> list[Import]:
    return [Import(*row) for row in database.rows(f"SELECT {_COLUMNS} FROM imports ORDER BY id")]


def remove(database: Database, import_id: int) -> None:
    """Delete an import and all that came with it."""
    database.rows("DELETE FROM imports WHERE id = ?", import_id)


def first_rows(database: Database, import_id: int, limit: int) -> list[list[str]]:
    """What an import begins with: the dialect's side, and the standard's where there is one."""
    queries = (
        "text FROM transcripts",
        "dialect_text, standard_text FROM sentence_pairs",
        "word, standard FROM word_answers",
        "variant, lemma FROM labels",
    )
    end = "WHERE import_id = ? ORDER BY id LIMIT ?"
    found = (database.rows(f"SELECT {query} {end}", import_id, limit) for query in queries)
    return list(map(list, next(filter(None, found), [])))
