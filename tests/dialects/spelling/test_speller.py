from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.dialects.spelling.edit_trainer import fit_edits
from isogloss.dialects.spelling.letters import MAX_LETTERS
from isogloss.dialects.spelling.model import SpellingModel
from isogloss.dialects.spelling.speller import WORD_WEIGHTS, Query, Variety, Weights
from isogloss.languages.vocabulary import Vocabulary
from isogloss.text import fold

WORDS = {
    "boden": ("Boden", "boden"),
    "gross": ("groß", "gross"),
    "kosten": ("Kosten\tkosten", "kosten"),
    "masse": ("Masse\tMaße", "masse"),
    "sonne": ("Sonne", "sonne"),
    "sonnen": ("Sonnen", "sonne"),
    "stoss": ("Stoß", "stoss"),
    "wolle": ("Wolle", "wolle"),
}


@pytest.fixture(scope="module")
def speller(variety):
    """For a dialect that writes `oa` for `o`."""
    keys = list(WORDS)
    spellings, lemmas = map(list, zip(*WORDS.values(), strict=True))
    standard = Vocabulary(keys, np.full(len(keys), 1e-3, np.float32), spellings, lemmas)
    respelt, weights = [key.replace("o", "oa") for key in keys], [5.0] * len(keys)
    model = SpellingModel(fit_edits(respelt, keys, weights), fit_edits(keys, respelt, weights))
    return model.standardiser(Variety(standard), variety([]))


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("groass", "groß"),
        ("boaden", "Boden"),
        ("Koasten", "Kosten"),
        ("koasten", "kosten"),
        ("Masse", "Masse"),
        ("Maße", "Maße"),
        ("Boadenstoass", "Bodenstoß"),
        ("Soannengroass", "sonnengroß"),
        ("Woa\u00adlle", "Wolle"),
    ],
)
def test_the_standards_case_and_letters_are_restored(speller, word, expected):
    assert speller.suggest([Query(word)])[0][0].text == expected


def test_only_single_listed_words_are_known(speller):
    found = speller.suggest([Query("Woalle"), Query("Boadenwoalle"), Query("Xyq")])
    assert [(best.text, best.known) for best, *_ in found] == [
        ("Wolle", True),
        ("Bodenwolle", False),
        ("Xyq", False),
    ]


@given(words=st.lists(st.text("boadenSßİ'কি \n😀", max_size=9), max_size=4))
def test_probabilities_sum_to_one_and_the_word_is_a_candidate(speller, words):
    for word, found in zip(words, speller.suggest([Query(word) for word in words]), strict=True):
        probabilities = [suggestion.probability for suggestion in found]
        assert sum(probabilities) == pytest.approx(1)
        assert probabilities == sorted(probabilities, reverse=True)
        assert [suggestion.key for suggestion in found].count(fold(word)) == 1


@pytest.mark.parametrize("word", ["", "Boaden" * MAX_LETTERS])
def test_empty_and_over_long_words_pass_through(speller, word):
    (found,) = speller.suggest([Query(word)])
    assert [(suggestion.text, suggestion.probability) for suggestion in found] == [(word, 1)]


def test_results_do_not_depend_on_the_other_queries(speller):
    queries = [Query("Boaden"), Query("groass"), Query("Xyq")]
    alone = [speller.suggest([query])[0] for query in queries]
    assert speller.suggest(queries * 400) == alone * 400


def test_a_distant_word_is_ranked_on_request(speller):
    without, asked = speller.suggest([Query("Boaden"), Query("Boaden", also=["masse"])])
    assert {found.text for found in asked} - {found.text for found in without} == {"Masse"}


def test_case_counts_only_where_it_says_something(speller):
    found, features = speller.features([Query("Groass"), Query("Groass", cased=False)])
    rows = [row for row, key in enumerate(found.keys) if key == "gross"]
    assert features["loses_capital"][rows].tolist() == [True, False]
    assert features.keys() == {field.name for field in fields(Weights)}


def test_weights_choose_between_a_form_and_its_lemma(speller):
    def best(inflected):
        return speller.suggest([Query("Soannen")], replace(WORD_WEIGHTS, inflected=inflected))[0][0]

    assert (best(0).text, best(30).text) == ("Sonnen", "Sonne")


def test_a_word_that_the_dialect_overuses_is_not_taken_for_standard(variety):
    standard = variety({"nicht": 100_000, "ned": 1})
    speller = SpellingModel.edit_distance().standardiser(standard, variety(["ned", "nicht"]))
    found, features = speller.features([Query("ned"), Query("nicht")])
    assert [found.keys[row] for row in np.flatnonzero(features["overused"])] == ["ned"]
