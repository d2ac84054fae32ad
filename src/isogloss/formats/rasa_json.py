"""Rasa's training data in JSON."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from isogloss import limits
from isogloss.formats import rasa
from isogloss.formats.error_location import at
from isogloss.formats.json_text import parse_json
from isogloss.formats.rasa import Resource, Surroundings
from isogloss.formats.utterance import Utterance
from isogloss.formats.utterance_fields import carried, scalar
from isogloss.runtime.errors import IsoglossError
from isogloss.text.unicode import composed

ROOT = "rasa_nlu_data"
_EXAMPLES = "common_examples"
# For each kind of resource: its list, and the keys of its name and its entries.
_LISTS = {
    "synonym": ("entity_synonyms", "value", "synonyms"),
    "regex": ("regex_features", "name", "pattern"),
    "lookup": ("lookup_tables", "name", "elements"),
}
_GAP = re.compile(r"[\s,]*")


def read_rasa_json(text: str, name: str) -> tuple[list[Utterance], Surroundings]:
    try:
        sections = parse_json(text)
    except json.JSONDecodeError as error:
        cause, fix = f"The JSON is not valid: {error.msg}.", "Check commas, quotes, brackets."
        raise IsoglossError(cause, fix, line=error.lineno) from None
    data = sections.pop(ROOT, None) if isinstance(sections, dict) else None
    if not isinstance(data, dict) or not isinstance(data.get(_EXAMPLES), list):
        raise _misshapen("The JSON", f'{{"{ROOT}": {{"{_EXAMPLES}": [...]}}}}, or JSON lines')
    utterances, starts = [], _lines_of_examples(text)
    for example in data.pop(_EXAMPLES):
        with at(name, line := next(starts, 1)):
            utterances.append(_utterance(example, line))
    resources = tuple(one for kind in _LISTS for one in _resources(kind, data))
    return utterances, Surroundings(resources, sections | ({ROOT: data} if data else {}))


def _misshapen(what: str, shape: str) -> IsoglossError:
    return IsoglossError(f"{what} is not in Rasa's shape.", f"Write {shape}.")


def _lines_of_examples(text: str) -> Iterator[int]:
    opening = re.search(rf'"{_EXAMPLES}"\s*:\s*\[', text)
    decoder, line, counted = json.JSONDecoder(strict=False), 1, 0
    end = opening.end() if opening else len(text)
    while (gap := _GAP.match(text, end)) and text[gap.end() : gap.end() + 1] not in ("]", ""):
        line, counted = line + text.count("\n", counted, gap.end()), gap.end()
        yield line
        end = decoder.raw_decode(text, gap.end())[1]


def _utterance(example: object, line: int) -> Utterance:
    if not isinstance(example, dict) or not isinstance(example.get("text"), str):
        raise _misshapen("The example", '{"text": ..., "intent": ..., "entities": [...]}')
    text, entities = example.pop("text"), example.pop("entities", None) or []
    limits.UTTERANCE.check(len(text))
    if not isinstance(entities, list) or len(entities) > limits.UTTERANCE.most:
        raise _misshapen('"entities"', f"a list of at most {limits.UTTERANCE.most:,}")
    slots = rasa.slots_of(text, (_entity(entity, text) for entity in entities))
    intent = scalar(example.pop("intent", None), "intent").strip()
    return rasa.with_metadata(Utterance(text, intent, slots, line=line), example)


def _entity(entity: object, text: str) -> dict[str, Any]:
    if not isinstance(entity, dict) or not all(_is_whole(entity.get(k)) for k in ("start", "end")):
        raise _misshapen("An entity", '{"start": 0, "end": 3, "entity": "type"} with whole numbers')
    start, end, value = int(entity["start"]), int(entity["end"]), entity.get("value")
    if isinstance(value, str) and text[start:end] != value:
        start, end = _as_if_composed(text, start, end, value)
        words = text[start:end]
        cuts = any(0 < at < len(text) and text[at - 1 : at + 1].isalpha() for at in (start, end))
        # A synonym's value is another wording. One of this very length in the text was meant.
        other = len(value) == len(words) and value.lower() != words.lower()
        if cuts and other and (value in text or value in composed(text)):
            raise IsoglossError(
                f'The entity "{value}" has the offsets of "{words}" in "{text}".',
                'Correct "start" and "end". They count code points: an emoji is one, not two.',
            )
    return entity | {"start": start, "end": end}


def _is_whole(number: object) -> bool:
    """Whether this is a whole number, counting the 3.0 that a data frame writes for 3."""
    return type(number) is int or (type(number) is float and number.is_integer())


def _as_if_composed(text: str, start: int, end: int, value: str) -> tuple[int, int]:
    """Offsets that fit the value only where ``ä`` is one letter, in a text that has it as two."""
    if composed(text) == text or start < 0 or composed(text)[start:end] != composed(value):
        return start, end
    cuts, length = range(len(text) + 1), lambda cut: len(composed(text[:cut]))
    return bisect_right(cuts, start, key=length) - 1, bisect_right(cuts, end, key=length) - 1


def _resources(kind: str, data: dict[str, Any]) -> Iterator[Resource]:
    section, name_key, key = _LISTS[kind]
    items = data.pop(section, None) or []
    for item in items if isinstance(items, list) else [None]:
        if not isinstance(item, dict) or name_key not in item or key not in item:
            raise _misshapen(f'"{section}"', f'a list of {{"{name_key}": ..., "{key}": ...}}')
        name, entries = scalar(item.pop(name_key), name_key), item[key]
        if kind == "lookup" and isinstance(entries, str):
            # The name of a file with the entries. It is passed on and never opened.
            yield Resource(kind, name, (), item)
            continue
        del item[key]
        listed = entries if isinstance(entries, list) else [entries]
        yield Resource(kind, name, tuple(scalar(entry, key) for entry in listed), item)


def rasa_json(utterances: Iterable[Utterance], around: Surroundings) -> Iterator[str]:
    data: dict[str, Any] = {_EXAMPLES: [_example(utterance) for utterance in utterances]}
    for kind, (section, name_key, key) in _LISTS.items():
        data[section] = [
            {name_key: one.name, key: entries, **one.extra}
            for one in around.resources
            if one.kind == kind
            for entries in (one.entries if kind == "regex" else [one.entries])
        ]
    sections = dict(around.sections)
    whole = {ROOT: data | sections.pop(ROOT, {})} | sections
    yield json.dumps(whole, ensure_ascii=False, indent=2) + "\n"


def _example(utterance: Utterance) -> dict[str, Any]:
    entities = [
        {"start": slot.start, "end": slot.end, "value": utterance.value(slot), **entity}
        for slot in utterance.slots
        for entity in rasa.entities_of(slot)
    ]
    example = {"text": utterance.text, "intent": utterance.intent, "entities": entities}
    metadata = rasa.metadata_of(utterance, carried(utterance, {}, slots=False))
    return example if metadata is None else example | {"metadata": metadata}
