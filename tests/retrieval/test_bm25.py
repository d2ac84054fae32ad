from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.retrieval.bm25 import K1, B, Bm25
from isogloss.retrieval.search_forms import terms

texts = st.lists(st.sampled_from("abcde"), max_size=6)


@given(st.lists(texts, min_size=1, max_size=6), texts)
def test_scores_follow_the_formula(documents, query):
    average = sum(map(len, documents)) / len(documents)

    def score(term, document):
        holders, count = sum(term in other for other in documents), document.count(term)
        idf = log(1 + (len(documents) - holders + 0.5) / (holders + 0.5))
        return idf * count / (count + K1 * (1 - B + B * len(document) / average))

    expected = [sum(score(t, d) for t in query if t in d) for d in documents]
    assert list(Bm25(documents).scores(query)) == pytest.approx(expected, rel=1e-5)


def test_a_word_in_most_documents_still_counts():
    assert list(Bm25([["a"], ["a"], ["b"]]).scores(["a"]) > 0) == [True, True, False]


@pytest.mark.parametrize("word", ["ন", "কিন্তু"])
def test_words_with_vowel_signs_or_one_letter_are_whole(word):
    index = Bm25([terms("কিন্তু আঁই ন যাই"), terms("কিনা তুই নাই")])
    assert list(index.scores(terms(word)) > 0) == [True, False]
