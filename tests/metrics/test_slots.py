import random

import pytest

from isogloss import IsoglossError, score_slot_files
from isogloss.formats import Slot, Utterance
from isogloss.metrics.slots import score_slots, slot_counts

CITY = Slot("city", 5, 9)
TAGS = ["O", "O", "B-city", "I-city", "B-day", "I-day"]


def conll(*utterances):
    return "\n".join(
        f"# intent = {intent}\n"
        + "".join(f"{n}\t{word}\t{intent}\t{tag}\n" for n, (word, tag) in enumerate(rows, 1))
        for intent, rows in utterances
    )


@pytest.mark.parametrize(
    ("predicted", "counts"),
    [
        ([CITY], (1, 1, 1)),
        ([Slot("city", 5, 8)], (0, 1, 1)),
        ([Slot("name", 5, 9)], (0, 1, 1)),
        ([CITY, CITY], (1, 1, 2)),
        ([], (0, 1, 0)),
    ],
)
def test_a_hit_needs_the_type_and_both_ends(predicted, counts):
    assert slot_counts([CITY], predicted) == counts


def test_what_has_no_gold_is_not_scored():
    gold = [Utterance("a", "on"), Utterance("b")]
    scores = score_slots(gold, [Utterance("a", "on"), Utterance("b", "off")])
    assert (scores.intent_accuracy.value, scores.intent_accuracy.n) == (100, 1)
    assert scores.slot_f1 is None


@pytest.mark.slow
def test_agrees_with_seqeval_also_on_broken_tag_sequences(write):
    from seqeval.metrics import classification_report

    draw = random.Random(0)
    gold = [draw.choices(TAGS, k=draw.randint(1, 8)) for _ in range(150)]
    predicted = [[draw.choice([tag, tag, draw.choice(TAGS)]) for tag in tags] for tags in gold]
    files = [
        write(name, conll(*(("x", [(f"w{n}", t) for t in tags]) for n, tags in enumerate(side))))
        for name, side in (("gold.conll", gold), ("predicted.conll", predicted))
    ]
    scores = score_slot_files(*files)
    report = classification_report(gold, predicted, output_dict=True)
    ours = {name: (own.precision, own.recall, own.f1.value) for name, own in scores.by_type.items()}
    ours["micro avg"] = (scores.precision, scores.recall, scores.slot_f1.value)
    for name in ("city", "day", "micro avg"):
        theirs = [100 * report[name][key] for key in ("precision", "recall", "f1-score")]
        assert ours[name] == pytest.approx(theirs)
    assert scores.slot_f1.low < scores.slot_f1.value < scores.slot_f1.high
    assert "broken-tags:lenient" in scores.slot_f1.signature


def test_files_may_differ_in_format_order_and_spacing(write):
    gold = write(
        "gold.jsonl",
        '{"intent": "go", "annot_utt": "Los, nach [city : Kiel]!"}\n'
        '{"intent": "stop", "annot_utt": "Halt"}\n',
    )
    rows = [("Los", "O"), (",", "O"), ("nach", "O"), ("Kiel", "B-city"), ("!", "O")]
    predicted = write("predicted.conll", conll(("go", [("Halt", "O")]), ("go", rows)))
    scores = score_slot_files(gold, predicted)
    assert (scores.intent_accuracy.value, scores.slot_f1.value) == (50, 100)


def test_an_utterance_on_one_side_alone_is_refused(write):
    one = write("one.conll", conll(("go", [("Los", "O")])))
    two = write("two.conll", conll(("go", [("Los", "O")]), ("stop", [("Halt", "O")])))
    with pytest.raises(IsoglossError, match=r'two.conll, line 4: "Halt" has no prediction'):
        score_slot_files(two, one)
    with pytest.raises(IsoglossError, match=r'two.conll, line 4: "Halt" has no gold'):
        score_slot_files(one, two)
