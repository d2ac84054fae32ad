"""Utterances with their slots written in, as in the rules' examples: ``Ruf [person: Anna] an``."""

import re

from isogloss.formats.utterance import Slot, Utterance

_SLOT = re.compile(r"\[(\w+): ([^\]]+)\]")


def unmarked(marked: str) -> Utterance:
    """Read an utterance whose slots are written into its text.

    >>> unmarked("Ruf [person: Anna] an").text
    'Ruf Anna an'
    """
    text, slots, done = "", [], 0
    for match in _SLOT.finditer(marked):
        text += marked[done : match.start()]
        slots.append(Slot(match[1], len(text), len(text) + len(match[2])))
        text, done = text + match[2], match.end()
    return Utterance(text + marked[done:], slots=tuple(slots))


def marked(utterance: Utterance) -> str:
    """Write an utterance's slots into its text."""
    text, done = "", 0
    for slot in utterance.slots:
        text += f"{utterance.text[done : slot.start]}[{slot.type}: {utterance.value(slot)}]"
        done = slot.end
    return text + utterance.text[done:]
