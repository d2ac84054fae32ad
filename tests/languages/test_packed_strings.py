import pickle
from bisect import bisect_left

from hypothesis import given
from hypothesis import strategies as st

from isogloss.languages import packed_strings
from isogloss.languages.packed_strings import Packed, pack, unpack


@given(st.lists(st.text("aß\tক\r\u2028", max_size=3), max_size=8))
def test_packed_strings_read_like_their_list(strings):
    packed = Packed(pack(strings))
    assert unpack(pack(strings)) == list(packed) == strings
    assert [packed[at] for at in range(-len(packed), len(packed))] == strings * 2
    assert packed[1::2] == strings[1::2]


def test_they_are_read_in_parts_and_reach_a_worker(monkeypatch):
    monkeypatch.setattr(packed_strings, "_AT_ONCE", 2)
    strings = ["", "ä", "", "b", "ক"]
    assert list(pickle.loads(pickle.dumps(Packed(pack(strings))))) == strings


@given(st.sets(st.text("ab\t\0ßক𝔸", max_size=4), max_size=120), st.text("ab\nß𝔸", max_size=4))
def test_a_search_agrees_with_the_sorted_list(strings, wanted):
    strings = sorted(strings)
    packed = Packed.of(strings)
    assert list(map(packed.find, strings)) == list(range(len(strings)))
    if wanted not in strings:
        assert (packed.find(wanted), packed.gap(wanted)) == (-1, bisect_left(strings, wanted))


def test_a_search_crosses_blocks_but_not_strings():
    strings = [f"{number:03}" for number in range(0, 400, 2)]
    packed = Packed.of(strings)
    assert list(map(packed.find, strings)) == list(range(200))
    assert [packed.gap(f"{number:03}") for number in range(1, 400, 2)] == list(range(1, 201))
    assert [packed.find(text) for text in ("000\n002", "", "00", "\ud800")] == [-1] * 4


def test_an_edit_inserts_and_replaces():
    edited = Packed.of(["b", "ß"]).edited([0, 0, 2, 2], [0, 1, 0, 0], ["a", "", "c", "d"])
    assert list(edited) == ["a", "", "ß", "c", "d"]
