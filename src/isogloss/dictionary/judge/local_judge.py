"""The local judge, a multinomial logistic regression on the features of a pair.

Its coefficients are packaged, so it works on a new dialect with no labels. Where a user has
labelled pairs, it is fitted again with the packaged coefficients as a Gaussian prior, so that a few
labels move it only a little. A pair that a built-in table lists takes most of its probability from
that table.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.dialects import Dialect
from isogloss.dialects.spelling.speller import Query
from isogloss.dictionary.judge.features import Features, features_of
from isogloss.dictionary.judge.verdicts import Verdict, likeliest
from isogloss.formats import Label, WordPair
from isogloss.text import fold
from isogloss.translate.context_reader import ContextReader

Floats = NDArray[np.float64]

_TABLE_TRUST = 0.9
#: The precision of the prior on each coefficient.
_PRIOR_PRECISION = 8.0
#: The packaged judge's verdicts on its own candidates count as this many labels.
_PACKAGED_LABELS = 200
#: Labels count for less as they pile up, and together for no more than this many. The more
#: they were selected, the lower that bound: the offsets undo a selection only roughly.
_MOST_LABELS = 1000
#: Roughly the shares of yes, inflected and no among a lemma's ten nearest words.
_USUAL_MIX = np.array([0.17, 0.11, 0.72])
#: The selection offsets' precision where labels were plainly selected, and the skew at which it
#: is one more than that. docs/reference/benchmarks.md says how these settings were chosen.
_LEAST_OFFSET_PRECISION, _TELLING_SKEW = 0.3, 0.22


class TrainingPair(NamedTuple):
    pair: WordPair
    #: Whether a queue of the review chose the pair, before anyone knew its label.
    queued: bool


@dataclass(frozen=True, eq=False)
class LocalJudge:
    #: A row for each of `Features`, a column for each `Label`.
    coefficients: Floats
    #: The Fisher information of one candidate, over the flattened coefficients. It says how much
    #: a change of them would change the verdicts on candidates at large.
    information: Floats

    @classmethod
    def packaged(cls) -> Self:
        table = json.loads(files("isogloss").joinpath("data/judge.json").read_text("utf-8"))
        rows = [table["coefficients"][name] for name in Features._fields]
        return cls(np.array(rows), np.array(table["information"]))

    def fitted(self, features: Floats, gold: Floats, queued: Sequence[bool] | bool = False) -> Self:
        """This judge, adapted to labels. `gold` has each pair's probability for each `Label`.

        Labels are seldom a fair sample of the candidates: a dictionary has no rejected pairs, and
        a list of corrections has only the judge's mistakes. Selection by label adds an offset to
        that label's logit, as in a case-control study. So the fit has an offset for each pair of
        a verdict and a label, and drops the offsets afterwards. The more the labels look like a
        fair sample, the closer the offsets are held to zero, and the more the judge learns of how
        strict to be.

        The `queued` pairs get no offsets. A queue selects by frequency or by the judge's own score,
        never by the label, and such selection does not bias a regression.
        """
        from scipy.linalg import block_diag

        verdicts = self.probabilities(features)
        selected = ~np.full(len(gold), queued)
        skew = _skew(gold[selected], verdicts[selected])
        offsets = _LEAST_OFFSET_PRECISION + (_TELLING_SKEW / skew) ** 2
        precision = block_diag(
            _PRIOR_PRECISION * np.eye(self.coefficients.size) + _PACKAGED_LABELS * self.information,
            offsets * np.eye(len(Label) ** 2),
        )
        start = np.vstack([self.coefficients, np.zeros((len(Label), len(Label)))])
        most = _MOST_LABELS / (1 + skew)
        weight = most / (most + len(gold))
        inputs = np.hstack([features, verdicts * selected[:, None]])
        best = fit_regression(inputs, gold, start, precision / weight)
        return replace(self, coefficients=best[: len(self.coefficients)])

    def probabilities(self, features: Floats) -> Floats:
        from scipy.special import softmax

        shares: Floats = softmax(features @ self.coefficients, axis=1)
        return shares


def fit_regression(features: Floats, gold: Floats, mean: Floats, precision: Floats) -> Floats:
    """The likeliest coefficients of a multinomial logistic regression under a Gaussian prior."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    def loss(shift: Floats) -> tuple[float, Floats]:
        logs = log_softmax(features @ (mean + shift.reshape(mean.shape)), axis=1)
        pull = precision @ shift
        slope = (features.T @ (np.exp(logs) - gold)).ravel()
        return shift @ pull / 2 - (gold * logs).sum(), pull + slope

    best = minimize(loss, np.zeros(mean.size), jac=True, method="L-BFGS-B")
    coefficients: Floats = mean + best.x.reshape(mean.shape)
    return coefficients


def _skew(gold: Floats, verdicts: Floats) -> float:
    """How unlike a fair sample of candidates the labels are, in nats, and never quite zero.

    It is the divergence of their mix from the usual one, and more if most contradict the judge.
    """
    mix = (gold.sum(axis=0) + _USUAL_MIX) / (len(gold) + 1)
    agreed = (np.sum(gold.argmax(axis=1) == verdicts.argmax(axis=1)) + 1) / (len(gold) + 1)
    skew = _USUAL_MIX @ np.log(_USUAL_MIX / mix) + max(0, -np.log(2 * agreed))
    return max(float(skew), 0.01)


def certain(pairs: Sequence[WordPair]) -> Floats:
    """Turn each pair's label into a row of probabilities, with 1 for that label."""
    return np.array([[(p.label or Label.YES) is label for label in Label] for p in pairs], float)


def judge_locally(
    pairs: Sequence[WordPair], reader: ContextReader, labelled: Sequence[TrainingPair] = ()
) -> list[Verdict]:
    return likeliest(label_shares(pairs, reader, labelled), list(Label))


def label_shares(
    pairs: Sequence[WordPair], reader: ContextReader, labelled: Sequence[TrainingPair] = ()
) -> Floats:
    """A row for each pair, with its probability for each `Label`."""
    judge = LocalJudge.packaged()
    if labelled:
        # Known pairs would give the labels away, and the judge would learn to trust too much.
        taught, queued = zip(*labelled, strict=True)
        judge = judge.fitted(features_of(taught, reader.blind()), certain(taught), queued)
    shares = judge.probabilities(features_of(pairs, reader))
    return with_listed(shares, listed_labels(pairs, reader.dialect))


def listed_labels(pairs: Sequence[WordPair], dialect: Dialect) -> Floats:
    """A row for each pair, with 1 for the `Label` that a built-in table gives it, if any."""
    rows = np.zeros((len(pairs), len(Label)))
    for row, pair in zip(rows, pairs, strict=True):
        if label := _listed_label(pair, dialect):
            row[list(Label).index(label)] = 1
    return rows


def with_listed(shares: Floats, listed: Floats) -> Floats:
    """Mix the judge's probabilities with a built-in table's labels, where it has any."""
    mixed: Floats = shares * (1 - _TABLE_TRUST * listed.sum(axis=1, keepdims=True))
    return mixed + _TABLE_TRUST * listed


def _listed_label(pair: WordPair, dialect: Dialect) -> Label | None:
    """The label that a built-in table gives. The features misjudge its short, irregular words."""
    entries = dialect.given(Query(pair.variant), to_standard=True).entries
    keys = [fold(entry.target) for entry in entries]
    if fold(pair.lemma) in keys:
        return Label.YES
    if any(fold(pair.lemma) in dialect.standard.vocabulary.lemmas_of(key) for key in keys):
        return Label.INFLECTED
    return None
