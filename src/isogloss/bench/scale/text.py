"""Any amount of text from a small real corpus, with a vocabulary that keeps growing.

The corpus's sentences come again and again in a new order. Each of their rare words is replaced
by a draw from an endless list with a power-law tail: the rare words themselves, then compounds.
A tail that falls as ``rank ** (1 - 1 / b)`` makes the vocabulary grow as ``words ** b``.
"""

import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from isogloss.formats import read_corpus
from isogloss.runtime.errors import IsoglossError
from isogloss.text import Kind, Token, clean, tokenize
from isogloss.text.jit import Array

#: A word is rare up to this count.
_RARE = 3
_PART_LETTERS = range(3, 9)
_LEAST_PARTS = 100
_PARAGRAPH_SENTENCES = 4
#: Keeps the tail a power law, whatever a small corpus seems to show.
_EXPONENTS = 0.3, 0.9


class TextMaker:
    def __init__(self, corpus: Path, seed: int) -> None:
        self._seed = seed
        sentences = [(text, _words(text)) for text in read_corpus(corpus)]
        counts = Counter(word.text for _, own in sentences for word in own)
        rare = [word for word, count in counts.most_common() if count <= _RARE]
        parts = [word for word in rare if len(word) in _PART_LETTERS and word.isalpha()]
        if len(parts) < _LEAST_PARTS:
            raise IsoglossError("This has too few words to make text from.", file=corpus)
        self._rare, self._heads = np.array(rare, object), np.array(parts, object)
        self._tails = np.array([part.lower() for part in parts], object)
        gaps = [[word for word in own if counts[word.text] <= _RARE] for _, own in sentences]
        self._templates = [
            _template(text, own) for (text, _), own in zip(sentences, gaps, strict=True)
        ]
        self._gaps = np.array([len(own) for own in gaps])
        self._lengths = np.array([len(own) for _, own in sentences])
        #: Of the real corpus.
        self.words, self.forms = counts.total(), len({clean(word) for word in counts})
        self.exponent = heaps_exponent([word.text for _, own in sentences for word in own], seed)

    def rounds(self, words: int, exponent: float | None = None) -> Iterator[str]:
        """Yield so many words in paragraphs, with each sentence at most once in each piece."""
        random = np.random.default_rng(self._seed)
        power = 1 / (1 / float(np.clip(exponent or self.exponent, *_EXPONENTS)) - 1)
        scale = self._scale(power)
        while words > 0:
            order = random.permutation(len(self._templates))
            order = order[: np.searchsorted(np.cumsum(self._lengths[order]), words) + 1]
            ends = np.where(random.random(len(order)) < 1 / _PARAGRAPH_SENTENCES, "\n", " ")
            pairs = zip(order.tolist(), [*ends.tolist()[:-1], "\n"], strict=True)
            template = "".join([self._templates[number] + end for number, end in pairs])
            ranks = _ranks(random.random(self._gaps[order].sum()), power, scale)
            yield template % tuple(self._spelt(ranks))
            words -= self._lengths[order].sum()

    def _scale(self, power: float) -> float:
        """Find the value at which a text of the corpus's size has as many forms as the corpus."""
        draws = np.random.default_rng(self._seed).random(self._gaps.sum())
        low, high = 1.0, 1e9
        for _ in range(20):
            middle = math.sqrt(low * high)
            is_short = len(set(_ranks(draws, power, middle).tolist())) < len(self._rare)
            low, high = (middle, high) if is_short else (low, middle)
        return high

    def _spelt(self, ranks: Array) -> list[str]:
        words, is_new = self._rare[ranks % len(self._rare)], ranks >= len(self._rare)
        rounds, heads = np.divmod(ranks[is_new], len(self._heads))
        words[is_new] = self._heads[heads] + self._tails[(rounds + 7 * heads) % len(self._tails)]
        return list(words)


def heaps_exponent(words: list[str], seed: int) -> float:
    """The slope of log forms against log words, over the last tenfold of the shuffled text."""
    shuffled = [words[place] for place in np.random.default_rng(seed).permutation(len(words))]
    sizes = np.geomspace(len(words) / 10, len(words), 5).astype(int)
    forms = [len(set(shuffled[:size])) for size in sizes]
    return float(np.polyfit(np.log(sizes), np.log(forms), 1)[0])


def _ranks(draws: Array, power: float, scale: float) -> Array:
    ranks: Array = np.fmod(scale * ((1 - draws) ** -power - 1), 2.0**50).astype(np.int64)
    return ranks


def _words(text: str) -> list[Token]:
    return [token for token in tokenize(text) if token.kind is Kind.WORD]


def _template(text: str, gaps: list[Token]) -> str:
    starts, ends = [0, *(gap.end for gap in gaps)], [*(gap.start for gap in gaps), len(text)]
    kept = (text[start:end].replace("%", "%%") for start, end in zip(starts, ends, strict=True))
    return "%s".join(kept)
