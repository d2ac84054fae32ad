"""CoNLL-U, the format of Universal Dependencies: one token a line, in ten columns."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from isogloss.formats.compression import cut_short
from isogloss.runtime.errors import IsoglossError

_COLUMNS = 10
_START = re.compile(r"(?:[ \t]*(?:#[^\r\n]*)?[\r\n])*+\d+(?:[-.]\d+)?(?:\t[^\t\r\n]*){9}")
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_TEXT = re.compile(r"#\s*text\s*=(.*)")


def is_conllu(head: str) -> bool:
    """Whether the first line of a text that is not a comment is a token line."""
    return bool(_START.match(head))


def sentence_texts(lines: Iterable[str], name: str) -> Iterator[str]:
    """Each sentence as written: its ``# text``, else its tokens, with contractions left whole."""
    text = ""
    forms: list[str] = []
    covered = 0
    numbered = enumerate(lines, 1)
    for number, line in chain(numbered, [(0, "")]):
        line = line.lstrip("\ufeff")
        if not line.strip():
            if forms:
                yield text or "".join(forms).strip()
            text, forms, covered = "", [], 0
        elif line.startswith("#"):
            if comment := _TEXT.match(line):
                text = comment[1].strip()
        else:
            cells = line.split("\t")
            if len(cells) < _COLUMNS or not (token := _ID.fullmatch(cells[0].strip())):
                if next(numbered, None) is None:
                    raise cut_short(name, "The file is cut short inside this token.", number)
                cause = "This is not a CoNLL-U token line."
                fix = "It needs a number and nine more columns, separated by tabs."
                raise IsoglossError(cause, fix, file=name, line=number)
            first, kind, last = token.groups()
            if first == "1" and kind != "." and (kind or not covered) and forms:
                cause, fix = "A new sentence starts here.", "Put an empty line above."
                raise IsoglossError(cause, fix, file=name, line=number)
            if kind == "." or int(first) <= covered:
                continue
            if kind == "-":
                covered = int(last)
            forms.append(cells[1] + ("" if "SpaceAfter=No" in cells[9] else " "))
