"""Cutting a text that arrives in pieces into lines."""

from collections.abc import Iterable, Iterator
from itertools import chain

from isogloss import limits
from isogloss.runtime.errors import CutShortError


def split_lines(pieces: Iterable[str], name: str) -> Iterator[str]:
    """The lines of a text that arrives in pieces of any size."""
    return chain.from_iterable(line_groups(pieces, name, limits.LINE))


def line_groups(pieces: Iterable[str], name: str, longest: limits.Limit) -> Iterator[list[str]]:
    """The lines that each piece completes."""
    count = 0
    old_mac: bool | None = None
    unfinished: list[str] = []
    length = 0
    held = ""
    try:
        for piece in pieces:
            # A piece may end between the two halves of a Windows line end.
            text = held + piece
            held = "\r" if text.endswith("\r") else ""
            text = text.removesuffix(held)
            if "\r" in text:
                text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
            if old_mac is None and ("\r" in text or "\n" in text):
                old_mac = text.count("\r") > text.count("\n")
            *lines, rest = (text.replace("\r", "\n") if old_mac else text).split("\n")
            length += len(lines[0] if lines else rest)
            longest.check(length, name, count + 1)
            if lines:
                lines[0] = "".join(unfinished) + lines[0]
                unfinished, length = [], len(rest)
            unfinished.append(rest)
            count += len(lines)
            yield lines
    except CutShortError as error:
        whole = f"It ends after {count:,} whole line{'' if count == 1 else 's'}."
        raise CutShortError(
            f"{error.cause} {whole}", error.fix, file=name, line=count + 1
        ) from None
    if length or held:
        yield ["".join(unfinished)]
