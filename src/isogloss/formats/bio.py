"""Slots as one tag for each token: ``B-`` begins a slot, ``I-`` continues it, ``O`` is outside."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from isogloss.formats.utterance import Slot, Utterance
from isogloss.formats.utterance_fields import origin_of
from isogloss.runtime.errors import IsoglossError

Span = tuple[int, int]

_log = logging.getLogger(__name__)
# A no-break space holds a token together.
_TOKEN = re.compile(r"\S+(?:[\xa0\u202f]+\S+)*")
# Each of these means a slot, so reading it as O would lose one.
_BROKEN = re.compile(r"|[BI]-?|[BI][_:].*|[biESLU]-.*")
_FOREIGN = "tag{s} not BIO, read as O"
_STRAY = "tag{s} with I- where no such slot is open, read as B-"
UNEQUAL = "row{s} with unequal numbers of tokens and tags, skipped"


def token_spans(utterance: Utterance) -> list[Span]:
    """Return the spans of the file's own tokens, or else cut the text at spaces and slot edges.

    A model must not see those edges: give it the utterance without its slots.

    >>> token_spans(Utterance("nach Ulm"))
    [(0, 4), (5, 8)]
    """
    origin = origin_of(utterance)
    if origin.spans is not None and origin.text == utterance.text:
        spans = list(origin.spans)
        # A row is cut only where two slots would have to share its tag.
        edges = [
            second.start
            for first, second in pairwise(utterance.slots)
            if any(start < first.end and second.start < end for start, end in spans)
        ]
    else:
        spans = [match.span() for match in _TOKEN.finditer(utterance.text)]
        edges = sorted({edge for slot in utterance.slots for edge in (slot.start, slot.end)})
    if not edges:
        return spans
    return [
        piece
        for start, end in spans
        for piece in pairwise([start, *(edge for edge in edges if start < edge < end), end])
        if not utterance.text[piece[0] : piece[1]].isspace()
    ]


def tags_of(utterance: Utterance, spans: Sequence[Span]) -> list[str]:
    """Return one tag for each span. A span that is partly in a slot counts as in it.

    >>> tags_of(Utterance("nach Ulm", slots=(Slot("city", 5, 8),)), [(0, 4), (5, 8)])
    ['O', 'B-city']
    """
    tags = ["O"] * len(spans)
    for slot in utterance.slots:
        prefix = "B-"
        for index, (start, end) in enumerate(spans):
            if start < slot.end and slot.start < end and tags[index] == "O":
                tags[index], prefix = prefix + slot.type, "I-"
    return tags


def slots_of(tags: Sequence[str], spans: Sequence[Span]) -> tuple[Slot, ...]:
    """Turn tags into slots leniently: an ``I-`` that continues nothing begins a slot.

    >>> [(slot.type, slot.start) for slot in slots_of(["O", "I-city"], [(0, 4), (5, 8)])]
    [('city', 5)]
    """
    slots: list[Slot] = []
    inside = ""
    for tag, (start, end) in zip(tags, spans, strict=True):
        kind = tag[2:] if tag.startswith(("B-", "I-")) else ""
        if kind and kind == inside and tag[0] == "I":
            slots[-1] = replace(slots[-1], end=end)
        elif kind:
            slots.append(Slot(kind, start, end))
        inside = kind
    return tuple(slots)


def joined(tokens: Sequence[str]) -> tuple[str, list[Span]]:
    """Join the tokens with single spaces, and return the text with the span of each."""
    spans, start = [], 0
    for token in tokens:
        spans.append((start, start + len(token)))
        start += len(token) + 1
    return " ".join(tokens), spans


@dataclass(slots=True)
class TagCheck:
    """The faults in one file's tags. Published data has those that only give a warning."""

    file: str
    #: Each fault's count, and the line and the text of its first case.
    _found: dict[str, tuple[int, int, str]] = field(default_factory=dict)

    def check(self, tags: Sequence[str], lines: Sequence[int]) -> None:
        for before, tag, line in zip(["O", *tags], tags, lines, strict=False):
            if tag != "O" and _BROKEN.fullmatch(tag):
                cause = f'The tag "{tag}" is broken.' if tag else "The tag is missing."
                fix = 'Write "O", or "B-" or "I-" and the slot\'s type.'
                raise IsoglossError(cause, fix, file=self.file, line=line)
            if tag != "O" and not tag.startswith(("B-", "I-")):
                self.note(_FOREIGN, line, tag)
            elif tag[0] == "I" and before not in (tag, "B" + tag[1:]):
                self.note(_STRAY, line, tag)

    def note(self, fault: str, line: int, text: str) -> None:
        count, line, text = self._found.get(fault, (0, line, text))
        self._found[fault] = count + 1, line, text

    def warn(self) -> None:
        for fault, (count, *first) in self._found.items():
            what = f"{count:,} {fault.format(s='' if count == 1 else 's')}"
            _log.warning('%s: %s. The first is on line %d: "%s".', self.file, what, *first)
