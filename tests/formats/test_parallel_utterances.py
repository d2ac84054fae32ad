import pytest

from isogloss import Workspace
from isogloss.formats.parallel_utterances import read_parallel_utterances
from isogloss.formats.sentence_files import Skip
from isogloss.runtime.errors import IsoglossError


def conll(*utterances):
    """Each is its id, source sentence, intent and one word."""
    return "".join(
        (f"# id = {number}\n" if number else "")
        + (f"# text-en = {source}\n" if source else "")
        + f"# intent = {intent}\n1\t{word}\t{intent}\tO\n\n"
        for number, source, intent, word in utterances
    )


@pytest.fixture
def paired(file):
    def pair(standard, dialect):
        files = file(conll(*standard), "de"), file(conll(*dialect), "bar")
        return read_parallel_utterances(*files).parts[0]

    return pair


def test_source_sentences_win_over_ids_that_count_lines(paired):
    part = paired(
        [(1, "today", "a", "heute"), (2, "not", "a", "nicht")],
        [(1, "not", "a", "ned"), (2, "today", "a", "heid")],
    )
    assert part.items == [("nicht", "ned"), ("heute", "heid")]


def test_the_standard_may_be_the_source_itself(paired):
    assert paired([("", "", "a", "you")], [("", "you", "a", "yous")]).items == [("you", "yous")]


def test_ids_pair_in_any_order_and_the_rest_is_counted(paired, caplog):
    part = paired(
        [(1, "", "a", "heute"), (2, "", "b", "nicht"), (3, "", "c", "ich")],
        [(2, "", "b", "ned"), (1, "", "a", "heid"), (3, "", "d", "mia"), (4, "", "a", "aa")],
    )
    assert part.items == [("nicht", "ned"), ("heute", "heid")]
    assert part.skipped == {Skip.OTHER_INTENT: [9], Skip.NO_PARTNER: [13]}
    assert "1 without a translation. The first is on line 9" in caplog.text


@pytest.mark.parametrize(
    ("standard", "dialect", "cause"),
    [
        ([("", "", "a", "ich")], [("", "", "a", "i")], "position alone"),
        ([(1, "I", "a", "ich")], [(1, "we", "a", "mia")], "shares an id or a source"),
        ([(1, "", "a", "ich"), (1, "", "a", "wir")], [(1, "", "a", "i")], "also stands on line 1"),
        (
            [(1, "", "a", "ich"), (2, "", "b", "wir")],
            [(1, "", "b", "mia"), (2, "", "a", "i")],
            "ids do not pair",
        ),
    ],
)
def test_doubtful_pairing_is_refused(paired, standard, dialect, cause):
    with pytest.raises(IsoglossError, match=cause):
        paired(standard, dialect)


def test_a_workspace_takes_exactly_two_files_as_one_import(file, tmp_path):
    standard = file(conll((1, "", "a", "heute"), (2, "", "b", "nicht")), "de.conll")
    dialect = file('{"id": 2, "intent": "b", "utt": "ned"}\n', "bar.jsonl")
    with Workspace.open(tmp_path / "w", language="de") as workspace:
        with pytest.raises(IsoglossError, match="exactly two"):
            workspace.add_pairs(standard, dialect="bar")
        with pytest.raises(IsoglossError, match="same sentences"):
            workspace.add_pairs(standard, standard, dialect="bar")
        (added,) = workspace.add_pairs(standard, dialect, dialect="bar")
    assert (added.record.name, added.dialects[0].kept) == ("bar.jsonl", 1)
