"""A dialect: its words, its spelling, and the pairs that are known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from isogloss.dialects.builtin import Builtin
from isogloss.dialects.known_words import KnownWords, prefer, prefer_in_order, with_label
from isogloss.dialects.spelling.model import SpellingModel
from isogloss.dialects.spelling.speller import (
    USUAL,
    WORD_WEIGHTS,
    Effort,
    Query,
    Speller,
    Suggestion,
    Variety,
    Weights,
)
from isogloss.dialects.table import Entry, WordTable
from isogloss.formats.labels import Label
from isogloss.languages.counts import WordCounts
from isogloss.languages.vocabulary import Vocabulary
from isogloss.text import fold

_MOST_FORMS = 30


class Given(NamedTuple):
    """What is known of one word without guessing."""

    #: Folded counterparts from the user's pairs, with their spelling where a pair gives it.
    wanted: dict[str, str]
    refused: set[str]
    #: The table's entries; none where the user's pairs have an answer.
    entries: list[Entry]


@dataclass(frozen=True, eq=False)
class Dialect:
    name: str
    language: str
    standard: Variety
    own: Variety
    spelling: SpellingModel
    known: KnownWords
    table: WordTable = field(default_factory=WordTable)
    #: What a built-in dialect has counted, where the user's own words are few.
    counted: Vocabulary = field(default_factory=Vocabulary.empty)
    #: The built-in dialect that it starts from.
    builtin: Builtin | None = None

    @cached_property
    def written(self) -> Variety:
        """The dialect's words for translating: the built-in ones with the user's."""
        if not len(self.counted):
            return self.own
        words = self.own.vocabulary
        counts = np.round(words.frequencies / words.frequencies.min(initial=1)).astype(int).tolist()
        own = Counter(dict(zip(map(words.usual_spelling, words.keys), counts, strict=True)))
        return Variety(self.counted.with_counts(WordCounts(own)), self.own.own_letters)

    @property
    def standardiser(self) -> Speller:
        """The spelling model alone, towards the standard."""
        return self.spelling.standardiser(self.standard, self.own)

    @property
    def respeller(self) -> Speller:
        """The spelling model alone, towards the dialect."""
        return self.spelling.respeller(self.standard, self.own)

    def standardise(
        self,
        queries: Sequence[Query],
        weights: Weights = WORD_WEIGHTS,
        *,
        effort: Effort = USUAL,
    ) -> list[list[Suggestion]]:
        """The standard words for each dialect word, best first: pairs, table, then spelling."""
        given = [self.given(query, to_standard=True) for query in queries]
        return _suggest(self.standardiser, queries, weights, given, effort)

    def respell(
        self,
        queries: Sequence[Query],
        weights: Weights = WORD_WEIGHTS,
        *,
        effort: Effort = USUAL,
    ) -> list[list[Suggestion]]:
        """The dialect spellings of each standard word, best first: pairs, table, then spelling."""
        given = [self.given(query, to_standard=False) for query in queries]
        return _suggest(self.respeller, queries, weights, given, effort)

    def given(self, query: Query, *, to_standard: bool) -> Given:
        """What the user's pairs say of a word, or else the table."""
        key = fold(query.word)
        wanted = self.wanted(key, to_standard=to_standard)
        refused = self.refused(key, to_standard=to_standard)
        entries = self.table.entries(query.word, to_standard=to_standard, cased=query.cased)
        if to_standard:
            frequency = self.standard.vocabulary.frequency
            entries = sorted(
                entries, key=lambda entry: -entry.share * frequency(fold(entry.target))
            )
        return Given(
            wanted,
            refused,
            [entry for entry in entries if not wanted and fold(entry.target) not in refused],
        )

    def wanted(self, key: str, *, to_standard: bool) -> dict[str, str]:
        """A word's folded counterparts by the user's pairs, with their spelling if one gives it."""
        if not to_standard:
            pairs = with_label(self.known.by_lemma.get(key, ()), Label.YES)
            return {fold(pair.variant): pair.variant for pair in pairs}
        pairs = self.known.by_variant.get(key, [])
        wanted = {fold(pair.lemma): pair.lemma for pair in with_label(pairs, Label.YES)}
        for pair in with_label(pairs, Label.INFLECTED):
            for form in self._forms(pair.lemma):
                wanted.setdefault(form, "")
        return wanted

    def refused(self, key: str, *, to_standard: bool) -> set[str]:
        """The folded words that the user's pairs rule out."""
        if not (pairs := (self.known.by_variant if to_standard else self.known.by_lemma).get(key)):
            return set()
        if to_standard:
            lemmas = [pair.lemma for pair in with_label(pairs, Label.NO)]
            found = {form for lemma in lemmas for form in (fold(lemma), *self._forms(lemma))}
        else:
            found = {fold(pair.variant) for pair in pairs}
        return found - self.wanted(key, to_standard=to_standard).keys()

    def _forms(self, lemma: str) -> list[str]:
        return self.standard.vocabulary.forms_of(fold(lemma))[:_MOST_FORMS]


def _suggest(
    speller: Speller,
    queries: Sequence[Query],
    weights: Weights,
    given: Sequence[Given],
    effort: Effort,
) -> list[list[Suggestion]]:
    widened = [
        query._replace(also=(*query.also, *wanted, *(fold(entry.target) for entry in entries)))
        for query, (wanted, _, entries) in zip(queries, given, strict=True)
    ]
    spelt = speller.suggest(widened, weights, effort=effort)
    ranked = []
    for found, (wanted, refused, entries) in zip(spelt, given, strict=True):
        if wanted or refused:
            found = prefer(found, wanted, refused)
        ranked.append(prefer_in_order(found, [own.target for own in entries]) if entries else found)
    return ranked
