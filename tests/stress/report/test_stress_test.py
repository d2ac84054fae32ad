import json
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import isogloss
from isogloss.cli.stress_tables import show_result
from isogloss.formats import read_utterances, write_utterances
from isogloss.formats.utterance import Slot, Utterance
from isogloss.nlu import Prediction
from isogloss.rules import Category, Insert, Replace, rule
from isogloss.stress import Kind
from isogloss.stress.results import LEADING, NOTICE
from isogloss.stress.stored_predictions import StoredPredictions

ROWS = [
    ("test", "play", "spiel [genre : jazz] für mich"),
    ("test", "call", "ruf bitte [person : eva lang] an"),
    ("test", "call", "ruf bitte [person : eva lang] an"),
    ("test", "play", "spiel mir <b>etwas</b> vor"),
    ("train", "play", "Spiel [genre : Jazz] für mich"),
]


def declared(category):
    return rule(category=category, source="", changes={}, keeps=[])


@declared(Category.VERB_MORPHOLOGY)
def verb(sentence):
    yield from (Replace(word, "dudel") for word in sentence.tokens if word.text == "spiel")


@declared(Category.VERB_MORPHOLOGY)
def particle(sentence):
    yield from (Insert("mal", word.index) for word in sentence.tokens if word.text == "bitte")


@declared(Category.NEGATION)
def idle(sentence):
    return []


@pytest.fixture
def toy_rules(monkeypatch):
    """Rules that need no parser, so that the figures can be worked by hand."""
    monkeypatch.setattr("isogloss.rules.perturber.rules_of", lambda _: (verb, particle, idle))
    monkeypatch.setattr("isogloss.rules.de.parse", lambda _: None)


class Keywords:
    def __init__(self):
        self.asked = []

    def predict(self, texts):
        self.asked += texts
        return [
            Prediction(
                "play" if "spiel" in text else "call",
                tuple(
                    Slot(match.lastgroup, *match.span())
                    for match in re.finditer("(?P<genre>jazz)|(?P<person>eva lang)", text)
                ),
            )
            for text in texts
        ]


def massive(rows):
    records = (
        {
            "id": str(number),
            "partition": split,
            "intent": intent,
            "utt": re.sub(r"\[\w+ : |\]", "", text),
            "annot_utt": text,
        }
        for number, (split, intent, text) in enumerate(rows)
    )
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def data(write):
    return write("data.jsonl", massive(ROWS))


@pytest.fixture
def stress(data, tmp_path, toy_rules):
    def stress(model=None, data=data, **options):
        options.setdefault("spelling", "none")
        return isogloss.stress_test(data, model, language="de", output=tmp_path / "out", **options)

    return stress


@pytest.fixture
def no_plots(monkeypatch):
    monkeypatch.setattr("isogloss.stress.report.page.drop_plot", lambda *_: "")


@pytest.mark.slow
def test_figures_and_report(stress, tmp_path):
    model = Keywords()
    result = stress(model, max_drop=49)
    assert len(model.asked) == len(set(model.asked)) == result.distinct_texts == 6
    assert {
        row.name: (row.changed, row.outcome.drop.intent.value) for row in result.rows if row.outcome
    } == {
        "verb": (2, 50),
        "particle": (2, 0),
        "verb morphology": (4, 50),
        "all rules": (4, 50),
    }
    assert result.mean_drop.intent.value == 25
    assert [row.name for row in result.never_fired] == ["idle"]
    assert [row.name for row in result.rows if not row.file] == ["idle", "negation"]
    assert result.overlap.utterances == 1
    assert result.overlap.drop_without.intent.value == pytest.approx(100 / 3)

    out = tmp_path / "out"
    assert {f"sets/{file.name}" for file in (out / "sets").iterdir()} == {
        "sets/intact.jsonl",
        *(row.file for row in result.rows if row.file),
    }
    assert json.loads((out / "report.json").read_text("utf-8"))["passed"] is False
    first = read_utterances(out / result.all_rules.file).utterances[0]
    assert (first.text, first.value(first.slots[0])) == ("dudel jazz für mich", "jazz")
    html = (out / "report.html").read_text("utf-8")
    assert html.index("Failed.") < html.index(NOTICE) < html.index("<table")
    assert "<mark>dudel</mark> mir &lt;b&gt;etwas" in html and "<b>" not in html
    assert re.findall('(?:src|href)="(.{15})', html) == ["data:image/png;"] * 2


