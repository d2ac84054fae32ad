"""Intervals and paired tests for any metric that is a function of summed statistics.

A metric gives a few numbers for each item, such as edits and reference words, and a function turns
their sums into a score. The bootstrap draws the items again with replacement a thousand times, and
the middle 95% of those scores is the interval. To compare two systems, both are scored on the same
resamples, so that the difficulty of the items cancels out.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from isogloss.metrics.items import require_aligned

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = "NDArray[np.float64]"

RESAMPLES = 1000
# Bounds the memory that the weights of the resamples take.
_RESAMPLES_AT_ONCE = 50
_PERCENTILES = (2.5, 97.5)
# A tie must stay a tie when sums were taken in another order.
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Score:
    """A value with its 95% interval, the number of items, and how it was computed."""

    value: float
    low: float
    high: float
    n: int
    signature: str


@dataclass(frozen=True, slots=True)
class Difference:
    """One system's score minus another's on the same items, with its 95% interval."""

    value: float
    low: float
    high: float
    #: How often chance alone gives a difference this large, in either direction.
    p: float
    n: int
    signature: str


@dataclass(frozen=True, slots=True)
class Measurement:
    """A metric's statistics for each item, and the function that turns their sums into a score."""

    statistics: Sequence[Sequence[float]]
    total: Callable[[Floats], Floats]
    signature: str

    @property
    def value(self) -> float:
        """The score alone, which is much cheaper than its interval."""
        import numpy as np

        return float(self.total(np.sum(self.statistics, axis=0, keepdims=True, dtype=float))[0])

    def score(self, seed: int = 0, *, groups: Sequence[Hashable] | None = None) -> Score:
        return bootstrap(
            self.statistics, self.total, groups=groups, seed=seed, signature=self.signature
        )


def bootstrap(
    statistics: ArrayLike,
    total: Callable[[Floats], Floats],
    *,
    groups: Sequence[Hashable] | None = None,
    seed: int = 0,
    signature: str = "",
) -> Score:
    """Score items from their `statistics`, one row of k numbers for each.

    `total` takes column sums, one row of k for each resample, and gives one value a row.
    Items that are not independent, such as the candidates of one lemma, should share a name in
    `groups`: they are then drawn together.
    """
    import numpy as np

    items = np.asarray(statistics, dtype=np.float64)
    require_aligned(statistics=items, groups=groups)
    units = items if groups is None else _sum_by_group(items, groups)
    low, high = np.percentile(_resampled(units, total, seed), _PERCENTILES)
    return Score(
        value=float(total(items.sum(axis=0, keepdims=True))[0]),
        low=float(low),
        high=float(high),
        n=len(items),
        signature=_signed(signature, "item" if groups is None else "group", seed),
    )


def paired_bootstrap(
    first: Measurement,
    second: Measurement,
    *,
    groups: Sequence[Hashable] | None = None,
    seed: int = 0,
) -> Difference:
    """`first` minus `second`: one metric for two systems, which share every resample.

    The test is two-sided. It shifts the resampled differences to centre on zero, and counts
    those that are as large as the observed one.
    """
    import numpy as np

    require_aligned(first=first.statistics, second=second.statistics, groups=groups)
    items = np.hstack([first.statistics, second.statistics]).astype(np.float64)
    width = len(first.statistics[0])

    def difference(sums: Floats) -> Floats:
        return first.total(sums[:, :width]) - second.total(sums[:, width:])

    observed = float(difference(items.sum(axis=0, keepdims=True))[0])
    units = items if groups is None else _sum_by_group(items, groups)
    resampled = _resampled(units, difference, seed)
    low, high = np.percentile(resampled, _PERCENTILES)
    as_large = int((abs(resampled - observed) >= abs(observed) - _ROUNDING).sum())
    return Difference(
        value=observed,
        low=float(low),
        high=float(high),
        p=(as_large + 1) / (len(resampled) + 1),
        n=len(items),
        signature=_signed(
            f"{first.signature}|test:paired-bootstrap", "item" if groups is None else "group", seed
        ),
    )


def ratio(sums: Floats) -> Floats:
    """Divide a summed count by what it is out of. A denominator of 0 counts as 1."""
    shares: Floats = sums[:, 0] / sums[:, 1].clip(min=1)
    return shares


def percent(sums: Floats) -> Floats:
    return 100 * ratio(sums)


def _resampled(units: Floats, total: Callable[[Floats], Floats], seed: int) -> Floats:
    import numpy as np

    # Equal rows need not be told apart, so a resample is one multinomial draw over the distinct
    # rows. That also makes the interval independent of the items' order.
    distinct, counts = np.unique(units, axis=0, return_counts=True)
    # NumPy refuses a negative seed.
    random = np.random.default_rng(seed % 2**64)
    resampled = [
        total(random.multinomial(len(units), counts / len(units), _RESAMPLES_AT_ONCE) @ distinct)
        for _ in range(RESAMPLES // _RESAMPLES_AT_ONCE)
    ]
    return np.concatenate(resampled)


def _signed(signature: str, unit: str, seed: int) -> str:
    method = f"ci:95|resamples:{RESAMPLES}|by:{unit}|seed:{seed}"
    return f"{signature}|{method}" if signature else method


def _sum_by_group(items: Floats, groups: Sequence[Hashable]) -> Floats:
    import numpy as np

    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    sums = np.zeros((len(numbers), items.shape[1]))
    np.add.at(sums, [numbers[group] for group in groups], items)
    return sums
