"""The edit model: how likely one word is as a respelling of another.

Each letter of the source, and its start, emits a chunk of zero to three letters. A log-linear
model chooses the chunk from the letters around it and from what the letter before it did.
Costs are negative natural logarithms.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from isogloss.dialects.spelling.letters import (
    CHUNK_LETTERS,
    LETTER_BITS,
    LETTER_MASK,
    MAX_LETTERS,
    TABLE_SIZE,
    Array,
    Words,
    base_letters,
    bucket_of,
    bucket_starts,
    chunk_at,
    encode,
    in_place,
    inner,
    mix,
    quick_exp,
)

#: The most chunks that one letter chooses among. Slot 0 is the letter without accents.
SLOTS = 64
#: What the letter before did.
KEPT, DROPPED, CHANGED = 0, 1, 2
CONTEXT_FEATURES, HISTORY_FEATURES = 20, 2
FEATURE_COLUMNS = 1 + CONTEXT_FEATURES + 3 * HISTORY_FEATURES
#: With no weights at all, this makes the model a plain edit distance.
KEEP_BIAS = 5.0
_KEEP_ACCENT_COST = 2.0
_REACH, _NO_SOUND = 3, 2
_FILTER_SIZE = 1024


class Tables(NamedTuple):
    """An `EditModel` as the compiled loops read it."""

    base: Array
    is_vowel: Array
    letters: Array
    chunks: Array
    sizes: Array
    keys: Array
    slots: Array
    weights: Array
    buckets: Array
    unseen_cost: float


class Choices(NamedTuple):
    """For each position of one word: its chunks, and their costs after each kind of step."""

    sizes: Array
    chunks: Array
    costs: Array
    #: Room for `fill_choices` to work in.
    features: Array
    spans: Array
    sums: Array


class _Alignment(NamedTuple):
    """Room for `_best_alignment` to work in."""

    #: The target's chunks, by length and start.
    pieces: Array
    #: For each cell of a small filter, the last pair whose target had a chunk in it.
    occurs: Array
    best: Array


@dataclass(frozen=True, eq=False)
class EditModel:
    vowels: Array
    #: Sorted base letters, 0 for the start of a word; `chunks` and `sizes` have a row for each.
    letters: Array
    chunks: Array
    sizes: Array
    #: One weight for each hashed feature and slot, sorted by key.
    keys: Array
    slots: Array
    weights: Array
    #: The cost of replacing or inserting one letter in a way that training never showed.
    unseen_cost: Array

    @classmethod
    def edit_distance(cls) -> Self:
        """The model that has learned nothing: every edit costs the same."""
        return cls(
            vowels=np.zeros(0, np.int32),
            letters=np.zeros(0, np.int32),
            chunks=np.zeros((0, SLOTS), np.int64),
            sizes=np.zeros(0, np.int32),
            keys=np.zeros(0, np.uint32),
            slots=np.zeros(0, np.uint8),
            weights=np.zeros(0, np.float16),
            unseen_cost=np.array(KEEP_BIAS),
        )

    def costs(self, sources: Sequence[str], targets: Sequence[str]) -> Array:
        """The cost of each folded pair's best alignment; infinite where there is none."""
        costs = np.full(len(sources), np.inf)
        width = MAX_LETTERS + 1
        room = _Alignment(
            np.empty((CHUNK_LETTERS + 1, width), np.int64),
            np.full(_FILTER_SIZE, -1),
            np.empty((width + 1, 3, width + CHUNK_LETTERS)),
        )
        _pair_costs(self.tables, encode(sources), encode(targets), new_choices(), room, costs)
        return costs

    def pruned(self, most: int) -> Self:
        kept = np.sort(np.argsort(-np.abs(self.weights), kind="stable")[:most])
        return replace(
            self, keys=self.keys[kept], slots=self.slots[kept], weights=self.weights[kept]
        )

    def to_arrays(self, prefix: str) -> dict[str, Array]:
        return {f"{prefix}.{field.name}": getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], prefix: str) -> Self:
        return cls(**{field.name: arrays[f"{prefix}.{field.name}"] for field in fields(cls)})

    @cached_property
    def tables(self) -> Tables:
        is_vowel = np.isin(base_letters(), self.vowels).astype(np.int32)
        return Tables(
            base_letters(),
            is_vowel,
            self.letters,
            self.chunks,
            self.sizes,
            self.keys,
            self.slots,
            self.weights.astype(np.float32),
            bucket_starts(self.keys),
            float(self.unseen_cost),
        )


