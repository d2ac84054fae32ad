"""The proxy in front of Rasa's webhook, as Rasa's remote NLU, and in front of OpenAI's routes."""

import asyncio
import copy
import json
import socket
import threading
from types import SimpleNamespace

import httpx
import pytest
from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse

import isogloss
from isogloss.web.guards import Guards
from isogloss.web.proxy import proxy_app
from isogloss.web.proxy_routes import CHAT, EMBEDDINGS, MODELS, PARSE, WEBHOOK

DIALECT, STANDARD = "I hob koa Zeit", "Ich habe keine Zeit"
TOKEN = "a-token-for-this-test"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
EVENT = b'data: {"choices": []}\n\n'


@pytest.fixture(scope="module")
def behind(serve):
    """A server that records each request, and answers as its body says."""
    app, state = (
        FastAPI(),
        SimpleNamespace(seen=[], waits=threading.Event(), left=threading.Event()),
    )

    async def until_left(request):
        state.waits.set()
        await request.receive()
        state.left.set()

    async def events(forever):
        try:
            yield EVENT
            await asyncio.sleep(30 if forever else 0)
            yield b"data: [DONE]\n\n"
        finally:
            state.left.set()

    @app.api_route("/{path:path}", methods=["GET", "POST"])
    async def answer(request: Request, path: str):
        body = json.loads(await request.body() or "{}")
        seen = {"path": path, "body": body, "query": request.url.query, **request.headers}
        state.seen.append(seen)
        if "stream" in body:
            return StreamingResponse(
                events(body["stream"] == "stall"), 200, None, "text/event-stream"
            )
        if "stall" in body:
            return await until_left(request)
        if "answer" in body:
            status, text = body["answer"]
            return Response(text, status, {"Retry-After": "7", "Set-Cookie": "a=b"})
        return [{"text": "Schade."}] if "webhook" in path else {"data": [], "choices": []}

    state.url = serve(app)
    return state


@pytest.fixture(scope="module")
def start(serve):
    translator, clients = isogloss.translator("bar", "de"), []

    def start(url, **options):
        address = serve(proxy_app(url, translator, **options))
        clients.append(httpx.Client(base_url=address, trust_env=False, timeout=20))
        return clients[-1]

    yield start
    for client in clients:
        client.close()


@pytest.fixture(scope="module")
def proxy(start, behind):
    return start(behind.url)


@pytest.fixture(scope="module")
def guarded(start, behind):
    guards = Guards(token=TOKEN, largest_llm_body=999, longest_llm_text=20, most_llm_text=30)
    return start(f"{behind.url}/api/v1", guards=guards)


@pytest.mark.parametrize(
    ("route", "given", "expected"),
    [
        (PARSE, "/nlu", "/nlu"),
        (PARSE, "/bot/webhooks/rest/webhook", "/bot/model/parse"),
        (WEBHOOK, "/model/parse/", "/webhooks/rest/webhook"),
        (WEBHOOK, "/bot", "/bot/webhooks/rest/webhook"),
        (CHAT, "/", "/v1/chat/completions"),
        (CHAT, "/v1beta/openai/", "/v1beta/openai/chat/completions"),
        (EMBEDDINGS, "/v1/embeddings", "/v1/embeddings"),
        (MODELS, "/v1/chat/completions", "/v1/models"),
    ],
)
def test_one_address_gives_every_route(route, given, expected):
    assert route.path_behind(given) == expected


@pytest.mark.parametrize(
    ("message", "expected"), [(DIALECT, STANDARD), ('/sag{"was": "i hob koa Zeit"}',) * 2]
)
def test_the_webhook_gets_standard_and_payloads_as_they_are(proxy, behind, message, expected):
    body = {"sender": "hob", "message": message, "metadata": {"text": DIALECT}}
    assert proxy.post(WEBHOOK.path, json=body).json() == [{"text": "Schade."}]
    assert behind.seen[-1]["body"] == body | {"message": expected}


def test_the_webhook_needs_a_short_message(proxy):
    assert '"message" is missing' in proxy.post(WEBHOOK.path, json={"text": "a"}).json()["message"]
    assert proxy.post(WEBHOOK.path, json={"message": "a" * 2001}).status_code == 413


