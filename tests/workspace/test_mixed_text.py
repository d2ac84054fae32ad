"""`isogloss.normalise` and `isogloss.detect`. The sentences are model-written."""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pandas
import pytest

import isogloss
from isogloss import IsoglossError, Workspace
from isogloss.formats import read_lines, read_table
from isogloss.runtime.workers import processes
from isogloss.workspace import mixed_files

SWISS = "I ha mis Passwort vergässe"
GERMAN = "Ich habe mein Passwort vergessen"
MESSAGES = [
    ("de", "gsw", SWISS, GERMAN),
    ("de", "bar", "I hob mei Passwort vagessn", GERMAN),
    ("de", "nds", "Ik heff mien Passwoort vergeten", GERMAN),
    ("de", "swg", "I han mei Passwort vergessa", GERMAN),
    ("de", "ltz", "Ech hu mäi Passwuert vergiess", GERMAN),
]
ELSEWHERE = [
    ("nb", "nno", "Eg veit ikkje kva du meiner", "Jeg vet ikke hva du mener"),
    ("nb", "nb-dialects", "Æ veit itj ka du vil", "Jeg vet ikke hva du vil"),
    ("fi", "fi-dialects", "Mie en tiijä mitä sie teet", "Minä en tiedä mitä sinä teet"),
    ("nl", "gos", "Wie hebben gain tied veur kovvie", "We hebben geen tijd voor koffie"),
    ("it", "scn", "Nun sacciu picchì nun pozzu", "Non so perché non posso"),
]


@pytest.mark.parametrize(
    ("language", "name", "text", "standard"),
    [*MESSAGES, *(pytest.param(*row, marks=pytest.mark.slow) for row in ELSEWHERE)],
)
def test_a_message_is_detected_and_normalised(language, name, text, standard):
    assert [own.name for own in isogloss.detect([text, standard], language)] == [name, language]
    assert isogloss.normalise([text, standard], language) == [standard, standard]


@pytest.mark.parametrize(
    "text",
    ["My card was declined.", "Jag har glömt mitt lösenord.", "Я забыл пароль", "12 €", "", "ok"],
)
def test_other_text_stays(text):
    assert isogloss.normalise(text, "de") == text
    assert isogloss.detect(text, "de").name in ({"other", "de"} if text == "ok" else {"other"})


def test_one_sentence_of_dialect_among_others_counts():
    rest = "Error: the user could not be found in the directory. Bitte helfen Sie mir schnell."
    assert isogloss.normalise(f"{SWISS}. {rest}", "de") == f"{GERMAN}. {rest}"


def test_more_words_give_more_confidence():
    short, long = isogloss.detect(["mis Passwort", f"{SWISS} und chan nöd zahle"], "de")
    assert 0 < short.confidence < long.confidence <= 1
    assert isogloss.detect("...", "de") == ("other", 0.0)


def test_a_column_keeps_its_index_and_its_gaps():
    column = pandas.Series([SWISS, None, math.nan, pandas.NA], [7, 5, 3, 1], object, "message")
    done = isogloss.normalise(column, language="de")
    assert (done.name, list(done.index), done[7]) == ("message", [7, 5, 3, 1], GERMAN)
    assert done[5] is None and math.isnan(done[3]) and done[1] is pandas.NA
    assert isogloss.detect(column, language="de")[7].name == "gsw"
    assert isogloss.normalise(None, "de") is None and isogloss.normalise(iter([]), "de") == []
    with pytest.raises(TypeError, match="one column"):
        isogloss.normalise(column.to_frame(), "de")


def test_a_named_dialect_and_a_keep_list():
    assert isogloss.normalise(SWISS, dialect="Swiss German") == GERMAN
    for dialect in (None, "gsw"):
        kept = isogloss.normalise(SWISS, "de", dialect=dialect, keep=["vergässe"])
        assert kept == "Ich habe mein Passwort vergässe"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language": "pl"}, r"de: bar, gsw.*add pairs"),
        ({"dialect": "ksh"}, r"de: bar, gsw.*add pairs"),
        ({"language": "de", "dialect": "nno"}, r'"gsw".*add pairs'),
        ({}, "--language"),
        ({"language": "de", "workspace": "nowhere"}, "no workspace"),
    ],
)
def test_what_is_unknown_gets_the_list_of_what_exists(options, message):
    with pytest.raises(IsoglossError, match=message):
        isogloss.normalise(SWISS, **options)


@pytest.mark.slow
def test_threads_and_processes_give_the_same():
    function, texts = partial(isogloss.normalise, language="de"), [row[2] for row in MESSAGES] * 8
    with ThreadPoolExecutor(4) as threads, processes(2) as workers:
        assert set(threads.map(function, texts)) == set(workers.map(function, texts)) == {GERMAN}


@pytest.mark.slow
def test_workers_keep_a_tables_order(write, tmp_path, monkeypatch):
    monkeypatch.setattr(mixed_files, "_LARGE", 100)
    monkeypatch.setattr(mixed_files, "_TASK", 7)
    rows = "".join(f"{n},{MESSAGES[n % 5][2]} {n}\n" for n in range(40))
    source = write("in.csv", f"id,text\n{rows}")
    isogloss.normalise_file(source, tmp_path / "out.csv", "de", column="text", workers=2)
    done = [row.cells["text_de"] for row in read_table(tmp_path / "out.csv").rows]
    assert done == [f"{GERMAN} {n}" for n in range(40)]


@pytest.mark.slow
def test_a_workspaces_dialect_takes_part_and_its_changes_are_seen(tmp_path, examples, write):
    folder, text = tmp_path / "ws", next(read_lines(examples / "bar.txt"))
    with Workspace.open(folder, language="de") as workspace:
        workspace.add_pairs(examples / "bar_pairs.tsv", dialect="village", like="bar")
        assert "bar" not in workspace.detector().names
        found = isogloss.detect([text, SWISS], workspace=folder)
        assert [own.name for own in found] == ["village", "gsw"]
        workspace.add_words(
            write("own.tsv", "standard\tdialect\nTasche\tSackl\n"), dialect="village"
        )
        assert isogloss.normalise("I hob koa Sackl", workspace=folder) == "Ich habe keine Tasche"
