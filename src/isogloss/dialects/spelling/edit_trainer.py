"""Fitting an edit model to word pairs.

The pairs are aligned first, which makes each letter one example: its context, and the chunk that it
became. A softmax over each letter's chunks is then fitted by AdaGrad. Some features are hidden at
random in each update, so that the general ones carry weight too and the model works on new words.
Weights near zero are dropped, which keeps the model small.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from isogloss.dialects.spelling.alignment import align
from isogloss.dialects.spelling.edits import (
    CONTEXT_FEATURES,
    FEATURE_COLUMNS,
    HISTORY_FEATURES,
    KEEP_BIAS,
    KEPT,
    SLOTS,
    EditModel,
    step_kind,
    word_features,
)
from isogloss.dialects.spelling.letters import (
    Array,
    Words,
    bucket_of,
    bucket_starts,
    compiled,
    distinct,
    encode,
    find_vowels,
    quick_exp,
)

EPOCHS = 6
RATE = 0.08
#: The share of features hidden in each update, so that general ones carry weight too.
DROPOUT = 0.3
#: AdaGrad's first sum of squares for an inherited weight. The larger it is, the less that moves.
START_INERTIA = 4.0
SMALLEST_WEIGHT = 0.03
#: An example whose right chunk has this probability is skipped, which saves most updates.
_LEARNED = 0.99


def fit_edits(
    sources: Sequence[str],
    targets: Sequence[str],
    weights: Sequence[float],
    *,
    start: EditModel | None = None,
    seed: int = 0,
) -> EditModel:
    """Learn how folded `sources` turn into `targets`, from nothing or from `start`."""
    start = start or EditModel.edit_distance()
    if not sources:
        return start
    vowels = start.vowels if len(start.keys) else find_vowels(sources)
    words, pair_weights = encode(sources), np.array(weights, np.float64)
    chunks = align(words, encode(targets), pair_weights)
    base = start.tables.base
    examples = _examples(words, chunks, base, np.isin(base, vowels).astype(np.int32))
    aligned = chunks >= 0
    examples, chunks = examples[aligned], chunks[aligned]
    example_weights = np.repeat(pair_weights, np.diff(words.starts) + 1)[aligned]

    steps = list(zip(examples[:, 0].tolist(), chunks.tolist(), strict=True))
    inventory = _inventory(Counter(steps), start)
    slot_of = {(c, chunk): slot for c in inventory for slot, chunk in enumerate(inventory[c])}
    gold = np.array([slot_of.get(step, -1) for step in steps], np.int64)
    letters = np.array(sorted(inventory), np.int32)
    sizes = np.array([len(inventory[letter]) for letter in letters], np.int32)
    table = np.zeros((len(letters), SLOTS), np.int64)
    for row, letter in enumerate(letters):
        table[row, : sizes[row]] = inventory[letter]

    usable = gold >= 0
    examples, gold, example_weights = examples[usable], gold[usable], example_weights[usable]
    # A weight exists only for a feature and a chunk that were seen together.
    old = start.keys.astype(np.int64) << 8 | start.slots
    entries, _ = distinct(np.append(old, examples[:, 1:] << 8 | gold[:, None]))
    keys, slots = entries >> 8, (entries & 255).astype(np.uint8)
    values, squares = np.zeros(len(entries), np.float32), np.full(len(entries), 0.05, np.float32)
    inherited = np.searchsorted(entries, old)
    values[inherited], squares[inherited] = start.weights, START_INERTIA
    features, widths = distinct(keys)
    rows = _places(features, bucket_starts(features), examples[:, 1:])
    bounds = np.append(0, np.cumsum(widths)).astype(np.uint32)
    choices = sizes[np.searchsorted(letters, examples[:, 0])]
    random = np.random.default_rng(seed)
    for epoch in range(EPOCHS):
        shown = random.random(rows.shape, np.float32) >= DROPOUT
        shown[:, 0] = True
        # The last pass sees every feature, as the fitted model will.
        shown |= epoch == EPOCHS - 1
        order = random.permutation(len(gold))
        _epoch(
            order, rows, shown, gold, choices, example_weights, bounds, slots, values, squares, RATE
        )

    kept = np.abs(values) >= SMALLEST_WEIGHT
    # The more letters training saw, the rarer an edit that it never saw.
    unseen_cost = min(11.0, 2.0 + 0.8 * math.log(1 + example_weights.sum()))
    return EditModel(
        vowels,
        letters,
        table,
        sizes,
        keys[kept].astype(np.uint32),
        slots[kept],
        values[kept].astype(np.float16),
        np.array(max(unseen_cost, float(start.unseen_cost))),
    )


def _inventory(steps: Counter[tuple[int, int]], start: EditModel) -> dict[int, list[int]]:
    """The chunks of each letter. Those of `start` keep their slots; the commonest follow."""
    inventory: dict[int, list[int]] = defaultdict(list)
    for letter, chunks, size in zip(start.letters, start.chunks, start.sizes, strict=True):
        inventory[int(letter)] = chunks[:size].tolist()
    # A fresh model leaves some slots free for models that start from it.
    limit = SLOTS if len(start.keys) else SLOTS * 3 // 4
    for (letter, chunk), _ in steps.most_common():
        for wanted in (letter, 0, chunk):
            if wanted not in inventory[letter] and len(inventory[letter]) < limit:
                inventory[letter].append(wanted)
    return dict(inventory)


@compiled
def _examples(words: Words, chunks: Array, base: Array, is_vowel: Array) -> Array:
    """A row for each position: its base letter, then the features that hold there."""
    examples = np.empty((len(chunks), 1 + CONTEXT_FEATURES + HISTORY_FEATURES), np.int64)
    at = 0
    for index in range(len(words.starts) - 1):
        word = words.letters[words.starts[index] : words.starts[index + 1]]
        features = np.empty((len(word) + 1, FEATURE_COLUMNS), np.int64)
        word_features(word, base, is_vowel, features)
        history = KEPT
        for i in range(len(word) + 1):
            for column in range(examples.shape[1]):
                shift = history * HISTORY_FEATURES if column > CONTEXT_FEATURES else 0
                examples[at, column] = features[i, column + shift]
            history = step_kind(word[i - 1] if i else 0, chunks[at])
            at += 1
    return examples


@compiled
def _places(keys: Array, buckets: Array, wanted: Array) -> Array:
    """Where each of a table of hashes stands in the sorted `keys`, which hold them all."""
    places = np.empty(wanted.shape, np.uint32)
    for row in range(wanted.shape[0]):
        for column in range(wanted.shape[1]):
            place = buckets[bucket_of(wanted[row, column])]
            while keys[place] != wanted[row, column]:
                place += 1
            places[row, column] = place
    return places


@compiled
def _epoch(
    order: Array,
    rows: Array,
    shown: Array,
    gold: Array,
    choices: Array,
    weights: Array,
    bounds: Array,
    slots: Array,
    values: Array,
    squares: Array,
    rate: float,
) -> None:
    """One pass of AdaGrad over the softmax loss."""
    gradient = np.empty(SLOTS, np.float32)
    for example in order:
        gradient[:] = 0
        gradient[0] = KEEP_BIAS
        for column in range(rows.shape[1]):
            if shown[example, column]:
                row = rows[example, column]
                for entry in range(bounds[row], bounds[row + 1]):
                    at = np.uint32(entry)
                    gradient[slots[at]] += values[at]
        total, size = np.float32(0), choices[example]
        for slot in range(SLOTS):
            odds = quick_exp(gradient[slot])
            gradient[slot] = odds if slot < size else np.float32(0)
            total += gradient[slot]
        if gradient[gold[example]] > _LEARNED * total:
            continue
        gradient[gold[example]] -= total
        scale = np.float32(weights[example] / total)
        for column in range(rows.shape[1]):
            if shown[example, column]:
                row = rows[example, column]
                for entry in range(bounds[row], bounds[row + 1]):
                    at = np.uint32(entry)
                    slope = gradient[slots[at]] * scale
                    squares[at] += slope * slope
                    values[at] -= np.float32(rate) * slope / np.sqrt(squares[at])
