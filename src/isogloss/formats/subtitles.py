"""Subtitles in SRT, WebVTT or SubStation Alpha, of which only the spoken words are read."""

import html
import logging
import re
from collections.abc import Iterable, Iterator

import regex

from isogloss import limits
from isogloss.formats.interviews import SPEAKER

logger = logging.getLogger(__name__)

_TIMING = re.compile(r"\s*+\d++:\d[\d:.,]*+\s*+--?>\s*+\d++:\d")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_TAG = re.compile(r"<rt>[^<]*+|</?[A-Za-z\d][^<>]{0,200}+(?<!<3)>|\{\\[^{}]{0,200}+\}")
#: A sound in brackets, a note for music, and the dash or the speaker's name before a turn.
_UNSPOKEN = regex.compile(rf"\[[^\[\]]{{0,40}}+\]|[♪♫]|^\s*+(?:[-–]|>>)?\s*+(?:{SPEAKER})?")
_SUBSTATION = "[script info]"
#: In SubStation, braces hold styles and comments, and what follows the style \p1 is a drawing.
_OVERRIDE = re.compile(r"\{[^{}]{0,200}?\\p[1-9][^{}]*+\}[^{]*+|\{[^{}]*+\}")
_WORD_TIME = re.compile(r"<\d\d:[\d:.]++>")


def is_subtitles(lines: list[str]) -> bool:
    timed = [at for at, line in enumerate(lines) if _TIMING.match(line)]
    if lines and lines[0].startswith("WEBVTT"):
        return True
    return bool(timed) and (timed[0] < 2 or (timed[0] < 5 and len(timed) > len(lines) / 5))


def is_substation(line: str) -> bool:
    return line.strip("\ufeff \t\r").lower() == _SUBSTATION


def cues(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    count, rolls = 0, False
    before: list[str] = []
    for number, cue in _cue_lines(lines, name):
        # Automatic captions time each word, and show each line again in the next cue.
        rolls = rolls or any(map(_WORD_TIME.search, cue))
        shown = [_UNSPOKEN.sub("", html.unescape(_TAG.sub("", line))).strip() for line in cue]
        new = shown[1:] if rolls and shown[:1] == before[-1:] else shown
        before = shown
        if text := " ".join(" ".join(new).split()):
            count += 1
            yield number, text
    logger.info(
        "%s: Read as subtitles. Cues: %d. Left out: numbers, times, speakers, sounds and markup.",
        *(name, count),
    )


def _cue_lines(lines: Iterable[str], name: str) -> Iterator[tuple[int, list[str]]]:
    cue: list[str] = []
    start = size = in_block = 0
    is_text = is_webvtt = False
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        line = line.strip("\ufeff \t\r")
        if not start and is_substation(line):
            yield from _dialogue(numbered)
        elif _TIMING.match(line):
            # The line before is the cue's number or, in WebVTT, any name for it.
            if is_text and cue and (cue[-1].isdigit() or (is_webvtt and in_block == 1)):
                cue.pop()
            yield start + 1, cue
            cue, start, size, is_text = [], number, 0, False
        elif line and not in_block:
            is_webvtt = is_webvtt or line.startswith("WEBVTT")
            is_text = bool(start) and not (is_webvtt and _NO_CUE.match(line))
        elif line and number == start + 1:
            is_text = bool(start)
        if line and is_text:
            cue.append(line)
            limits.LINE.check(size := size + len(line), name, number)
        in_block = in_block + 1 if line else 0
    yield start + 1, cue


def _dialogue(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """Yield SubStation's cues. The text is the last of the fields that the line "Format" lists."""
    commas = 9
    for number, line in lines:
        kind, _, fields = line.strip().partition(":")
        if kind == "Format" and fields.lower().endswith("text"):
            commas = fields.count(",")
        elif kind == "Dialogue":
            text = _OVERRIDE.sub("", "".join(fields.split(",", commas)[commas:]))
            yield number, re.split(r"\\[Nn]", text.replace("\\h", " "))
