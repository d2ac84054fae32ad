import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from isogloss.formats import Slot, Utterance, read_utterances, write_utterances
from isogloss.formats.rasa import Resource
from isogloss.formats.utterance_fields import fields_of
from isogloss.runtime.errors import IsoglossError

CONLL = """\
# a note
# id = 7
# text-en: Wake me at five!
# text = Weck mich um fünf!
# intent = alarm/set
# slots: 13:17:time
1\tWeck\talarm/set\tO
2\tmich\talarm/set\tO
3\tum\talarm/set\tO
4\tfünf\talarm/set\tB-time
5\t!\talarm/set\tO

# text: # null "
# intent: no
1\t#\tno\tO
2\tnull\tno\tB-x
3\t"\tno\tB-x

"""
MASSIVE = (
    '{"id": "1", "partition": "train", "scenario": "call", "intent": "call", "utt": "ruf evas chef'
    ' um 8:30 an", "annot_utt": "ruf [who : eva]s chef um [time : 8:30] an",'
    ' "judgments": [{"a": 1}]}\n'
    '{"id": "2", "partition": "dev", "intent": "stop", "utt": "halt", "annot_utt": "halt"}\n'
)
YAML = r"""version: "3.1"

nlu:
- intent: travel
  metadata: {"team": 2}
  examples: |
    - Von [Ulm]{"entity": "city", "role": "from", "group": "1"} nach [Kiel](city)!
    - Nach [HH]{"entity": "city", "value": "Hamburg"} # sofort
- intent: "no"
  examples:
  - text: |
      null
    metadata: {"mood": ["calm"]}
- synonym: Hamburg
  examples: |
    - HH
- regex: zip
  examples: |
    - [0-9](\d{4})
- lookup: city
  examples: |
    - Ulm
    - Kiel

responses:
  utter_bye:
  - text: Servus
"""
JSON = """{"rasa_nlu_data": {"common_examples": [
  {"text": "Nach Ulm", "intent": "travel",
   "entities": [{"start": 5, "end": 8, "value": "Ulm", "entity": "city", "role": "to"}]},
  {"text": "Hallo", "intent": "greet", "entities": []}],
 "entity_synonyms": [{"value": "Hamburg", "synonyms": ["HH"]}],
 "regex_features": [{"name": "zip", "pattern": "[0-9]{5}"}],
 "lookup_tables": [{"name": "city", "elements": "cities.txt"}, {"name": "b", "elements": ["c"]}]}}
"""
ATIS = "id\tutterance\tslot_labels\tintent\n4\tnach Bad Ems\tO B-to I-to\tatis_flight\n"
SAMPLES = {"a.conll": CONLL, "a.jsonl": MASSIVE, "a.yml": YAML, "a.json": JSON}
LABELLED = [Path(name).suffix for name in SAMPLES]


def mtop(slots="8:11:SL:PLACE", spans=((0, 4), (5, 2), (8, 3), (11, 1))):
    tokens = {
        "tokens": ["Grüß", "in", "Ulm", "!"],
        "tokenSpans": [{"start": start, "length": length} for start, length in spans],
    }
    cells = ["31", "IN:GREET", slots, "Grüß in Ulm!", "chat", "de_XX", "[IN:GREET ]"]
    return "\t".join([*cells, json.dumps(tokens)]) + "\n"


def values(utterance):
    return [(slot.type, utterance.value(slot)) for slot in utterance.slots]


def everything(utterances):
    return [
        (one, fields_of(one), one.extra.get("block"), [slot.extra for slot in one.slots])
        for one in utterances
    ]


def through(path, read, utterances=None):
    write_utterances(path, utterances or read.utterances, like=read)
    return read_utterances(path)


