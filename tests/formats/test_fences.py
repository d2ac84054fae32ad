"""Files that went through a chat, a spreadsheet or a data frame."""

import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.formats import read_table, read_utterances, write_table, write_utterances
from isogloss.formats.utterance import Slot, Utterance
from isogloss.runtime.errors import IsoglossError

TOKENS = '{"tokens":["Ulm"],"tokenSpans":[{"start":0,"length":3}]}'
MTOP = ["1", "IN:GO", "0:3:SL:TO", "Ulm", "travel", "de_XX", "[IN:GO ]", TOKENS]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("```csv\nde,bar\nHaus,Heisl\n```\n", 3),
        ("de,bar\nHaus,Heisl\n```\n", 2),
        ("Sure, here it is:\n\n~~~\nde;bar\nHaus;Heisl\n~~~\nAnything else, then?\n", 5),
        ("| de | bar |\n|:---|---:|\n| Haus | Heisl |\n", 3),
    ],
)
def test_a_table_from_a_chat(file, text, line):
    (row,) = read_table(file(text)).rows
    assert (row.line, row.cells) == (line, {"de": "Haus", "bar": "Heisl"})


@pytest.mark.slow
@pytest.mark.parametrize("extension", ["csv", "tsv"])
@given(st.lists(st.lists(st.sampled_from(["```", "x", '"', "\n"]), min_size=1).map("".join)))
def test_fences_inside_cells_are_text(tmp_path_factory, extension, cells):
    cells = ["x", *filter(None, map(str.strip, cells))]
    path = tmp_path_factory.getbasetemp() / f"fences.{extension}"
    write_table(path, ["raw"], [[cell] for cell in cells])
    assert [row.cells["raw"] for row in read_table(path).rows] == cells


@pytest.mark.parametrize("extension", ["conll", "jsonl", "yml", "json"])
def test_utterances_from_a_chat(file, tmp_path, extension):
    written = [Utterance("Nach Ulm", "go", (Slot("to", 5, 8),))]
    write_utterances(path := tmp_path / f"a.{extension}", written)
    pasted = file(f"```{extension}\n{path.read_text('utf-8')}```\n")
    assert read_utterances(pasted).utterances == written


def test_mtop_from_a_spreadsheet(file):
    cells = [*MTOP[:3], " Ulm ", *MTOP[4:-1], '"' + TOKENS.replace('"', '""') + '"']
    (read,) = read_utterances(file("\t".join(cells))).utterances
    assert read == Utterance("Ulm", "GO", (Slot("TO", 0, 3),), "1")
    with pytest.raises(IsoglossError, match="with tabs between them"):
        read_utterances(file(";".join(cells)))


def test_rasas_offsets_follow_letters_that_were_taken_apart(file):
    text, value = (unicodedata.normalize("NFD", own) for own in ("Früh um fünf", "fünf"))
    example = {"text": text, "entities": [{"entity": "t", "start": 8.0, "end": 12, "value": value}]}
    path = file(json.dumps({"rasa_nlu_data": {"common_examples": [example]}}))
    (read,) = read_utterances(path).utterances
    assert read.value(read.slots[0]) == value


def test_an_emoji_in_yaml_escapes(file):
    path = file('nlu:\n- intent: a\n  examples:\n  - text: "\\ud83d\\ude00 \\ud83d"\n')
    assert read_utterances(path).utterances[0].text == "😀 \ufffd"
