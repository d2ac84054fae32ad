"""Reading and writing CSV and TSV.

The standard `csv` module lets one stray quotation mark swallow many rows, and dialect text has many
such marks. Here a mark counts as quoting only where it encloses a whole cell. The delimiter is the
one that splits most rows alike. A cell that a spreadsheet would run as a formula is written with an
apostrophe in front, which reading removes again.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from isogloss import limits
from isogloss.formats.fences import is_fence, unfenced
from isogloss.runtime.errors import IsoglossError

_DELIMITERS = "\t;,|"
#: The lines in which the delimiter and the header are looked for.
SAMPLE = 200
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)
# A cell that already has apostrophes before the sign gets one more, so that reading can undo it.
_FORMULA = re.compile(r"'*[=+\-@]")
_RULE = re.compile(r"(?::?-+:?)?")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


def read_rows(text: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and the cells of each row. The delimiter is found from the content."""
    text = unfenced(text, name)
    if not text.strip(f"{_DELIMITERS} \n"):
        return
    if declaration := _DECLARATION.match(text):
        text, delimiter = text[declaration.end() :], declaration[1]
    else:
        delimiter = _delimiter(text)
    for line, _, cells in split_rows([text], delimiter, name):
        limits.CELLS.check(len(cells), name, line)
        cells = [_restored(cell.strip()) for cell in cells]
        # Markdown draws a rule below the header.
        if not (delimiter == "|" and all(map(_RULE.fullmatch, cells))):
            yield line, cells


def _delimiter(text: str) -> str:
    """Find the delimiter that splits most rows alike. For a single column, it is the tab."""
    best, best_score = "\t", 0.0
    for delimiter in _DELIMITERS:
        if delimiter not in text:
            continue
        rows = (cells for _, _, cells in split_rows([text], delimiter) if "".join(cells).strip())
        widths = [len(cells) for cells in islice(rows, SAMPLE)]
        split = Counter(width for width in widths if width > 1)
        if split and (widths[0] > 1 or (split.total() > 1 and split.total() * 2 >= len(widths))):
            score = (split.total() + max(split.values())) / len(widths)
            if delimiter == "\t" and split.total() >= 0.8 * len(widths):
                # Prose is full of commas, but tabs in nearly every row are no accident.
                return delimiter
            if score > best_score:
                best, best_score = delimiter, score
    return best


def split_rows(
    pieces: Iterable[str], delimiter: str, name: str | None = None
) -> Iterator[tuple[int, int, list[str]]]:
    """Each row's first line, number of lines and cells. Each piece of the text is whole lines.

    Without the file's `name`, the delimiter is only being tried, and bad quoting is no error.
    """
    stop = re.escape(delimiter)
    cell_pattern = re.compile(rf' *+"((?:[^"]++|"")*+)" *+(?={stop}|\n|\Z)|([^{stop}\n]*+)')
    text, position, line, usual_tabs = "", 0, 1, 0
    for piece in chain(pieces, [""]):
        text, position = text[position:] + piece, 0
        usual_tabs = _usual_tabs(text) if line == 1 else usual_tabs
        while position < len(text):
            line_end = text.find("\n", position)
            line_end = len(text) if line_end < 0 else line_end
            plain = text[position:line_end]
            cells, end = plain.split(delimiter), line_end
            if '"' in plain:
                cells, end, is_unclosed = _quoted_row(text, position, cell_pattern)
                may_go_on = piece and len(text) - position <= limits.CELL.most
                if may_go_on and any(cell.startswith('"') for cell in cells):
                    break
                if delimiter == "\t" and _quotes_are_words(text[position:end], cells, usual_tabs):
                    cells, end = plain.split(delimiter), line_end
                elif is_unclosed and name and delimiter != "\t":
                    raise IsoglossError(
                        "A quotation mark opens a cell and is never closed.",
                        'Close it. Inside a quoted cell, write a quotation mark twice: "".',
                        file=name,
                        line=line,
                    )
            height = text.count("\n", position, end) + 1
            yield line, height, cells
            line, position = line + height, end + 1


def _quoted_row(text: str, position: int, pattern: re.Pattern[str]) -> tuple[list[str], int, bool]:
    cells = []
    is_unclosed = False
    while cell := pattern.match(text, position):
        if cell[1] is not None:
            cells.append(cell[1].replace('""', '"'))
        else:
            cells.append(bare := cell[2].strip())
            is_unclosed |= len(bare) > 1 and bare[0] == '"' and bare.count('"') % 2 == 1
        position = cell.end()
        if text[position : position + 1] in {"", "\n"}:
            break
        position += 1
    return cells, position, is_unclosed


def _usual_tabs(text: str) -> int:
    lines = text[:100_000].split("\n")[:SAMPLE]
    counts = Counter(line.count("\t") for line in lines if "\t" in line and '"' not in line)
    return counts.most_common(1)[0][0] if counts else 0


def _quotes_are_words(raw: str, cells: list[str], usual_tabs: int) -> bool:
    """Whether two quotation marks paired up by chance, as happens in TSV without quoting."""
    lines = [line.split("\t") for line in raw.split("\n") if line]
    between_lone_marks = '"' in lines[0] and '"' in lines[-1]
    if any("\t" in cell for cell in cells):
        return between_lone_marks or all(len(line) == usual_tabs + 1 for line in lines)
    return between_lone_marks and len(cells) > usual_tabs + 1 > 1


def unquoted(cell: str) -> str:
    """Remove a spreadsheet's quotes. A quotation mark that is a token has a space beside it."""
    inner = cell[1:-1]
    enclosed = len(cell) > 1 and cell[0] == cell[-1] == '"' and inner == inner.strip()
    return inner.replace('""', '"') if enclosed and '"' not in inner.replace('""', "") else cell


def format_row(cells: Sequence[str], delimiter: str) -> str:
    """One row with its line end. No spreadsheet takes any of its cells for a formula."""
    # With one column there is no delimiter to find, so none may seem to be one.
    special = re.compile(f'["\n{_DELIMITERS if len(cells) == 1 else delimiter}\t]')
    return delimiter.join(_formatted(cell, special, delimiter) for cell in cells) + "\n"


def _formatted(cell: str, special: re.Pattern[str], delimiter: str) -> str:
    cell = cell.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").strip()
    if delimiter == "\t" and "\n" in cell:
        # With both inside it, a quoted cell looks just like two rows that have stray quotes.
        cell = cell.replace("\t", " ")
    if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        cell = f"'{cell}"
    is_special = special.search(cell) or is_fence(cell)
    return '"' + cell.replace('"', '""') + '"' if is_special else cell


def _restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
