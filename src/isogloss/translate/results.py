"""What a translator returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from isogloss.text import clean, fold


class Reason(StrEnum):
    #: The user's own word pairs.
    DICTIONARY = "dictionary"
    #: A built-in dialect's word table.
    TABLE = "table"
    #: A whole sentence of the user's pairs, or an answer in its sentence; what these have taught.
    MEMORY = "memory"
    PHRASE = "phrase"
    #: What the dialect's raw text suggests, or a mined entry that a model accepted.
    MINED = "mined"
    #: The sentence pairs of the workspace's other dialects.
    SISTER = "sister"
    #: A known word that is spelt nearly alike, or a known stem with an ending.
    ANALOGY = "analogy"
    #: The spelling model.
    SPELLING = "spelling"
    #: The word, or its sentence, is standard already.
    STANDARD = "standard"
    NAME = "name"
    KEEP = "keep"
    #: The word is not in the language's script.
    SCRIPT = "script"
    #: Nothing is known that fits better than the word itself.
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Alternative:
    text: str
    probability: float


@dataclass(frozen=True, slots=True)
class Choice:
    """What became of one word or phrase. `start` and `end` point into the source text."""

    source: str
    text: str
    start: int
    end: int
    reason: str
    #: The candidates that were weighed, likeliest first, by their probability in this sentence.
    alternatives: tuple[Alternative, ...] = ()

    @property
    def probability(self) -> float:
        """Of what was written; 1 where nothing was weighed."""
        key = fold(self.text)
        own = sum(other.probability for other in self.alternatives if fold(other.text) == key)
        return own if self.alternatives else 1.0


@dataclass(frozen=True, slots=True)
class Translation:
    source: str
    text: str
    choices: tuple[Choice, ...] = ()
    #: Towards the standard: whether any of its sentences was taken for dialect.
    is_dialect: bool = False


def spliced(source: str, edits: Iterable[tuple[int, int, str]]) -> tuple[str, list[int]]:
    """The source with each span replaced, and where each replacement starts in it.

    A dropped word takes one of its spaces along. Two words that only an apostrophe or a capital
    kept apart get a space.
    """
    parts, starts, size, done = [""], [], 0, 0

    def add(text: str, at: int) -> None:
        nonlocal size
        if text:
            touch = _is_word(parts[-1][-1:] + text[0])
            joint = source[at - 1 : at + 1]
            is_apart = not _is_word(joint) or (joint[0].islower() and joint[1].isupper())
            parts.append(" " + text if touch and is_apart else text)
            size += len(parts[-1])

    for start, end, text in edits:
        gap, before, done = source[done:start], done, end
        if not text and gap.endswith(" ") and not source[end : end + 1].isalnum():
            gap = gap[:-1]
        elif not text and not (gap or parts[-1])[-1:].strip() and source[end : end + 1] == " ":
            done += 1
        add(gap, before)
        add(text, start)
        starts.append(size - len(text))
    add(source[done:], done)
    return "".join(parts), starts


def _is_word(two: str) -> bool:
    """Unicode counts some apostrophes as letters."""
    return len(two) == 2 and clean(two).isalnum()


def joined(source: str, choices: Sequence[Choice], is_dialect: bool = False) -> Translation:
    edits = [(own.start, own.end, own.text) for own in choices if own.text != own.source]
    return Translation(source, spliced(source, edits)[0], tuple(choices), is_dialect)
