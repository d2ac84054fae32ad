"""How much a text reads like a language, judged by its commonest words.

A language's 300 commonest words make up a steady share of any ordinary text in it. The likeness is
their share of the given text, divided by that usual share. This is enough to notice swapped files
or a wrong language code, and it needs no model beyond wordfreq's lists.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Self

from isogloss.formats import Source
from isogloss.text import fold, words

#: A sample has this many sentences. The translator's language models learn from the same ones.
_SENTENCES = 10_000
_COMMON_WORDS = 300
#: Ordinary text scores about 1, its dialects about half of that.
DOUBTFUL = 0.65


@dataclass(frozen=True, eq=False)
class Sample:
    """The first sentences of a corpus, and how often each folded word stands in them."""

    source: Source
    head: list[str]
    keys: Counter[str]

    @classmethod
    def of(cls, source: Source, sentences: Iterable[str]) -> Self:
        head = list(islice(sentences, _SENTENCES))
        keys = Counter(fold(word) for sentence in head for word in words(sentence))
        return cls(source, head, keys)

    def likeness(self, language: str) -> float:
        """The share of the text that the commonest words make up, divided by their usual share."""
        common = common_words(language)
        share = sum(self.keys[word] for word in common) / max(self.keys.total(), 1)
        return share / sum(common.values())


def other_language(sample: Sample, language: str, *, least: float) -> str | None:
    """Another language that the text resembles far more, if its likeness is above `least`."""
    import wordfreq

    own = sample.likeness(language)
    if own >= DOUBTFUL:
        return None
    other = max(sorted(wordfreq.available_languages("small")), key=sample.likeness)
    return other if sample.likeness(other) > max(least, 1.5 * own) else None


@cache
def common_words(language: str) -> dict[str, float]:
    """A language's commonest words, folded, with their frequencies."""
    import wordfreq

    # get_frequency_list would keep each language's whole list, 150 MB for all of them.
    bins = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
    ranked = (
        (fold(word), wordfreq.cB_to_freq(-centibels))
        for centibels, own in enumerate(bins)
        for word in own
        if words(word) == [word]
    )
    return dict(islice(ranked, _COMMON_WORDS))
