"""How often a dialect's writers use each word, whatever they write about.

A dialect's corpus is small and of one kind, such as news. So its counts are mixed with what the
translator makes of the standard's commonest words, each at its frequency. Words are kept as hashes.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from isogloss.dialects import Dialect
from isogloss.dialects.spelling.ngrams import LetterModel
from isogloss.languages.context_model import looked_up, word_id
from isogloss.text import fold, words
from isogloss.text.jit import Array
from isogloss.text.lines import STOP
from isogloss.translate.fit import Fit
from isogloss.translate.pieces import Source, source_of
from isogloss.translate.proposers import phrase_frequency
from isogloss.translate.translator import Translator

#: A user waits for the profile after each change of their data, and a built-in one is made once.
QUICK, THOROUGH = 5_000, 20_000
_MOST_WORDS, _LETTER_WORDS = 60_000, 12_000
#: The corpus gets up to this share, and half of it from so many distinct words.
_COUNTED, _HALF = 0.7, 3_000
#: A spelling that the table lists gets at least this share of its standard word's uses.
_LISTED = 0.15
#: Logarithms are stored as whole numbers of this many steps.
_STEPS = 8


@dataclass(frozen=True, eq=False)
class WordProfile:
    keys: Array
    values: Array
    #: For the words that it lacks.
    letters: LetterModel
    #: The share of the standard's words that a dialect writes alike.
    staying: float = 0.0

    @classmethod
    def of(cls, shares: Mapping[str, float], letters: LetterModel | None = None) -> Self:
        """From each folded word's share of running text."""
        ranked = sorted(shares, key=lambda key: -shares[key])[:_MOST_WORDS]
        keys, first = np.unique(np.array(list(map(word_id, ranked)), np.uint32), return_index=True)
        costs = -np.log(np.array([shares[key] for key in ranked]) + 1e-12)[first]
        letters = letters or LetterModel.fit(ranked[:_LETTER_WORDS], least=2)
        return cls(keys, np.clip(np.round(costs * _STEPS), 1, 255).astype(np.uint8), letters)

    @classmethod
    def of_translator(cls, translator: Translator, respelt: int = QUICK) -> Self:
        """`translator` leads into the dialect, and respells so many of the standard's words."""
        dialect, fit = translator.dialect, translator.fit
        packed = translator.packed or Fit.packed(dialect, False)
        # Related dialects are what this one must be told from.
        alone = replace(
            translator, fit=replace(fit, sisters={}), packed=replace(packed, sisters={})
        )
        reader, standard = alone.decoder.reader, dialect.standard.vocabulary
        uses = _standard_uses(dialect, respelt)
        shares: dict[str, float] = defaultdict(float)
        staying = []
        for source, reading in reader.read(uses).items():
            for text, share in zip(reading.texts, own := reading.shares(), strict=True):
                for word in words(fold(text)):
                    shares[word] += share * uses[source]
            staying.append(own[reading.own])
        for spelling, entries in dialect.table.to_standard.items():
            if " " not in spelling:
                listed = sum(e.share * phrase_frequency(standard, fold(e.target)) for e in entries)
                shares[spelling] = max(shares[spelling], _LISTED * listed)
        counted = dialect.written.vocabulary
        trust = _COUNTED * len(counted) / (len(counted) + _HALF)
        for key, share in zip(counted.keys, counted.frequencies.tolist(), strict=True):
            # How often the corpus has a standard word or a name tells only of its subject.
            if not (standard.lemmas_of(key) or key in reader.proposers.pairs.targets):
                shares[key] = max(shares[key], trust * share)
        return replace(cls.of(shares), staying=float(np.mean([*staying, 0.1])))

    def shares(self, ids: Array) -> Array:
        """For the `word_id` of folded words; 0 for those that it lacks."""
        costs = looked_up(self.keys, self.values, ids, 0).astype(float)
        return np.where(costs > 0, np.exp(-costs / _STEPS), 0.0)

    def to_arrays(self) -> dict[str, Array]:
        arrays = {"keys": self.keys, "values": self.values, "staying": np.array(self.staying)}
        return arrays | self.letters.to_arrays("letters")

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        letters = LetterModel.from_arrays(arrays, "letters")
        return cls(arrays["keys"], arrays["values"], letters, float(arrays["staying"]))


def _standard_uses(dialect: Dialect, count: int) -> dict[Source, float]:
    """The standard's commonest words, also without the endings that the dialect drops."""
    standard, uses = dialect.standard.vocabulary, defaultdict[Source, float](float)
    for key in standard.most_frequent(count):
        uses[source_of(standard.usual_spelling(key))] += standard.frequency(key)
        for ending in dialect.table.endings:
            if stem := ending.stem(STOP, key, STOP, standard):
                uses[source_of(stem)] += standard.frequency(key) / 2
    return uses
