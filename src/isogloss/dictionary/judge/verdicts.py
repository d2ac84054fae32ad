"""What a judge says of a pair."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from isogloss.formats import Label


class Verdict(NamedTuple):
    label: Label
    #: The probability that this label is the right one.
    confidence: float


def likeliest(probabilities: NDArray[Any], labels: Sequence[Label]) -> list[Verdict]:
    """One verdict for each row of probabilities, whose columns are `labels`."""
    places, highest = probabilities.argmax(axis=1).tolist(), probabilities.max(axis=1).tolist()
    return [Verdict(labels[place], share) for place, share in zip(places, highest, strict=True)]
