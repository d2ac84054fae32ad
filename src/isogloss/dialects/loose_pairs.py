"""Finding the sentence pairs that are too free or too wrong to learn from.

Two sides that were each translated from a third language, or matched by a machine, often say
different things. In a close pair, most words have a partner that looks alike, or that they also
have in other pairs.
"""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from isogloss.dialects.word_alignment import align
from isogloss.formats.sentence_pair import SentencePair
from isogloss.text import words

_ALIKE, _RECURRING = 0.5, 3


def closeness(pairs: Sequence[SentencePair]) -> dict[SentencePair, float]:
    """For each pair, the share of its words with such a partner. A side without words gives 0."""
    worded = [pair for pair in pairs if all(map(words, pair))]
    corpus = align(worded)
    seen = Counter((left.keys[i], right.keys[j]) for left, right, own in corpus for i, j in own)
    found = dict.fromkeys(pairs, 0.0)
    for pair, (left, right, links) in zip(worded, corpus, strict=True):
        sure = [
            (i, j)
            for i, j in links
            if seen[both := (left.keys[i], right.keys[j])] >= _RECURRING
            or Indel.normalized_similarity(*both) >= _ALIKE
        ]
        linked = len({i for i, _ in sure}) + len({j for _, j in sure})
        found[pair] = linked / (len(left.keys) + len(right.keys))
    return found
