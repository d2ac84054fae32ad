"""The slot values of the training set, as hints for both halves of the light model.

The gazetteer lists every phrase of up to six words that was a slot in training, with its three
commonest types. A match is a feature and never a decision, since the same words may be a slot in
one utterance and not in the next.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

_LONGEST = 6


class Span(NamedTuple):
    """A slot in words, not characters."""

    type: str
    start: int
    end: int


class Match(NamedTuple):
    type: str
    start: int
    end: int
    #: Whether these words were a slot of this type at least half of the times that they occurred.
    is_usual: bool


@dataclass(frozen=True, slots=True)
class Gazetteer:
    #: For each value, its types and whether each is usual.
    values: dict[str, dict[str, bool]]

    @classmethod
    def fit(cls, keys: Sequence[Sequence[str]], spans: Sequence[Sequence[Span]]) -> "Gazetteer":
        types: dict[str, Counter[str]] = defaultdict(Counter)
        for words, own in zip(keys, spans, strict=True):
            for name, start, end in own:
                if end - start <= _LONGEST:
                    types[" ".join(words[start:end])][name] += 1
        seen = Counter(text for words in keys for text, _, _ in _phrases(words) if text in types)
        return cls(
            {
                value: {name: 2 * count >= seen[value] for name, count in counts.most_common(3)}
                for value, counts in types.items()
            }
        )

    def matches(self, words: Sequence[str]) -> list[Match]:
        return [
            Match(name, start, end, is_usual)
            for text, start, end in _phrases(words)
            if text in self.values
            for name, is_usual in self.values[text].items()
        ]


def _phrases(words: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST, len(words)) + 1):
            yield " ".join(words[start:end]), start, end
