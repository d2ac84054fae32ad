"""Scores and paired drops, from a model's answers to the intact and the perturbed utterances.

A drop is the intact score minus the perturbed score. Both are computed on the same resamples of the
utterances, so the interval shows the effect of the change and not the luck of the test set. Wrong
slots are also sorted by the kind of error, and the shortest failures are kept as examples.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from isogloss.formats.utterance import Slot, Utterance
from isogloss.metrics import Difference, Score
from isogloss.metrics.bootstrap import Floats, Measurement, paired_bootstrap, percent
from isogloss.metrics.slots import slot_counts
from isogloss.nlu import Prediction
from isogloss.stress.results import Answer, Confusion, Drops, Failure, Outcome, Scores, SlotError
from isogloss.text import tokenize

#: How many failures and confusions are reported for each set.
FAILURES, CONFUSIONS = 10, 10


@dataclass(frozen=True, slots=True)
class Trial:
    """An utterance with the model's answer."""

    gold: Utterance
    predicted: Prediction
    #: Each of these is a count and what it is out of. For slots it is twice the hits out of the
    #: gold and the predicted slots together, which sums to F1.
    intent: tuple[int, int]
    slots: tuple[int, int]

    @property
    def intent_right(self) -> bool:
        return self.intent[0] == self.intent[1]

    @property
    def slots_right(self) -> bool:
        return self.slots[0] == self.slots[1]


def trials_of(
    utterances: Sequence[Utterance], answers: Mapping[str, Prediction], intact: Sequence[Trial] = ()
) -> list[Trial]:
    """Pair each utterance with its answer. Labels that the set lacks are not scored.

    An utterance that no rule touched keeps its trial from `intact`.
    """
    has_slots = any(utterance.slots for utterance in utterances)
    trials = []
    for at, gold in enumerate(utterances):
        if intact and intact[at].gold is gold:
            trials.append(intact[at])
            continue
        predicted = answers[gold.text]
        if not has_slots:
            predicted = Prediction(predicted.intent)
        hits, wanted, given = slot_counts(gold.slots, predicted.slots)
        intent = (int(predicted.intent == gold.intent), 1) if gold.intent else (0, 0)
        trials.append(Trial(gold, predicted, intent, (2 * hits, wanted + given)))
    return trials


_MEASURES: dict[str, Callable[[Trial], tuple[int, int]]] = {
    "intent-accuracy": lambda trial: trial.intent,
    "slot-f1|spans:strict": lambda trial: trial.slots,
}


def scores(trials: Sequence[Trial], seed: int) -> Scores:
    found = (Measurement(list(map(of, trials)), percent, name) for name, of in _MEASURES.items())
    return Scores(*(own.score(seed) if _counts(own) else None for own in found))


def drops(intact: Sequence[Trial], perturbed: Sequence[Sequence[Trial]], seed: int) -> Drops:
    """The mean drop over the `perturbed` copies of the `intact` trials, paired by utterance."""

    def drop(name: str, of: Callable[[Trial], tuple[int, int]]) -> Difference | None:
        # Both sides of a paired test have the same width.
        before = Measurement([of(trial) * len(perturbed) for trial in intact], _mean_percent, name)
        rows = [[n for trial in own for n in of(trial)] for own in zip(*perturbed, strict=True)]
        after = Measurement(rows, _mean_percent, name)
        return paired_bootstrap(before, after, seed=seed) if _counts(before) else None

    return Drops(*(drop(name, of) for name, of in _MEASURES.items()))


def unpaired_drops(intact: Scores, other: Scores) -> Drops:
    """For two sets that share no utterances. Their errors are taken to be normal, and add up."""

    def drop(first: Score | None, second: Score | None) -> Difference | None:
        if not (first and second):
            return None
        value = first.value - second.value
        reach = math.hypot(first.high - first.low, second.high - second.low) / 2
        p = math.erfc(abs(value) * 1.96 / (reach * math.sqrt(2))) if reach else float(not value)
        return Difference(
            value, value - reach, value + reach, p, second.n, f"{first.signature}|unpaired"
        )

    return Drops(drop(intact.intent, other.intent), drop(intact.slots, other.slots))


