"""What Rasa's YAML and JSON share: entities, metadata, and the lists beside the examples."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from isogloss.formats import utterance_fields as extras
from isogloss.formats.utterance import Slot, Utterance

#: In a slot's `extra`: the further entities that Rasa has on the same words.
SAME_SPAN = "same_span"


@dataclass(frozen=True, slots=True)
class Resource:
    #: "synonym", "regex" or "lookup".
    kind: str
    name: str
    entries: tuple[str, ...]
    extra: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What a Rasa file holds besides its utterances."""

    resources: tuple[Resource, ...] = ()
    #: Its other top-level keys, such as "version" and "responses".
    sections: Mapping[str, Any] = field(default_factory=dict)

    def __or__(self, other: "Surroundings") -> "Surroundings":
        sections = {**other.sections, **self.sections}
        for key, value in self.sections.items():
            more = other.sections.get(key)
            if isinstance(value, list) and isinstance(more, list):
                sections[key] = value + more
            elif isinstance(value, dict) and isinstance(more, dict):
                sections[key] = more | value
        return Surroundings(self.resources + other.resources, sections)


def slots_of(text: str, entities: Iterable[Mapping[str, Any]]) -> tuple[Slot, ...]:
    """Of several entities on one span the first is the slot, and it carries the others."""
    spans: dict[tuple[int, int], Slot] = {}
    others: dict[tuple[int, int], list[dict[str, Any]]] = {}
    for entity in entities:
        extra = dict(entity)
        kind = extras.scalar(extra.pop("entity", None), "entity's name").strip()
        start, end = extra.pop("start"), extra.pop("end")
        # A value that only repeats the words would be stale once they change. A synonym is not.
        if extra.get("value") in (text[start:end], text[start:end].strip()):
            del extra["value"]
        (slot,) = extras.checked_slots(text, [Slot(kind, start, end, extra)])
        if (first := spans.setdefault(span := (slot.start, slot.end), slot)) is not slot:
            others.setdefault(span, []).append({"entity": kind, **extra})
            spans[span] = replace(first, extra={**first.extra, SAME_SPAN: others[span]})
    return extras.checked_slots(text, spans.values())


def entities_of(slot: Slot) -> list[dict[str, Any]]:
    """The reverse of `slots_of`, without the offsets."""
    first = {"entity": slot.type, **slot.extra}
    others = first.pop(SAME_SPAN) if isinstance(first.get(SAME_SPAN), list) else []
    return [first, *(other for other in others if isinstance(other, dict))]


def with_metadata(utterance: Utterance, keys: dict[str, Any]) -> Utterance:
    """Add `keys` to an utterance: the example's metadata, and keys that Rasa does not know."""
    own = keys.pop("metadata", None)
    fields = keys | (own or {} if isinstance(own, dict | None) else {"metadata": own})
    if isinstance(fields.get("id"), str | int):
        utterance = replace(utterance, id=str(fields.pop("id")))
    return extras.as_read(extras.with_carried(utterance, fields), fields)


def metadata_of(utterance: Utterance, rest: Mapping[str, Any] | None = None) -> Any:
    """The reverse of `with_metadata`; None where there is nothing to say."""
    fields = ({"id": utterance.id} if utterance.id else {}) | extras.fields_of(utterance)
    if rest:
        fields[extras.CARRIED] = rest
    if list(fields) == ["metadata"] and not isinstance(fields["metadata"], dict):
        return fields["metadata"]
    return fields or None
