"""Utterances as records: MASSIVE's JSON lines, and the rows of a table of text and intent.

Slots are marked in "annot_utt", as ``weck mich um [time : neun]``, or tagged as in MultiATIS++.
"""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from isogloss import limits
from isogloss.formats import bio
from isogloss.formats import utterance_fields as extras
from isogloss.formats.delimited import unquoted
from isogloss.formats.error_location import at
from isogloss.formats.fences import is_fence
from isogloss.formats.grid import column_key
from isogloss.formats.jsonl import Record, json_line
from isogloss.formats.utterance import Slot, Utterance
from isogloss.formats.utterance_fields import CARRIED, scalar
from isogloss.runtime.errors import IsoglossError, quoted

_log = logging.getLogger(__name__)
_SLOT = re.compile(r"\[(?>([^\[\]]+?) : )([^\[\]]*+)\]|\[([^\[\]:]++):([^\[\]]*+)\]")
_SHAPE = 'Write each slot as "[type : words]", and never one inside another.'
# MASSIVE's keys, each with the names that tables have for it. An earlier name wins.
_NAMES = {
    "id": "id u_id",
    "intent": "intent intent_name intent_label label_text label category class",
    "utt": "utt text utterance sentence example phrase query question message instruction input",
    "annot_utt": "annot_utt",
    "slot_labels": "slot_labels",
}


@lru_cache(maxsize=64)
def roles(*columns: str) -> dict[str, str]:
    """The column that holds each of MASSIVE's keys, where there is one."""
    keyed = {column_key(one).removesuffix("s"): one for one in sorted(columns)}
    return {
        role: keyed[key]
        for role, names in _NAMES.items()
        for name in reversed(names.split())
        if (key := column_key(name).removesuffix("s")) in keyed
    } | {role: role for role in _NAMES if role in columns}


def header_roles(line: str, separators: str = "\t,;|") -> set[str]:
    return set(roles(*(cell.strip(' "') for cell in re.split(f"[{separators}]", line[:2000]))))


def is_atis_header(line: str) -> bool:
    return "slot" in line.lower() and header_roles(line, "\t") >= {"utt", "slot_labels", "intent"}


def atis_rows(lines: Iterable[str], name: str) -> Iterator[tuple[int, Record]]:
    """Stream the rows of MultiATIS++, which unlike other tables is never held whole."""
    columns: list[str] = []
    for number, line in enumerate(lines, 1):
        cells = [unquoted(cell.strip()) for cell in line.split("\t")]
        if is_atis_header(line):
            columns = [cell.lower() for cell in cells[: line.rstrip().count("\t") + 1]]
        elif columns and any(cells) and not is_fence(line):
            if len(cells) < len(columns) or any(cells[len(columns) :]):
                cause = f"The header has {len(columns)} columns, but the row has {len(cells)}."
                fix = "Put one tab between columns, and none inside them."
                raise IsoglossError(cause, fix, file=name, line=number)
            yield number, dict(zip(columns, cells, strict=False))


def read_records(numbered: Iterable[tuple[int, Record]], name: str) -> Iterator[Utterance]:
    check, record = bio.TagCheck(name), Record()
    for line, record in numbered:
        with at(name, line):
            utterance = _utterance(record, line, check)
        if utterance:
            yield utterance
    check.warn()
    used = roles(*record)
    if used.get("utt", "utt") != "utt" and (left := [c for c in record if c not in used.values()]):
        _log.info("%s: read %s, and not %s.", name, quoted(used.values()), quoted(left))


