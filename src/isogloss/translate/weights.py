"""The decoder's weights. tools/build_decoder.py fits the packaged ones in data/decoder.json."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from typing import Any, Self

import numpy as np

from isogloss.dialects.spelling.speller import Weights as SpellingWeights
from isogloss.text.jit import Array
from isogloss.translate.proposers import REASONS

#: What is known of a reading wherever it stands. `readings.py` says what each one means.
SIGNS = (
    *("same", "same_unseen", "same_capital", "same_name", "same_abroad", "likeness", "far"),
    *(
        "renamed",
        "added",
        "lost",
        "dropped",
        "joined",
        "listed_phrase",
        "corrected",
        "rarity",
        "unknown",
        "novel",
    ),
    *("taken", "inverse", "singleton", "spread", "taught", "in_sample", "sample_ratio"),
)
GROUPS = {
    #: The log of what a unit of each proposer's evidence is worth, the spelling model's being 1.
    "trust": tuple(REASONS),
    #: The costs by which the spelling model ranks its candidates.
    "spelling": tuple(field.name for field in fields(SpellingWeights)),
    #: The log probability by all the evidence.
    "evidence": ("chance",),
    "signs": SIGNS,
    #: What the pairs say of the source's neighbours.
    "neighbours": ("before", "after", "letter_after"),
    "context": ("words", "classes"),
}


@dataclass(frozen=True, eq=False)
class Weights:
    """An array for each of `GROUPS`."""

    trust: Array
    spelling: Array
    evidence: Array
    signs: Array
    neighbours: Array
    context: Array

    @classmethod
    def from_names(cls, named: Mapping[str, Mapping[str, float]]) -> Self:
        return cls(*(np.array([named[group][name] for name in GROUPS[group]]) for group in GROUPS))

    def by_names(self) -> dict[str, dict[str, float]]:
        return {
            group: dict(zip(names, getattr(self, group).round(3).tolist(), strict=True))
            for group, names in GROUPS.items()
        }

    @classmethod
    def from_vector(cls, vector: Array) -> Self:
        return cls(*np.split(vector, np.cumsum(list(map(len, GROUPS.values())))[:-1]))

    def vector(self) -> Array:
        return np.concatenate([getattr(self, group) for group in GROUPS])


@cache
def packaged() -> dict[str, Any]:
    return dict(json.loads(files("isogloss").joinpath("data/decoder.json").read_bytes()))


def packaged_weights(to_standard: bool) -> Weights:
    return Weights.from_names(packaged()["to standard" if to_standard else "to dialect"])
