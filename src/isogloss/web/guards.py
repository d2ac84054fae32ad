"""What every server checks before a route sees a request.

A server on this machine can be reached by any web page that its user opens. So the Host header
must name the server, which defeats DNS rebinding, and a request from another origin is refused.
A server that other machines can reach also needs a token. Last, the body must be small and arrive
in time.
"""

import asyncio
import ipaddress
import json
import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Lifespan, Message, Receive, Scope, Send

from isogloss import limits
from isogloss.runtime.connection import is_loopback
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import LOOPBACK, within
from isogloss.web import auth
from isogloss.web.responses import HttpError, error_answer, explained

TOKEN_HEADER = "X-Isogloss-Token"
_TOKEN = re.compile(r"[!-~]{16,}")


@dataclass(frozen=True, slots=True)
class Guards:
    """Who may ask a server that listens on `host`, and how much.

    >>> Guards(longest_text=5000).host
    '127.0.0.1'
    >>> Guards(host="0.0.0.0")
    Traceback (most recent call last):
    isogloss.runtime.errors.IsoglossError: Other machines can reach "0.0.0.0", so listening ...
    """

    host: str = LOOPBACK
    token: str | None = field(default=None, repr=False)
    #: Further names under which clients reach the server.
    names: tuple[str, ...] = ()
    largest_body: int = limits.REQUEST.most
    longest_text: int = 2_000
    seconds_for_body: float = 10.0
    #: For the proxy's OpenAI-style routes: a body, one text, and all texts of a request together.
    largest_llm_body: int = limits.LLM_REQUEST.most
    longest_llm_text: int = limits.LLM_TEXT.most
    most_llm_text: int = limits.LLM_TEXTS.most

    def __post_init__(self) -> None:
        within("The longest text", self.longest_text, 1)
        if self.token is None and not is_loopback(self.host):
            raise IsoglossError(
                f'Other machines can reach "{self.host}", so listening there needs a token.',
                f"Set ISOGLOSS_TOKEN to a long secret, or listen on {LOOPBACK}.",
            )
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise IsoglossError(
                "The token is too short, or cannot be sent in a header.",
                "Set ISOGLOSS_TOKEN to 16 or more ASCII characters without spaces.",
            )

    def checked_text(self, text: object, name: str = "text") -> str:
        if not isinstance(text, str):
            cause = f'"{name}" is missing, or is no string.'
            raise HttpError(400, cause, f'Send {{"{name}": "..."}}.')
        _check_text(text, self.longest_text)
        return text

    def check_llm_texts(self, texts: list[str]) -> None:
        if (total := sum(map(len, texts))) > self.most_llm_text:
            cause = f"The texts have {total:,} characters together."
            raise HttpError(413, cause, f"Send at most {self.most_llm_text:,} in one request.")
        for text in filter(None, texts):
            _check_text(text, self.longest_llm_text)


def _check_text(text: str, longest: int) -> None:
    if len(text) > longest:
        cause = f"The text has {len(text):,} characters."
        raise HttpError(413, cause, f"Send at most {longest:,}.")
    if re.search("[\ud800-\udfff]", text):
        raise HttpError(400, "The text holds half a surrogate pair.", "Send valid Unicode.")


@dataclass(frozen=True, slots=True)
class PathRules:
    """How the guards treat one path differently from the others."""

    largest_body: int | None = None
    #: Whether the token may also be the field "token" of a JSON body.
    token_in_body: bool = False
    error_answer: Callable[[IsoglossError], Response] = error_answer


def guarded_app(
    guards: Guards,
    lifespan: Lifespan[FastAPI] | None = None,
    *,
    pages: bool = False,
    uploads: str | None = None,
    paths: Mapping[str, PathRules] | None = None,
) -> FastAPI:
    """Make an app behind the guards, with JSON errors. With `pages`, a link admits a browser.

    The route at the path `uploads` reads and limits its own body.
    """

    def rules_for(request: Request) -> PathRules:
        # The path of a mounted app begins with that of its mount.
        path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
        return (paths or {}).get(path, PathRules())

    async def explain(request: Request, error: Exception) -> Response:
        return rules_for(request).error_answer(explained(error))

    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.add_middleware(
        _GuardMiddleware, guards=guards, pages=pages, uploads=uploads, rules_for=rules_for
    )
    for kind in (IsoglossError, HTTPException, Exception):
        app.add_exception_handler(kind, explain)
    return app


