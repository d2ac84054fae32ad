"""No command overwrites what it reads."""

import os
import shutil

import pytest

pytestmark = pytest.mark.slow

TRANSLATE = "translate --from coast --to rw"
LLM = "--llm small --dry-run --prompt-file"


@pytest.fixture
def place(place, texts):
    (place / "model").write_bytes(b"")
    shutil.copy(place / "data.conll", place / "words.conll")
    shutil.copy(place / "ws" / "isogloss.sqlite", place / "frozen.conll")
    (place / "report" / "sets").mkdir(parents=True)
    for name in ("de.conll", "report/sets/intact.conll"):
        (place / name).write_text("# intent = greet\n1\tHallo\tgreet\tO\n", "utf-8")
    shutil.copy(place / "data.conll", place / "report" / "report.json")
    return place


def refused(run, state, command, **options):
    old = state()
    said = run(command, status=2, **options).said
    assert "also an input" in said or "workspace's own file" in said, said
    assert state() == old


@pytest.mark.parametrize(
    "command",
    [
        f"{TRANSLATE} coast.txt -w ws -o coast.txt",
        f"{TRANSLATE} coast.txt -w ws --keep hills.txt -o hills.txt",
        f"{TRANSLATE} coast.txt -w ws --words {LLM} hills.txt -o hills.txt",
        "judge first.tsv -w ws -o first.tsv",
        f"judge -w ws {LLM} first.tsv -o first.tsv",
        "judge -w ws -o ws/isogloss.sqlite",
        "candidates -w ws -o ws/isogloss.sqlite",
        "export -w ws --format model -o ws/isogloss.sqlite",
        "export -w ws --format tsv -o ws/isogloss.sqlite-journal",
        "ratings export -w ws -o ws/isogloss.sqlite",
        "perturb data.conll --language de -o data.conll",
        "perturb data.conll --language de --augment 1 -o data.conll",
        "perturb data.conll --language de -o out.conll --trace data.conll",
        "perturb data.conll --language de --spelling coast -w frozen.conll -o frozen.conll",
        "nlu train data.conll --language de -o data.conll",
        "nlu train data.conll --language de --dev words.conll -o words.conll",
        "nlu train data.conll --language de --harden -w frozen.conll -o frozen.conll",
        "nlu predict model data.conll -o data.conll",
        "nlu predict model data.conll -o model",
        "nlu predict model data.conll --normalise bar --vocabulary words.conll -o words.conll",
        "nlu predict model data.conll --normalise coast -w frozen.conll -o frozen.conll",
        "stress report/sets/intact.conll --language de -o report",
        "stress de.conll --language de --train report/sets/intact.conll -o report",
        "stress data.conll --language de --vocabulary report/report.json -o report",
    ],
)
def test_each_input_of_each_command(run, state, command):
    refused(run, state, command)


@pytest.mark.parametrize("name", ["./coast.txt", "ws/../coast.txt", "soft", "hard", "up/coast.txt"])
def test_other_names_of_the_input(run, state, place, name):
    (place / "soft").symlink_to("coast.txt")
    (place / "up").symlink_to(".")
    os.link(place / "coast.txt", place / "hard")
    refused(run, state, f"{TRANSLATE} coast.txt -w ws -o {name}")
    refused(run, state, f"{TRANSLATE} {name} -w ws -o coast.txt")


def test_the_shell_s_files(run, state):
    refused(run, state, f"{TRANSLATE} -w ws -o coast.txt", stdin="coast.txt")
    refused(run, state, f"{TRANSLATE} coast.txt -w ws", stdout="coast.txt")
    refused(run, state, "export -w ws", stdout="ws/isogloss.sqlite")
    run(f"{TRANSLATE} -w ws -o hills.txt", stdin="first.tsv")


@pytest.mark.parametrize("output", ["ws", ".", "ws/isogloss.sqlite"])
def test_a_folder_never_replaces_the_workspace(run, state, output):
    old = state()
    run(f"export -w ws --format site -o {output}", status=2)
    assert state() == old


def test_a_workspace_inside_its_corpus_is_not_read(run, place):
    (place / "corpus").mkdir()
    shutil.copy(place / "coast.txt", place / "corpus")
    command = "mine standard.txt corpus -w corpus/ws --language rw --dialect coast --lemmas 5"
    run(command)
    assert "Reusing the dialect's counts" in run(command).said


def test_a_light_model_replaces_only_a_light_one(run, state, place):
    (place / "joint").mkdir()
    (place / "joint" / "model.json").write_text('{"kind": "isogloss joint model", "version": 1}')
    old, command = state(), "nlu train data.conll --language de -o"
    assert "not a model" in run(f"{command} hills.txt", status=2).said
    assert "needs --encoder" in run(f"{command} joint", status=2).said
    assert state() == old
    description = '{"kind": "isogloss joint model", "version": 1, "files": {}}'
    (place / "joint" / "model.json").write_text(description)
    run(f"{command} joint --force")
    assert (place / "joint").read_bytes().startswith(b"PK")


def test_a_joint_model_does_not_replace_its_encoder(run, state, place):
    (place / "joint" / "encoder").mkdir(parents=True)
    description = '{"kind": "isogloss joint model", "version": 1, "files": {}}'
    (place / "joint" / "model.json").write_text(description)
    refused(run, state, "nlu train data.conll --language de --encoder joint/encoder -o joint")


def test_the_message_names_the_format_that_was_written(run):
    assert "Froze" in run("export -w ws -o X.MODEL").said
