"""The fields that a file gives an utterance besides its text, intent and slots.

They pass from one format into another, so that converting loses nothing. Each utterance remembers
how it was read. If its text or intent has changed since, the fields that quote or depend on the old
one are dropped, because they would no longer be true.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from isogloss import limits
from isogloss.formats.json_text import parse_json
from isogloss.formats.utterance import Slot, Utterance
from isogloss.runtime.errors import IsoglossError

#: The key under which one format keeps what only another has a place for.
CARRIED = "isogloss"
# These quote, measure or rate the wording, so they end with it.
_OF_THE_WORDING = {"text", "slots", "entities", "judgments", "decoupled_form", "tokens"}


@dataclass(frozen=True, slots=True)
class Origin:
    """An utterance as it was read. It stands in ``extra["origin"]``."""

    text: str
    intent: str
    slots: tuple[Slot, ...]
    #: The tokens, where the file has one in each row.
    spans: Sequence[tuple[int, int]] | None = None
    #: CoNLL's comments in order, each with its separator.
    layout: Mapping[str, str] = field(default_factory=dict)
    #: Its JSON line, or its row of a table.
    record: Mapping[str, Any] = field(default_factory=dict)


def as_read(utterance: Utterance, fields: Mapping[str, Any], **shape: Any) -> Utterance:
    """`utterance` with its other fields, and with an `Origin` that later shows what was changed."""
    limits.UTTERANCE.check(len(utterance.text), line=utterance.line or None)
    origin = Origin(utterance.text, utterance.intent, utterance.slots, **shape)
    return replace(utterance, extra={**utterance.extra, "fields": fields, "origin": origin})


def origin_of(one: Utterance) -> Origin:
    return one.extra.get("origin") or Origin(one.text, one.intent, one.slots)


def fields_of(utterance: Utterance) -> dict[str, Any]:
    """The other fields that are still true."""
    fields, origin = utterance.extra.get("fields", {}), origin_of(utterance)
    stale: set[str] = set()
    if utterance.text != origin.text:
        copies = (origin.text, fields.get("text", origin.text))
        stale |= _OF_THE_WORDING | {name for name, value in fields.items() if value in copies}
    if utterance.slots != origin.slots:
        stale |= {"slots", "entities", "decoupled_form", "slot_method"}
    if utterance.intent != origin.intent:
        stale |= {"scenario", "domain", "decoupled_form"}
    return {name: value for name, value in fields.items() if name not in stale}


def carried(utterance: Utterance, fields: Mapping[str, Any], slots: bool = True) -> dict[str, Any]:
    """Collect what a format has no place for: `fields`, and Rasa's roles, values and metadata."""
    extras = [dict(slot.extra) for slot in utterance.slots] if slots else []
    rest = {"slots": any(extras) and extras, "block": utterance.extra.get("block")}
    return {key: value for key, value in (rest | {"fields": fields}).items() if value}


def with_carried(utterance: Utterance, fields: dict[str, Any]) -> Utterance:
    """The reverse of `carried`. In `fields`, the carried ones take the place of their carrier."""
    if (rest := fields.pop(CARRIED, "")) == "":
        return utterance
    try:
        rest = parse_json(rest) if isinstance(rest, str) else rest
        extras = rest.get("slots", [slot.extra for slot in utterance.slots])
        slots = [replace(s, extra={**e}) for s, e in zip(utterance.slots, extras, strict=True)]
        fields |= {**rest.get("fields", {})}
        extra = {**utterance.extra, "block": {**rest["block"]}} if "block" in rest else {}
        exact = moved_onto(text := rest.get("text", utterance.text), utterance.text, slots)
    except (ValueError, TypeError, AttributeError):
        cause = f'The field "{CARRIED}" is damaged, or does not fit the slots.'
        raise IsoglossError(cause, "Delete it.") from None
    utterance = replace(utterance, slots=tuple(slots), extra=extra or utterance.extra)
    return utterance if exact is None else replace(utterance, text=text, slots=exact)


def with_marks(
    utterance: Utterance, mark: Callable[[Slot], str], parse: Callable[[str], object], name: str
) -> str:
    """The text with each slot replaced by its `mark`, provided that `parse` gives both back."""
    marked = text = utterance.text
    for slot in reversed(utterance.slots):
        marked = marked[: slot.start] + mark(slot) + marked[slot.end :]
    with suppress(IsoglossError):
        if parse(marked) == (text, utterance.slots):
            return marked
    cause = f'This format cannot tell the brackets in "{text}" from the marks of slots.'
    raise IsoglossError(cause, "Write .json or .conll.", file=name)


def checked_slots(text: str, slots: Iterable[Slot]) -> tuple[Slot, ...]:
    """Check the slots, and return them in order and without the space at their edges."""
    trimmed = []
    for slot in slots:
        if not slot.type:
            raise IsoglossError("A slot has no type.", "Name its type.")
        value = text[slot.start : slot.end]
        if not 0 <= slot.start < slot.end <= len(text) or not value.strip():
            raise IsoglossError(
                f'The slot "{slot.type}" runs from {slot.start} to {slot.end}, which is empty or '
                f'outside the {len(text)} characters of "{text}".',
                "Correct or delete it.",
            )
        if value != value.strip():
            start = slot.end - len(value.lstrip())
            slot = replace(slot, start=start, end=start + len(value.strip()))
        trimmed.append(slot)
    trimmed.sort(key=lambda slot: slot.start)
    for first, second in pairwise(trimmed):
        if second.start < first.end:
            raise IsoglossError(
                f'The slots "{first.type}" and "{second.type}" overlap in "{text}".',
                "A character can be in one slot only: shorten or delete one of them.",
            )
    return tuple(trimmed)


def unspaced(text: str) -> str:
    """Return what stays of an utterance in every format, since some formats change its spaces."""
    return "".join(text.split())


def moved_onto(text: str, source: str, slots: Iterable[Slot]) -> tuple[Slot, ...] | None:
    """Move the trimmed slots of `source` onto `text`. Return None if more than spaces differ."""
    if text == source:
        return tuple(slots)
    if unspaced(text) != unspaced(source):
        return None
    old, new = ([at for at, mark in enumerate(one) if not mark.isspace()] for one in (source, text))
    to = dict(zip(old, new, strict=True))
    return tuple(replace(slot, start=to[slot.start], end=to[slot.end - 1] + 1) for slot in slots)


def scalar(value: object, what: str) -> str:
    """A name or an id, which JSON may give as a number."""
    if isinstance(value, dict | list):
        raise IsoglossError(f"The {what} is not text.", "Write it as one string.")
    return "" if value is None else str(value)
