"""The tables in a Markdown page of results: finding them, and putting new ones in their place."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from isogloss.formats import open_output
from isogloss.runtime.errors import IsoglossError

_HEADING = re.compile(r"(#{1,3}) +(.*?)\s*")


@dataclass(frozen=True, slots=True)
class PageTable:
    #: The ``##`` heading above it, or "".
    section: str
    #: The ``###`` heading, if this is the first table under it; else "".
    title: str
    #: The index of its first line.
    start: int
    lines: tuple[str, ...]


def read_page(file: Path) -> list[str]:
    """Read the lines with their line ends, so that all but the tables is written back unchanged."""
    try:
        return [line.decode() for line in file.read_bytes().splitlines(keepends=True)]
    except OSError as error:
        cause = f"This cannot be read: {error.strerror}."
    except UnicodeDecodeError:
        cause = "This is not UTF-8 text."
    raise IsoglossError(cause, "Name a Markdown file with tables under ### titles.", file=file)


def find_tables(lines: Sequence[str]) -> list[PageTable]:
    tables, section, title, fenced, end = [], "", "", False, 0
    for index, line in enumerate(lines):
        if line.startswith(("```", "~~~")):
            fenced = not fenced
        if fenced or index < end:
            continue
        if heading := _HEADING.fullmatch(line.removeprefix("\ufeff")):
            section, title = (section, heading[2]) if heading[1] == "###" else (heading[2], "")
        elif line.startswith("|"):
            end = index
            while end < len(lines) and lines[end].startswith("|"):
                end += 1
            rows = tuple(row.rstrip() for row in lines[index:end])
            tables.append(PageTable(section, title, index, rows))
            title = ""
    return tables


def replace_tables(
    file: Path, lines: Sequence[str], changes: Iterable[tuple[PageTable, PageTable]]
) -> None:
    """Write `lines` to `file`, with the second table of each change in place of the first."""
    result = list(lines)
    for old, new in sorted(changes, key=lambda change: -change[0].start):
        ending = "\r\n" if lines[old.start].endswith("\r\n") else "\n"
        result[old.start : old.start + len(old.lines)] = [row + ending for row in new.lines]
    with open_output(file, binary=True) as output:
        output.write("".join(result).encode())
