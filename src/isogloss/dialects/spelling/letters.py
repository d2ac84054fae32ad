"""Words as arrays of code points, and the hashing that the compiled loops share."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from isogloss.text.jit import Array as Array
from isogloss.text.jit import bounds_of, code_points
from isogloss.text.jit import compiled as compiled
from isogloss.text.jit import in_place as in_place
from isogloss.text.jit import inner as inner

#: Longer words are passed through, not respelled.
MAX_LETTERS = 60
#: Letters above this code point have no accents to take off.
TABLE_SIZE = 0x2000
#: A chunk is up to three code points of 21 bits each in one integer, the first one lowest.
CHUNK_LETTERS, LETTER_BITS = 3, 21
LETTER_MASK = (1 << LETTER_BITS) - 1
_BUCKET_BITS = 18


class Words(NamedTuple):
    """Word `i` is ``letters[starts[i]:starts[i + 1]]``."""

    letters: Array
    starts: Array


def encode(words: Sequence[str]) -> Words:
    return Words(code_points("".join(words)).astype(np.int32), bounds_of(words))


@cache
def base_letters() -> Array:
    """For each code point, the letter without its accents."""
    plain = [ord(unicodedata.normalize("NFD", chr(point))[0]) for point in range(TABLE_SIZE)]
    return np.array(plain, np.int32)


def find_vowels(words: Iterable[str]) -> Array:
    """The base letters that behave as vowels, in any alphabet (Sukhotin 1962).

    Vowels and consonants tend to alternate, so the letter with most neighbours that are not
    yet vowels is the next vowel.
    """
    base = base_letters()
    neighbours: Counter[tuple[int, int]] = Counter()
    for pair, count in Counter(pair for word in words for pair in pairwise(word)).items():
        left, right = (int(base[point]) if point < TABLE_SIZE else 0 for point in map(ord, pair))
        if left and right and left != right:
            neighbours[left, right] += count
            neighbours[right, left] += count
    sums: Counter[int] = Counter()
    for (left, _), count in neighbours.items():
        sums[left] += count
    totals, vowels = sums.copy(), []
    while clear := [letter for letter in sums if sums[letter] > totals[letter] / 4]:
        vowels.append(max(clear, key=lambda letter: (sums[letter], letter)))
        del sums[vowels[-1]]
        for letter in sums:
            sums[letter] -= 2 * neighbours[letter, vowels[-1]]
    return np.array(sorted(vowels), np.int32)


@inner
def mix(state: int, value: int) -> int:
    """Add a value to a 32-bit hash. Stored models depend on this exact function."""
    state = ((state ^ value) & 0xFFFFFFFF) * 0x2C1B3C6D & 0xFFFFFFFF
    state = (state ^ state >> 15) * 0x297A2D39 & 0xFFFFFFFF
    return state ^ state >> 15


@inner
def bucket_of(key: int | np.uint32) -> int:
    return int(key >> (32 - _BUCKET_BITS))


def bucket_starts(keys: Array) -> Array:
    """Where each bucket begins in sorted 32-bit keys: a hash table that needs no building."""
    starts = np.full((1 << _BUCKET_BITS) + 1, len(keys), np.int32)
    edges = np.arange(1 << _BUCKET_BITS, dtype=np.uint32) << np.uint32(32 - _BUCKET_BITS)
    starts[:-1] = np.searchsorted(keys, edges)
    return starts


@inner
def chunk_at(word: Array, start: int, length: int) -> int:
    chunk: Any = 0
    for place in range(length):
        chunk |= np.int64(word[start + place]) << (LETTER_BITS * place)
    return int(chunk)


@inner
def quick_exp(x: np.float32) -> np.float32:
    """Good to four digits between -40 and 40. Unlike `math.exp`, a loop of it is vectorised."""
    y, one = x * np.float32(1 / 256), np.float32(1)
    series = np.float32(1 / 6) + y * (np.float32(1 / 24) + y * np.float32(1 / 120))
    power = one + y * (one + y * (np.float32(1 / 2) + y * series))
    for _ in range(8):
        power *= power
    return power


def distinct(values: Array) -> tuple[Array, Array]:
    """Sorted distinct values and their counts. On hashes `np.unique` is many times slower."""
    ordered = np.sort(values, axis=None)
    starts = np.flatnonzero(np.append(len(ordered) > 0, ordered[1:] != ordered[:-1]))
    return ordered[starts], np.diff(np.append(starts, len(ordered)))
