"""Which words follow which: how much likelier a word is after two others than anywhere.

The model is a trigram model with absolute discounting. It backs off to bigrams of words, then to
trigrams and bigrams of word classes, so it can choose an article for a noun that it never saw. A
word's class is listed, or is that of the longest listed word that it ends in, or is given by its
capital and its last two letters. The model holds ratios to a word's own frequency, not
probabilities, so it combines with any word list, and says 1 where it knows nothing.

Everything stands in one sorted table of 32-bit hashes, which a packaged model maps into memory.
"""

import math
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from isogloss.runtime.folders import language_file
from isogloss.text import is_capitalised
from isogloss.text.jit import Array, in_place, inner
from isogloss.text.lines import STOP, Line

#: In a language's folder.
FILES = ("context_keys.npy", "context_values.npy")
_CLASS_BIGRAM, _CLASS_TRIGRAM, _BIGRAM, _TRIGRAM, _CLASS, _SIZE = range(1, 7)
_DISCOUNT, _STRENGTH = 0.75, 2.0
#: Logarithms are stored as whole numbers of this many steps.
_STEPS = 12
_POWERS = np.exp(np.roll(np.arange(-512, 512), 512) / _STEPS)
#: The letters at a word's end that decide its class, and the fewest that may be a word in it.
_TAIL, _SHORTEST_HEAD = 14, 4
#: Listed classes are numbered from the first of these on, and those of endings from the second.
#: Stored ratios lie below both, so where two hashes collide, a class is never read as a ratio.
_LISTED, _BY_ENDING = 1 << 10, 1 << 14
#: Without given classes, each word that is this frequent is one, up to so many.
_FREQUENT, _MOST_FREQUENT = 15, 300
_MIXERS = tuple(np.uint64(n) for n in (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93))


def word_id(word: str) -> int:
    return zlib.crc32(word.encode(errors="replace"))


@inner
def hashed(kind: Any, first: Any, second: Any, third: Any) -> Any:
    """One 32-bit key for four numbers, or for arrays of them. Stored models depend on it."""
    key = (np.uint64(first) * np.uint64(8) + np.uint64(kind)) * _MIXERS[0]
    key = (key ^ key >> np.uint64(31) ^ np.uint64(second)) * _MIXERS[1]
    key = (key ^ key >> np.uint64(29) ^ np.uint64(third)) * _MIXERS[2]
    return np.uint32(key >> np.uint64(32))


def looked_up(keys: Array, values: Array, wanted: Array, missing: int) -> Array:
    """The value of each wanted key in a sorted table."""
    if not len(keys):
        return np.full(wanted.shape, missing)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], missing)


class Tables(NamedTuple):
    """A model as the compiled loops read it."""

    keys: Array
    values: Array
    #: Where the keys start that have the same bits above `shift`.
    buckets: Array
    shift: int


