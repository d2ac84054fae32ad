"""Respelling an utterance through a translator, with its slots intact.

The translator reports which span of the text each of its choices replaces. The choices are put in
one by one, and each slot's edges move by the change in length before them.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from isogloss.formats.utterance import Utterance


class _Choice(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def text(self) -> str: ...


class _Translation(Protocol):
    @property
    def choices(self) -> Sequence[_Choice]: ...


class Respeller(Protocol):
    """Any of the local translators."""

    def translate_many(self, texts: Sequence[str]) -> Sequence[_Translation]: ...


def respell(utterances: Sequence[Utterance], translator: Respeller) -> list[Utterance]:
    """Respell each utterance, but drop no word and leave a phrase that crosses a slot's edge."""
    done = translator.translate_many([utterance.text for utterance in utterances])
    return [respelt(own, result.choices) for own, result in zip(utterances, done, strict=True)]


def respelt(utterance: Utterance, choices: Sequence[_Choice]) -> Utterance:
    """The utterance with each choice in its place. The choices are in order and do not overlap."""
    source = utterance.text
    edges = [at for slot in utterance.slots for at in (slot.start, slot.end)]
    usable = [c for c in choices if c.text and not any(c.start < at < c.end for at in edges)]
    text, done, caseless = "", 0, source == source.lower()
    growth: list[tuple[int, int]] = []
    for choice in usable:
        new = choice.text.lower() if caseless else choice.text
        growth.append((choice.end, len(new) - (choice.end - choice.start)))
        text, done = text + source[done : choice.start] + new, choice.end

    def moved(at: int) -> int:
        return at + sum(by for end, by in growth if end <= at)

    slots = [replace(own, start=moved(own.start), end=moved(own.end)) for own in utterance.slots]
    return replace(utterance, text=text + source[done:], slots=tuple(slots))
