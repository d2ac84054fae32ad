"""How often each word occurs in a corpus."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from isogloss.text import clean, sentences, words


@dataclass(frozen=True, eq=False)
class WordCounts:
    #: By spelling, with its case.
    occurrences: Counter[str] = field(default_factory=Counter)
    #: Those of the occurrences that open a sentence, where a capital says nothing.
    initial: Counter[str] = field(default_factory=Counter)
    #: The usual lemma of each spelling, where a tagger has read the corpus.
    lemmas: dict[str, str] = field(default_factory=dict)
    #: How many words of the corpus were left out because their forms were too rare.
    forgotten: int = 0

    @classmethod
    def of(cls, paragraphs: Iterable[str]) -> Self:
        written: Counter[str] = Counter()
        initial: Counter[str] = Counter()
        for paragraph in paragraphs:
            for found in filter(None, map(words, sentences(paragraph))):
                written.update(found)
                initial[found[0]] += 1
        return cls(_cleaned(written), _cleaned(initial))

    def __add__(self, other: "WordCounts") -> "WordCounts":
        if not (other.occurrences or other.lemmas):
            return self
        return WordCounts(
            self.occurrences + other.occurrences,
            self.initial + other.initial,
            other.lemmas | self.lemmas,
            self.forgotten + other.forgotten,
        )


def _cleaned(written: Counter[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for word, count in written.items():
        counts[clean(word)] += count
    return counts
