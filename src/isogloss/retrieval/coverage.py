"""Examples that together cover the input's words.

The most similar sentences tend to repeat the same words, and leave the LLM without an example of
the others. Here each word of the input has a worth that grows with its rarity. Examples are chosen
one at a time for the worth that they cover, and each uses up part of the worth of its words.
Overall similarity adds a small share to the score.
"""

import numpy as np

from isogloss.retrieval.collection import Collection, Plan, Query
from isogloss.retrieval.examples import Example
from isogloss.retrieval.hybrid import HybridRetriever
from isogloss.retrieval.word_matches import WordMatcher

#: The share of a word's worth that one example with it uses up. The rest draws further examples,
#: as a dialect has several ways to write a word.
_USED_UP = 0.6
_SIMILARITY = 0.3
# Bounds the memory that a whole document on one line takes.
_MOST_WORDS = 200


class CoverageRetriever(HybridRetriever):
    """Chooses greedily: each example is the one that adds most to those before it."""

    def __init__(self, collection: Collection, plan: Plan, method: str) -> None:
        super().__init__(collection, plan, method)
        self._matcher = WordMatcher([record.terms for record in collection.records])

    def search(self, query: Query, n: int) -> list[Example]:
        words = list(dict.fromkeys(query.terms))
        rarity = self._matcher.rarity(words)
        rarest = np.argsort(-rarity, kind="stable")[:_MOST_WORDS]
        worth = rarity[rarest] / rarity[rarest].sum()
        matches = self._matcher.matches([words[at] for at in rarest])

        candidates = self._candidates(query, n)
        similarity = np.zeros(matches.shape[1], np.float32)
        similarity[candidates.rows] = _SIMILARITY * candidates.total.clip(min=0)
        similarity[self.collection.excluded(query.text)] = -np.inf

        examples: list[Example] = []
        while len(examples) < n:
            gains = worth @ matches
            # Similarity shrinks with what is left to cover, or it would soon decide alone.
            scores = gains + similarity * max(worth.sum(), 1e-9)
            row = int(scores.argmax())
            if scores[row] <= 0:
                break
            parts = {"coverage": float(gains[row]), "similarity": float(scores[row] - gains[row])}
            examples.append(Example(*self.collection.records[row].pair, float(scores[row]), parts))
            worth = worth * (1 - _USED_UP * matches[:, row])
            similarity[row] = -np.inf
        return examples
