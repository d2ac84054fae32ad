"""Handing out the pairs that reviewers are to decide.

A pair that is handed out is held for its reviewer for a while, so that two people do not do the
same work. A hold runs out by itself, since a reviewer may simply close the page. The exception is
the overlap set, a random share of the lemmas that everybody gets so that agreement can be measured.
"""

import hashlib
import math
import time

from isogloss.dictionary.review.results import Item, Queue, Suggestion
from isogloss.formats.labels import Label
from isogloss.store import Database, corpora, review_items
from isogloss.store.review_items import Pair

HOLD_SECONDS = 15 * 60
_OVERLAP_LEMMAS, _OVERLAP_SHARE = 100, 0.1
#: Every fetch reads the whole overlap set.
MOST_OVERLAP = 1000


def prepare(database: Database, dialect: str) -> None:
    if not review_items.is_missing(database, dialect):
        return
    with database.transaction():
        if review_items.is_missing(database, dialect):
            review_items.build(database, dialect)
            set_overlap(database, dialect, *review_items.overlap_setting(database, dialect))


def set_overlap(database: Database, dialect: str, size: int | None, seed: int) -> None:
    """Draw the overlap set by hashing each lemma, so that mining again keeps most of it."""
    with database.transaction():
        lemmas = review_items.lemmas(database, dialect)
        lemmas.sort(key=lambda lemma: hashlib.sha256(f"{seed} {lemma}".encode()).digest())
        count = min(_OVERLAP_LEMMAS, int(len(lemmas) * _OVERLAP_SHARE)) if size is None else size
        review_items.save_overlap(database, dialect, size, seed, lemmas[:count])


def take(database: Database, dialect: str, reviewer: str, queue: Queue, limit: int) -> list[Item]:
    now = time.time()
    # One transaction, or two reviewers could both see a pair as free. If it writes nothing, it
    # costs no sync to disk.
    with database.transaction():
        pairs = _open(database, dialect, reviewer, queue, limit, now)
        fresh = review_items.held(database, dialect, reviewer, now + HOLD_SECONDS / 2)
        if wanted := [pair for pair in pairs if pair not in fresh]:
            review_items.hold(database, dialect, reviewer, wanted, now, now + HOLD_SECONDS)
        # Still inside, or each read would queue again behind other reviewers' writes.
        return [item(database, dialect, *pair) for pair in pairs]


def item(database: Database, dialect: str, lemma: str, variant: str) -> Item:
    pos, frequency, label, sure, lemmas = review_items.details(database, dialect, lemma, variant)
    suggestion = Suggestion(Label(label), sure) if label else None
    contexts = corpora.contexts(database, dialect, variant)
    unmatched = sure is None and bool(lemmas or not lemma)
    return Item(lemma, variant, pos, frequency, contexts, suggestion, lemmas, unmatched)


def is_held(database: Database, dialect: str, reviewer: str, queue: Queue, limit: int) -> bool:
    """Whether the queue would give other pairs once every hold has run out."""
    with database.transaction():
        now, later = (
            _open(database, dialect, reviewer, queue, limit, at) for at in (time.time(), math.inf)
        )
    return now != later


def _open(
    database: Database, dialect: str, reviewer: str, queue: Queue, limit: int, now: float
) -> list[Pair]:
    match queue:
        case Queue.UNMATCHED:
            return review_items.open_words(database, dialect, reviewer, limit, now)
        case Queue.OVERLAP:
            return review_items.open_overlap(database, dialect, reviewer, limit)
        case Queue.SKIPPED:
            return review_items.open_skipped(database, dialect, reviewer, limit, now)
    pairs = review_items.open_pairs(database, dialect, reviewer, queue.value, limit, now)
    if queue is Queue.FREQUENCY and pairs:
        pairs += review_items.open_of_lemma(database, dialect, reviewer, pairs[-1][0], now)
    return list(dict.fromkeys(pairs))
