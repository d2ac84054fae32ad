import io
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.languages.counts import WordCounts
from isogloss.languages.vocabulary import Vocabulary
from isogloss.text import fold

corpora = st.dictionaries(st.text("aAsßক", min_size=1, max_size=3), st.integers(1, 9), max_size=12)


@pytest.fixture
def listed():
    return Vocabulary(
        ["fluss", "flüsse", "hund", "hunde", "wald", "walde"],
        np.array([0.3, 0.1, 0.25, 0.05, 0.2, 0.1], np.float32),
        ["Fluss", "Flüsse", "Hund", "Hunde", "Wald", ""],
        ["fluss", "fluss", "hund", "hund", "wald", ""],
    )


@pytest.mark.slow
@given(corpora, corpora)
def test_blending_matches_plain_sums(first, second):
    old = Vocabulary.empty().with_counts(WordCounts(Counter(first)))
    blended = old.with_counts(WordCounts(Counter(second)))
    expected = Counter()
    for word, count in first.items():
        expected[fold(word)] += 1_000_000 * count / sum(first.values())
    for word, count in second.items():
        expected[fold(word)] += count
    assert list(blended.keys) == sorted(expected)
    assert blended.frequencies * expected.total() == pytest.approx(
        [expected[key] for key in blended.keys], rel=1e-4
    )
    assert [fold(blended.spellings_of(key)[0]) for key in blended.keys] == sorted(expected)


def test_blending_leaves_the_original_alone(listed):
    before = listed.frequencies.tolist(), tuple(listed.spellings), tuple(listed.lemmas)
    listed.with_counts(WordCounts(Counter(Walde=900), lemmas={"Walde": "Wald"}))
    assert (listed.frequencies.tolist(), tuple(listed.spellings), tuple(listed.lemmas)) == before


@pytest.mark.parametrize(("count", "expected"), [(1, ["Fluss"]), (20, ["Fluß", "Fluss"])])
def test_a_corpus_spelling_must_outweigh_the_lists(listed, count, expected):
    assert listed.with_counts(WordCounts(Counter(Fluß=count))).spellings_of("fluss") == expected


def test_a_capital_that_opens_a_sentence_says_nothing():
    counts = WordCounts.of(["Heute regnet es. Heute schneit es. Es taut heute."])
    assert Vocabulary.empty().with_counts(counts).spellings_of("heute") == ["heute"]


def test_a_taggers_lemmas_only_fill_gaps(listed):
    counts = WordCounts(Counter(Walde=1, Hunde=1), lemmas={"Walde": "Wald", "Hunde": "Hunde"})
    blended = listed.with_counts(counts)
    assert (blended.lemmas_of("walde"), blended.lemmas_of("hunde")) == (["wald"], ["hund"])


def test_forms_come_from_lemmas_and_from_usual_endings(listed):
    assert (listed.forms_of("fluss"), listed.forms_of("wald")) == (["flüsse"], ["walde"])


def test_a_missing_word_has_nothing(listed):
    assert (listed.index("zz"), listed.frequency("a"), listed.spellings_of("g")) == (-1, 0, [])


def test_the_usual_spelling_is_the_first_or_else_the_key():
    seen = Vocabulary.empty().with_counts(WordCounts(Counter(Maße=5, maße=2)))
    assert (seen.usual_spelling("masse"), seen.usual_spelling("mast")) == ("Maße", "mast")


def test_the_most_frequent_words_break_ties_by_key(listed):
    assert listed.most_frequent(4) == ["fluss", "hund", "wald", "flüsse"]
    assert [len(listed.most_frequent(count)) for count in (0, 99)] == [0, 6]


def test_arrays_round_trip_without_pickle(listed):
    for vocabulary in (listed, Vocabulary.empty()):
        file = io.BytesIO()
        np.savez(file, **vocabulary.to_arrays("v"))
        file.seek(0)
        loaded = Vocabulary.from_arrays(np.load(file, allow_pickle=False), "v")
        for name in ("keys", "frequencies", "spellings", "lemmas"):
            assert list(getattr(loaded, name)) == list(getattr(vocabulary, name))
