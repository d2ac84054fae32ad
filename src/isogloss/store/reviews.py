"""What reviewers did. Their labels stand in `labels`; this log allows retries and undoing."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from isogloss.formats.labels import Label, WordPair
from isogloss.store.database import Database
from isogloss.text import fold

_LOGGED = "id, reviewer, kind, lemma, variant, label, undone, target"
#: SQLite uses the partial index `labels_as_votes` only where a query has this very condition.
VOTES = "labels INDEXED BY labels_as_votes WHERE judged_by = 'person' AND settles = 0"
#: For a query that names its pair `i`, the dialect ?1 and the reviewer ?2.
HAS_VOTED = f"""EXISTS (SELECT 1 FROM {VOTES}
    AND dialect = ?1 AND judge = ?2 AND lemma = i.lemma AND variant = i.variant)"""
SKIPS = """review_actions INDEXED BY review_skips
    WHERE kind = 'skip' AND undone = 0 AND dialect = ?1 AND reviewer = ?2"""


class Logged(NamedTuple):
    id: int
    reviewer: str
    kind: str
    lemma: str
    variant: str
    label: str | None
    undone: int
    #: The action that an "undo" took back.
    target: int | None


def known_name(database: Database, name: str) -> str:
    return database.value("SELECT name FROM reviewers WHERE key = ?", fold(name)) or name


def save_name(database: Database, name: str) -> str:
    database.rows("INSERT OR IGNORE INTO reviewers VALUES (?, ?)", fold(name), name)
    return known_name(database, name)


def log(
    database: Database,
    dialect: str,
    reviewer: str,
    request: str | None,
    kind: str,
    pair: WordPair,
    target: int | None = None,
) -> Logged:
    database.rows(
        "INSERT INTO review_actions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?)",
        *(dialect, reviewer, request, kind, pair.lemma, pair.variant, pair.label, target),
        datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S"),
    )
    return by_id(database, database.value("SELECT last_insert_rowid()"))


def by_id(database: Database, action: int) -> Logged:
    return Logged(*database.rows(f"SELECT {_LOGGED} FROM review_actions WHERE id = ?", action)[0])


def by_request(database: Database, dialect: str, reviewer: str, request: str) -> Logged | None:
    rows = database.rows(
        f"SELECT {_LOGGED} FROM review_actions WHERE dialect = ? AND reviewer = ? AND request = ?",
        *(dialect, reviewer, request),
    )
    return Logged(*rows[0]) if rows else None


def standing(database: Database, dialect: str, reviewer: str, limit: int) -> list[Logged]:
    """The actions that can be undone, latest first."""
    rows = database.rows(
        f"""SELECT {_LOGGED} FROM review_actions INDEXED BY review_actions_standing
        WHERE dialect = ? AND reviewer = ? AND undone = 0 AND kind != 'undo'
        ORDER BY id DESC LIMIT ?""",
        *(dialect, reviewer, limit),
    )
    return [Logged(*row) for row in rows]


def save_labels(
    database: Database, dialect: str, action: Logged, pairs: Iterable[WordPair]
) -> None:
    database.write_many(
        """INSERT INTO labels (dialect, lemma, variant, lemma_key, variant_key, label, meaning,
            place, judge, action_id, settles, pos, source, judged_by)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', '', 'person')""",
        (
            (
                *(dialect, p.lemma, p.variant, fold(p.lemma), fold(p.variant), p.label),
                *(p.meaning, p.place, action.reviewer, action.id, action.kind == "settle"),
            )
            for p in pairs
        ),
    )


def take_back(database: Database, action: int) -> None:
    database.rows("DELETE FROM labels WHERE action_id = ?", action)
    database.rows("UPDATE review_actions SET undone = 1 WHERE id = ?", action)


def vote(database: Database, dialect: str, reviewer: str, pair: WordPair) -> WordPair | None:
    """The reviewer's last label of a pair."""
    rows = database.rows(
        f"""SELECT label, meaning, place FROM {VOTES}
        AND dialect = ? AND judge = ? AND lemma = ? AND variant = ? ORDER BY id DESC LIMIT 1""",
        *(dialect, reviewer, pair.lemma, pair.variant),
    )
    for label, meaning, place in rows:
        return WordPair(pair.lemma, pair.variant, Label(label), meaning=meaning, place=place)
    return None


def is_voted_on(database: Database, dialect: str, lemma: str, variant: str) -> bool:
    query = """SELECT 1 FROM labels INDEXED BY labels_by_lemma WHERE dialect = ? AND lemma_key = ?
        AND lemma = ? AND variant = ? AND judged_by = 'person'"""
    return bool(database.rows(query, dialect, fold(lemma), lemma, variant))


def person_labels(database: Database, dialect: str) -> list[tuple[str, str, str, str, int]]:
    """Lemma, variant, person, label and whether it is a settlement; oldest first."""
    return database.rows(
        """SELECT lemma, variant, judge, label, settles FROM labels
        WHERE dialect = ? AND judged_by = 'person' ORDER BY id""",
        dialect,
    )


def queued_pairs(database: Database, dialect: str) -> set[tuple[str, str]]:
    """The pairs that reviewers were shown and labelled.

    A variant that they added or a lemma that they typed is not among them: they chose it because
    it is right.
    """
    query = """SELECT lemma, variant FROM review_actions
        WHERE dialect = ? AND undone = 0 AND kind IN ('decide', 'correct', 'annotate')"""
    return set(database.rows(query, dialect))


def label_counts(database: Database, dialect: str, reviewer: str) -> dict[str, int]:
    query = f"""SELECT label, count(*) FROM (SELECT label, max(id) FROM {VOTES}
        AND dialect = ? AND judge = ? GROUP BY lemma, variant) GROUP BY label"""
    return dict(database.rows(query, dialect, reviewer))


def skip_count(database: Database, dialect: str, reviewer: str) -> int:
    query = f"""SELECT count(*) FROM (SELECT DISTINCT lemma, variant FROM {SKIPS}) i
        WHERE NOT {HAS_VOTED}"""
    return int(database.value(query, dialect, reviewer))


def gold_count(database: Database, dialect: str) -> int:
    query = "SELECT count(*) FROM labels WHERE dialect = ? AND judged_by IN ('person', 'file')"
    return int(database.value(query, dialect))
