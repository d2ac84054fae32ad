"""ELAN's own files (.eaf) and its tab-delimited text export."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from isogloss import limits
from isogloss.formats.fences import is_fence
from isogloss.formats.streams import held_lines
from isogloss.formats.tiers import Annotation, Tier, speech
from isogloss.formats.xml_events import PROLOG, xml_events
from isogloss.runtime.errors import IsoglossError

START = re.compile(PROLOG + r"ANNOTATION_DOCUMENT\b")
_TIME = r"\d++(?:[:.]\d++){0,3}+"
#: Tier and participant, if they were exported; any choice of times; the annotation.
_ROW = re.compile(rf"(?:([^\t]*+)\t(?:([^\t]*+)\t)??)??((?:{_TIME}\t){{1,12}})([^\t]*+)")
#: The export with a column for each tier has a header.
_TIME_COLUMN = re.compile(r".+ - (?:hh:mm:ss[.:]\w+|ss\.msec|msec|PAL.*|NTSC.*)")
_QUOTED = re.compile(r'^"((?:[^"]|"")*+)"$')
#: ELAN can also write commas, and a spreadsheet may put semicolons.
_SEPARATOR = re.compile(r'(?:\d:\d\d:\d\d[.:]\d++|- (?:hh:mm:ss.ms|ss.msec|msec))"?([,;])')


def annotations(
    lines: Iterable[str], name: str, tier: str | None = None
) -> Iterator[tuple[int, str]]:
    tiers = [Tier("")]
    slots: dict[str, str] = {}
    pieces: list[str] = []
    times: tuple[str, ...] = ()
    for line, path, content in xml_events(held_lines(lines, name), name):
        match path[-1], content:
            case "TIME_SLOT", {"TIME_SLOT_ID": slot, "TIME_VALUE": time}:
                slots[slot] = time
            case "TIER", dict(of):
                labels = (of.get(k, "") for k in ("TIER_ID", "PARTICIPANT", "LINGUISTIC_TYPE_REF"))
                tiers.append(Tier(next(labels), next(labels), next(labels), "PARENT_REF" in of))
            case "ALIGNABLE_ANNOTATION", {"TIME_SLOT_REF1": start, "TIME_SLOT_REF2": end}:
                times = slots.get(start, start), slots.get(end, end)
            case "REF_ANNOTATION", {"ANNOTATION_REF": parent}:
                times = (parent,)
            case "ANNOTATION_VALUE", str(piece):
                pieces.append(piece)
            case "ANNOTATION_VALUE", None:
                if text := " ".join("".join(pieces).split()):
                    tiers[-1].annotations.append(Annotation(line, text, times))
                pieces = []
    yield from speech(tiers, tier, "an ELAN file", name)


def is_export(lines: list[str]) -> bool:
    rows = [row for _, row in _rows(lines)]
    if rows and any(map(_TIME_COLUMN.fullmatch, rows[0].split("\t")[:3])) and "\t" in rows[0]:
        return True
    timed = [_ROW.match(row + "\t") for row in rows]
    # One whole number before a text is more likely its id than a time.
    clear = sum(bool(row and row[4] and not row[3][:-1].isdigit()) for row in timed)
    return clear > len(rows) / 2 and clear > len(lines) / 4 and bool(timed[0])


def exported_annotations(
    lines: Iterable[str], name: str, tier: str | None = None
) -> Iterator[tuple[int, str]]:
    tiers: dict[str, Tier] = {}
    header: list[str] = []
    for number, line in _rows(held_lines(lines, name)):
        cells, speaker = line.split("\t"), ""
        limits.COLUMNS.check(len(cells), name, number)
        if not tiers and not header and any(map(_TIME_COLUMN.fullmatch, cells[:3])):
            header = cells
            continue
        if header:
            row = dict(zip(header, cells, strict=False))
            times = [row.pop(title) for title in list(row) if _TIME_COLUMN.fullmatch(title)]
            texts = {title: row[title] for title in row.keys() - {"File", "File Path"}}
        elif found := _ROW.match(line + "\t"):
            times, speaker = found[3].split(), found[2] or ""
            texts = {found[1] or "": "" if found[4].endswith(".eaf") else found[4]}
            for at in range(line.count("\t", 0, found.end()) + 1, len(cells)):
                title = f"column {at + 1}"
                tiers.setdefault(title, Tier(title, is_dependent=True))
                texts[title] = cells[at]
        else:
            fix = "Remove the line, or export the file again."
            raise IsoglossError(
                "This row has no time, unlike the others.", fix, file=name, line=number
            )
        for title, text in sorted(texts.items()):
            own = tiers.setdefault(title, Tier(title, speaker))
            if text := text.strip():
                own.annotations.append(Annotation(number, text, tuple(times)))
    yield from speech(list(tiers.values()), tier, "ELAN's text export", name)


def _rows(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Return the rows with tabs between unquoted cells, without the title or media above them."""
    has_begun = False
    for number, line in enumerate(lines, 1):
        separator = None if "\t" in line else _SEPARATOR.search(line)
        cells = line.split("\t")
        if separator:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=separator[1]))
        else:
            cells = [_QUOTED.sub(lambda cell: cell[1].replace('""', '"'), cell) for cell in cells]
        row = "\t".join(map(str.strip, cells))
        is_remark = row.startswith(("#", '"#')) or is_fence(row) or not row.strip()
        if not is_remark and (has_begun := has_begun or bool(re.search("[\t,;]", row.strip()))):
            yield number, row
