import json
import shutil
import subprocess
import sys
from dataclasses import asdict

import pytest

from isogloss.bench.nlu import Grid, run
from isogloss.bench.nlu.folder import Folder, packed_slots, read, unpacked, write
from isogloss.bench.nlu.grid import Run
from isogloss.languages.models import find_model
from isogloss.runtime.errors import IsoglossError
from isogloss.translate.normaliser.normalised_text import Edit, edited

SENTENCES = {
    "en": ["weather|is it colder than Kiel/city", "call|I am calling Anna/who Maier/+"],
    "de": ["weather|ist es kälter als Kiel/city", "call|ich rufe Anna/who Maier/+ an"],
    "de-ba": ["weather|is des ned koid z Kiel/city", "call|i ruaf ned de Anna/who Maier/+ o"],
    "gsw": ["weather|isch es chälter als Kiel/city", "call|ich lüte de Anna/who Maier/+ aa"],
}
NARROW = {"datasets": ["xsid"], "setups": ["zero-shot"], "epochs": 1, "sample": 3}


def conll(code, endings=("",)):
    text = ""
    for ending in endings:
        for number, sentence in enumerate(SENTENCES[code]):
            intent, words = sentence.split("|")
            text += f"# text-en = {number}{ending}\n# intent = {intent}\n"
            for at, word in enumerate(f"{words} {ending}".split(), 1):
                token, _, slot = word.partition("/")
                tag = {"": "O", "+": "I-who"}.get(slot, f"B-{slot}")
                text += f"{at}\t{token}\t{intent}\t{tag}\n"
            text += "\n"
    return text


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    try:
        for language in ("de", "en"):
            find_model(language)
    except IsoglossError:
        pytest.skip("a parser is not installed")
    root = tmp_path_factory.mktemp("grid")
    (root / "xsid").mkdir()
    for code in SENTENCES:
        for split in ("valid", "test"):
            (root / f"xsid/{code}.{split}.conll").write_text(conll(code), "utf-8")
    (root / "xsid/en.train.conll").write_text(conll("en", ["", "", "now", "today"]), "utf-8")
    run(root, root / "out", Grid(**NARROW, harden=True), stage="prepare")
    return root / "out"


