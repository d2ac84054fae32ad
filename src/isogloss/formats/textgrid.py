"""Praat's TextGrid, in its long or its short text form."""

import re
from collections.abc import Iterable, Iterator

from isogloss.formats.streams import held_lines
from isogloss.formats.tiers import Annotation, Tier, speech
from isogloss.runtime.errors import CutShortError

START = re.compile(r'(?:File type *= *)?"ooTextFile[^"]*"\s*(?:Object class *= *)?"TextGrid"')
# To Praat a file is its strings and its free-standing numbers. The rest is comment.
_VALUE = re.compile(r'"((?:[^"]++|"")*+)("?)|(?<![^\s=])(-?\d[\d.eE+-]*+)(?!\S)|!.*')


def intervals(
    lines: Iterable[str], name: str, tier: str | None = None
) -> Iterator[tuple[int, str]]:
    whole = "\n".join(held_lines(lines, name))
    tiers = [Tier("")]
    numbers: list[str] = []
    line, counted, tier_class = 1, 0, ""
    header = START.search(whole)
    for value in _VALUE.finditer(whole, header.end() if header else 0):
        if value[3]:
            numbers = [*numbers[-1:], value[3]]
        if value[1] is None:
            continue
        line, counted = line + whole.count("\n", counted, value.start()), value.start()
        if not value[2]:
            cause, fix = "The TextGrid ends inside a text.", "Save it again from Praat."
            raise CutShortError(cause, fix, file=name, line=line)
        text = " ".join(value[1].replace('""', '"').split())
        if tier_class:
            # Points mark events, such as tones.
            tiers.append(Tier(text, is_dependent=tier_class == "TextTier"))
            tier_class = ""
        elif text in {"IntervalTier", "TextTier"}:
            tier_class = text
        elif text:
            tiers[-1].annotations.append(Annotation(line, text, tuple(numbers)))
    yield from speech(tiers, tier, "a TextGrid", name)
