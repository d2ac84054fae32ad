import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.dictionary.mine.contexts import count_dialect
from isogloss.dictionary.mine.distances import nearest_by_distance
from isogloss.dictionary.mine.lemmas import count_standard, listed_lemmas
from isogloss.formats.batches import Passage, batched

WORDS = st.text("abAäনা", min_size=1, max_size=7)


def distance(a, b):
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1]


@pytest.mark.slow
@given(st.lists(WORDS, max_size=4), st.lists(WORDS, unique=True, max_size=30), st.integers(1, 8))
def test_the_nearest_words_are_those_of_brute_force(lemmas, words, count):
    for lemma, found in zip(lemmas, nearest_by_distance(lemmas, words, count), strict=True):
        assert len(set(found)) == len(found) and set(found) <= set(words)
        expected = sorted(distance(lemma, word) for word in words)[:count]
        assert [distance(lemma, word) for word in found] == expected


def test_small_blocks_and_far_words_change_nothing(monkeypatch):
    words = [a + b + c for a in "HMR" for b in ("a", "au", "auuu", "ä" * 300) for c in "stn"]
    lemmas = ["Haus", "Rat", "", "x" * 700, "Mauuun"]
    whole = nearest_by_distance(lemmas, words, 30)
    monkeypatch.setattr("isogloss.dictionary.mine.distances._BLOCK_LEMMAS", 2)
    monkeypatch.setattr("isogloss.dictionary.mine.distances._BLOCK_WORDS", 4)
    assert nearest_by_distance(lemmas, words, 30) == whole
    assert [len(set(own)) for own in whole] == [30] * 5


def test_ties_follow_the_seed_and_not_the_order_of_words():
    words = [f"{letter}aus" for letter in "bcdfgjklmnpqrstvwxz"]
    first = nearest_by_distance(["Haus"], words, 3, seed=1)
    assert first == nearest_by_distance(["Haus"], words[::-1], 3, seed=1)
    assert first != nearest_by_distance(["Haus"], words, 3, seed=2)


def test_contexts_have_fifty_characters_a_side_and_do_not_repeat():
    long = f"{'a ' * 60}Hüüs{' b' * 60}"
    counts, contexts = count_dialect(
        batched(map(Passage, [long, long, "Hu\u0308u\u0308s do", "es Hüüs"])), 2
    )
    assert (counts.occurrences["Hüüs"], counts.initial["Hüüs"]) == (4, 1)
    assert [(len(c.before), len(c.after)) for c in contexts["Hüüs"]] == [(50, 50), (0, 3)]


def test_addresses_and_numbers_are_not_counted():
    counts, _ = count_dialect(batched([Passage("null None 12:30 www.example.org ন")]), 0)
    assert set(counts.occurrences) == {"null", "None", "ন"}


def test_lemmas_gather_their_forms():
    text = ["Die Häuser sind alt.", "Wir bauen ein Haus.", "Er wohnt in einem Haus."]
    counts, lemmas = count_standard(text, "de", 100)
    assert {lemma.text: lemma.count for lemma in lemmas}["Haus"] == 3
    assert counts.lemmas["Häuser"] == "Haus"
    assert len(count_standard(text, "de", 2)[1]) == 2


@pytest.mark.slow
def test_a_word_list_gives_lemmas_with_their_case():
    texts = [lemma.text for lemma in listed_lemmas("de", 600)]
    assert len(set(texts)) == 600
    assert {"Haus", "groß", "gehen"} <= set(texts) and "Häuser" not in texts
