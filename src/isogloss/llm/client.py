"""Sending many prompts at once, and paying for each only once.

Equal prompts make one call, and each answer goes into the cache as it arrives, so a run that was
stopped goes on where it ended. The cache goes by the address and the request, not the API key,
the timeout or the retries. Some servers silently cut a long prompt: an answer for which the server
counted far too few tokens gives a warning and is not cached.

A reasoning model may spend a short token limit on thinking. Once an answer shows this, prompts that
allow it are asked with room for thinking. If most answers still come back empty, the run stops.
"""

import hashlib
import json
import logging
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from isogloss.llm.answer_text import without_thinking
from isogloss.llm.cache import Cache
from isogloss.llm.endpoint import find_endpoint
from isogloss.llm.messages import Answer, Prompt, Stop, Usage
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import CONCURRENCY, THINKING_TOKENS, TIMEOUT, within
from isogloss.runtime.progress import step

if TYPE_CHECKING:
    from isogloss.llm.calls import Caller
    from isogloss.runtime.http import Client as HttpClient

#: Tokenizers spend more than this on each word, and on each character.
_LEAST_TOKENS_PER_WORD, _LEAST_TOKENS_PER_CHARACTER = 0.8, 0.1
#: No server's context is too small for this many characters.
_ALWAYS_FITS = 500
#: This many answers that are all thinking end the run, unless as many others were final.
_MOST_EMPTY = 5

#: A prompt as it was sent, with its answer.
_Call = tuple[Prompt, Answer]

_log = logging.getLogger(__name__)


