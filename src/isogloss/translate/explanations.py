"""Translations with the workspace's sentences that stand behind each alternative."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from isogloss.formats.sentence_pair import SentencePair
from isogloss.store.corpora import Context
from isogloss.text import fold, words
from isogloss.translate import Choice, Translation

EXAMPLES_EACH = 2


@dataclass(frozen=True, slots=True)
class Attested:
    """An alternative with its evidence."""

    text: str
    #: None for a choice that was not weighed against others.
    probability: float | None
    #: Sentence pairs with the word on one side and this alternative on the other, newest first.
    pairs: tuple[SentencePair, ...]
    #: The dialect's word in the dialect's corpus.
    contexts: tuple[Context, ...]


@dataclass(frozen=True, slots=True)
class ExplainedChoice:
    source: str
    text: str
    source_start: int
    source_end: int
    #: Offsets into the translation.
    start: int
    end: int
    reason: str
    alternatives: tuple[Attested, ...]


@dataclass(frozen=True, slots=True)
class Explained:
    source: str
    text: str
    choices: tuple[ExplainedChoice, ...]


class Examples:
    """Finds the sentence pairs that hold two given phrases."""

    def __init__(self, pairs: Sequence[SentencePair]) -> None:
        self._pairs = [(_key(pair.standard), _key(pair.dialect), pair) for pair in pairs[::-1]]

    def of(self, standard: str, dialect: str) -> tuple[SentencePair, ...]:
        one, other = _key(standard), _key(dialect)
        found = (pair for left, right, pair in self._pairs if one in left and other in right)
        return tuple(islice(found, EXAMPLES_EACH))


def placed(translation: Translation) -> Iterator[tuple[Choice, int]]:
    """Each choice with its start in the translation."""
    at = done = 0
    for choice in translation.choices:
        # Only spaces differ between the texts outside the choices.
        for mark in "".join(translation.source[done : choice.start].split()):
            at = translation.text.index(mark, at) + 1
        at = translation.text.index(choice.text, at)
        yield choice, at
        at, done = at + len(choice.text), choice.end


def _key(text: str) -> str:
    return f" {' '.join(map(fold, words(text)))} "
