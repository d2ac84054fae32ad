import csv
import json
import shutil
import subprocess
import xml.etree.ElementTree as ET

import langcodes
import openpyxl
import pycldf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from translate.storage.tmx import tmxfile

from isogloss import IsoglossError, Workspace
from isogloss.formats import Label, WordPair
from isogloss.formats.xml_output import leaf, printable
from isogloss.languages.bcp47 import dialect_tag
from isogloss.store import FILE_NAME, Database, corpora, labels, varieties
from isogloss.store.corpora import Context

TEI = {"": "http://www.tei-c.org/ns/1.0"}
XML = "{http://www.w3.org/XML/1998/namespace}"
DIALECT, TAG = "oberes tal", "de-x-oberes-tal"
ODD = '=1+1 <b a="1">&amp;]]>\x07'
SHOWN = ODD.replace("\x07", "\ufffd")
ANNA = {"judged_by": "person", "judge": "Anna"}
MODEL = {"judged_by": "model", "judge": "local"}
NOTES = {"meaning": "Tagblatt", "place": "Passau", "source": "Heft 3"}
PAIRS = [
    WordPair("Zeitung", "Zeidung", Label.YES, "NOUN", **NOTES, **ANNA),
    WordPair("Zeitung", "Zeidunga", Label.INFLECTED, "NOUN", confidence=0.75, **MODEL),
    WordPair("Zeitung", "Leidung", Label.NO, "NOUN", **ANNA),
    WordPair("Zeitung", "Zeid", Label.YES, "NOUN", confidence=0.2, **MODEL),
    WordPair("ein", "a", Label.YES, "DET", confidence=0.9, **MODEL),
    WordPair("auch", "a", Label.YES, "ADV", **ANNA),
    WordPair(ODD, ODD, Label.YES, ODD, ODD, ODD, ODD, judged_by="file", judge=ODD),
]


@pytest.fixture
def workspace(tmp_path):
    database = Database(tmp_path / "ws" / FILE_NAME)
    contexts = {"Zeidung": [Context("D ", "Zeidung", " is do.")], ODD: [Context(ODD, ODD, "\0")]}
    with database.transaction():
        varieties.save_dialect(database, "de", DIALECT, None)
        labels.save_labels(database, DIALECT, PAIRS)
        corpora.save_contexts(database, DIALECT, contexts)
    database.close()
    with Workspace.open(tmp_path / "ws") as workspace:
        yield workspace


def test_tei_says_who_judged_each_equivalent(workspace, tmp_path):
    assert workspace.export(None, tmp_path / "d.tei.xml", contexts=True, names=True) == 5
    root = ET.parse(tmp_path / "d.tei.xml").getroot()
    ids = [element.get(XML + "id") for element in root.iter() if element.get(XML + "id")]
    assert len(ids) == len(set(ids))
    assert [own.get("ident") for own in root.iterfind(".//language", TEI)] == ["de", TAG]
    entries = {e.findtext("form/orth", None, TEI): e for e in root.iterfind(".//entry", TEI)}
    assert list(entries) == [SHOWN, "auch", "ein", "Zeitung"]
    assert all(e.get(XML + "id") and e.get(XML + "lang") == "de" for e in entries.values())
    judges = {f"#{r.get(XML + 'id')}": list(r.itertext()) for r in root.findall(".//respStmt", TEI)}
    entry = entries["Zeitung"]
    person, model = entry.findall("sense/cit[@type='translationEquivalent']", TEI)
    assert judges[person.get("resp")] == ["Judged by a person", "Anna"]
    assert judges[model.get("resp")] == ["Judged by a model", "local"]
    assert (model.get("cert"), model.get(XML + "lang")) == ("0.75", TAG)
    assert model.findtext("form[@type='inflected']/orth", None, TEI) == "Zeidunga"
    assert entry.findtext("gramGrp/gram[@type='pos']", None, TEI) == "noun"
    assert entry.findtext("sense/def", None, TEI) == "Tagblatt"
    assert person.findtext("usg[@type='geographic']", None, TEI) == "Passau"
    assert person.findtext("bibl", None, TEI) == "Heft 3"
    assert list(person.find("cit/quote", TEI).itertext()) == ["D ", "Zeidung", " is do."]


