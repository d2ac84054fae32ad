import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.formats import (
    EXPORT_COLUMNS,
    Label,
    Table,
    WordPair,
    pair_columns,
    read_dialemma,
    read_word_pairs,
    write_dialemma,
    write_table,
)
from isogloss.runtime.errors import IsoglossError


def columns(header, language="de", dialect="bar", **flags):
    table = Table("t.csv", header.split(","), [])
    return ",".join(pair_columns(table, language=language, dialect=dialect, **flags))


def read(path):
    return read_word_pairs(path, language="de", dialect="bar")


@pytest.mark.parametrize(
    ("header", "language", "dialect", "expected"),
    [
        ("Dialect,de,Standard", "xx", None, "Standard,Dialect"),
        ("Boarisch,English,Deutsch", "de", "bar", "Deutsch,Boarisch"),
        ("de,bar,dialect", "de", "bar", "de,bar"),
        ("variant,lemma,pos", "nl", "gos", "lemma,variant"),
        ("Swiss German,German", "de", "gsw", "German,Swiss German"),
        ("Mundart,Hochdeutsch", "de", "wien", "Hochdeutsch,Mundart"),
        ("nl,Urkers,Drents", "nl", "urkers", "nl,Urkers"),
        ("id,lemma_id,de_term,de_freq,bar,bar_freq", "de", None, "de_term,bar"),
        ("id,lemma_id,de_term,de_freq,bar,bar_freq", None, None, "de_term,bar"),
        (
            "bangla_speech,banglish_speech,pabna_bangla_speech,pabna_banglish_speech",
            "bn",
            None,
            "bangla_speech,pabna_bangla_speech",
        ),
        ("Sylhet Language,Barisal Language,Bangla", "bn", "syl", "Bangla,Sylhet Language"),
    ],
)
def test_clear_headers(header, language, dialect, expected, caplog):
    assert columns(header, language, dialect) == expected
    assert not caplog.text


@pytest.mark.parametrize(
    "header",
    ["Haus,Haisl", "source,target", "de,gsw", "de,English", "de,x,y", "de", "de,German,bar"],
)
def test_unclear_headers(header):
    with pytest.raises(IsoglossError, match="--standard-column and --dialect-column") as caught:
        columns(header)
    assert all(f'"{name}"' in str(caught.value) for name in header.split(","))


def test_the_only_other_column_is_taken_with_a_warning(caplog):
    assert columns("Deutsch,Deitsch") == "Deutsch,Deitsch"
    assert "first line as a header" in caplog.text


def test_flags_win():
    assert columns("standard,dialect,X", dialect_column="x") == "standard,X"
    assert columns("a,b", standard_column="b", dialect_column="a") == "b,a"
    with pytest.raises(IsoglossError, match="both name"):
        columns("a,b", standard_column="a", dialect_column="A")


def test_optional_columns_and_skipped_rows(file):
    words = read(file("de;bar;Label;confidence;place\nich;i;YES;0,5;Minga\nleer;\nnull;nui\n"))
    assert words.pairs == [
        WordPair("ich", "i", Label.YES, place="Minga", confidence=0.5),
        WordPair("null", "nui"),
    ]
    assert words.skipped == [3]
    assert [row.line for row in words.rows] == [2, 4]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("de,bar,label\na,b,maybe\n", 'line 2: "maybe".*"yes", "inflected", "no"'),
        ("de,bar,confidence\na,b,nan\n", "line 2: .*not a confidence"),
        ("de,bar,confidence\na,b,7\n", "line 2: .*not a confidence"),
        ("de,bar,judged_by\na,b,modell\n", "line 2: .*judged_by"),
        ("de,bar\n#NAME?,b\n", "line 2: A spreadsheet"),
        ("de,bar,bar\na,b,c\n", "More than one column"),
        ("de,bar\n", "no word pairs"),
        ("Haus\tHaus\nich\ti\n", "no header"),
        ('{"term": "a", "translations": ["b"]}\n{"term": "c", "translations": "d"}', "line 2"),
    ],
)
def test_faults(file, content, message):
    with pytest.raises(IsoglossError, match=message):
        read(file(content))


@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx", "jsonl"])
def test_a_models_label_never_comes_back_as_gold(tmp_path, extension):
    judges = [("model", "local"), ("Model", ""), ("person", "Resi")]
    rows = [["ich", "i", "yes", "0.9", "PRON", "3", *judge, "", "", ""] for judge in judges]
    write_table(tmp_path / f"d.{extension}", EXPORT_COLUMNS, rows)
    assert [pair.model for pair in read(tmp_path / f"d.{extension}").pairs] == [
        "local",
        "unknown",
        "",
    ]


def test_dialemma_shape(file):
    words = read(
        file(
            '{"id": "1", "pos": "NOUN", "term": "Haus", "inflected_variants": ["Heisa"]}\n'
            '{"id": "2", "term": "ich", "translations": ["i"], "inflected_variants": null}\n'
            '{"id": "3", "term": "leer"}\n'
        )
    )
    assert words.pairs == [
        WordPair("Haus", "Heisa", Label.INFLECTED, "NOUN"),
        WordPair("ich", "i", Label.YES),
    ]
    assert (words.skipped, words.table, words.rows) == ([3], None, [])


def test_dialemma_is_grouped_by_lemma_without_rejected_pairs(tmp_path):
    pairs = [WordPair("ich", "i"), WordPair("du", "da", Label.NO), WordPair("ich", "ih", Label.YES)]
    write_dialemma(tmp_path / "d", pairs)
    assert json.loads((tmp_path / "d").read_text()) == {
        "id": "1",
        "pos": "",
        "term": "ich",
        "translations": ["i", "ih"],
    }


WORDS = st.sampled_from(["null", "'s", "আমি", '"', "[a]", "a\u2028b"])
PAIRS = st.builds(
    WordPair,
    WORDS,
    WORDS,
    st.sampled_from([Label.YES, Label.INFLECTED]),
    pos=st.sampled_from(["", "NOUN"]),
    meaning=WORDS,
    place=st.sampled_from(["", "Minga"]),
    confidence=st.none() | st.floats(0, 1),
    judged_by=st.sampled_from(["person", "file", "model"]),
    judge=WORDS,
).map(lambda pair: replace(pair, model=pair.judge if pair.judged_by == "model" else ""))


@pytest.mark.slow
@given(st.sets(PAIRS, min_size=1, max_size=8))
def test_dialemma_round_trip(tmp_path_factory, pairs):
    path = tmp_path_factory.getbasetemp() / "dictionary.jsonl"
    write_dialemma(path, sorted(pairs, key=repr))
    assert sorted(read_dialemma(path), key=repr) == sorted(pairs, key=repr)


@pytest.mark.parametrize(
    ("name", "language", "dialect", "count"),
    [
        ("dialemma/dictionary.jsonl", "de", "bar", 18_246),
        ("dialemma/recognition_dev.csv", "de", None, 300),
        ("bavarian/sentences_test.csv", "de", "bar", 250),
        ("vashantor/Test/Sylhet Test Translation.csv", "bn", "sylhet", 375),
        ("chatgaiyya/dictionary.csv", "bn", "chittagong", 1546),
        ("onubad/Word.xlsx", "bn", "barishal", 1540),
        ("onubad/Sentence.xlsx", "bn", "sylhet", 980),
    ],
)
def test_real_word_lists(real_data, name, language, dialect, count):
    words = read_word_pairs(real_data / name, language=language, dialect=dialect)
    assert len(words.pairs) + len(words.skipped) == count
    assert len(words.skipped) < count / 100
