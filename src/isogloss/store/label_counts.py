"""How many labelled pairs a dialect has. A model's are counted in SQL: there may be millions."""

from collections import Counter
from collections.abc import Iterator

from isogloss.formats.labels import Label
from isogloss.store import labels
from isogloss.store.database import Database

#: Each read takes about this many labels, so that it keeps no writer waiting.
_PAGE_LABELS = 5000
_PAGE = "labels l INDEXED BY labels_by_lemma WHERE dialect = ?1 AND lemma_key BETWEEN ?2 AND ?3"
# With max(), SQLite takes the other columns from the row that has the maximum.
_OF_MODELS = f"""SELECT count(*), total(label != 'no' AND coalesce(confidence, 1) >= ?4) FROM (
    SELECT label, confidence, max(id) FROM {_PAGE} AND judged_by = 'model'
    AND {labels.UNCONTRADICTED} AND (NOT ?5 OR {labels.PAIR_KEY} NOT IN
        (SELECT {labels.PAIR_KEY} FROM {_PAGE} AND judged_by != 'model'))
    GROUP BY lemma_key, lemma, variant)"""


def tally(database: Database, dialect: str, least: float) -> tuple[Counter[str], int]:
    """The pairs by who judged them, and how many are accepted with the confidence `least`."""
    gold = labels.gold(database, dialect, ties=True)
    by_judge = Counter(entry.judged_by for entry in gold)
    accepted = sum(entry.label is not Label.NO and entry.confidence >= least for entry in gold)
    for first, last in _pages(database, dialect):
        [(pairs, sure)] = database.rows(_OF_MODELS, dialect, first, last, least, bool(gold))
        by_judge["model"] += pairs
        accepted += int(sure)
    return by_judge, accepted


def is_unjudged(database: Database, dialect: str) -> bool:
    """Whether there are candidates, and no model has labelled anything."""
    query = """SELECT EXISTS (SELECT 1 FROM candidates WHERE dialect = ?1)
        AND NOT EXISTS (SELECT 1 FROM labels WHERE dialect = ?1 AND judged_by = 'model')"""
    return bool(database.value(query, dialect))


def _pages(database: Database, dialect: str) -> Iterator[tuple[str, str]]:
    """Yield the first and the last lemma of each page of labels."""
    query = f"""SELECT min(lemma_key), max(lemma_key) FROM (SELECT lemma_key FROM labels
        WHERE dialect = ? AND lemma_key > ? ORDER BY lemma_key LIMIT {_PAGE_LABELS})"""
    last = ""
    while (page := database.rows(query, dialect, last)[0])[0] is not None:
        yield page
        last = page[1]
