import bz2
import gzip
import json
import time
import tracemalloc
import zipfile
from xml.sax.saxutils import escape

import pytest

from isogloss.formats import read_corpus, write_table
from isogloss.formats.corpus import read_passages
from isogloss.formats.table_corpus import Side
from isogloss.formats.wikitext import plain_text
from isogloss.runtime.errors import CutShortError, IsoglossError

SITE = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><namespaces>
<namespace key="0"/><namespace key="1">Dischkrian</namespace><namespace key="6">Datei</namespace>
<namespace key="14">Kategorie</namespace></namespaces></siteinfo>
"""


def page(title, *texts, head="<ns>0</ns>"):
    revisions = "".join(f"<revision><text>{escape(text)}</text></revision>" for text in texts)
    return f"<page><title>{title}</title>{head}{revisions}</page>\n"


def token(number, form, misc="_"):
    return "\t".join([str(number), form, *"_" * 7, misc]) + "\n"


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_text_is_split_into_sentences(file):
    path = file("{name} is do. Schee!\n\n# Nix\n")
    assert list(read_corpus(path)) == ["{name} is do.", "Schee!", "# Nix"]


def test_a_folder_is_sorted_and_recursive_without_hidden_files(file, tmp_path):
    file("Drei", "z.txt")
    file(gzip.compress(b'{"text": "Zwoa"}'), "m/inner")
    file("Oans", "a.txt")
    file("", "empty.txt")
    file(b"\0", ".DS_Store")
    file(b"\0", ".git/index")
    (tmp_path / "m" / "loop").symlink_to(tmp_path)
    assert list(read_corpus(tmp_path)) == ["Oans", "Zwoa", "Drei"]


def test_each_member_of_a_zip_has_its_own_format(tmp_path):
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("b/tree", token(1, "Zwoa"))
        archive.writestr("a.gz", gzip.compress("Grüß".encode("utf-16")))
    assert list(read_corpus(tmp_path / "c.zip")) == ["Grüß", "Zwoa"]


@pytest.mark.parametrize("content", ["", " \n", "12 34 ...\n", SITE + "</mediawiki>", "{}\n"])
def test_no_words(file, content):
    with pytest.raises(IsoglossError, match="no words"):
        list(read_corpus(file(content)))


def test_conllu_keeps_the_written_forms(file):
    text = (
        "# sent_id = 1\n# text_en = No\n# text = Jo, eh.\n" + token(1, "Jo") + "\n"
        + token("1-2", "Zum") + token(1, "Zu") + token(2, "dem") + token("2.1", "leer")
        + token(3, "#") + token(4, "Haus", "SpaceAfter=No") + token(5, ".")
    )  # fmt: skip
    assert list(read_corpus(file(text))) == ["Jo, eh.", "Zum # Haus."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (token(1, "a") + "2 b\n" + token(3, "c"), "line 2: This is not a CoNLL-U"),
        (token(1, "a") + token(1, "b"), "line 2: A new sentence"),
        ('{"text": "a"}\n{"text": }\n{"text": "b"}\n', "line 2: The JSON is not valid"),
        ('{"text": "a"}\n{"body": "b"}\n', 'line 2: This record has no field "text"'),
        ('{"de": "a b", "bar": "c d"}\n', '"de", "bar"'),
        ('[\n{"text": "a"}]', "a JSON list"),
        ('{"text": "a"}\n7\n', "line 2: This is not a JSON object"),
        ('{\n  "text": "a"\n}\n', "one whole JSON object"),
        ('<?xml version="1.0"?><TEI/>', "not a MediaWiki dump"),
        (SITE + "<page></pgae>", "line 4: The XML is damaged"),
        ('<!DOCTYPE mediawiki [<!ENTITY a "b">]>' + SITE + page("A", "a"), "declares entities"),
    ],
)
def test_faults_are_not_waved_through(file, content, message):
    with pytest.raises(IsoglossError, match=message):
        list(read_corpus(file(content), keep_going=True))


@pytest.mark.parametrize("field", ["text", "Sentence", "satz"])
def test_json_text_field(file, field):
    content = json_lines({"id": "a1", field: "Oans zwoa.\nDrei \ud83d"}, {field: None})
    assert list(read_corpus(file(content))) == ["Oans zwoa.", "Drei ?"]


def test_search_dump(file):
    content = json_lines(
        {"index": {"_type": "_doc", "_id": "1"}},
        {"namespace": 0, "title": "A", "text": "Oans. Zwoa.", "redirect": [{"title": "B"}]},
        {"index": {"_id": "2"}},
        {"namespace": 1, "title": "A", "text": "Gred."},
    )
    assert list(read_corpus(file(bz2.compress(content.encode())))) == ["Oans.", "Zwoa."]


def test_only_the_last_revision_of_articles(file):
    pages = [
        page("A", "Oid.", "Nei. [[kategorie:Ort]] [[Datei:x|Buidl]]"),
        page("B", "Weida", head='<ns>0</ns><redirect title="A"/>'),
        page("C", "#WEITERLEITUNG [[A]]"),
        page("Dischkrian:A", "Gred.", head="<ns>1</ns>"),
        page("Dischkrian:B", "Gred.", head=""),
        page("Buach: Zwoa", "Aa.", head=""),
    ]
    assert list(read_corpus(file(SITE + "".join(pages) + "</mediawiki>"))) == ["Nei.", "Aa."]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("'''Minga''' is a ''[[Stadt|Stod]]'' mit [[Berg]]n", "Minga is a Stod mit Bergn"),
        ("{{Box|a={{b|c}}\n|d=e\n}}\nMinga ({{IPA|x}}) is", "Minga is"),
        ('a<ref name="x">b {{c</ref> d<ref name=y/> e<!-- {{ --> f', "a d e f"),
        ("a\n{| class=x\n| b\n{|\n| c\n|}\nd\n|}\ne", "a\ne"),
        ("[[Bild:a.JPG|mini|A [[Haus]] [http://x.example y]]] Text", "Text"),
        ("a\n[[Kat:Ort|b]]\n[[en:Munich]]", "a"),
        ("da [[Star Wars: Oans]] und [[:en:Film|Fuim]]", "da Star Wars: Oans und Fuim"),
        ("== Gschicht ==\n* oans\n#: zwoa<br/>drei __NOTOC__", "oans\nzwoa\ndrei"),
        ("[https://x.example/a de Seitn] &amp; <b>H</b><sub>2</sub>O", "de Seitn & H2O"),
        ("a <math>x^2</math>\n<gallery>\nb.png|c\n</gallery>", "a"),
        ("kaputt {{a\nguad\n[[kaputt\naa guad", "guad\naa guad"),
    ],
)
def test_markup(markup, text):
    assert plain_text(markup) == text


@pytest.mark.parametrize(
    "piece", ["{{", "[[", "<ref>", "<ref ", "<a ", "[//a ", "( ", " ", "[[a:b]]x", "__A", "\n", ":"]
)
def test_unclosed_markup_takes_linear_time(piece):
    start = time.process_time()
    plain_text(piece * 50_000)
    assert time.process_time() - start < 3


@pytest.mark.parametrize(
    ("content", "where"),
    [
        (SITE + page("A", "Oans.") + page("B", "Zwoa.")[:-25], 'after page 1, "A"'),
        (gzip.compress((SITE + page("A", "Oans.")).encode())[:-8], 'after page 1, "A"'),
        ((SITE + page("A", "Oans.") + "<page><title>ä").encode()[:-1], 'after page 1, "A"'),
        ('{"text": "Oans."}\n{"text": "Zw', "line 2"),
        (token(1, "Oans.") + "\n1\tZw", "line 3"),
        (gzip.compress(b"Oans.\nZw")[:-8], "after 1 whole line"),
    ],
    ids=["xml", "xml.gz", "inside a letter", "jsonl", "conllu", "txt.gz"],
)
def test_cut_short(file, caplog, content, where):
    path = file(content)
    with pytest.raises(CutShortError, match=f"{where}.*--keep-going"):
        list(read_corpus(path))
    assert list(read_corpus(path, keep_going=True)) == ["Oans."]
    assert where in caplog.text


def test_keep_going_reads_the_next_shard(file, tmp_path):
    file(gzip.compress(b"Oans.\nZw")[:-8], "1.gz")
    file("Drei.", "2.txt")
    assert list(read_corpus(tmp_path, keep_going=True)) == ["Oans.", "Drei."]


@pytest.mark.slow
def test_a_dump_needs_little_memory(file):
    path = file(gzip.compress((SITE + page("A", "Wort " * 600) * 2000 + "</mediawiki>").encode()))
    tracemalloc.start()
    count = sum(1 for _ in read_corpus(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < 2_000_000


@pytest.mark.slow
def test_real_dump(real_data):
    path = real_data / "corpora" / "bnwiki-cut-short.xml.xz"
    with pytest.raises(CutShortError, match="page 722"):
        list(read_corpus(path))
    text = "\n".join(read_corpus(path, keep_going=True))
    assert len(text) > 3_000_000
    assert not [mark for mark in ("{{", "[[", "<ref", "'''", "thumb|", "&nbsp;") if mark in text]


def test_real_treebanks(real_data):
    counts = [len(list(read_corpus(path))) for path in sorted((real_data / "ud").iterdir())]
    assert counts == [799, 2001]


PAIRS = [("Das Haus, das alte.", "Des Haus, des oide."), ("Kein Wasser", "Koa Wossa")]


def texts(path, *side):
    return [own.text for own in read_passages(path, side=Side(*side) if side else None)]


@pytest.mark.parametrize("name", ["pairs.csv", "pairs.tsv", "PAIRS.xlsx"])
@pytest.mark.parametrize("header", [("standard", "dialect"), ("Deutsch", "Bairisch")])
def test_a_table_of_pairs_gives_the_side_that_is_mined(tmp_path, name, header):
    write_table(path := tmp_path / name, ("id", *header), [("x", *pair) for pair in PAIRS])
    assert texts(path, "de") == [standard for standard, _ in PAIRS]
    assert texts(path, "de", "bar") == [dialect for _, dialect in PAIRS]


def test_a_table_of_transcripts_gives_the_districts_text(file):
    path = file("file,Transcript,district\na.wav,Koa Wossa,Au\nb.wav,Nix do,Berg\n", "talk.csv")
    assert texts(path, "de", "berg") == ["Nix do"]
    assert texts(path, "de", "both") == texts(path) == ["Koa Wossa", "Nix do"]


def test_an_elan_export_is_no_table(file):
    rows = "A\tResi\t00:00:01.000\t00:00:02.500\tKoa Wossa\n"
    rows += "A\tResi\t00:00:03.000\t00:00:04.000\tNix\n"
    assert texts(file(rows, "talk.tsv")) == ["Koa Wossa", "Nix"]


def test_a_table_with_no_clear_column_is_text_or_refused(file, tmp_path, caplog):
    assert texts(file("Jo, des is so.\nNa, na, gwiss ned.\n", "talk.csv"), "de", "bar") == [
        "Jo, des is so.\nNa, na, gwiss ned."
    ]
    assert "running text" in caplog.text
    write_table(path := tmp_path / "talk.xlsx", ("left", "right"), PAIRS)
    with pytest.raises(IsoglossError, match=r'"left", "right"\. Call it "text"'):
        texts(path, "de", "bar")
