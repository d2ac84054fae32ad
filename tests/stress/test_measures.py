import pytest
from seqeval.metrics import f1_score

from isogloss.formats.utterance import Utterance
from isogloss.nlu import Prediction
from isogloss.rules.markup import unmarked
from isogloss.stress.costly_words import _respelt
from isogloss.stress.measures import drops, outcome, scores, slot_errors, trials_of
from isogloss.stress.results import Confusion, SlotError
from isogloss.stress.word_diff import changed_words


def trials(*rows):
    """Each row is the marked gold text, its intent, the marked answer and the answer's intent."""
    gold = [Utterance(unmarked(row[0]).text, row[1], unmarked(row[0]).slots) for row in rows]
    answers = {unmarked(row[2]).text: Prediction(row[3], unmarked(row[2]).slots) for row in rows}
    return trials_of(gold, answers)


INTACT = trials(
    ("ruf [who: Eva Lang] an", "call", "ruf [who: Eva Lang] an", "call"),
    ("spiel [what: Jazz]", "play", "spiel [what: Jazz]", "play"),
    ("ich habe Durst", "order", "ich habe Durst", "play"),
    ("stopp", "stop", "stopp", "stop"),
)
PERTURBED = trials(
    ("ruf [who: Lang Eva] an", "call", "ruf [who: Lang] [who: Eva] an", "call"),
    ("tu [what: Jazz] spielen", "play", "tu [what: Jazz] spielen", "call"),
    ("ich hab Durst", "order", "ich hab Durst", "play"),
    ("stopp", "stop", "stopp", "stop"),
)


def test_an_outcome_worked_by_hand():
    found = outcome(INTACT, PERTURBED, 0)
    assert (found.scores.intent.value, found.drop.intent.value, found.drop.intent.n) == (50, 25, 4)
    assert found.drop.slots.value == pytest.approx(60)
    assert found.drop_on_changed.intent.n == 3
    assert found.drop_on_changed.intent.value == pytest.approx(100 / 3)
    assert (found.intents_broken, found.intents_mended, found.slots_broken) == (1, 0, 1)
    assert found.success_rate == pytest.approx(100 / 3)
    assert found.confusions == (Confusion("play", "call", 0, 1),)
    assert [own.perturbed for own in found.failures] == ["tu Jazz spielen", "ruf Lang Eva an"]
    assert found.failures[1].predicted.slots == (("who", "Lang"), ("who", "Eva"))


def test_a_mended_intent_is_no_success():
    found = outcome(PERTURBED, INTACT, 0)
    assert (found.success_rate, found.intents_mended, found.drop.intent.value) == (0, 1, -25)


def test_slot_f1_agrees_with_seqeval():
    gold = [["O", "B-who", "I-who", "O"], ["O", "B-what", "O"]]
    predicted = [["O", "B-who", "B-who", "O"], ["O", "B-what", "O"]]
    assert scores(PERTURBED, 0).slots.value == pytest.approx(100 * f1_score(gold, predicted))


def test_the_mean_counts_a_rule_that_never_fired():
    mean = drops(INTACT, [PERTURBED, INTACT], 0)
    assert (mean.intent.value, mean.slots.value) == pytest.approx((12.5, 30))


def test_intervals_are_paired():
    found = outcome(INTACT, INTACT, 0)
    assert found.scores.intent.low < found.scores.intent.high
    assert (found.drop.intent.low, found.drop.intent.high) == (0, 0)
    assert found.drop_on_changed.intent is found.success_rate is None


def test_labels_that_the_set_lacks_are_not_scored():
    assert scores(trials(("spiel Jazz", "play", "spiel [what: Jazz]", "play")), 0).slots is None
    assert scores(trials(("[what: Jazz]", "", "[what: Jazz]", "play")), 0).intent is None


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("tu bitte [who: Lang Eva] anrufen", []),
        ("tu bitte [who: Lang] [who: Eva] anrufen", [SlotError.BOUNDARY]),
        ("tu bitte [city: Lang Eva] anrufen", [SlotError.TYPE]),
        ("[who: tu] bitte [who: Lang Eva] anrufen", [SlotError.NEW_WORD]),
        ("tu [who: bitte] Lang Eva anrufen", [SlotError.MISSED, SlotError.SPURIOUS]),
    ],
)
def test_kinds_of_slot_error(answer, expected):
    gold = unmarked("tu bitte [who: Lang Eva] anrufen")
    assert list(slot_errors("ruf bitte Eva Lang an", gold, unmarked(answer).slots)) == expected


def test_a_capital_is_no_change():
    assert changed_words("Eva ist da.", "Die eva ist hier.") == ([(8, 10)], [(0, 3), (12, 16)])


def test_a_costly_word_is_not_shown_with_its_neighbours_spelling():
    assert _respelt("Geh in die Apotheke", "Geh Apothekn") == {"Apotheke": "Apothekn"}
