"""Quick questions about a dialect's data, which read no more of it than they must."""

from isogloss.runtime.options import MIN_CONFIDENCE
from isogloss.store.database import Database

_LAST_CHARACTER = chr(0x10FFFF)


def keys_from(database: Database, dialect: str, start: str, limit: int) -> list[str]:
    """The first folded words with this start, on either side of a pair that any judge accepts."""
    keys = {
        key
        for side in ("lemma_key", "variant_key")
        for (key,) in database.rows(
            f"""SELECT DISTINCT {side} FROM labels WHERE dialect = ? AND {side} BETWEEN ? AND ?
            AND label != 'no' AND coalesce(confidence, 1) >= ? ORDER BY {side} LIMIT ?""",
            *(dialect, start, start + _LAST_CHARACTER, MIN_CONFIDENCE, limit),
        )
    }
    return sorted(keys)[:limit]


def accepted_keys(database: Database, dialect: str, least: float) -> set[str]:
    """The folded words on either side of the pairs that any judge accepts."""
    return {
        key
        for side in ("lemma", "variant")
        for (key,) in database.paged(
            f"""SELECT DISTINCT {side}_key FROM labels INDEXED BY labels_by_{side}
            WHERE {side}_key > ? AND dialect = ? AND label != 'no'
            AND coalesce(confidence, 1) >= ? ORDER BY {side}_key""",
            *("", dialect, least),
        )
    }


def write_stamp(database: Database) -> tuple[int, int]:
    """A value that changes with every write, by this connection or another."""
    return database.value("PRAGMA data_version"), database.value("SELECT total_changes()")


def revision(database: Database, dialect: str) -> tuple[object, ...]:
    """A value that changes with the dialect's labels, sentences and corpora."""
    # SQLite gives a deleted last row's number out again, so the sum takes in the row's content.
    queries = (
        """SELECT count(*), total(id * (unicode(label) + length(lemma) + 31 * length(variant)))
        FROM labels WHERE dialect = ? AND judged_by IN ('person', 'file')""",
        "SELECT count(*), max(id) FROM labels WHERE dialect = ? AND judged_by = 'model'",
        "SELECT count(*), total(import_id) FROM sentence_pairs WHERE dialect = ?",
        "SELECT count(*), total(import_id) FROM transcripts WHERE dialect = ?",
        """SELECT count(*), total(id) FROM word_answers
        WHERE dialect = ? AND undone IS NULL AND standard != '' """,
        "SELECT digest FROM corpora WHERE variety IN ('', ?) ORDER BY variety",
    )
    return tuple(row for query in queries for row in database.rows(query, dialect))
