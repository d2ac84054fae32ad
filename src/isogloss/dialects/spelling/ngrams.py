"""A model of which letters follow which: how much a string looks like a word of a language.

The speller uses it in place of a frequency for candidates that no word list has. It keeps only
hashes of its n-grams, so a stored model holds no words of the text that it learned from.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from isogloss.dialects.spelling.letters import (
    Array,
    Words,
    bucket_of,
    bucket_starts,
    distinct,
    encode,
    in_place,
    mix,
)

_ORDER = 5
_UNKNOWN_LETTER = 1 / 200
_CONTEXT, _EVENT = 1, 2


@dataclass(frozen=True, eq=False)
class LetterModel:
    """Interpolated letter n-grams with Witten-Bell smoothing, under hashed keys.

    An n-gram's value is its own share of probability; a context's value is the share that it
    leaves to the next shorter context.
    """

    keys: Array
    values: Array

    @classmethod
    def fit(cls, words: Sequence[str], *, least: int = 1) -> Self:
        """Learn from folded words. N-grams seen fewer than `least` times are left out."""
        all_events, all_contexts = _hashes(encode(words))
        grams, counts = distinct(all_contexts.astype(np.uint64) << np.uint64(32) | all_events)
        events = grams.astype(np.uint32)
        contexts, sizes = distinct((grams >> np.uint64(32)).astype(np.uint32))
        owner = np.repeat(np.arange(len(contexts)), sizes)
        mass = np.bincount(owner, counts) + np.bincount(owner)
        kept = counts >= least
        shares = np.where(kept, counts / mass[owner], 0.0)
        left = 1 - np.bincount(owner, shares)
        keys = np.concatenate([events[kept], contexts[left < 1]])
        values = np.log(np.concatenate([shares[kept], left[left < 1]]))
        order = np.argsort(keys, kind="stable")
        return cls(keys[order].astype(np.uint32), values[order].astype(np.float16))

    def costs(self, words: Sequence[str]) -> Array:
        """The negative log probability of each folded word."""
        encoded, costs = encode(words), np.zeros(len(words))
        _add_costs(*_hashes(encoded), encoded.starts, self.keys, *self._tables, costs)
        return costs

    def to_arrays(self, prefix: str) -> dict[str, Array]:
        return {f"{prefix}.keys": self.keys, f"{prefix}.values": self.values}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], prefix: str) -> Self:
        return cls(arrays[f"{prefix}.keys"], arrays[f"{prefix}.values"])

    @cached_property
    def _tables(self) -> tuple[Array, Array]:
        return np.exp(self.values.astype(np.float32)), bucket_starts(self.keys)


def _hashes(words: Words) -> tuple[Array, Array]:
    """For each letter and each word's end: its n-grams, shortest first, and their contexts."""
    shape = (len(words.letters) + len(words.starts) - 1, _ORDER)
    events, contexts = np.empty(shape, np.uint32), np.empty(shape, np.uint32)
    _fill_hashes(*words, events, contexts)
    return events, contexts


@in_place
def _fill_hashes(letters: Array, starts: Array, events: Array, contexts: Array) -> None:
    for index in range(len(starts) - 1):
        for at in range(starts[index], starts[index + 1] + 1):
            letter = letters[at] if at < starts[index + 1] else 0
            context = mix(0, _CONTEXT)
            for order in range(_ORDER):
                contexts[at + index, order] = context
                events[at + index, order] = mix(mix(context + _EVENT, letter), _EVENT)
                before = at - order - 1
                context = mix(context, letters[before] if before >= starts[index] else 0)


@in_place
def _add_costs(
    events: Array,
    contexts: Array,
    starts: Array,
    keys: Array,
    values: Array,
    buckets: Array,
    costs: Array,
) -> None:
    for index in range(len(costs)):
        for at in range(starts[index] + index, starts[index + 1] + index + 1):
            chance = _UNKNOWN_LETTER
            for order in range(_ORDER):
                context, event = contexts[at, order], events[at, order]
                known = False
                for entry in range(buckets[bucket_of(context)], buckets[bucket_of(context) + 1]):
                    if keys[entry] == context:
                        chance *= values[entry]
                        known = True
                if not known:
                    break
                for entry in range(buckets[bucket_of(event)], buckets[bucket_of(event) + 1]):
                    if keys[entry] == event:
                        chance += values[entry]
            costs[index] -= math.log(chance)
