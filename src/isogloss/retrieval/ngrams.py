"""Character n-gram vectors: the dense side that needs no model.

The 2- to 4-grams of each word are hashed into a fixed number of columns, so a text's vector does
not depend on the other texts and can be stored. TF-IDF weights are applied only when the index is
built. N-grams match across the spellings of a word, which whole words do not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from isogloss.retrieval.search_forms import terms
from isogloss.retrieval.storage import Vectors
from isogloss.retrieval.top_k import Rows, Scores, best

NGRAMS = "ngrams"
_LENGTHS = (2, 3, 4)
_WIDTH = 2**20


@dataclass(frozen=True, slots=True)
class NgramEmbedder:
    """Hashed counts. They do not depend on the other texts, so stored rows stay valid."""

    description: str = "character n-gram vectors"
    name: str = NGRAMS
    version: str = f"{_LENGTHS} {_WIDTH}"

    def embed(self, texts: Sequence[str]) -> Vectors:
        from scipy.sparse import csr_matrix

        known: dict[str, list[int]] = {}
        columns: list[int] = []
        ends = [0]
        for text in texts:
            for term in terms(text):
                if term not in known:
                    known[term] = _columns(term)
                columns += known[term]
            ends.append(len(columns))
        ones = np.ones(len(columns), np.float32)
        counts = csr_matrix((ones, columns, ends), shape=(len(texts), _WIDTH))
        counts.sum_duplicates()
        return counts

    def index(self, vectors: Vectors) -> "NgramIndex":
        return NgramIndex(vectors)


class NgramIndex:
    """Cosines of TF-IDF vectors."""

    def __init__(self, counts: Vectors) -> None:
        holders = np.bincount(counts.indices, minlength=_WIDTH)
        self._idf = np.log1p(counts.shape[0] / holders.clip(min=1)).astype(np.float32)
        weights = counts.copy()
        weights.data = self._weights(counts)
        lengths = np.sqrt(np.asarray(weights.power(2).sum(axis=1))).ravel()
        weights.data /= np.repeat(lengths, np.diff(weights.indptr))
        self._by_ngram = weights.tocsc()

    def search(self, vector: Vectors, k: int, also: Rows) -> tuple[Rows, Scores]:
        weights = self._weights(vector)
        cosines = self._by_ngram[:, vector.indices] @ (weights / (np.linalg.norm(weights) or 1))
        return best(cosines, k), cosines

    def _weights(self, counts: Vectors) -> Scores:
        return np.asarray((1 + np.log(counts.data)) * self._idf[counts.indices])


def _columns(term: str) -> list[int]:
    padded = f" {term} "
    return [
        crc32(padded[at : at + length].encode(errors="surrogatepass")) % _WIDTH
        for length in _LENGTHS
        for at in range(len(padded) - length + 1)
    ]
