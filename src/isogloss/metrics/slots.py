"""Intent accuracy and strict span F1, in percent.

A predicted slot is right only if its type and both of its ends match a gold slot. F1 is computed
from the counts of all utterances together, so frequent slot types weigh more.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from isogloss.formats.utterance import Slot
from isogloss.metrics.bootstrap import Floats, Measurement, Score, bootstrap, percent
from isogloss.metrics.items import require_aligned

_F1 = "slot-f1|match:type+span|average:micro"
_NONE = (0, 0, 0)


class Labelled(Protocol):
    """An utterance, or a prediction for one."""

    @property
    def intent(self) -> str: ...
    @property
    def slots(self) -> Sequence[Slot]: ...


@dataclass(frozen=True, slots=True)
class SlotTypeScore:
    precision: float
    recall: float
    f1: Score
    gold: int
    predicted: int


@dataclass(frozen=True, slots=True)
class SlotScores:
    #: Over the utterances that have a gold intent; None where none has.
    intent_accuracy: Score | None
    #: None where neither side has a slot.
    slot_f1: Score | None
    precision: float
    recall: float
    #: The most frequent gold type first.
    by_type: dict[str, SlotTypeScore]


def slot_counts(gold: Iterable[Slot], predicted: Iterable[Slot]) -> tuple[int, int, int]:
    """Count one utterance's hits, gold slots and predicted slots."""
    right, given = (Counter((s.type, s.start, s.end) for s in side) for side in (gold, predicted))
    return (right & given).total(), right.total(), given.total()


def span_f1(sums: Floats) -> Floats:
    """Compute F1 in percent from the sums of `slot_counts`."""
    scores: Floats = 200 * sums[:, 0] / (sums[:, 1] + sums[:, 2]).clip(min=1)
    return scores


def measure_intents(gold: Sequence[Labelled], predicted: Sequence[Labelled]) -> Measurement:
    """Measure intent accuracy over the utterances that have a gold intent."""
    pairs = zip(gold, predicted, strict=True)
    statistics = [(right.intent == given.intent, 1) for right, given in pairs if right.intent]
    return Measurement(statistics, percent, "intent-accuracy|match:exact")


def score_slots(
    gold: Sequence[Labelled], predicted: Sequence[Labelled], *, seed: int = 0, reading: str = ""
) -> SlotScores:
    """Score predictions for the same texts. Intervals resample utterances.

    `reading` says in the signatures how the slots were got from tags, if they were.

    >>> from isogloss.formats.utterance import Slot
    >>> from isogloss.nlu import Prediction
    >>> gold = [Prediction("call", (Slot("person", 4, 14),))]
    >>> scores = score_slots(gold, [Prediction("call", (Slot("person", 9, 14),))])
    >>> scores.intent_accuracy.value, scores.slot_f1.value
    (100.0, 0.0)
    """
    require_aligned(gold=gold, predicted=predicted)
    signature = f"{_F1}|{reading}" if reading else _F1
    pairs = [(right.slots, given.slots) for right, given in zip(gold, predicted, strict=True)]
    counts = [slot_counts(*pair) for pair in pairs]
    overall = _score(counts, signature, seed)

    typed: dict[str, list[tuple[int, int, int]]] = {}
    for position, pair in enumerate(pairs):
        for name in {slot.type for side in pair for slot in side}:
            if name not in typed:
                typed[name] = [_NONE] * len(pairs)
            own = ([slot for slot in side if slot.type == name] for side in pair)
            typed[name][position] = slot_counts(*own)
    by_type = {name: _score(own, signature, seed) for name, own in typed.items()}

    intents = measure_intents(gold, predicted)
    return SlotScores(
        intent_accuracy=intents.score(seed) if intents.statistics else None,
        slot_f1=overall.f1 if by_type else None,
        precision=overall.precision,
        recall=overall.recall,
        by_type=dict(sorted(by_type.items(), key=lambda entry: (-entry[1].gold, entry[0]))),
    )


def _score(counts: Sequence[tuple[int, int, int]], signature: str, seed: int) -> SlotTypeScore:
    hits, gold, predicted = (sum(column) for column in zip(*counts, strict=True))
    return SlotTypeScore(
        precision=100 * hits / max(predicted, 1),
        recall=100 * hits / max(gold, 1),
        f1=bootstrap(counts, span_f1, seed=seed, signature=signature),
        gold=gold,
        predicted=predicted,
    )
