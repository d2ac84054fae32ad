"""Entries grouped under headwords, as the published formats need them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from isogloss.dictionary.export.material import Material
from isogloss.formats import Label
from isogloss.formats.variety_names import dialect_key
from isogloss.languages.bcp47 import dialect_tag
from isogloss.languages.names import english_name, is_listed_dialect
from isogloss.store import corpora
from isogloss.store.labels import Entry
from isogloss.text import fold

# The tags of Universal Dependencies, which the taggers give.
_WORD_CLASSES = {
    "ADJ": "adjective",
    "ADP": "adposition",
    "ADV": "adverb",
    "AUX": "auxiliary verb",
    "CCONJ": "coordinating conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NOUN": "noun",
    "NUM": "numeral",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "proper noun",
    "PUNCT": "punctuation",
    "SCONJ": "subordinating conjunction",
    "SYM": "symbol",
    "VERB": "verb",
    "X": "",
}


@dataclass(frozen=True, slots=True)
class Variety:
    name: str
    tag: str


def varieties(material: Material) -> tuple[Variety, Variety]:
    """The name and language tag of the standard, and those of the dialect."""
    language, dialect = material.language, material.dialect
    key = dialect_key(dialect)
    name = english_name("dialects", key if is_listed_dialect(key) else dialect)
    return (
        Variety(english_name("languages", language), language),
        Variety(name, dialect_tag(language, dialect)),
    )


def title(first: Variety, second: Variety) -> str:
    return f"{first.name}–{second.name} dictionary"


def by_lemma(material: Material) -> dict[str, list[Entry]]:
    grouped = defaultdict(list)
    for entry in _with_contexts(material):
        grouped[entry.lemma].append(entry)
    return grouped


def by_variant(material: Material) -> dict[str, list[Entry]]:
    """Group the entries by dialect word. Those of people and files come first, then the surest."""
    grouped = defaultdict(list)
    for entry in sorted(
        _with_contexts(material),
        key=lambda e: (
            *(fold(e.variant), e.variant),
            *(e.judged_by == "model", e.label is not Label.YES, -e.confidence),
        ),
    ):
        grouped[entry.variant].append(entry)
    return grouped


def _with_contexts(material: Material) -> Iterable[Entry]:
    if not material.contexts:
        return material.entries
    words = {entry.variant for entry in material.entries}
    contexts = {word: corpora.contexts(material.database, material.dialect, word) for word in words}
    return (replace(entry, contexts=contexts[entry.variant]) for entry in material.entries)


def word_class(pos: str) -> str:
    """A tagger's tag in words. A word list's own term stays as it is."""
    return _WORD_CLASSES.get(pos, pos)


def judge_of(entry: Entry) -> str:
    """Name an entry's judge, as in ``model: local`` or ``person: Anna``."""
    return f"{entry.judged_by}: {entry.judge}" if entry.judge else entry.judged_by


def identifier(prefix: str, *words: str) -> str:
    """An id that is valid in XML and CLDF. It is the same in every export, so links to it last."""
    return f"{prefix}-{hashlib.sha256(ascii(words).encode()).hexdigest()[:16]}"
