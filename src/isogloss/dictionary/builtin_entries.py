"""A dictionary for a built-in dialect, from what its translators make of single words.

The words are those that its corpus and its table have, and the standard's commonest ones, since a
small corpus lacks many. An entry's confidence is the reading's probability without a sentence.
"""

from collections.abc import Iterable, Iterator

from isogloss.dialects import Dialect
from isogloss.formats.labels import Label
from isogloss.store.labels import Entry
from isogloss.text import fold, words
from isogloss.translate import Translator
from isogloss.translate.pieces import source_of

_STANDARD_WORDS = 10_000
#: A word may have several readings, and a dialect several spellings.
_LEAST_SHARE = 0.25


def builtin_entries(dialect: Dialect, min_confidence: float) -> list[Entry]:
    """Sorted by their standard word, which is often an inflected form."""
    standard, own = dialect.standard.vocabulary, dialect.counted
    common = map(standard.usual_spelling, standard.most_frequent(_STANDARD_WORDS))
    spellings = [text for _, text, _ in _readings(Translator(dialect, False), common)]
    listed = [entry.source for entries in dialect.table.to_standard.values() for entry in entries]
    variants = [*listed, *map(own.usual_spelling, own.keys), *spellings]
    found: dict[tuple[str, str], Entry] = {}
    for variant, text, share in _readings(Translator(dialect, True), variants):
        keys = words(fold(text))
        is_known = all(standard.lemmas_of(key) or not standard.has_lemmas for key in keys)
        if keys and is_known and fold(text) != fold(variant) and share >= min_confidence:
            entry = Entry(dialect.name, text, variant, Label.YES, share, "", 0, "model", "built-in")
            found.setdefault((fold(text), fold(variant)), entry)
    return [found[key] for key in sorted(found)]


def _readings(translator: Translator, texts: Iterable[str]) -> Iterator[tuple[str, str, float]]:
    sources = (source_of(text) for text in texts if " " not in text)
    for source, reading in translator.decoder.reader.read(sources).items():
        for text, share in zip(reading.texts, reading.shares(), strict=True):
            if share >= _LEAST_SHARE:
                yield source.text, text, share
