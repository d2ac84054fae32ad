"""The synonym file that Solr, Elasticsearch and OpenSearch read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from isogloss.formats.streams import Source, read_all_lines
from isogloss.runtime.errors import IsoglossError

_SPECIAL = re.compile(r"[\\,#]|=(?=>)")
_PIECE = re.compile(r"\\.|=>|[^\\=,]+|.", re.DOTALL)
_BLANK = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class Synonyms(NamedTuple):
    """A search for `query` becomes a search for any of `terms`, and never the reverse."""

    query: str
    terms: tuple[str, ...]


def one_line(text: str) -> str:
    return _BLANK.sub(" ", text).strip()


def comment_line(text: str) -> str:
    """Write a comment on a line of its own, since Lucene allows none at the end of a rule."""
    return f"# {one_line(text)}".rstrip() + "\n"


def synonym_line(synonyms: Synonyms) -> str:
    query, *terms = (_SPECIAL.sub(r"\\\g<0>", one_line(t)) for t in (synonyms[0], *synonyms[1]))
    return f"{query} => {', '.join(terms)}\n"


def read_synonyms(source: Source) -> Iterator[Synonyms]:
    """Read synonyms as Lucene does: a list without an arrow expands each term to all of them."""
    for number, line in enumerate(read_all_lines(source), 1):
        if not line.strip() or line.startswith("#"):
            continue
        sides = _sides(line)
        if len(sides) > 2 or not all(sides):
            raise IsoglossError(
                "This is no synonym rule.",
                'Write "word => word, variant", with one arrow.',
                file=source,
                line=number,
            )
        yield from (Synonyms(query, sides[-1]) for query in sides[0])


def _sides(line: str) -> list[tuple[str, ...]]:
    sides = [[""]]
    for piece in _PIECE.findall(line):
        if piece == "=>":
            sides.append([""])
        elif piece == ",":
            sides[-1].append("")
        else:
            sides[-1][-1] += piece[-1] if piece[0] == "\\" else piece
    return [tuple(filter(None, map(str.strip, side))) for side in sides]
