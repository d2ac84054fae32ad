import json

import pytest

from isogloss.nlu.joint.folder import write_description

pytestmark = pytest.mark.slow

FRAMES = {"weather": "wetter in [city : {}]", "ticket": "fahr nach [city : {}] bitte"}
SPLITS = {"train": ["kiel", "bonn", "ulm", "trier"], "dev": ["hof", "jena"], "test": ["gera"]}


@pytest.fixture
def data(write):
    records = [
        {"partition": split, "intent": intent, "annot_utt": frame.format(city)}
        for split, cities in SPLITS.items()
        for city in cities
        for intent, frame in FRAMES.items()
    ]
    return write("data.jsonl", "".join(json.dumps(record) + "\n" for record in records))


def test_several_files_are_one_training_set(run, data, write):
    more = write("more.csv", "text,intent\nservus,greet\n")
    rules = write("rules.yml", "rules: []\n")
    said = run("nlu", "train", data, more, rules, "-o", "model", "--language", "de").stderr
    assert "3 intents" in said and "from 9 utterances" in said and f"Left out {rules}" in said


def test_train_predict_and_score(run, data):
    said = run("nlu", "train", data, "-o", "model", "--language", "de", "--dev", data).stderr
    assert "from 8 utterances" in said and "intent accuracy 100.0, slot F1 100.0" in said

    run("nlu", "predict", "model", data, "-o", "out.conll")
    scores = json.loads(run("score", "slots", data, "out.conll", "--json").stdout)
    assert (scores["slot_f1"]["value"], scores["slot_f1"]["n"]) == (100, 2)

    found = run("nlu", "predict", "model", "-", stdin="wetter in fulda\n").stdout
    assert json.loads(found)["annot_utt"] == "wetter in [city : fulda]"


def test_no_gold_label_survives_in_the_predictions(run, data, write):
    write("mine.py", "def parse(text):\n    return 'ticket'\n")
    found = run("nlu", "predict", "mine:parse", data, "--split", "dev").stdout
    table = run("score", "slots", data, "-", "--split", "dev", stdin=found).stdout
    rows = [" ".join(line.split()) for line in table.splitlines()]
    assert rows[1].startswith("intent accuracy 50.0") and rows[2].startswith("slot F1 0.0")
    assert rows[5].startswith("city 4 0") and "leniently" in table


def test_outputs_that_would_lose_something_are_refused(run, data):
    before = data.read_bytes()
    said = run("nlu", "train", data, "-o", data, "--language", "de", status=2).stderr
    assert "also an input" in said and data.read_bytes() == before
    assert "no place" in run("nlu", "predict", "model", data, "-o", "out.txt", status=2).stderr


def test_a_forgotten_encoder_does_not_cost_the_joint_model(run, data, tmp_path):
    (model := tmp_path / "models" / "model").mkdir(parents=True)
    (model / "heads.safetensors").write_bytes(b"weights")
    write_description(model, {})
    said = run("nlu", "train", data, "-o", model, "--language", "de", status=2).stderr
    assert "a joint model, which needs --encoder" in said and "--force" in said
    assert (model / "heads.safetensors").read_bytes() == b"weights"
    assert list(model.parent.iterdir()) == [model]
