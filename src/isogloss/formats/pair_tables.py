"""Files of pairs as tables: spreadsheets, `a = b` lists, TMX, PO and two parallel texts."""

import logging
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path

from isogloss.formats import translation_memory
from isogloss.formats.grid import filled_rows
from isogloss.formats.headers import Choices, is_heading, with_first_row
from isogloss.formats.streams import Source, suffixes_of
from isogloss.formats.table import Row, Table, read_table_or_lines, table_of_grid, table_of_lines
from isogloss.formats.variety_names import known_names
from isogloss.runtime.errors import IsoglossError, quoted

logger = logging.getLogger(__name__)

_SEPARATORS = (" = ", "=>", "=", "→", "->", " \u2013 ", " — ", " - ")


def read_pair_tables(sources: Sequence[Source], choices: Choices) -> list[Table]:
    """A table for each file; or one for two files that translate each other."""
    files = [(source, _read(source, choices)) for source in sources]
    texts = [(source, lines) for source, lines in files if isinstance(lines, list)]
    if len(texts) == len(files) == 2 and not (choices.standard_column or choices.dialect_column):
        if all(translation_memory.is_po(lines) for _, lines in texts):
            if joined := translation_memory.joined_po_table(texts, choices):
                return [joined]
        elif all(_is_prose(*text, choices) for text in texts):
            return [_side_by_side(texts, choices.language)]
    return [with_first_row(_table(*file, choices), choices) for file in files]


def _read(source: Source, choices: Choices) -> Table | list[str]:
    content = read_table_or_lines(
        source, lambda _: False, encoding=choices.encoding, sheet=choices.sheet
    )
    if isinstance(content, Table) and content.like_sheets and not choices.sheet:
        raise IsoglossError(
            f"The sheets {quoted(content.like_sheets)} have the same columns.",
            "Add them one by one with --sheet.",
            file=source,
        )
    return content


def _table(source: Source, content: Table | list[str], choices: Choices) -> Table:
    if isinstance(content, Table):
        return content
    if translation_memory.is_tmx(content):
        return translation_memory.tmx_table(content, source, choices.language)
    if translation_memory.is_po(content):
        return translation_memory.po_table(content, source, choices)
    if not (separator := _separator(content)):
        return table_of_lines(content, source)
    return _list_table(content, separator, source, choices)


def _list_table(lines: list[str], separator: str, source: Source, choices: Choices) -> Table:
    """Read lines of `a = b`. Without a header or flags, the standard is on the left."""
    # In "a = b = c", the dialect has two variants.
    joiner = "/" if "=" in separator else separator
    split = ((n, line.split(separator)) for n, line in enumerate(lines, 1) if line[:1] != "#")
    rows = ((n, [left.strip(), joiner.join(rest).strip()]) for n, (left, *rest) in split)
    grid = filled_rows(rows, os.fspath(source))
    grid = list(dropwhile(lambda row: separator not in lines[row[0] - 1], grid))
    is_flagged = choices.standard_column or choices.dialect_column
    if is_flagged or not grid or any(is_heading(cell, choices) for cell in grid[0][1]):
        return table_of_grid(grid, source)
    logger.warning(
        "%s: The list has no header, so the left side is read as the standard. "
        "For the reverse, pass --standard-column 2 --dialect-column 1.",
        source,
    )
    columns = ["standard", "dialect"]
    return Table(source, columns, [Row(n, dict(zip(columns, c, strict=True))) for n, c in grid])


def _share(lines: list[str], pattern: str) -> float:
    top = [line for line in lines[:200] if line.strip() and not line.startswith("#")]
    return sum(bool(re.search(pattern, line)) for line in top) / max(len(top), 1)


def _separator(lines: list[str]) -> str | None:
    """The mark of a list such as `a = b`: most lines have it, and more than any delimiter."""
    least = max(0.5, *(_share(lines, re.escape(delimiter)) for delimiter in "\t;,|"))
    best = max(_SEPARATORS, key=lambda mark: _share(lines, mark))
    return best if _share(lines, best) > least else None


def _is_prose(source: Source, lines: list[str], choices: Choices) -> bool:
    """Whether a file holds running text and no table.

    Sentences are full of commas, so only a name, a header or a delimiter without a space after it
    make a table.
    """
    top = (re.split("[,;|]", line.replace('"', "")) for line in lines[:5])
    return not (
        suffixes_of(source) & {".csv", ".tsv", ".po"}
        or translation_memory.is_tmx(lines)
        or _share(lines, r"\t|[,;|][^\s\d]") > 0.5
        or _separator(lines)
        or any(len(row) > 1 and any(is_heading(cell, choices) for cell in row) for row in top)
    )


def _side_by_side(texts: list[tuple[Source, list[str]]], language: str | None) -> Table:
    """The standard's file is the first, unless the names say otherwise, as `a.bar a.de` do."""
    names, source = known_names(), texts[1][0]
    tags = [
        re.split(r"[._]", Path(file).name.lower().removesuffix(".txt"))[-1] for file, _ in texts
    ]
    if names.languages.get(tags[1]) == language != names.languages.get(tags[0]):
        texts, tags = texts[::-1], tags[::-1]
    counts = [max((n for n, x in enumerate(own, 1) if x.strip()), default=0) for _, own in texts]
    if counts[0] != counts[1] and len(texts[0][1]) != len(texts[1][1]):
        raise IsoglossError(
            f"{texts[0][0]} has {counts[0]:,} lines, but {texts[1][0]} has {counts[1]:,}.",
            "Each line of the one must translate the same line of the other.",
        )
    table = Table(source, ["standard", tags[1] if tags[1] in names.dialects else "dialect"], [])
    rows = [
        Row(number, dict(zip(table.columns, map(str.strip, sides), strict=True)))
        for number, sides in enumerate(zip(texts[0][1], texts[1][1], strict=False), 1)
        if "".join(sides).strip()
    ]
    return replace(table, rows=rows)
