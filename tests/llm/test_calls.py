import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from isogloss.llm import Prompt, Stop
from isogloss.runtime import http
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.http import read_retry_after

MANY = [Prompt(str(number)) for number in range(30)]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ((401, {"error": {"message": "Unauthorized"}}), "wants a key"),
        ((400, [{"error": {"message": "API key not valid"}}]), "OPENAI_API_KEY"),
        ((404, {"error": "model 'small' not found"}), 'know the model "small"'),
        ((400, {"message": "Invalid model: small"}), 'know the model "small"'),
        ((429, {"error": {"message": "Pay.", "code": "insufficient_quota"}}), "no credit"),
        ((200, "<html><body>Welcome</body></html>"), "ends in /v1"),
        ((200, " " * 10_000_001), "more than 10,000,000 bytes"),
        ((308, "", ("Location", "/elsewhere")), "ends in /v1"),
    ],
)
def test_what_no_retry_can_mend_stops_at_once(server, reply, said):
    server.reply = lambda text, request: reply
    with pytest.raises(IsoglossError, match=said):
        server.client(concurrency=1).complete(MANY)
    assert len(server.requests) == 1


def test_a_server_that_is_down_is_named_without_waiting(server, monkeypatch):
    monkeypatch.setattr(http, "FIRST_WAIT", 30)
    server.stop()
    start = time.monotonic()
    with pytest.raises(IsoglossError, match=f"{server.url} cannot be reached"):
        server.client().complete(MANY)
    assert time.monotonic() - start < 20


@pytest.mark.parametrize(
    ("reply", "said", "tries"),
    [
        ((502, "<html><style>p {}</style><h1>Bad\n&amp; gone</h1>"), "502: Bad & gone", 3),
        ((500, [{"error": {"message": "Out of memory"}}]), "500: Out of memory", 3),
        ((200, {"error": {"message": "Overloaded"}}), "Overloaded", 3),
        ((400, {"error": {"message": "Bad prompt", "param": []}}), "400: Bad prompt", 1),
        ((200, '{"choices": [{"mess'), "no chat completion", 3),
        (None, "connection", 3),
        ((400, {"message": "max_tokens is over the context length"}), "context length", 1),
    ],
)
def test_one_failed_call_leaves_the_others(server, reply, said, tries):
    server.reply = lambda text, request: reply if text == "1" else "fine"
    first, failed, last = server.client(retries=2).complete(MANY[:3])
    assert (first.text, failed.text, failed.stop, last.text) == ("fine", "", Stop.FAILED, "fine")
    assert said in failed.error
    assert len(server.requests) == 2 + tries


def test_a_server_that_fails_every_call_ends_the_run(server):
    server.reply = lambda text, request: (500, {"error": "Out of memory"})
    with pytest.raises(IsoglossError, match=r"in a row.*Out of memory"):
        server.client(retries=0, concurrency=1).complete(MANY)
    assert len(server.requests) == 10


@pytest.mark.parametrize("trickle", [False, True])
def test_a_slow_answer_times_out(server, trickle):
    def blanks():
        while not server.released.wait(0.02):
            yield " " * trickle

    server.reply = lambda text, request: (200, blanks())
    [answer] = server.client(timeout=0.3, retries=0).complete(MANY[:1])
    assert "within 0.3 s" in answer.error


@pytest.mark.slow
@pytest.mark.parametrize(("status", "header", "wait"), [(429, "0.4", 0.4), (503, "9999", 0.6)])
def test_retry_after_is_kept_within_a_cap(server, monkeypatch, status, header, wait):
    monkeypatch.setattr(http, "LONGEST_WAIT", 0.6)
    times, replies = [], [(status, "", ("Retry-After", header)), "fine"]
    server.reply = lambda text, request: times.append(time.monotonic()) or replies.pop(0)
    assert server.client().complete(MANY[:1])[0].text == "fine"
    assert wait <= times[1] - times[0] < 20


def test_retry_after_may_be_a_date():
    soon = format_datetime(datetime.now(UTC) + timedelta(seconds=30), usegmt=True)
    assert 20 < read_retry_after(soon) <= 30
    assert read_retry_after("Wed, 21 Oct 2015 07:28:00 GMT") == 0
    assert [read_retry_after(value) for value in ("", "soon", "nan")] == [None] * 3


@pytest.mark.parametrize("name", ["seed", "temperature", "max_tokens"])
def test_a_rejected_parameter_is_left_out_from_then_on(server, caplog, name):
    refusal = 422, {"detail": [{"loc": ["body", name], "msg": "Extra inputs are not permitted"}]}
    server.reply = lambda text, request: refusal if name in request else "fine"
    answers = server.client(retries=0, concurrency=1).complete(MANY[:3])
    assert [answer.text for answer in answers] == ["fine"] * 3
    assert len(server.requests) == 4
    assert caplog.text.count(f'rejects "{name}"') == 1


def test_the_token_limit_survives_under_its_newer_name(server):
    server.replies((400, {"error": "No 'max_tokens'. Use 'max_completion_tokens'."}), "fine")
    server.client().complete([Prompt("a", max_tokens=20)])
    assert server.requests[-1]["max_completion_tokens"] == 20
    assert "max_tokens" not in server.requests[-1]
