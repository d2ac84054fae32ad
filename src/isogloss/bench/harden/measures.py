"""Scores, drops and shares of a gap, each with its interval."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from isogloss.bench.harden.trial import Answers
from isogloss.formats.utterance import Utterance
from isogloss.formats.utterance_fields import fields_of
from isogloss.metrics.bootstrap import Floats, Measurement, Score, bootstrap, percent
from isogloss.metrics.slots import slot_counts, span_f1
from isogloss.nlu import Prediction

_TINY = 1e-9


def source_of(utterance: Utterance) -> str:
    """Return a key that all translations of an utterance share, as xSID's ids differ by file."""
    source = str(fields_of(utterance).get("text-en", ""))
    return " ".join(source.split()) or utterance.id or str(utterance.line)


@dataclass(frozen=True, slots=True)
class Measure:
    name: str
    counts: Callable[[Utterance, Prediction], tuple[int, ...]]
    total: Callable[[Floats], Floats]

    def of(self, answers: Answers) -> Measurement:
        return Measurement([self.counts(*pair) for pair in answers], self.total, self.name)

    def drop(self, before: Answers, after: Answers, seed: int) -> Score:
        return self._paired([before, after], lambda first, second: first - second, seed)

    def gap_closed(
        self, standard: Answers, plain: Answers, hardened: Answers, seed: int
    ) -> Score | None:
        """In percent, how far `hardened` has come from `plain` to `standard`."""
        if not self._is_clear(standard, plain, seed):
            return None
        return self._paired(
            [standard, plain, hardened], lambda top, low, own: _share(own - low, top - low), seed
        )

    def drop_removed(
        self, plain: tuple[Answers, Answers], hardened: tuple[Answers, Answers], seed: int
    ) -> Score | None:
        """In percent, how much smaller the drop is, each from the system's own intact score."""
        if not self._is_clear(*plain, seed):
            return None
        return self._paired(
            [*plain, *hardened], lambda a, b, c, d: _share(a - b - (c - d), a - b), seed
        )

    def _is_clear(self, before: Answers, after: Answers, seed: int) -> bool:
        """Whether the drop's interval is above zero. Only then does a share of it mean anything."""
        return self.drop(before, after, seed).low > 0

    def _paired(self, sides: Sequence[Answers], combine: Callable[..., Floats], seed: int) -> Score:
        """Bootstrap `combine` of the sides' scores, drawing an utterance's versions together."""
        blocks = [np.array(self.of(side).statistics, float) for side in sides]
        rows = np.vstack([np.kron(np.eye(len(sides))[at], own) for at, own in enumerate(blocks)])
        return bootstrap(
            rows,
            lambda sums: combine(*map(self.total, np.hsplit(sums, len(sides)))),
            groups=[source_of(gold) for side in sides for gold, _ in side],
            seed=seed,
            signature=self.name,
        )


MEASURES = (
    Measure("intent", lambda gold, given: (gold.intent == given.intent, 1), percent),
    Measure("slot F1", lambda gold, given: slot_counts(gold.slots, given.slots), span_f1),
)


def _share(part: Floats, whole: Floats) -> Floats:
    # A resample may have no gap at all.
    shares: Floats = 100 * np.divide(part, whole, out=np.zeros_like(part), where=abs(whole) > _TINY)
    return shares
