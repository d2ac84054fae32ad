import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from isogloss import IsoglossError
from isogloss.metrics.agreement import cohen_kappa, fleiss_kappa

# The worked example of Wikipedia's "Fleiss' kappa": 14 raters, 10 subjects, 5 categories.
TEXTBOOK = [
    (0, 0, 0, 0, 14),
    (0, 2, 6, 4, 2),
    (0, 0, 3, 5, 6),
    (0, 3, 9, 2, 0),
    (2, 2, 8, 1, 1),
    (7, 7, 0, 0, 0),
    (3, 2, 6, 3, 0),
    (2, 5, 3, 2, 2),
    (6, 5, 2, 1, 0),
    (0, 2, 2, 3, 7),
]


@pytest.mark.slow
@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd")), min_size=1))
def test_cohen_equals_scikit_learn(pairs):
    a, b = zip(*pairs, strict=True)
    expected = pytest.approx(cohen_kappa_score(a, b)) if len({*a, *b}) > 1 else None
    assert cohen_kappa(a, b) == expected


def test_cohen_on_a_textbook_table():
    a, b = zip(*(["yy"] * 20 + ["yn"] * 5 + ["ny"] * 10 + ["nn"] * 15), strict=True)
    assert cohen_kappa(a, b) == pytest.approx(0.4)


def test_fleiss_on_a_textbook_table():
    items = [[label for label, n in enumerate(row) for _ in range(n)] for row in TEXTBOOK]
    assert fleiss_kappa(items) == pytest.approx(0.210, abs=5e-4)


def test_fleiss_with_unequal_numbers_of_labels():
    # Observed (1 + 1/3) / 2; shares 5/6 and 1/6, so 26/36 by chance. The lone label is left out.
    assert fleiss_kappa(["aa", "aab", "b"]) == pytest.approx(-0.2)


def test_kappa_can_be_undefined():
    assert cohen_kappa([], []) is None
    assert fleiss_kappa([]) is None
    assert fleiss_kappa(["aa", "aaa"]) is None
    with pytest.raises(IsoglossError, match="2 labels, the other 1"):
        cohen_kappa("ab", "a")
