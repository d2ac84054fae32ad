"""Simulated reviewers, who make the review page's calls over HTTP."""

import asyncio
import random
import secrets
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any

import httpx

from isogloss.runtime.errors import IsoglossError

_QUEUES = ("frequency", "likeliest", "least-sure")
#: As in review.js.
_AHEAD, _BATCH, _PROGRESS_SECONDS = 15, 20, 1.0


@dataclass(frozen=True, slots=True)
class Confirmed:
    stage: str
    #: When the key was pressed, which may be before the client was free to send it.
    start: float
    end: float


async def label_together(
    address: str, reviewers: int, pause: float, seconds: float, stage: Callable[[], str]
) -> list[Confirmed]:
    """Let each reviewer label about every `pause` seconds, until time is up or `stage` is ""."""
    confirmed: list[Confirmed] = []
    now, end = stage(), time.perf_counter() + seconds

    async def review(number: int, client: httpx.AsyncClient) -> None:
        draw, asked = random.Random(number), 0.0
        wanted = {"queue": _QUEUES[number % len(_QUEUES)], "limit": _AHEAD + _BATCH}
        items = (await _call(client, "/next", wanted))["items"]
        pressed = time.perf_counter()
        while now and items:
            pressed = pressed + draw.uniform(0.5, 1.5) * pause if pause else time.perf_counter()
            await asyncio.sleep(max(0.0, pressed - time.perf_counter()))
            item, during = items.pop(0), now
            label = draw.choices(("yes", "inflected", "no"), (11, 7, 82))[0]
            pair = {"lemma": item["lemma"], "variant": item["variant"]}
            await _call(client, "", pair | {"label": label, "request": secrets.token_hex(16)})
            if during:
                confirmed.append(Confirmed(during, pressed, time.perf_counter()))
            if len(items) < _AHEAD:
                items = (await _call(client, "/next", wanted))["items"]
            if time.perf_counter() - asked >= _PROGRESS_SECONDS:
                await _call(client, "/progress")
                asked = time.perf_counter()

    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(_client(address, n)) for n in range(reviewers)]
        everyone = asyncio.gather(*(review(*numbered) for numbered in enumerate(clients)))
        while now and not (await asyncio.wait([everyone], timeout=0.5))[0]:
            now = await asyncio.to_thread(stage) if time.perf_counter() < end else ""
        await everyone
    return confirmed


def _client(address: str, number: int) -> httpx.AsyncClient:
    headers = {"X-Isogloss-Reviewer": f"reviewer-{number}"}
    return httpx.AsyncClient(base_url=address, headers=headers, timeout=120, trust_env=False)


async def _call(client: httpx.AsyncClient, path: str, body: object = None) -> Any:
    try:
        answer = await client.request("POST" if body else "GET", f"/api/labels{path}", json=body)
    except httpx.HTTPError as error:
        raise IsoglossError(f"The server did not answer: {error!r}.", "Run it again.") from error
    if not answer.is_success:
        raise IsoglossError(f"The server refused a call: {answer.text}", "Check the disk.")
    return answer.json()
