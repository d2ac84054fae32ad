"""A retriever that ranks by a weighted sum of cosine and BM25. The others build on it."""

from collections.abc import Iterator, Sequence

import numpy as np

from isogloss.formats.sentence_pair import SentencePair
from isogloss.retrieval.collection import Candidates, Collection, Plan, Query
from isogloss.retrieval.examples import Example
from isogloss.retrieval.search_forms import normalise, terms
from isogloss.runtime.options import within


class HybridRetriever:
    def __init__(self, collection: Collection, plan: Plan, method: str) -> None:
        self.collection = collection
        self.description = f"{method}; {collection.embedder.description}"
        self._plan = plan

    def retrieve(self, queries: Sequence[str], n: int) -> list[list[Example]]:
        within("The number of examples", n, 0)
        if not n:
            return [[] for _ in queries]
        return [self.search(query, n) if query.terms else [] for query in self.encode(queries)]

    def encode(self, queries: Sequence[str]) -> Iterator[Query]:
        texts = [normalise(query) for query in queries]
        if not texts:
            return
        words = [terms(text) for text in texts]
        tags = [self._tags(own) for own in words]
        vectors = self.collection.embedder.embed(
            [" ".join([text, *own]) for text, own in zip(texts, tags, strict=True)]
        )
        for row, text in enumerate(texts):
            yield Query(text, [*words[row], *tags[row]], vectors[row])

    def search(self, query: Query, n: int) -> list[Example]:
        candidates = self._candidates(query, n)
        total = candidates.total
        examples: dict[SentencePair, Example] = {}
        for at in np.argsort(-total, kind="stable"):
            if len(examples) == n:
                break
            pair = self.collection.records[candidates.rows[at]].pair
            parts = {name: float(scores[at]) for name, scores in candidates.parts.items()}
            examples.setdefault(pair, Example(pair.standard, pair.dialect, float(total[at]), parts))
        return list(examples.values())

    def _tags(self, words: Sequence[str]) -> list[str]:
        return []

    def _candidates(self, query: Query, n: int) -> Candidates:
        return self.collection.search(query, self._plan, n)
