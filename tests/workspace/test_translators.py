import sqlite3
from contextlib import closing

import pytest

from isogloss import IsoglossError, LlmOptions, Workspace
from isogloss.store import schema
from isogloss.translate import models

NEW = "আমি আজ নদীতে যাব।"


@pytest.fixture
def bengali(tmp_path, examples, write):
    with Workspace.open(tmp_path / "bn", language="bn") as workspace:
        workspace.add_pairs(examples / "bn_pairs.tsv", dialect="sylhet", like="none")
        workspace.add_transcripts(write("other.txt", "মুই গোপন কতা কই\n"), dialect="barishal")
        yield workspace


def test_pairs_give_a_translator_and_a_warning_while_they_are_few(bengali, caplog):
    assert bengali.translator("bn", "sylhet").translate(NEW).text == "আমি আইজ গাঙো যাইমু।"
    assert "pairs to learn from" in caplog.text


@pytest.mark.slow
def test_the_engine_follows_its_data(bengali, write):
    fix = write("fix.tsv", f"standard\tdialect\n{NEW}\tমুই গাঙো যাইমু।\n")
    [added] = bengali.add_pairs(fix, dialect="sylhet")
    assert bengali.translator("bn", "sylhet").translate(NEW).text == "মুই গাঙো যাইমু।"
    bengali.remove(added.record.id)
    assert "মুই" not in bengali.translator("bn", "sylhet").translate(NEW).text


@pytest.mark.slow
def test_a_frozen_model_translates_alike_and_never_changes(
    bengali, tmp_path, examples, monkeypatch
):
    file = tmp_path / "sylhet #1?.model"
    bengali.export("sylhet", file)
    expected, content = (
        bengali.translator("sylhet", "bn").translate("আমি আইজ গাঙো"),
        file.read_bytes(),
    )
    assert "গোপন".encode() not in content
    monkeypatch.setattr(models, "_RECIPE", -1)
    monkeypatch.setattr(models, "_fitted", lambda *_: pytest.fail("Fitted again."))
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE later (a)",)))
    with Workspace.open(file) as frozen:
        assert frozen.translator("sylhet", "bn").translate("আমি আইজ গাঙো") == expected
        with pytest.raises(IsoglossError, match="cannot be changed"):
            frozen.add_pairs(examples / "bn_pairs.tsv", dialect="sylhet")
    assert file.read_bytes() == content


def test_other_and_damaged_files_are_no_models(bengali, tmp_path, examples):
    with pytest.raises(IsoglossError, match="no frozen model"):
        Workspace.open(examples / "bn_pairs.tsv")
    bengali.export("sylhet", tmp_path / "cut.model")
    (tmp_path / "cut.model").write_bytes((tmp_path / "cut.model").read_bytes()[:9000])
    with pytest.raises(IsoglossError, match="damaged"):
        Workspace.open(tmp_path / "cut.model")


@pytest.mark.slow
def test_each_help_for_the_llm_can_be_switched_off(bengali):
    def prompt(**options):
        own = LlmOptions(embedder="ngrams", **options)
        return bengali.llm_translator("bn", "sylhet", None, own).prompts([NEW])[0]

    draft = "আমি আইজ গাঙো যাইমু।"
    assert draft in prompt().prompt.text and len(prompt().examples) == 5
    assert draft not in prompt(draft=False).prompt.text
    assert prompt(glossary=False).size < prompt().size
    assert draft not in prompt(preset="paper").prompt.text
    assert "আইজ" not in prompt(method="zero-shot").prompt.text
    with pytest.raises(IsoglossError, match="transcripts"):
        prompt(method="transcripts")


def test_a_workspace_of_the_first_format_is_migrated(tmp_path, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        with Workspace.open(tmp_path, language="de") as workspace:
            workspace.start_dialect("bar")
    with closing(sqlite3.connect(tmp_path / "isogloss.sqlite")) as connection, connection:
        words = "'Vater', 'Voda', 'vater', 'voda', 'yes', 1, '', '', '', ''"
        connection.execute(f"INSERT INTO labels VALUES (1, 'bar', {words}, 'file', 'a', NULL)")
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)
    with Workspace.open(tmp_path) as workspace:
        assert workspace.lookup("Voda") and workspace.pairs() == []
