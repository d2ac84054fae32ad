import random
from collections import Counter

import pytest

from isogloss.dialects.spelling.edit_trainer import fit_edits
from isogloss.dialects.spelling.speller import Variety
from isogloss.formats.labels import WordPair
from isogloss.languages.counts import WordCounts
from isogloss.languages.vocabulary import Vocabulary


class Invented:
    """A made-up standard, and a dialect that respells it by three regular rules."""

    def __init__(self):
        draw = random.Random(0)
        self.words = list(
            dict.fromkeys(
                "".join(draw.choice("bdfgklmnprst") + draw.choice("aeiou") for _ in range(size))
                + draw.choice(["", "n", "r"])
                for size in draw.choices([3, 4], k=3000)
            )
        )
        self.standard = self.variety(self.words)

    @staticmethod
    def respell(word):
        word = word.replace("o", "oa").replace("t", "d")
        return word[:-1] if word.endswith("r") else word

    @staticmethod
    def variety(words):
        return Variety(Vocabulary.empty().with_counts(WordCounts(Counter(words))))

    def pairs(self, count):
        return [WordPair(word, self.respell(word)) for word in self.words[:count]]


@pytest.fixture(scope="session")
def invented():
    return Invented()


@pytest.fixture(scope="session")
def variety():
    """Makes a variety from a list of words, or from their counts."""
    return Invented.variety


@pytest.fixture(scope="session")
def edits(invented):
    """From the invented dialect to its standard."""
    words = invented.words[:300]
    return fit_edits([invented.respell(word) for word in words], words, [1.0] * len(words))
