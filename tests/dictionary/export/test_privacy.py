"""Canaries are planted in a workspace, and searched for in all that an export writes."""

import io
import lzma
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import spacy

from isogloss import IsoglossError, Workspace
from isogloss.store import Database, labels
from isogloss.translate import vocabularies

NOUNS = {"Haus": "Huus", "Maus": "Muus", "Zeit": "Ziit", "Wein": "Wii", "Bauch": "Buuch"}
LINE = "s Huus isch hüt zue gsi"
CHAT = f"""{LINE}
Zwoelfine: Mini Nummere isch 0791234567 und s Passwort xqzvkorbl
lueg uf https://heimlich.example/ordner oder schriib a zwoelfine@post.example oder @zwoelfi_x
ich ha d Zwoelfine bim Huus gseh und d Zwoelfine isch hüt müed
mir händ d Ziitig gläse
"""
QUOTES = [LINE, "bim Huus gseh", "Haus ist heute geschlossen", "hüt so lang gwartet"]
NAMES = ["Pruefolinde", "Quellfrieda", "geheimchat", "geheimliste", "geheimpaare", "geheimband"]
STRINGS = ["Zwoelfi", "0791234567", "xqzvkorbl", "heimlich.example", "Quirinella", "Ottokarius"]
OF_SISTER = ["Muisli", "Schwesterwort", "schwoschtwort", "Hüüsli"]


def pairs(nouns):
    rows = (
        f"die {a} sieht das {b}\td {nouns[a]} gseht s {nouns[b]}\n" for a in nouns for b in nouns
    )
    return "standard\tdialect\n" + "".join(rows)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("private")

    def write(name, text):
        (place / name).write_text(text, "utf-8")
        return place / name

    standard = "Das Haus ist heute geschlossen, sagt Ottokarius.\nDie Zeitung liegt im Haus.\n"
    words = "standard,dialect,meaning,source\nHaus,Huus,Gebäude,Quellfrieda\nZeit,Ziit,,\n"
    checked = (
        "standard,dialect,label,judged_by,judge\nMaus,Muus,yes,person,Pruefolinde\n"
        "Zwölf,Zwoelfine,no,person,Pruefolinde\nWein,Wii,yes,model,/geheimchat/llm.gguf\n"
    )
    sister = pairs(NOUNS | {"Maus": "Muisli", "Haus": "Hüüsli", "Schwesterwort": "schwoschtwort"})
    with Workspace.open(place / "ws", language="de") as workspace:
        workspace.mine(
            write("geheimchat-de.txt", standard),
            write("geheimchat.txt", CHAT),
            dialect="tal",
            ranking="levenshtein",
        )
        workspace.add_words(write("geheimliste.csv", words), dialect="tal")
        workspace.add_labels(write("geheimliste2.csv", checked), dialect="tal")
        workspace.add_pairs(write("geheimpaare.tsv", pairs(NOUNS)), dialect="tal")
        tape = write("geheimband.txt", "d Quirinella hät hüt so lang gwartet\n")
        workspace.add_transcripts(tape, dialect="tal")
        workspace.add_pairs(write("berg.tsv", sister), dialect="berg")
        workspace.explore("tal").correct(
            "die Maus schläft", "d Muus schlaft", reviewer="Pruefolinde"
        )
        for direction in (("tal", "de"), ("de", "tal")):
            workspace.translator(*direction)
    return place / "ws"


def contents(path):
    """The bytes of a file or of a folder's files, and of each array of a database."""
    if path.is_dir():
        return b"\0".join(map(contents, path.iterdir()))
    parts = [path.read_bytes()]
    if parts[0].startswith(b"SQLite"):
        with closing(sqlite3.connect(path)) as database:
            for (blob,) in database.execute("SELECT arrays FROM fits"):
                parts += [array.tobytes() for array in np.load(io.BytesIO(blob)).values()]
    return b"\0".join(parts)


def found(path, canaries=(*QUOTES, *NAMES, *STRINGS, *OF_SISTER)):
    text = contents(path).decode(errors="ignore").lower()
    return [canary for canary in canaries if canary.lower() in text]


def export(folder, target, **options):
    with Workspace.open(folder) as workspace:
        workspace.export("tal", target, **options)
    return target


@pytest.mark.slow
def test_the_search_finds_every_canary_in_the_workspace(folder):
    assert found(folder) == [*QUOTES, *NAMES, *STRINGS, *OF_SISTER]


@pytest.mark.slow
@pytest.mark.parametrize("many_forms", [5, 1000])
def test_a_frozen_model_holds_none(folder, tmp_path, monkeypatch, many_forms):
    monkeypatch.setattr(vocabularies, "_MANY_FORMS", many_forms)
    assert found(export(folder, tmp_path / "tal.model")) == []


