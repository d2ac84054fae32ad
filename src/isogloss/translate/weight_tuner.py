"""Setting the decoder's weights so that held-out sentences get few word errors.

Each edge of a lattice gets a gain: the word errors that it saves beside a good path. The weights
then move the model's posterior towards the same posterior tilted by those gains. That is the
likelihood of the best readings that the lattice has, so a reference that is out of reach does no
harm. A Gaussian prior holds the weights where they started, so few sentences move them little.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Self

import numpy as np
from rapidfuzz.distance import Levenshtein

from isogloss.formats.sentence_pair import SentencePair, source_and_target
from isogloss.text import fold, words
from isogloss.text.jit import Array
from isogloss.translate.decoder import Options
from isogloss.translate.pieces import GAP, OPENING
from isogloss.translate.readings import Proposals
from isogloss.translate.translator import Translator
from isogloss.translate.weights import GROUPS, Weights

#: How much one word error tilts the posterior.
_TILT = 3.0
#: How firmly the prior holds, towards the standard and towards a dialect. The next text in a
#: dialect may be another writer's, so what the tuning sentences show of it counts for less.
FIRMNESS = {True: 20.0, False: 120.0}
_MOST_HELD_OUT, _BLOCK, _MOST_TUNING_WORDS = 300, 20, 8_000


def held_out(pairs: Sequence[SentencePair]) -> tuple[list[SentencePair], list[SentencePair]]:
    """The pairs to learn from while tuning, and those to tune on: none of a few, a sixth of many.

    They go in blocks, since neighbours in a file are often near copies of each other.
    """
    count = min(len(pairs) ** 2 // 2000, len(pairs) // 6, _MOST_HELD_OUT)
    if not count:
        return list(pairs), []
    every, block = len(pairs) // count, min(count, _BLOCK)
    held = [pair for at, pair in enumerate(pairs) if at // block % every == every // 2]
    standards = {pair.standard for pair in held}
    rest = [pair for pair in pairs if pair.standard not in standards]
    return (rest, held) if len(rest) > len(held) else (list(pairs), [])


def tuning_sides(pairs: Sequence[SentencePair], to_standard: bool) -> list[tuple[str, str]]:
    """As many of the pairs as are needed, each as a text and its reference."""
    sides = [source_and_target(pair, to_standard) for pair in pairs]
    lengths = accumulate(len(source.split()) for source, _ in sides)
    return [own for own, size in zip(sides, lengths, strict=True) if size <= _MOST_TUNING_WORDS]


@dataclass(frozen=True, eq=False)
class Trial:
    """Lattices with the gain of each edge."""

    options: Options
    proposals: Proposals
    gains: Array
    #: The words of the references, and the errors of the best paths that the lattices have.
    words: int
    least_errors: int

    @classmethod
    def of(cls, translator: Translator, pairs: Sequence[Sequence[str]]) -> Self:
        """`pairs` are texts with their references. The translator must not have learned them."""
        decoder = translator.decoder
        cut = [[(text, own) for own in translator.cutter.sentences(text)] for text, _ in pairs]
        sentences = [sentence for own in cut for sentence in own]
        pieces, spans = decoder.spans(sentences)
        sources = list(dict.fromkeys([OPENING, *(span.source for span in spans)]))
        readings, proposals = decoder.reader.readings(sources)
        options = decoder.options(sentences, pieces, spans, readings)
        lattice = options.lattice
        targets = [
            [] if source.fixed == GAP else words(fold(readings[source].texts[rank]))
            for span, rank in zip(options.span_of.tolist(), options.ranks.tolist(), strict=True)
            for source in [spans[span].source]
        ]
        places = lattice.sentences[np.cumsum([0, *map(len, cut)])]
        edges = np.searchsorted(lattice.ends, places, "right").tolist()
        covered = np.column_stack([lattice.starts, lattice.ends]).tolist()
        references = [words(fold(reference)) for _, reference in pairs]
        found = [
            _gains(covered[first:last], targets[first:last], reference)
            for (first, last), reference in zip(pairwise(edges), references, strict=True)
        ]
        gains = np.array([gain for own, _ in found for gain in own], float)
        errors = sum(own for _, own in found)
        return cls(options, proposals, gains, sum(map(len, references)), errors)

    def objective(self, weights: Weights) -> tuple[float, Array]:
        """The log odds of the tilted paths against all paths, and its gradient."""
        lattice, proposals, neighbours = (
            self.options.lattice,
            self.proposals,
            self.options.neighbours,
        )
        rows = lattice.options["row"][lattice.option_of]
        scores = np.append(proposals.scores(weights), 0)[rows] + neighbours @ weights.neighbours
        plain = lattice.search(scores, weights.context)
        tilted = lattice.search(scores + _TILT * self.gains, weights.context)
        of_edges, totals = tilted.posteriors - plain.posteriors, tilted.totals - plain.totals
        slopes = np.bincount(rows + 1, of_edges, len(proposals.owners) + 1)[1:]

        own, sums, posteriors = proposals.parts(weights)
        shares = own / own.sum(axis=1, keepdims=True)
        rivals = (sums / sums.sum(axis=1, keepdims=True))[proposals.owners]
        of_chance = slopes * weights.evidence
        # A candidate's cost moves its own posterior, and against that all its rivals'.
        pull = np.bincount(proposals.spelt + 1, of_chance * shares[:, -1], len(posteriors) + 1)[1:]
        owners = proposals.candidates.owners
        pull -= posteriors * np.bincount(owners, pull)[owners]
        gradient = Weights(
            trust=(of_chance @ (shares - rivals))[:-1],
            spelling=-pull @ proposals.spelling,
            evidence=np.array([slopes @ np.log(proposals.chances(weights))]),
            signs=slopes @ proposals.signs,
            neighbours=of_edges @ neighbours,
            context=totals[1:],
        )
        return float(totals[0]), gradient.vector()


def tuned(
    trials: Sequence[Trial],
    start: Weights,
    *,
    firmness: float = FIRMNESS[True],
    rounds: int = 15,
    fixed: Container[str] = (),
) -> Weights:
    """The weights of proposers and signs that are named in `fixed` stay as they are."""
    from scipy.optimize import minimize

    # The spelling model's costs run into the tens, so their weights must move in smaller steps.
    steps = Weights.from_vector(np.ones(len(start.vector())))
    costs = np.concatenate([trial.proposals.spelling for trial in trials])
    steps.spelling[:] = 1 / np.maximum(costs.std(axis=0), 1) if len(costs) else 1
    steps.evidence[:], steps.context[:] = 0.4, 0.4
    steps.trust[:] = [name not in fixed for name in GROUPS["trust"]]
    steps.signs[:] = [name not in fixed for name in GROUPS["signs"]]
    origin, scale = start.vector(), steps.vector()

    def loss(shift: Array) -> tuple[float, Array]:
        found = [trial.objective(Weights.from_vector(origin + scale * shift)) for trial in trials]
        value, gradient = (sum(own) for own in zip(*found, strict=True))
        return float(firmness / 2 * shift @ shift - value), firmness * shift - scale * gradient

    options = {"maxfun": rounds, "maxiter": rounds}
    shift = minimize(loss, np.zeros(len(origin)), jac=True, method="L-BFGS-B", options=options).x
    return Weights.from_vector(origin + scale * shift)


def _gains(
    covered: Sequence[Sequence[int]], targets: Sequence[list[str]], reference: list[str]
) -> tuple[list[int], int]:
    """For one text's edges; and the errors of the good path, which is found place by place."""
    first = min((start for start, _ in covered), default=0)
    spans = [(start - first, end - first) for start, end in covered]
    path: dict[int, list[str]] = {}
    for (start, end), target in zip(spans, targets, strict=True):
        if end == start + 1:
            path.setdefault(start, target)
    chosen = list(path.values())

    def errors(start: int, end: int, target: list[str]) -> int:
        parts = (*chosen[:start], target, *chosen[end:])
        return Levenshtein.distance([word for part in parts for word in part], reference)

    least = errors(0, 0, [])
    for (start, end), target in zip(spans, targets, strict=True):
        if end == start + 1 and target != chosen[start] and errors(start, end, target) < least:
            chosen[start], least = target, errors(start, end, target)
    gains = [least - errors(*span, target) for span, target in zip(spans, targets, strict=True)]
    return gains, least
