"""Reading the answer of a user's model, which is in the shape of Rasa's /model/parse."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from isogloss.formats.utterance import Slot
from isogloss.nlu.predictor import Prediction

SHAPE = '{"intent": {"name": "…"}, "entities": [{"entity": "…", "start": 0, "end": 4}]}'
_LONGEST_QUOTE = 120


class ShapeError(Exception):
    """Why an answer cannot be read. It never quotes the answer, which may echo a secret."""


def shown(text: str) -> str:
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}…"'


def read_parse(answer: Any, text: str) -> Prediction:
    if not isinstance(answer, Mapping):
        raise ShapeError(f"it is of type {type(answer).__name__}, not an object")
    if "intent" not in answer:
        raise ShapeError('it has no "intent"')
    intent = answer["intent"]
    if isinstance(intent, Mapping):
        if "name" not in intent:
            raise ShapeError('its intent has no "name"')
        intent = intent["name"]
    # Rasa's name is null where it finds no intent.
    if not isinstance(intent, str | None):
        raise ShapeError("its intent's name is not a string")
    entities = [] if answer.get("entities") is None else answer["entities"]
    if not isinstance(entities, list | tuple):
        raise ShapeError('its "entities" are not a list')
    name = _full_intent(intent or "", answer.get("response_selector"))
    return Prediction(name, tidy_slots(map(_slot, entities), text))


def _full_intent(intent: str, selectors: Any) -> str:
    """Complete a retrieval intent, such as "faq", from the response selector: "faq/ask_name".

    Every selector answers every text, so it counts only for an intent that is listed as a retrieval
    intent. As in Rasa's dialogues, the intent's own selector goes before the default one.
    """
    listed = _inside(selectors, "all_retrieval_intents")
    if not isinstance(listed, list | tuple) or intent not in listed:
        return intent
    own = intent if intent in selectors else "default"
    key = _inside(selectors, own, "response", "intent_response_key")
    return key if key and isinstance(key, str) else intent


def _inside(value: Any, *names: str) -> Any:
    for name in names:
        value = value.get(name) if isinstance(value, Mapping) else None
    return value


def tidy_slots(slots: Iterable[Slot], text: str) -> tuple[Slot, ...]:
    """Sort the slots and trim the spaces at their edges.

    Of slots that overlap, the first is kept: a Rasa pipeline with several extractors lists an
    entity once for each of them.
    """
    kept: list[Slot] = []
    for slot in slots:
        if not 0 <= slot.start <= slot.end <= len(text):
            raise ShapeError(
                f"a slot runs from {slot.start} to {slot.end} in a text of {len(text)} characters"
            )
        value = text[slot.start : slot.end]
        start, end = slot.end - len(value.lstrip()), slot.start + len(value.rstrip())
        if start < end and all(end <= other.start or other.end <= start for other in kept):
            kept.append(Slot(slot.type, start, end, slot.extra))
    return tuple(sorted(kept, key=lambda slot: slot.start))


def _slot(entity: Any) -> Slot:
    name = entity.get("entity") if isinstance(entity, Mapping) else None
    if not name or not isinstance(name, str):
        raise ShapeError('an entity does not give its type as "entity"')
    offsets = entity.get("start"), entity.get("end")
    if any(isinstance(offset, bool) or not isinstance(offset, Integral) for offset in offsets):
        raise ShapeError('an entity has no whole numbers as "start" and "end"')
    return Slot(name, int(entity["start"]), int(entity["end"]))