def outcome(intact: Sequence[Trial], perturbed: Sequence[Trial], seed: int) -> Outcome:
    changed = [(a, b) for a, b in zip(intact, perturbed, strict=True) if a.gold.text != b.gold.text]
    failures = [failure for pair in changed if (failure := _failure(*pair))]
    broken = sum(failure.intent_broken for failure in failures)
    labelled = sum(bool(old.gold.intent) for old, _ in changed)
    return Outcome(
        scores=scores(perturbed, seed),
        drop=drops(intact, [perturbed], seed),
        drop_on_changed=drops([old for old, _ in changed], [[new for _, new in changed]], seed),
        intents_broken=broken,
        intents_mended=sum(new.intent_right and not old.intent_right for old, new in changed),
        slots_broken=sum(failure.slots_broken for failure in failures),
        success_rate=100 * broken / labelled if labelled else None,
        slot_errors=count_slot_errors(intact, perturbed),
        confusions=_grown_confusions(intact, perturbed),
        failures=_examples(failures),
    )


def count_slot_errors(intact: Sequence[Trial], perturbed: Sequence[Trial]) -> dict[SlotError, int]:
    counts = Counter(
        error
        for old, new in zip(intact, perturbed, strict=True)
        if not new.slots_right
        for error in slot_errors(old.gold.text, new.gold, new.predicted.slots)
    )
    return {kind: counts[kind] for kind in SlotError}


def _counts(measurement: Measurement) -> bool:
    return any(row[1] for row in measurement.statistics)


def _mean_percent(sums: Floats) -> Floats:
    means: Floats = percent(sums.reshape(-1, 2)).reshape(len(sums), -1).mean(axis=1)
    return means


def _failure(old: Trial, new: Trial) -> Failure | None:
    def answer(intent: str, slots: Sequence[Slot]) -> Answer:
        return Answer(intent, tuple((slot.type, new.gold.value(slot)) for slot in slots))

    intent, slots = old.intent_right > new.intent_right, old.slots_right > new.slots_right
    if not (intent or slots):
        return None
    gold = answer(new.gold.intent, new.gold.slots)
    predicted = answer(new.predicted.intent, new.predicted.slots)
    file = Path(old.gold.extra.get("file", "")).name or None
    return Failure(
        old.gold.line, old.gold.text, new.gold.text, gold, predicted, intent, slots, file
    )


def _examples(failures: Sequence[Failure]) -> tuple[Failure, ...]:
    """Choose broken intents and broken slots in turn, and short ones first for clarity."""
    distinct = sorted({f.perturbed: f for f in failures}.values(), key=lambda f: len(f.perturbed))
    turns = zip_longest(
        *([f for f in distinct if f.intent_broken is kind] for kind in (True, False))
    )
    return tuple(failure for turn in turns for failure in turn if failure)[:FAILURES]


def _grown_confusions(intact: Sequence[Trial], perturbed: Sequence[Trial]) -> tuple[Confusion, ...]:
    before, after = (
        Counter((t.gold.intent, t.predicted.intent) for t in trials if not t.intent_right)
        for trials in (intact, perturbed)
    )
    grown = (after - before).most_common(CONFUSIONS)
    return tuple(Confusion(*pair, before[pair], after[pair]) for pair, _ in grown)


def slot_errors(intact: str, gold: Utterance, predicted: Sequence[Slot]) -> Iterator[SlotError]:
    """Yield an error for each gold slot that was missed, and each prediction that touches none."""
    for slot in gold.slots:
        if slot in predicted:
            continue
        types = {own.type for own in predicted if _touch(own, slot.start, slot.end)}
        if slot.type in types:
            yield SlotError.BOUNDARY
        else:
            yield SlotError.TYPE if types else SlotError.MISSED
    for own in predicted:
        if not any(_touch(own, slot.start, slot.end) for slot in gold.slots):
            known = {token.text.lower() for token in tokenize(intact)}
            new = any(
                _touch(own, token.start, token.end) and token.text.lower() not in known
                for token in tokenize(gold.text)
            )
            yield SlotError.NEW_WORD if new else SlotError.SPURIOUS


def _touch(slot: Slot, start: int, end: int) -> bool:
    return slot.start < end and start < slot.end
