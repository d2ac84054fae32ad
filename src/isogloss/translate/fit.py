"""What the decoder learns from sentences, for one direction."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from isogloss.dialects import Dialect
from isogloss.formats.sentence_pair import SentencePair
from isogloss.languages.context_model import ContextModel
from isogloss.text.jit import Array
from isogloss.text.lines import Line
from isogloss.translate.pair_table import PairTable
from isogloss.translate.proposers import WordShares
from isogloss.translate.weights import Weights


def part_name(to_standard: bool) -> str:
    """Under which one direction's fit is stored, in a workspace and in a built-in model."""
    return "decoder to standard" if to_standard else "decoder to dialect"


@dataclass(frozen=True, eq=False)
class Fit:
    pairs: PairTable = field(default_factory=PairTable)
    #: Of the user's text in the target variety.
    context: ContextModel = field(default_factory=ContextModel.empty)
    #: How the sister dialects translate single words.
    sisters: WordShares = field(default_factory=dict)
    #: None for the packaged ones.
    weights: Weights | None = None
    #: What the frequent words of the dialect's raw text seem to stand for.
    corpus: WordShares = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        dialect: Dialect,
        pairs: Sequence[SentencePair],
        text: Iterable[Line] = (),
        *,
        to_standard: bool,
    ) -> Self:
        """`text` is more of the target variety."""
        table, lines = PairTable.of(pairs, dialect, to_standard=to_standard)
        return cls(table, ContextModel.of([*lines, *text]))

    @classmethod
    def packed(cls, dialect: Dialect, to_standard: bool) -> Self:
        """That of the built-in dialect that this one starts from; empty if there is none."""
        arrays = dialect.builtin.part(part_name(to_standard)) if dialect.builtin else {}
        return cls.from_arrays(arrays) if arrays else cls()

    def to_arrays(self) -> dict[str, Array]:
        rest = json.dumps([self.sisters, self.weights and self.weights.by_names()]).encode()
        return self.pairs.to_arrays() | {
            "sisters and weights": np.frombuffer(rest, np.uint8),
            "corpus": np.frombuffer(json.dumps(self.corpus).encode(), np.uint8),
            "context.keys": self.context.keys,
            "context.values": self.context.values,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        sisters, weights = json.loads(arrays["sisters and weights"].tobytes())
        context = ContextModel(arrays["context.keys"], arrays["context.values"])
        tuned = weights and Weights.from_names(weights)
        corpus = json.loads(arrays["corpus"].tobytes()) if "corpus" in arrays else {}
        return cls(PairTable.from_arrays(arrays), context, sisters, tuned, corpus)
