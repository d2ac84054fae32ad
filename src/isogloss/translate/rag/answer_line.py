"""Reading a model's answer as one line of translation."""

import re
from typing import NamedTuple

from isogloss.llm.answer_text import unfenced, unquoted, without_thinking
from isogloss.text import sentences
from isogloss.translate.rag.prompt_text import Wording, one_line, parts

_BULLET = re.compile(r"(?:[-*•>]|#+|1[.)])\s+")


class Line(NamedTuple):
    text: str
    #: More followed, which may have been part of the translation.
    shortened: bool


def read_line(raw: str, source: str, wording: Wording) -> Line:
    """Decoration goes, unless the source has the like: then it is part of the text."""
    source = one_line(source)
    answer = raw if without_thinking(source) != source else without_thinking(raw)
    if "```" not in source:
        answer = unfenced(answer)
    lines = [line.strip() for line in answer.splitlines()]
    echo = _labelled(re.escape(wording.source))
    label = _labelled(
        "|".join([*map(re.escape, wording.target_names), parts()["reading"]["label"]])
    )
    while len(list(filter(None, lines))) > 1 and _is_preamble(lines[0], source, echo):
        del lines[0]
    kept: list[str] = []
    wanted, shortened = len(list(sentences(source))), False
    for line in lines:
        if kept and re.match(parts()["reading"]["note"], line, re.IGNORECASE):
            break
        if line and kept and (echo.match(line) or len(list(sentences(" ".join(kept)))) >= wanted):
            shortened = True
            break
        if line := _undecorated(line, source, label):
            kept.append(line)
    text = " ".join(kept)
    return Line(text if unquoted(source) != source else unquoted(text), shortened)


def _labelled(names: str) -> re.Pattern[str]:
    return re.compile(rf"[*_#\s]*(?:{names})[*_]*\s*:(?:[*_]+(?=\s|$))?\s*", re.IGNORECASE)


def _is_preamble(line: str, source: str, echo: re.Pattern[str]) -> bool:
    if line.rstrip("*_").endswith(":"):
        return ":" not in source
    courtesy = re.fullmatch(parts()["reading"]["courtesy"], line, re.IGNORECASE)
    return not line or bool(echo.match(line)) or (bool(courtesy) and line not in source)


def _undecorated(line: str, source: str, label: re.Pattern[str]) -> str:
    if not _BULLET.match(source) and (bullet := _BULLET.match(line)):
        line = line[bullet.end() :]
    # A colon that the source also has belongs to the text.
    if (found := label.match(line)) and (
        line.count(":") > source.count(":") or (found.end() == len(line) and source[-1:] != ":")
    ):
        line = line[found.end() :]
    return line