@inner
def step_kind(letter: int, chunk: int) -> int:
    return KEPT if chunk == letter else DROPPED if chunk == 0 else CHANGED


@inner
def _hash(template: int, a: int, b: int, c: int, d: int) -> int:
    return mix(mix(mix(mix(template * 7919 + 1, a), b), c), d)


@inner
def word_features(word: Array, base: Array, is_vowel: Array, rows: Array) -> None:
    """Fill a row for each position: its base letter, context features, then history features.

    Stored models depend on these exact templates.
    """
    n = len(word)
    # The letters from three before a position to three after it, and their kinds of sound.
    l3 = l2 = l1 = c = r1 = r2 = r3 = 0
    earlier = before = sound = after = later = last_sound = _NO_SOUND
    for i in range(1 - _REACH, n + 1):
        l3, l2, l1, c, r1, r2 = l2, l1, c, r1, r2, r3
        earlier, before, sound, after, later = before, sound, after, later, last_sound
        r3, last_sound = 0, _NO_SOUND
        if i + _REACH <= n:
            r3, last_sound = word[i + _REACH - 1], 0
            if r3 < TABLE_SIZE:
                r3, last_sound = base[r3], is_vowel[r3]
        if i < 0:
            continue
        x = word[i - 1] if i else 0
        rows[i, 0] = c
        rows[i, 1] = _hash(1, c, 0, 0, 0)
        rows[i, 2] = _hash(2, x, 0, 0, 0)
        rows[i, 3] = _hash(3, c, l1, 0, 0)
        rows[i, 4] = _hash(4, c, r1, 0, 0)
        rows[i, 5] = _hash(5, c, l1, r1, 0)
        rows[i, 6] = _hash(6, c, l1, l2, 0)
        rows[i, 7] = _hash(7, c, r1, r2, 0)
        rows[i, 8] = _hash(8, c, l1, l2, r1)
        rows[i, 9] = _hash(9, c, l1, r1, r2)
        rows[i, 10] = _hash(10, rows[i, 8], r2, 0, 0)
        rows[i, 11] = _hash(11, c, r1, r2, r3)
        rows[i, 12] = _hash(12, c, l1, l2, l3)
        rows[i, 13] = _hash(13, c, before, after, 0)
        rows[i, 14] = _hash(14, c, l1, after, 0)
        rows[i, 15] = _hash(15, c, before, r1, 0)
        rows[i, 16] = _hash(16, rows[i, 13], earlier, later, 0)
        rows[i, 17] = _hash(17, x, word[i - 2] if i > 1 else 0, 0, 0)
        rows[i, 18] = _hash(18, x, word[i] if i < n else 0, 0, 0)
        rows[i, 19] = _hash(19, x, min(i, 4), min(n - i, 4), 0)
        rows[i, 20] = _hash(20, rows[i, 10], l3, r3, 0)
        for history in range(3):
            column = 1 + CONTEXT_FEATURES + history * HISTORY_FEATURES
            rows[i, column] = _hash(21, c, history, 0, 0)
            rows[i, column + 1] = _hash(22, c, history, l1, 0)


def new_choices() -> Choices:
    positions = MAX_LETTERS + 1
    return Choices(
        np.zeros(positions, np.int64),
        np.zeros((positions, SLOTS + 1), np.int64),
        np.zeros((positions, 3, SLOTS + 1), np.float32),
        np.empty((positions, FEATURE_COLUMNS), np.int64),
        np.empty((positions, FEATURE_COLUMNS, 2), np.uint32),
        # Row 0 sums the context features; rows 1 to 3 hold what each history adds.
        np.empty((4, SLOTS), np.float32),
    )


