"""What holds across the English rules: contractions, names, and the grammar's conditions."""

import pytest

from isogloss.rules import Delete, Insert, Move, Perturber, Replace, Sentence, rules_of
from isogloss.rules.en import clitic_at
from isogloss.rules.engine import apply
from isogloss.rules.markup import marked, unmarked


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    [
        ("she’s  here", lambda w: Insert.after(w[2], "now"), "she’s  here now"),
        ("she's here", lambda w: Delete(w[1]), "she here"),
        ("she's here", lambda w: Replace(w[1], "be"), "she be here"),
        ("she's here", lambda w: Replace(w[0], "he"), "he's here"),
        ("she's here", lambda w: Move(w[1], 0), "is she here"),
        ("so she's here", lambda w: Delete(w[1]), "so is here"),
        ("say [x: she's here]", lambda w: Delete(w[2], grammatical=True), "say [x: she here]"),
        ("say [x: she's here]", lambda w: Delete(w[3]), "say [x: she's here]"),
        ("for [t: today]'s game", lambda w: Delete(w[2]), "for [t: today] game"),
    ],
)
def test_a_clitic_is_a_word_of_its_own(text, change, expected):
    sentence = Sentence.of(unmarked(text), clitic_at)
    for word in sentence.tokens:
        word.alone = "is" if word.clitic else ""
    assert marked(apply(sentence, [("rule", change(sentence.tokens))]).utterance) == expected


def rewritten(text, *numbers):
    names = [rule.name for rule in rules_of("en") if not numbers or rule.ewave in numbers]
    return marked(Perturber("en", names).perturb([unmarked(text)])[0].utterance)


COPULA, HABITUAL, CONCORD = (174, 176, 177, 178), (90,), (154,)


@pytest.mark.parametrize(
    ("numbers", "text", "expected"),
    [
        (COPULA, "They are at the gym.", "They at the gym."),
        (COPULA, "They 're at the gym.", "They at the gym."),
        (COPULA, "She 's at the gym.", "She at the gym."),
        (COPULA, "I know where they are.", None),
        (COPULA, "I am at the gym.", None),
        (COPULA, "They were at the gym.", None),
        (HABITUAL, "They are at the gym every morning.", "They be at the gym every morning."),
        (HABITUAL, "They are at the gym right now.", None),
        (CONCORD, "We don't need any stamps.", "We don't need no stamps."),
        (CONCORD, "Do we need any stamps?", None),
    ],
)
def test_a_feature_keeps_to_its_conditions(english_parser, numbers, text, expected):
    assert rewritten(text, *numbers) == (expected or text)


@pytest.mark.parametrize("apostrophe", ["'", "’", ""])
def test_any_apostrophe_serves(english_parser, apostrophe):
    expected = "the shop ain’t open" if apostrophe == "’" else "the shop ain't open"
    assert rewritten(f"the shop isn{apostrophe}t open", 155) == expected


@pytest.mark.parametrize(
    ("numbers", "text", "expected"),
    [
        (COPULA, "He is n't here [t: today]", None),
        ((155,), "He is n’t here [t: today]", "He ain’t here [t: today]"),
        (CONCORD, "I ca n't see anything", "I ca n't see nothing"),
        ((155,), "He is [x: n't here]", None),
    ],
)
def test_a_negation_in_two_tokens_is_one_word(english_parser, numbers, text, expected):
    assert rewritten(text, *numbers) == (expected or text)


@pytest.mark.parametrize(
    "slot",
    [
        "[track: She Doesn't Want Those Knives]",
        "[movie_name: there are bigger wolves than my brother and i]",
        "[artist: The Children Who Were Here]",
    ],
)
def test_no_rule_rewords_a_name(english_parser, slot):
    result = rewritten(f"My sister doesn't know {slot}, so play it.")
    assert slot in result
    assert "doesn't know" not in result
