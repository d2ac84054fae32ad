"""One call to an LLM server, and what its failure means for the run.

A wrong key, model or address, or an empty account, ends the run at once, because no other prompt
would fare better. Any other failure, once its retries are used up, fails only its own prompt,
until ten in a row have failed. If the server rejects an optional parameter such as `seed`, the call
is repeated without it, and so are all later calls.
"""

import logging
import re
import threading
from contextlib import closing
from typing import Any

from isogloss import limits
from isogloss.llm.messages import Answer, Stop
from isogloss.llm.replies import read_completion
from isogloss.runtime import http
from isogloss.runtime.connection import Connection
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.http import Fault, RequestError

#: After this many prompts in a row have used up their retries, the fault is the server's.
_MOST_FAILURES = 10
_EFFORT = "reasoning_effort"
_OPTIONAL = ("seed", "temperature", "max_tokens", "max_completion_tokens", _EFFORT)
# Ollama rejects an effort in its own words, such as "does not support thinking".
_THINKING = re.compile(r"\bthink|\breasoning", re.IGNORECASE)
# A prompt that is too long is often refused with a sum that mentions max_tokens.
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|too long|must be <=", re.IGNORECASE)
_WRONG_KEY = re.compile(r"api[ _-]?key", re.IGNORECASE)
_WRONG_MODEL = re.compile(
    r"(?:invalid|unknown|no such) model|not a valid model|server is pinned"
    r"|\bmodel\b.{0,100}(?:not found|not exist)",
    re.IGNORECASE,
)
_CHECK_ADDRESS = "Check OPENAI_BASE_URL, which usually ends in /v1."

_log = logging.getLogger(__name__)


class Caller:
    """A client's threads share this, so that what one learns about the server serves all."""

    def __init__(self, endpoint: Connection, *, timeout: float, retries: int) -> None:
        self._endpoint = endpoint
        self._timeout = timeout
        self._retries = http.RetryPolicy(retries)
        self._server = f"The LLM server at {endpoint.address}"
        self._lock = threading.Lock()
        #: Each parameter that the server rejected, with the name that it wants instead, if any.
        self._rejected: dict[str, str | None] = {}
        self._failures = 0

    def connect(self) -> closing[http.Client]:
        most = limits.REPLY.most
        return closing(http.Client(self._endpoint, timeout=self._timeout, most_bytes=most))

    def ask(self, client: http.Client, request: dict[str, Any], stopped: threading.Event) -> Answer:
        try:
            answer = self._retries.run(lambda: self._attempt(client, request), stopped)
        except RequestError as error:
            return self._failed(error)
        self._failures = 0
        return answer

    def _attempt(self, client: http.Client, request: dict[str, Any]) -> Answer:
        sent = self._accepted(request)
        reply = client.post(sent)
        body = self._endpoint.without_secrets(reply.body)
        if reply.is_success and (answer := read_completion(body)):
            return answer
        status, message = reply.status, reply.message
        said = f"HTTP {status}: {message}"
        if status in (400, 422) and not _TOO_LONG.search(message) and self._drop(sent, message):
            return self._attempt(client, request)
        self._raise_if_final(status, said, body, request["model"])
        if reply.is_success:
            raise RequestError(Fault.TEMPORARY, "sent no chat completion", said)
        fault = reply.error().fault
        predicate = "refused the prompt" if fault is Fault.REFUSED else "failed"
        raise RequestError(fault, predicate, said, reply)

    def _failed(self, error: RequestError) -> Answer:
        """Return the answer of one failed prompt, or raise the error that ends the run."""
        if error.fault is Fault.UNREACHABLE:
            fix = "Start it, or correct OPENAI_BASE_URL."
            raise IsoglossError(f"{self._server} {error}.", fix) from None
        if error.fault is Fault.WRONG_ADDRESS:
            raise IsoglossError(f"{self._server} {error}.", _CHECK_ADDRESS) from None
        cause = f"The LLM server {error}."
        if error.fault is Fault.TIMEOUT:
            cause += " Raise --timeout."
        with self._lock:
            self._failures += error.fault is not Fault.REFUSED
            if self._failures >= _MOST_FAILURES:
                self._failures = 0
                raise IsoglossError(
                    f"{_MOST_FAILURES} calls in a row failed. {cause}",
                    "Run again when the server is well, or with a lower --concurrency.",
                ) from None
        return Answer("", Stop.FAILED, cause)

    def _raise_if_final(self, status: int, said: str, body: str, model: str) -> None:
        if status in (401, 403) or (status == 400 and _WRONG_KEY.search(said)):
            cause = "refused the key" if self._endpoint.headers else "wants a key"
            fix = "Set OPENAI_API_KEY to a key that may use this model."
        elif status == 402 or (status == 429 and "insufficient_quota" in body):
            cause, fix = "says that the account has no credit left", "Top it up, then run again."
        elif status == 404 or (status in (400, 422) and _WRONG_MODEL.search(said)):
            cause = f'does not know the model "{model}", or this path'
            fix = f"Name a model that it serves with --llm. {_CHECK_ADDRESS}"
        elif status in (405, 501) or 300 <= status < 400 or (status < 300 and _is_page(body)):
            cause, fix = "does not answer chat requests there", _CHECK_ADDRESS
        else:
            return
        raise IsoglossError(f"{self._server} {cause} ({said}).", fix)

    def _accepted(self, request: dict[str, Any]) -> dict[str, Any]:
        sent = dict(request)
        with self._lock:
            for name, successor in self._rejected.items():
                value = sent.pop(name, None)
                if successor and value is not None:
                    sent[successor] = value
        return sent

    def _drop(self, sent: dict[str, Any], message: str) -> bool:
        """Stop sending the parameters that an error names. Return whether it names any."""
        named = [name for name in _OPTIONAL if name in sent and re.search(rf"\b{name}\b", message)]
        if not named and _EFFORT in sent and _THINKING.search(message):
            named = [_EFFORT]
        with self._lock:
            for name in named:
                if name in self._rejected:
                    continue
                renamed = name == "max_tokens" and "max_completion_tokens" in message
                self._rejected[name] = "max_completion_tokens" if renamed else None
                instead = "with max_completion_tokens" if renamed else "without it"
                _log.warning('The LLM server rejects "%s", so calls go on %s.', name, instead)
        return bool(named)


def _is_page(body: str) -> bool:
    return body.lstrip().startswith("<")