class Client:
    """A model on an OpenAI-compatible server. Nothing is sent before `complete`.

    >>> client = Client("qwen3", base_url="http://localhost:11434/v1/")
    >>> client.address, client.usage.calls
    ('http://localhost:11434/v1', 0)
    """

    def __init__(
        self,
        model: str,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        cache: Cache | None = None,
        concurrency: int = CONCURRENCY,
        timeout: float = TIMEOUT,
        retries: int = 3,
        seed: int | None = 0,
        reasoning_effort: str | None = None,
    ) -> None:
        if not model.strip():
            raise IsoglossError("The model's name is empty.", "Name one with --llm.")
        within("concurrency", concurrency, 1, 256)
        within("timeout", timeout, 0.01, 86_400)
        within("retries", retries, 0)
        self.model = model
        self.usage = Usage()
        self._endpoint = find_endpoint(base_url, api_key)
        self._cache = cache
        self._concurrency = concurrency
        self._timeout = timeout
        self._retries = retries
        self._seed = seed
        self._effort = reasoning_effort
        self._warned_of_context = False
        self._thinks = False
        self._final_answers = self._empty_answers = 0

    @property
    def address(self) -> str:
        """Where prompts go, without credentials."""
        return self._endpoint.address

    def calls_needed(self, prompts: Sequence[Prompt]) -> int:
        """Return how many calls `complete` would make.

        >>> client = Client("qwen3", base_url="http://localhost:11434/v1")
        >>> client.calls_needed([Prompt("Servus"), Prompt("Servus"), Prompt("Pfiat di")])
        2
        """
        distinct = {self._key(prompt): prompt for prompt in prompts}
        return sum(self._cached(prompt) is None for prompt in distinct.values())

    def complete(self, prompts: Sequence[Prompt]) -> list[Answer]:
        """Return one answer for each prompt, in order. A failed call is an answer with `error`.

        Raises `IsoglossError` where no call can succeed. What arrived until then is cached.

        >>> Client("qwen3", base_url="http://localhost:11434/v1").complete([])
        []
        """
        keys = [self._key(prompt) for prompt in prompts]
        distinct = dict(zip(keys, prompts, strict=True))
        known = {key: answer for key, own in distinct.items() if (answer := self._cached(own))}
        self._final_answers += len(known)
        missing = {key: prompt for key, prompt in distinct.items() if key not in known}
        if missing:
            with step(f"Asking {self.model}", len(missing)) as advance:

                def arrived(key: str, answer: Answer) -> None:
                    known[key] = answer
                    advance(1)
                    self._stop_if_all_thinking(answer)

                self._ask(missing, arrived)
        answers = []
        for key in keys:
            answer = known[key]
            if missing.pop(key, None) is None and not answer.error:
                answer = replace(answer, cached=True)
                self.usage = self.usage.plus(answer)
            answers.append(answer)
        return answers

    def _ask(self, prompts: Mapping[str, Prompt], arrived: Callable[[str, Answer], None]) -> None:
        caller, waiting, stopped = self._caller, deque(prompts), threading.Event()
        results: SimpleQueue[str | Exception] = SimpleQueue()
        unrecorded: dict[str, list[_Call]] = {}
        # A call keeps its slot until its answer is stored, so a kill loses at most this many.
        slots = threading.Semaphore(self._concurrency)

        def work() -> None:
            while slots.acquire() and not stopped.is_set():
                try:
                    key = waiting.popleft()
                except IndexError:
                    return
                try:
                    unrecorded[key] = self._calls(http, prompts[key], stopped)
                    results.put(key)
                except Exception as error:
                    results.put(error)
                    stopped.set()

        with caller.connect() as http:
            try:
                # A thread pool would hold up Ctrl-C until its slowest call had ended.
                for _ in range(min(self._concurrency, len(prompts))):
                    threading.Thread(target=work, daemon=True).start()
                for _ in prompts:
                    if isinstance(result := results.get(), Exception):
                        raise result
                    for call in unrecorded[result]:
                        self._record(*call)
                    _, answer = unrecorded.pop(result)[-1]
                    arrived(result, answer)
                    slots.release()
            finally:
                stopped.set()
                slots.release(self._concurrency)
                for calls in unrecorded.copy().values():
                    for call in calls:
                        self._record(*call)

    def _calls(self, http: "HttpClient", prompt: Prompt, stopped: threading.Event) -> list[_Call]:
        """Ask once, or twice if thinking used up a limit that may grow."""
        sent = _with_room(prompt) if self._thinks else prompt
        answer = self._caller.ask(http, self._request(sent), stopped)
        if sent.may_think and answer.thought and answer.stop is Stop.CUT_OFF:
            self._thinks = True
            again = [] if stopped.is_set() else self._calls(http, prompt, stopped)
            return [(sent, answer), *again]
        return [(sent, _accept_rambling(sent, answer))]

    def _stop_if_all_thinking(self, answer: Answer) -> None:
        # A few hard prompts among many that were answered must not block each later run.
        self._final_answers += not answer.error
        self._empty_answers += answer.stop is Stop.CUT_OFF and not without_thinking(answer.raw)
        if (empty := self._empty_answers) >= _MOST_EMPTY and empty > self._final_answers:
            self._empty_answers = 0
            raise IsoglossError(
                f'{empty} answers came back empty, since "{self.model}" used up the token limit '
                "on thinking.",
                f"Raise --max-tokens (without it, thinking gets {THINKING_TOKENS:,} tokens), "
                "or lower --reasoning-effort.",
            )

    @cached_property
    def _caller(self) -> "Caller":
        from isogloss.llm.calls import Caller

        return Caller(self._endpoint, timeout=self._timeout, retries=self._retries)

    def _record(self, prompt: Prompt, answer: Answer) -> None:
        self.usage = self.usage.plus(answer)
        if not _was_shortened(prompt, answer):
            if self._cache is not None and not answer.error:
                self._cache.put(self._key(prompt), answer)
        elif not self._warned_of_context:
            self._warned_of_context = True
            _log.warning(
                "The LLM server read only %d tokens of a prompt of %d characters, so it seems to "
                "cut prompts. Such answers are not cached. Raise its context length (Ollama: "
                "OLLAMA_CONTEXT_LENGTH), or use fewer examples.",
                answer.prompt_tokens,
                prompt.size,
            )

    def _cached(self, prompt: Prompt) -> Answer | None:
        if self._cache is None:
            return None
        answer = self._cache.get(self._key(prompt))
        return self._cached(_with_room(prompt)) if answer is None and prompt.may_think else answer

    def _key(self, prompt: Prompt) -> str:
        # The address counts, since llama.cpp serves its one model under any name.
        parts = [self.address, self._request(prompt), *["may ramble"] * prompt.may_ramble]
        identity = json.dumps(parts, sort_keys=True)
        return hashlib.sha256(identity.encode()).hexdigest()

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        system = [{"role": "system", "content": prompt.system}] if prompt.system else []
        optional = {"seed": self._seed, "reasoning_effort": self._effort or None}
        return {
            "model": self.model,
            "messages": [*system, {"role": "user", "content": prompt.user}],
            "max_tokens": prompt.max_tokens,
            "temperature": float(prompt.temperature),
        } | {name: value for name, value in optional.items() if value is not None}


def _with_room(prompt: Prompt) -> Prompt:
    if not prompt.may_think:
        return prompt
    return replace(prompt, max_tokens=prompt.max_tokens + THINKING_TOKENS, may_think=False)


def _accept_rambling(prompt: Prompt, answer: Answer) -> Answer:
    rambled = answer.stop is Stop.CUT_OFF and len(without_thinking(answer.raw).split()) > 1
    return replace(answer, error=None) if prompt.may_ramble and rambled else answer


def _was_shortened(prompt: Prompt, answer: Answer) -> bool:
    if not answer.prompt_tokens or prompt.size <= _ALWAYS_FITS:
        return False
    return answer.prompt_tokens < max(
        _LEAST_TOKENS_PER_WORD * len(prompt.text.split()), _LEAST_TOKENS_PER_CHARACTER * prompt.size
    )
