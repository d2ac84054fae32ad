"""MediaWiki's XML export, read a page at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import NamedTuple

from isogloss.formats.reader_pool import Group, ReaderPool, grouped
from isogloss.formats.wikitext import plain_text
from isogloss.formats.xml_events import PROLOG, events_in
from isogloss.runtime.errors import CutShortError
from isogloss.text import fold

START = re.compile(PROLOG + r"(?:\w+:)?mediawiki[\s>\[]")
# Old dumps have no <redirect> element, and the keyword differs from language to language.
_REDIRECT = re.compile(r"\s*#[^\s\[]{2,30}\s*:?\s*\[\[[^\]\n]*\]\]\s*(?:$|\[\[|\{\{)")
_ELEMENTS = {"namespace", "page", "title", "ns", "redirect", "model", "text"}
_MEDIA_FILE_AND_CATEGORY = {"-2", "6", "14"}
#: Wikipedias have about 30. Each further one makes the next slower to add.
_MOST_NAMESPACES = 1000


class Article(NamedTuple):
    wikitext: str
    unprinted: frozenset[str]


@dataclass(slots=True)
class Dump:
    """The state of a dump's reader between one page and the next."""

    #: The wiki's own names, folded.
    namespaces: frozenset[str] = frozenset()
    #: Those whose links print nothing.
    unprinted: frozenset[str] = frozenset()
    pages: int = 0
    last_title: str = ""

    def texts(self, pieces: Iterable[str], name: str, pool: ReaderPool) -> Iterator[str]:
        """The plain text of the articles, several at a time."""
        articles = self._articles(pieces, name)
        return pool.map(plain_texts, grouped(articles, lambda article: len(article.wikitext)))

    def _articles(self, pieces: Iterable[str], name: str) -> Iterator[Article]:
        """Read the last revision of each article. Redirects and other pages are left out."""
        page: dict[str, str] = {}
        attributes: dict[str, str] = {}
        text: list[str] = []
        try:
            for _, path, content in events_in(pieces, name, _ELEMENTS):
                if isinstance(content, str):
                    text.append(content)
                elif content is not None:
                    attributes, text = content, []
                elif path[-1] == "page":
                    self.pages, self.last_title = self.pages + 1, page.get("title", "")
                    if self._is_article(page):
                        yield Article(page.get("text", ""), self.unprinted)
                    page = {}
                elif path[-1] == "namespace":
                    self._add_namespace(fold("".join(text).strip()), attributes.get("key"))
                # A <content> element holds the text of another slot than the page's own.
                elif path[-2:-1] in {("page",), ("revision",)}:
                    page[path[-1]] = "".join(text).strip()
        except CutShortError as error:
            where = f'after page {self.pages:,}, "{self.last_title}"'
            where = where if self.pages else "before its first page is whole"
            cause = f"The dump is cut short: it ends {where}."
            raise CutShortError(cause, "Download it again.", file=name, line=error.line) from None

    def _add_namespace(self, prefix: str, key: str | None) -> None:
        if len(self.namespaces) < _MOST_NAMESPACES:
            self.namespaces |= {prefix}
            if key in _MEDIA_FILE_AND_CATEGORY:
                self.unprinted |= {prefix}

    def _is_article(self, page: dict[str, str]) -> bool:
        is_redirect = "redirect" in page or _REDIRECT.match(page.get("text", ""))
        if is_redirect or page.get("model", "wikitext") != "wikitext":
            return False
        if page.get("ns"):
            return page["ns"] == "0"
        prefix, colon, _ = page.get("title", "").partition(":")
        return not (colon and fold(prefix) in self.namespaces)


def plain_texts(group: Group[Article]) -> str:
    return "\n".join(filter(None, starmap(plain_text, group.items)))