def test_rasas_token_moves_from_the_body_to_where_rasa_reads_it(proxy, behind):
    for token, query in (("s3cret", "token=s3cret"), (None, "")):
        proxy.post(PARSE.path, json={"text": "a", "token": token})
        assert behind.seen[-1]["query"] == query


def test_the_proxys_token_may_be_in_the_body_of_a_parse(guarded, behind):
    assert guarded.post(PARSE.path, json={"text": "a", "token": TOKEN}).status_code == 200
    assert TOKEN not in str(behind.seen[-1])
    for body in ('{"token": "wrong"}', '{"token": "\\ud800"}', '{"token": null}', "[]", "{", ""):
        assert guarded.post(PARSE.path, content=body).status_code == 401
    assert guarded.post(CHAT.path, json={"token": TOKEN}).status_code == 401


def test_rasa_may_share_the_proxys_token_for_parsing_alone(start, behind):
    proxy = start(behind.url, guards=Guards(token=TOKEN))
    proxy.post(PARSE.path, json={"text": "a"}, params={"token": TOKEN})
    assert behind.seen[-1]["query"] == f"token={TOKEN}"
    assert proxy.post(WEBHOOK.path, json={"message": "a"}, params={"token": TOKEN}).is_success
    assert behind.seen[-1]["query"] == ""


@pytest.mark.parametrize("route", [CHAT, EMBEDDINGS, PARSE], ids=lambda route: route.path)
def test_the_proxys_token_never_reaches_a_models_server(guarded, behind, route):
    headers = BEARER | {"X-Isogloss-Token": TOKEN, "api-key": TOKEN}
    answer = guarded.post(route.path, json={"text": ""}, headers=headers, params={"token": TOKEN})
    assert answer.is_success and TOKEN not in str(behind.seen[-1])


def test_the_clients_own_key_goes_on(guarded, behind):
    own = {"authorization": "Bearer sk-own", "openai-project": "p1"}
    assert guarded.get("/v1/models", headers=own | {"X-Isogloss-Token": TOKEN}).is_success
    assert (own | {"path": "api/v1/models"}).items() <= behind.seen[-1].items()


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (DIALECT, STANDARD),
        ([DIALECT, "", "Guten Tag", DIALECT], [STANDARD, "", "Guten Tag", STANDARD]),
        (["." * 2500, DIALECT], ["." * 2500, STANDARD]),
        ([1, 2], [1, 2]),
        ([[1, 2], [3]], [[1, 2], [3]]),
    ],
)
def test_embeddings(proxy, behind, given, expected):
    assert proxy.post(EMBEDDINGS.path, json={"input": given, "user": DIALECT}).is_success
    assert behind.seen[-1]["body"] == {"input": expected, "user": DIALECT}


def test_a_chat_changes_only_in_the_users_text(proxy, behind):
    image = {"type": "image_url", "image_url": {"url": "A" * 200_000}, "text": DIALECT}
    messages = [
        {"role": "user", "content": DIALECT, "name": "hob"},
        {"role": "user", "content": [{"type": "text", "text": DIALECT}, image, DIALECT]},
        *({"role": role, "content": DIALECT} for role in ("system", "assistant", "tool")),
        {"role": "user", "content": None},
        DIALECT,
    ]
    body = {"model": "m", "messages": messages, "stop": [DIALECT], "temperature": 0.1}
    expected = copy.deepcopy(body)
    expected["messages"][0]["content"] = expected["messages"][1]["content"][0]["text"] = STANDARD
    assert proxy.post(CHAT.path, json=body).is_success
    assert behind.seen[-1]["body"] == expected


