from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from isogloss.formats.utterance import Slot
from isogloss.translate import Choice
from isogloss.translate.normaliser.normalised_text import Edit, edited
from isogloss.translate.normaliser.word_edits import word_edits

WORDS = st.text("abßİa\u0308'য়😀", min_size=1, max_size=4)
#: A word, what follows it, and the words that replace it, if it is replaced.
PIECES = st.lists(
    st.tuples(
        WORDS,
        st.sampled_from([" ", " ", "", ", ", "  ", "\u00a0", "\n"]),
        st.none() | st.lists(WORDS, max_size=3).map(" ".join),
    ),
    max_size=7,
)


def built(pieces):
    source, edits = "", []
    for word, gap, new in pieces:
        if new is not None:
            edits.append(Edit(len(source), len(source) + len(word), new))
        source += word + gap
    return edited(source, edits)


def behind(own, part):
    start = own.text.index(part)
    return own.source[slice(*own.source_span(start, start + len(part)))]


@settings(deadline=None)
@given(PIECES)
def test_every_word_leads_back_to_its_own_characters(pieces):
    own = built(pieces)
    wanted = "".join((word if new is None else new) + gap for word, gap, new in pieces)
    assert "".join(own.text.split()) == "".join(wanted.split())
    changed = set()
    for change in own.changes:
        assert own.text[change.start : change.end] == change.text
        assert own.source[change.source_start : change.source_end] == change.source
        for at in range(change.start, change.end):
            changed.add(at)
            if own.text[at] != " ":
                assert own.source_span(at, at + 1) == (change.source_start, change.source_end)
    spans = []
    for at, mark in enumerate(own.text):
        if at not in changed and not mark.isspace():
            spans.append(own.source_span(at, at + 1))
            assert own.source[slice(*spans[-1])] == mark
    assert spans == sorted(set(spans))


@settings(deadline=None)
@given(PIECES, st.sets(st.integers(0, 30), max_size=8))
def test_slots_stay_in_order_and_apart(pieces, cuts):
    own = built(pieces)
    edges = sorted(cut for cut in cuts if cut <= len(own.text))
    slots = [Slot(str(number), *span) for number, span in enumerate(pairwise(edges))]
    moved = own.source_slots(slots)
    assert all(0 <= slot.start < slot.end <= len(own.source) for slot in moved)
    assert all(a.end <= b.start and int(a.type) < int(b.type) for a, b in pairwise(moved))
    for slot in slots:
        shares = any(c.start < slot.end and slot.start < c.end for c in own.changes)
        if own.text[slot.start : slot.end].strip() and not shares:
            assert slot.type in {kept.type for kept in moved}


def test_words_that_split_merge_and_vanish():
    own = edited(
        "fei aufm Berg auf d Nacht fei",
        [Edit(0, 3, ""), Edit(4, 8, "auf dem"), Edit(14, 25, "abends"), Edit(26, 29, "")],
    )
    assert own.text == "auf dem Berg abends"
    assert behind(own, "dem Berg") == "aufm Berg"
    assert behind(own, " abends") == "auf d Nacht"


def test_a_clitic_gets_a_space_that_the_source_lacks():
    own = edited("z'Kiel gibt's", [Edit(0, 2, "in"), Edit(11, 13, "es")])
    assert own.text == "in Kiel gibt es"
    assert (behind(own, "Kiel"), behind(own, "es")) == ("Kiel", "'s")


def test_a_split_word_goes_to_the_slot_with_most_of_it():
    own = edited("heitnacht Bonn", [Edit(0, 9, "heut nachts")])
    slots = own.source_slots([Slot("day", 0, 4), Slot("time", 5, 11), Slot("city", 12, 16)])
    assert slots == (Slot("time", 0, 9), Slot("city", 10, 14))


def test_a_phrase_is_cut_into_words():
    source = "so morn ids Büro"
    own = edited(source, word_edits(Choice(source[3:], "morgen in das Büro", 3, 16, "memory")))
    assert own.text == "so morgen in das Büro"
    assert [behind(own, part) for part in ("morgen", "das", "Büro")] == ["morn", "ids", "Büro"]


def test_a_reworded_phrase_stays_one_edit_so_that_a_slot_keeps_all_of_it():
    assert word_edits(Choice("in da Fria", "morgens", 4, 14, "phrase")) == [(4, 14, "morgens")]
    assert len(word_edits(Choice("Zoag alle", "Alle", 0, 9, "phrase"))) == 2
