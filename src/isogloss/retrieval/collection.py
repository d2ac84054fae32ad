"""One dialect's records, with a dense and a sparse index.

A search takes the best rows of each index, and scores every row that either found with both. BM25
is divided by its best score so that it is on the scale of a cosine, and a `Plan` gives the weight
of each. For benchmarks, the rows that contain the query's own sentence can be excluded.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from isogloss.retrieval.bm25 import Bm25
from isogloss.retrieval.records import Record
from isogloss.retrieval.search_forms import identity
from isogloss.retrieval.storage import IndexStore, Vectors, stored_vectors
from isogloss.retrieval.top_k import Rows, Scores, best


class VectorIndex(Protocol):
    def search(self, vector: Vectors, k: int, also: Rows) -> tuple[Rows, Scores]:
        """Return up to `k` nearest rows, and cosines that are valid for those and `also`."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """The embedder's name, as the user gives it."""

    @property
    def description(self) -> str: ...

    @property
    def version(self) -> str:
        """A text that changes whenever the vectors under this name do."""

    def embed(self, texts: Sequence[str]) -> Vectors: ...

    def index(self, vectors: Vectors) -> VectorIndex: ...


@dataclass(frozen=True, slots=True)
class Query:
    #: Normalised, without tags.
    text: str
    terms: Sequence[str]
    vector: Vectors


@dataclass(frozen=True, slots=True)
class Plan:
    """The weights of the dense and the sparse search, and how many candidates each brings."""

    dense_weight: float
    sparse_weight: float
    dense_candidates: int = 50
    sparse_candidates: int = 50
    #: Search BM25 for each term alone, and add up what those searches find.
    by_term: bool = False


@dataclass(frozen=True, slots=True)
class Candidates:
    rows: Rows
    #: Weighted scores by name, one for each of `rows`.
    parts: dict[str, Scores]

    @property
    def total(self) -> Scores:
        return np.asarray(np.sum(list(self.parts.values()), axis=0))


class Collection:
    def __init__(
        self,
        records: Sequence[Record],
        embedder: Embedder,
        *,
        store: IndexStore | None = None,
        name: str = "",
        exclude_exact: bool = False,
    ) -> None:
        self.records = records
        self.embedder = embedder
        vectors = stored_vectors(
            [record.text for record in records],
            embedder.embed,
            store=store,
            name=f"{name}/{embedder.name}",
            version=embedder.version,
        )
        self._dense = embedder.index(vectors)
        self._sparse = Bm25([record.terms for record in records])
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        for row, record in enumerate(records if exclude_exact else ()):
            for key in record.identities():
                self._holders[key].append(row)

    def excluded(self, text: str) -> Rows:
        """The rows that may not serve as examples for a normalised text."""
        return np.array(self._holders.get(identity(text), []), np.intp)

    def search(self, query: Query, plan: Plan, n: int) -> Candidates:
        """Score the candidates of both indexes with both. Each is asked for at least `n`."""
        excluded = self.excluded(query.text)
        wanted = max(plan.sparse_candidates, n)
        searches = [[term] for term in query.terms] if plan.by_term else [query.terms]
        sparse = np.zeros(len(self.records), np.float32)
        found = np.zeros(len(self.records), bool)
        for terms in searches:
            scores = self._sparse.scores(terms)
            scores[excluded] = 0
            rows = best(scores, wanted)
            found[rows] = plan.sparse_weight > 0
            if plan.by_term:
                sparse[rows] += scores[rows]
            else:
                sparse = scores.astype(np.float32)
        wanted = max(plan.dense_candidates, n)
        rows, cosines = self._dense.search(
            query.vector, wanted + len(excluded), np.flatnonzero(found)
        )
        found[rows[~np.isin(rows, excluded)][:wanted]] |= plan.dense_weight > 0
        rows = np.flatnonzero(found)
        # Scaled by the best score, not by the range, which is zero when all scores tie.
        scaled = sparse[rows] / (sparse.max() or 1)
        parts = {"dense": plan.dense_weight * cosines[rows], "bm25": plan.sparse_weight * scaled}
        return Candidates(rows, parts)