@pytest.fixture
def folder(prepared, tmp_path):
    return Folder(shutil.copytree(prepared, tmp_path / "out"))


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "kiel", "anna", "maier"]
    (folder / "vocab.txt").write_text("\n".join(words))
    config = transformers.BertConfig(
        vocab_size=len(words), hidden_size=12, num_hidden_layers=1, intermediate_size=8
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder


def answer(folder, cell, right):
    """Store a cell that is right on the German texts in `right`, and wrong on all others."""
    tests = read(folder.tests("xsid")["de"])
    rows = [*tests["utterances"], *(row for own in tests["sets"] for _, row in own["changed"])]
    gold = {own.text: own for own in map(unpacked, rows) if right(own.text)}
    predictions = [
        (text, gold[text].intent, packed_slots(gold[text].slots))
        if text in gold
        else (text, "", [])
        for text in folder.texts(cell.training)
    ]
    record = {"settings": {"epochs": 1}, "device": "cpu", "best_epoch": 1, "seconds": 1}
    record |= {"utterances": 3, "distinct": 6}
    content = {"run": asdict(cell), "inputs": folder.digest(cell), "record": record}
    write(folder.cell(cell), content | {"predictions": predictions})


def test_the_grid_is_the_papers():
    assert len({own.name for own in Grid().runs()}) == (4 * 3 - 1) * 6 * 5
    assert Grid(encoders=["xlm-roberta-base", "mbert=here", "org/own"]).sources() == {
        "XLM-R": "xlm-roberta-base",
        "mBERT": "here",
        "org/own": "org/own",
    }


@pytest.mark.parametrize(
    ("grid", "stage", "message"),
    [
        (Grid(setups=["few-shot"]), None, 'no setup "few-shot"'),
        (Grid(encoders=["a=x", "a=y"]), None, "Two encoders"),
        (Grid(datasets=["xsid"], setups=["german"]), None, "no German training set"),
        (Grid(), "prepare", "none of these cells"),
        (Grid(), "train", "--stage prepare"),
        (Grid(), "report", "No cell has finished"),
    ],
)
def test_bad_choices_are_explained(tmp_path, grid, stage, message):
    with pytest.raises(IsoglossError, match=message):
        run(tmp_path, tmp_path, grid, stage=stage)


@pytest.mark.slow
def test_the_report_computes_drops_and_what_hardening_removes(folder, monkeypatch):
    monkeypatch.setattr("isogloss.bench.nlu.plots._categories", lambda *arguments: None)
    intact = {"ist es kälter als Kiel", "ich rufe Anna Maier an"}
    for seed in (0, 1):
        answer(folder, Run("xsid", "zero-shot", "mBERT", seed, 3, 1), intact.__contains__)
    hardened = Run("xsid", "zero-shot", "mBERT", 0, 3, 1, hardened=True)
    answer(folder, hardened, lambda text: text in intact or "Kiel" in text)
    tables = run(None, folder.path, stage="report")

    def rows(start):
        return next(table.rows for table in tables if table.title.startswith(start))

    ours, published, _ = rows("English training, English dev, German test")
    assert ours[2].startswith("a sample, 3 of 6 distinct") and ours[3] == "0, 1"
    assert ours[5:7] == ours[9:] == ("100.0 ± 0.0", "100.0 ± 0.0")
    assert published[2].startswith("published: Table 4") and published[5] == "76.36"
    assert rows("The seeds")[0][2:4] == ("0, 1", "not run")
    assert rows("Hardening")[0][4:11] == ("0", "German", "100.0", "100.0", "50.0", "33.3", 50)
    assert (folder.path / "plots/xsid.zero-shot.de.success.png").is_file()
    cells = json.loads((folder.path / "results.json").read_text("utf-8"))["cells"]
    rates = {own["success_rate"] for own in cells[-1]["tests"]["de"]["sets"]}
    assert rates == {100, None}


@pytest.mark.slow
def test_the_gap_is_closed_with_slots_on_the_users_own_characters(folder, monkeypatch):
    monkeypatch.setattr("isogloss.bench.nlu.plots.draw", lambda *arguments: None)
    file, name = folder.prepared("xsid.en.sample3", "real"), "de-ba, normalised from bar"
    sets = read(file)["sets"]
    weather, call = (row[0] for row in sets["de-ba"]["utterances"])
    mended = edited(weather, [Edit(0, weather.index(" Kiel"), "ist es kälter als")])
    sets[name]["read"] = [asdict(mended), asdict(edited(call, []))]
    texts = [one["text"] for own in sets.values() for one in own["read"]]
    write(file, {"sets": sets, "texts": texts})
    answer(folder, Run("xsid", "zero-shot", "mBERT", 0, 3, 1), lambda text: True)
    rows = {row[5]: row[6:] for row in run(None, folder.path, stage="report")[-1].rows}
    assert rows["de-ba"] == ("0.0", "0.0", "100.0", "100.0", None, None)
    assert rows[name] == ("50.0", "66.7", "50.0", "33.3", 50, pytest.approx(200 / 3))


@pytest.mark.slow
def test_training_resumes_and_notices_new_texts(folder, encoder, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr("isogloss.bench.nlu.plots.draw", lambda *arguments: None)
    (tmp_path / "empty").mkdir()
    grid = Grid(**NARROW, encoders=[str(tmp_path / "empty"), f"tiny={encoder}"], seeds=[0, 1])

    def train():
        told = []
        run(None, folder.path, grid, stage="train", tell=told.append)
        return [line.split(":")[0][-5:] for line in told if "best epoch" in line]

    assert train() == ["seed0", "seed1"]
    assert caplog.text.count("All cells of empty are skipped") == 1
    assert not list(folder.path.glob("checkpoints/*tiny*"))
    assert train() == []

    file = folder.prepared("xsid.en.sample3", "real")
    real = read(file)
    name = "de-ba, normalised from bar"
    real["sets"][name]["read"][0]["text"] = "ganz neu"
    write(file, {"sets": real["sets"], "texts": [*real["texts"], "ganz neu"]})
    shown = {row[5] for row in run(None, folder.path, stage="report")[-1].rows}
    assert "gsw, normalised from gsw" in shown and name not in shown and name in caplog.text
    assert train() == ["seed0", "seed1"]


@pytest.mark.slow
def test_processes_train_without_the_packages_for_preparing(folder, encoder, tmp_path, monkeypatch):
    for name in ("spacy", "wordfreq", "pycrfsuite", "rapidfuzz", "ruamel", "openpyxl"):
        (tmp_path / f"{name}.py").write_text("raise ImportError(__name__)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    flags = "--stage train --jobs 2 --seeds 1 --sample 3 --epochs 1 --harden --no-checkpoints"
    command = [sys.executable, "-c", "from isogloss.cli import main; main()", "bench", "nlu"]
    command += [*flags.split(), "-o", str(folder.path), "--encoder", str(encoder)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert [read(path)["run"]["hardened"] for path in folder.cells()] == [True, False]
