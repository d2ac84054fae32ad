import numpy as np
import pytest

from isogloss.dialects.spelling.model import SpellingModel
from isogloss.dialects.spelling.self_training import learn_spelling
from isogloss.dialects.spelling.speller import WORD_WEIGHTS, Query, Variety
from isogloss.formats.labels import Label, WordPair
from isogloss.languages.vocabulary import Vocabulary


def accuracy(speller, words, expected):
    found = speller.suggest([Query(word) for word in words])
    return np.mean([best.text == word for (best, *_), word in zip(found, expected, strict=True)])


def same_arrays(first, second):
    arrays = second.to_arrays()
    return all(np.array_equal(array, arrays[name]) for name, array in first.to_arrays().items())


@pytest.fixture(scope="module")
def unseen(invented):
    """Held-out words that the dialect changes in several places, and their respellings."""
    words = [
        word
        for word in invented.words[2000:]
        if word.count("o") + word.count("t") + word.endswith("r") >= 2
    ]
    return words, [invented.respell(word) for word in words]


def test_pairs_teach_both_directions(invented, variety, unseen):
    words, variants = unseen
    sides = invented.standard, variety([])
    model = learn_spelling(invented.pairs(200), *sides)
    assert accuracy(model.standardiser(*sides), variants, words) > 0.95
    assert accuracy(model.respeller(*sides), words, variants) > 0.9
    assert accuracy(SpellingModel.edit_distance().standardiser(*sides), variants, words) < 0.9


def test_a_corpus_alone_teaches_the_respelling(invented, variety, unseen):
    words, variants = unseen
    sides = invented.standard, variety(map(invented.respell, invented.words[:2000]))
    taught = learn_spelling([], *sides)
    assert accuracy(taught.standardiser(*sides), variants, words) > 0.95


def test_pairs_teach_without_any_vocabulary(invented, variety):
    sides = variety([]), variety(["soamilu"])
    model = learn_spelling(invented.pairs(200), *sides)
    assert accuracy(model.standardiser(*sides), ["Noakisun"], ["Nokisun"]) == 1


def test_a_handful_of_bengali_pairs(variety):
    stems = ["বাড়ি", "মাটি", "নদী", "গাড়ি", "পানি", "ছুরি"]
    sides = variety([stem + ending for stem in stems for ending in ("তে", "র")]), variety([])
    model = learn_spelling([WordPair(stem + "তে", stem + "ত") for stem in stems[:4]], *sides)
    assert accuracy(model.standardiser(*sides), ["পানিত", "ছুরিত"], ["পানিতে", "ছুরিতে"]) == 1


def test_the_seed_decides_the_model(invented, variety):
    first, again, other = (
        learn_spelling(invented.pairs(50), invented.standard, variety([]), seed=seed)
        for seed in (1, 1, 2)
    )
    assert same_arrays(first, again)
    assert not same_arrays(first, other)


def test_what_is_no_respelling_teaches_nothing(invented, variety):
    pairs = [
        WordPair("somi", "soami", Label.NO),
        WordPair("somi", "kuleba"),
        WordPair("so mi", "soa mi"),
        WordPair("", ""),
        WordPair("so" * 40, "soa" * 40),
    ]
    model = learn_spelling(pairs, invented.standard, variety([]))
    assert same_arrays(model, SpellingModel.edit_distance())


def test_an_inflected_variant_is_paired_with_its_form_and_not_its_lemma(variety):
    standard = Vocabulary(["somi", "somilen"], np.full(2, 0.5, np.float32), ["", ""], ["somi"] * 2)
    pairs = [WordPair("somi", "soamilen", Label.INFLECTED)]
    model = learn_spelling(pairs, Variety(standard), variety([]))
    form, lemma = model.to_standard.costs(["soamilen"] * 2, ["somilen", "somi"])
    assert form < 4 < lemma


def test_the_ranking_is_tuned_to_what_the_pairs_prefer(invented, variety):
    words = invented.words[:600]
    # Each word has a far more frequent rival that is spelt just as closely.
    standard = variety({f"{w}s": 1 for w in words} | {f"{w[:-1]}": 50 for w in words})
    sides = standard, variety([])
    model = learn_spelling([WordPair(f"{word}s", word) for word in words[:300]], *sides)
    assert model.word_weights.growth < WORD_WEIGHTS.growth
    assert model.word_weights.same == WORD_WEIGHTS.same
    assert SpellingModel.from_arrays(model.to_arrays()).word_weights == model.word_weights
