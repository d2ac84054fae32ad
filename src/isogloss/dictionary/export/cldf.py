"""A CLDF Dictionary: an entry for each dialect word and word class, a sense for each lemma."""

import csv
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import regex

from isogloss.dictionary.export import articles
from isogloss.dictionary.export.articles import Variety, identifier
from isogloss.dictionary.export.material import Material
from isogloss.formats import Source
from isogloss.formats.folder_output import open_folder
from isogloss.formats.xml_output import printable

METADATA = "Dictionary-metadata.json"
_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
#: What a spreadsheet would take for a formula, other than an affix or clitic such as "-e(n)" or
#: "=ma". With no digit, double quote, colon or bar, those can name no cell, address or program.
_FORMULA = regex.compile(r"(?![-=+][\p{L}\p{M}\p{Cf}'’()/,.~ -]*\Z)[-=+@]")


@dataclass(frozen=True, slots=True)
class _Column:
    name: str
    #: Its property in the CLDF ontology, where it has one.
    term: str = ""
    required: bool = False
    datatype: str = "string"
    #: The file whose ID it holds.
    refers_to: str = ""


_ID = _Column("ID", "id", required=True)
_LANGUAGE = _Column("Language_ID", "languageReference", required=True, refers_to="languages.csv")
_TABLES = {
    "languages.csv": (
        "LanguageTable",
        [_ID, _Column("Name", "name"), _Column("ISO639P3code", "iso639P3code")],
    ),
    "entries.csv": (
        "EntryTable",
        [
            _ID,
            _LANGUAGE,
            _Column("Headword", "headword", required=True),
            _Column("Part_Of_Speech", "partOfSpeech"),
            _Column("Frequency", datatype="integer"),
        ],
    ),
    "senses.csv": (
        "SenseTable",
        [
            _ID,
            _Column("Entry_ID", "entryReference", required=True, refers_to="entries.csv"),
            _Column("Description", "description", required=True),
            _Column("Label"),
            _Column("Confidence", datatype="double"),
            *map(_Column, ("Judged_By", "Judge", "Meaning", "Place", "Reference")),
        ],
    ),
    "examples.csv": (
        "ExampleTable",
        [
            _ID,
            _LANGUAGE,
            _Column("Primary_Text", "primaryText", required=True),
            _Column("Entry_ID", "entryReference", refers_to="entries.csv"),
        ],
    ),
}


def write(material: Material, target: Source | None) -> int:
    standard, dialect = articles.varieties(material)
    with open_folder(target, "cldf") as folder:
        for name, rows in _rows(material, standard, dialect).items():
            columns = [column.name for column in _TABLES[name][1]]
            with (folder / name).open("w", encoding="utf-8", newline="") as file:
                table = csv.writer(file, lineterminator="\n")
                table.writerows(map(_cell, row) for row in (columns, *rows))
        metadata = json.dumps(_metadata(standard, dialect), ensure_ascii=False, indent=2)
        (folder / METADATA).write_text(metadata + "\n", "utf-8")
    return len(material.entries)


def _cell(text: str) -> str:
    text = printable(text).replace("\r\n", "\n").replace("\r", "\n").strip()
    return f"'{text}" if _FORMULA.match(text) else text


def _rows(
    material: Material, standard: Variety, dialect: Variety
) -> dict[str, list[Sequence[str]]]:
    entries: dict[str, Sequence[str]] = {}
    senses: list[Sequence[str]] = []
    examples: list[Sequence[str]] = []
    for word, own in articles.by_variant(material).items():
        for e in own:
            word_class = articles.word_class(e.pos)
            if (entry := identifier("e", word, word_class)) not in entries:
                entries[entry] = (entry, dialect.tag, word, word_class, str(e.frequency))
                examples += [
                    (f"{entry}-{number}", dialect.tag, str(context), entry)
                    for number, context in enumerate(e.contexts, 1)
                ]
            judged = (e.label.value, f"{e.confidence:g}", e.judged_by, e.judge)
            notes = (e.meaning, e.place, e.source)
            senses.append((identifier("s", word, e.lemma), entry, e.lemma, *judged, *notes))
    return {
        "languages.csv": [(v.tag, v.name, _iso_code(v.tag)) for v in (dialect, standard)],
        "entries.csv": list(entries.values()),
        "senses.csv": senses,
        "examples.csv": examples,
    }


def _iso_code(tag: str) -> str:
    """The ISO 639-3 code, or "" for a variety that is only part of what a code stands for."""
    import langcodes

    try:
        return "" if "-" in tag else langcodes.Language.get(tag, normalize=False).to_alpha3()
    except LookupError:
        return ""


def _metadata(standard: Variety, dialect: Variety) -> dict[str, Any]:
    return {
        "@context": ["http://www.w3.org/ns/csvw", {"@language": "en"}],
        "dc:conformsTo": f"{_TERMS}Dictionary",
        "dc:title": articles.title(dialect, standard),
        "dc:description": (
            f"Each sense's Description is a lemma of {standard.name}. Judged_By says whether a "
            "person, an imported file or a model accepted it. An apostrophe was put before text "
            "that a spreadsheet would run as a formula. Affixes and clitics are unchanged."
        ),
        "dialect": {"commentPrefix": None},
        "tables": [_table(name, *table) for name, table in _TABLES.items()],
    }


def _table(name: str, component: str, columns: Sequence[_Column]) -> dict[str, Any]:
    described = [
        {"name": column.name, "datatype": column.datatype, "required": column.required}
        | ({"propertyUrl": _TERMS + column.term} if column.term else {})
        for column in columns
    ]
    keys = [
        {"columnReference": c.name, "reference": {"resource": c.refers_to, "columnReference": "ID"}}
        for c in columns
        if c.refers_to
    ]
    return {
        "url": name,
        "dc:conformsTo": _TERMS + component,
        "tableSchema": {"columns": described, "primaryKey": "ID", "foreignKeys": keys},
    }