def test_lift_has_a_sense_for_each_lemma_of_a_dialect_word(workspace, tmp_path):
    workspace.export(None, tmp_path / "d.lift", contexts=True, names=True)
    root = ET.parse(tmp_path / "d.lift").getroot()
    assert root.get("version") == "0.13"
    entries = {e.findtext(f"lexical-unit/form[@lang='{TAG}']/text"): e for e in root.iter("entry")}
    assert list(entries) == [SHOWN, "a", "Zeidung", "Zeidunga"]
    assert [
        (sense.findtext("gloss/text"), sense.find("trait[@name='judged-by']").get("value"))
        for sense in entries["a"].iter("sense")
    ] == [("auch", "person"), ("ein", "model")]
    sense = entries["Zeidung"].find("sense")
    assert sense.find("grammatical-info").get("value") == "noun"
    assert sense.findtext("definition/form/text") == "Tagblatt"
    assert sense.findtext("example/form/text") == "D Zeidung is do."
    assert {note.get("type"): note.findtext("form/text") for note in sense.iter("note")} == {
        "source": "Judged by person: Anna (confidence 1)",
        "sociolinguistics": "Passau",
        "bibliography": "Heft 3",
    }
    assert entries["Zeidunga"].find("sense/note[@type='grammar']") is not None
    assert entries[SHOWN].find("sense/grammatical-info").get("value") == SHOWN


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("jing"), reason="jing is not installed")
@pytest.mark.parametrize(
    ("suffix", "schema"), [("tei.xml", "lex-0-0.9.5.rng"), ("lift", "lift-0.13.rng")]
)
def test_the_official_schema_accepts_the_export(workspace, schemas, tmp_path, suffix, schema):
    plain, full, broken = (tmp_path / f"{name}.{suffix}" for name in ("plain", "full", "broken"))
    workspace.export(None, plain)
    workspace.export(None, full, contexts=True, names=True)
    broken.write_bytes(full.read_bytes().replace(b"</entry>", b"<stray/></entry>", 1))
    # One call checks all three, since Java starts slowly.
    command = ["jing", schemas / schema, plain, full, broken]
    done = subprocess.run(command, capture_output=True, text=True)
    faults = done.stdout.splitlines()
    assert done.returncode == 1 and faults, done.stderr
    assert [line for line in faults if broken.name not in line or '"stray"' not in line] == []


def test_an_entry_keeps_its_id_when_others_come_and_go(workspace, tmp_path):
    def ids(min_confidence):
        workspace.export(None, tmp_path / "d.lift", min_confidence=min_confidence)
        entries = ET.parse(tmp_path / "d.lift").iter("entry")
        return {(entry.get("guid"), entry.findtext("lexical-unit/form/text")) for entry in entries}

    assert ids(0.5) < ids(0)


def test_pycldf_accepts_the_dictionary(workspace, tmp_path):
    workspace.export(None, tmp_path / "out", format="cldf", contexts=True)
    dataset = pycldf.Dataset.from_metadata(tmp_path / "out" / "Dictionary-metadata.json")
    assert dataset.module == "Dictionary" and dataset.validate()
    entries = {row["ID"]: row for row in dataset["EntryTable"]}
    senses = {
        (entries[r["Entry_ID"]]["Headword"], r["Description"]): r for r in dataset["SenseTable"]
    }
    assert len(senses) == 5
    person, model = senses["Zeidung", "Zeitung"], senses["Zeidunga", "Zeitung"]
    assert (person["Judged_By"], person["Meaning"], person["Place"]) == (
        "person",
        "Tagblatt",
        "Passau",
    )
    assert (model["Judged_By"], model["Confidence"], model["Label"]) == ("model", 0.75, "inflected")
    assert entries[senses["a", "auch"]["Entry_ID"]]["Part_Of_Speech"] == "adverb"
    assert entries[senses["a", "ein"]["Entry_ID"]]["Part_Of_Speech"] == "determiner"
    examples = {row["Entry_ID"]: row["Primary_Text"] for row in dataset["ExampleTable"]}
    assert examples[person["Entry_ID"]] == "D Zeidung is do."
    codes = {row["ID"]: row["ISO639P3code"] for row in dataset["LanguageTable"]}
    assert codes == {TAG: None, "de": "deu"}
    tables = [path.read_text("utf-8").splitlines() for path in (tmp_path / "out").glob("*.csv")]
    cells = {cell for table in tables for row in csv.reader(table) for cell in row}
    assert f"'{SHOWN}" in cells and not any(cell.startswith("=") for cell in cells)


