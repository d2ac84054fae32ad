import io
import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.dialects.spelling.edit_trainer import fit_edits
from isogloss.dialects.spelling.edits import (
    CHANGED,
    DROPPED,
    FEATURE_COLUMNS,
    KEEP_BIAS,
    KEPT,
    EditModel,
    fill_choices,
    new_choices,
    word_features,
)
from isogloss.dialects.spelling.letters import (
    LETTER_BITS,
    LETTER_MASK,
    MAX_LETTERS,
    compiled,
    distinct,
    encode,
    find_vowels,
    quick_exp,
)
from isogloss.dialects.spelling.model import SpellingModel
from isogloss.dialects.spelling.ngrams import LetterModel

fill_features = compiled(word_features)
compiled_choices = compiled(fill_choices)

texts = st.text("adortxক😀", max_size=7)


def plain_choices(model, word):
    """For each position and kind of step before it, the cost of each chunk."""
    weights = {}
    for key, slot, weight in zip(model.keys, model.slots, model.weights, strict=True):
        weights[int(key), int(slot)] = float(weight)
    rows = np.empty((len(word) + 1, FEATURE_COLUMNS), np.int64)
    fill_features(encode([word]).letters, model.tables.base, model.tables.is_vowel, rows)
    choices = []
    for letter, *features in rows.tolist():
        chunks = [letter, 0] if letter else [0]
        if letter in model.letters:
            row = model.letters.tolist().index(letter)
            chunks = model.chunks[row, : model.sizes[row]].tolist()
        spelt = [
            "".join(chr(chunk >> LETTER_BITS * at & LETTER_MASK) for at in range(3)).rstrip("\0")
            for chunk in chunks
        ]
        choices.append([])
        for history in range(3):
            active = features[:20] + features[20 + 2 * history : 22 + 2 * history]
            scores = [
                sum(weights.get((key, slot), 0) for key in active) + KEEP_BIAS * (slot == 0)
                for slot in range(len(chunks))
            ]
            total = math.log(sum(map(math.exp, scores)))
            choices[-1].append({c: total - s for c, s in zip(spelt, scores, strict=True)})
    return choices


def plain_cost(model, source, target):
    choices = plain_choices(model, source)

    @cache
    def rest(i, j, history):
        if i > len(source):
            return 0.0 if j == len(target) else math.inf
        letter = source[i - 1] if i else ""
        ways = [math.inf]
        for end in range(j, min(j + 3, len(target)) + 1):
            chunk = target[j:end]
            if chunk in choices[i][history]:
                kind = KEPT if chunk == letter else CHANGED if chunk else DROPPED
                ways.append(choices[i][history][chunk] + rest(i + 1, end, kind))
            if new := chunk.removeprefix(letter):
                ways.append(float(model.unseen_cost) * len(new) + rest(i + 1, end, CHANGED))
        return min(ways)

    return rest(0, 0, KEPT)


@given(source=texts, targets=st.lists(texts, min_size=1, max_size=3))
def test_costs_match_a_plain_version(edits, source, targets):
    expected = [plain_cost(edits, source, target) for target in targets]
    assert edits.costs([source] * len(targets), targets) == pytest.approx(expected, abs=0.01)


@given(word=texts)
def test_each_letters_choices_sum_to_one(edits, word):
    choices = new_choices()
    compiled_choices(edits.tables, encode([word]).letters, choices)
    for i in range(len(word) + 1):
        totals = np.exp(-choices.costs[i, :, : choices.sizes[i]]).sum(axis=1)
        assert totals == pytest.approx([1, 1, 1], abs=1e-3)


def test_an_untrained_model_counts_edits():
    targets = ["kante", "kanne", "kane", "kanten", "tanne"]
    costs = EditModel.edit_distance().costs(["kante"] * 5, targets)
    assert np.round(costs / KEEP_BIAS).tolist() == [0, 1, 1, 1, 2]


def test_a_learned_edit_is_cheaper_than_its_neighbours(edits):
    learned, *others = edits.costs(["soami"] * 3, ["somi", "sami", "soami"])
    assert learned + 3 < min(others)


def test_an_over_long_word_has_no_alignment(edits):
    longest, too_long = "a" * MAX_LETTERS, "a" * (MAX_LETTERS + 1)
    costs = edits.costs([longest, too_long, longest], [longest, longest, too_long])
    assert np.isfinite(costs).tolist() == [True, False, False]


def test_fitting_from_a_start_adds_an_edit_and_keeps_the_old_ones(edits, invented):
    words = [word for word in invented.words if "k" in word and not set(word) & set("otr")][:60]
    changed = [word.replace("k", "ch") for word in words]
    later = fit_edits(changed, words, [1.0] * len(words), start=edits)
    assert later.costs(["michu"], ["miku"]) < 3 < edits.costs(["michu"], ["miku"])
    assert later.costs(["soami"], ["somi"]) < 2


def test_pairs_that_cannot_align_teach_nothing():
    model = fit_edits(["a"], ["abcdefghijk"], [1.0])
    assert len(model.keys) == 0
    assert model.costs(["ab"], ["ab"]) < 0.1


def test_models_round_trip_without_pickle(edits):
    letters = LetterModel.fit(["somi", "kato"])
    file = io.BytesIO()
    model = SpellingModel(edits, EditModel.edit_distance())
    np.savez(file, **model.to_arrays(), **letters.to_arrays("letters"))
    file.seek(0)
    arrays = np.load(file, allow_pickle=False)
    loaded, pair = SpellingModel.from_arrays(arrays), (["soami"], ["somi"])
    assert loaded.to_standard.costs(*pair) == edits.costs(*pair) != loaded.to_dialect.costs(*pair)
    assert LetterModel.from_arrays(arrays, "letters").costs(["sato"]) == letters.costs(["sato"])


@pytest.mark.parametrize("least", [1, 3])
def test_the_letter_model_prefers_words_like_its_own(invented, least):
    like, unlike, foreign = LetterModel.fit(invented.words, least=least).costs(
        ["banemo", "bnmaeo", "кошкаа"]
    )
    assert like < unlike - 5
    assert like < foreign < math.inf


def test_the_letter_model_shares_out_nearly_all_probability():
    words = ["a", "b", "ab", "ba", "aa"]
    model = LetterModel.fit(words)
    strings = [""]
    for string in strings:
        strings += [string + "a", string + "b"] if len(string) < 8 else []
    assert 0.9 < np.exp(-model.costs(strings)).sum() <= 1.001


def test_vowels_are_found_without_knowing_the_alphabet(invented):
    assert "".join(map(chr, find_vowels(invented.words))) == "aeiou"


@given(st.floats(-40, 40, width=32))
def test_quick_exp_is_close(x):
    assert quick_exp(np.float32(x)) == pytest.approx(math.exp(x), rel=2e-4, abs=0)


@given(st.lists(st.integers(0, 5)))
def test_distinct_matches_numpy(values):
    array = np.array(values, np.int64)
    for ours, theirs in zip(distinct(array), np.unique(array, return_counts=True), strict=True):
        assert ours.tolist() == theirs.tolist()
