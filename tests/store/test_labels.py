from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isogloss.dictionary.entries import accepted
from isogloss.formats import Label, WordPair
from isogloss.store import Database, label_counts, labels


@pytest.fixture
def database():
    return Database(None)


def give(database, judged_by, label, variant="Huus", **more):
    pair = WordPair("Haus", variant, Label(label), judged_by=judged_by, judge="someone", **more)
    labels.save_labels(database, "gsw", [pair])


def settled(database):
    return [(e.variant, e.label, e.judged_by) for e in labels.entries(database, "gsw")]


def test_a_person_outranks_a_later_file_and_model(database):
    give(database, "person", "no")
    give(database, "file", "yes")
    give(database, "model", "yes")
    assert settled(database) == [("Huus", "no", "person")]


def test_among_equals_the_latest_counts(database):
    give(database, "file", "yes")
    give(database, "file", "inflected")
    assert settled(database) == [("Huus", "inflected", "file")]


def test_a_refusal_holds_against_a_model_in_any_case(database):
    give(database, "file", "no", "huus")
    give(database, "model", "yes", "Huus")
    assert settled(database) == [("huus", "no", "file")]


def test_a_models_label_is_never_gold(database):
    give(database, "model", "yes")
    assert labels.gold(database, "gsw") == labels.gold_judgements(database, "gsw") == []


def test_the_notes_of_all_who_agree_are_kept(database):
    give(database, "file", "yes", place="Bern", meaning="house")
    give(database, "file", "no", place="Basel")
    give(database, "file", "yes", place="Zug", meaning="house")
    [entry] = labels.entries(database, "gsw")
    assert (entry.place, entry.meaning) == ("Bern; Zug", "house")


def test_lookups_fold_their_word_and_take_it_as_text(database):
    give(database, "file", "yes", "Hüüs")
    assert labels.entries_of(database, "gsw", "HU\u0308U\u0308S")
    assert not labels.entries_of(database, "gsw", "%")
    assert not labels.entries_of(database, "other", "Haus")


_LABELS = st.builds(
    WordPair,
    st.sampled_from(["Haus", "haus", "a", "a'"]),
    st.sampled_from(["Huus", "huus", "b", "'b"]),
    st.sampled_from(Label),
    confidence=st.sampled_from([None, 0.4, 0.6]),
    judged_by=st.sampled_from(["model", "model", "file", "person"]),
    judge=st.sampled_from(["Anna", "Beat"]),
)


@pytest.mark.slow
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(_LABELS, min_size=10, max_size=40))
def test_the_short_cuts_agree_with_settling_every_pair(pairs):
    database = Database(None)
    labels.save_labels(database, "gsw", pairs)
    labels.save_labels(database, "other", pairs[::-2])
    every = labels.entries(database, "gsw")
    wanted = accepted(every, 0.6)
    assert accepted(labels.favoured(database, "gsw", 0.6), 0.6) == wanted
    assert accepted(labels.entries_in_pages(database, "gsw", 0.6), 0.6) == wanted
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(label_counts, "_PAGE_LABELS", 3)
        counted = label_counts.tally(database, "gsw", 0.6)
    assert counted == (Counter(entry.judged_by for entry in every), len(wanted))
