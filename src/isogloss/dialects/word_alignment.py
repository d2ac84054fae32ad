"""Sentence pairs as words, and which word translates which."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from isogloss.dialects.spelling.letters import Array
from isogloss.formats.labels import WordPair
from isogloss.formats.sentence_pair import SentencePair
from isogloss.text.lines import Line

_ROUNDS = 5
#: How strongly links are drawn towards the diagonal, and towards words that look alike.
_DIAGONAL, _LIKENESS = 3.0, 4.0
_UNLINKED = 0.002
_LEAST_LINK = 0.3
#: Linked words that share less than this are different words, not different spellings.
_RESPELLING = 0.5


class Aligned(NamedTuple):
    source: Line
    target: Line
    #: Places of a source word and a target word.
    links: list[tuple[int, int]]

    def reversed(self) -> "Aligned":
        return Aligned(self.target, self.source, [(j, i) for i, j in self.links])


def align(pairs: Iterable[SentencePair]) -> list[Aligned]:
    """IBM model 1 with priors, in both directions, trained by agreement (Liang et al. 2006).

    The source is the standard. Pairs in which a side has no word are left out.
    """
    both_sides = ((Line.of(pair.standard), Line.of(pair.dialect)) for pair in pairs)
    lines = [(left, right) for left, right in both_sides if left.keys and right.keys]
    if not lines:
        return []
    left_words, left_ids, n = _numbered([left for left, _ in lines])
    right_words, right_ids, m = _numbered([right for _, right in lines])
    # One cell for each source word and target word of a pair.
    owner = np.repeat(np.arange(len(lines)), n * m)
    i, j = np.divmod(np.arange(len(owner)) - (np.cumsum(n * m) - n * m)[owner], m[owner])
    rows, columns = (np.cumsum(n) - n)[owner] + i, (np.cumsum(m) - m)[owner] + j
    kinds, kind = np.unique(
        left_ids[rows] * len(right_words) + right_ids[columns], return_inverse=True
    )
    left, right = np.divmod(kinds, len(right_words))
    alike = cpdist(
        [left_words[word] for word in left.tolist()],
        [right_words[word] for word in right.tolist()],
        scorer=Indel.normalized_similarity,
    )
    skew = np.abs((i + 0.5) / n[owner] - (j + 0.5) / m[owner])
    prior = np.exp(_LIKENESS * alike[kind] ** 2 - _DIAGONAL * skew)
    counts: Array = np.ones(len(kinds))
    for _ in range(_ROUNDS):
        forward = _shares(prior * _conditional(counts, left)[kind], columns)
        backward = _shares(prior * _conditional(counts, right)[kind], rows)
        counts = np.bincount(kind, np.sqrt(forward * backward))
    both, either = forward * backward, np.maximum(forward, backward)
    offered: list[list[tuple[float, int, int]]] = [[] for _ in lines]
    for cell in np.flatnonzero(either >= _LEAST_LINK).tolist():
        offered[owner[cell]].append((-float(both[cell]), int(i[cell]), int(j[cell])))
    return [Aligned(*pair, _links(own)) for pair, own in zip(lines, offered, strict=True)]


def respellings(corpus: Iterable[Aligned]) -> Iterator[WordPair]:
    """The words that are linked only to each other and look alike."""
    for source, target, links in corpus:
        rows, columns = [i for i, _ in links], [j for _, j in links]
        for i, j in links:
            alike = Indel.normalized_similarity(source.keys[i], target.keys[j])
            if alike >= _RESPELLING and rows.count(i) == columns.count(j) == 1:
                yield WordPair(source.words[i], target.words[j])


def _numbered(lines: Sequence[Line]) -> tuple[list[str], Array, Array]:
    numbers: dict[str, int] = {}
    ids = [numbers.setdefault(key, len(numbers)) for line in lines for key in line.keys]
    return list(numbers), np.array(ids, np.int64), np.array([len(line.keys) for line in lines])


def _conditional(counts: Array, given: Array) -> Array:
    shares: Array = counts / (np.bincount(given, counts)[given] + 0.5)
    return shares


def _shares(odds: Array, groups: Array) -> Array:
    shares: Array = odds / (np.bincount(groups, odds)[groups] + _UNLINKED)
    return shares


def _links(offered: list[tuple[float, int, int]]) -> list[tuple[int, int]]:
    """One to one, surest first; then a word that is left may join its neighbour's partner."""
    links: set[tuple[int, int]] = set()
    rows, columns = set(), set()
    for joining in (False, True):
        for _, i, j in sorted(offered):
            free = (i not in rows) + (j not in columns)
            beside = not links.isdisjoint([(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)])
            if free == 2 or (joining and free and beside):
                links.add((i, j))
                rows.add(i)
                columns.add(j)
    return sorted(links)