@pytest.mark.parametrize(
    ("content", "kind", "text", "intent", "slots", "line"),
    [
        (CONLL, "conll", "Weck mich um fünf !", "alarm/set", [("time", "fünf")], 1),
        (
            MASSIVE,
            "massive",
            "ruf evas chef um 8:30 an",
            "call",
            [("who", "eva"), ("time", "8:30")],
            1,
        ),
        (YAML, "rasa-yaml", "Von Ulm nach Kiel!", "travel", [("city", "Ulm"), ("city", "Kiel")], 7),
        (JSON, "rasa-json", "Nach Ulm", "travel", [("city", "Ulm")], 2),
        (ATIS, "multiatis", "nach Bad Ems", "atis_flight", [("to", "Bad Ems")], 2),
        (mtop(), "mtop", "Grüß in Ulm!", "GREET", [("PLACE", "Ulm")], 1),
        ("# 1 [a](b)\u2028c\n", "text", "# 1 [a](b)\u2028c", "", [], 1),
    ],
)
def test_the_format_is_found_from_the_content(file, content, kind, text, intent, slots, line):
    read = read_utterances(file(content.replace("\n", "\r\n").rstrip().encode("utf-16")))
    first = read.utterances[0]
    found = (read.format, first.text, first.intent, values(first), first.line)
    assert found == (kind, text, intent, slots, line)


@pytest.mark.parametrize("content", [CONLL, MASSIVE, YAML, " a  b\n\nnull\n"])
def test_standard_output_gets_the_file_as_it_was(file, capsys, content):
    read = read_utterances(file(content))
    write_utterances("-", read.utterances, like=read)
    assert capsys.readouterr().out == content


def test_rasa_json_comes_back_with_its_lists(file, tmp_path):
    through(tmp_path / "b.json", read_utterances(file(JSON)))
    assert json.loads((tmp_path / "b.json").read_text("utf-8")) == json.loads(JSON)


@pytest.mark.parametrize("extension", LABELLED)
@pytest.mark.parametrize(
    "content", [*SAMPLES.values(), ATIS, mtop()], ids=[*SAMPLES, "atis", "mtop"]
)
def test_no_format_loses_what_another_says_of_an_utterance(file, tmp_path, content, extension):
    read = read_utterances(file(content))
    again = through(tmp_path / f"b{extension}", read)
    assert everything(again.utterances) == everything(read.utterances)


def test_rasas_lists_pass_between_its_formats_and_warn_elsewhere(file, tmp_path, caplog):
    read = read_utterances(file(YAML))
    assert Resource("regex", "zip", (r"[0-9](\d{4})",)) in read.surroundings.resources
    assert read.utterances[0].slots[0].extra == {"role": "from", "group": "1"}
    assert through(tmp_path / "b.json", read).surroundings == read.surroundings
    assert not caplog.text
    through(tmp_path / "b.conll", read)
    assert "no place for Rasa's synonyms" in caplog.text


@pytest.mark.parametrize("extension", [*LABELLED, ".txt"])
@pytest.mark.parametrize("content", [*SAMPLES.values(), mtop()], ids=[*SAMPLES, "mtop"])
def test_nothing_of_a_replaced_text_comes_out(file, tmp_path, content, extension):
    read = read_utterances(file(content))
    old = read.utterances[0]
    new = replace(old, text="ganz anders", slots=(replace(old.slots[0], start=5, end=11),))
    path = tmp_path / f"b{extension}"
    write_utterances(path, [new])
    for stale in ("fünf", "13:17", "eva", "judgments", "Ulm", "tokenSpans"):
        assert stale not in path.read_text("utf-8")
    (again,) = read_utterances(path).utterances
    assert again == (Utterance("ganz anders") if extension == ".txt" else new)


def test_a_change_keeps_the_source_sentence_and_a_synonyms_value(file, tmp_path):
    first = read_utterances(file(CONLL)).utterances[0]
    assert fields_of(replace(first, text="x", slots=()))["text-en"] == "Wake me at five!"
    read = read_utterances(file(YAML))
    changed = replace(read.utterances[1], text="Nach Hh")
    (again,) = through(tmp_path / "b.json", read, [changed]).utterances
    assert again.slots[0].extra == {"value": "Hamburg"}


