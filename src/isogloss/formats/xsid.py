"""xSID's CoNLL: comments, then a row of number, token, intent and tag for each token."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from isogloss import limits
from isogloss.formats import bio
from isogloss.formats import utterance_fields as extras
from isogloss.formats.error_location import at
from isogloss.formats.fences import is_fence
from isogloss.formats.jsonl import json_line
from isogloss.formats.utterance import Utterance
from isogloss.runtime.errors import IsoglossError

_log = logging.getLogger(__name__)
_EMPTY_ROW = re.compile(r"1\t\t[^\t]*\tO\s*")
_COMMENT = re.compile(r"#\s*([\w.-]+)(\s*[=:] ?)(.*)", re.DOTALL)
_NAME = re.compile(r"[\w.-]+")
_ROW = re.compile(r"\s*\d+\t[^\t]+\t[^\t]*\t(?:O|[BI]-[^\t]+)\s*")
_NOTES = "comments"
_SHAPE = "A row has a number, a token, the intent and a tag, with tabs between them."


@dataclass(slots=True)
class _Block:
    line: int
    comments: dict[str, Any] = field(default_factory=dict)
    layout: dict[str, str] = field(default_factory=dict)
    #: Comments that have no name.
    notes: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)

    @property
    def is_utterance(self) -> bool:
        return bool(self.rows) or "text" in self.comments or "intent" in self.comments


def is_xsid(head: Sequence[str]) -> bool:
    first = next((line for line in head if line.strip() and not line.startswith("#")), "")
    named = any(re.match(r"#\s*intent\s*[=:]", line) for line in head)
    return bool(_ROW.fullmatch(first) or (named and re.match(r"\s*1\s", first)))


def read_xsid(lines: Iterable[str], name: str) -> Iterator[Utterance]:
    check = bio.TagCheck(name)
    for block in _blocks(lines, name):
        with at(name, block.line):
            utterance = _utterance(block, check)
        yield utterance
    check.warn()


def _blocks(lines: Iterable[str], name: str) -> Iterator[_Block]:
    block = _Block(0)
    for number, raw in enumerate(lines, 1):
        line = raw.lstrip("\ufeff ")
        blank, comment = not line.strip() or is_fence(line), line.startswith("#")
        # Published files give an utterance that was left untranslated one row without a token.
        if block.comments.get("text", "missing").strip() == "" and _EMPTY_ROW.fullmatch(line):
            continue
        row = [] if blank or comment else _row(line, name, number)
        # Files that were joined with cat may lack the empty line.
        if block.is_utterance if blank else block.rows and (comment or row[0] == "1"):
            yield block
            block = _Block(0)
        if blank:
            continue
        block.line = block.line or number
        if row:
            block.rows.append(row)
            block.lines.append(number)
            # Each token has a character at least.
            limits.UTTERANCE.check(len(block.rows), name, block.line)
        elif (match := _COMMENT.fullmatch(line)) and match[1] not in block.comments:
            block.layout[match[1]], block.comments[match[1]] = match[2], match[3]
        else:
            block.notes.append(line)
    if block.is_utterance:
        yield block


def _row(line: str, name: str, number: int) -> list[str]:
    cells = [cell.strip() for cell in line.rstrip().split("\t" if "\t" in line else None)]
    if len(cells) != 4:
        cause = f"The row has {len(cells)} column{'' if len(cells) == 1 else 's'}, not 4."
    elif not cells[0].isdecimal():
        cause = f'The row starts with "{cells[0]}", not with a number.'
    elif not cells[1]:
        cause = "The row has a tag but no token."
    else:
        return cells
    raise IsoglossError(cause, _SHAPE, file=name, line=number)


def _utterance(block: _Block, check: bio.TagCheck) -> Utterance:
    fields = block.comments
    if not block.rows and fields.get("text", "missing").strip():
        raise IsoglossError("The utterance has no rows of tokens.", _SHAPE)
    intent = fields.pop("intent", "").strip() or (block.rows[0][2] if block.rows else "")
    for row, line in zip(block.rows, block.lines, strict=True):
        if row[2] not in (intent, "_", ""):
            cause = f'The row has the intent "{row[2]}", but its utterance has "{intent}".'
            raise IsoglossError(cause, "Make them the same.", line=line)
    text, spans = bio.joined([row[1] for row in block.rows])
    tags = [row[3] for row in block.rows]
    check.check(tags, block.lines)
    slots = bio.slots_of(tags, spans)
    identifier = fields.pop("id", "").strip()
    utterance = Utterance(text, "" if intent == "_" else intent, slots, identifier, block.line)
    utterance = extras.with_carried(utterance, fields)
    if fields.get("text") == _one_line(utterance.text):
        del fields["text"]
    if block.notes:
        fields[_NOTES] = block.notes
    rows = spans if utterance.text == text else None
    return extras.as_read(utterance, fields, layout=block.layout, spans=rows)


def xsid_blocks(utterances: Iterable[Utterance], name: str) -> Iterator[str]:
    widened, first = 0, ""
    for utterance in utterances:
        spans = bio.token_spans(utterance)
        tags = bio.tags_of(utterance, spans)
        if bio.slots_of(tags, spans) != utterance.slots:
            widened, first = widened + 1, first or utterance.text
        for label in (utterance.intent, *(slot.type for slot in utterance.slots)):
            if re.search(r"[\t\r\n]", label):
                cause = f"CoNLL cannot hold the name {label!r}."
                raise IsoglossError(cause, "Rename it.", file=name)
        yield _written(utterance, spans, tags)
    if widened:
        message = '%s: slots were widened to whole tokens in %d of the utterances, first in "%s".'
        _log.warning(message, name, widened, first)


def _written(utterance: Utterance, spans: Sequence[bio.Span], tags: Sequence[str]) -> str:
    tokens = [utterance.text[start:end] for start, end in spans]
    fields = extras.fields_of(utterance)
    notes = fields.pop(_NOTES) if _are_notes(fields.get(_NOTES)) else []
    plain = {name: value for name, value in fields.items() if _fits(name, value)}
    rest = extras.carried(utterance, {name: fields[name] for name in fields if name not in plain})
    if " ".join(tokens) != utterance.text:
        rest["text"] = utterance.text
    comments = {"id": _one_line(utterance.id)} if utterance.id else {}
    comments |= {"text": _one_line(utterance.text), **plain, "intent": utterance.intent}
    if rest:
        comments[extras.CARRIED] = json_line(rest).rstrip()
    marks = extras.origin_of(utterance).layout
    ordered = {name: comments[name] for name in marks if name in comments} | comments
    lines = [*notes, *(f"# {name}{marks.get(name, ' = ')}{ordered[name]}" for name in ordered)]
    for number, (token, tag) in enumerate(zip(tokens, tags, strict=True)):
        lines.append(f"{number + 1}\t{token}\t{utterance.intent or '_'}\t{tag}")
    return "\n".join(lines) + "\n\n"


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _fits(name: str, value: object) -> bool:
    free = _NAME.fullmatch(name) and name not in ("id", "intent", extras.CARRIED)
    return bool(free) and isinstance(value, str) and value == _one_line(value)


def _are_notes(value: object) -> bool:
    return isinstance(value, list) and all(
        isinstance(note, str) and note.startswith("#") and note == _one_line(note) for note in value
    )
