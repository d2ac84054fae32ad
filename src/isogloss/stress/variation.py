"""Varying an utterance's spelling at random: by a dialect's model, and by character noise.

Dialects have no fixed spelling, so a word is drawn from all of the translator's alternatives and
not only from its best one. Character noise stands in for the spellings that the translator does not
know. Both keep the slots on their words.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from random import Random
from typing import Self

import regex

from isogloss.formats.utterance import Utterance
from isogloss.rules.respeller import respelt
from isogloss.text import Kind, fold, tokenize
from isogloss.text.unicode import match_case
from isogloss.translate import Translator
from isogloss.translate.results import Choice, Reason

#: Below 1, unlikely spellings are drawn more often than the model expects: writers vary more.
_SHARPNESS = 0.5
_SHORTEST_NOISY = 3
_LETTER = regex.compile(r"(?=\p{L})\X")


def spelling_choices(utterances: Sequence[Utterance], translator: Translator) -> list[list[Choice]]:
    """Translate the utterances, and return the choice made for each word or phrase."""
    done = translator.translate_many([own.text for own in utterances])
    choices = [list(own.choices) for own in done]
    # A sentence of the user's pairs comes back in one piece, which would hide its slots' edges.
    parts = [
        (at, start, utterance.text[start:end])
        for at, utterance in enumerate(utterances)
        if utterance.slots and any(own.reason is Reason.MEMORY for own in choices[at])
        for start, end in pairwise(_edges(utterance))
    ]
    again = translator.translate_many([text for _, _, text in parts]) if parts else []
    for (at, start, _), translation in zip(parts, again, strict=True):
        choices[at] = (choices[at] if start else []) + [
            replace(own, start=start + own.start, end=start + own.end)
            for own in translation.choices
        ]
    return choices


def _edges(utterance: Utterance) -> list[int]:
    inner = (edge for slot in utterance.slots for edge in (slot.start, slot.end))
    return sorted({0, *inner, len(utterance.text)})


def sampled(
    utterance: Utterance,
    choices: Sequence[Choice],
    share: float,
    draw: Random,
    unchanged: float = 1.0,
) -> Utterance:
    """Respell about `share` of the words, each as one of the translator's alternatives.

    `unchanged` multiplies the odds for writing a word as the standard does.
    """
    due = (own for own in choices if draw.random() < share)
    return respelt(utterance, [replace(own, text=_spelling(own, draw, unchanged)) for own in due])


def _spelling(choice: Choice, draw: Random, unchanged: float) -> str:
    weights = [
        own.probability**_SHARPNESS * (unchanged if fold(own.text) == fold(choice.source) else 1)
        for own in choice.alternatives
    ]
    if not any(weights) or choice.reason in {Reason.NAME, Reason.KEEP}:
        return choice.text
    return match_case(draw.choices(choice.alternatives, weights)[0].text, choice.source)


@dataclass(frozen=True, slots=True)
class Noise:
    """Drops, doubles, replaces and inserts letters. New ones come from the data's own alphabet."""

    letters: list[str]
    cumulative: list[int]

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        counts = Counter(letter for text in texts for letter in _LETTER.findall(text.lower()))
        return cls(list(counts), list(accumulate(counts.values())))

    def added(self, utterance: Utterance, share: float, draw: Random) -> Utterance:
        """Edit one letter in about `share` of the words, sparing numbers and addresses."""
        text, choices = utterance.text, []
        for token in tokenize(text):
            if token.kind is not Kind.WORD or draw.random() >= share:
                continue
            letters = list(_LETTER.finditer(text, token.start, token.end))
            if len(letters) >= _SHORTEST_NOISY and self.letters:
                old = draw.choice(letters[1:])
                new = self._edited(old[0], draw)
                start, end = token.start, token.end
                word = text[start : old.start()] + new + text[old.end() : end]
                choices.append(Choice(text[start:end], word, start, end, Reason.SPELLING))
        return respelt(utterance, choices)

    def _edited(self, letter: str, draw: Random) -> str:
        [other] = draw.choices(self.letters, cum_weights=self.cumulative)
        other = other.upper() if letter.isupper() else other
        return draw.choice(["", letter * 2, other, letter + other])
