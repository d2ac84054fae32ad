import logging
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, nullcontext

import pytest

from isogloss.llm import Client, Prompt, Stop, Usage
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.progress import showing_progress
from isogloss.store import Database
from isogloss.store.answers import AnswerCache

KEY = "sk-test-0123456789abcdef"


@pytest.fixture
def cache(tmp_path):
    with closing(Database(tmp_path / "answers.sqlite")) as database:
        yield AnswerCache(database)


def prompts(*texts):
    return [Prompt(text) for text in texts]


def test_calls_overlap_and_answers_keep_their_order(server):
    together, done = threading.Barrier(3, timeout=20), []

    def reply(text, request):
        together.wait()
        time.sleep(0.1 * (text == "a"))
        return text.upper()

    server.reply = reply
    client = server.client(concurrency=3)
    with showing_progress(lambda description, total: nullcontext(done.append)):
        answers = client.complete(prompts(*"abca"))
    assert [answer.raw for answer in answers] == list("ABCA")
    assert client.usage == Usage(calls=3, cached=1, prompt_tokens=21, answer_tokens=6)
    assert sum(done) == len(server.requests) == 3


def test_the_environment_names_the_server(server, monkeypatch):
    with pytest.raises(IsoglossError, match="Set OPENAI_BASE_URL"):
        Client("small")
    monkeypatch.setenv("OPENAI_API_KEY", KEY + "\n")
    assert Client("small").address == "https://api.openai.com/v1"
    monkeypatch.setenv("OPENAI_BASE_URL", server.url + "/")
    Client("small", seed=3).complete([Prompt("ন", system="Be brief.", max_tokens=20)])
    assert server.heads == [("/v1/chat/completions", f"Bearer {KEY}")]
    assert server.requests == [
        {
            "model": "small",
            "messages": [
                {"role": "system", "content": "Be brief."},
                {"role": "user", "content": "ন"},
            ],
            "max_tokens": 20,
            "temperature": 0,
            "seed": 3,
        }
    ]


@pytest.mark.parametrize("address", ["localhost:11434", "http://", "http://localhost:x", KEY])
def test_a_bad_address_is_refused_without_being_repeated(address):
    with pytest.raises(IsoglossError, match="OPENAI_BASE_URL") as caught:
        Client("small", base_url=address)
    assert KEY not in str(caught.value)


def test_a_local_server_is_not_reached_through_a_proxy(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    server.client().complete(prompts("a"))
    assert server.heads == [("/v1/chat/completions", None)]


def test_the_cache_follows_the_request_and_not_the_transport(server, cache):
    server.client(cache=cache).complete(prompts("a"))
    again = server.client(cache=cache, retries=0, timeout=9, concurrency=1, api_key=KEY)
    [answer] = again.complete(prompts("a"))
    assert (answer.raw, answer.cached, answer.prompt_tokens) == ("A", True, 7)
    assert again.usage == Usage(cached=1)
    assert again.calls_needed([Prompt("a"), Prompt("a", "b"), Prompt("a", max_tokens=1)]) == 2
    for other in (
        server.client("large", cache=cache),
        server.client(seed=1, cache=cache),
        Client("small", base_url=server.url + "/other", cache=cache),
    ):
        assert other.calls_needed(prompts("a")) == 1


@pytest.mark.parametrize(
    ("completion", "stop", "said"),
    [
        ({"content": None, "finish": "length"}, Stop.CUT_OFF, "thinking"),
        ({"content": "", "reasoning_content": "Hm"}, Stop.CUT_OFF, "--max-tokens"),
        ({"content": "<think>Hm"}, Stop.CUT_OFF, "thinking"),
        ({"content": "Half a", "finish": "length"}, Stop.CUT_OFF, "token limit"),
        ({"content": None, "refusal": "No."}, Stop.REFUSED, "declined"),
        ({"content": " "}, Stop.FAILED, "empty"),
    ],
)
def test_an_unfinished_answer_is_an_error_and_is_asked_again(server, cache, completion, stop, said):
    server.replies(server.completion(**completion), "whole")
    client = server.client(cache=cache)
    [answer] = client.complete(prompts("a"))
    assert (answer.stop, answer.text, client.usage.failed) == (stop, "", 1)
    assert said in answer.error
    assert client.complete(prompts("a"))[0].text == "whole"


def test_a_prompt_that_the_server_cut_is_reported_once_and_not_cached(server, cache, caplog):
    long = prompts("one word " * 300, "two words " * 300)
    client = server.client(cache=cache)
    server.reply = lambda text, request: server.completion("x", prompt_tokens=256)
    client.complete(long)
    server.reply = lambda text, request: server.completion("x", prompt_tokens=620)
    assert client.calls_needed(long) == 2
    client.complete(long)
    assert client.calls_needed(long) == 0
    assert caplog.text.count("seems to cut prompts") == 1


def test_the_key_reaches_no_message_log_or_cache(server, cache, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    server.replies(f"Got {KEY}", (413, "x" * 290 + KEY), (401, f"Bad: {KEY}, sk-test****cdef"))
    client = server.client(api_key=KEY, cache=cache, concurrency=1)
    answers = client.complete(prompts("a", "b"))
    with pytest.raises(IsoglossError, match="refused the key") as caught:
        client.complete(prompts("c"))
    stored = (tmp_path / "answers.sqlite").read_text("latin-1")
    assert "Got" in stored
    assert "sk-test" not in f"{answers}{caught.value}{caplog.text}{vars(client)}{stored}"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_stops_at_once_and_the_next_run_pays_only_for_the_rest(server, tmp_path):
    path = tmp_path / "answers.sqlite"
    script = f"""
import signal, pathlib
from isogloss.llm import Client, Prompt
from isogloss.store import Database
from isogloss.store.answers import AnswerCache
signal.signal(signal.SIGINT, signal.default_int_handler)
cache = AnswerCache(Database(pathlib.Path({str(path)!r})))
Client("small", base_url={server.url!r}, cache=cache).complete([Prompt(text) for text in "abc"])
"""
    server.reply = lambda text, request: "done" if text != "b" or server.released.wait(90) else None
    with closing(Database(path)) as database:
        database.write_many("DELETE FROM answers", [()])
        client = server.client(cache=AnswerCache(database))
        process = subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL)
        try:
            deadline = time.monotonic() + 60
            while client.calls_needed(prompts(*"abc")) > 1 and time.monotonic() < deadline:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            assert process.wait(10) == -signal.SIGINT
        finally:
            process.kill()
        server.released.set()
        assert [answer.cached for answer in client.complete(prompts(*"abc"))] == [True, False, True]