class _GuardMiddleware:
    def __init__(
        self,
        app: ASGIApp,
        guards: Guards,
        pages: bool,
        uploads: str | None,
        rules_for: Callable[[Request], PathRules],
    ) -> None:
        self._app, self._pages, self._uploads = app, pages, uploads
        self._rules_for = rules_for
        self._guards = guards
        self._names = {name.lower().rstrip(".") for name in (guards.host, *guards.names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        rules = self._rules_for(request)
        try:
            self._check_host(request)
            token = self._guards.token
            if self._pages and token and auth.follows_link(request, token):
                await auth.admission(request, token)(scope, receive, send)
                return
            self._check_origin(request)
            if self._pages and token and auth.lacks_cookie_for_now(request):
                await auth.reloading(request)(scope, receive, send)
                return
            # Only a small body is read for a client that has shown no token yet.
            body = await self._body(request, rules) if rules.token_in_body else None
            self._check_token(request, body)
            if body is None and (scope["method"], scope["path"]) != ("POST", self._uploads):
                body = await self._body(request, rules)
            unread: list[Message] = [] if body is None else [{"type": "http.request", "body": body}]
        except HttpError as error:
            for_people = self._pages and auth.wants_page(request)
            await (auth.refusal if for_people else rules.error_answer)(error)(scope, receive, send)
            return
        except ClientDisconnect:
            return

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, replay, send)

    def _check_host(self, request: Request) -> None:
        """Refuse unknown names: a page can point its own at this machine to pass as our origin."""
        name = _host_name(request.headers.get("host", ""))
        if is_loopback(name) or (name and name in self._names):
            return
        # Unlike a name, an address cannot be pointed elsewhere.
        if not is_loopback(self._guards.host) and _is_address(name):
            return
        fix = "Use its address, or start it with --allow-host NAME."
        raise HttpError(403, "The server does not answer under this Host.", fix)

    def _check_origin(self, request: Request) -> None:
        host = request.headers["host"].lower()
        origin = request.headers.get("origin")
        foreign = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
        # Browsers send no Origin for images, scripts and links. A link may open a page, since the
        # other site can neither read nor frame it, and opening one changes nothing.
        is_link = self._pages and auth.wants_page(request) and auth.is_navigation(request)
        elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or (elsewhere and not is_link):
            fix = "Call the server from a program, or from its own pages."
            raise HttpError(403, "Requests from another origin are refused.", fix)

    def _check_token(self, request: Request, body: bytes | None) -> None:
        token = self._guards.token
        if token is None or (self._pages and auth.has_cookie(request, token)):
            return
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        offered = (
            request.headers.get(TOKEN_HEADER, ""),
            bearer.strip() if scheme.lower() == "bearer" else "",
            request.query_params.get("token", ""),
            _token_in(body) if body else "",
        )
        if not any(secrets.compare_digest(one.encode(), token.encode()) for one in offered):
            fix = f"Send it as {TOKEN_HEADER}, as a Bearer token, or as ?token=."
            challenge = {"WWW-Authenticate": "Bearer"}
            raise HttpError(401, "The token is missing or wrong.", fix, challenge)

    async def _body(self, request: Request, rules: PathRules) -> bytes:
        limit = rules.largest_body or self._guards.largest_body
        seconds = self._guards.seconds_for_body
        too_large = HttpError(413, "The request is too large.", f"Send at most {limit:,} bytes.")
        stated = request.headers.get("content-length", "")
        if stated.isdecimal() and int(stated) > limit:
            raise too_large
        body = bytearray()
        try:
            async with asyncio.timeout(seconds):
                # A chunked request states no length.
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limit:
                        raise too_large
        except TimeoutError:
            cause = f"The request's body did not arrive within {seconds:g} s."
            raise HttpError(408, cause, "Send it again.", {"Connection": "close"}) from None
        return bytes(body)


def _token_in(body: bytes) -> str:
    try:
        token = json.loads(body)["token"]
    except (ValueError, RecursionError, KeyError, TypeError):
        return ""
    return token if isinstance(token, str) and token.isascii() else ""


def _host_name(header: str) -> str:
    try:
        parts = urlsplit(f"//{header}")
    except ValueError:
        return ""
    return (
        (parts.hostname or "").rstrip(".") if parts.netloc == header and "@" not in header else ""
    )


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
