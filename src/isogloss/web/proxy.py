"""A server that normalises dialect in front of a Rasa assistant or an OpenAI-style API.

The proxy rewrites the user's texts into the standard and passes the request on. For /model/parse it
maps the answer's offsets back onto the original; other answers return as they are. Rasa's button
commands, which start with a slash, are passed on unchanged.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from itertools import islice
from typing import Any

from fastapi import FastAPI, Request, Response

from isogloss.runtime.connection import Headers
from isogloss.runtime.options import PROXY_PORT
from isogloss.runtime.progress import step
from isogloss.translate import Translator
from isogloss.translate.detecting_translator import Standardiser
from isogloss.translate.normaliser.normalised_text import Normalised
from isogloss.translate.normaliser.normaliser import Normaliser
from isogloss.web.guards import Guards, PathRules, guarded_app
from isogloss.web.proxy_offsets import restored
from isogloss.web.proxy_openai import Place, embedded_texts, openai_error, user_texts
from isogloss.web.proxy_routes import CHAT, EMBEDDINGS, MODELS, PARSE, WEBHOOK, Route
from isogloss.web.proxy_stream import while_connected
from isogloss.web.responses import HttpError, json_answer
from isogloss.web.server import Listener
from isogloss.web.upstream import Upstream

#: The characters that one request has normalised before others get their turn.
_TURN = 2_000


def serve_proxy(
    url: str,
    translator: Standardiser,
    *,
    vocabulary: Iterable[str] = (),
    port: int = PROXY_PORT,
    guards: Guards | None = None,
    headers: Headers | None = None,
    timeout: float | None = None,
    on_ready: Callable[[str], object] | None = None,
) -> None:
    """Stand in front of `url` until Ctrl-C. `on_ready` gets the proxy's address.

    This example presses Ctrl-C as soon as the proxy is ready:

    >>> import signal
    >>> def stop(address):
    ...     print(address)
    ...     signal.raise_signal(signal.SIGINT)
    >>> translator = workspace.translator("bar", "de")
    >>> isogloss.serve_proxy("http://localhost:5005", translator, port=0, on_ready=stop)
    http://127.0.0.1:...
    """
    guards = guards or Guards()
    with Listener(guards, port) as listener:
        app = proxy_app(
            url, translator, vocabulary=vocabulary, guards=guards, headers=headers, timeout=timeout
        )
        listener.serve(app, on_ready)


def proxy_app(
    url: str,
    translator: Standardiser,
    *,
    vocabulary: Iterable[str] = (),
    guards: Guards | None = None,
    headers: Headers | None = None,
    timeout: float | None = None,
) -> FastAPI:
    """Return the proxy as an ASGI app, with its translator loaded.

    >>> app = proxy_app("http://localhost:5005", workspace.translator("bar", "de"))
    >>> [route.path for route in app.routes][:4]
    ['/', '/model/parse', '/webhooks/rest/webhook', '/v1/embeddings']
    """
    limits = guards or Guards()
    upstream = Upstream(url, headers, timeout, limits.token)
    normaliser = Normaliser(translator, vocabulary=vocabulary)
    _warm(normaliser)
    # The translator's caches are not made for several threads.
    worker = ThreadPoolExecutor(1, "normaliser")

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        worker.shutdown(wait=False, cancel_futures=True)
        await upstream.close()

    for_llms = PathRules(limits.largest_llm_body, error_answer=openai_error)
    paths = {route.path: for_llms for route in (EMBEDDINGS, CHAT, MODELS)}
    app = guarded_app(limits, lifespan, paths=paths | {PARSE.path: PathRules(token_in_body=True)})

    async def normalise(texts: list[str]) -> list[Normalised]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(worker, normaliser.normalise_many, texts)

    async def pass_on(
        route: Route, request: Request, body: dict[str, Any], places: list[Place]
    ) -> Response:
        """Normalise the texts at `places` in the body, and answer as the server does."""
        standard: dict[str, str] = {}
        for batch in _turns(dict.fromkeys(holder[key] for holder, key in places)):
            standard |= {done.source: done.text for done in await normalise(batch)}
        for holder, key in places:
            holder[key] = standard[holder[key]]
        return await upstream.ask(route, request, body)

    async def for_llm(
        route: Route, request: Request, find: Callable[[dict[str, Any]], Iterator[Place]]
    ) -> Response:
        body = await _json_object(request)
        places = list(find(body))
        limits.check_llm_texts([holder[key] for holder, key in places])
        return await while_connected(request.receive, pass_on(route, request, body, places))

    @app.get("/")
    async def health() -> Response:
        return json_answer({"status": "ok"})

    @app.post(PARSE.path)
    async def parse(request: Request) -> Response:
        body = await _json_object(request)
        text = limits.checked_text(body.get("text"))
        if request.query_params.get("emulation_mode"):
            cause = "The proxy answers only in Rasa's own shape."
            raise HttpError(400, cause, "Leave out emulation_mode.")
        if _is_command(text):
            return json_answer({**await upstream.parse(request, body), "text": text})
        [normalised] = await normalise([text])
        answer = await upstream.parse(request, {**body, "text": normalised.text})
        return json_answer(restored(answer, normalised))

    @app.post(WEBHOOK.path)
    async def webhook(request: Request) -> Response:
        body = await _json_object(request)
        text = limits.checked_text(body.get("message"), "message")
        places: list[Place] = [] if _is_command(text) else [(body, "message")]
        return await while_connected(request.receive, pass_on(WEBHOOK, request, body, places))

    @app.post(EMBEDDINGS.path)
    async def embeddings(request: Request) -> Response:
        return await for_llm(EMBEDDINGS, request, embedded_texts)

    @app.post(CHAT.path)
    async def chat(request: Request) -> Response:
        return await for_llm(CHAT, request, user_texts)

    # Chat front ends ask for this list before anything else.
    @app.get(MODELS.path)
    async def models(request: Request) -> Response:
        return await upstream.ask(MODELS, request)

    return app


def _is_command(text: str) -> bool:
    """Rasa reads /intent{"entity": "value"}, which buttons send, as a command."""
    return text.lstrip().startswith("/")


def _turns(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text)) >= _TURN:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


async def _json_object(request: Request) -> dict[str, Any]:
    try:
        body = json.loads(await request.body())
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise HttpError(400, "The body is no JSON object.", "Send one in UTF-8.")
    return body


def _warm(normaliser: Normaliser) -> None:
    """Normalise some unlisted words, so that no request waits for word lists or compilation."""
    own = normaliser.translator
    with step("Loading the translator", None):
        for translator in [own] if isinstance(own, Translator) else own.sampled.values():
            dialect = translator.dialect
            known = [*islice(dialect.table.to_standard, 20), *islice(dialect.known.by_variant, 20)]
            unlisted = [word + word[-2:] for word in known] or ["isoglossn"]
            translator.translate(" ".join(known + unlisted))
        normaliser.normalise("isoglossn")
