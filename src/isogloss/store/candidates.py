"""The mined lemmas and their candidates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from rapidfuzz.distance import Levenshtein

from isogloss.store.database import Database


@dataclass(frozen=True, slots=True)
class Lemma:
    text: str
    #: How often it occurs in the standard's corpus; None where a word list stood in for one.
    count: int | None
    #: Its most frequent word class, and that class's share of its occurrences.
    pos: str = ""
    pos_share: float | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    lemma: Lemma
    variant: str
    #: Its place among the lemma's candidates, from 1.
    rank: int
    distance: int
    #: How often the variant occurs in the dialect's corpus.
    frequency: int


def save_candidates(
    database: Database, dialect: str, lemmas: Sequence[Lemma], variants: Iterable[Sequence[str]]
) -> None:
    """Replace the dialect's lemmas, most frequent first, and each one's variants, best first."""
    database.rows("DELETE FROM lemmas WHERE dialect = ?", dialect)
    database.rows("DELETE FROM candidates WHERE dialect = ?", dialect)
    database.write_many(
        "INSERT INTO lemmas VALUES (?, ?, ?, ?, ?, ?)",
        (
            (dialect, lemma.text, rank, lemma.count, lemma.pos, lemma.pos_share)
            for rank, lemma in enumerate(lemmas, 1)
        ),
    )
    database.write_many(
        "INSERT INTO candidates VALUES (?, ?, ?, ?, ?)",
        (
            (dialect, lemma.text, variant, rank, Levenshtein.distance(lemma.text, variant))
            for lemma, own in zip(lemmas, variants, strict=True)
            for rank, variant in enumerate(own, 1)
        ),
    )


def candidates(database: Database, dialect: str, limit: int | None = None) -> list[Candidate]:
    # The lemmas are cut to the limit first, or SQLite would sort all candidates to find a few.
    rows = database.rows(
        """SELECT l.lemma, l.count, l.pos, l.pos_share,
            c.variant, c.rank, c.distance, coalesce(w.count, 0)
        FROM (SELECT * FROM lemmas m WHERE dialect = ?1
            AND EXISTS (SELECT 1 FROM candidates WHERE dialect = ?1 AND lemma = m.lemma)
            ORDER BY rank LIMIT ?2) l
        CROSS JOIN candidates c ON c.dialect = ?1 AND c.lemma = l.lemma
        LEFT JOIN words w ON w.variety = c.dialect AND w.form = c.variant
        ORDER BY l.rank, c.rank LIMIT ?2""",
        dialect,
        -1 if limit is None else limit,
    )
    lemma = cache(Lemma)
    return [Candidate(lemma(*row[:4]), *row[4:]) for row in rows]


def has_candidates(database: Database, dialect: str) -> bool:
    return bool(database.rows("SELECT 1 FROM candidates WHERE dialect = ? LIMIT 1", dialect))


def sizes(database: Database, dialect: str) -> tuple[int, int]:
    """The numbers of lemmas and of candidates."""
    return (
        database.value("SELECT count(*) FROM lemmas WHERE dialect = ?", dialect),
        database.value("SELECT count(*) FROM candidates WHERE dialect = ?", dialect),
    )
