import socket

import httpx
import pytest
from fastapi import Request

from isogloss.runtime.errors import IsoglossError
from isogloss.web.guards import Guards, guarded_app
from isogloss.web.server import Listener

TOKEN = "a-token-for-this-test"


@pytest.fixture(scope="module")
def http():
    with httpx.Client(trust_env=False) as client:
        yield client


def echo(guards):
    app = guarded_app(guards)

    @app.post("/")
    async def length(request: Request):
        return len(await request.body())

    @app.get("/error")
    async def error():
        raise IsoglossError("No such word.", "Try another.", file="private/words.tsv")

    return app


@pytest.fixture(scope="module")
def url(serve):
    return serve(echo(Guards(names=("Bot.example",), largest_body=100, seconds_for_body=0.5)))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:8"}, 200),
        ({"Host": "[::1]:8"}, 200),
        ({"Host": "bot.example", "Origin": "https://bot.example"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "other.example@localhost"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:8", "Origin": "http://localhost:9"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_the_own_host_and_origin_are_answered(http, url, headers, status):
    assert http.post(url, headers=headers).status_code == status


@pytest.mark.parametrize("chunked", [False, True])
def test_the_size_limit_is_exact(http, url, chunked):
    def post(size):
        parts = [b"x" * 60, b"x" * (size - 60)]
        return http.post(url, content=iter(parts) if chunked else b"".join(parts))

    assert post(100).json() == 100
    assert (post(101).status_code, post(101).json()["help"]) == (413, "Send at most 100 bytes.")


def test_a_body_that_never_ends_is_given_up(url):
    with socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=20) as client:
        client.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nx")
        assert client.recv(100).startswith(b"HTTP/1.1 408")


def test_errors_are_json_without_the_servers_paths(http, url):
    answer = http.get(f"{url}/error")
    assert (answer.status_code, answer.json()["message"]) == (400, "No such word.")
    assert "private" not in answer.text
    assert http.get(f"{url}/docs").json()["code"] == 404
    assert http.get(url).json()["code"] == 405


def test_a_public_address_needs_a_token(http, serve):
    with pytest.raises(IsoglossError, match="needs a token"):
        Guards("0.0.0.0")
    with pytest.raises(IsoglossError, match="too short"):
        Guards("0.0.0.0", "short")
    # The guards of a public server, on a socket that is on loopback all the same.
    url = serve(echo(Guards("0.0.0.0", TOKEN)))
    assert http.post(url).status_code == 401
    assert http.post(url, params={"token": "ä" + TOKEN}).status_code == 401
    assert http.post(url, params={"token": TOKEN}).status_code == 200
    assert http.post(url, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    for host, status in (("192.0.2.1:80", 200), ("other.example", 403)):
        headers = {"X-Isogloss-Token": TOKEN, "Host": host}
        assert http.post(url, headers=headers).status_code == status


def test_a_busy_port_is_explained(url):
    with pytest.raises(IsoglossError, match=r"is in use.*--port"):
        Listener(Guards(), httpx.URL(url).port)
