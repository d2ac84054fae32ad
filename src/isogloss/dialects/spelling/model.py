"""How one dialect respells its standard, in both directions."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace
from typing import Self

import numpy as np

from isogloss.dialects.spelling.edits import EditModel
from isogloss.dialects.spelling.letters import Array
from isogloss.dialects.spelling.speller import WORD_WEIGHTS, Speller, Variety, Weights


@dataclass(frozen=True, eq=False)
class SpellingModel:
    to_standard: EditModel
    to_dialect: EditModel
    #: For single words into the standard.
    word_weights: Weights = WORD_WEIGHTS

    @classmethod
    def edit_distance(cls) -> Self:
        return cls(EditModel.edit_distance(), EditModel.edit_distance())

    def standardiser(self, standard: Variety, dialect: Variety) -> Speller:
        """A speller from the dialect into the standard."""
        return Speller(dialect, standard, self.to_standard, self.to_dialect)

    def respeller(self, standard: Variety, dialect: Variety) -> Speller:
        """A speller from the standard into the dialect."""
        return Speller(standard, dialect, self.to_dialect, self.to_standard)

    def pruned(self, most: int) -> Self:
        """With only the `most` largest weights of each direction."""
        return replace(
            self, to_standard=self.to_standard.pruned(most), to_dialect=self.to_dialect.pruned(most)
        )

    def to_arrays(self) -> dict[str, Array]:
        arrays = self.to_standard.to_arrays("to_standard") | self.to_dialect.to_arrays("to_dialect")
        if self.word_weights != WORD_WEIGHTS:
            arrays["word_weights"] = np.array(astuple(self.word_weights))
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        return cls(
            EditModel.from_arrays(arrays, "to_standard"),
            EditModel.from_arrays(arrays, "to_dialect"),
            Weights(*arrays["word_weights"].tolist()) if "word_weights" in arrays else WORD_WEIGHTS,
        )