@pytest.mark.slow
def test_a_frozen_model_keeps_words_pairs_and_kinds_of_judge(folder, tmp_path):
    model = export(folder, tmp_path / "tal.model")
    with Workspace.open(model) as frozen, Workspace.open(folder) as workspace:
        assert frozen.pairs() == workspace.pairs("tal")
        assert {(e.variant, e.judged_by, e.judge, e.meaning) for e in frozen.dictionary()} == {
            ("Huus", "file", "", "Gebäude"),
            ("Ziit", "file", "", ""),
            ("Muus", "person", "", ""),
            ("Wii", "model", "", ""),
        }
        assert frozen.translator("tal", "de").translate("d Muus gseht s Huus hüt").text == (
            workspace.translator("tal", "de").translate("d Muus gseht s Huus hüt").text
        )
    with closing(Database(model, frozen=True)) as database:
        assert [e.variant for e in labels.gold_judgements(database, "tal")] == ["Muus"]
        assert database.value("SELECT count FROM words WHERE form = 'hüt'") == 3
    assert export(model, tmp_path / "again.model").read_bytes() == model.read_bytes()


@pytest.mark.slow
def test_freezing_a_released_model_again_cleans_it(tmp_path):
    stored = Path(__file__).parents[2] / "compatibility/generations/001/frozen.model.xz"
    (old := tmp_path / "old.model").write_bytes(lzma.decompress(stored.read_bytes()))
    with closing(sqlite3.connect(old)) as database:
        query = """SELECT text FROM corpus_sentences UNION SELECT text FROM transcripts
            UNION SELECT name FROM imports UNION SELECT name FROM corpora
            UNION SELECT judge FROM labels WHERE judged_by = 'person'"""
        private = [text for (text,) in database.execute(query)]
    with Workspace.open(old) as frozen:
        frozen.export(None, tmp_path / "new.model")
        own = " ".join(side for pair in frozen.pairs() for side in pair).lower()
    private = [text for text in private if text.lower() not in own]
    assert len(found(old, private)) > 5
    assert found(tmp_path / "new.model", private) == []


@pytest.mark.slow
def test_transcripts_alone_make_a_model(tmp_path, write):
    with Workspace.open(tmp_path / "ws", language="de") as workspace:
        workspace.add_transcripts(write("tape.txt", CHAT), dialect="tal")
        workspace.export("tal", tmp_path / "tal.model")
    assert found(tmp_path / "tal.model") == []
    with Workspace.open(tmp_path / "tal.model") as frozen:
        assert frozen.translator("tal", "de").translate("Guten Morgen").text == "Guten Morgen"


def pipeline(workspace):
    nlp = spacy.blank("de")
    nlp.add_pipe("isogloss_normaliser", config={"dialect": "tal", "workspace": str(workspace)})
    return nlp


@pytest.mark.slow
def test_a_saved_pipeline_holds_none_and_no_path(folder, tmp_path):
    nlp = pipeline(folder)
    nlp.to_disk(tmp_path / "saved")
    assert found(tmp_path / "saved") == found(tmp_path / "saved", [str(folder)]) == []
    assert str(folder).encode() not in nlp.to_bytes()


@pytest.mark.slow
def test_saving_a_loaded_pipeline_cleans_it(folder, tmp_path):
    pipeline(folder).to_disk(tmp_path / "old")
    model = shutil.copy(
        folder / "isogloss.sqlite", tmp_path / "old/isogloss_normaliser/model.isogloss"
    )
    with closing(sqlite3.connect(model)) as database, database:
        database.execute("INSERT INTO meta VALUES ('frozen', 'yes')")
    spacy.load(tmp_path / "old").to_disk(tmp_path / "new")
    assert found(tmp_path / "old")
    assert found(tmp_path / "new") == []


@pytest.mark.slow
@pytest.mark.parametrize("format", ["site", "tei", "lift", "cldf"])
def test_a_dictionary_quotes_and_names_only_when_asked(folder, tmp_path, format):
    # The word list's own column `source` is its bibliography, and is published.
    plain = export(folder, tmp_path / "plain", format=format)
    assert found(plain) == ["Quellfrieda"]
    assert found(plain, ["person", "model"]) == ["person", "model"]
    watched = ["isch hüt zue gsi", "Pruefolinde", "geheimliste"]
    quoting = export(folder, tmp_path / "quoting", format=format, contexts=True)
    assert found(quoting, watched) == watched[:1]
    naming = export(folder, tmp_path / "naming", format=format, names=True)
    assert found(naming, watched) == watched[1:]


@pytest.mark.slow
def test_a_translation_memory_names_its_imports_only_when_asked(folder, tmp_path):
    assert found(export(folder, tmp_path / "plain.tmx")) == []
    assert found(export(folder, tmp_path / "naming.tmx", names=True)) == [
        "Pruefolinde",
        "geheimpaare",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["csv", "tsv", "jsonl", "solr", "elasticsearch", "hunspell"])
def test_no_other_export_holds_a_line_or_a_folder(folder, tmp_path, format):
    export(folder, tmp_path / "out", format=format)
    assert found(tmp_path, ["Huus", *QUOTES, *STRINGS, str(folder.parent)]) == ["Huus"]


@pytest.mark.slow
@pytest.mark.parametrize(("format", "option"), [("csv", "contexts"), ("model", "names")])
def test_what_a_format_never_holds_cannot_be_asked_for(folder, tmp_path, format, option):
    with pytest.raises(IsoglossError, match=f"Leave out --{option}"):
        export(folder, tmp_path / "out", format=format, **{option: True})
