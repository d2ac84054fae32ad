"""A user's model behind HTTP, in the shape of Rasa's /model/parse or in one of its own.

Texts are sent from several threads, no faster than a given rate.
"""

import math
import threading
import time
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from itertools import islice

from isogloss import limits
from isogloss.formats.json_text import parse_json
from isogloss.nlu.answers import SHAPE, ShapeError, read_parse, shown
from isogloss.nlu.json_shapes import answer_at, filled, request_template
from isogloss.nlu.predictor import Prediction, all_or_error
from isogloss.runtime.connection import Headers, connection_to
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.http import Client, Fault, RequestError, RetryPolicy
from isogloss.runtime.options import CONCURRENCY, ENDPOINT_TIMEOUT, within
from isogloss.runtime.progress import step

#: The advice for an HTTP status or, failing that, for a kind of fault.
_FIXES: dict[int | Fault, str] = {
    401: "Give a header with credentials that it accepts.",
    403: "Give a header with credentials that it accepts.",
    429: "Lower the rate or the concurrency.",
    Fault.UNREACHABLE: "Start it, or correct the address.",
    Fault.TIMEOUT: "Raise the timeout, or lower the concurrency.",
    Fault.WRONG_ADDRESS: "Check the address, which for Rasa ends in /model/parse.",
}


class Endpoint:
    """A model that answers a POST of ``{"text": …}``.

    `request` is other JSON to send, with ``{text}`` in it, and `answer` the path to the answer in
    what comes back. `rate` is in requests a second, retries included.
    Nothing is sent before `predict`.

    >>> Endpoint("http://localhost:5005/model/parse?token=secret", rate=10).address
    'http://localhost:5005/model/parse'
    """

    def __init__(
        self,
        url: str,
        *,
        headers: Headers | None = None,
        concurrency: int = CONCURRENCY,
        rate: float | None = None,
        timeout: float = ENDPOINT_TIMEOUT,
        retries: int = 3,
        request: str = '{"text": "{text}"}',
        answer: str | None = None,
    ) -> None:
        within("The concurrency", concurrency, 1, 256)
        within("The timeout", timeout, 0.001, 86_400)
        within("The number of retries", retries, 0, 100)
        if rate is not None:
            within("The rate", rate, 0.001)
        self._connection = connection_to(url, headers)
        self._request, self._answer = request_template(request), answer
        self._concurrency = concurrency
        self._gap = 1 / (rate or math.inf)
        self._timeout = timeout
        self._retries = RetryPolicy(retries)
        self._turn = threading.Lock()
        self._next_start = 0.0

    @property
    def address(self) -> str:
        """The address without credentials or query, which a report may show."""
        return self._connection.address

    def __repr__(self) -> str:
        return f"Endpoint({self.address!r})"

    @property
    def identity(self) -> object:
        return self.address, self._request, self._answer

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        """Each distinct text is sent once. The first one that fails for good ends the run."""
        with closing(self.each(list(dict.fromkeys(texts)))) as answers:
            return all_or_error(answers, texts)

    def each(
        self, texts: Sequence[str]
    ) -> Generator[tuple[str, Prediction | IsoglossError], None, None]:
        """Each text with its answer or its error, as they come. Closing this stops the rest.

        >>> list(Endpoint("http://localhost:5005/model/parse").each([]))
        []
        """
        client = Client(self._connection, timeout=self._timeout, most_bytes=limits.REPLY.most)
        stopped, waiting = threading.Event(), iter(texts)
        with (
            closing(client) as http,
            step("Asking the endpoint", len(texts)) as advance,
            ThreadPoolExecutor(self._concurrency) as pool,
        ):
            try:
                asked: dict[Future[Prediction | IsoglossError | None], str] = {}
                while True:
                    # A text is sent only once an earlier answer has been taken.
                    for text in islice(waiting, self._concurrency - len(asked)):
                        asked[pool.submit(self._ask, http, text, stopped)] = text
                    if not asked:
                        return
                    for future in wait(asked, return_when=FIRST_COMPLETED).done:
                        if answer := future.result():
                            yield asked.pop(future), answer
                        advance(1)
            finally:
                stopped.set()

    def _ask(
        self, http: Client, text: str, stopped: threading.Event
    ) -> Prediction | IsoglossError | None:
        """None if the run has ended meanwhile."""

        def attempt() -> Prediction | None:
            if not self._wait_for_turn(stopped):
                return None
            if not (reply := http.post(filled(self._request, text))).is_success:
                raise reply.error()
            if self._answer is None:
                return read_parse(_json(reply.body), text)
            return Prediction(answer_at(_json(reply.body), self._answer))

        try:
            return self._retries.run(attempt, stopped)
        except ShapeError as error:
            cause = f": its answer has another shape: {error}"
            fix = f"Expected {SHAPE}. For any other, give the path to the answer with --answer."
            fix = fix if self._answer is None else "Correct --answer."
        except RequestError as error:
            tried = f" after {error.tries} tries" if error.tries > 1 else ""
            cause, fix = f"{tried}: it {error}", _FIXES.get(error.fault, "See the server's log.")
            if error.reply:
                fix = _FIXES.get(error.reply.status, fix)
        return IsoglossError(f"The endpoint {self.address} failed on {shown(text)}{cause}.", fix)

    def _wait_for_turn(self, stopped: threading.Event) -> bool:
        with self._turn:
            if stopped.wait(max(self._next_start - time.monotonic(), 0)):
                return False
            self._next_start = time.monotonic() + self._gap
        return True


def _json(body: str) -> object:
    try:
        return parse_json(body)
    except (ValueError, IsoglossError):
        raise ShapeError("it is not JSON") from None