@dataclass(frozen=True, eq=False)
class ContextModel:
    keys: Array
    values: Array

    @classmethod
    def empty(cls) -> Self:
        return cls(np.zeros(0, np.uint32), np.zeros(0, np.int16))

    @classmethod
    def of(cls, lines: Iterable[Line], most: int | None = None) -> Self:
        """The model of a user's own text, or with `most` of a built-in dialect's."""
        words, text = numbered(lines)
        counts = np.bincount(text, minlength=len(words))
        frequent = np.argsort(-counts, kind="stable")[:_MOST_FREQUENT].tolist()
        classes = {words[at]: n for n, at in enumerate(frequent) if counts[at] >= _FREQUENT}
        return cls.fit(words, text, classes, most)

    @classmethod
    def fit(
        cls, words: Sequence[str], text: Array, classes: Mapping[str, int], most: int | None = None
    ) -> Self:
        """Learn from `numbered` text. With `most`, keep so many n-grams of each kind, and none
        that occurs only once.
        """
        if len(text) <= 2:
            return cls.empty()
        whole = _tails(list(classes))[:, -1]
        listed = cls._sorted([whole], [_LISTED + np.array([*classes.values()], np.int16)])
        keys, values = [listed.keys, _size_key()], [listed.values, _stored(np.array([len(text)]))]
        ids = np.array(list(map(word_id, words)), np.uint32)[text]
        kinds = listed.classes(words).astype(np.uint32)[text]
        # The second stop between two sentences is history only.
        at = np.flatnonzero((text[2:] != 0) | (text[1:-1] != 0))
        for kind, items in enumerate((kinds, kinds, ids, ids), _CLASS_BIGRAM):
            first = items[at] if kind in (_CLASS_TRIGRAM, _TRIGRAM) else np.zeros_like(at)
            own = _ngrams(kind, first, items[at + 1], items[at + 2], most)
            keys, values = [*keys, own[0]], [*values, _stored(own[1])]
        return cls._sorted(keys, values)

    @classmethod
    def _sorted(cls, keys: Sequence[Array], values: Sequence[Array]) -> Self:
        distinct, first = np.unique(np.concatenate(keys), return_index=True)
        return cls(distinct, np.concatenate(values)[first])

    @cached_property
    def size(self) -> float:
        """About how many words it has learned from."""
        stored = looked_up(self.keys, self.values, _size_key(), 0)[0]
        return math.exp(stored / _STEPS) if stored else 0.0

    def classes(self, words: Sequence[str]) -> Array:
        tails = _tails(words)
        found = looked_up(self.keys, self.values, tails[:, _SHORTEST_HEAD - 1 :], -1)[:, ::-1]
        listed = found >= _LISTED
        longest = found[np.arange(len(words)), listed.argmax(axis=1)]
        by_ending = _BY_ENDING + tails[:, 1] % _BY_ENDING
        return np.asarray(np.where(listed.any(axis=1), longest, by_ending), np.uint16)

    @cached_property
    def tables(self) -> Tables:
        shift = 32 - max(len(self.keys) // 6, 1).bit_length()
        edges = np.arange(1 << 32 - shift, dtype=np.uint32) << np.uint32(shift)
        buckets = np.append(np.searchsorted(self.keys, edges), len(self.keys)).astype(np.int32)
        # Arrays that differ in being writable would each have the search compiled anew.
        keys, values = np.asarray(self.keys).view(), np.asarray(self.values).view()
        keys.flags.writeable = values.flags.writeable = False
        return Tables(keys, values, buckets, shift)


@cache
def packaged_context(language: str) -> ContextModel:
    """Empty for a language that has none."""
    found = [file for name in FILES if (file := language_file(language, name))]
    if len(found) < len(FILES):
        return ContextModel.empty()
    return ContextModel(*(np.asarray(np.load(file, "r")) for file in found))


def numbered(lines: Iterable[Line]) -> tuple[list[str], Array]:
    """The distinct items, and the text as their numbers, with two stops before each sentence.

    A sentence's first word gets the case that it mostly has elsewhere.
    """
    numbers = {STOP: 0}

    def of(line: Line) -> list[int]:
        items = [numbers.setdefault(item, len(numbers)) for item in line.items()]
        return [*items, 0] if line.gaps[-1] == STOP else [*items, 0, 0]

    stream = (number for line in lines if line.words for number in of(line))
    text = np.concatenate([np.zeros(2, np.int32), np.fromiter(stream, np.int32)])
    firsts = np.flatnonzero(text[:-1] == 0) + 1
    inner = Counter(dict(enumerate(np.bincount(np.delete(text, firsts)).tolist())))
    usual = np.arange(len(numbers), dtype=np.int32)
    for word, number in numbers.items():
        lower = numbers.get(word[:1].lower() + word[1:], number)
        usual[number] = lower if inner[lower] > inner[number] else number
    text[firsts] = usual[text[firsts]]
    return list(numbers), text


def _size_key() -> Array:
    keys: Array = hashed(_SIZE, *np.zeros((3, 1), np.uint32))
    return keys


def _stored(ratios: Array) -> Array:
    return np.asarray(np.round(np.log(ratios) * _STEPS), np.int16)


def _tails(words: Sequence[str]) -> Array:
    """A key for each word's capital and last letter, last two letters, and so on."""
    backwards = np.array([word[::-1].lower() for word in words], f"U{_TAIL}")
    letters = backwards.view(np.uint32).reshape(len(words), _TAIL)
    key = np.array(list(map(is_capitalised, words)), np.uint32)
    tails = np.empty_like(letters)
    for at, column in enumerate(letters.T):
        tails[:, at] = key = np.where(column > 0, hashed(_CLASS, key, column, 0), key)
    return tails


def _ngrams(
    kind: int, first: Array, second: Array, third: Array, most: int | None
) -> tuple[Array, Array]:
    """The keys of n-grams with their ratios, and of contexts with the share that they leave."""
    contexts = hashed(kind, first, second, 0).astype(np.uint64)
    grams = contexts << np.uint64(32) | hashed(kind, first, second, third + np.uint64(1))
    grams, example, counts = np.unique(grams, return_index=True, return_counts=True)
    contexts, owner = np.unique(grams >> np.uint64(32), return_inverse=True)
    least = 1 if most is None else 1 + np.sort(counts)[-min(most, len(counts))]
    kept = counts >= least
    shares = kept * (counts - _DISCOUNT) / (np.bincount(owner, counts)[owner] + _STRENGTH)
    items, totals = np.unique(third, return_counts=True)
    ratios = shares * len(third) / totals[np.searchsorted(items, third[example])]
    left = 1 - np.bincount(owner, shares)
    keys = np.concatenate([grams[kept], contexts[left < 1]]).astype(np.uint32)
    return keys, np.concatenate([ratios[kept], left[left < 1]])


@in_place
def ratios(
    tables: Tables, words: tuple[int, int, int], classes: tuple[int, int, int]
) -> tuple[float, float]:
    """For the last of three items: its ratio by the whole model, and by the classes alone."""
    keys, values, buckets, shift = tables
    ratio, by_class = 1.0, 1.0
    for kind in range(_CLASS_BIGRAM, _TRIGRAM + 1):
        first, second, third = classes if kind <= _CLASS_TRIGRAM else words
        first *= kind % 2 == 0  # Only the trigrams have even numbers.
        # The context scales the ratio of the order below, and the n-gram adds its own.
        for item in range(2):
            key, value = hashed(kind, first, second, item * (third + 1)), 0.0
            bucket = np.int64(key) >> shift
            for at in range(buckets[bucket], buckets[bucket + 1]):
                if keys[at] == key and values[at] < _LISTED:
                    value = _POWERS[values[at] & 1023]
            if not value:
                break
            ratio = ratio + value if item else ratio * value
        if kind == _CLASS_TRIGRAM:
            by_class = ratio
    return ratio, by_class
