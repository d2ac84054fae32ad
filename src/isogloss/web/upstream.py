"""The server behind the proxy.

Each request is passed on once and never retried, because the proxy's client is waiting and knows
best whether to try again. The client's query and credentials go with it, unless the proxy has its
own of the same name. The server's failures become HTTP errors that show none of its secrets.
"""

import json
import re
from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, quote, quote_plus, urlencode, urlsplit

import httpx
from anyio import fail_after
from fastapi import Request, Response

from isogloss.formats.json_text import parse_json
from isogloss.runtime import http
from isogloss.runtime.connection import Connection, Headers, connection_to
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.http import Fault, Reply, RequestError
from isogloss.runtime.options import within
from isogloss.web.proxy_openai import openai_error
from isogloss.web.proxy_routes import OPENAI, PARSE, Api, Route, is_openai_base
from isogloss.web.proxy_stream import Stream
from isogloss.web.responses import HttpError, error_answer, json_answer

Json = dict[str, Any]

_MOST_AT_ONCE = 100
_STREAMS = ("text/event-stream", "application/x-ndjson")
#: The headers of an answer that clients act on.
_RETURNED = re.compile(
    r"content-type|cache-control|retry-after(-ms)?|x-(request-id|should-retry|ratelimit-.+)"
)
_FIXES = {
    Fault.UNREACHABLE: "Start it, or correct the proxy's URL.",
    Fault.TIMEOUT: "Try again, or raise the proxy's --timeout.",
}


class Upstream:
    """The server at `url`. `token` is the proxy's own, which is kept from it."""

    def __init__(
        self, url: str, headers: Headers | None, timeout: float | None, token: str | None
    ) -> None:
        if timeout is not None:
            within("The timeout", timeout, 0.001, 86_400)
        self._connection = connection_to(url, headers)
        self._timeout, self._token = timeout, token
        self._http = http.pool(httpx.AsyncClient, self._connection, _MOST_AT_ONCE)

    async def close(self) -> None:
        await self._http.aclose()

    async def parse(self, request: Request, body: Json) -> Json:
        """Return the answer of /model/parse."""
        answer = _json(bytes((await self.ask(PARSE, request, body)).body))
        if not isinstance(answer, dict):
            raise _misshapen(PARSE)
        return answer

    async def ask(self, route: Route, request: Request, body: Json | None = None) -> Response:
        """Send `body` in the place of the client's, and return the answer for that client."""
        to = self._for_client(route, request, body or {})
        if route is PARSE and body and self._is_own(body.get("token")):
            body = {name: value for name, value in body.items() if name != "token"}
        timeout = self._timeout or route.api.timeout
        with _explained(route.api, to, timeout), fail_after(timeout):
            sent = self._http.build_request(
                request.method,
                to.url,
                headers=to.headers,
                content=None if body is None else json.dumps(body),
                timeout=http.timeouts(timeout),
            )
            got = await self._http.send(sent, stream=True)
            headers = {
                name: value
                for name, value in got.headers.items()
                if _RETURNED.fullmatch(name) and value.isascii()
            }
            is_stream = headers.get("content-type", "").lower().startswith(_STREAMS)
            if got.is_success and is_stream and route is not PARSE:
                chunks = _chunks(got, route.api, to, timeout)
                return Stream(chunks, got.status_code, headers, got.aclose)
            content = await _whole(got, route.api.largest_answer)
        if got.is_success and re.match(rb"\s*" + route.pattern, content, re.DOTALL):
            return Response(content, got.status_code, headers)
        text = content.decode(errors="replace")
        reply = Reply(got.status_code, text, headers.get("retry-after", ""), to)
        if got.is_success:
            raise _misshapen(route, reply.message)
        if route.api is OPENAI and got.is_error and isinstance(said := _json(content), dict | list):
            return json_answer(
                _hidden(said, _with_encoded(self._connection)), reply.status, headers
            )
        raise _for_caller(reply.error(), route.api)

    def _for_client(self, route: Route, request: Request, body: Json) -> Connection:
        """Add the client's query and credentials, where the proxy has none of that name."""
        own = self._connection
        parts = urlsplit(own.url)
        query = request.query_params.multi_items()
        headers = [(name, request.headers.get(name, "")) for name in route.api.headers]
        # Rasa's own token may serve as the proxy's, so that its clients change only the address.
        if route is not PARSE or is_openai_base(own.url):
            query = [pair for pair in query if not self._is_own(pair[1])]
            headers = [pair for pair in headers if not self._is_own(pair[1])]
        # Rasa sends its token to a remote NLU in the body, but itself reads only the query.
        token = body.get("token") if route is PARSE else None
        token = token if isinstance(token, str) and token.isprintable() else ""
        if token and not self._is_own(token) and "token" not in dict(query):
            query.append(("token", token))
        taken = {name for name, _ in parse_qsl(parts.query)}
        added = urlencode([(name, value) for name, value in query if name not in taken])
        url = parts._replace(
            path=route.path_behind(parts.path), query="&".join(filter(None, (parts.query, added)))
        )
        taken = set(map(str.lower, own.headers))
        theirs = {name: value for name, value in headers if value and name not in taken}
        joined = connection_to(url.geturl(), own.headers | theirs)
        return _with_encoded(
            replace(joined, secrets=(joined.secrets | own.secrets | {token}) - {""})
        )

    def _is_own(self, value: object) -> bool:
        return self._token is not None and isinstance(value, str) and self._token in value


