import json
from dataclasses import asdict, astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from isogloss.formats.labels import Label
from isogloss.metrics import calibration_error, score_labels
from isogloss.runtime.errors import IsoglossError

YES, INFLECTED, NO = Label
NAMES = [label.value for label in Label]


@pytest.mark.slow
@given(st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)), min_size=1))
def test_scores_agree_with_scikit_learn(answers):
    gold, predicted = zip(*answers, strict=True)
    scores = score_labels([*map(Label, gold)], [*map(Label, predicted)])
    per_label = reference.precision_recall_fscore_support(
        gold, predicted, labels=NAMES, zero_division=0
    )
    macro_f1 = reference.f1_score(gold, predicted, average="macro")
    assert scores.macro_f1.value == pytest.approx(macro_f1)
    assert scores.accuracy.value == pytest.approx(reference.accuracy_score(gold, predicted))
    assert np.allclose([astuple(row) for row in scores.per_label.values()], np.transpose(per_label))
    assert [list(row.values()) for row in scores.confusion.values()] == (
        reference.confusion_matrix(gold, predicted, labels=NAMES).tolist()
    )


def test_a_missing_answer_costs_recall_and_gets_a_column():
    scores = score_labels([YES, YES, NO], [YES, None, NO])
    assert astuple(scores.per_label["yes"]) == pytest.approx((1, 0.5, 2 / 3, 2))
    assert scores.macro_f1.value == pytest.approx(5 / 6)
    assert scores.confusion["yes"] == {"yes": 1, "inflected": 0, "no": 0, "unanswered": 1}


def test_a_class_is_scored_as_if_alone_and_all_turns_into_json():
    scores = score_labels(
        [YES, NO, INFLECTED], [YES, YES, NO], classes=["NOUN", "VERB", "NOUN"], groups="abc"
    )
    assert scores.by_class["NOUN"] == score_labels([YES, INFLECTED], [YES, NO], groups="ac")
    assert json.loads(json.dumps(asdict(scores)))["by_class"]["VERB"]["confusion"]["no"]["yes"] == 1


def test_calibration_error_weighs_each_bin_by_its_size():
    assert calibration_error([0.75] * 4, [True, True, True, False]) == 0
    assert calibration_error([1, 1, 1, 0.2], [True, True, False, True]) == pytest.approx(0.45)


@pytest.mark.parametrize("confidence", [-0.1, 1.1, float("nan")])
def test_a_confidence_must_be_a_probability(confidence):
    with pytest.raises(IsoglossError, match="not between 0 and 1"):
        calibration_error([confidence], [True])
