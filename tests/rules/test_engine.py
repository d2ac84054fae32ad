"""The engine's promises, on unparsed sentences."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isogloss.formats.utterance import Slot, Utterance
from isogloss.rules import Amend, Delete, Hold, Insert, Move, Perturber, Replace, Sentence, respell
from isogloss.rules.engine import apply
from isogloss.rules.markup import marked, unmarked
from isogloss.rules.respeller import respelt


def run(text, changes):
    sentence = Sentence.of(unmarked(text))
    for word in sentence.tokens:
        word.form = word.lower if word.initial else word.form
    result = apply(sentence, [("rule", change) for change in changes(sentence.tokens)])
    return marked(result.utterance), [skipped.cause for skipped in result.skipped]


@pytest.mark.parametrize(
    ("text", "changes", "expected", "skipped"),
    [
        ("an [p: Eva Roth]", lambda w: [Insert.before(w[1], "die")], "an die [p: Eva Roth]", []),
        ("an [p: Eva Roth]", lambda w: [Insert.after(w[1], "X")], "an [p: Eva X Roth]", []),
        ("an [p: Eva Roth].", lambda w: [Insert.after(w[2], "da")], "an [p: Eva Roth] da.", []),
        ("an [p: Eva Roth]", lambda w: [Move(w[2], 1)], "an [p: Roth Eva]", []),
        ("[p: a] [p: b]", lambda w: [Insert("x", 1)], "[p: a] x [p: b]", []),
        ("an [p: Eva Roth]", lambda w: [Move(w[0], 2)], "an [p: Eva Roth]", ["slot"]),
        ("an [p: Eva]", lambda w: [Delete(w[1])], "an [p: Eva]", ["slot"]),
        ("ab [t: fünf]uhr", lambda w: [Replace(w[1], "x")], "ab [t: fünf]uhr", ["slot"]),
        ("ab [t: fünf]uhr", lambda w: [Insert("so", 1)], "ab so [t: fünf]uhr", []),
        ("a b", lambda w: [Hold(w[0]), (Insert("x", 2), Delete(w[0]))], "a b", ["conflict"]),
        ("a b", lambda w: [Move(w[0], 2), Replace(w[0], "c")], "b c", []),
        ("Geh  du. Ja!", lambda w: [Insert("so", 0), Replace(w[3], "jo")], "So geh  du. Jo!", []),
        ("geh „weg“, du", lambda w: [Replace(w[2], "Fort")], "geh „fort“, du", []),
        ("so ’s ist", lambda w: [Insert("geht's", 0)], "geht’s so ’s ist", []),
        ("it’s Al's", lambda w: [Insert("y'all", 0)], "y'all it’s Al's", []),
        ("‘a’ b", lambda w: [Replace(w[-1], "b'c")], "‘a’ b'c", []),
        ("a b", lambda w: [Amend(w[0], frozenset("x"), "y"), Replace(w[0], "x")], "y b", []),
        ("a b", lambda w: [Amend(w[0], frozenset("a"), "y"), Replace(w[1], "a")], "a a", []),
        ("don't E-Mail 5pm", lambda w: [Insert("x", 2)], "don't E-Mail x 5pm", []),
    ],
)
def test_edits(text, changes, expected, skipped):
    assert run(text, changes) == (expected, skipped)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (lambda w: [Insert.before(w[1], "x"), Insert("y", 1, 999)], "a y x b c d"),
        (lambda w: [Insert.after(w[0], "x"), Insert("y", 1, -999)], "a x y b c d"),
        (lambda w: [Insert.before(w[1], "x"), Move(w[3], 1)], "a d x b c"),
        (lambda w: [Insert.before(w[1], "x"), Move(w[1], 4)], "a c d x b"),
        (lambda w: [Insert.after(w[2], "x"), Move(w[2], 0)], "c x a b d"),
        (lambda w: [Insert.before(w[1], "x"), Delete(w[1])], "a x c d"),
        (lambda w: [Insert.before_phrase(w[1:3], "x"), Move(w[2], 1)], "a x c b d"),
        (lambda w: [Insert.before_phrase(w[1:3], "x"), Move(w[1], 3)], "a x c b d"),
        (lambda w: [Move(w[2], 1), Insert("y", 1, 50)], "a y c b d"),
    ],
)
def test_what_belongs_together_stays_together_whichever_change_is_first(changes, expected):
    assert run("a b c d", changes) == (expected, [])
    assert run("a b c d", lambda words: changes(words)[::-1]) == (expected, [])


@st.composite
def edited(draw):
    """Words named by their place, slots over some of them, and any edits."""
    size = draw(st.integers(1, 8))
    cuts = sorted({0, size, *draw(st.sets(st.integers(0, size)))})
    runs = [range(*pair) for pair in zip(cuts, cuts[1:]) if draw(st.booleans())]  # noqa: B905, RUF007
    slots = tuple(Slot("t", 3 * run[0], 3 * run[-1] + 2) for run in runs)
    sentence = Sentence.of(Utterance(" ".join(f"w{n}" for n in range(size)), slots=slots))
    word, place = st.sampled_from(sentence.tokens), st.integers(0, size)
    edit = st.one_of(
        st.builds(Insert, st.just("new"), place),
        st.builds(Insert.before, word, st.just("new")),
        st.builds(Insert.after, word, st.just("new")),
        st.builds(Delete, word),
        st.builds(Move, word, place),
        word.map(lambda own: Replace(own, f"{own.text}x")),
    )
    return sentence, runs, draw(st.lists(edit, max_size=6))


@pytest.mark.slow
@settings(max_examples=400)
@given(edited())
def test_any_edits_leave_each_slot_around_its_own_words(case):
    sentence, runs, edits = case
    result = apply(sentence, [("rule", edit) for edit in edits])
    contents = [result.utterance.value(slot).split() for slot in result.utterance.slots]
    numbers = [sorted(int(word[1]) for word in own if word != "new") for own in contents]
    assert sorted(numbers) == [list(run) for run in runs]
    assert all("new" not in (own[0], own[-1]) for own in contents)
    assert len(result.steps) + len(result.skipped) == len(edits)
    touched = {step.before for step in result.steps}
    untouched = [word.text for word in sentence.tokens if word.text not in touched]
    assert [word for word in result.utterance.text.split() if word in untouched] == untouched


@given(st.text("ab .,'„\u2028\tন", max_size=20))
def test_a_change_alters_nothing_but_its_word(text):
    sentence = Sentence.of(Utterance(text))
    assert apply(sentence, []).utterance.text == text
    for word in sentence.tokens:
        changed = apply(sentence, [("rule", Replace(word, "z"))]).utterance.text
        assert changed == f"{text[: word.start]}z{text[word.end :]}"


def test_respelling_moves_slots_and_never_crosses_their_edges():
    spans = [(0, 3, "I"), (4, 11, "vom"), (12, 16, "Hoamat")]
    choices = [SimpleNamespace(start=start, end=end, text=text) for start, end, text in spans]
    translator = SimpleNamespace(translate_many=lambda texts: [SimpleNamespace(choices=choices)])
    [result] = respell([unmarked("Ich von [place: dem Heim]")], translator)
    assert marked(result) == "I von [place: dem Hoamat]"


def test_a_slot_follows_a_respelling_that_grows_in_lower_case():
    choices = [SimpleNamespace(start=0, end=5, text="İzmir")]
    result = respelt(unmarked("izmir um [time: acht]"), choices)
    assert result.value(result.slots[0]) == "acht"


def test_split_contractions_are_joined_only_for_english():
    def words(language):
        [sentence] = Perturber(language, []).parse([Utterance("is n't so")])
        return [word.text for word in sentence.tokens]

    assert (words("en"), words("de")) == (["is n't", "so"], ["is", "n't", "so"])
