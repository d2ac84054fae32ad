"""BM25 on our own terms: the tokenizer of bm25s cuts words at vowel signs."""

import logging
from collections.abc import Sequence

import numpy as np

from isogloss.retrieval.top_k import Scores

K1, B = 1.5, 0.75


class Bm25:
    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        import bm25s

        # The library sets its own logger to DEBUG.
        logging.getLogger("bm25s").setLevel(logging.WARNING)
        self._size = len(documents)
        self._ids: dict[str, int] = {}
        ids = [[self._ids.setdefault(term, len(self._ids)) for term in d] for d in documents]
        # Lucene's IDF stays positive for a word that most documents hold.
        self._index = bm25s.BM25(k1=K1, b=B, method="lucene")
        if self._ids:
            self._index.index((ids, dict(self._ids)), show_progress=False)

    def scores(self, terms: Sequence[str]) -> Scores:
        """One score for each document."""
        if ids := [self._ids[term] for term in terms if term in self._ids]:
            return np.asarray(self._index.get_scores(ids))
        return np.zeros(self._size, np.float32)
