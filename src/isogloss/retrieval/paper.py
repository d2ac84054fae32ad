"""The paper's two pipelines (section 3.3). docs/reference/retrieval.md says which numbers are ours.

Both rank by a weighted sum of cosine and BM25. For sentence pairs, a short query gives BM25 more
weight and takes more candidates. If the candidates are all one sentence, a deep search looks for
each word alone. Bonuses then favour exact matches, substrings and similar spelling.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from isogloss.retrieval.collection import Candidates, Collection, Plan, Query
from isogloss.retrieval.hybrid import HybridRetriever
from isogloss.retrieval.records import SHORT
from isogloss.retrieval.search_forms import terms

TRANSCRIPTS = Plan(0.7, 0.3)
_STANDARD = Plan(0.55, 0.35)
_SHORT = Plan(0.35, 0.55, dense_candidates=100, sparse_candidates=200)
_SHORT_BELOW = 4
_FEWEST_DISTINCT = 2
_DISTRICT, _EXACT, _SUBSTRING, _CHARACTERS = 0.1, 0.5, 0.2, 0.05


def deepened(plan: Plan) -> Plan:
    return replace(plan, dense_weight=0.25, sparse_weight=0.65, by_term=True)


class PaperPairRetriever(HybridRetriever):
    def __init__(self, collection: Collection, *, deep_search: bool) -> None:
        method = "the paper's pairs pipeline" + (", deep search" if deep_search else "")
        super().__init__(collection, _STANDARD, method)
        self._deep_search = deep_search
        self._sources = [_spaced(record.source) for record in collection.records]

    def _tags(self, words: Sequence[str]) -> list[str]:
        return [SHORT] if 0 < len(words) < _SHORT_BELOW else []

    def _candidates(self, query: Query, n: int) -> Candidates:
        plan = _SHORT if SHORT in query.terms else _STANDARD
        found = None if self._deep_search else self.collection.search(query, plan, n)
        if found is None or self._lacks_diversity(found):
            found = self.collection.search(query, deepened(plan), n)
            found.parts["bm25 by word"] = found.parts.pop("bm25")
        return self._with_bonuses(query, found)

    def _lacks_diversity(self, found: Candidates) -> bool:
        return len({self._sources[row] for row in found.rows}) < _FEWEST_DISTINCT

    def _with_bonuses(self, query: Query, found: Candidates) -> Candidates:
        from rapidfuzz.distance import Indel

        own = _spaced(query.text)
        sources = [self._sources[row] for row in found.rows]
        exact = [source == own for source in sources]
        inside = [source != own and (own in source or source in own) for source in sources]
        alike = [Indel.normalized_similarity(own, source) for source in sources]
        bonuses = {
            # The collection is one dialect's, so every candidate earns it.
            "district": np.full(len(sources), _DISTRICT),
            "exact": _EXACT * np.array(exact, float),
            "substring": _SUBSTRING * np.array(inside, float),
            "characters": _CHARACTERS * np.array(alike, float),
        }
        return Candidates(found.rows, found.parts | bonuses)


def _spaced(text: str) -> str:
    """Join the terms with a space at each end, so that a substring is a run of whole words."""
    return f" {' '.join(terms(text))} "
