"""Rasa's training data in YAML, with marks such as ``[Ulm](place)`` in the examples."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from isogloss.formats import rasa
from isogloss.formats.error_location import at
from isogloss.formats.json_text import parse_json_at
from isogloss.formats.rasa import Resource, Surroundings
from isogloss.formats.safe_yaml import UNPRINTABLE, Document, dumped, inline, kind_of, line_of
from isogloss.formats.utterance import Slot, Utterance
from isogloss.formats.utterance_fields import with_marks
from isogloss.runtime.errors import IsoglossError

if TYPE_CHECKING:
    from ruamel.yaml.nodes import Node

_KINDS = ("intent", "synonym", "regex", "lookup")
_ITEM = 'Start it with "- intent:", "- synonym:", "- regex:" or "- lookup:", and add "examples: |".'
_FILE = 'Rasa\'s training data has "nlu:" and, below it, "- intent:" with "examples: |".'
_START = re.compile(r"""["']?(?:nlu["']? *: *(?:$|[#\[&])|version["']? *: *["']?\d)""")
_WORDS = re.compile(r"\[([^\[\]]*)\](?=[({]|\[\s*\{)")
_SHORT = re.compile(r"\(([^:()\[\]]*)(?::([^)]+))?\)")
_MARK = 'Write [words](type) or [words]{"entity": "type"}, and never one inside another.'


def is_rasa_yaml(head: Sequence[str]) -> bool:
    return any(map(_START.match, head)) and any("nlu" in line for line in head)


def read_rasa_yaml(content: str, name: str) -> tuple[list[Utterance], Surroundings]:
    document = Document(content, name)
    sections = {} if document.root is None else document.mapping(document.root, _FILE)
    if (nlu := sections.pop("nlu", None)) is None:
        raise IsoglossError('The file has no section "nlu".', _FILE, file=name)
    if kind_of(nlu) != "sequence" and nlu.value:
        raise document.error(nlu, 'The section "nlu" is not a list.', _FILE)
    utterances, resources = [], []
    for item in nlu.value:
        keys = document.mapping(item, _ITEM)
        kinds = [kind for kind in _KINDS if kind in keys]
        if len(kinds) != 1 or "examples" not in keys:
            raise document.error(item, "This item is not in Rasa's shape.", _ITEM)
        label = document.text(keys.pop(kinds[0])).strip()
        examples = list(_examples(document, keys.pop("examples")))
        rest = {key: document.value(node) for key, node in keys.items()}
        if kinds != ["intent"]:
            resources.append(Resource(kinds[0], label, tuple(one[1] for one in examples), rest))
            continue
        for line, marked, metadata in examples:
            with at(name, line):
                text, slots = _unmarked(marked)
                extra = {"block": rest} if rest else {}
                utterance = Utterance(text, label, slots, line=line, extra=extra)
                utterances.append(rasa.with_metadata(utterance, metadata))
    others = {key: document.value(node) for key, node in sections.items()}
    return utterances, Surroundings(tuple(resources), others)


def _examples(document: Document, node: "Node") -> Iterator[tuple[int, str, Any]]:
    """Read the line, the text and the metadata of each example."""
    if kind_of(node) == "sequence":
        for item in node.value:
            keys = {"text": item} if kind_of(item) == "scalar" else document.mapping(item)
            if (text := keys.pop("text", None)) is None:
                raise document.error(item, 'The example has no "text".', 'Write "examples: |".')
            others = {key: document.value(value) for key, value in keys.items()}
            words = document.text(text)
            quoted = getattr(text, "style", None) == '"'
            yield line_of(item), words if quoted else words.strip(), others
        return
    style = getattr(node, "style", None)
    if style == ">":
        raise document.error(node, '">" joins the examples into one.', 'Write "examples: |".')
    for offset, raw in enumerate(document.text(node).split("\n"), 1):
        line, example = line_of(node) + (offset if style == "|" else 0), raw.strip()
        if example.startswith("-"):
            yield line, example[1:].strip(), {}
        elif example and not example.startswith("#"):
            fix = 'Start each example with "- ", and keep it on one line.'
            cause = f'"{example}" is not an example.'
            raise IsoglossError(cause, fix, file=document.name, line=line)


def _unmarked(marked: str) -> tuple[str, tuple[Slot, ...]]:
    text, done, entities = "", 0, []
    while words := _WORDS.search(marked, done):
        text += marked[done : words.start()] + words[1]
        span = {"start": len(text) - len(words[1]), "end": len(text)}
        if short := _SHORT.match(marked, words.end()):
            entities.append({"entity": short[1], "value": short[2] or words[1], **span})
            done = short.end()
            continue
        try:
            value, done = parse_json_at(marked, words.end())
            entities += [one | span for one in (value if isinstance(value, list) else [value])]
        except (ValueError, TypeError):
            raise IsoglossError(f'The mark of a slot is broken in "{marked}".', _MARK) from None
    text += marked[done:]
    if re.search(r"\][({]", text):
        raise IsoglossError(f'A slot is not opened, or slots overlap, in "{marked}".', _MARK)
    return text, rasa.slots_of(text, entities)


def _marked(utterance: Utterance, name: str) -> str:
    def mark(slot: Slot) -> str:
        entities = rasa.entities_of(slot)
        long = json.dumps(entities if entities[1:] else entities[0], ensure_ascii=False)
        is_long = slot.extra or re.search(r"[:()\[\]]", slot.type)
        return f"[{utterance.value(slot)}]{long if is_long else f'({slot.type})'}"

    return with_marks(utterance, mark, _unmarked, name)


def rasa_yaml(utterances: Iterable[Utterance], around: Surroundings, name: str) -> Iterator[str]:
    sections = dict(around.sections)
    yield f"version: {inline(sections.pop('version', '3.1'))}\n\nnlu:\n"
    # An intent may stand in several items, which keeps the utterances in order.
    for (intent, rest), run in groupby(utterances, lambda u: (u.intent, u.extra.get("block", {}))):
        examples = [(_marked(one, name), rasa.metadata_of(one)) for one in run]
        yield from _item("intent", intent, rest, examples)
    for one in around.resources:
        yield from _item(one.kind, one.name, one.extra, [(entry, None) for entry in one.entries])
    if sections:
        yield "\n" + dumped(sections)


def _item(
    kind: str, name: str, rest: Mapping[str, Any], examples: Sequence[tuple[str, Any]]
) -> Iterator[str]:
    yield f"- {kind}: {inline(name)}\n"
    yield from (f"  {inline(key)}: {inline(value)}\n" for key, value in rest.items())
    if all(metadata is None and _fits_a_line(text) for text, metadata in examples):
        yield "  examples: |\n"
        yield from (f"    - {text}\n" for text, _ in examples)
        return
    yield "  examples:\n"
    for text, metadata in examples:
        words = f"|\n      {text}" if _fits_a_line(text) else inline(text)
        yield f"  - text: {words}\n"
        if metadata is not None:
            yield f"    metadata: {inline(metadata)}\n"


def _fits_a_line(text: str) -> bool:
    return bool(text) and text == text.strip() and not UNPRINTABLE.search(text)
