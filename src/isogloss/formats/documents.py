"""Recognising chats, interviews, subtitles, annotation files and marked-up text by their start."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import PurePath

from isogloss.formats import docx, elan, html_text, interviews, subtitles, textgrid, whatsapp

#: Takes a file's lines and its name. Yields the line number and the text of each message, cue,
#: interval or paragraph, and then logs what it read and what it left.
Reader = Callable[[Iterable[str], str], Iterator[tuple[int, str]]]

#: So many characters at the start of a file show its format.
HEAD = 16_000
_FIRST_PARAGRAPHS = 100


def document_reader(name: str, head: str, tier: str | None = None) -> Reader | None:
    """The reader for a file that starts with `head`; None if it is in none of these formats.

    `tier` names the one tier to read of an annotation file.
    """
    is_cut, head = len(head) >= HEAD, head[:HEAD].lstrip("\ufeff \t\r\n")
    lines = [line for line in head.replace("\r", "\n").split("\n") if line.strip()]
    if is_cut and len(lines) > 1:
        lines.pop()
    # Its rows of times would pass for ELAN's export.
    if lines and subtitles.is_substation(lines[0]):
        return subtitles.cues
    tiered = (
        (textgrid.START.match(head), textgrid.intervals),
        (elan.START.match(head), elan.annotations),
        (elan.is_export(lines), elan.exported_annotations),
    )
    for matches, reader in tiered:
        if matches:
            return partial(reader, tier=tier)
    if docx.START.match(head):
        return partial(_inside, docx.paragraphs)
    if html_text.is_html(PurePath(name).suffix.lower(), head):
        return html_text.blocks
    return _typed_reader(name, lines)


def _typed_reader(name: str, lines: list[str]) -> Reader | None:
    """The reader for the formats that people also paste into Word."""
    if subtitles.is_subtitles(lines):
        return subtitles.cues
    if whatsapp.is_chat(PurePath(name).name, lines):
        return whatsapp.messages
    return interviews.turns if interviews.is_interview(lines) else None


def _inside(outer: Reader, lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Read a document's paragraphs, as a chat or the like where they are one."""
    paragraphs = outer(lines, name)
    first = list(islice(paragraphs, _FIRST_PARAGRAPHS))
    reader = _typed_reader(name, [line for _, text in first for line in text.split("\n")])
    every = chain(first, paragraphs)
    inner = (line for _, text in every for line in text.split("\n"))
    yield from reader(inner, name) if reader else every
