"""Scoring a file of predicted intents and slots."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace

from isogloss.formats import Source, Utterance, read_utterances
from isogloss.formats.utterance_fields import moved_onto, unspaced
from isogloss.metrics.files.inputs import refuse_shared_input
from isogloss.metrics.slots import SlotScores, score_slots
from isogloss.runtime.errors import IsoglossError

#: How the readers take an I- that continues no slot: as conlleval and seqeval's default do.
_READING = "broken-tags:lenient"
_SAME = "Both files need the same utterances. If they have splits, name one with --split."


def score_slot_files(
    gold: Source,
    predicted: Source,
    *,
    split: str | None = None,
    encoding: str | None = None,
    seed: int = 0,
) -> SlotScores:
    """Score predicted intents by accuracy, and predicted slots by strict span F1.

    Utterances are paired by their text, so the files may differ in format, order and spacing.

    >>> gold = "examples/assistant_test.conll"
    >>> isogloss.score_slot_files(gold, gold).slot_f1.value
    100.0
    """
    refuse_shared_input(gold, predicted)
    right = read_utterances(gold, split=split, default_split="test", encoding=encoding).utterances
    # Predictions are often for one split alone, and then do not name it.
    given = read_utterances(predicted, default_split=split or "test", encoding=encoding).utterances
    for source, utterances in ((gold, right), (predicted, given)):
        if not any(utterance.intent or utterance.slots for utterance in utterances):
            raise IsoglossError(
                "This file has no intents or slots.",
                "Give labelled utterances, such as CoNLL, MASSIVE or Rasa.",
                file=source,
            )
    return score_slots(right, _paired(right, given, gold, predicted), seed=seed, reading=_READING)


def _paired(
    right: Sequence[Utterance], given: Sequence[Utterance], gold: Source, predicted: Source
) -> list[Utterance]:
    """The prediction for each gold utterance, with offsets into the gold text."""
    waiting: dict[str, deque[Utterance]] = defaultdict(deque)
    for utterance in given:
        waiting[unspaced(utterance.text)].append(utterance)
    counts = f"Gold utterances: {len(right):,}; predictions: {len(given):,}."
    paired = []
    for utterance in right:
        if not (candidates := waiting[unspaced(utterance.text)]):
            cause = f'"{utterance.text}" has no prediction. {counts}'
            raise IsoglossError(cause, _SAME, file=gold, line=utterance.line or None)
        found = candidates.popleft()
        slots = moved_onto(utterance.text, found.text, found.slots)
        paired.append(replace(found, text=utterance.text, slots=slots or ()))
    if spare := next((rest[0] for rest in waiting.values() if rest), None):
        cause = f'"{spare.text}" has no gold utterance. {counts}'
        raise IsoglossError(cause, _SAME, file=predicted, line=spare.line or None)
    return paired
