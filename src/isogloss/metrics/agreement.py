"""Agreement between people, beyond what chance would give."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from isogloss.runtime.errors import IsoglossError


def cohen_kappa(a: Sequence[Hashable], b: Sequence[Hashable]) -> float | None:
    """Cohen's kappa of two people's labels for the same items, in the same order.

    None where it is undefined: with no items, or where both gave one and the same label to all.
    """
    if len(a) != len(b):
        raise IsoglossError(
            f"One person has {len(a):,} labels, the other {len(b):,}.",
            "Give the labels of the items that both have labelled.",
        )
    of_a, of_b = Counter(a), Counter(b)
    by_chance = sum(count * of_b[label] for label, count in of_a.items())
    agreed = sum(one == other for one, other in zip(a, b, strict=True))
    beyond_chance = len(a) ** 2 - by_chance
    return (len(a) * agreed - by_chance) / beyond_chance if beyond_chance else None


def fleiss_kappa(items: Iterable[Sequence[Hashable]]) -> float | None:
    """Fleiss' kappa, from the labels that each item got. Items with fewer than two are left out.

    Items may have different numbers of labels; each item then weighs the same. None where it is
    undefined: with no items, or with only one label in use.
    """
    counted = [Counter(labels) for labels in items if len(labels) > 1]
    used = dict.fromkeys(label for counts in counted for label in counts)
    if len(used) < 2:
        return None
    observed = sum(map(_agreeing_share, counted)) / len(counted)
    shares = (sum(c[label] / c.total() for c in counted) / len(counted) for label in used)
    by_chance = sum(share**2 for share in shares)
    return (observed - by_chance) / (1 - by_chance)


def _agreeing_share(counts: Counter[Hashable]) -> float:
    """Return the share of the pairs of people who gave one item the same label."""
    people = counts.total()
    return sum(count * (count - 1) for count in counts.values()) / (people * (people - 1))
