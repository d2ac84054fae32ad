"""A normalised text, and the way back from it to the user's own characters."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from isogloss.formats.utterance import Slot
from isogloss.translate.results import spliced


class Edit(NamedTuple):
    """What is to stand in place of ``source[start:end]``."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Change:
    source: str
    #: Empty for a word that was dropped.
    text: str
    #: Offsets into the user's text.
    source_start: int
    source_end: int
    #: Offsets into the normalised text.
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Normalised:
    source: str
    text: str
    #: Whether any of its sentences was taken for dialect.
    is_dialect: bool = False
    #: In order. Between them, the two texts differ in spaces at most.
    changes: tuple[Change, ...] = ()

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """The user's characters behind ``text[start:end]``; a changed word counts whole."""
        places = [place for place in self._places()[max(start, 0) : max(end, 0)] if place]
        if places:
            return places[0][0], places[-1][1]
        at = max((place[1] for place in self._places()[: max(start, 0)] if place), default=0)
        return at, at

    def source_slots(self, slots: Sequence[Slot]) -> tuple[Slot, ...]:
        """Slots of `text` as slots of `source`: in order, and never overlapping."""
        if self.text == self.source:
            return tuple(slots)
        spans = self.source_spans([(slot.start, slot.end) for slot in slots])
        moved = [
            replace(slot, start=span[0], end=span[1])
            for slot, span in zip(slots, spans, strict=True)
            if span
        ]
        return tuple(sorted(moved, key=lambda slot: slot.start))

    def source_spans(self, spans: Sequence[tuple[int, int]]) -> list[tuple[int, int] | None]:
        """`source_span` for spans that must stay apart.

        A word that became several goes to the span with most of it. A span that is left with
        nothing gives None.
        """
        places = self._places()
        starts = [change.start for change in self.changes]
        ends = [change.end for change in self.changes]
        owners: dict[tuple[int, int], tuple[int, int]] = {}
        for number, (start, end) in enumerate(spans):
            for change in self.changes[bisect_right(ends, start) : bisect_left(starts, end)]:
                held = self.text[max(start, change.start) : min(end, change.end)].strip()
                word = change.source_start, change.source_end
                owners[word] = max(owners.get(word, (0, -1)), (len(held), number))
        found: list[tuple[int, int] | None] = []
        for number, (start, end) in enumerate(spans):
            own = [
                place
                for place in places[max(start, 0) : max(end, 0)]
                if place and (place not in owners or owners[place][1] == number)
            ]
            found.append((own[0][0], own[-1][1]) if own else None)
        return found

    def _places(self) -> list[tuple[int, int] | None]:
        """For each character of `text`, the source's characters behind it. A space has none."""
        places: list[tuple[int, int] | None] = []
        done = 0
        for change in (*self.changes, None):
            last = change.source_start if change else len(self.source)
            kept = (at for at in range(done, last) if not self.source[at].isspace())
            for mark in self.text[len(places) : change.start if change else None]:
                places.append(None if mark.isspace() else (at := next(kept), at + 1))
            if change:
                word = change.source_start, change.source_end
                places += [None if mark.isspace() else word for mark in change.text]
                done = change.source_end
        return places


def edited(source: str, edits: Iterable[Edit], *, is_dialect: bool = True) -> Normalised:
    """Apply edits, which are in order and apart."""
    edits = [edit for edit in edits if edit.text != source[edit.start : edit.end]]
    text, starts = spliced(source, edits)
    changes = tuple(
        Change(source[start:end], new, start, end, at, at + len(new))
        for (start, end, new), at in zip(edits, starts, strict=True)
    )
    return Normalised(source, text, is_dialect, changes)
