"""How far each text of a collection holds a word: itself, a near spelling, or its stem.

The word itself counts 1. A word with a similar spelling or the same beginning counts less, and the
less alike it is, the less it counts. This lets an inflected or respelt form serve as an example for
a word that the collection lacks. Numbers match only exactly.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from isogloss.retrieval.top_k import Scores, best

_NEAR_FROM = 0.6
_STEM = 3
_PARTIAL = 0.7
_POWER = 3
_MOST_RELATIVES = 30


class WordMatcher:
    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        holders = defaultdict(list)
        for row, document in enumerate(documents):
            for word in set(document):
                holders[word].append(row)
        self._size = len(documents)
        self._words = sorted(holders)
        self._holders = {word: np.array(rows) for word, rows in holders.items()}

    def rarity(self, words: Sequence[str]) -> Scores:
        counts = np.array([len(self._holders.get(word, ())) for word in words], np.float32)
        return np.log1p(self._size / (counts + 1))

    def matches(self, words: Sequence[str]) -> Scores:
        """Return matches from 0 to 1, with a row for each word and a column for each text."""
        from rapidfuzz.distance import Indel
        from rapidfuzz.process import cdist

        near = cdist(
            words, self._words, scorer=Indel.normalized_similarity, score_cutoff=_NEAR_FROM
        )
        matches = np.zeros((len(words), self._size), np.float32)
        for word, likeness, row in zip(words, near, matches, strict=True):
            # A number that is nearly the same is another number.
            if not word[0].isdigit():
                self._add_stems(word, likeness)
                # The closest comes last, and overwrites the others.
                for at in best(likeness, _MOST_RELATIVES)[::-1]:
                    row[self._holders[self._words[at]]] = _PARTIAL * likeness[at] ** _POWER
            if word in self._holders:
                row[self._holders[word]] = 1
        return matches

    def _add_stems(self, word: str, likeness: Scores) -> None:
        """A shared beginning of at least half the word counts, however long the endings are."""
        stem = word[: max(_STEM, (len(word) + 1) // 2)]
        if len(word) >= _STEM:
            start, end = (bisect_left(self._words, edge) for edge in (stem, stem + "\U0010ffff"))
            likeness[start:end] = likeness[start:end].clip(min=_NEAR_FROM)
