import pytest

from isogloss.bench.cascade import Replay, Trial, report, run
from isogloss.dictionary.llm.cascade_policy import least_sure, with_vote
from isogloss.metrics.bootstrap import Measurement, ratio
from isogloss.runtime.errors import IsoglossError


def trial_of(answers, shares, lemmas=None):
    """The right answer is always "right"."""
    return Trial(
        "Made up",
        "Accuracy",
        lemmas or [str(number) for number in range(len(shares))],
        [max(own, key=own.get) for own in shares],
        shares,
        answers,
        dict.fromkeys(answers, shares),
        dict.fromkeys(answers, 0),
        lambda given: Measurement([(one == "right", 1) for one in given], ratio, "accuracy"),
    )


def test_a_vote_overturns_only_a_close_lead():
    close, clear = {"Haus": 0.8, "Hose": 0.2}, {"Haus": 0.99, "Hose": 0.01}
    assert with_vote(close, "hose", 16) == pytest.approx({"Hose": 0.8, "Haus": 0.2})
    assert list(with_vote(clear, "Hose", 16)) == ["Haus", "Hose"]
    assert with_vote(close, "Baum", 16) == with_vote(close, None, 16) == close


def test_equal_items_cost_one_call_and_settled_ones_none():
    shares = [{"x": 0.9}, {"x": 0.4}, {}, {"x": 0.4}, {"x": 0.6}]
    assert least_sure("abcbd", shares, 2) == [1, 3, 4]
    assert least_sure("abcbd", shares, 9) == [0, 1, 3, 4]
    assert least_sure("abcbd", shares, 0) == []


def test_the_replay_keeps_the_budget_and_finds_the_llm_that_helps(tmp_path):
    shares = [{"wrong": 0.6, "right": 0.4}] * 30 + [{"right": 0.9, "wrong": 0.1}] * 70
    trial = trial_of({"bad": ["wrong"] * 100, "good": ["right"] * 30 + ["other"] * 70}, shares)
    replay = Replay(trial)
    outcome = replay.voting(0.2, ["bad", "good"])
    assert 0.1 < outcome.calls <= 0.2 and outcome.value == pytest.approx(0.7 + outcome.calls)
    assert replay.voting(1, ["bad"]).value == pytest.approx(0.7)
    assert replay.handing_over(1, "good").value == pytest.approx(0.3)
    assert replay.handing_over(1, "good", candidates_only=True).value == 1

    models, budgets = report(trial, tmp_path)
    assert models.rows[1][-2].low > 0 and budgets.rows[-1][-1] == "good (3, 3, 3, 3, 3)"
    assert (tmp_path / "cascade-made-up.png").stat().st_size


def test_a_lemma_has_no_say_in_what_is_chosen_for_it():
    shares = [{"wrong": 0.6, "right": 0.4}] * 10
    trial = trial_of({"lucky": ["right"] * 5 + [None] * 5}, shares, ["a"] * 5 + ["b"] * 5)
    assert Replay(trial).voting(1, ["lucky"]).value == 0


@pytest.mark.slow
def test_answers_with_wrong_ids_are_refused(real_data, write):
    with pytest.raises(IsoglossError, match='Unknown ids: "stray"'):
        next(run(real_data, answers=write("answers.csv", "id,small\n0,yes\nstray,no\n")))
