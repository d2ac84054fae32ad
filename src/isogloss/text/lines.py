"""A sentence as its words, with one symbol for whatever stands between two of them."""

from functools import lru_cache
from typing import NamedTuple, Self

from isogloss.text.tokens import word_spans
from isogloss.text.unicode import clean, fold

#: What may stand between two words, beside nothing but space.
STOP, QUESTION, PAUSE, VERBATIM = "<.>", "<?>", "<,>", "<#>"
#: Stands in for code, a path or a placeholder that has been masked.
OBJECT = "\ufffc"
_QUOTES = " \t\u00a0\"„“”«»‚‘’'*_[]"


class Line(NamedTuple):
    """`gaps[i]` stands before word `i`, and the last gap after them all."""

    words: list[str]
    keys: list[str]
    gaps: list[str]

    @classmethod
    def of(cls, text: str) -> Self:
        spans = word_spans(text)
        words = [clean(text[left:right]) for left, right in spans]
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        gaps = [gap(text[edges[at] : edges[at + 1]]) for at in range(0, len(edges), 2)]
        gaps[0], gaps[-1] = STOP, QUESTION if gaps[-1] == QUESTION else STOP
        return cls(words, [fold(word) for word in words], gaps)

    def items(self) -> list[str]:
        """The words and the gaps after them, in order."""
        pairs = zip(self.words, self.gaps[1:], strict=False)
        return [item for pair in pairs for item in pair if item]


@lru_cache(1024)
def gap(text: str) -> str:
    """The symbol for the text between two words. Quotation marks and emphasis count as space."""
    if not text.strip(_QUOTES).strip():
        return ""
    if "?" in text or "؟" in text:
        return QUESTION
    if OBJECT in text or any(map(str.isalnum, text)):
        return VERBATIM
    return STOP if any(mark in text for mark in ".!।৷") else PAUSE
