"""Refitting the suggestions as labels come in, without keeping reviewers waiting.

The features of all candidates are slow to compute, and the judge is quick to fit. So the features
are kept between refits, and computed again only when the labels have doubled or the candidates have
changed. Only suggestions that changed are written, in short transactions with pauses between them.
"""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from isogloss.dialects import Dialect
from isogloss.dictionary.judge.features import features_of
from isogloss.dictionary.judge.local_judge import (
    Floats,
    LocalJudge,
    certain,
    listed_labels,
    with_listed,
)
from isogloss.dictionary.judge.methods import training_pairs
from isogloss.dictionary.review.results import Refit
from isogloss.dictionary.unmatched import suggest_lemmas, unmatched_words
from isogloss.formats.labels import Label, WordPair
from isogloss.runtime.options import MIN_CONFIDENCE
from isogloss.store import Database, lookups, review_items, reviews
from isogloss.store.review_items import Pair
from isogloss.translate.context_reader import ContextReader

#: A refit is due after this many new labels, or a tenth more if that is more.
_LEAST_NEW = 20
#: The spelling model learns again when the labels have doubled, and grown by this many.
_LEAST_NEW_FOR_SPELLING = 200
_UNMATCHED_WORDS = 1000
_READ_ROWS, _WRITTEN_ROWS = 2000, 100
#: Smaller changes of a probability are not worth a write.
_LEAST_CHANGE = 0.01


@dataclass(slots=True)
class _View:
    """The features of all candidates under one spelling model."""

    reader: ContextReader
    gold_count: int
    pairs: list[Pair]
    features: Floats
    listed: Floats
    of_labelled: dict[Pair, Floats] = field(default_factory=dict)


class Refitter:
    def __init__(
        self, database: Database, dialect: str, model: Callable[[], ContextReader]
    ) -> None:
        self._database, self._name, self._model = database, dialect, model
        self._lock = threading.Lock()
        self._view: _View | None = None
        self._gold_count = 0
        self._counted: tuple[object, int] = None, 0

    def is_due(self) -> bool:
        # A server asks every few seconds, and mostly nothing has been written since.
        stamp, count = self._counted
        if stamp != (stamp := lookups.write_stamp(self._database)):
            count = reviews.gold_count(self._database, self._name)
            self._counted = stamp, count
        new = abs(count - self._gold_count)
        enough = new >= max(_LEAST_NEW, self._gold_count // 10)
        return enough or review_items.lacks_suggestions(self._database, self._name)

    def refit(self, thorough: bool | None) -> Refit:
        with self._lock:
            count = reviews.gold_count(self._database, self._name)
            stored = list(self._stored())
            pairs, view = [row[:2] for row in stored], self._view
            if thorough is None and view:
                thorough = count - view.gold_count >= max(view.gold_count, _LEAST_NEW_FOR_SPELLING)
            if view is None or view.pairs != pairs or thorough:
                view, thorough = self._new_view(pairs, count), True
                self._list_unmatched(view.reader.dialect)
            labelled = training_pairs(self._database, self._name)
            judge = LocalJudge.packaged()
            if labelled:
                taught, queued = zip(*labelled, strict=True)
                judge = judge.fitted(_blind_features(view, taught), certain(taught), queued)
            changed = self._save(
                stored, with_listed(judge.probabilities(view.features), view.listed)
            )
            self._view, self._gold_count = view, count
            return Refit(len(labelled), changed, bool(thorough))

    def lacks_unmatched(self) -> bool:
        has_items = review_items.sizes(self._database, self._name)[0] > 0
        return has_items and not review_items.words_listed(self._database, self._name)

    def list_unmatched_once(self) -> None:
        if self.lacks_unmatched():
            self._list_unmatched(self._model().dialect)

    def _list_unmatched(self, dialect: Dialect) -> None:
        found = unmatched_words(self._database, dialect, _UNMATCHED_WORDS, MIN_CONFIDENCE)
        words = list(zip(found, suggest_lemmas(list(found), dialect), strict=True))
        with self._database.transaction():
            review_items.save_words(self._database, self._name, words)

    def _stored(self) -> Iterator[Any]:
        """Read the stored suggestions in pages, since a long read would hold up writers."""
        after = ("", "")
        while rows := review_items.page(self._database, self._name, after, _READ_ROWS):
            yield from rows
            after = rows[-1][:2]

    def _new_view(self, pairs: list[Pair], gold_count: int) -> _View:
        reader, asked = self._model(), [WordPair(*pair) for pair in pairs]
        features = features_of(asked, reader)
        return _View(reader, gold_count, pairs, features, listed_labels(asked, reader.dialect))

    def _save(self, stored: Sequence[Any], shares: Floats) -> int:
        names = list(Label)
        new = zip(
            shares.argmax(axis=1).tolist(),
            shares.max(axis=1).round(3).tolist(),
            shares[:, names.index(Label.NO)].round(5).tolist(),
            strict=True,
        )
        rows = [
            (*old[:2], names[best].value, sure, rejection)
            for old, (best, sure, rejection) in zip(stored, new, strict=True)
            if old[2] != names[best]
            or max(abs(old[3] - sure), abs(old[4] - rejection)) >= _LEAST_CHANGE
        ]
        for at in range(0, len(rows), _WRITTEN_ROWS):
            start = time.monotonic()
            review_items.save_suggestions(self._database, self._name, rows[at : at + _WRITTEN_ROWS])
            # SQLite's lock has no queue: a writer that takes it again at once starves the others.
            if self._database.path:
                time.sleep(min(2 * (time.monotonic() - start), 0.05))
        return len(rows)


def _blind_features(view: _View, labelled: Sequence[WordPair]) -> Floats:
    """The features of labelled pairs under a model that does not know those pairs.

    Known pairs would give the labels away, and the judge would learn to trust its features too
    much.
    """
    known = view.of_labelled
    if new := [pair for pair in labelled if (pair.lemma, pair.variant) not in known]:
        rows = features_of(new, view.reader.blind())
        known.update(zip([(pair.lemma, pair.variant) for pair in new], rows, strict=True))
    return np.array([known[pair.lemma, pair.variant] for pair in labelled])
