"""The dictionary of Litschko et al.: JSON lines, one lemma on each with its variants."""

from collections.abc import Iterable, Iterator
from typing import Any

from isogloss.formats.error_location import at
from isogloss.formats.json_text import parse_json
from isogloss.formats.jsonl import Record, json_line
from isogloss.formats.labels import FIELDS, Label, WordPair, annotated_pair
from isogloss.formats.output import open_output
from isogloss.formats.streams import Source
from isogloss.formats.table import Row, Table, read_table
from isogloss.runtime.errors import IsoglossError

_LISTS = {Label.YES: "translations", Label.INFLECTED: "inflected_variants"}


def is_dialemma(table: Table) -> bool:
    """Whether a table has a term and lists of variants."""
    lists = [column for key in _LISTS.values() if (column := table.find(key))]
    has_list = any(row.cells[column].startswith("[") for row in table.rows for column in lists)
    return has_list and table.find("term") is not None


def read_dialemma(source: Source, *, encoding: str | None = None) -> list[WordPair]:
    """Every pair of a dictionary, labelled yes or inflected."""
    return [pair for _, pairs in entries(read_table(source, encoding=encoding)) for pair in pairs]


def entries(table: Table) -> Iterator[tuple[int, list[WordPair]]]:
    """The line and the pairs of each entry."""
    term, pos, details = table.require("term", ""), table.find("pos"), table.find("details")
    lists = {label: table.find(key) for label, key in _LISTS.items()}
    for row in table.rows:
        notes: dict[tuple[str, str], list[dict[str, str]]] = {}
        for detail in _list(table, row, details, dict):
            note = {key: str(value).strip() for key, value in detail.items() if value is not None}
            notes.setdefault((note.get("variant", ""), note.get("label", "")), []).append(note)
        pairs = []
        for label, column in lists.items():
            shared = {"label": label.value, "pos": row.cells[pos] if pos else ""}
            for variant in filter(None, map(str.strip, _list(table, row, column, str))):
                # A variant that someone moved to the other list keeps the record of its judge.
                moved = (notes.get((variant, other)) for other in (label, *_LISTS, ""))
                for note in next(filter(None, moved), [{}]):
                    cells = shared | {k: note[k] for k in FIELDS if k in note and k != "label"}
                    pairs.append(
                        annotated_pair(row.cells[term], variant, cells, table.source, row.line)
                    )
        yield row.line, pairs if row.cells[term] else []


def _list(table: Table, row: Row, column: str | None, kind: type) -> list[Any]:
    if column is None or not row.cells[column]:
        return []
    try:
        with at(table.source, row.line):
            items = parse_json(row.cells[column])
    except ValueError:
        items = None
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise IsoglossError(
            f'"{column}" is not a list of {"words" if kind is str else "objects"}.',
            'Write it as ["one", "two"].' if kind is str else "Export the dictionary again.",
            file=table.source,
            line=row.line,
        )
    return items


def write_dialemma(
    target: Source | None, pairs: Iterable[WordPair], *, inputs: Iterable[Source | None] = ()
) -> None:
    """Write one entry for each lemma. A pair without a label counts as yes; no is left out."""
    by_lemma: dict[str, list[WordPair]] = {}
    for pair in pairs:
        if pair.label != Label.NO:
            by_lemma.setdefault(pair.lemma, []).append(pair)
    with open_output(target, inputs=inputs) as file:
        for number, group in enumerate(by_lemma.values(), 1):
            file.write(json_line(_entry(number, group)))


def _entry(number: int, pairs: list[WordPair]) -> Record:
    pos = next((pair.pos for pair in pairs if pair.pos), "")
    entry: Record = {"id": str(number), "pos": pos, "term": pairs[0].lemma}
    for label, key in _LISTS.items():
        if variants := [pair.variant for pair in pairs if (pair.label or Label.YES) == label]:
            entry[key] = list(dict.fromkeys(variants))
    notes = [_note(pair, pos) for pair in pairs]
    if any(notes):
        entry["details"] = [
            {"variant": pair.variant, "label": pair.label or Label.YES} | note
            for pair, note in zip(pairs, notes, strict=True)
        ]
    return entry


def _note(pair: WordPair, entry_pos: str) -> Record:
    fields = {
        "judged_by": "model" if pair.model else pair.judged_by,
        "judge": pair.model or pair.judge,
        "confidence": pair.confidence,
        "meaning": pair.meaning,
        "place": pair.place,
        "source": pair.source,
    }
    note = {key: value for key, value in fields.items() if value not in {None, ""}}
    return note if pair.pos == entry_pos else note | {"pos": pair.pos}
