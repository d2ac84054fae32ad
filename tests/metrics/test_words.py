import json
from dataclasses import asdict

import pytest

from isogloss.metrics import score_words
from isogloss.runtime.errors import IsoglossError


@pytest.mark.parametrize(
    ("gold", "predicted", "exact", "ignoring_case"),
    [
        ("Haus", "haus", 0, 1),
        ("Haus", "", 0, 0),
        ("Maße", "Masse", 0, 0),
        ("schön", "scho\u0308n", 1, 1),
        ("gibt's", "gibt’s", 1, 1),
        ("Zeitung", "Zei\u00adtung", 1, 1),
        ("ন\u09df", "ন\u09af\u09bc", 1, 1),
    ],
)
def test_which_spellings_count_as_right(gold, predicted, exact, ignoring_case):
    scores = score_words([gold], [predicted])
    assert (scores.exact.value, scores.ignoring_case.value) == (exact, ignoring_case)


def test_classes_come_largest_first_and_turn_into_json():
    scores = score_words(
        ["alt", "Haus", "Zeit", "und"],
        ["alt", "haus", "Zeit", "ond"],
        classes=["ADJ", "NOUN", "NOUN", ""],
    )
    plain = json.loads(json.dumps(asdict(scores)))
    assert plain["ignoring_case"]["value"] == 0.75
    assert [(name, part["exact"]["value"]) for name, part in plain["by_class"].items()] == [
        ("NOUN", 0.5),
        ("ADJ", 1),
    ]


def test_different_lengths_are_refused():
    with pytest.raises(IsoglossError, match="gold 2, predicted 1"):
        score_words(["a", "b"], ["a"])
