"""The files that a workspace was made from, so that no output replaces one of them.

A file is recognised by its digest under any name. One that was edited since its import is
recognised by its name together with its first pairs or transcripts.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from isogloss.formats import Source, Table
from isogloss.formats.input_guard import refuse_inputs
from isogloss.formats.labels import annotated_pair
from isogloss.formats.overwrite_guard import (
    Stored,
    file_digest,
    refusal,
    refuse_work,
    regular_file,
    without_reader_warnings,
)
from isogloss.formats.table import read_table, read_table_or_lines
from isogloss.runtime.errors import IsoglossError
from isogloss.store.database import Database
from isogloss.store.labels import is_corrected

#: Each table of word pairs that isogloss writes has one of these columns.
_OWN_COLUMNS = ("judged_by", "lemma_frequency")
_FIRST_PAIRS = """
    WITH named AS (SELECT id FROM imports WHERE name = ?)
    SELECT lemma, variant FROM labels WHERE import_id IN named UNION ALL
    SELECT standard_text, dialect_text FROM sentence_pairs WHERE import_id IN named UNION ALL
    SELECT text, text FROM transcripts WHERE import_id IN named LIMIT 20
"""


def digests(sources: Iterable[Source | None]) -> dict[str, int]:
    """Each file's SHA-256 digest, with its size. Pipes and folders are passed over."""
    paths = filter(None, map(regular_file, sources))
    return {file_digest(path): path.stat().st_size for path in paths}


def remember(database: Database, sizes: Mapping[str, int]) -> None:
    rows = [(f"source {digest}", size) for digest, size in sizes.items()]
    database.write_many("INSERT OR IGNORE INTO meta VALUES (?, ?)", rows)


def protect(database: Database, target: Source | None, writes: Stored | None = None) -> None:
    """Refuse a `target` that is one of these files, or other work of someone's."""
    refuse_inputs(os.fspath(target or "-"), [database.path])
    refuse_work(target, writes)
    path = regular_file(target)
    if not path or not os.access(path, os.R_OK):
        return
    if _is_source(database, path):
        raise refusal("a file that the workspace was made from", path)
    if line := _corrected_line(database, path):
        raise refusal(f"a sheet in which someone has changed a label (line {line})", path)


@without_reader_warnings()
def _corrected_line(database: Database, path: Path) -> int | None:
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        return None
    with suppress(IsoglossError):
        for row in read_table(path).rows:
            lemma, variant = (row.cells.get(side, "") for side in ("standard", "dialect"))
            if is_corrected(database, annotated_pair(lemma, variant, row.cells, path, row.line)):
                return row.line
    return None


def _is_source(database: Database, path: Path) -> bool:
    """Whether this file was imported or mined: as it is now, or before someone edited it."""
    of_its_size = database.rows("SELECT key FROM meta WHERE value = ?", str(path.stat().st_size))
    if of_its_size and (f"source {file_digest(path)}",) in of_its_size:
        return True
    # An output elsewhere may share an import's name, so the name alone is not enough.
    pairs = database.rows(_FIRST_PAIRS, path.name)
    rows = _rows(path) if pairs else []
    if not rows or any(column in rows[0] for column in _OWN_COLUMNS):
        return False
    return any(standard in row and dialect in row for row in rows for standard, dialect in pairs)


@without_reader_warnings()
def _rows(path: Path) -> list[str]:
    try:
        content = read_table_or_lines(path, lambda _: False)
    except IsoglossError:
        return []
    if not isinstance(content, Table):
        return content
    return [" ".join(content.columns), *(" ".join(row.cells.values()) for row in content.rows)]
