"""Typed interviews and plays, in which most paragraphs open with the name of their speaker."""

import logging
from collections.abc import Iterable, Iterator, Sequence

import regex

from isogloss.formats.sender_names import Message, without_names

logger = logging.getLogger(__name__)

_NAME = r"\p{Lu}[\p{L}\p{M}\d_.'\u2019\-]{0,30}+"
_CASELESS = r"\p{Lo}[\p{Lo}\p{M}]{0,30}+"
#: A speaker's name before a turn: "Dr. Eva von Arx:", "Huber, Sepp:", "SPEAKER_01:", "রহিম:".
SPEAKER = (
    rf"(?:{_NAME}(?:,?\s{_NAME}){{0,3}}(?:\s\p{{Ll}}{{2,3}}\s{_NAME})?"
    rf"|{_CASELESS}(?:\s{_CASELESS})?)"
    r"(?:\s\d{1,2}|\s\([^()]{1,30}\))?:(?:\s|$)"
)
#: The times that transcription programs put in, as "#00:01:05-2#" and "[01:05]".
_TIME = regex.compile(r"\s?[#\[(]\d\d?:\d\d[\d:.,-]{0,8}+[#\])]")
_TURN = regex.compile(rf"\s*+({SPEAKER})")
_FEWEST_TURNS = 3


def is_interview(lines: Sequence[str]) -> bool:
    """Whether speakers take turns. A glossary has colons too, but its headwords do not recur."""
    untimed = [_TIME.subn("", line) for line in lines]
    texts = [text for line, _ in untimed if (text := line.strip())]
    names = [turn[1].rstrip() for text in texts if (turn := _TURN.match(text))]
    is_timed = sum(times > 0 for _, times in untimed) >= len(names) > 1
    return len(names) >= len(texts) / 2 and (
        is_timed or len(names) >= max(_FEWEST_TURNS, 1.5 * len(set(names)))
    )


def turns(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Yield the line number and the text of each paragraph, without the speakers' names."""
    speakers: set[str] = set()

    def spoken() -> Iterator[Message]:
        speaker = ""
        for number, line in enumerate(lines, 1):
            text = _TIME.sub("", line)
            if turn := _TURN.match(text):
                speakers.add(speaker := turn[1])
            yield Message(number, speaker, text[turn.end() if turn else 0 :].strip())

    count = 0
    for paragraph in without_names(spoken(), speakers):
        count += 1
        yield paragraph
    logger.info(
        "%s: Read as an interview. Paragraphs: %d. Left out: times, and the speakers' names.",
        *(name, count),
    )
