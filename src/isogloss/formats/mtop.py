"""MTOP: id, intent, slots, utterance, domain, locale, decoupled form and tokens, with tabs."""

import re
from collections.abc import Iterable, Iterator, Sequence

from isogloss import limits
from isogloss.formats.bio import Span
from isogloss.formats.delimited import unquoted
from isogloss.formats.error_location import at
from isogloss.formats.fences import is_fence
from isogloss.formats.json_text import parse_json
from isogloss.formats.utterance import Slot, Utterance
from isogloss.formats.utterance_fields import as_read, checked_slots
from isogloss.runtime.errors import IsoglossError

_FIELDS = ("domain", "locale", "decoupled_form", "tokens")
_START = re.compile(r'[^\t]*+\t[ "]*IN:\w+[ "]*\t|[^\s,;]*+[,;]"?IN:\w+"?[,;]')
_SHAPE = "Write MTOP's eight columns, from the id to the tokens, with tabs between them."
_SLOT = re.compile(r"(\d{1,9}):(\d{1,9}):(?:SL:)?(.+)")


def is_mtop(head: Sequence[str]) -> bool:
    """Whether this is MTOP, even if a spreadsheet has saved it with commas or semicolons."""
    return any(map(_START.match, head))


def read_mtop(lines: Iterable[str], name: str) -> Iterator[Utterance]:
    for number, line in enumerate(lines, 1):
        if line.strip() and not is_fence(line):
            with at(name, number):
                utterance = _utterance(line.rstrip().split("\t"), number)
            yield utterance


def _utterance(cells: list[str], line: int) -> Utterance:
    if len(cells) != 8:
        raise IsoglossError(f"The row needs 8 columns, but has {len(cells)}.", _SHAPE)
    if cells[7].startswith('"'):
        cells = list(map(unquoted, cells))
    identifier, intent, listed, text = cells[:4]
    limits.UTTERANCE.check(len(text))
    offsets, spans = _tokens(cells[7], text)
    # Offsets do not count the spaces that a cell was padded with later.
    if spans is None and (bare := _tokens(cells[7], text.strip()))[1] is not None:
        text, (offsets, spans) = text.strip(), bare
    found = []
    for item in filter(None, map(str.strip, listed.split(","))):
        match = _SLOT.fullmatch(item)
        if not match or not {int(match[1]), int(match[2])} <= offsets.keys():
            cause = f'The slot "{item}" is broken, or lies outside "{text}".'
            raise IsoglossError(cause, 'Write "start:end:SL:TYPE".')
        found.append(Slot(match[3], offsets[int(match[1])], offsets[int(match[2])]))
    slots = checked_slots(text, found)
    edges = {edge for span in spans or () for edge in span}
    whole = all(slot.start in edges and slot.end in edges for slot in slots)
    utterance = Utterance(text, intent.strip().removeprefix("IN:"), slots, identifier.strip(), line)
    fields = dict(zip(_FIELDS, cells[4:], strict=True))
    return as_read(utterance, fields, spans=spans if whole else None)


def _tokens(cell: str, text: str) -> tuple[dict[int, int], list[Span] | None]:
    """The character at each of the row's offsets; and the tokens, if they make up the text.

    Offsets count characters, or bytes where only that fits the row's own tokens.
    """
    try:
        record = parse_json(cell)
        listed = [
            (token, int(span["start"]), int(span["start"]) + int(span["length"]))
            for token, span in zip(record["tokens"], record["tokenSpans"], strict=True)
        ]
    except (ValueError, LookupError, TypeError, OverflowError):
        fix = 'It holds JSON with "tokens" and as many "tokenSpans".'
        raise IsoglossError("The last column is broken.", fix) from None
    characters = {index: index for index in range(len(text) + 1)}
    for offsets in (characters, {len(text[:index].encode()): index for index in characters}):
        spans = [(offsets.get(start, 0), offsets.get(end, 0)) for _, start, end in listed]
        tokens = [text[start:end] for start, end in spans]
        if tokens == [token for token, _, _ in listed]:
            complete = all(tokens) and "".join(tokens) == "".join(text.split())
            return offsets, spans if complete else None
    return characters, None
