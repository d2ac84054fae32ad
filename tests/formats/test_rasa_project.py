"""Rasa projects, several files, and tables of text and intent."""

import json
import logging
from dataclasses import replace

import pytest

from isogloss import IsoglossError, Perturber, perturb_file, read_vocabulary
from isogloss.formats import Slot, read_table, read_utterances, write_table, write_utterances
from isogloss.formats.parallel_utterances import holds_utterances


def nlu(intent, *examples, more=""):
    listed = "".join(f"    - {example}\n" for example in examples)
    return f'version: "3.1"\nnlu:\n- intent: {intent}\n  examples: |\n{listed}{more}'


def said(source, **options):
    return [(one.text, one.intent) for one in read_utterances(source, **options).utterances]


TRAINING = [("Servus", "greet"), ("Pizza bitte", "order"), ("eine Suppe", "order")]


@pytest.fixture
def bot(file, tmp_path):
    for name, content in {
        "config.yml": "language: de\npipeline: !custom ${PIPELINE}\n",
        "domain.yml": "intents: [greet]\n",
        "endpoints.yml": "nlu:\n  url: ${SERVER}\n",
        "tests/test_nlu.yml": nlu("greet", "Moin"),
        "data/.old/nlu.yml": nlu("greet", "Tach"),
        "data/greet.yml": nlu("greet", "Servus", more="- regex: zip\n  examples: |\n    - \\d+\n"),
        "data/lists.yml": "nlu:\n- lookup: dish\n  examples: |\n    - Suppe\n",
        "data/notes.md": "# Notes\n",
        "data/rules.yml": "rules:\n- rule: a\n  steps:\n  - intent: greet\n",
        "data/shop/order.yaml": nlu("order", "[Pizza](dish) bitte", "eine Suppe"),
        "data/unused.yml": "nlu:\n",
    }.items():
        file(content, f"bot/{name}")
    (tmp_path / "bot/data/shop/again").symlink_to(tmp_path / "bot/data")
    return tmp_path / "bot"


def test_a_project_its_data_and_its_files_are_one_data_set(bot, caplog):
    caplog.set_level(logging.INFO)
    files = [*sorted(bot.glob("data/*.yml")), bot / "data/shop/order.yaml", *bot.glob("*.yml")]
    for source in (bot, bot / "data", files, [bot, bot / "data/greet.yml"]):
        assert said(source) == TRAINING
        resources = read_utterances(source).surroundings.resources
        assert [one.name for one in resources] == ["zip", "dish"]
    read, left = caplog.messages[0].split("Left out")
    assert "order.yaml (2)" in read
    assert all(name in left for name in ("config.yml", "tests", "rules.yml", "notes.md"))
    assert read_vocabulary(bot) == {"servus", "pizza", "bitte", "eine", "suppe"}


def test_an_output_may_lie_in_the_root_but_not_replace_its_data(bot):
    for _ in range(2):
        perturb_file(bot, bot / "all.yml", Perturber("de", []))
    assert said(bot / "all.yml") == TRAINING
    assert len(read_utterances(bot / "all.yml").surroundings.resources) == 2
    with pytest.raises(IsoglossError, match="also an input"):
        perturb_file(bot, bot / "data/greet.yml", Perturber("de", []))


def test_a_folder_without_yaml_names_the_cause(file, tmp_path):
    file("rules: []\n", "old/rules.yml")
    with pytest.raises(IsoglossError, match='section "nlu"'):
        said(tmp_path / "old")
    file("## intent:greet\n- Servus\n", "old/nlu.md")
    with pytest.raises(IsoglossError, match="Rasa 1's Markdown"):
        said(tmp_path / "old")
    file(nlu("greet", "Servus"), "old/nlu_converted.yml")
    assert said(tmp_path / "old") == TRAINING[:1]


def test_files_of_other_formats_join_and_keep_their_splits_apart(file, tmp_path):
    files = [
        file("sentence;label\nServus;greet\n", "a.csv"),
        file('{"utt": "Pizza bitte", "intent": "order", "partition": "train"}', "b.jsonl"),
        file('{"utt": "Moin", "intent": "greet", "partition": "test"}', "c.jsonl"),
    ]
    write_utterances(tmp_path / "d.csv", read_utterances(files, default_split="train").utterances)
    assert said(tmp_path / "d.csv") == TRAINING[:2]


