"""The length and quality figures of transcripts."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from isogloss.text import clean, fold, words


@dataclass(frozen=True, slots=True)
class Transcript:
    text: str
    words: int
    characters: int
    #: The share of its words that are distinct (the type-token ratio), from 0 to 1.
    complexity: float


@dataclass(frozen=True, slots=True)
class Figures:
    """The means over some transcripts."""

    words: float
    characters: float
    complexity: float


def measured(text: str) -> Transcript:
    keys = [fold(word) for word in words(text)]
    return Transcript(text, len(keys), len(clean(text)), len(set(keys)) / max(len(keys), 1))


def mean_figures(texts: Sequence[str]) -> Figures:
    each = [measured(text) for text in texts]
    return Figures(
        fmean(one.words for one in each),
        fmean(one.characters for one in each),
        fmean(one.complexity for one in each),
    )
