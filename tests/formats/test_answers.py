import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.formats.answers import read_answers, write_answers
from isogloss.runtime.errors import IsoglossError


def test_row_numbers_are_not_scored_as_a_model(write):
    with pytest.raises(IsoglossError, match="No model is named above column 1"):
        read_answers(write("answers.csv", ",id,m\n0,1,yes\n1,2,no\n"), ["1", "2"])


def test_an_empty_column_without_a_name_is_ignored(write):
    answers = write("answers.csv", "id,m,\n1,yes,\n2,no,\n")
    assert read_answers(answers, ["1", "2"]) == {"m": ["yes", "no"]}


def test_notes_and_numbers_are_not_scored_as_models(write, caplog):
    answers = write("answers.csv", "id,Remarks,m,seconds\n1.0,ask Eva,yes,0.4\n2.0,,no,1.2\n")
    assert read_answers(answers, ["1", "2"]) == {"m": ["yes", "no"]}
    assert '"Remarks", "seconds"' in caplog.text


@given(st.lists(st.text("ja`\n,\"' =", max_size=8).map(lambda raw: f"```\n{raw}\n```"), min_size=1))
def test_raw_answers_come_back(tmp_path_factory, raw):
    path, ids = tmp_path_factory.getbasetemp() / "raw.csv", [*map(str, range(len(raw)))]
    write_answers(path, ids, {"m": raw})
    assert read_answers(path, ids) == {"m": raw}
