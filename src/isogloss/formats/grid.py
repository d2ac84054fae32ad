"""The rows of cells that a table is made from.

People put titles and notes above a table. The header is the first row with two well-known column
names, or else the first that does not look like a title. Of a workbook's sheets, the first with
such a header is read, or else the fullest.
"""

import logging
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from isogloss import limits
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.text import fold

logger = logging.getLogger(__name__)

#: Each row with its line.
Grid = list[tuple[int, list[str]]]

_HEADER_WORDS = {
    *("standard", "dialect", "lemma", "variant", "label", "pos", "id", "text"),
    *("district", "region", "transcript", "transcripts"),
}
_LONGEST_PREAMBLE = 20


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    return re.sub(r"[\s_\-]+", "", fold(name))


def filled_rows(rows: Iterable[tuple[int, list[str]]], name: str) -> Grid:
    """The rows that are not empty, within the limits."""
    grid: Grid = []
    count = 0
    for line, cells in rows:
        count += len(cells)
        limits.CELLS.check(count, name, line)
        if not any(cells):
            continue
        # A spreadsheet may pad each row to its full width.
        while len(cells) > limits.COLUMNS.most and not cells[-1]:
            cells.pop()
        limits.COLUMNS.check(len(cells), name, line)
        limits.CELL.check(max(map(len, cells)), name, line)
        grid.append((line, cells))
        limits.ROWS.check(len(grid), name, line)
    return grid


def main_sheet(sheets: dict[str, Grid], name: str, wanted: str | None) -> tuple[Grid, list[str]]:
    """Return the `wanted` or likeliest sheet, and the titles of all that share its header."""
    if wanted is not None:
        if wanted not in sheets:
            cause = f'There is no sheet "{wanted}" with rows. The sheets are {quoted(sheets)}.'
            raise IsoglossError(cause, "Name one with --sheet.", file=name)
        return sheets[wanted], []
    if len(sheets) < 2:
        return next(iter(sheets.values()), []), []
    headed = (title for title, grid in sheets.items() if _known_header(grid) is not None)
    title = next(headed, None) or max(sheets, key=lambda t: sum(_filled(c) for _, c in sheets[t]))
    others = quoted(other for other in sheets if other != title)
    logger.warning('%s: Only the sheet "%s" is read, not %s.', name, title, others)
    headers = {t: set(map(column_key, g[header_index(g)][1])) - {""} for t, g in sheets.items()}
    alike = [other for other in sheets if headers[other] == headers[title]]
    return sheets[title], alike if len(alike) > 1 else []


def header_index(grid: Grid) -> int:
    """Skip titles and notes above the header."""
    if (known := _known_header(grid)) is not None:
        return known
    widths = Counter(width for _, cells in grid[:200] if (width := _filled(cells)) > 1)
    if not widths:
        return 0
    usual = widths.most_common(1)[0][0]
    top = grid[: _LONGEST_PREAMBLE + 1]
    for index, (_, cells) in enumerate(top[:-1]):
        # Data frames leave the name of their first column empty.
        is_title = _filled(cells) == 1 and not (len(cells) == 2 and not cells[0])
        gap = next((i for i in range(index, len(top) - 1) if top[i + 1][0] > top[i][0] + 1), None)
        is_set_apart = gap is not None and all(
            _filled(row) < min(usual, _filled(top[gap + 1][1])) for _, row in top[index : gap + 1]
        )
        is_comment = cells[0].startswith("# ") and _filled(cells) != usual
        if not (is_title or is_set_apart or is_comment):
            return index
    return len(top) - 1 if len(grid) == len(top) and len(grid) > 2 else 0


def _known_header(grid: Grid) -> int | None:
    for index, (_, cells) in enumerate(grid[:_LONGEST_PREAMBLE]):
        if len(_HEADER_WORDS.intersection(map(column_key, cells))) > 1:
            return index
    return None


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")
