"""Listening on a port until the user stops it."""

import errno
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self

import uvicorn
from starlette.types import ASGIApp

from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import within
from isogloss.web.guards import Guards

#: How long requests under way may take once the server is told to stop, in seconds.
_GRACE = 5


class Listener:
    """Takes the port at once, so that a busy one is reported early. Port 0 means any free one."""

    def __init__(self, guards: Guards, port: int) -> None:
        within("The port", port, 0, 65_535)
        self._socket = _bound(guards.host, port)
        host = f"[{guards.host}]" if ":" in guards.host else guards.host
        self.url = f"http://{host}:{self._socket.getsockname()[1]}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def serve(self, app: ASGIApp, on_ready: Callable[[str], object] | None = None) -> None:
        """Answer until Ctrl-C. `on_ready` gets the server's address once it answers."""
        server = _Server(app, lambda: on_ready(self.url) if on_ready else None)
        # uvicorn raises the signal again once it has shut down.
        with suppress(KeyboardInterrupt):
            server.run([self._socket])

    @contextmanager
    def serving(self, app: ASGIApp) -> Iterator[str]:
        """Answer in a thread for the length of the block, which gets the address."""
        ready = threading.Event()
        server = _Server(app, ready.set)
        thread = threading.Thread(target=server.run, args=([self._socket],), daemon=True)
        thread.start()
        try:
            while not ready.wait(0.05):
                if not thread.is_alive():
                    raise IsoglossError("The server did not start.", "See the messages above.")
            yield self.url
        finally:
            server.should_exit = True
            thread.join()


class _Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, on_ready: Callable[[], object]) -> None:
        config = uvicorn.Config(
            app,
            # An access log would hold each ?token=.
            access_log=False,
            log_config=None,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_GRACE,
        )
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_ready()


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            fix = "Stop the program that has it, or choose another with --port."
            raise IsoglossError(f"Port {port} is in use.", fix) from None
        if code == errno.EACCES:
            fix = "Choose one above 1023 with --port."
            raise IsoglossError(f"You may not listen on port {port}.", fix) from None
        fix = "Give --host one of this machine's addresses, without a port."
        raise IsoglossError(f'There is no way to listen on "{host}".', fix) from None
    # asyncio sets this only on sockets that name their protocol; without it an answer waits 40 ms.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return bound
