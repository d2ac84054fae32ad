"""The review queues, as a table with one item for each candidate.

Each item holds a model's suggestion and the number of labels from people and files, which triggers
keep up to date. Each queue's order has a partial index of the open items, so fetching the next ones
takes no longer as the candidates grow in number.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from isogloss.store.database import Database
from isogloss.store.reviews import HAS_VOTED, SKIPS
from isogloss.text import fold

#: For each order: its column, and the index of the open items by that column.
_ORDERS = {
    "frequency": ("place", "review_by_place"),
    "likeliest": ("rejection", "review_by_rejection"),
    "least-sure": ("confidence", "review_by_confidence"),
}
_OVERLAP = "review_items i INDEXED BY review_overlap WHERE overlap = 1 AND dialect = ?1"
_SKIPPED = f"EXISTS (SELECT 1 FROM {SKIPS} AND lemma = i.lemma AND variant = i.variant)"
_HELD = """EXISTS (SELECT 1 FROM review_holds
    WHERE dialect = ?1 AND lemma = i.lemma AND variant = i.variant
    AND reviewer != ?2 AND until > ?3)"""
_MATCHED = """EXISTS (SELECT 1 FROM labels INDEXED BY labels_by_variant
    WHERE dialect = ?1 AND variant_key = i.key AND judged_by != 'model' AND label != 'no')"""

Pair = tuple[str, str]


def is_missing(database: Database, dialect: str) -> bool:
    """Whether there are candidates without items. Mining deletes the items with the candidates."""
    query = """SELECT EXISTS (SELECT 1 FROM candidates WHERE dialect = ?1)
        AND NOT EXISTS (SELECT 1 FROM review_items WHERE dialect = ?1)"""
    return bool(database.value(query, dialect))


def build(database: Database, dialect: str) -> None:
    """Make an item for each candidate, with the latest label of a model as its suggestion."""
    # With max(), SQLite takes the other columns from the row that has the maximum.
    database.rows(
        """INSERT INTO review_items
        SELECT ?1, c.lemma, c.variant, l.rank * 1000 + c.rank, m.label,
            coalesce(m.sure, 1), coalesce(iif(m.label = 'no', m.sure, 1 - m.sure), 1),
            coalesce(g.count, 0), 0
        FROM candidates c JOIN lemmas l USING (dialect, lemma)
        LEFT JOIN (SELECT lemma, variant, label, coalesce(confidence, 1.0) AS sure, max(id)
            FROM labels WHERE dialect = ?1 AND judged_by = 'model' GROUP BY lemma, variant) m
            ON m.lemma = c.lemma AND m.variant = c.variant
        LEFT JOIN (SELECT lemma, variant, count(*) AS count FROM labels
            WHERE dialect = ?1 AND judged_by IN ('person', 'file') GROUP BY lemma, variant) g
            ON g.lemma = c.lemma AND g.variant = c.variant
        WHERE c.dialect = ?1""",
        dialect,
    )
    database.rows("DELETE FROM review_words WHERE dialect = ?", dialect)
    database.rows("INSERT OR IGNORE INTO review_state VALUES (?, 0, 0, NULL, 0, 0)", dialect)
    database.rows(
        """UPDATE review_state SET words_listed = 0, (items, decided) =
        (SELECT count(*), total(gold > 0) FROM review_items WHERE dialect = ?1)
        WHERE dialect = ?1""",
        dialect,
    )


def sizes(database: Database, dialect: str) -> tuple[int, int]:
    """The numbers of items, and of those with a label from a person or a file."""
    rows = database.rows("SELECT items, decided FROM review_state WHERE dialect = ?", dialect)
    return rows[0] if rows else (0, 0)


def lemmas(database: Database, dialect: str) -> list[str]:
    return [row[0] for row in database.rows("SELECT lemma FROM lemmas WHERE dialect = ?", dialect)]


def overlap_setting(database: Database, dialect: str) -> tuple[int | None, int]:
    """The number of lemmas, if someone chose one, and the seed."""
    query = "SELECT overlap_lemmas, overlap_seed FROM review_state WHERE dialect = ?"
    setting: tuple[int | None, int] = database.rows(query, dialect)[0]
    return setting


def save_overlap(
    database: Database, dialect: str, size: int | None, seed: int, drawn: Iterable[str]
) -> None:
    database.rows("INSERT OR IGNORE INTO review_state VALUES (?, 0, 0, NULL, 0, 0)", dialect)
    query = "UPDATE review_state SET overlap_lemmas = ?, overlap_seed = ? WHERE dialect = ?"
    database.rows(query, size, seed, dialect)
    database.rows("UPDATE review_items SET overlap = 0 WHERE overlap = 1 AND dialect = ?", dialect)
    query = "UPDATE review_items SET overlap = 1 WHERE dialect = ? AND lemma = ?"
    database.write_many(query, [(dialect, lemma) for lemma in drawn])


def overlap_sizes(database: Database, dialect: str, reviewer: str) -> tuple[int, int]:
    query = f"SELECT count(*), coalesce(sum({HAS_VOTED}), 0) FROM {_OVERLAP}"
    found: tuple[int, int] = database.rows(query, dialect, reviewer)[0]
    return found


def open_pairs(
    database: Database, dialect: str, reviewer: str, order: str, limit: int, now: float
) -> list[Pair]:
    """The first pairs in this order that the reviewer may decide.

    They are those that nobody has labelled and no one else holds, and those of the overlap set that
    this reviewer has not labelled. Pairs that the reviewer skipped are left out.
    """
    column, index = _ORDERS[order]
    return database.rows(
        f"""SELECT lemma, variant FROM (
            SELECT * FROM (SELECT lemma, variant, {column} AS score, place
                FROM review_items i INDEXED BY {index}
                WHERE gold = 0 AND overlap = 0 AND dialect = ?1 AND NOT {_HELD} AND NOT {_SKIPPED}
                ORDER BY {", ".join(dict.fromkeys([column, "place"]))} LIMIT ?4)
            UNION ALL SELECT lemma, variant, {column}, place
                FROM {_OVERLAP} AND (gold = 0 OR NOT {HAS_VOTED}) AND NOT {_SKIPPED}
        ) ORDER BY score, place LIMIT ?4""",
        *(dialect, reviewer, now, limit),
    )


def open_of_lemma(
    database: Database, dialect: str, reviewer: str, lemma: str, now: float
) -> list[Pair]:
    return database.rows(
        f"""SELECT lemma, variant FROM review_items i WHERE dialect = ?1 AND lemma = ?4
        AND iif(overlap, NOT {HAS_VOTED}, gold = 0 AND NOT {_HELD}) AND NOT {_SKIPPED}
        ORDER BY place""",
        *(dialect, reviewer, now, lemma),
    )


def open_overlap(database: Database, dialect: str, reviewer: str, limit: int) -> list[Pair]:
    query = f"""SELECT lemma, variant FROM {_OVERLAP} AND NOT {HAS_VOTED} AND NOT {_SKIPPED}
        ORDER BY place LIMIT ?3"""
    return database.rows(query, dialect, reviewer, limit)


def open_skipped(
    database: Database, dialect: str, reviewer: str, limit: int, now: float
) -> list[Pair]:
    """The reviewer's skipped pairs that are still open. Skipping one again sends it to the end."""
    return database.rows(
        f"""SELECT lemma, variant FROM
            (SELECT lemma, variant, max(id) AS last FROM {SKIPS} GROUP BY lemma, variant) i
        WHERE NOT {HAS_VOTED} AND coalesce(
            (SELECT overlap OR (gold = 0 AND NOT {_HELD}) FROM review_items
                WHERE dialect = ?1 AND lemma = i.lemma AND variant = i.variant),
            (SELECT NOT {_MATCHED} FROM (SELECT key FROM review_words
                WHERE dialect = ?1 AND variant = i.variant) i))
        ORDER BY last LIMIT ?4""",
        *(dialect, reviewer, now, limit),
    )