async def _whole(got: httpx.Response, most_bytes: int) -> bytes:
    content = bytearray()
    try:
        async for chunk in got.aiter_bytes():
            content += chunk
            http.check_size(content, most_bytes)
    finally:
        await got.aclose()
    return bytes(content).removeprefix(BOM_UTF8)


async def _chunks(
    got: httpx.Response, api: Api, to: Connection, timeout: float
) -> AsyncIterator[bytes]:
    """Yield a stream's chunks. Its status has been sent, so a failure becomes its last item."""
    last = b"\n\n"
    try:
        with _explained(api, to, timeout):
            async for chunk in got.aiter_bytes():
                last = (last + chunk)[-2:]
                yield chunk
    except HttpError as error:
        if api is OPENAI:
            gap = b"" if last == b"\n\n" else b"\n\n"
            yield b"%sdata: %s\n\n" % (gap, openai_error(error).body)
        else:
            yield b"%s%s\n" % (b"" if last.endswith(b"\n") else b"\n", error_answer(error).body)


@contextmanager
def _explained(api: Api, to: Connection, timeout: float) -> Iterator[None]:
    try:
        with http.request_errors(to, timeout):
            yield
    except RequestError as error:
        raise _for_caller(error, api) from None


def _for_caller(error: RequestError, api: Api) -> HttpError:
    is_elsewhere = error.fault is Fault.WRONG_ADDRESS
    fix = api.check_address if is_elsewhere else _FIXES.get(error.fault, "See its log.")
    if error.reply is None:
        # The system's own words may name the server's host.
        status = 504 if error.fault is Fault.TIMEOUT else 502
        return HttpError(status, f"{api.server} {error.predicate}.", fix)
    status, wait = error.reply.status, error.reply.retry_after
    if status in (401, 403):
        fix = "Send a ?token= or Authorization that it accepts, or give the proxy one for it."
    # OpenAI's clients choose by the status whether to try again.
    is_kept = (
        status >= 400 if api is OPENAI else status == 504 or (status < 500 and not is_elsewhere)
    )
    headers = {"Retry-After": wait} if wait else None
    return HttpError(status if is_kept else 502, f"{api.server} {error}.", fix, headers)


def _misshapen(route: Route, said: str = "") -> HttpError:
    cause = f"The answer of {route.api.server.lower()} is no {route.shape}"
    return HttpError(502, f"{cause} ({said})." if said else f"{cause}.", route.api.check_address)


def _json(content: bytes) -> object:
    try:
        return parse_json(content.decode(errors="replace"))
    except (ValueError, IsoglossError):
        return None


def _with_encoded(to: Connection) -> Connection:
    encoded = {encode(secret) for secret in to.secrets for encode in (quote, quote_plus)}
    return replace(to, secrets=to.secrets | encoded)


def _hidden(value: object, to: Connection) -> object:
    """Hide secrets in each string, since a short one could also match the JSON around them."""
    if isinstance(value, dict):
        return {name: _hidden(item, to) for name, item in value.items()}
    if isinstance(value, list):
        return [_hidden(item, to) for item in value]
    return http.without_masked_keys(to.without_secrets(value)) if isinstance(value, str) else value
