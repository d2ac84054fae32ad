"""What a stress test can ask: a model, a function, an endpoint, an LLM or a search.

Each answers texts one by one, so that one failure loses no other answer. Whatever a system says
about a text is treated as that text's intent.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import ClassVar, Protocol, TypeAlias, runtime_checkable

import numpy as np

from isogloss import limits
from isogloss.formats.json_text import parse_json
from isogloss.llm import Client, Prompt
from isogloss.llm.answer_text import without_thinking
from isogloss.llm.endpoint import find_endpoint
from isogloss.nlu import Prediction, Predictor
from isogloss.nlu.json_shapes import TEXT
from isogloss.nlu.predictor import predict_each
from isogloss.runtime import http
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import CONCURRENCY, TIMEOUT, within
from isogloss.runtime.progress import showing_progress, step
from isogloss.text import fold, words
from isogloss.text.jit import Array

#: A text with its answer, or with the reason why it has none.
Answered: TypeAlias = tuple[str, Prediction | IsoglossError]
_BATCH = 32
_ANSWER_TOKENS = 512


@runtime_checkable
class System(Protocol):
    @property
    def identity(self) -> object:
        """What must be the same for an interrupted run's answers to serve again; None for never."""

    def each(self, texts: Sequence[str]) -> Iterator[Answered]: ...


@dataclass(frozen=True)
class Batched:
    """A model that answers all texts at once, or none."""

    predictor: Predictor
    identity: ClassVar[None] = None

    def each(self, texts: Sequence[str]) -> Iterator[Answered]:
        return zip(texts, predict_each(self.predictor, texts), strict=True)


@dataclass(frozen=True)
class LlmSystem:
    """An LLM on the OpenAI-compatible server that `OPENAI_BASE_URL` names, with the user's prompt.

    A `prompt` with ``{text}`` in it is the user's message, and any other is the system message. Two
    answers are the same if they have the same words, whatever their case and punctuation.

    >>> isogloss.LlmSystem("qwen3", "Answer with one word: alarm, weather or other.").name
    'qwen3'
    """

    name: str
    prompt: str
    #: None is 512, with room on top for a model that thinks.
    max_tokens: int | None = None
    temperature: float = 0.0
    base_url: str | None = field(default=None, repr=False)
    concurrency: int = CONCURRENCY
    timeout: float = TIMEOUT
    reasoning_effort: str | None = None

    @property
    def identity(self) -> object:
        limit = self.max_tokens or _ANSWER_TOKENS
        effort = [self.reasoning_effort] if self.reasoning_effort else []
        return self.name, self.prompt, limit, self.temperature, self._client.address, *effort

    def each(self, texts: Sequence[str]) -> Iterator[Answered]:
        for batch in _batches(texts):
            answers = self._client.complete(list(map(self._prompt_for, batch)))
            for text, answer in zip(batch, answers, strict=True):
                said = " ".join(words(fold(without_thinking(answer.raw))) or [answer.raw.strip()])
                yield text, IsoglossError(answer.error) if answer.error else Prediction(said)

    def _prompt_for(self, text: str) -> Prompt:
        user, system = (
            (self.prompt.replace(TEXT, text), "") if TEXT in self.prompt else (text, self.prompt)
        )
        limit = self.max_tokens or _ANSWER_TOKENS
        return Prompt(user, system, limit, self.temperature, may_think=self.max_tokens is None)

    @cached_property
    def _client(self) -> Client:
        # With a seed, the second asking would hide the randomness that users meet.
        return Client(
            self.name,
            base_url=self.base_url,
            concurrency=self.concurrency,
            timeout=self.timeout,
            seed=None,
            reasoning_effort=self.reasoning_effort,
        )


@dataclass(frozen=True)
class SearchSystem:
    """A search by embeddings. Its answer is the `top` documents that come first, in any order.

    `name` is a sentence-transformers model, or with `base_url` one behind ``/embeddings`` there.

    >>> isogloss.SearchSystem("nomic-embed-text", ["Wetter", "Wecker"], top=1).documents
    ['Wetter', 'Wecker']
    """

    name: str
    documents: Sequence[str]
    top: int = 1
    base_url: str | None = field(default=None, repr=False)
    timeout: float = TIMEOUT

    def __post_init__(self) -> None:
        within("--top", self.top, 1)
        if len(set(self.documents)) <= self.top:
            cause = f"With no more than {self.top} distinct documents, every search finds them all."
            raise IsoglossError(cause, "Give more documents, one a line, or a lower --top.")

    @property
    def identity(self) -> object:
        return self.base_url and (self.name, self.base_url, self.top, list(self.documents))

    def each(self, texts: Sequence[str]) -> Iterator[Answered]:
        documents, vectors = self._index
        with self._embedder() as embed, step("Searching", len(texts)) as advance:
            for batch in _batches(texts):
                try:
                    scores = embed(batch) @ vectors.T
                except IsoglossError as error:
                    yield from ((text, error) for text in batch)
                    continue
                best = np.sort(np.argsort(-scores, kind="stable")[:, : self.top]).tolist()
                for text, rows in zip(batch, best, strict=True):
                    yield (
                        text,
                        Prediction(" | ".join(f"{at + 1}: {documents[at][:60]}" for at in rows)),
                    )
                advance(len(batch))

    @cached_property
    def _index(self) -> tuple[list[str], Array]:
        documents = list(dict.fromkeys(self.documents))
        with self._embedder() as embed, step("Embedding the documents"):
            return documents, np.vstack(list(map(embed, _batches(documents))))

    @contextmanager
    def _embedder(self) -> Iterator[Callable[[Sequence[str]], Array]]:
        if not self.base_url:
            yield self._from_model
            return
        server = find_endpoint(self.base_url, None, "/embeddings")
        client = http.Client(server, timeout=self.timeout, most_bytes=limits.REPLY.most)
        with closing(client):
            yield partial(self._from_server, client, server.address)

    def _from_model(self, texts: Sequence[str]) -> Array:
        from isogloss.retrieval.neural import ModelEmbedder

        with showing_progress(None):
            vectors: Array = ModelEmbedder(self.name).embed(texts)
        return vectors

    def _from_server(self, client: http.Client, address: str, texts: Sequence[str]) -> Array:
        def attempt() -> http.Reply:
            if not (reply := client.post({"model": self.name, "input": list(texts)})).is_success:
                raise reply.error()
            return reply

        failed = f"The embedding server {address}"
        try:
            reply = http.RetryPolicy(3).run(attempt, threading.Event())
        except http.RequestError as error:
            raise IsoglossError(f"{failed} {error}.", "Check its address and its log.") from None
        try:
            rows = sorted(parse_json(reply.body)["data"], key=lambda own: own.get("index", 0))
            vectors = np.array([own["embedding"] for own in rows], float).reshape(len(texts), -1)
        except (ValueError, IsoglossError, LookupError, TypeError, AttributeError):
            fix = 'Expected {"data": [{"embedding": [...]}, ...]}, with one for each text.'
            raise IsoglossError(f"{failed} answers in another shape.", fix) from None
        return np.asarray(
            vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
        )


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return (texts[at : at + _BATCH] for at in range(0, len(texts), _BATCH))