@pytest.mark.slow
def test_many_rules_lead_with_the_costliest(stress, tmp_path, monkeypatch, capfd):
    harmless = [replace(particle, name=f"mild{n}", ewave=n, rating="C") for n in range(1, 21)]
    rules = (*harmless, replace(verb, ewave=170, rating="A"), replace(idle, ewave=154, rating="B"))
    monkeypatch.setattr("isogloss.rules.perturber.rules_of", lambda _: rules)
    plotted = []
    monkeypatch.setattr(
        "isogloss.stress.report.page.drop_plot", lambda _, drops, __: plotted.append(dict(drops))
    )
    result = stress(Keywords())
    assert list(plotted[0]) == ["verb", *(f"mild{n}" for n in range(1, LEADING))]
    assert result.mean_drop.intent.value == pytest.approx(50 / 21)

    html = (tmp_path / "out" / "report.html").read_text("utf-8")
    shown, folded = html.split("6 more rules that fired")
    assert "eWAVE 170, rated A" in shown and "rule-governed" in shown and NOTICE in shown
    assert "mild20" in folded and "mild20" not in shown
    assert "<code>idle</code>" in folded and ">idle<small>" not in html

    show_result(result)
    printed = capfd.readouterr().out
    assert re.match(r"verb +170 A +2 ", printed.splitlines()[2])
    assert "mean of the 21 rules that fired" in printed and "mild20" not in printed
    assert "6 more rules fired" in printed and printed.endswith("1 rule never fired: idle.\n")


def test_a_set_on_which_no_rule_fires(stress, tmp_path, capfd):
    result = stress(Keywords(), rules=["idle"], max_drop=0)
    assert result.mean_drop is None and result.passed
    html = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert "No rule changed any utterance" in html and "mean of the rules" not in html
    show_result(result)
    assert "mean" not in capfd.readouterr().out


def test_a_drop_at_the_limit_passes(stress, no_plots):
    assert stress(Keywords(), max_drop=50).passed is True


def test_the_limit_holds_for_slots_too(stress, no_plots):
    class Brittle(Keywords):
        def predict(self, texts):
            found = zip(texts, super().predict(texts), strict=True)
            return [Prediction(own.intent) if "mal" in text else own for text, own in found]

    result = stress(Brittle(), rules=["particle"], max_drop=1)
    assert (result.all_rules.outcome.drop.intent.value, result.passed) == (0, False)


@pytest.mark.slow
def test_predictions_made_elsewhere_score_as_the_model_does(stress, tmp_path, no_plots):
    assert stress().intact is None and not (tmp_path / "out" / "report.html").exists()
    answers = tmp_path / "answers"
    answers.mkdir()
    for file in (tmp_path / "out" / "sets").iterdir():
        texts = [own.text for own in read_utterances(file).utterances][::-1]
        found = zip(texts, Keywords().predict(texts), strict=True)
        predicted = [Utterance(text, own.intent, own.slots) for text, own in found]
        write_utterances(answers / f"{file.stem}.conll", predicted)
    assert stress(predictions=answers).rows == stress(Keywords()).rows

    for file in answers.glob("*verb*"):
        file.unlink()
    (answers / "all-rules.conll").unlink()
    with pytest.raises(isogloss.IsoglossError, match=r'No prediction for 2 of 6 texts.*"dudel'):
        stress(predictions=answers)
    with pytest.raises(isogloss.IsoglossError, match="gold labels"):
        stress(predictions=tmp_path / "out" / "sets")


def test_stored_slots_follow_other_spacing(write, tmp_path):
    write("a.conll", "# intent = go\n1\tLos\tgo\tO\n2\t,\tgo\tO\n3\tKiel\tgo\tB-city\n")
    found = StoredPredictions(tmp_path).predict(["Los, Kiel"])
    assert found == [Prediction("go", (Slot("city", 5, 9),))]


def test_spelling_real_and_train(stress, write, no_plots):
    result = stress(
        Keywords(),
        spelling=isogloss.translator("de", "bar"),
        real=write("real.jsonl", massive([("test", "play", "spui wos"), ROWS[1]])),
        train=write("train.jsonl", massive([("train", *ROWS[1][1:])])),
    )
    alone, both = result.of_kind(Kind.SPELLING)
    assert alone.changed and both.outcome.scores.intent.value <= 50
    assert (result.real.utterances, result.real.scores.intent.value) == (2, 50)
    assert result.overlap.utterances == 2


def test_several_files_are_one_test_set_and_the_report_has_no_path(
    stress, write, tmp_path, no_plots
):
    table = write("a.csv", "text,intent\nspiel was,play\n")
    more = write("b.csv", "text,intent\nruf an,call\n")
    result = stress(Keywords(), [table, more], real=more, train=more)
    assert (result.utterances, result.settings.data) == (2, "a.csv, b.csv")
    assert "a.csv, line 2" in (tmp_path / "out/report.html").read_text("utf-8")
    shutil.copytree(tmp_path / "out/sets", tmp_path / "answers")
    again = stress(None, [table, more], real=more, train=more, predictions=tmp_path / "answers")
    assert again.settings.model == "answers"
    for file in filter(Path.is_file, (tmp_path / "out").rglob("*")):
        assert tmp_path.name not in file.read_text("utf-8")