@pytest.mark.parametrize(
    ("body", "headers", "status", "said"),
    [
        ({}, {}, 401, "token is missing"),
        ({}, BEARER | {"Origin": "http://other.example"}, 403, "another origin"),
        ([], BEARER, 400, "no JSON object"),
        ({"input": "a" * 21}, BEARER, 413, "at most 20."),
        ({"input": ["a" * 20] * 2}, BEARER, 413, "at most 30 in"),
        ({"user": "a" * 999}, BEARER, 413, "at most 999 bytes"),
    ],
)
def test_the_guards_refuse_in_openais_shape(guarded, body, headers, status, said):
    answer = guarded.post(EMBEDDINGS.path, json=body, headers=headers)
    assert answer.status_code == status and said in answer.json()["error"]["message"]


@pytest.mark.parametrize("status", [400, 404, 429, 503])
def test_a_models_errors_return_as_they_are_after_one_try(proxy, behind, status):
    error, before = {"error": {"message": "No.", "code": "its_own"}}, len(behind.seen)
    answer = proxy.post(CHAT.path, json={"answer": [status, json.dumps(error)]})
    assert (answer.status_code, answer.json(), len(behind.seen)) == (status, error, before + 1)
    assert answer.headers["Retry-After"] == "7" and "Set-Cookie" not in answer.headers


@pytest.mark.parametrize(
    ("route", "theirs", "ours", "said"),
    [
        (CHAT, (200, "<h1>Welcome</h1>"), 502, "no JSON object with"),
        (CHAT, (200, '{"error": "Out of credit"}'), 502, "(Out of credit)"),
        (CHAT, (302, "{}"), 502, "HTTP 302"),
        (EMBEDDINGS, (404, "page not found"), 404, "a base URL such as"),
        (EMBEDDINGS, (503, "<h1>Down</h1>"), 503, "HTTP 503 (Down)"),
        (WEBHOOK, (200, "{}"), 502, "no JSON list"),
        (WEBHOOK, (404, "{}"), 502, "credentials.yml"),
    ],
)
def test_answers_of_another_shape_are_explained(proxy, route, theirs, ours, said):
    answer = proxy.post(route.path, json={"message": "", "answer": theirs})
    assert answer.status_code == ours and said in answer.text


def test_a_stream_arrives_whole(proxy):
    answer = proxy.post(CHAT.path, json={"stream": True})
    assert answer.content == EVENT + b"data: [DONE]\n\n"
    assert answer.headers["Content-Type"].startswith("text/event-stream")


@pytest.mark.parametrize("route", [CHAT, WEBHOOK], ids=lambda route: route.path)
def test_a_stream_arrives_at_once_and_ends_when_the_client_leaves(proxy, behind, route):
    behind.left.clear()
    with proxy.stream("POST", route.path, json={"message": "", "stream": "stall"}) as answer:
        chunks = answer.iter_bytes()
        assert next(chunks) == EVENT and not behind.left.is_set()
    assert behind.left.wait(10)


def test_a_request_ends_when_the_client_leaves(proxy, behind):
    behind.left.clear()
    with socket.create_connection(("127.0.0.1", proxy.base_url.port)) as client:
        head = f"POST {CHAT.path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 12\r\n\r\n"
        client.sendall(head.encode() + b'{"stall": 1}')
        assert behind.waits.wait(10)
    assert behind.left.wait(10)


def test_timeouts_and_the_proxys_own_key(start, behind):
    proxy = start(behind.url, timeout=0.4, headers=["Authorization: Bearer sk-own-key"])
    error = json.dumps({"error": {"message": "Not sk-own-key, or sk-o****ey", "code": 1}})
    answer = proxy.post(CHAT.path, json={"answer": [401, error]}, headers=BEARER)
    assert answer.json() == {"error": {"message": "Not [hidden], or [hidden]", "code": 1}}
    assert behind.seen[-1]["authorization"] == "Bearer sk-own-key"
    assert proxy.post(CHAT.path, json={"stall": 1}).status_code == 504
    last = proxy.post(CHAT.path, json={"stream": "stall"}).content.removeprefix(EVENT + b"data: ")
    assert "no answer within 0.4 s" in json.loads(last)["error"]["message"]


def test_a_stopped_server(start):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        answer = start(f"http://127.0.0.1:{deaf.getsockname()[1]}/v1").post(CHAT.path, json={})
    assert answer.status_code == 502 and "cannot be reached" in answer.json()["error"]["message"]
