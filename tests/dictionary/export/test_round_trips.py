"""Any dictionary comes back from each export, through a reader that is not ours."""

import csv
import json
import re
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path

import openpyxl
import pycldf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from translate.storage.tmx import tmxfile

from isogloss import Workspace
from isogloss.formats import Label, WordPair, read_word_pairs
from isogloss.store import FILE_NAME, Database, labels, varieties

TEI = {"": "http://www.tei-c.org/ns/1.0"}
_PIECES = st.lists(
    st.sampled_from([*"äßন😀 ,;|\"'=+-@#<>&\\/%", "]]>", "=>", "&amp;", "</script>", "null"]),
    max_size=3,
).map("".join)
WORDS = st.tuples(_PIECES, _PIECES).map(lambda ends: " ".join("qx".join(ends).split()))
ENTRIES = st.dictionaries(
    st.tuples(WORDS, WORDS), st.sampled_from([Label.YES, Label.INFLECTED]), min_size=1, max_size=4
)


def unguarded(cell):
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return re.sub(r"^'(?='*[=+\-@])", "", cell)


def delimited(path):
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="," if path.suffix == ".csv" else "\t")
        return [(unguarded(row["standard"]), unguarded(row["dialect"])) for row in rows]


def xlsx(path):
    return list(openpyxl.load_workbook(path).active.iter_rows(2, max_col=2, values_only=True))


def jsonl(path):
    return [
        (entry["term"], variant)
        for entry in map(json.loads, path.read_text("utf-8").splitlines())
        for variant in entry.get("translations", []) + entry.get("inflected_variants", [])
    ]


def tei(path):
    return [
        (entry.findtext("form/orth", None, TEI), variant.text)
        for entry in ET.parse(path).iterfind(".//entry", TEI)
        for variant in entry.iterfind("sense/cit/form/orth", TEI)
    ]


def lift(path):
    return [
        (gloss.text, entry.findtext("lexical-unit/form/text"))
        for entry in ET.parse(path).iter("entry")
        for gloss in entry.iterfind("sense/gloss/text")
    ]


def cldf(path):
    dataset = pycldf.Dataset.from_metadata(path / "Dictionary-metadata.json")
    headwords = {row["ID"]: row["Headword"] for row in dataset["EntryTable"]}
    senses = dataset["SenseTable"]
    return [(unguarded(s["Description"]), unguarded(headwords[s["Entry_ID"]])) for s in senses]


def site(path):
    call = (path / "entries.js").read_text("utf-8-sig")
    *_, lemmas, _ = json.loads(f"[{call.removeprefix('showDictionary(')[:-3]}]")
    return [(lemma, row[0]) for lemma, rows in lemmas for row in rows]


READERS = {"csv": delimited, "tsv": delimited} | {
    read.__name__: read for read in (xlsx, jsonl, tei, lift, cldf, site)
}


@pytest.fixture(scope="module")
def parent(tmp_path_factory):
    return tmp_path_factory.mktemp("round_trips")


def dictionary(parent, entries):
    folder = Path(tempfile.mkdtemp(dir=parent))
    database = Database(folder / "ws" / FILE_NAME)
    with database.transaction():
        varieties.save_dialect(database, "de", "tal", None)
        pairs = [
            WordPair(*pair, label, meaning=pair[0], judged_by="person", judge=pair[1])
            for pair, label in entries.items()
        ]
        labels.save_labels(database, "tal", pairs)
    database.close()
    return folder


@pytest.mark.slow
@settings(max_examples=15)
@given(ENTRIES)
def test_any_dictionary_comes_back(parent, entries):
    folder = dictionary(parent, entries)
    with Workspace.open(folder / "ws") as workspace:
        for name in READERS:
            workspace.export(None, folder / f"out.{name}", format=name)
    found = {name: sorted(read(folder / f"out.{name}")) for name, read in READERS.items()}
    assert found == dict.fromkeys(READERS, sorted(entries))
    for name in ("csv", "tsv", "xlsx", "jsonl"):
        pairs = read_word_pairs(folder / f"out.{name}", language="de", dialect="tal").pairs
        assert {(pair.lemma, pair.variant): pair.label for pair in pairs} == entries
        assert all((pair.meaning, pair.judge) == (pair.lemma, pair.variant) for pair in pairs)


@settings(max_examples=15)
@given(ENTRIES)
def test_hunspells_file_has_each_variant_with_its_stem(parent, entries):
    folder = dictionary(parent, entries)
    with Workspace.open(folder / "ws") as workspace:
        workspace.export(None, folder / "out.dic", format="hunspell")
    count, *lines = (folder / "out.dic").read_text("utf-8").splitlines()
    assert int(count) == len(lines)
    # As hunspell(5) has it: an unescaped slash starts the flags, and a tab the fields.
    words = [re.fullmatch(r"((?:\\/|[^/\t])+)(?:\tst:([^ ]+))?", line) for line in lines]
    found = {((w[2] or "").replace("\xa0", " "), w[1].replace("\\/", "/")) for w in words}
    assert found >= set(entries)


@settings(max_examples=15)
@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=4, unique=True))
def test_any_sentence_pairs_come_back_from_tmx(parent, pairs):
    rows = (json.dumps({"standard": standard, "dialect": own}) for standard, own in pairs)
    (parent / "pairs.jsonl").write_text("\n".join(rows), "utf-8")
    with Workspace.temporary("gsw") as workspace:
        workspace.add_pairs(parent / "pairs.jsonl", dialect="tal")
        workspace.export(None, parent / "out.tmx")
    units = tmxfile.parsestring((parent / "out.tmx").read_bytes()).units
    assert sorted((unit.source, unit.target) for unit in units) == sorted(pairs)
