"""The accepted entries of a dictionary, and looking words up in them."""

from collections.abc import Iterable
from dataclasses import replace

from isogloss.formats import Label
from isogloss.runtime.options import within
from isogloss.store import Database, corpora, labels, varieties
from isogloss.store.labels import Entry
from isogloss.text import fold


def accepted(entries: Iterable[Entry], min_confidence: float) -> list[Entry]:
    """Keep the entries that are sure enough and not labelled no, and sort them by lemma.

    Under each lemma, its own spellings come before inflected forms, and common ones before rare
    ones.
    """
    kept = (e for e in entries if e.label is not Label.NO and e.confidence >= min_confidence)
    return sorted(
        kept,
        key=lambda e: (fold(e.lemma), e.lemma, e.label is not Label.YES, -e.frequency, e.variant),
    )


def dictionary_of(database: Database, dialect: str, min_confidence: float) -> list[Entry]:
    """A dialect's accepted entries, without their contexts."""
    within("--min-confidence", min_confidence, 0, 1)
    return accepted(labels.favoured(database, dialect, min_confidence), min_confidence)


def look_up(
    database: Database, dialect: str | None, word: str, min_confidence: float
) -> list[Entry]:
    """A word's accepted entries with their contexts, in one dialect or, with None, in all."""
    within("--min-confidence", min_confidence, 0, 1)
    word = word.encode(errors="replace").decode().strip()
    names = varieties.dialects(database) if dialect is None else [dialect]
    return [entry for name in names for entry in _look_up(database, name, word, min_confidence)]


def _look_up(database: Database, dialect: str, word: str, min_confidence: float) -> list[Entry]:
    """The entries with this word on either side, or else those of its lemma."""
    found = accepted(labels.entries_of(database, dialect, word), min_confidence)
    if not found and (lemma := corpora.lemma_of(database, word)):
        of_lemma = accepted(labels.entries_of(database, dialect, lemma), min_confidence)
        found = [entry for entry in of_lemma if entry.lemma == lemma]
    return with_contexts(database, dialect, found)


def with_contexts(database: Database, dialect: str, entries: Iterable[Entry]) -> list[Entry]:
    return [replace(e, contexts=corpora.contexts(database, dialect, e.variant)) for e in entries]
