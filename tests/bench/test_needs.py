"""Benchmarks on a folder that has only some of the data sets."""

import shutil
from fnmatch import fnmatchcase

import pytest

from isogloss import data_sets, evaluate_llms
from isogloss.bench import decoder, dialects, judge, words
from isogloss.bench.llm.trial import dialemma_trial
from isogloss.bench.needs import available
from isogloss.formats import write_table
from isogloss.runtime.errors import MissingDataError
from isogloss.runtime.options import Task


def test_a_part_without_its_files_is_named_with_the_way_to_get_them(tmp_path, write, caplog):
    parts = {"one": ["a*.txt"], "two": ["a*.txt", "ewave/values.csv"], "three": ["corpora/de.txt"]}
    with pytest.raises(MissingDataError, match=r"lacks a\*.txt, ewave.*data fetch ewave"):
        available(tmp_path, parts)
    write("a b.txt", "")
    assert available(tmp_path, parts) == ["one"]
    [said] = caplog.messages
    assert "two; three" in said and f"`isogloss data fetch ewave --data {tmp_path}`" in said
    assert 'Get "corpora" by hand' in said


def test_the_catalogue_says_how_to_get_each_file():
    known = [path for own in data_sets() for path in (*own.by_hand, *(f.path for f in own.files))]
    parts = decoder._PARTS | dialects._PARTS | words._PARTS | dialects.files_for_testing()
    names = {name for own in parts.values() for name in own}
    assert [name for name in names if not any(fnmatchcase(name, path) for path in known)] == []


@pytest.fixture
def dialemma(tmp_path):
    """DiaLemma's files without the corpora. As there, each file numbers its rows from 0."""
    (tmp_path / "dialemma").mkdir()
    for name, lemmas in {
        "translation_dev": ["Wasser", "Zeitung"],
        "recognition_dev": ["Garten", "Vater"],
        "recognition_test": ["Wasser", "Abend", "Nacht", "Stadt", "Wald", "Tag"],
    }.items():
        pairs = [(lemma, lemma.replace("a", "o") + "l", "yes") for lemma in lemmas]
        pairs += [(lemma, "Gmiatlichkeit", "no") for lemma in lemmas if "recognition" in name]
        rows = [(str(number), *pair) for number, pair in enumerate(pairs)]
        write_table(tmp_path / f"dialemma/{name}.csv", ("id", "de_term", "bar", "label"), rows)
    return tmp_path


def answers(folder, count):
    write_table(file := folder / "answers.csv", ("id", "m"), [(str(n), "no") for n in range(count)])
    return file


@pytest.mark.parametrize(
    ("answered", "scored"), [(None, "test"), (12, "test"), (4, "dev"), ("no test set", "dev")]
)
def test_llms_judge_the_test_set_and_dev_answers_the_dev_set(dialemma, answered, scored):
    if answered == "no test set":
        (dialemma / "dialemma/recognition_test.csv").unlink()
    file = answers(dialemma, answered) if isinstance(answered, int) else None
    trial = dialemma_trial(Task.JUDGE, dialemma, file, None, 0)
    with trial.workspace as workspace:
        learned = {entry.lemma for entry in workspace.dictionary()}
    assert trial.source.name == f"recognition_{scored}.csv"
    assert len(trial.dev or ()) == (4 if scored == "test" else 0)
    assert learned == ({"Zeitung", "Garten", "Vater"} if trial.dev else {"Zeitung", "Wasser"})


@pytest.mark.slow
def test_the_test_set_is_judged_without_the_corpora(dialemma, caplog):
    [table] = judge.run(dialemma)
    assert table.title == "Judging the test set" and {row[3].n for row in table.rows} == {12}
    assert table.rows[3][:2] == ("logistic", "4 dev labels") and table.rows[3][3].value == 1
    assert "lacks corpora/de.txt" in caplog.text
    found = evaluate_llms("judge", data=dialemma, answers=answers(dialemma, 12))
    assert [row[0] for row in found.tables[0].rows][-3:] == ["logistic", "local model", "m"]


@pytest.mark.slow
def test_one_file_gives_one_table(tmp_path, examples, caplog):
    (tmp_path / "xsid").mkdir()
    shutil.copy(examples / "assistant_test.conll", tmp_path / "xsid/de.test.conll")
    [table] = decoder.run(tmp_path)
    assert [row[0] for row in table.rows] == ["xSID, German"]
    assert "isogloss data fetch xsid" in caplog.text