@inner
def fill_choices(model: Tables, word: Array, choices: Choices) -> None:
    sizes, chunks, costs, features, spans, sums = choices
    word_features(word, model.base, model.is_vowel, features)
    keys, slots, weights, buckets = model.keys, model.slots, model.weights, model.buckets
    # Looking up all buckets first lets the processor fetch them side by side.
    for i in range(len(word) + 1):
        for column in range(1, FEATURE_COLUMNS):
            bucket = bucket_of(features[i, column])
            spans[i, column, 0], spans[i, column, 1] = buckets[bucket], buckets[bucket + 1]
    for i in range(len(word) + 1):
        plain = features[i, 0]
        row = 0
        while row < len(model.letters) and model.letters[row] < plain:
            row += 1
        if row < len(model.letters) and model.letters[row] == plain:
            size = model.sizes[row]
            for slot in range(size):
                chunks[i, slot] = model.chunks[row, slot]
        else:
            size = 2 if i else 1
            chunks[i, 0], chunks[i, 1] = plain, 0
        for slot in range(SLOTS):
            sums[0, slot] = sums[1, slot] = sums[2, slot] = sums[3, slot] = 0
        sums[0, 0] = KEEP_BIAS
        for column in range(FEATURE_COLUMNS - 1):
            key = features[i, column + 1]
            into = max(0, (column - CONTEXT_FEATURES) // HISTORY_FEATURES + 1)
            for entry in range(spans[i, column + 1, 0], spans[i, column + 1, 1]):
                at = np.uint32(entry)
                if keys[at] == key:
                    sums[into, slots[at]] += weights[at]
        for history in range(3):
            total = np.float32(0)
            for slot in range(SLOTS):
                odds = quick_exp(sums[0, slot] + sums[history + 1, slot])
                total += odds if slot < size else np.float32(0)
            normaliser = np.float32(math.log(total))
            for slot in range(SLOTS):
                costs[i, history, slot] = normaliser - sums[0, slot] - sums[history + 1, slot]
        if i and plain != word[i - 1]:
            listed = False
            for slot in range(size):
                listed |= chunks[i, slot] == word[i - 1]
            if not listed:
                chunks[i, size] = word[i - 1]
                for history in range(3):
                    costs[i, history, size] = _KEEP_ACCENT_COST
                size += 1
        sizes[i] = size


@inner
def _filter_cell(chunk: int) -> int:
    return (chunk + (chunk >> LETTER_BITS) * 37 + (chunk >> 2 * LETTER_BITS) * 101) % _FILTER_SIZE


@inner
def _best_alignment(
    pair: int, source: Array, target: Array, choices: Choices, unseen_cost: float, room: _Alignment
) -> float:
    sizes, chunks, costs = choices.sizes, choices.chunks, choices.costs
    pieces, occurs, best = room
    m, end = len(target), len(source) + 1
    # Few of a letter's chunks occur in the target at all; a small filter rules out the rest.
    for j in range(m + 1):
        for length in range(CHUNK_LETTERS + 1):
            pieces[length, j] = -1
            if j + length <= m:
                pieces[length, j] = chunk_at(target, j, length)
                occurs[_filter_cell(pieces[length, j])] = pair
    for i in range(end + 1):
        for j in range(m + 1 + CHUNK_LETTERS):
            best[i, KEPT, j] = best[i, DROPPED, j] = best[i, CHANGED, j] = np.inf
    best[0, KEPT, 0] = 0.0
    for i in range(len(source) + 1):
        letter = source[i - 1] if i else 0
        for slot in range(sizes[i]):
            chunk = chunks[i, slot]
            if occurs[_filter_cell(chunk)] != pair:
                continue
            length = (chunk > 0) + (chunk > LETTER_MASK) + (chunk >> 2 * LETTER_BITS > 0)
            kind = step_kind(letter, chunk)
            for j in range(m + 1):
                if pieces[length, j] == chunk:
                    cost = best[i + 1, kind, j + length]
                    for history in range(3):
                        cost = min(cost, best[i, history, j] + costs[i, history, slot])
                    best[i + 1, kind, j + length] = cost
        for j in range(m):
            cheapest = min(best[i, KEPT, j], best[i, DROPPED, j], best[i, CHANGED, j])
            keeps = 1 if i and target[j] == letter else 0
            for length in range(1, CHUNK_LETTERS + 1):
                if length > keeps:
                    cost = cheapest + unseen_cost * (length - keeps)
                    best[i + 1, CHANGED, j + length] = min(best[i + 1, CHANGED, j + length], cost)
    return float(min(best[end, KEPT, m], best[end, DROPPED, m], best[end, CHANGED, m]))


@in_place
def _pair_costs(
    model: Tables, sources: Words, targets: Words, choices: Choices, room: _Alignment, costs: Array
) -> None:
    filled_start, filled_length = 0, -1
    for pair in range(len(costs)):
        source = sources.letters[sources.starts[pair] : sources.starts[pair + 1]]
        target = targets.letters[targets.starts[pair] : targets.starts[pair + 1]]
        if max(len(source), len(target)) > MAX_LETTERS:
            continue
        same = len(source) == filled_length
        for i in range(len(source) if same else 0):
            same &= source[i] == sources.letters[filled_start + i]
        if not same:
            fill_choices(model, source, choices)
            filled_start, filled_length = sources.starts[pair], len(source)
        costs[pair] = _best_alignment(pair, source, target, choices, model.unseen_cost, room)
