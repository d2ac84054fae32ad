import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.dialects.spelling.edits import EditModel
from isogloss.dialects.spelling.letters import MAX_LETTERS
from isogloss.dialects.spelling.search import generate, search
from isogloss.dialects.spelling.trie import build_trie, extends_likelier_word


@given(st.sets(st.text("abক😀", min_size=1, max_size=5)))
def test_the_trie_holds_its_words_and_their_lowest_costs(words):
    keys = sorted(words)
    costs = np.array([sum(map(ord, key)) % 7 for key in keys])
    trie = build_trie(keys, costs)
    found, pending = {}, [(0, "")]
    for node, text in pending:
        below = [cost for key, cost in zip(keys, costs, strict=True) if key.startswith(text)]
        assert trie.lowest[node] == min(below, default=np.inf)
        if trie.word[node] >= 0:
            found[text] = trie.word[node]
        for child in range(trie.first[node], trie.first[node + 1]):
            pending.append((child, text + chr(trie.letter[child])))
    assert found == {key: place for place, key in enumerate(keys)}


@pytest.mark.parametrize("trained", [True, False])
@given(place=st.integers(0, 2000), slip=st.integers(0, 12))
def test_search_matches_brute_force(invented, edits, trained, place, slip):
    model = edits if trained else EditModel.edit_distance()
    keys = sorted(invented.words)
    own = np.random.default_rng(0).uniform(0, 3, len(keys))
    word = invented.respell(keys[place]) if trained else keys[place]
    word = word[:slip] + "x" + word[slip + 1 :] if slip < len(word) else word
    costs = model.costs([word] * len(keys), keys)
    (matches,) = search(model, build_trie(keys, own), [word], count=5, beam=500)
    ranks = [match.cost + own[match.parts[0]] for match in matches]
    assert ranks == sorted(ranks)
    assert ranks[0] == pytest.approx((costs + own).min(), abs=1e-3)
    assert all(match.cost >= costs[match.parts[0]] - 1e-3 for match in matches)


def test_compounds_are_found_only_on_request(edits):
    keys = ["lemi", "nuka", "somi"]
    trie = build_trie(keys, np.zeros(3))
    words = ["soamilemi", "nukasoamilemi"]
    found = search(edits, trie, words, count=3, beam=32, compounds=True)
    assert (2, 0) in [match.parts for match in found[0]]
    assert (1, 2, 0) in [match.parts for match in found[1]]
    plain = search(edits, trie, words, count=3, beam=32)
    assert not any(len(match.parts) > 1 for matches in plain for match in matches)


def test_generated_spellings_carry_their_edit_costs(edits):
    (found,) = generate(edits, ["soamilun"], count=5)
    assert min(found, key=found.get) == "somilun"
    assert list(found.values()) == pytest.approx(
        edits.costs(["soamilun"] * 5, list(found)), abs=1e-3
    )


def test_nothing_is_found_for_an_over_long_word_or_in_an_empty_list(edits):
    long = "a" * (MAX_LETTERS + 1)
    assert search(edits, build_trie([long], np.zeros(1)), [long], count=1, beam=8) == [[]]
    assert search(edits, build_trie([], np.zeros(0)), ["somi"], count=1, beam=8) == [[]]
    assert generate(edits, [long], count=2) == [{}]


def test_a_word_extends_only_a_likelier_one_and_by_a_short_ending():
    costs = {"lem": 0, "lemi": 2, "lemin": 3, "leminkar": 9, "somi": 5, "somin": 1}
    trie = build_trie(list(costs), np.array(list(costs.values())))
    keys = [*costs, "lemis", ""]
    assert np.compress(extends_likelier_word(trie, keys), keys).tolist() == ["lemin"]
