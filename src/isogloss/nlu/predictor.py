"""The interface of an intent and slot model."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from typing import Protocol

from isogloss.formats.utterance import Slot
from isogloss.runtime.errors import IsoglossError


@dataclass(frozen=True, slots=True)
class Prediction:
    """A model's answer to one text. The slots are character offsets into that text.

    >>> [slot] = Prediction("call_person", (Slot("person", 4, 8),)).slots
    >>> "Ruf Anna an."[slot.start : slot.end]
    'Anna'
    """

    intent: str
    slots: tuple[Slot, ...] = ()


class Predictor(Protocol):
    def predict(self, texts: Sequence[str]) -> list[Prediction]: ...


def is_prediction(answer: object) -> bool:
    slots = getattr(answer, "slots", None)
    return (
        isinstance(getattr(answer, "intent", None), str)
        and isinstance(slots, tuple | list)
        and all(isinstance(slot, Slot) for slot in slots)
    )


@contextmanager
def users_code(failure: str, fix: str) -> Iterator[None]:
    """What a user's code prints is no result, and if it exits, it must not pass a test for that."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (IsoglossError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        reason = f"{type(error).__name__}: {error}".rstrip(".: ")
        raise IsoglossError(f"{failure}: {reason}.", fix) from error


def predict_each(predictor: Predictor, texts: Sequence[str]) -> list[Prediction]:
    """Ask a predictor, which may be the user's own, and check that each text got an answer."""
    with users_code("The model's predict(texts) failed", "Make it answer every text."):
        answers = predictor.predict(texts)
        predictions = list(answers) if isinstance(answers, Iterable) else [answers]
    if not all(map(is_prediction, predictions)):
        raise IsoglossError(
            "The model's predict(texts) gave something other than predictions.",
            "Return a list of Prediction, each with an intent's name and a tuple of Slot. "
            "Or give a function of one text, which may return the name alone.",
        )
    if len(predictions) != len(texts):
        raise IsoglossError(
            f"The model gave {len(predictions):,} predictions for {len(texts):,} texts.",
            "It must give one for each, in order.",
        )
    return predictions


def all_or_error(
    answers: Iterable[tuple[str, Prediction | IsoglossError]], texts: Sequence[str]
) -> list[Prediction]:
    """Put answers that come one by one in the order of `texts`. The first error ends it."""
    found = {}
    for text, answer in answers:
        if isinstance(answer, IsoglossError):
            raise answer
        found[text] = answer
    return [found[text] for text in texts]
