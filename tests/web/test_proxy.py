import asyncio
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi import FastAPI, Request, Response

import isogloss
from isogloss.translate.normaliser.normalised_text import Edit, edited
from isogloss.web.proxy import proxy_app
from isogloss.web.proxy_offsets import restored
from isogloss.web.responses import HttpError

TEXT = "😀 I hob heid koa Zeit, oba morgn scho"


@pytest.fixture(scope="module")
def assistant(serve):
    """Answers like Rasa, and knows only the standard word "keine"."""
    app = FastAPI()

    @app.post("/model/parse")
    async def parse(request: Request, response: Response):
        body = await request.json()
        seen = {"body": body, "query": request.url.query, "headers": dict(request.headers)}
        await asyncio.sleep(body.get("sleep", 0))
        if "fail" in body:
            said = f"No: {seen['query']} {request.headers.get('authorization')}"
            return Response(said, body["fail"], {"Retry-After": "7"})
        response.set_cookie("session", "of-one-user")
        text = body["text"]
        return {
            "text": text,
            "intent": {"name": "decline", "confidence": 0.9},
            "entities": [
                {"entity": "amount", "start": word.start(), "end": word.end(), "value": 0}
                for word in re.finditer(r"kein\w* Zeit", text)
            ],
            "text_tokens": [word.span() for word in re.finditer(r"\w+", text)],
            "seen": seen,
        }

    return serve(app) + "/model/parse"


@pytest.fixture(scope="module")
def start(serve):
    translator = isogloss.translator("bar", "de")
    with httpx.Client(trust_env=False, timeout=60, headers={"Cookie": "a=b"}) as http:

        def start(url, **options):
            address = serve(proxy_app(url, translator, **options)) + "/model/parse"
            return lambda body=None, **request: http.post(address, json=body, **request)

        yield start


@pytest.fixture(scope="module")
def post(start, assistant):
    return start(assistant)


def covered(answer):
    return [answer["text"][entity["start"] : entity["end"]] for entity in answer["entities"]]


@pytest.mark.slow
def test_the_assistant_reads_standard_and_the_client_its_own_text(post):
    answer = post({"text": TEXT, "message_id": "m1"}).json()
    assert answer["seen"]["body"]["message_id"] == "m1"
    assert "heute" in answer["seen"]["body"]["text"]
    assert (answer["text"], covered(answer)) == (TEXT, ["koa Zeit"])
    assert (answer["intent"]["name"], answer["entities"][0]["value"]) == ("decline", 0)
    assert [TEXT[start:end] for start, end in answer["text_tokens"]] == re.findall(r"\w+", TEXT)


@pytest.mark.slow
@pytest.mark.parametrize("text", ["Ich habe keine Zeit.", "", '/sag{"was": "i hob koa Zeit"}'])
def test_standard_text_and_commands_go_through_untouched(post, text):
    assert post({"text": text}).json()["seen"]["body"] == {"text": text}


def test_credentials_go_on_and_cookies_do_not(post):
    post({"text": "a"})
    answer = post({"text": "a"}, params={"token": "t&1"}, headers={"Authorization": "Bearer jwt"})
    seen = answer.json()["seen"]
    assert (seen["query"], seen["headers"]["authorization"]) == ("token=t%261", "Bearer jwt")
    assert "cookie" not in seen["headers"]


def test_the_proxys_own_credentials_win_and_stay_hidden(start, assistant):
    post = start(f"{assistant}?token=own%2Bsecret", headers=["authorization: Bearer own-jwt"])
    theirs = {"params": {"token": "x9", "a": "b9"}, "headers": {"Authorization": "Bearer y9"}}
    seen = post({"text": "a"}, **theirs).json()["seen"]
    assert seen["query"] == "token=own%2Bsecret&a=b9"
    assert seen["headers"]["authorization"] == "Bearer own-jwt"
    message = post({"text": "a", "fail": 500}, **theirs).json()["message"]
    assert "HTTP 500 (No: [hidden]" in message and "own" not in message


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [(401, 401), (409, 409), (429, 429), (404, 502), (302, 502), (500, 502), (200, 502)],
)
def test_upstream_errors(post, theirs, ours):
    answer = post({"text": "a", "fail": theirs}, params={"token": "s3cret"})
    assert answer.status_code == answer.json()["code"] == ours
    assert "s3cret" not in answer.text
    assert theirs != 429 or answer.headers["Retry-After"] == "7"


def test_a_slow_and_a_stopped_assistant(start, assistant):
    assert start(assistant, timeout=0.05)({"text": "a", "sleep": 0.5}).status_code == 504
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        answer = start(f"http://127.0.0.1:{deaf.getsockname()[1]}")({"text": "a"})
    assert answer.status_code == 502 and "cannot be reached" in answer.text


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"{}", b'{"text": 1}', b"\xff", b'{"text": "\\ud800"}', b"[" * 9999],
    ids=range(7),
)
def test_bad_bodies(post, content):
    assert post(content=content).json()["code"] == 400


def test_long_texts_and_other_shapes_are_refused(post):
    assert post({"text": "a" * 2001}).status_code == 413
    assert post({"text": "a"}, params={"emulation_mode": "LUIS"}).status_code == 400


@pytest.mark.slow
def test_concurrent_requests_get_their_own_answers(post):
    texts = [f"{'!' * number} {TEXT}" for number in range(24)]
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda text: post({"text": text, "sleep": 0.02}).json(), texts))
    assert [(a["text"], covered(a)) for a in answers] == [(text, ["koa Zeit"]) for text in texts]


@pytest.mark.slow
def test_trimmed_text_and_entities_of_other_kinds():
    normalised = edited("  i kimm moang", [Edit(2, 3, "ich"), Edit(9, 14, "morgen früh")])
    entities = [{"start": 9, "end": 20, "text": "morgen früh"}, {"entity": "mood"}]
    answer = restored({"text": normalised.text.strip(), "entities": entities}, normalised)
    assert answer["entities"] == [{"start": 9, "end": 14, "text": "moang"}, {"entity": "mood"}]
    with pytest.raises(HttpError, match="not in the text"):
        restored({"entities": [{"start": 0, "end": 99}]}, normalised)


@pytest.mark.slow
def test_the_command_listens_until_ctrl_c(assistant, write):
    words = write("words.txt", "keine\nZeit\n")
    arguments = ["proxy", assistant, "--normalise", "bar", "--port", "0", "--vocabulary", words]
    with subprocess.Popen(
        [sys.executable, "-m", "isogloss", *arguments], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            line = next(line for line in process.stderr if line.startswith("Listening"))
            url = line.split()[2].rstrip(".")
            answer = httpx.post(url, json={"text": TEXT}, trust_env=False, timeout=60)
            assert covered(answer.json()) == ["koa Zeit"]
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stderr.read()) == (0, "")
        finally:
            process.kill()