@pytest.mark.parametrize("extension", [".yml", ".json"])
def test_further_entities_on_a_span_are_counted_and_written_again(
    file, tmp_path, caplog, extension
):
    marks = '[{"entity": "dish"}, {"entity": "course", "value": "starter"}, {"entity": "hot"}]'
    read = read_utterances(file(nlu("order", f"eine [Suppe]{marks}")))
    write_utterances(target := tmp_path / f"b{extension}", read.utterances)
    (slot,) = read_utterances(target).utterances[0].slots
    assert slot == Slot("dish", 5, 10)
    assert slot.extra["same_span"] == json.loads(marks)[1:]
    assert caplog.text.count("no slots: 2.") == 2
    assert "same_span" not in target.read_text("utf-8")


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".xlsx", ".jsonl"])
def test_a_table_keeps_its_columns_and_takes_slots(tmp_path, extension):
    source, target = tmp_path / f"a{extension}", tmp_path / f"b{extension}"
    columns = ["ID", "Intent Name", "Utterance", "note"]
    write_table(source, columns, [["", "greet", 'Ja, "Servus"', "=1"], ["7", "order", "Tee", ""]])
    perturb_file(source, target, Perturber("de", []))
    assert read_table(target).columns == columns
    assert read_table(target).rows == read_table(source).rows
    first, second = read_utterances(source).utterances
    assert (first.text, first.intent, second.id) == ('Ja, "Servus"', "greet", "7")
    changed = [first, replace(second, text="an Tee", slots=(Slot("dish", 3, 6),))]
    write_utterances(target, changed)
    assert read_utterances(target).utterances == changed


@pytest.mark.parametrize("content", ["text,intent\nTee,order\n", '{"label": 3, "text": "Tee"}\n'])
def test_a_table_without_an_extension_comes_back_as_it_was(file, capsys, content):
    perturb_file(file(content), None, Perturber("de", []))
    assert capsys.readouterr().out == content


@pytest.mark.parametrize("separator", "\t;")
def test_a_multiatis_row_with_unequal_tags_is_skipped_and_counted(file, caplog, separator):
    rows = "id;utterance;slot_labels;intent\n1;nach Bad Ems;O B-to;go\n2;nach Ulm;O B-to;go\n"
    rows += "3;nach Hof;;go\n"
    (one,) = read_utterances(file(rows.replace(";", separator))).utterances
    assert (one.id, one.slots) == ("2", (Slot("to", 5, 8),))
    assert "2 rows with unequal numbers of tokens and tags, skipped" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '[\n {"de": "Haus", "bar": "Heisl"}\n]'),
        ("b.json", '{\n "Haus": "Heisl"\n}'),
        ("a.jsonl", '{"text": "Haus", "label": "Heisl"}'),
        ("a.csv", "text,label,dialect\nHaus,yes,Heisl\n"),
        ("a.de", "Das Haus ist alt.\nJa,sicher\n"),
    ],
)
def test_pairs_are_not_taken_for_utterances(file, name, content):
    assert not holds_utterances(file(content, name))


def test_tables_that_were_joined_give_their_rows_and_no_header(file):
    part = 'u_id\tutterance\tslot_labels\tintent\t\n4\t" Ulm " bitte\tO B-to O O\tgo\n'
    first, second = read_utterances(file(part * 2)).utterances
    assert first == second
    assert said(file("text,intent\nServus,greet\n" * 2, "a.csv")) == TRAINING[:1] * 2
    assert (first.id, first.text, first.slots) == ("4", '" Ulm " bitte', (Slot("to", 2, 5),))


@pytest.mark.parametrize("name", ["a.json", "pasted"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_of_text_and_intent_is_a_table(file, tmp_path, name, indent):
    listed = [{"text": text, "intent": intent} for text, intent in TRAINING]
    source = file(json.dumps(listed, indent=indent), name)
    assert said(source) == TRAINING
    perturb_file(source, tmp_path / "b.json", Perturber("de", []))
    assert said(tmp_path / "b.json") == TRAINING