@st.composite
def utterances(draw):
    pieces = st.text("aßন#:-\"'\\{}(), \t\n\xa0\u2028\x85", max_size=4)
    text, slots = draw(pieces), []
    for kind in draw(st.lists(st.sampled_from(["a", "b/c", "d:e"]), max_size=3)):
        value = draw(pieces).strip() or "x"
        slots.append(Slot(kind, len(text), len(text) + len(value)))
        text += value + draw(pieces)
    return Utterance(text, draw(st.sampled_from(["", "no", "007", "a: b"])), tuple(slots))


@pytest.mark.slow
@pytest.mark.parametrize("extension", LABELLED)
@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(utterances(), max_size=3))
def test_any_utterances_come_back_in_order(tmp_path, extension, some):
    written = [Utterance("a", "no"), *some]
    write_utterances(tmp_path / f"b{extension}", written)
    assert read_utterances(tmp_path / f"b{extension}").utterances == written


def test_a_slot_inside_a_row_is_widened_with_a_warning(file, tmp_path, caplog):
    read = read_utterances(file("1\t5pm\twake\tO\n"))
    predicted = replace(read.utterances[0], slots=(Slot("time", 0, 1),))
    assert values(through(tmp_path / "b.conll", read, [predicted]).utterances[0]) == [
        ("time", "5pm")
    ]
    assert "widened" in caplog.text


def test_conll_without_empty_lines_gives_the_same(file):
    joined = read_utterances(file(CONLL.replace("\n\n", "\n"))).utterances
    assert joined == read_utterances(file(CONLL)).utterances


def test_odd_tags_give_one_warning_of_each_kind(file, caplog):
    (one,) = read_utterances(
        file("1\ta\tx\tO\n2\tb\tx\tOt\n3\tc\tx\tOt\n4\td\tx\tI-t\n")
    ).utterances
    assert values(one) == [("t", "d")]
    foreign, stray = caplog.messages
    assert '2 tags not BIO, read as O. The first is on line 2: "Ot"' in foreign
    assert "1 tag with I-" in stray
    assert "line 4" in stray


def test_mtop_offsets_may_count_bytes(file):
    content = mtop("10:13:SL:PLACE", ((0, 6), (7, 2), (10, 3), (13, 1)))
    assert values(read_utterances(file(content)).utterances[0]) == [("PLACE", "Ulm")]


def test_massive_may_space_its_marks_where_the_text_has_no_spaces(file):
    content = '{"utt": "五点叫我", "annot_utt": "[time : 五点] 叫我"}'
    assert values(read_utterances(file(content)).utterances[0]) == [("time", "五点")]


def test_splits(file):
    path = file(MASSIVE)

    def ids(**options):
        return [one.id for one in read_utterances(path, **options).utterances]

    assert ids() == ids(split="all", default_split="train") == ["1", "2"]
    assert ids(default_split="train") == ["1"]
    assert ids(split="validation", default_split="train") == ["2"]
    with pytest.raises(IsoglossError, match='Its splits are "train", "dev"'):
        ids(default_split="test")
    path = file(CONLL)
    assert ids(default_split="test") == ["7", ""]
    with pytest.raises(IsoglossError, match="has no splits"):
        ids(split="test")


def example(text):
    return f"nlu:\n- intent: a\n  examples: |\n    - gut\n    {text}\n"


