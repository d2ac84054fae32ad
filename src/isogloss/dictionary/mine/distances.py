"""Finding the words at the least Levenshtein distance from each lemma.

The result is that of comparing every lemma with every word. But a distance is at least the
difference in length, so words are grouped by length, and a group is skipped once enough nearer
words are known. Ties are broken at random from the seed, in the same way for any number of workers.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from isogloss.dialects.spelling.letters import Array
from isogloss.runtime.progress import step
from isogloss.runtime.workers import ALONE, Workers

#: Their product bounds the memory of one block of distances, in bytes.
_BLOCK_LEMMAS, _BLOCK_WORDS = 1024, 30_000
#: All distances from here on count as equal.
_FAR = 255

#: The places of some words in the sorted list, and their distances from one lemma.
_Near = tuple[Array, Array]


def nearest_by_distance(
    lemmas: Sequence[str],
    words: Sequence[str],
    count: int,
    *,
    seed: int = 0,
    workers: Workers = ALONE,
) -> list[list[str]]:
    """The `count` words at the least Levenshtein distance, with case. Chance settles ties."""
    random = np.random.default_rng(seed)
    words = sorted(words)
    count = min(count, len(words))
    if not count:
        return [[] for _ in lemmas]
    found: list[list[str]] = []
    blocks = (lemmas[at : at + _BLOCK_LEMMAS] for at in range(0, len(lemmas), _BLOCK_LEMMAS))
    # Without a cluster, rapidfuzz's threads use every core, with no processes to start.
    build = partial(_DistanceSearch, words, count, 1 if workers.remote else -1)
    with step("Finding candidates", len(lemmas)) as advance:
        for block in workers.unless(small=True).map_built(build, blocks):
            # Chance is drawn here, in the lemmas' order, wherever the distances came from.
            for places, distances in block:
                order = random.permutation(len(places))
                best = order[np.argsort(distances[order], kind="stable")[:count]]
                found.append([words[place] for place in places[best]])
            advance(len(block))
    return found


class _DistanceSearch:
    """The part of the search that a worker runs, on all words, grouped by length."""

    def __init__(self, words: Sequence[str], count: int, threads: int) -> None:
        self._count, self._threads = count, threads
        by_length = defaultdict(list)
        for place, word in enumerate(words):
            by_length[len(word)].append(place)
        self._groups = [
            (length, np.array(some), [words[place] for place in some])
            for length, places in sorted(by_length.items())
            for at in range(0, len(places), _BLOCK_WORDS)
            for some in [places[at : at + _BLOCK_WORDS]]
        ]

    def __call__(self, lemmas: Sequence[str]) -> list[_Near]:
        """For each lemma, the `count` nearest words and all that tie, in the list's order."""
        lengths, reach = np.array([len(lemma) for lemma in lemmas]), np.full(len(lemmas), _FAR)
        near: list[_Near] = [(np.empty(0, np.intp), np.empty(0, np.uint8))] * len(lemmas)
        # Words of about the lemma's length come first, since they shorten its reach most.
        for is_alike in (True, False):
            for length, places, words in self._groups:
                gaps = np.minimum(abs(lengths - length), _FAR)
                rows = np.flatnonzero(((gaps <= 1) == is_alike) & (gaps <= reach)).tolist()
                block = self._distances([lemmas[row] for row in rows], words)
                for row, distances in zip(rows, block, strict=True):
                    if len(hits := np.flatnonzero(distances <= int(reach[row]))):
                        near[row], reach[row] = self._joined(
                            near[row], (places[hits], distances[hits])
                        )
        return [(np.sort(places), distances[np.argsort(places)]) for places, distances in near]

    def _distances(self, lemmas: list[str], words: list[str]) -> Array:
        return cdist(
            lemmas,
            words if lemmas else [],
            scorer=Levenshtein.distance,
            score_cutoff=_FAR - 1,
            dtype=np.uint8,
            workers=self._threads,
        )

    def _joined(self, old: _Near, new: _Near) -> tuple[_Near, int]:
        """Merge two sets of near words; also give the distance past which none can join."""
        places, distances = np.append(old[0], new[0]), np.append(old[1], new[1])
        within = np.bincount(distances, minlength=_FAR)[:_FAR].cumsum()
        reach = int(np.searchsorted(within, self._count))
        kept = distances <= reach
        return (places[kept], distances[kept]), reach
