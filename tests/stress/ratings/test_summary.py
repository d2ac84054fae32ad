import random

import numpy as np
import pytest
from scipy.stats import pearsonr
from sklearn.metrics import accuracy_score, cohen_kappa_score

from isogloss.store.ratings import Item, Rating
from isogloss.stress.ratings.summary import summarise

UNSEEN = object()


def summary_of(rules, **scores):
    items = [Item(n, rule, f"standard {n}", f"changed {n}", "") for n, rule in enumerate(rules)]
    ratings = [
        Rating(number, rater, score, "", "")
        for rater, own in scores.items()
        for number, score in enumerate(own)
        if score is not UNSEEN
    ]
    return summarise("de", items, ratings)


@pytest.mark.parametrize("seed", range(5))
def test_agreement_is_that_of_scipy_and_scikit_learn(seed):
    draw = random.Random(seed)
    truth = [draw.randint(1, 5) for _ in range(80)]
    scores = {
        name: [draw.choice([own, own, own, draw.randint(1, 5), None, UNSEEN]) for own in truth]
        for name in "abcd"
    }
    summary = summary_of("r" * 80, **scores)
    assert len(summary.pairs) == 6
    expected = []
    for pair in summary.pairs:
        both = zip(*(scores[name] for name in pair.raters), strict=True)
        a, b = np.array([row for row in both if None not in row and UNSEEN not in row]).T
        assert pair.sentences == len(a)
        expected.append(
            (
                *(100 * accuracy_score(a, b), pearsonr(a, b).statistic),
                *(100 * accuracy_score(a > 2, b > 2), cohen_kappa_score(a > 2, b > 2)),
            )
        )
    expected.append(np.average(expected, 0, [pair.sentences for pair in summary.pairs]))
    for own, figures in zip([*summary.pairs, summary.agreement], expected, strict=True):
        assert (own.exact, own.pearson, own.split, own.split_kappa) == pytest.approx(figures)


def test_means_leave_out_dont_know_and_the_lowest_comes_first():
    summary = summary_of(
        ["good", "good", "poor", "poor", "unknown"],
        a=[5, 4, 2, 1, None],
        b=[3, None, 3, UNSEEN, UNSEEN],
    )
    assert [
        (own.rule, own.overall.mean, own.overall.scores, own.overall.dont_know, own.disputed)
        for own in summary.rules
    ] == [("poor", 2, 3, 0, 1), ("good", 4, 3, 1, 0), ("unknown", None, 0, 1, 0)]
    assert [tally.mean for tally in summary.rules[0].by_rater.values()] == [1.5, 3]
    assert (summary.raters["a"].mean, summary.agreement.sentences) == (3, 2)


def test_what_is_undefined_is_none():
    (pair,) = summary_of("rrr", a=[5, 5, 5], b=[5, 4, 3]).pairs
    assert (pair.pearson, pair.split, pair.split_kappa) == (None, 100, None)
    assert summary_of("rr", a=[5, None], b=[UNSEEN, 4]).agreement is None
    assert summary_of("rr", a=[5, 1]).agreement is None