def test_cldf_keeps_affixes_as_they_are_and_disarms_formulas(tmp_path):
    affixes = ["-lich", "-e(n)", "=ma", "-রা", "-l, -erl"]
    formulas = ["-2+A1", "+cmd|x!A", '=HYPERLINK("x")', "@SUM(A:A)"]
    database = Database(tmp_path / "ws" / FILE_NAME)
    varieties.save_dialect(database, "de", DIALECT, None)
    pairs = [WordPair(word, word, judged_by="file") for word in affixes + formulas]
    labels.save_labels(database, DIALECT, pairs)
    database.close()
    with Workspace.open(tmp_path / "ws") as workspace:
        workspace.export(None, tmp_path / "out", format="cldf")
    dataset = pycldf.Dataset.from_metadata(tmp_path / "out" / "Dictionary-metadata.json")
    expected = {*affixes, *(f"'{formula}" for formula in formulas)}
    assert {row["Headword"] for row in dataset["EntryTable"]} == expected
    assert {row["Description"] for row in dataset["SenseTable"]} == expected


def test_xlsx_holds_only_text(workspace, tmp_path):
    workspace.export(None, tmp_path / "d.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "d.xlsx").active.rows
    assert rows[0][0].value == ODD.replace("\x07", "") and rows[0][0].data_type == "s"
    column = [cell.value for cell in header].index("judged_by")
    assert [row[column].value for row in rows] == ["file", "person", "model", "person", "model"]


def test_translate_toolkit_reads_the_sentence_pairs(tmp_path, write):
    pairs = [("আমি ভাত খাই।", "আঁই ভাত হাই।"), ("তুমি <b>কে</b> & কেন?", "তুঁই <b>হন</b>\x07 & কিল্লাই?")]
    rows = "".join(json.dumps({"standard": s, "dialect": d}) + "\n" for s, d in pairs)
    with Workspace.temporary("bn") as workspace:
        workspace.add_pairs(write("talk.jsonl", rows), dialect="Chittagong")
        workspace.add_pairs(write("again.jsonl", rows), dialect="Chittagong", tuning=True)
        assert workspace.export(None, tmp_path / "memory.tmx", names=True) == 2
    units = tmxfile.parsestring((tmp_path / "memory.tmx").read_bytes()).units
    expected = [(standard, dialect.replace("\x07", "\ufffd")) for standard, dialect in pairs]
    assert [(unit.source, unit.target) for unit in units] == expected
    unit = ET.parse(tmp_path / "memory.tmx").find("body/tu")
    assert [tuv.get(XML + "lang") for tuv in unit.iter("tuv")] == ["bn", "ctg"]
    assert [prop.text for prop in unit.iter("prop")] == ["talk.jsonl"]


@pytest.mark.parametrize(
    ("name", "format", "message"),
    [
        ("d.xml", None, "does not say which format"),
        ("d.csv.xml", None, "does not say which format"),
        ("d.tmx", None, "no sentence pairs"),
        ("ws", "site", "also an input"),
        (f"ws/{FILE_NAME}", "cldf", "also an input"),
        ("notes", "site", "not an earlier site export"),
        ("notes/a.txt", "cldf", "This is a file"),
        (f"ws/{FILE_NAME}", "lift", "also an input"),
        ("no/such", "site", "does not exist"),
    ],
)
def test_a_refused_export_changes_nothing(workspace, tmp_path, name, format, message):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/a.txt").write_text("mine")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(IsoglossError, match=message):
        workspace.export(None, tmp_path / name, format=format)
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("language", "name", "tag"),
    [
        ("de", "bar", "bar"),
        ("de", "swiss german", "gsw"),
        ("de", "de-at", "de-AT"),
        ("de", "ulm", "de-x-ulm"),
        ("de", "alt-ulm", "de-x-alt-ulm"),
        ("de", "züritüütsch", "de-x-zurituut-sch"),
        ("bn", "সিলেটি", "syl"),
        ("bn", "noakhali", "bn-x-noakhali"),
    ],
)
def test_dialect_tags(language, name, tag):
    assert dialect_tag(language, name) == tag


def test_names_that_a_tag_cannot_spell_get_valid_tags_of_their_own():
    names = ["খুলনা", "যশোর", "খুলনা 2", "যশোর 2", "a" * 59 + "b", "a" * 59 + "c", "st. gallen"]
    tags = {dialect_tag("bn", name) for name in names}
    assert len(tags) == len(names) and all(map(langcodes.tag_is_valid, tags))


@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("<>&\"']\0\r"), min_size=1))
def test_any_text_stays_text_in_xml(text):
    element = ET.fromstring(leaf("a", text, {"b": text}).encode())
    assert (element.text, len(element), list(element.attrib)) == (printable(text), 0, ["b"])
