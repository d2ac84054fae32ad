"""A softmax over each word's candidates, where all words' candidates lie in one array."""

from typing import NamedTuple, Self

import numpy as np

from isogloss.dialects.spelling.letters import Array


class Rivals(NamedTuple):
    #: Each row's group, and each group's first row.
    owners: Array
    starts: Array

    @classmethod
    def of(cls, sizes: Array) -> Self:
        """Groups of these sizes, laid end to end. No group may be empty."""
        return cls(np.repeat(np.arange(len(sizes)), sizes), np.cumsum(sizes) - sizes)

    def shares(self, costs: Array) -> Array:
        """Each row's probability within its group, from its negative log odds."""
        odds = np.exp(np.minimum.reduceat(costs, self.starts)[self.owners] - costs)
        shares: Array = odds / np.bincount(self.owners, odds)[self.owners]
        return shares
