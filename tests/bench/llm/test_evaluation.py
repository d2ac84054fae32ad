import csv
import json

import pytest
from sklearn.metrics import f1_score

import isogloss
from isogloss.bench.llm import scores as scoring
from isogloss.bench.llm.items import Item, read_items
from isogloss.bench.llm.scores import Answers
from isogloss.formats import Label, WordPair
from isogloss.formats.answers import failed_call, read_answers
from isogloss.llm.calls import Caller
from isogloss.llm.messages import Answer, Stop
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import Task

LEMMAS = ["talomi", "kurasi", "penaku", "sivola", "noteka"]
PAIRS = [
    (lemma, variant, label)
    for lemma in LEMMAS
    for variant, label in (
        (lemma[:-1] + "o", "yes"),
        (lemma[:-1] + "oten", "inflected"),
        ("gr" + lemma[3:] + "x", "no"),
    )
]
PROMPTS = """
[judge.mine]
en = "MINE {variant} {lemma}"
de = "MEIN {variant} {lemma}"
"""


@pytest.fixture
def pairs(write):
    rows = [f"{lemma}\t{word}\t{label}\tNOUN\tsee {word} here\n" for lemma, word, label in PAIRS]
    return write("pairs.tsv", "standard\tdialect\tlabel\tpos\tcontext\n" + "".join(rows))


@pytest.fixture
def asked(monkeypatch):
    """A model that judges well only with the prompt MINE, and fails on one pair."""
    prompts = []

    def ask(self, http, request, stopped):
        prompts.append(text := request["messages"][-1]["content"])
        question = text.splitlines()[-1].split()
        if question[0] != "MINE":
            return Answer("No, it is not.")
        if question[1] == "grekax":
            return Answer("", Stop.CUT_OFF, "It was cut off.")
        return Answer(next(label for _, word, label in PAIRS if word == question[1]))

    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:9/v1")
    monkeypatch.setattr(Caller, "ask", ask)
    return prompts


def row(found, title, *start):
    table = next(table for table in found.tables if table.title == title)
    cells = next(cells for cells in table.rows if cells[: len(start)] == start)
    return dict(zip(table.columns, cells, strict=True))


@pytest.mark.slow
def test_judges_are_selected_ablated_reported_and_resumed(pairs, asked, write, tmp_path):
    folder, told = tmp_path / "out", []
    own = {"pairs": pairs, "language": "eo", "dialect": "north"}
    options = isogloss.AskOptions(prompt_files=[write("mine.toml", PROMPTS)])
    how = {"models": ["<m>"], "options": options, "select_prompt": True, "output": folder}
    found = isogloss.evaluate_llms("judge", **own, **how, ablations=True, tell=told.append)

    scores = row(found, "Scores", "<m>")
    assert (scores["Macro-F1, strict"].value, scores["Macro-F1, strict"].n) == (1, 14)
    assert scores["Failed calls"] == 1
    assert row(found, "Scores", "logistic")["Accuracy, strict"].n == 15
    assert row(found, "Over all prompts", "<m>")["Chosen"] == "mine"
    german = row(found, "Ablations", "<m>", "prompt in de")
    assert german["Gain, strict"].high < 0
    assert (german["Unreadable, strict"], german["Unreadable, lenient"]) == (1, 0)
    assert row(found, "Judging against translating", "<m>")["Only judged right, strict"] == 5
    assert sum(int(line.split()[-1]) for line in told[1:]) == len(asked)
    assert any("see talomo here" in prompt for prompt in asked)

    html = (folder / "report.html").read_text("utf-8")
    assert "&lt;m&gt;" in html
    assert "<m>" not in html
    report = json.loads((folder / "report.json").read_text("utf-8"))
    assert report["failed_calls"] == 4
    assert report["data"] == "pairs.tsv"
    with (folder / "tables" / "scores.csv").open(encoding="utf-8") as file:
        assert list(csv.DictReader(file))[-1]["Macro-F1, strict, low"] == "1.000000"

    again = isogloss.evaluate_llms("judge", **own, answers=folder / "answers_judge.csv")
    assert row(again, "Scores", "<m>") == scores


@pytest.mark.slow
@pytest.mark.parametrize("name", ["answers_judge.csv", "tables/scores.csv"])
def test_no_result_replaces_the_pairs(pairs, asked, tmp_path, name):
    (tmp_path / "tables").mkdir()
    text, pairs = pairs.read_text("utf-8"), pairs.rename(tmp_path / name)
    with pytest.raises(IsoglossError, match="also an input"):
        isogloss.evaluate_llms(
            "judge", pairs=pairs, language="eo", dialect="north", models=["m"], output=tmp_path
        )
    assert pairs.read_text("utf-8") == text


def test_a_rerun_resumes_and_the_workspace_neither_leaks_nor_changes(pairs, asked, tmp_path):
    with isogloss.Workspace.open(tmp_path / "ws", language="eo") as workspace:
        workspace.add_labels(pairs, dialect="north")
        before = workspace.dictionary()
        draft, _ = workspace.draft(None, without=["Talomi"])
        with draft:
            assert {entry.lemma for entry in draft.dictionary()} == set(LEMMAS[1:])
    how = {"pairs": pairs, "workspace": tmp_path / "ws", "models": ["m"]}
    isogloss.evaluate_llms("translate", **how, limit=1)
    assert len(asked) == 2
    found = isogloss.evaluate_llms("translate", **how, limit=2)
    assert len(asked) == 4
    # No list has these made-up lemmas, so only a leak could give them.
    assert row(found, "Scores", "local model")["Accuracy, strict"].value == 0
    with isogloss.Workspace.open(tmp_path / "ws") as workspace:
        assert workspace.dictionary() == before


def test_unreadable_answers_count_as_no_and_failed_calls_not_at_all():
    items = [Item(str(n), WordPair(a, b, Label(c))) for n, (a, b, c) in enumerate(PAIRS[:6])]
    raw = ["yes", "Inflected, I think.", "who knows", "no", "yes", failed_call("Down.")]
    answers = Answers.of_llm(Task.JUDGE, dict(zip(items, raw, strict=True)))
    gold = [label for _, _, label in PAIRS[:5]]
    assert scoring.values(scoring.macro_f1, answers) == pytest.approx(
        [
            f1_score(gold, ["yes", x, "no", "no", "yes"], average="macro")
            for x in ("no", "inflected")
        ]
    )
    assert scoring.values(scoring.unreadable, answers) == [0.4, 0.2]


def test_wrong_ids_are_named(write):
    file = write("answers.csv", "id,m\na,x\na,y\nz,x\nc,x\n")
    with pytest.raises(isogloss.IsoglossError, match=r'Missing ids: "b".*"a".*Unknown ids: "z"\.'):
        read_answers(file, ["a", "b"], spare=["c"])


@pytest.mark.slow
def test_released_answers_give_the_published_accuracies(real_data):
    items, ids = read_items(
        real_data / "dialemma/translation_test.csv", Task.TRANSLATE, "de", "bar"
    )
    raw = read_answers(real_data / "dialemma/llm_answers_translation_test.csv", ids)
    for model, published in (("llama4:scout", 0.582), ("mistral-large", 0.493)):
        answers = Answers.of_llm(Task.TRANSLATE, dict(zip(items, raw[model], strict=True)))
        strict, _ = scoring.values(scoring.word_accuracy, answers)
        assert strict == pytest.approx(published, abs=0.005)
