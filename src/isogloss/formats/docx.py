"""The body of a Word document, which is the member word/document.xml of a .docx file."""

import logging
import re
from collections.abc import Iterable, Iterator

from isogloss.formats.xml_events import PROLOG, xml_events

logger = logging.getLogger(__name__)

START = re.compile(PROLOG + r"(?:w:document\b|(?:\w+:)?document\s[^>]*wordprocessingml)")
#: Tracked deletions, the second copy of a text box, ruby, and a paragraph's tab stops.
_UNREAD = {"del", "moveFrom", "Fallback", "rt", "pPr"}
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def paragraphs(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Each paragraph with its number, since the XML is one long line."""
    # A text box holds paragraphs inside a paragraph.
    unfinished: list[list[str]] = []
    count = 0
    for _, path, content in xml_events(lines, name):
        if not _UNREAD.isdisjoint(path):
            continue
        if path[-1] == "p" and isinstance(content, dict):
            unfinished.append([])
        elif path[-1] == "p" and content is None:
            if text := "".join(unfinished.pop()).strip():
                count += 1
                yield count, text
        elif unfinished and path[-1] == "t" and isinstance(content, str):
            unfinished[-1].append(content)
        elif unfinished and path[-1] in _CHARACTERS and content is None:
            unfinished[-1].append(_CHARACTERS[path[-1]])
    logger.info(
        "%s: Read as a Word document. Paragraphs: %d. "
        "Left out: headers, footnotes, comments and deleted text.",
        *(name, count),
    )