ALIASES = "nlu: []\na0: &a0 [x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)
)


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("a.conll", CONLL.replace("\tB-time", ""), 10, "3 columns"),
        ("a.conll", CONLL.replace("fünf\t", "\t"), 10, "no token"),
        ("a.conll", CONLL.replace("B-time", "B-"), 10, "broken"),
        ("a.conll", CONLL.replace("B-time", "S-time"), 10, "broken"),
        ("a.conll", CONLL.replace("um\talarm/set", "um\tother"), 9, 'intent "other"'),
        ("a.conll", CONLL + "# text = Hallo\n", 19, "no rows"),
        ("a.tsv", ATIS.replace("\tatis_flight", ""), 2, "the row has 3"),
        ("a.txt", mtop("8:11:SL:A,5:9:SL:B"), 1, "overlap"),
        ("a.txt", "A title\n" + mtop(), 1, "8 columns"),
        ("a.json", JSON.replace("Nach Ulm", "Nach 😀 Ulm"), 2, "has the offsets of"),
        ("a.txt", mtop("8:99:SL:A"), 1, "outside"),
        ("a.jsonl", MASSIVE.replace("eva]s", "eva"), 1, "not closed"),
        ("a.jsonl", MASSIVE.replace("[who : eva]s", "[a : [who : eva]s]"), 1, "overlap"),
        ("a.jsonl", MASSIVE.replace('"utt": "halt"', '"utt": "los"'), 2, "the same"),
        ("a.jsonl", '{"words": "a"}', 1, 'fields are "words"'),
        ("a.json", JSON.replace('"end": 8', '"end": 9'), 2, "outside"),
        ("a.json", JSON.replace('"text": "Hallo", ', ""), 4, "shape"),
        ("a.json", JSON.replace('"greet",', '"greet"'), 4, "not valid"),
        ("a.yml", example("- [[Bad](a) Ems](b)"), 5, "overlap"),
        ("a.yml", example('- [Ems][{"entity": "a"}, 3]'), 5, "broken"),
        ("a.yml", example("- [Ems](place"), 5, "broken"),
        ("a.yml", example('- [Ems]{"role": "to"}'), 5, "no type"),
        ("a.yml", example("ohne Strich"), 5, "not an example"),
        ("a.yml", example("- a") + "  intent: b\n", 6, "twice"),
        ("a.yml", "nlu:\n\t- intent: a\n", 2, "not valid"),
        ("a.yml", "nlu: []\na: !!python/name:builtins.len ''\n", 2, "tag"),
        ("a.yml", "nlu: &a [*a]\n", 1, "nesting"),
        ("a.yml", ALIASES.replace("[x]", f"[{'x' * 999}]"), 2, "Aliases"),
        ("a.yml", "stories: []\n", None, 'no section "nlu"'),
        ("a.txt", "Servus,greet\nPfiat di,bye\n", 2, "needs a header"),
        ("a.md", "## intent:greet\n- Servus\n", None, "Rasa 1's Markdown.*rasa data convert nlu"),
        ("a.txt", "\n", None, "no utterances"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input_is_named_with_its_place(file, name, content, line, cause):
    path = file(content, name)
    with pytest.raises(IsoglossError, match=cause) as error:
        read_utterances(path)
    assert (error.value.file, error.value.line) == (str(path), line)


def test_modest_aliases_are_read(file):
    content = "nlu:\n- &a {intent: a, examples: [Hallo]}\n- {<<: *a, intent: b}\n"
    assert read_utterances(file(content)).utterances == [Utterance("Hallo", i) for i in "ab"]


@pytest.mark.parametrize(
    ("name", "utterance", "cause"),
    [
        ("b.xml", Utterance("a"), "End the name"),
        ("b.yml", Utterance("[a](b)"), "brackets"),
        ("b.jsonl", Utterance("a]b", slots=(Slot("x", 0, 3),)), "brackets"),
        ("b.conll", Utterance("ab", slots=(Slot("x", 0, 2), Slot("y", 1, 2))), "overlap"),
    ],
)
def test_what_cannot_be_written_leaves_no_file(tmp_path, name, utterance, cause):
    with pytest.raises(IsoglossError, match=cause):
        write_utterances(tmp_path / name, [utterance])
    assert not list(tmp_path.iterdir())


def test_the_demos_requests_are_readable():
    read = read_utterances(Path(__file__).parents[2] / "examples" / "assistant.yml").utterances
    assert {slot.type for one in read for slot in one.slots} == {"person", "place", "time", "title"}


def test_an_untranslated_utterance_with_an_empty_row_is_read_as_empty(write):
    file = write("a.conll", f"# text = \n# intent = play\n1\t\tplay\tO\n\n{CONLL}")
    first, *others = read_utterances(file).utterances
    assert (first.text, first.intent) == ("", "play")
    assert others == read_utterances(write("b.conll", CONLL)).utterances