@pytest.mark.slow
def test_an_endpoint_gets_its_headers_and_the_report_no_secret(stress, tmp_path, no_plots):
    keys = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            keys.append(self.headers["X-Key"])
            body = json.dumps({"intent": {"name": "play"}, "entities": []}).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/model/parse"
        try:
            result = stress(f"{url}?token=sesame", headers=["X-Key: sesame"])
        finally:
            server.shutdown()
    assert keys == ["sesame"] * 6 and result.settings.model == url
    for name in ("report.html", "report.json"):
        assert "sesame" not in (tmp_path / "out" / name).read_text("utf-8")


def test_a_model_with_other_labels_is_pointed_out(stress, write, caplog, no_plots):
    stress(Keywords(), write("other.jsonl", massive([("test", "music", "spiel etwas")])))
    assert "gets no intent right" in caplog.text


def test_rasa_sets_stay_rasa(stress, write, tmp_path):
    data = write("nlu.yml", "nlu:\n- intent: play\n  examples: |\n    - spiel [jazz](genre)\n")
    result = stress(data=data)
    assert result.overlap is None
    assert "dudel [jazz](genre)" in (tmp_path / "out/sets/all-rules.yml").read_text("utf-8")


def test_a_rerun_leaves_nothing_of_the_last_run_but_the_users_files(stress, tmp_path, no_plots):
    out = tmp_path / "out"

    def files():
        return {path.relative_to(out).as_posix() for path in out.rglob("[!.]*.*")}

    stress(Keywords())
    for name in ("rule-mine.jsonl", "rule-verb.jsonl"):
        (out / "sets" / name).write_text("mine", "utf-8")
    before = files()
    with pytest.raises(isogloss.IsoglossError, match="nothing right"):
        stress(lambda text: "other", rules=["idle"], max_drop=1)
    with pytest.raises(isogloss.IsoglossError, match="also an input"):
        stress(rules=["idle"], train=out / "sets" / "rule-particle.jsonl")
    assert files() == before > {"report.html", "report.json", "sets/rule-particle.jsonl"}

    stress(rules=["idle"])
    assert files() == {
        f"sets/{stem}.jsonl" for stem in ("intact", "all-rules", "rule-mine", "rule-verb")
    }


def test_the_encoding_holds_for_every_set(stress, tmp_path):
    own = tmp_path / "old.txt"
    own.write_text("spiel etwas für später\n", "mac-roman")
    result = stress(data=own, real=own, train=own, encoding="mac-roman")
    assert result.overlap.utterances == 1
    assert (tmp_path / "out/sets/real.txt").read_text("utf-8") == "spiel etwas für später\n"


@pytest.mark.slow
def test_bad_input(stress, write, tmp_path):
    english = "please play the new song that my brother was listening to when we were in the car"
    for cause, arguments in {
        "nothing to judge": {"max_drop": 3},
        "both a model": {"model": Keywords(), "predictions": tmp_path},
        "no folder with predictions": {"predictions": tmp_path / "nowhere"},
        "not a valid http": {"model": "http://[unclosed/parse"},
        "--header serves only": {"model": Keywords(), "headers": ["X-Key: sesame"]},
        "--rate serves only": {"rate": 2},
        "No rule is chosen": {"rules": []},
        "--ewave serves only --profile": {"ewave": tmp_path},
        "nothing can be scored": {"predictions": tmp_path, "data": write("a.txt", "spiel was\n")},
        "no place for the text": {"model": "http://127.0.0.1:1/", "request": '{"q": "x"}'},
        "--answer serves only": {"model": Keywords(), "answer": "a.b"},
        "no built-in dialect": {"spelling": "nno"},
        'read like "en"': {"data": write("en.jsonl", massive([("test", "play", english)]))},
    }.items():
        with pytest.raises(isogloss.IsoglossError, match=cause):
            stress(**arguments)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_the_command_fails_a_brittle_model(write, tmp_path):
    from isogloss.languages.models import find_model

    if not find_model("de"):
        pytest.skip("spaCy's German model is missing")
    write("data.jsonl", massive([("test", "ask", "ist kiel kälter als bonn")]))
    write(
        "bot.py",
        "def parse(text):\n"
        "    return {'intent': {'name': 'ask' if 'als' in text else 'chat'}, 'entities': []}\n",
    )
    arguments = "data.jsonl --model bot:parse --language de -o out --rules comparative --max-drop 3"
    arguments += " --spelling none"
    done = subprocess.run(
        [sys.executable, "-m", "isogloss", "stress", *arguments.split()],
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert done.returncode == 1 and "Failed" in done.stderr, done.stderr
    assert re.search(r"all rules +1 +0\.0 +100\.0 \(", done.stdout)
