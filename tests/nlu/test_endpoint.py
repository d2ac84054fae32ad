import json
import socket
import sys
import threading
import time
import traceback
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from isogloss import IsoglossError
from isogloss.formats import Slot
from isogloss.nlu import Endpoint, Prediction, predictor_of
from isogloss.runtime import http


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        text = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"]
        self.server.seen.append((text, self.headers, time.monotonic()))
        status, body, *headers = self.server.reply(text)
        with suppress(OSError):
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *arguments):
        pass


def parsed(text):
    entities = [{"entity": "first", "start": 0, "end": 1, "value": text[0]}]
    return 200, {"text": text, "intent": {"name": text, "confidence": 1}, "entities": entities}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(http, "FIRST_WAIT", 0.001)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.reply = [], parsed
        server.url = f"http://127.0.0.1:{server.server_port}/model/parse"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def failure(url, texts=("Licht an",), **options):
    with pytest.raises(IsoglossError) as caught:
        Endpoint(url, **options).predict(texts)
    return caught.value


def test_answers_keep_the_order_and_each_text_is_sent_once(server):
    texts = ["süß", "বৃষ্টি", "süß", "c"]
    found = predictor_of(server.url, headers=["X-Key: a:b"], rate=None).predict(texts)
    assert found == [Prediction(text, (Slot("first", 0, 1),)) for text in texts]
    assert [headers["X-Key"] for _, headers, _ in server.seen] == ["a:b"] * 3


def test_requests_run_side_by_side_up_to_the_limit(server):
    three, running, peaks = threading.Barrier(3, timeout=10), [], []

    def reply(text):
        running.append(text)
        three.wait()
        peaks.append(len(running))
        time.sleep(0.02)
        running.remove(text)
        return parsed(text)

    server.reply = reply
    Endpoint(server.url, concurrency=3, retries=0).predict(list("abcdef"))
    assert max(peaks) == 3


@pytest.mark.slow
def test_the_rate_holds_across_threads(server):
    client = Endpoint(server.url, rate=10, concurrency=6)
    start = time.monotonic()
    client.predict(list("abcdef"))
    assert server.seen[-1][2] - start >= 0.5


def test_a_busy_server_is_asked_again_when_it_says(server):
    replies = [(503, "busy"), (429, "slow down", ("Retry-After", "0.3"))]
    server.reply = lambda text: replies.pop(0) if replies else parsed(text)
    assert Endpoint(server.url).predict(["a"])[0].intent == "a"
    assert server.seen[2][2] - server.seen[1][2] >= 0.3


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        ((500, "<h1>Out of memory</h1>"), "after 4 tries: it answered HTTP 500 (Out of memory)", 4),
        ((409, {"message": "No agent loaded"}), "HTTP 409 (No agent loaded)", 1),
        ((401, ""), "credentials", 1),
        ((404, ""), "ends in /model/parse", 1),
        ((302, "", ("Location", "/login")), "HTTP 302", 1),
        ((200, "<html>Hello</html>"), "it is not JSON", 1),
        ((200, [{"recipient_id": "me"}]), "of type list", 1),
        ((200, {"label": "on"}), 'it has no "intent"', 1),
        ((200, {"intent": "on", "entities": [{"entity": "x"}]}), '"start" and "end"', 1),
    ],
)
def test_a_failure_names_the_utterance_and_cause_and_ends_the_run(server, reply, message, requests):
    server.reply = lambda text: reply
    said = str(failure(server.url, ["Licht an", "Licht aus"], concurrency=1))
    assert message in said and '"Licht an"' in said and server.url in said
    assert len(server.seen) == requests


def test_a_server_that_is_too_slow(server):
    server.reply = lambda text: time.sleep(0.5) or parsed(text)
    said = str(failure(server.url, timeout=0.1, retries=1))
    assert '"Licht an" after 2 tries: it gave no answer within 0.1 s' in said


def test_a_server_that_is_down():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        said = str(failure(f"http://127.0.0.1:{unheard.getsockname()[1]}/model/parse"))
    assert '"Licht an": it cannot be reached' in said


@pytest.mark.parametrize("padding", [0, 285])
def test_secrets_that_the_server_echoes_are_hidden(server, padding):
    echo = 'kiwi/"token kiwi-query kiwi-password'
    server.reply = lambda text: (403, {"message": "x" * padding + f" bad: {echo}"})
    url = server.url.replace("//", "//me:kiwi-password@") + "?token=kiwi-query"
    headers = {"Authorization": 'Bearer kiwi/"token'}
    error = failure(url, headers=headers)
    assert "[hidden]" in str(error)
    assert "kiwi" not in "".join(traceback.format_exception(error))
    assert "kiwi" not in repr(Endpoint(url, headers=headers))


@pytest.mark.parametrize("headers", [["kiwi"], {"X-Key": "kiwi\nmore"}, {"X-Key": "kiwiä"}])
def test_a_bad_header_is_refused_without_being_shown(server, headers):
    said = str(failure(server.url, headers=headers))
    assert "Header 1" in said and "kiwi" not in said


@pytest.mark.parametrize(
    "options", [{"rate": 0}, {"rate": float("nan")}, {"concurrency": 0}, {"timeout": -1}]
)
def test_bad_options(server, options):
    assert "Give a number" in str(failure(server.url, **options))


def test_an_address_must_be_http(server):
    assert "not a valid http" in str(failure(server.url.replace("http", "htp")))


@pytest.mark.parametrize("scheme", ["socks4", "socks5"])
def test_a_proxy_that_cannot_be_used_is_explained(server, monkeypatch, scheme):
    # Proxies are passed over for loopback, so the test's own server must seem to be far away.
    monkeypatch.setattr("isogloss.runtime.connection.is_loopback", lambda host: False)
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("all_proxy", f"{scheme}://me:kiwi@127.0.0.1:{server.server_port}")
    said = "".join(traceback.format_exception(failure(server.url)))
    assert "ALL_PROXY" in said and "kiwi" not in said and not server.seen


def selected(key):
    return {"response": {"intent_response_key": key}}


@pytest.mark.parametrize(
    ("intent", "selectors", "expected"),
    [
        ("faq", {"default": selected("faq/ask_name")}, "faq/ask_name"),
        ("faq", {"default": selected("chat/joke"), "faq": selected("faq/ask_age")}, "faq/ask_age"),
        ("greet", {"default": selected("faq/ask_name")}, "greet"),
        ("faq", {"chat": selected("chat/joke")}, "faq"),
        ("faq", {"default": selected(None)}, "faq"),
        ("faq", {"default": []}, "faq"),
    ],
)
def test_a_retrieval_intent_comes_from_its_selector(server, intent, selectors, expected):
    selectors = selectors | {"all_retrieval_intents": ["faq", "chat"]}
    server.reply = lambda _: (200, {"intent": {"name": intent}, "response_selector": selectors})
    assert Endpoint(server.url).predict(["Wer bist du?"]) == [Prediction(expected)]
