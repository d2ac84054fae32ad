import csv

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.metrics import word_error_rate
from isogloss.runtime.errors import IsoglossError

WORD = st.sampled_from(["a", "A", "des", "Des", "is", "schee", "ন", "বাড়ি"])
SENTENCE_PAIR = st.tuples(st.lists(WORD, min_size=1).map(" ".join), st.lists(WORD).map(" ".join))


@pytest.mark.slow
@given(st.lists(SENTENCE_PAIR, min_size=1))
def test_agrees_with_jiwer(pairs):
    references, hypotheses = map(list, zip(*pairs, strict=True))
    score = word_error_rate(references, hypotheses, ignore_case=False)
    assert score.value == pytest.approx(100 * jiwer.wer(references, hypotheses))


@pytest.mark.parametrize(
    ("reference", "hypothesis", "rate"),
    [
        ("„Das ist schön!“", "das ist scho\u0308n", 0),
        ("gibt’s z´Minga", "gibts zMinga", 0),
        ("gibt's was", "gibt was", 50),
        ("Baden-Baden", "Baden Baden", 0),
        ("আমি যাব।", "আমি যাবো", 50),
        ("die Maße", "die Masse", 50),
    ],
)
def test_what_counts_as_an_error(reference, hypothesis, rate):
    assert word_error_rate([reference], [hypothesis]).value == rate


def test_an_empty_reference_among_others_counts_its_insertions():
    score = word_error_rate(["", "eins zwei"], ["drei", "eins zwei"])
    assert (score.low, score.value, score.high) == (0, 50, 200)


def test_references_without_any_word_are_refused():
    with pytest.raises(IsoglossError, match="no words"):
        word_error_rate(["…"], ["ja"])


def test_copying_bavarian_gives_the_known_baseline(real_data):
    with (real_data / "bavarian/sentences_test.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    score = word_error_rate([row["standard"] for row in rows], [row["dialect"] for row in rows])
    assert round(score.value, 1) == 62.3
