"""The HTTP client that posts JSON to LLM servers and assistants.

`Client.post` sends one request, and reads the reply up to a size and a deadline. It follows no
redirect and keeps no cookie, so credentials go only where they were meant to go.
Under `RetryPolicy`, a failure that may pass is tried again after 1, 2, 4, …
seconds, or as long as Retry-After says, up to a minute. A server that cannot be reached is tried
again only if it has answered before, since it may then be restarting.
"""

import html
import json
import math
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any, TypeVar

import httpx

from isogloss.runtime.connection import Connection
from isogloss.runtime.errors import IsoglossError

Result = TypeVar("Result")
Pool = TypeVar("Pool", httpx.Client, httpx.AsyncClient)

FIRST_WAIT, LONGEST_WAIT = 1.0, 60.0
_CONNECT_SECONDS = 10.0
_LONGEST_MESSAGE = 300
_MARKUP = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
#: OpenAI quotes both ends of a wrong key around a row of stars.
_MASKED_KEY = re.compile(r"[\w-]{0,40}\*{3,}[\w-]*")


class Fault(Enum):
    UNREACHABLE = auto()
    TIMEOUT = auto()
    BROKEN = auto()
    #: The server is overloaded or failed on this request.
    TEMPORARY = auto()
    #: The server will give the same answer to the same request.
    REFUSED = auto()
    #: The address is not valid, or what answers there is another kind of service.
    WRONG_ADDRESS = auto()


@dataclass(eq=False)
class RequestError(Exception):
    """A request failed. The caller turns this into a message that names the server."""

    fault: Fault
    #: The rest of a sentence whose subject is the server, such as "cannot be reached".
    predicate: str
    #: The server's or the system's own words, without secrets.
    detail: str = ""
    reply: "Reply | None" = None
    tries: int = 1

    def __str__(self) -> str:
        return f"{self.predicate} ({self.detail})" if self.detail else self.predicate


@dataclass(frozen=True, slots=True, repr=False)
class Reply:
    status: int
    body: str
    retry_after: str
    connection: Connection

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def message(self) -> str:
        """The body as one short line without secrets."""
        hide = self.connection.without_secrets
        # Secrets are hidden before the message is shortened, and again once it is unescaped.
        return hide(read_error(hide(self.body)))

    def error(self) -> RequestError:
        """Return the failure that this reply's status stands for."""
        if self.status < 400 or self.status in (404, 405, 501):
            fault = Fault.WRONG_ADDRESS
        elif self.status in (408, 429) or self.status >= 500:
            fault = Fault.TEMPORARY
        else:
            fault = Fault.REFUSED
        return RequestError(fault, f"answered HTTP {self.status}", self.message, self)


class Client:
    """A pool of connections to one server. Threads may share it."""

    def __init__(self, connection: Connection, *, timeout: float, most_bytes: int) -> None:
        self._connection, self._timeout, self._most_bytes = connection, timeout, most_bytes
        self._http = pool(httpx.Client, connection)

    def close(self) -> None:
        self._http.close()

    def post(self, sent: object) -> Reply:
        to, timeout = self._connection, self._timeout
        deadline, content = time.monotonic() + timeout, bytearray()
        with (
            request_errors(to, timeout),
            self._http.stream(
                "POST",
                to.url,
                headers=to.headers,
                content=json.dumps(sent),
                timeout=timeouts(timeout),
            ) as got,
        ):
            for chunk in got.iter_bytes():
                # httpx times each read, and a busy server may send blanks to keep the line open.
                if time.monotonic() > deadline:
                    raise TimeoutError
                content += chunk
                check_size(content, self._most_bytes)
        body = content.decode("utf-8-sig", "replace")
        return Reply(got.status_code, body, got.headers.get("Retry-After", ""), to)


def pool(kind: type[Pool], to: Connection, most_at_once: int | None = None) -> Pool:
    """Make a client of httpx, blocking or not, that keeps no cookie."""
    try:
        return kind(
            headers={"Content-Type": "application/json"},
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            limits=httpx.Limits(max_connections=most_at_once, max_keepalive_connections=None),
            # Text for a server on this machine must not travel through HTTP_PROXY.
            trust_env=not to.is_loopback,
        )
    except (ImportError, ValueError) as error:
        if "proxy" not in str(error):
            raise
        # The error is not repeated, because the proxy's address may hold a password.
        raise IsoglossError(
            "The proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used.",
            'Name an http:// proxy, or unset it. For socks5://, install the package "socksio".',
        ) from None


