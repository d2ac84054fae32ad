"""The exported synonyms, in Lucene itself with the analysers that the docs give."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss import IsoglossError, Workspace
from isogloss.bench.search.index import Index, terms_of
from isogloss.formats.synonyms import Synonyms, one_line, read_synonyms, synonym_line

HERE = Path(__file__).parent
AWKWARD = [("#Eins", "#oans"), ("ja, gut", "jo, guad"), ("a=>b", "c==>d"), ("Weg\\", "\\Weeg\\")]
WORDS = [
    *AWKWARD,
    *[("Zeitung", "Zeidung"), ("Zeitung", "Zeidunga", "local")],
    *[("Ofen", "Ofa"), ("offen", "Ofa"), ("offen", "offa")],
    *[("nach", "noch"), ("nach", "nooch"), ("sind", "san")],
    *[("am Abend", "auf d Nocht"), ("Leute", "d'Leit"), ("Straße", "Strossn")],
    *[("Pfeil", "=>"), ("মেয়ে", "মাইয়া")],
]
#: Each with the queries that should find it.
DOCUMENTS = {
    "De Zeidung is do.": {"Zeitung", "ZEITUNGEN"},
    "Zwoa Zeidunga": {"Zeitung", "ZEITUNGEN"},
    "Die Zeitung": {"Zeitung"},
    "Da Ofa": {"Ofen", "offen"},
    "De Tia is offa": {"offen"},
    "Das Tor ist offen": {"offen"},
    "Es regnet noch": set(),
    "Nooch Minga": {"nach"},
    "Auf d Nocht san d´Leit do": {"am Abend", "sind", "Leute", "Leute am Abend"},
    "D Nocht hert auf": set(),
    "Jo, guad: de Strossn": {"ja gut", "Straße"},
    "মাই\u09dfা": {"মে\u09dfে", "মে\u09af\u09bcে"},
    "মাই\u09af\u09bcা": {"মে\u09dfে", "মে\u09af\u09bcে"},
}
QUERIES = sorted(set().union(*DOCUMENTS.values()))
WANTED = {q: {n for n, own in enumerate(DOCUMENTS.values()) if q in own} for q in QUERIES}


@pytest.fixture(scope="module")
def workspace(workspace_of):
    return workspace_of(*WORDS)


@pytest.fixture(scope="module")
def exported(workspace, tmp_path_factory):
    file = tmp_path_factory.mktemp("lucene") / "synonyms.txt"
    assert workspace.export(None, file, format="solr") == len(WORDS) - 2
    return file


@pytest.fixture(scope="module")
def lucene(exported):
    names = ("core", "analyzers-common")
    jars = [jar for name in names for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*.jar")]
    if len(jars) < len(names) or not shutil.which("javac"):
        pytest.skip("needs Debian's liblucene8-java and default-jdk-headless")
    page = (HERE.parents[2] / "docs/reference/exports.md").read_text("utf-8")
    for name, text in {
        "field.xml": re.search(r"```xml\n(.*?)```", page, re.DOTALL)[1],
        "documents.txt": "\n".join(DOCUMENTS),
        "queries.txt": "\n".join(QUERIES),
    }.items():
        exported.with_name(name).write_text(text, "utf-8")
    java = ["java", "-XX:TieredStopAtLevel=1", "-cp", os.pathsep.join(map(str, jars))]
    subprocess.run([*java, HERE / "Search.java", exported.parent], check=True)
    return lambda name: exported.with_name(name).read_text("utf-8").splitlines()


@pytest.mark.slow
def test_lucene_finds_the_dialect_and_nothing_else(lucene):
    hits = [set(map(int, line.split())) for line in lucene("hits.txt")]
    assert dict(zip(QUERIES, hits, strict=True)) == WANTED


@pytest.mark.slow
def test_lucene_reads_each_term_as_we_do(lucene, exported):
    parsed = [tuple(line.split("\t")) for line in lucene("rules.tsv")]
    assert set(AWKWARD) <= set(parsed)
    assert parsed == [(query, term) for query, terms in read_synonyms(exported) for term in terms]


def test_the_benchmarks_index_finds_what_lucene_does(exported):
    search = Index(DOCUMENTS).expanded(read_synonyms(exported))
    assert {query: search(terms_of(query)) for query in QUERIES} == WANTED


def test_comments_mark_a_models_entries_and_those_left_out(exported):
    blocks = exported.read_text("utf-8").split("\n\n")
    [marked] = [block for block in blocks if block.startswith('# judged by model "local"\n')]
    assert [block for block in blocks if "Zeidunga" in block] == [marked]
    assert not re.search(r"Zeidung\b", marked)
    assert "# left out of nach, as standard words: noch" in blocks


def test_elasticsearch_gets_the_same_rules(workspace, exported, tmp_path):
    workspace.export(None, file := tmp_path / "rules.txt", format="elasticsearch")
    assert "synonym_graph" in file.read_text("utf-8")
    assert list(read_synonyms(file)) == list(read_synonyms(exported))


def test_without_frequencies_another_lemma_is_no_variant(workspace_of, tmp_path):
    workspace = workspace_of(("hus", "huus"), ("hus", "mus"), ("mus", "muus"), language="fo")
    workspace.export(None, file := tmp_path / "rules.txt", format="solr")
    assert dict(read_synonyms(file)) == {"hus": ("hus", "huus"), "mus": ("mus", "muus")}


_TERMS = st.text("a#,=>\\ \n\u2028", min_size=1).filter(one_line)


@pytest.mark.slow
@given(_TERMS, st.lists(_TERMS, min_size=1, max_size=3))
def test_any_term_is_read_back(tmp_path_factory, query, terms):
    file = tmp_path_factory.getbasetemp() / "one-rule.txt"
    file.write_text(synonym_line(Synonyms(query, tuple(terms))), "utf-8")
    assert list(read_synonyms(file)) == [(one_line(query), tuple(map(one_line, terms)))]


def test_a_broken_rule_is_refused_with_its_line(write):
    with pytest.raises(IsoglossError, match="line 2: This is no synonym rule"):
        list(read_synonyms(write("rules.txt", "a, b\na => b => c\n")))


def rules_of(file):
    found = {}
    for query, terms in read_synonyms(file):
        found.setdefault(query.lower(), set()).update(map(str.lower, terms))
    return found


def test_rules_into_the_standard_lead_to_every_lemma(workspace, tmp_path):
    workspace.export(None, tmp_path / "out.txt", format="solr", to_standard=True)
    rules = rules_of(tmp_path / "out.txt")
    assert {"ofa", "ofen", "offen"} <= rules["ofa"]
    assert "noch" not in rules and "zeitung" not in rules
    with pytest.raises(IsoglossError, match="only synonyms"):
        workspace.export(None, tmp_path / "out.csv", to_standard=True)


@pytest.mark.slow
def test_a_built_in_dialect_gives_synonyms_and_no_dictionary(tmp_path):
    with Workspace.temporary("nl") as empty:
        assert empty.export("Gronings", tmp_path / "out.txt", format="solr") > 3000
        with pytest.raises(IsoglossError, match="gives synonyms"):
            empty.export("gos", tmp_path / "out.csv")
    assert {"huis", "hoes"} <= rules_of(tmp_path / "out.txt")["huis"]
