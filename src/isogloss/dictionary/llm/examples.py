"""Choosing the labelled pairs that a prompt shows before its question.

The pairs spelt most like the item are chosen, from each label in turn, so that the examples do not
favour one answer. A pair that would give the answer away is never shown.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import zip_longest

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from isogloss.dictionary.llm.items import Item
from isogloss.formats import Label, WordPair
from isogloss.text import fold


class Examples:
    def __init__(self, pairs: Iterable[WordPair]) -> None:
        self._pairs: dict[Label, list[WordPair]] = defaultdict(list)
        self._variants: dict[Label, list[str]] = defaultdict(list)
        self._lemmas_of: dict[str, set[str]] = defaultdict(set)
        self._uses: Counter[str] = Counter()
        for pair in sorted(pairs, key=lambda pair: (pair.lemma, pair.variant)):
            label, variant, lemma = pair.label or Label.YES, fold(pair.variant), fold(pair.lemma)
            self._pairs[label].append(pair)
            self._variants[label].append(variant)
            self._uses.update((variant, lemma))
            if label is not Label.NO:
                self._lemmas_of[variant].add(lemma)

    def nearest(self, item: Item, count: int) -> list[WordPair]:
        """The pairs spelt most like the item, taking the labels in turn.

        None has the item's lemma or variant on either side, or a lemma known for that variant.
        """
        variant = fold(item.variant)
        barred = {variant, fold(item.lemma), *self._lemmas_of.get(variant, ())}
        enough = count + sum(self._uses[word] for word in barred)
        by_label = []
        for label in Label:
            found = process.extract(
                variant, self._variants[label], scorer=Levenshtein.normalized_distance, limit=enough
            )
            pairs = (self._pairs[label][place] for _, _, place in found)
            by_label.append([p for p in pairs if not barred & {fold(p.lemma), fold(p.variant)}])
        return [pair for turn in zip_longest(*by_label) for pair in turn if pair][:count]