def open_words(
    database: Database, dialect: str, reviewer: str, limit: int, now: float
) -> list[Pair]:
    """A word whose guess the reviewer has rejected stays open, without a lemma."""
    return database.rows(
        f"""SELECT lemma, variant FROM (SELECT iif({HAS_VOTED}, '', lemma) AS lemma, variant, key,
            place FROM review_words i WHERE dialect = ?1) i
        WHERE NOT {_MATCHED} AND NOT {_SKIPPED} AND variant NOT IN (SELECT h.variant
            FROM review_holds h JOIN review_words w USING (dialect, variant)
            WHERE dialect = ?1 AND h.lemma IN ('', w.lemma) AND reviewer != ?2 AND until > ?3)
        ORDER BY place LIMIT ?4""",
        *(dialect, reviewer, now, limit),
    )


def held(database: Database, dialect: str, reviewer: str, past: float) -> set[Pair]:
    """What the reviewer holds until after `past`."""
    query = """SELECT lemma, variant FROM review_holds
        WHERE dialect = ? AND reviewer = ? AND until > ?"""
    return set(database.rows(query, dialect, reviewer, past))


def hold(
    database: Database, dialect: str, reviewer: str, pairs: Iterable[Pair], now: float, until: float
) -> None:
    database.rows("DELETE FROM review_holds WHERE until <= ?", now)
    database.write_many(
        "INSERT OR REPLACE INTO review_holds VALUES (?, ?, ?, ?, ?)",
        [(dialect, *pair, reviewer, until) for pair in pairs],
    )


