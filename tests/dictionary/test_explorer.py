from dataclasses import replace

import pytest

from isogloss import Entry, IsoglossError, Label, Workspace
from isogloss.dialects.spelling.correspondences import correspondences
from isogloss.dictionary.statistics import Counts, statistics_of
from isogloss.translate.explanations import placed
from isogloss.translate.results import Choice, joined


def test_correspondences_have_their_place_and_their_share():
    changed = [("Leiter", "Leita"), ("Mutter", "Mutta"), ("Kinder", "Kinda"), ("über", "üba")]
    rows = correspondences([*changed, ("Bier", "Bier"), ("Erde", "Erde"), ("", "x")])
    assert [(r.standard, r.dialect, r.position, r.words) for r in rows] == [("er", "a", "end", 4)]
    assert (rows[0].share, rows[0].examples) == (0.8, tuple(changed[:3]))
    assert correspondences([]) == []


def test_statistics_count_by_label_word_class_and_distance():
    rows = [
        ("Bach", "Boch", "yes", "NOUN", "model"),
        ("Bach", "Booch", "yes", "NOUN", "person"),
        ("alt", "oidn", "inflected", "ADJ", "file"),
        ("Bach", "Buach", "no", "NOUN", "model"),
    ]
    entries = [Entry("x", a, b, Label(c), 1, p, 0, by, "") for a, b, c, p, by in rows]
    found = statistics_of([*entries, replace(entries[0], variant="Bech", confidence=0.4)])
    assert found.by_word_class == [Counts("NOUN", 2, 0, 1), Counts("ADJ", 0, 1, 0)]
    assert [(c.group, c.yes, c.inflected, c.no) for c in found.by_distance] == [
        ("1", 1, 0, 1),
        ("2", 1, 0, 0),
        ("3", 0, 0, 0),
        ("4", 0, 1, 0),
    ]
    yes = found.by_label[0]
    assert (yes.lemmas, yes.variants_per_lemma, yes.distance) == (1, (2, 0), (1.5, 0.5))
    assert (found.by_models, found.unsure) == (3, 1)


def test_a_choice_is_not_placed_inside_the_text_that_is_passed_through():
    source = "🙂 http://ich.de i ja i"
    choices = [Choice("i", "ich", 16, 17, ""), Choice("ja", "", 18, 20, "")]
    translation = joined(source, [*choices, Choice("i", "ich", 21, 22, "")])
    assert [start for _, start in placed(translation)] == [16, 19, 20]


@pytest.fixture
def listed(write):
    words = "standard\tdialect\tlabel\nZeit\tZeid\tyes\nZeitung\tZeidung\tyes\nZehe\tZeich\tno\n"
    with Workspace.temporary("de") as workspace:
        workspace.add_labels(write("words.tsv", words), dialect="mine")
        yield workspace


def test_completions_come_from_both_sides_of_accepted_pairs(listed):
    complete = listed.explore().completions
    assert complete(" ZEI") == ["Zeid", "Zeidung", "Zeit", "Zeitung"]
    assert complete("zei", limit=1) == ["Zeid"]
    assert complete("") == complete("%") == complete("\ud800") == []


def test_a_repeated_correction_is_kept_once_as_the_newest(listed):
    explorer = listed.explore()
    revisions = {explorer.revision()}
    for text in ("Koa Zeid", "Kua Zeid", " Koa\nZeid"):
        record = explorer.correct("Keine Zeit", text, reviewer="Anna")
        revisions.add(explorer.revision())
    assert [pair.dialect for pair in listed.pairs()] == ["Kua Zeid", "Koa Zeid"]
    assert len(revisions) == 4
    assert listed.remove(record.id).name == "correction by Anna"
    assert [pair.dialect for pair in listed.pairs()] == ["Kua Zeid"]
    with pytest.raises(IsoglossError, match="dialect side without words"):
        explorer.correct("Keine Zeit", " - ", reviewer="Anna")


def test_a_paragraph_is_corrected_sentence_by_sentence(listed):
    correct = listed.explore().correct
    assert correct("Keine Zeit. Geh heim!", "Koa Zeid.\nGeh hoam!", reviewer="Anna").rows == 2
    assert correct("Komm her. Sofort!", "Kimm glei her!", reviewer="Anna").rows == 1
    assert [pair.dialect for pair in listed.pairs()] == ["Koa Zeid.", "Geh hoam!", "Kimm glei her!"]


def test_similar_spellings_leave_out_the_word_itself_and_what_was_refused(listed):
    def similar(word):
        return [entry.variant for entry in listed.similar(word)]

    assert similar("Zeidong") == similar("zietung") == ["Zeidung"]
    assert similar("Zeidung") == similar("Zeich") == similar("Haus") == similar("\ud800") == []
    listed.review().decide("Anna", "Zeitung", "Zeidong", "no")
    assert similar("Zeidong") == []
