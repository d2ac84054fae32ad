import numpy as np
import pytest

from isogloss.metrics import bootstrap, ratio
from isogloss.metrics.bootstrap import Measurement
from isogloss.runtime.errors import IsoglossError

SEVEN_IN_TEN = [(1, 1)] * 700 + [(0, 1)] * 300


def test_interval_of_a_share_agrees_with_the_normal_approximation():
    score = bootstrap(SEVEN_IN_TEN, ratio)
    margin = 1.96 * (0.7 * 0.3 / 1000) ** 0.5
    assert (score.value, score.n) == (0.7, 1000)
    assert (score.low, score.high) == pytest.approx((0.7 - margin, 0.7 + margin), abs=0.005)


def test_interval_agrees_with_resampling_one_item_at_a_time():
    random = np.random.default_rng(1)
    items = np.column_stack([random.poisson(3, 200), random.integers(5, 30, 200)])
    plain = [np.divide(*items[random.integers(200, size=200)].sum(axis=0)) for _ in range(2000)]
    score = bootstrap(items, ratio)
    assert [score.low, score.high] == pytest.approx(np.percentile(plain, [2.5, 97.5]), abs=0.003)


def test_interval_depends_on_the_seed_and_not_on_the_order():
    items = [(number * number % 17, 20) for number in range(50)]
    score = bootstrap(items, ratio, seed=3)
    assert score == bootstrap(items[::-1], ratio, seed=3)
    assert score.low != bootstrap(items, ratio, seed=-4).low


def test_a_group_of_copies_counts_as_one_item():
    grouped = bootstrap(SEVEN_IN_TEN, ratio, groups=[number // 50 for number in range(1000)])
    single = bootstrap(SEVEN_IN_TEN[::50], ratio)
    assert (grouped.value, grouped.low, grouped.high) == (single.value, single.low, single.high)
    assert grouped.n == 1000


def test_signature_says_how_the_score_was_computed():
    score = bootstrap([(1, 1)], ratio, groups=["Haus"], seed=5, signature="accuracy")
    assert score.signature == "accuracy|ci:95|resamples:1000|by:group|seed:5"


def test_no_items_and_misaligned_groups_are_refused():
    with pytest.raises(IsoglossError, match="nothing to score"):
        bootstrap(np.empty((0, 2)), ratio)
    with pytest.raises(IsoglossError, match="statistics 1, groups 2"):
        bootstrap([(1, 1)], ratio, groups=["a", "b"])


def test_a_measurement_has_a_value_and_draws_its_groups_together():
    measured = Measurement(SEVEN_IN_TEN, ratio, "share")
    alone, grouped = measured.score(), measured.score(groups=[at // 100 for at in range(1000)])
    assert measured.value == alone.value == grouped.value == 0.7
    assert grouped.low < alone.low - 0.1 and "by:group" in grouped.signature