def timeouts(seconds: float) -> httpx.Timeout:
    return httpx.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS))


@contextmanager
def request_errors(to: Connection, timeout: float) -> Iterator[None]:
    """Raise what goes wrong on the way to a server as a `RequestError`."""
    try:
        yield
    except (httpx.InvalidURL, UnicodeError):
        raise RequestError(Fault.WRONG_ADDRESS, "has no valid address") from None
    except (httpx.HTTPError, TimeoutError) as error:
        detail = to.without_secrets(str(error)).rstrip(".") or type(error).__name__
        if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
            raise RequestError(Fault.UNREACHABLE, "cannot be reached", detail) from None
        if isinstance(error, httpx.TimeoutException | TimeoutError):
            raise RequestError(Fault.TIMEOUT, f"gave no answer within {timeout:g} s") from None
        raise RequestError(Fault.BROKEN, "broke the connection", detail) from None


def check_size(content: bytearray, most_bytes: int) -> None:
    if len(content) > most_bytes:
        raise RequestError(Fault.WRONG_ADDRESS, f"sent an answer of more than {most_bytes:,} bytes")


class RetryPolicy:
    """When a request to one server is sent again. Threads may share it."""

    def __init__(self, retries: int) -> None:
        self._retries = retries
        self._has_answered = False

    def run(self, attempt: Callable[[], Result], stopped: threading.Event) -> Result:
        """Return the first result of `attempt`, or raise its last `RequestError`."""
        tries = 1
        while True:
            try:
                result = attempt()
            except RequestError as error:
                error.tries = tries
                if tries > self._retries or not self._may_pass(error) or stopped.wait(_wait(error)):
                    raise
                tries += 1
            else:
                self._has_answered |= result is not None
                return result

    def _may_pass(self, error: RequestError) -> bool:
        if error.fault is Fault.UNREACHABLE:
            return self._has_answered
        return error.fault in (Fault.TIMEOUT, Fault.BROKEN, Fault.TEMPORARY)


def _wait(error: RequestError) -> float:
    asked = read_retry_after(error.reply.retry_after) if error.reply else None
    doubled = FIRST_WAIT * 2.0 ** min(error.tries - 1, 10)
    return min(doubled if asked is None else asked, LONGEST_WAIT)


def read_error(body: str) -> str:
    """Make one short line from an error body of any shape."""
    try:
        message = _message(json.loads(body, strict=False))
    except (ValueError, RecursionError):
        message = html.unescape(_MARKUP.sub(" ", body))
    message = " ".join(message.split())[: 10 * _LONGEST_MESSAGE]
    message = "".join(letter if letter.isprintable() else " " for letter in message)
    message = without_masked_keys(" ".join(message.split()))
    if len(message) > _LONGEST_MESSAGE:
        return message[:_LONGEST_MESSAGE] + "…"
    return message.rstrip(".") or "no reason given"


def without_masked_keys(text: str) -> str:
    return _MASKED_KEY.sub("[hidden]", text)


def read_retry_after(value: str) -> float | None:
    """Return the seconds to wait, from a number or an HTTP date."""
    try:
        seconds = float(value)
    except ValueError:
        try:
            date = parsedate_to_datetime(value)
        except (ValueError, OverflowError):
            return None
        seconds = (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return max(seconds, 0.0) if math.isfinite(seconds) else None


def _message(data: Any) -> str:
    if isinstance(data, list):
        return "; ".join(map(_message, data))
    if not isinstance(data, dict):
        return "" if data is None else str(data)
    for name in ("error", "message", "detail", "msg"):
        if data.get(name):
            # FastAPI names the rejected field only in "loc"; OpenAI sometimes only in "param".
            place = data.get("loc") or data.get("param")
            field = place[-1] if place and isinstance(place, list) else place
            message = _message(data[name])
            return f"{field}: {message}" if field and str(field) not in message else message
    return json.dumps(data, ensure_ascii=False)