def _utterance(record: Record, line: int, check: bio.TagCheck) -> Utterance | None:
    fields = dict(record)
    own = {role: fields.pop(column) for role, column in roles(*record).items()}
    text, marked, tags, spans = own.get("utt"), own.get("annot_utt"), own.get("slot_labels"), None
    if not isinstance(text if text is not None else marked, str):
        raise IsoglossError(
            f'There is no text under "text" or "utt". The fields are {quoted(record)}.',
            'A table needs a header: call its columns "text" and "intent".',
        )
    if tags is not None and text and marked is None:
        limits.UTTERANCE.check(len(text))
        tags = list(map(str, tags)) if isinstance(tags, list) else str(tags).split()
        text, spans = bio.joined(text.split())
        if len(spans) != len(tags):
            check.note(bio.UNEQUAL, line, text)
            return None
        check.check(tags, [line] * len(tags))
        slots, record = bio.slots_of(tags, spans), {}
    else:
        text, slots = _parsed(text, scalar(marked or text, '"annot_utt"'))
    intent, identifier = (scalar(own.get(key), key).strip() for key in ("intent", "id"))
    utterance = extras.with_carried(Utterance(text, intent, slots, identifier, line), fields)
    return extras.as_read(utterance, fields, record=record, spans=spans)


def _parsed(text: str | None, marked: str) -> tuple[str, tuple[Slot, ...]]:
    if text == marked:
        return marked, ()
    bare, done, found = "", 0, []
    for match in _SLOT.finditer(marked):
        kind, value = (match[1], match[2]) if match[1] else (match[3], match[4].strip())
        bare += marked[done : match.start()]
        found.append(Slot(kind.strip(), len(bare), len(bare) + len(value)))
        bare, done = bare + value, match.end()
    bare += marked[done:]
    if re.search(r"\[[^\[\]]* : ", bare) and (text is None or bare.count("[") > text.count("[")):
        raise IsoglossError(f'A slot is not closed, or slots overlap, in "{marked}".', _SHAPE)
    text = bare if text is None else text
    limits.UTTERANCE.check(len(text))
    # Languages without spaces have them around the marks only.
    slots = extras.moved_onto(text, bare, extras.checked_slots(bare, found))
    if slots is None:
        cause = f'Without its marks, "annot_utt" is "{bare}", but the text is "{text}".'
        raise IsoglossError(cause, f"Make them the same. {_SHAPE}")
    return text, slots


def record_of(utterance: Utterance, file: str) -> Record:
    """Make a record with the keys and order that the utterance was read with, or with MASSIVE's."""
    marked = extras.with_marks(
        utterance,
        lambda slot: f"[{slot.type} : {utterance.value(slot)}]",
        lambda marked: _parsed(utterance.text, marked),
        file,
    )
    old, fields = extras.origin_of(utterance).record, extras.fields_of(utterance)
    names = roles(*old)
    own = {"id": utterance.id, "intent": utterance.intent, "utt": utterance.text}
    own["annot_utt"] = marked if utterance.slots or "annot_utt" in names or not old else ""
    clashing = {key: fields.pop(key) for key in (*_NAMES, CARRIED) if key in fields}
    record = {names.get("id", "id"): "", **fields} if utterance.id else fields
    for role, value in own.items():
        key = names.get(role, role)
        if value or key in old or not (old or role == "id"):
            # A number stays a number.
            record[key] = old[key] if key in old and str(old[key]) == value else value
    if rest := extras.carried(utterance, clashing):
        record[CARRIED] = rest
    return {key: record[key] for key in old if key in record} | record


def columns_and_rows(
    utterances: Iterable[Utterance], file: str
) -> tuple[list[str], Iterator[Sequence[str]]]:
    records: list[Record] = []
    names: dict[str, str] = {}
    for record in (record_of(one, file) for one in utterances):
        # Files of one data set may have other names for the same column.
        renamed = {name: names.setdefault(role, name) for role, name in roles(*record).items()}
        records.append({renamed.get(name, name): value for name, value in record.items()})
    fullest = max(records, key=len, default={})
    columns = list({key: None for record in (fullest, *records) for key in record})
    rows = ([record.get(key, "") for key in columns] for record in records)
    return columns, ([v if isinstance(v, str) else json_line(v).strip() for v in r] for r in rows)
