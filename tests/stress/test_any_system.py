"""Dialects by default, and systems that have no labels. Norwegian needs no parser."""

import asyncio
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import pytest

import isogloss
from isogloss.stress.interview import KEPT

pytestmark = pytest.mark.slow

NOUNS = ["vekkerklokke", "melding", "påminnelse", "sang", "film", "bok"]
TEXTS = [
    *(f"Jeg vet ikke hva som skjer med min {noun}" for noun in NOUNS),
    *(f"Kan du finne en {noun} til meg" for noun in NOUNS),
]


def topic(text):
    return "help" if "ikke" in text.split() else "other"


@pytest.fixture
def stress(write, tmp_path):
    lines = write("lines.txt", "\n".join(TEXTS))

    def stress(system, data=lines, **options):
        options.setdefault("spelling", "nno")
        return isogloss.stress_test(data, system, language="nb", output=tmp_path / "out", **options)

    return stress


@pytest.fixture
def server():
    """Answers each request with what its function `reply` makes of the path and the body."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            own.received.append(sent)
            status, answer = own.reply(self.path, sent)
            self.send_response(status)
            self.send_header("Content-Length", str(len(body := json.dumps(answer).encode())))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as own:
        own.received, own.url = [], f"http://127.0.0.1:{own.server_port}"
        threading.Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        yield own
        own.shutdown()


def test_blank_lines_do_not_thin_the_drop(stress, write):
    result = stress(topic, write("spaced.txt", "\n\n".join(TEXTS)))
    assert result.dialects[0].intent_drop == 50


def test_every_built_in_dialect_counts_and_the_report_says_what_to_do(stress, write, tmp_path):
    table = write("test.csv", "text,intent\n" + "".join(f"{t},{topic(t)}\n" for t in TEXTS))
    result = stress(topic, table, spelling=None, max_drop=10)
    report = json.loads((tmp_path / "out/report.json").read_text("utf-8"))
    assert [own["name"] for own in report["dialects"]] == ["nb-dialects", "nno"]
    assert report["dialects"][1] == {"name": "nno", "intent_drop": 50, "slot_drop": None}
    assert (result.passed, "nno" in result.over_the_limit) == (False, True)
    assert result.costly_words[0].word in {"ikke", "Jeg", "hva", "vet"}
    assert result.normalising.sets[-1].gain.intent.value == 50
    first_screen = (tmp_path / "out/report.html").read_text("utf-8").split("</section>")[0]
    assert "Nynorsk (nno) – fails" in first_screen
    assert "isogloss normalise MESSAGES --language nb" in first_screen
    spellings = {line.split()[0] for line in (tmp_path / "out/sets/dialect-nb-dialects.csv").open()}
    assert len(spellings) > 3


def test_each_real_set_gets_a_drop_that_counts(stress, write):
    def robust(text):
        return "other" if text.lower().startswith("kan") else "help"

    table = write("test.csv", "text,intent\n" + "".join(f"{t},{topic(t)}\n" for t in TEXTS[:7]))
    good = write("good.csv", "text,intent\nÆ vet itte,help\n")
    bad = write("bad.csv", "text,intent\nFinn ei bok,other\nÆ vet itte,help\n")
    result = stress(robust, table, real=[good, bad], max_drop=20)
    assert [own.drop.intent.value for own in result.real_sets] == [0, 50]
    assert (result.passed, result.over_the_limit) == (False, ["native speakers 2: bad.csv"])


def test_a_systems_own_randomness_is_not_counted(stress):
    calls = count()
    # The second asking differs on every fourth text, and later texts do just as often.
    result = stress(lambda text: [text.split()[-1][:2], (n := next(calls)) >= 12 and n % 4 == 0])
    assert result.intact.scores.intent.value == 75
    assert not result.settings.labelled
    assert abs(result.dialects[0].intent_drop) < 30
    for system, cause in ((lambda _: "yes", "same answer"), (lambda _: next(calls), "two answers")):
        with pytest.raises(isogloss.IsoglossError, match=cause):
            stress(system, max_drop=50)


def test_failures_never_pass_and_the_other_answers_are_kept(stress, server, tmp_path):
    refused = {TEXTS[0]}

    def reply(_, sent):
        text = sent["query"][0]["q"]
        return (400, {"error": "no"}) if text in refused else (200, {"hits": [{"id": topic(text)}]})

    server.reply = reply
    options = {"request": '{"query": [{"q": "{text}"}]}', "answer": "hits.0.id", "max_drop": 100}
    result = stress(server.url, **options)
    assert (result.passed, result.failed.texts, result.failed.utterances) == (False, 1, 1)
    assert result.intact.scores.intent.n == 11
    assert "HTTP 400" in result.failed.first_reason

    refused.clear()
    server.received.clear()
    result = stress(server.url, **options)
    assert (result.passed, result.failed, result.dialects[0].intent_drop) == (True, None, 50)
    assert [own["query"][0]["q"] for own in server.received] == [TEXTS[0]] * 2
    assert not (tmp_path / "out" / KEPT).exists()

    server.received.clear()
    with pytest.raises(
        isogloss.IsoglossError, match=r'no "name" on the path "hits.0.name", only "id"'
    ):
        stress(server.url, **options | {"answer": "hits.0.name"})
    assert len(server.received) < len(TEXTS)


def test_a_function_that_exits_or_prints_passes_nothing(stress, capsys):
    def exits(text):
        print("debugging")
        return sys.exit() if text == TEXTS[0] else topic(text)

    result = stress(exits, max_drop=100)
    assert (result.passed, result.failed.texts) == (False, 1)
    assert "SystemExit" in result.failed.first_reason
    assert not capsys.readouterr().out


def test_an_async_search_that_finds_nothing_has_changed_its_answer(stress):
    async def search(text):
        return {"hits": [] if "ikkje" in text.split() else [topic(text)]}

    async def as_in_a_notebook():
        return stress(search, answer="hits.0")

    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(asyncio.run, as_in_a_notebook()).result()
    assert (result.failed, result.dialects[0].intent_drop) == (None, 50)


def test_an_llm_gets_the_users_prompt(stress, server):
    def reply(_, sent):
        system, user = (own["content"] for own in sent["messages"])
        assert system == "Name the topic."
        said = topic(user).title() + "." * (len(server.received) % 2)
        return 200, {"choices": [{"message": {"content": said}, "finish_reason": "stop"}]}

    server.reply = reply
    result = stress(isogloss.LlmSystem("small", "Name the topic.", base_url=server.url))
    assert (result.intact.scores.intent.value, result.dialects[0].intent_drop) == (100, 50)


def test_a_search_is_judged_by_its_first_documents(stress, server):
    def reply(path, sent):
        assert path == "/v1/embeddings"
        vectors = [[1, 0] if topic(text) == "help" else [0, 1] for text in sent["input"]]
        return 200, {"data": [{"index": n, "embedding": v} for n, v in enumerate(vectors)][::-1]}

    server.reply = reply
    search = isogloss.SearchSystem("small", ["Virker ikke", "Annet"], base_url=f"{server.url}/v1")
    result = stress(search)
    assert result.dialects[0].intent_drop == 50
    assert result.leading.outcome.failures[0].gold.intent == "1: Virker ikke"
    server.reply = lambda *_: (200, {"vectors": []})
    with pytest.raises(isogloss.IsoglossError, match="another shape"):
        stress(isogloss.SearchSystem("other", ["a", "b"], base_url=server.url))


def test_a_retrieval_intent_may_be_labelled_in_full_or_not(stress, write):
    table = write("test.csv", f"text,intent\n{TEXTS[0]},faq\n{TEXTS[6]},chat/bye\n")
    result = stress(lambda text: "chat/hello" if "du" in text else "faq/ask_name", table)
    assert result.intact.scores.intent.value == 50
