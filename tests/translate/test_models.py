"""What a workspace keeps so that loading is quick changes no result."""

from contextlib import closing

import pytest

from isogloss import IsoglossError, Workspace
from isogloss.store import Database, corpora
from isogloss.translate import pair_table, vocabularies

NOUNS = {"huis": "hoes", "muis": "moes", "tijd": "tied", "wijn": "wien", "buik": "boek"}
TEXTS = ["de moes zugt t hoes", "wien en tieden"]


def table(nouns):
    rows = (f"de {a} ziet het {b}\tde {nouns[a]} zugt t {nouns[b]}\n" for a in nouns for b in nouns)
    return "standard\tdialect\n" + "".join(rows)


def translated(path):
    with Workspace.open(path) as workspace:
        return workspace.translator("gos", "fy").translate_many(TEXTS)


def counting(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or function(*args))
    return calls


@pytest.fixture
def folder(tmp_path, write):
    """Its language has no word list, so that it loads at once."""
    standard = write("standard.txt", "De muis ziet het huis. Het Huis en de wijnen. Tijden!\n")
    dialect = write("dialect.txt", "Moezen in t hoes. Wienen en tieden, Tieden.\n")
    with Workspace.open(tmp_path / "ws", language="fy") as workspace:
        workspace.mine(standard, dialect, dialect="gos", ranking="levenshtein", candidates=2)
        workspace.add_pairs(write("pairs.tsv", table(NOUNS)), dialect="gos")
    return tmp_path / "ws"


@pytest.mark.slow
def test_pairs_are_aligned_once_and_again_when_they_change(folder, write, monkeypatch):
    # One call aligns the dialect's own pairs, and one its sisters'.
    calls = counting(monkeypatch, pair_table, "align")
    assert translated(folder) == translated(folder) and len(calls) == 2
    with Workspace.open(folder) as workspace:
        workspace.add_pairs(write("more.tsv", table({"duim": "doem"})), dialect="gos")
    translated(folder)
    assert len(calls) == 4


@pytest.mark.slow
def test_large_corpora_are_read_once_and_again_when_they_change(folder, write, monkeypatch):
    plain = translated(folder)
    monkeypatch.setattr(vocabularies, "_MANY_FORMS", 5)
    reads = counting(monkeypatch, corpora, "counts")
    assert translated(folder) == translated(folder) == plain and len(reads) == 2
    with Workspace.open(folder) as workspace:
        workspace.mine(
            write("new.txt", "De duimen van de muis.\n"),
            write("own.txt", "Doemen van de moes.\n"),
            dialect="gos",
            ranking="levenshtein",
        )
        dialect = workspace.translator("gos", "fy").dialect
        assert dialect.standard.vocabulary.spellings_of("duimen") == ["duimen"]
        assert not dialect.own.vocabulary.frequency("moezen")
        workspace.export("gos", folder / "gos.model")
    reads.clear()
    frozen, own = ([t.text for t in translated(path)] for path in (folder / "gos.model", folder))
    assert frozen == own and not reads


def test_a_limit_takes_the_first_candidates(folder, tmp_path):
    with Workspace.open(folder) as workspace:
        assert workspace.candidates(limit=3) == workspace.candidates()[:3]
        assert workspace.export_candidates(None, tmp_path / "sheet.tsv", limit=3) == 3
        with pytest.raises(IsoglossError, match="--limit is 0"):
            workspace.candidates(limit=0)
        assert workspace.unjudged() == ["gos"]
        workspace.judge(method="majority")
        assert workspace.unjudged() == []


def kinds_in(model):
    with closing(Database(model, frozen=True)) as database:
        return {kind for (kind,) in database.rows("SELECT kind FROM fits")}


@pytest.mark.slow
def test_a_frozen_model_has_no_fit_to_data_that_is_gone(folder, write, monkeypatch):
    model = folder / "gos.model"
    with Workspace.open(folder) as workspace:
        with monkeypatch.context() as patch:
            patch.setattr(vocabularies, "_MANY_FORMS", 5)
            workspace.export("gos", model)
            with Workspace.open(model) as frozen:
                frozen.export("gos", folder / "again.model")
        before = kinds_in(model)
        assert before == {"spelling", "vocabularies", "decoder to standard", "decoder to dialect"}
        assert kinds_in(folder / "again.model") == before
        workspace.remove(1)
        workspace.mine(
            write("new.txt", "De duimen van de muis.\n"),
            write("own.txt", "Doemen van de moes.\n"),
            dialect="gos",
            ranking="levenshtein",
        )
        workspace.export("gos", model)
    assert kinds_in(model) == before - {"vocabularies"}
