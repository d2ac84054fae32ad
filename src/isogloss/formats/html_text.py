"""The text that an HTML page shows."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from isogloss import limits
from isogloss.formats.xml_events import PROLOG

logger = logging.getLogger(__name__)

_START = re.compile(PROLOG + r"(?:html|head|body)[\s>]", re.IGNORECASE)
_UNSHOWN = {"title", "script", "style", "template", "noscript", "iframe", "svg", "math"}
_UNSHOWN |= {"del", "rt", "rp", "select", "nav"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_BLOCK = re.compile(
    "p|div|br|hr|h[1-6]|li|[uod]l|d[dt]|t[dhr]|table|caption|pre|blockquote|body|main|section"
    "|article|aside|header|footer|address|figure|figcaption|details|summary|form|legend|button"
    "|center|textarea"
)


def is_html(suffix: str, head: str) -> bool:
    is_named = suffix in {".html", ".htm", ".xhtml"}
    return bool(_START.match(head) or (is_named and re.search(r"<[A-Za-z]", head)))


def blocks(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """The text of each paragraph, heading, list item or cell, with the line where it ends."""
    from lxml import etree

    page: Any = _Page(name)
    parser = etree.HTMLParser(target=page, huge_tree=True)
    for page.line, line in enumerate(lines, 1):
        parser.feed(line + "\n")
        yield from page.ready
        page.ready.clear()
    parser.close()
    yield from page.ready
    logger.info(
        "%s: Read as HTML. Blocks of text: %d. Left out: markup, scripts, menus and hidden text.",
        *(name, page.count),
    )


class _Page:
    """A target for lxml's parser, which closes what the page leaves open."""

    def __init__(self, name: str) -> None:
        self.ready: list[tuple[int, str]] = []
        self.line = self.count = 0
        self._name = name
        self._pieces: list[str] = []
        self._size = self._hidden_depth = self._preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        is_hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", ""))
        if self._hidden_depth or is_hidden or tag in _UNSHOWN:
            self._hidden_depth += 1
        elif _BLOCK.fullmatch(tag):
            self.close()
            self._preformatted += tag == "pre"

    def end(self, tag: str) -> None:
        if self._hidden_depth:
            self._hidden_depth -= 1
        elif _BLOCK.fullmatch(tag):
            self.close()
            self._preformatted -= tag == "pre"

    def data(self, text: str) -> None:
        if not self._hidden_depth:
            self._pieces.append(text)
            self._size += len(text)
            limits.LINE.check(self._size, self._name, self.line)

    def close(self) -> None:
        whole = "".join(self._pieces)
        self._pieces, self._size = [], 0
        for text in whole.split("\n") if self._preformatted else [whole]:
            if text := " ".join(text.split()):
                self.count += 1
                self.ready.append((self.line, text))
