"""Passing a stream on as it arrives, and ending work for a client that has left."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping

from anyio import CancelScope
from fastapi import Response
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send


async def while_connected(receive: Receive, work: Awaitable[Response | None]) -> Response:
    """Await `work`, and cancel it if the client leaves, so that no model writes for nobody."""
    answer = None
    with CancelScope() as scope:

        async def watch() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            scope.cancel()

        watcher = asyncio.create_task(watch())
        try:
            answer = await work
        finally:
            watcher.cancel()
    # Nobody reads this status, which is nginx's for a client that left.
    return answer or Response(status_code=499)


class Stream(StreamingResponse):
    """Sends each chunk at once, and calls `close` however the stream ends."""

    def __init__(
        self,
        chunks: AsyncIterator[bytes],
        status: int,
        headers: Mapping[str, str],
        close: Callable[[], Awaitable[None]],
    ) -> None:
        # nginx in front of the proxy would otherwise collect the chunks.
        super().__init__(chunks, status, {**headers, "X-Accel-Buffering": "no"})
        self._close = close

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await while_connected(receive, self.stream_response(send))
        finally:
            await self._close()
