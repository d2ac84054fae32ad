"""Word pairs that need no guessing: what people and their files say."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from isogloss.dialects.spelling.speller import Suggestion
from isogloss.formats.labels import Label, WordPair
from isogloss.text import fold

#: The share of probability that a word's known counterparts get together.
_TRUST = 0.98


@dataclass(frozen=True, eq=False)
class KnownWords:
    """Pairs under the folded form of either side. A pair without a label counts as yes."""

    by_variant: dict[str, list[WordPair]]
    by_lemma: dict[str, list[WordPair]]

    @classmethod
    def of(cls, pairs: Iterable[WordPair]) -> "KnownWords":
        by_variant, by_lemma = defaultdict(list), defaultdict(list)
        for pair in pairs:
            by_variant[fold(pair.variant)].append(pair)
            by_lemma[fold(pair.lemma)].append(pair)
        return cls(dict(by_variant), dict(by_lemma))


def with_label(pairs: Iterable[WordPair], label: Label) -> list[WordPair]:
    return [pair for pair in pairs if (pair.label or Label.YES) is label]


def prefer(
    suggestions: Sequence[Suggestion], wanted: Mapping[str, str], refused: set[str]
) -> list[Suggestion]:
    """Put first those whose key is `wanted`, in the spelling given there if any."""
    left = [found for found in suggestions if found.key in wanted or found.key not in refused]
    left = left or list(suggestions)
    inside = sum(found.probability for found in left if found.key in wanted)
    total = sum(found.probability for found in left)
    trust = _TRUST if inside else 0.0
    weighed = [
        found._replace(
            text=wanted.get(found.key) or found.text,
            probability=found.probability
            * ((1 - trust) / total + (trust / inside if found.key in wanted else 0)),
        )
        for found in left
    ]
    return sorted(weighed, key=lambda found: -found.probability)


def prefer_in_order(suggestions: Sequence[Suggestion], texts: Sequence[str]) -> list[Suggestion]:
    """Put `texts` first, in their order. Each must be among the suggestions."""
    by_key = {found.key: found for found in suggestions}
    wanted: dict[str, str] = {}
    for text in texts:
        wanted.setdefault(fold(text), text)
    first = [
        by_key.pop(key)._replace(text=text, probability=_TRUST * share)
        for (key, text), share in zip(wanted.items(), falling_shares(len(wanted)), strict=True)
    ]
    rest = sum(found.probability for found in by_key.values()) or 1.0
    return first + [
        found._replace(probability=(1 - _TRUST) * found.probability / rest)
        for found in by_key.values()
    ]


def falling_shares(count: int) -> list[float]:
    """Probabilities for a list that has an order but no counts: each a third of the one before."""
    odds = [3.0**-rank for rank in range(count)]
    return [own / sum(odds) for own in odds]
