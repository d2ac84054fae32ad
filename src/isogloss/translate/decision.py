"""Whether a sentence is dialect at all, from the decoder's own scores.

Two logistic models answer it. One weighs the best reading against leaving the sentence as it is:
how much likelier each changed word is in the dialect than in the standard, how much the other words
speak for the standard, and what the context gains. The other weighs the likelier of the two against
the likeliest foreign language. No single word can say more than so much, since it may be a name.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from isogloss.dialects.spelling.speller import Variety
from isogloss.text import is_capitalised
from isogloss.text.jit import Array
from isogloss.translate.foreign import RARE
from isogloss.translate.pieces import GAP, Source
from isogloss.translate.proposers import RAREST
from isogloss.translate.readings import Reader
from isogloss.translate.weights import packaged

AGAINST_STANDARD = (
    *("bias", "dialect", "dialect_capital", "surprise", "surprise_capital"),
    *("standard", "unchanged", "context"),
)
AGAINST_FOREIGN = ("bias", "foreign", "native", "missing", "no_foreign_word")
_MOST_FOR, _MOST_AGAINST, _MOST_CONTEXT = 7.0, 3.0, 4.0
_KNOWN_NAME = 1e-6
_REMEMBERED = 1 << 13
#: The dialect's own counts get up to this share, and half of it from so many words.
_COUNTED, _HALF = 0.7, 5_000


@dataclass(frozen=True, eq=False)
class Decision:
    reader: Reader
    #: The words of the dialect.
    own: Variety

    @cached_property
    def of_word(self) -> Callable[[Source, float, float], tuple[float, ...]]:
        return lru_cache(_REMEMBERED)(self._of_word)

    def _of_word(self, source: Source, expected: float, surprise: float) -> tuple[float, ...]:
        """A word's log odds for the dialect, its surprise, its capital, its log odds for each
        foreign language, and whether that language's list lacks it.
        """
        lists, key = self.reader.foreign.lists, source.key
        if source.fixed == GAP:
            return (0.0,) * (3 + 2 * len(lists))
        words = self.reader.proposers.dialect.standard.vocabulary
        standard = words.frequency(key)
        if key in self.reader.sample:
            standard = max(standard, self.reader.sample[key] / self._sample_size)
        dialect = self._counted * self.own.vocabulary.frequency(key)
        dialect += (1 - self._counted) * expected
        at_home = max(standard, dialect, RARE)
        # A name of the standard may open a sentence, where its capital does not show it.
        is_name = standard >= _KNOWN_NAME and is_capitalised(words.usual_spelling(key))
        capital = is_capitalised(source.text) if source.cased else is_name
        return (
            math.log((dialect + RAREST) / (standard + RAREST)) if expected else 0.0,
            0.0 if (capital and is_name) or self.reader.is_standard(key) else surprise,
            capital,
            *[math.log(own.get(key, RARE) / at_home) for own in lists],
            *[not (capital or key in own) for own in lists],
        )

    def features(
        self, words: Array, is_word: Array, changed: Array, gains: Array, sentences: Array
    ) -> tuple[Array, Array]:
        """For each sentence and each of the two models. The arguments have a row for each place:
        `of_word`, whether the best path changes it, and what that path gains there in context.
        """
        odds, surprise, capital = words[:, :3].T
        plain, named = changed * (1 - capital), changed * capital
        for_dialect, surprise = np.clip([odds, surprise], 0, _MOST_FOR)
        abroad, missing = np.hsplit(np.clip(words[:, 3:], -_MOST_FOR, _MOST_FOR), 2)
        columns = [
            *(for_dialect * plain, for_dialect * named, surprise * plain, surprise * named),
            *(np.clip(odds, -_MOST_AGAINST, 0), is_word & ~changed),
            np.clip(gains, -_MOST_CONTEXT, _MOST_CONTEXT),
        ]
        parts = np.column_stack(columns), np.maximum(abroad, 0), np.minimum(abroad, 0), missing
        sums, foreign, native, missing = (np.add.reduceat(own, sentences[:-1]) for own in parts)
        sums[:, -2] = np.sqrt(sums[:, -2])
        ones = np.ones(len(sums))
        if not abroad.shape[1]:
            # No foreign language is expected, so all speaks against one.
            return np.column_stack([ones, sums]), np.outer(ones, [1, 0, -100, 0, 1])
        likeliest = np.arange(len(sums)), (foreign + native).argmax(axis=1)
        against = [
            ones,
            foreign[likeliest],
            native[likeliest],
            missing[likeliest],
            foreign[likeliest] < 1,
        ]
        return np.column_stack([ones, sums]), np.column_stack(against)

    @cached_property
    def _counted(self) -> float:
        frequencies = self.own.vocabulary.frequencies
        size = 1 / float(frequencies.min()) if len(frequencies) else 0.0
        return _COUNTED * size / (size + _HALF)

    @cached_property
    def _sample_size(self) -> float:
        """A list of distinct words has no frequencies, and must not make each seem common."""
        return max(self.reader.sample.total(), 50_000)


def dialect_odds(against_standard: Array, against_foreign: Array) -> Array:
    """The log odds for the dialect against the likelier of the two other accounts."""
    weights = packaged()
    odds: Array = np.minimum(
        against_standard @ [weights["against standard"][name] for name in AGAINST_STANDARD],
        against_foreign @ [weights["against foreign"][name] for name in AGAINST_FOREIGN],
    )
    return odds