def details(database: Database, dialect: str, lemma: str, variant: str) -> tuple[Any, ...]:
    """Word class, frequency, suggested label, its confidence, and an unmatched word's lemmas."""
    *found, guesses = database.rows(
        """SELECT coalesce((SELECT pos FROM lemmas WHERE dialect = ?1 AND lemma = ?2), ''),
            coalesce((SELECT count FROM words WHERE variety = ?1 AND form = ?3), 0),
            i.label, i.confidence,
            (SELECT lemmas FROM review_words WHERE dialect = ?1 AND variant = ?3 AND lemma = ?2)
        FROM (SELECT 1) LEFT JOIN review_items i
            ON i.dialect = ?1 AND i.lemma = ?2 AND i.variant = ?3""",
        *(dialect, lemma, variant),
    )[0]
    return (*found, tuple(json.loads(guesses or "[]")))


def page(database: Database, dialect: str, after: Pair, limit: int) -> list[Any]:
    """Lemma, variant, suggested label, confidence and rejection of the items after a pair."""
    return database.rows(
        """SELECT lemma, variant, label, confidence, rejection FROM review_items
        WHERE dialect = ? AND (lemma, variant) > (?, ?) ORDER BY lemma, variant LIMIT ?""",
        *(dialect, *after, limit),
    )


def lacks_suggestions(database: Database, dialect: str) -> bool:
    query = """SELECT label IS NULL FROM review_items INDEXED BY review_by_confidence
        WHERE gold = 0 AND overlap = 0 AND dialect = ?
        ORDER BY confidence DESC, place DESC LIMIT 1"""
    return bool(database.value(query, dialect))


def save_suggestions(
    database: Database, dialect: str, rows: Iterable[tuple[str, str, str, float, float]]
) -> None:
    """Update the items' suggestions from rows in the form that `page` gives."""
    database.write_many(
        """UPDATE review_items SET label = ?4, confidence = ?5, rejection = ?6
        WHERE dialect = ?1 AND lemma = ?2 AND variant = ?3""",
        ((dialect, *row) for row in rows),
    )


def words_listed(database: Database, dialect: str) -> bool:
    return bool(database.value("SELECT words_listed FROM review_state WHERE dialect = ?", dialect))


def save_words(database: Database, dialect: str, words: Sequence[tuple[str, list[str]]]) -> None:
    """Replace the unmatched words, commonest first, each with its suggested lemmas."""
    database.rows("DELETE FROM review_words WHERE dialect = ?", dialect)
    database.write_many(
        "INSERT OR IGNORE INTO review_words VALUES (?, ?, ?, ?, ?, ?)",
        (
            (dialect, place, own[0] if own else "", word, fold(word), json.dumps(own))
            for place, (word, own) in enumerate(words)
        ),
    )
    database.rows("UPDATE review_state SET words_listed = 1 WHERE dialect = ?", dialect)
