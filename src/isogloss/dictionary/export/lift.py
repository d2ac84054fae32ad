"""LIFT 0.13, which FieldWorks imports: an entry for each dialect word, a sense for each lemma."""

import uuid
from collections.abc import Sequence

from isogloss.dictionary.export import articles
from isogloss.dictionary.export.material import Material
from isogloss.formats import Label, Source, open_output
from isogloss.formats.xml_output import DECLARATION, leaf, node, opening
from isogloss.runtime.version import __version__
from isogloss.store.labels import Entry


def write(material: Material, target: Source | None) -> int:
    standard, dialect = articles.varieties(material)
    grouped = articles.by_variant(material)
    description = node("description", None, _form("en", articles.title(dialect, standard)))
    with open_output(target, inputs=material.inputs) as file:
        root = opening("lift", {"version": "0.13", "producer": f"isogloss {__version__}"})
        file.write(f"{DECLARATION}{root}\n{node('header', None, description)}\n")
        for word, entries in grouped.items():
            file.write(_entry(word, entries, standard.tag, dialect.tag) + "\n")
        file.write("</lift>\n")
    return len(material.entries)


def _entry(word: str, entries: Sequence[Entry], standard: str, dialect: str) -> str:
    guid = _guid(dialect, word)
    return node(
        "entry",
        {"id": guid, "guid": guid},
        node("lexical-unit", None, _form(dialect, word)),
        *(f"\n  {_sense(entry, standard, dialect)}" for entry in entries),
    )


def _sense(entry: Entry, standard: str, dialect: str) -> str:
    word_class = articles.word_class(entry.pos)
    traits = {
        "label": entry.label.value,
        "judged-by": entry.judged_by,
        "confidence": f"{entry.confidence:g}",
        "frequency": str(entry.frequency),
    }
    # The traits are for programs; readers get the same as notes.
    notes = {
        "source": f"Judged by {articles.judge_of(entry)} (confidence {entry.confidence:g})",
        "grammar": "Inflected form" if entry.label is Label.INFLECTED else "",
        "sociolinguistics": entry.place,
        "bibliography": entry.source,
    }
    return node(
        "sense",
        {"id": _guid(dialect, entry.variant, entry.lemma)},
        word_class and node("grammatical-info", {"value": word_class}),
        node("gloss", {"lang": standard}, leaf("text", entry.lemma)),
        entry.meaning and node("definition", None, _form(standard, entry.meaning)),
        node("reversal", {"type": standard}, _form(standard, entry.lemma)),
        *(node("example", None, _form(dialect, str(context))) for context in entry.contexts),
        *(node("note", {"type": kind}, _form("en", text)) for kind, text in notes.items() if text),
        *(node("trait", {"name": name, "value": value}) for name, value in traits.items()),
    )


def _form(language: str, text: str) -> str:
    return node("form", {"lang": language}, leaf("text", text))


def _guid(*words: str) -> str:
    """A GUID that is the same in every export, so a second import finds the earlier entries."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"isogloss:{words!a}"))
