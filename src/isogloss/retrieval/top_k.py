"""The best rows of an array of scores."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Rows: TypeAlias = NDArray[np.intp]
Scores: TypeAlias = NDArray[np.floating[Any]]


def best(scores: Scores, k: int) -> Rows:
    """Up to `k` rows that score above zero, best first. Of equals, the earlier comes first."""
    rows = np.flatnonzero(scores > 0)
    if len(rows) > k:
        rows = rows[scores[rows] >= np.partition(scores[rows], -k)[-k]]
    return rows[np.argsort(-scores[rows], kind="stable")[:k]]
