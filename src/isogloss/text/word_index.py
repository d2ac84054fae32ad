"""The tokenizer's words, found in bulk.

Nearly every run between spaces is plain: letters and digits between marks that start no address,
number or emoticon. A compiled loop reads those, and the tokenizer is asked for the rest.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
import regex

from isogloss.text.jit import Array, bounds_of, code_points, compiled
from isogloss.text.string_table import StringTable
from isogloss.text.tokens import word_spans
from isogloss.text.unicode import APOSTROPHES, clean

_LETTER, _MARK, _DIGIT, _SPACE, _GAP, _CLOSING, _STOP, _ACROSS, _OTHER = range(9)
_CLASSES = {
    _LETTER: rf"[\p{{L}}--[{APOSTROPHES}\p{{Extended_Pictographic}}]]",
    _MARK: r"\p{M}",
    _DIGIT: r"\p{Nd}",
    _SPACE: r"\s",
    _GAP: r"[(„‚»«/\-–—]",
    # No address ends in these. After a stop, anything else may belong to one, or to an emoticon.
    _CLOSING: '[,!?)"“”।]',
    _STOP: "[.:;]",
    # Markup and placeholders reach across spaces.
    _ACROSS: "[<{`]",
}
_LAST_CLASSED = 0xFFFF
_LONGEST_CACHED = 40
#: The test for a host name looks back beyond its run. These stand in for what it would see there.
_LEADS = ("", " ", "  ", ". ")
#: Most groups of words need no cleaning, and one search shows that.
_SOME_LINES = re.compile(r"(?:.*+\n){1,32}+")


@dataclass(frozen=True)
class WordIndex:
    """Every word of some sentences, in order."""

    #: The sentences in a row. Sentence `s` is ``text[bounds[s]:bounds[s + 1]]``.
    text: str
    bounds: Array
    #: Sentence `s` has the words from ``firsts[s]`` up to ``firsts[s + 1]``.
    firsts: Array
    #: Word `w` is ``text[starts[w]:ends[w]]``, and ``forms[numbers[w]]`` once it is `clean`.
    starts: Array
    ends: Array
    numbers: Array
    #: The `forms`, each with a line feed after it.
    lines: str

    @cached_property
    def forms(self) -> list[str]:
        """Return each way in which a word was written. Two of them may be equal as strings."""
        return self.lines.split("\n")[:-1]

    def counts(self) -> Array:
        """Two rows: how often each of `forms` occurs, and how often as its sentence's first."""
        opening = self.numbers[self.firsts[:-1][np.diff(self.firsts) > 0]]
        size = self.numbers.max(initial=-1) + 1
        return np.stack([np.bincount(own, minlength=size) for own in (self.numbers, opening)])

    def sentence_numbers(self) -> Array:
        """Return the number of the sentence that each word stands in."""
        return np.repeat(np.arange(len(self.firsts) - 1), np.diff(self.firsts))


def index_words(sentences: Sequence[str]) -> WordIndex:
    text, bounds = "".join(sentences), bounds_of(sentences)
    points = code_points(text)
    plain, others = _scan(points, _classes().take(points, mode="clip"), bounds)
    found = []
    for start, end, lead in others.tolist():
        edges = _known_edges if end - start <= _LONGEST_CACHED else _edges
        found += [start + offset for offset in edges(text[start:end], _LEADS[lead])]
    more = np.array(found, np.int64).reshape(-1, 2)
    places = np.searchsorted(plain[:, 0], more[:, 0])
    starts, ends = (np.insert(plain[:, side], places, more[:, side]) for side in (0, 1))
    table = StringTable(np.int32)
    numbers = table.add(points, starts, ends)
    written = table.lines().astype("<i4").tobytes().decode("utf-32-le")
    lines = "".join(map(clean, _SOME_LINES.findall(written)))
    return WordIndex(text, bounds, np.searchsorted(starts, bounds), starts, ends, numbers, lines)


def _edges(text: str, lead: str) -> list[int]:
    return [edge - len(lead) for span in word_spans(lead + text) for edge in span]


_known_edges = lru_cache(50_000)(_edges)


@cache
def _classes() -> Array:
    classes = np.full(_LAST_CLASSED + 1, _OTHER, np.uint8)
    characters = "".join(map(chr, range(_LAST_CLASSED)))
    for own, pattern in _CLASSES.items():
        for match in regex.finditer(f"{pattern}+", characters, regex.V1):
            classes[match.start() : match.end()] = own
    return classes


@compiled
def _scan(points: Array, classes: Array, bounds: Array) -> tuple[Array, Array]:
    """Start and end of the words in plain runs, and of the rest with its place in `_LEADS`."""
    room = len(points) // 2 + len(bounds)
    words, others = np.empty((room, 2), np.int64), np.empty((room, 3), np.int64)
    word_count = other_count = 0
    for sentence in range(len(bounds) - 1):
        first, last = bounds[sentence], bounds[sentence + 1]
        words_before, others_before = word_count, other_count
        at, reaches_across = first, False
        while at < last:
            run, words_before_run, is_plain, stopped = at, word_count, True, False
            while at < last and classes[at] != _SPACE:
                start, own = at, classes[at]
                at += 1
                if own <= _DIGIT:
                    highest = own
                    while at < last and classes[at] <= _DIGIT:
                        at, highest = at + 1, max(highest, classes[at])
                    if highest != _DIGIT:
                        words[word_count, 0], words[word_count, 1] = start, at
                        word_count += 1
                    is_plain &= own != _MARK and not stopped
                elif own == _STOP:
                    stopped = True
                elif own != _CLOSING:
                    is_plain &= own == _GAP and not stopped
                    reaches_across |= own == _ACROSS
            if not is_plain:
                lead = min(run - first, 2) + (run - first >= 2 and points[run - 2] == ord("."))
                others[other_count, 0], others[other_count, 1] = run, at
                others[other_count, 2] = lead
                word_count, other_count = words_before_run, other_count + 1
            at += 1
        if reaches_across:
            others[others_before, 0], others[others_before, 1] = first, last
            others[others_before, 2] = 0
            word_count, other_count = words_before, others_before + 1
    return words[:word_count], others[:other_count]
