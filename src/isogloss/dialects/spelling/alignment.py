"""Which letters of one word each letter of another became.

Each letter of the source emits a chunk of zero to three letters of the target. The first round
finds each pair's best alignment by edit distance. Every later round also uses the counts of the
round before, so edits that many pairs share become cheap (Viterbi EM). A pair's own count is left
out, so that an odd alignment cannot confirm itself.
"""

import numpy as np

from isogloss.dialects.spelling.letters import (
    CHUNK_LETTERS,
    Array,
    Words,
    chunk_at,
    compiled,
    inner,
    mix,
)

_ROUNDS = 4
_CELLS = 1 << 21
#: The weight of edit distance against counted edits, in letters.
_SMOOTHING = 30.0


def align(sources: Words, targets: Words, weights: Array) -> Array:
    """The chunk that each position of each source emits; -1 throughout a pair that cannot align.

    A word has one position for its start, which may emit a prefix, and one for each letter.
    Edits that other pairs share get cheaper in each round (Viterbi EM).
    """
    chunks = np.empty(len(sources.letters) + len(weights), np.int64)
    counts, totals = np.zeros(_CELLS, np.float32), np.zeros(_CELLS, np.float32)
    for _ in range(_ROUNDS):
        counts, totals = _round(sources, targets, weights, counts, totals, chunks)
    return chunks


@inner
def _cell(letter: int, chunk: int) -> int:
    """The hashed place of a letter's count for a chunk. The chunk -1 stands for its total."""
    return mix(mix(mix(1, letter), chunk), chunk >> 32) & (_CELLS - 1)


@inner
def _edit_distance_prior(letter: int, target: Array, start: int, length: int) -> float:
    if letter == 0:
        return 0.003**length
    if length == 0:
        return 0.03
    kept = 0.005
    for place in range(length):
        if target[start + place] == letter:
            # An inserted letter goes with the letter before it, so that ties fall one way.
            kept = max(kept, 0.8**place)
    return kept * 0.004 ** (length - 1)


@compiled
def _round(
    sources: Words, targets: Words, weights: Array, counts: Array, totals: Array, chunks: Array
) -> tuple[Array, Array]:
    new_counts, new_totals = np.zeros_like(counts), np.zeros_like(totals)
    for pair in range(len(weights)):
        source = sources.letters[sources.starts[pair] : sources.starts[pair + 1]]
        target = targets.letters[targets.starts[pair] : targets.starts[pair + 1]]
        n, m = len(source) + 1, len(target)
        best, lengths = np.zeros((n + 1, m + 1)), np.zeros((n + 1, m + 1), np.int64)
        best[0, 0] = 1.0
        for i in range(n):
            letter = source[i - 1] if i else 0
            total = totals[_cell(letter, -1)] + _SMOOTHING
            for j in range(m + 1):
                if best[i, j] == 0:
                    continue
                for length in range(min(CHUNK_LETTERS, m - j) + 1):
                    # A pair may not confirm itself: its own count is left out.
                    others = counts[_cell(letter, chunk_at(target, j, length))] - weights[pair]
                    prior = _SMOOTHING * _edit_distance_prior(letter, target, j, length)
                    chance = best[i, j] * (max(others, 0.0) + prior) / total
                    if chance > best[i + 1, j + length] * 1.000001:
                        best[i + 1, j + length], lengths[i + 1, j + length] = chance, length
        first = sources.starts[pair] + pair
        chunks[first : first + n] = -1
        if best[n, m] > 0:
            j = m
            for i in range(n - 1, -1, -1):
                length = lengths[i + 1, j]
                j -= length
                letter = source[i - 1] if i else 0
                chunks[first + i] = chunk_at(target, j, length)
                new_counts[_cell(letter, chunks[first + i])] += weights[pair]
                new_totals[_cell(letter, -1)] += weights[pair]
    return new_counts, new_totals
