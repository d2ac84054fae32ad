"""Fitting the ranking's weights to one dialect's own word pairs.

The model is a conditional logit: it raises the probability of each pair's standard word among the
candidates for its dialect word. A quadratic penalty holds the weights near the general ones, so a
few pairs move them little.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from isogloss.dialects.spelling.letters import Array
from isogloss.dialects.spelling.rivals import Rivals
from isogloss.dialects.spelling.speller import WIDE, WORD_WEIGHTS, Query, Speller, Weights
from isogloss.formats.labels import WordPair
from isogloss.text import fold

#: Word lists hold few names and few unchanged words, so the weights for those stay as they are.
_TUNED = (
    *("direct", "channel", "channel_rate", "distance", "growth", "rarity"),
    *("joints", "letters", "unlisted", "inflected", "suffixed"),
)
#: The strength of the penalty for moving away from the general weights.
_PENALTY = 8.0
#: The chance that a pair is no respelling at all. It keeps such pairs from pulling hard.
_NOISE = 0.01


def tune_weights(folds: Iterable[tuple[Speller, Sequence[WordPair]]]) -> Weights:
    """Fit the weights. Each fold's speller must not have learned from that fold's pairs."""
    from scipy.optimize import minimize

    blocks, base, right, sizes = [], [], [], []
    for speller, pairs in folds:
        found, features = speller.features([Query(pair.variant) for pair in pairs], effort=WIDE)
        sizes.append(np.diff(found.starts))
        blocks.append(np.stack([features[name] for name in _TUNED], axis=1).astype(np.float64))
        base.append(sum(getattr(WORD_WEIGHTS, name) * features[name] for name in features))
        right.append(np.repeat([fold(pair.lemma) for pair in pairs], sizes[-1]) == found.keys)
    values, costs = np.concatenate(blocks), np.concatenate(base)
    is_right, rivals = np.concatenate(right), Rivals.of(np.concatenate(sizes))
    owners = rivals.owners

    def loss(shift: Array) -> tuple[float, Array]:
        shares = rivals.shares(costs + values @ shift)
        chance = np.bincount(owners, shares * is_right) + _NOISE
        credit = shares * is_right / chance[owners]
        slope = values.T @ (credit - shares * np.bincount(owners, credit)[owners])
        return _PENALTY / 2 * shift @ shift - np.log(chance).sum(), slope + _PENALTY * shift

    shifts = minimize(loss, np.zeros(len(_TUNED)), jac=True, method="L-BFGS-B").x.tolist()
    return replace(
        WORD_WEIGHTS,
        **{
            name: getattr(WORD_WEIGHTS, name) + shift
            for name, shift in zip(_TUNED, shifts, strict=True)
        },
    )
