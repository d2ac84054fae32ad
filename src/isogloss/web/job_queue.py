"""The queues in which the workbench's slow requests wait for a worker process.

Fitting and parsing would hold the GIL in a thread, and so delay every label. Each queue therefore
has a process of its own, which starts on first use and keeps its models between jobs. If it dies,
only the job that it was doing fails. A full queue refuses further requests at once.
"""

import asyncio
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from isogloss.runtime.workers import ProcessPool
from isogloss.web.jobs import run_job
from isogloss.web.responses import HttpError

MOST_WAITING = 32


class JobQueue:
    """Runs the methods of `web.jobs.Jobs` one after another, in one process."""

    def __init__(self, workspace: Path | None) -> None:
        self._workspace = str(workspace.absolute()) if workspace else ""
        # A script may call `serve` at its top level, and must not run a second time.
        self._pool = ProcessPool(import_script=False)
        self._turn = asyncio.Lock()
        self._waiting, self._closed = 0, False

    async def run(self, job: str, **arguments: object) -> Any:
        if self._waiting >= MOST_WAITING:
            raise HttpError(503, "The server is busy.", "Try again soon.", {"Retry-After": "5"})
        self._waiting += 1
        try:
            async with self._turn:
                if not self._closed:
                    with suppress(BrokenExecutor):
                        running = self._pool.submit(run_job, self._workspace, job, arguments)
                        return await asyncio.wrap_future(running)
        finally:
            self._waiting -= 1
        raise HttpError(503, "The process that does this work has stopped.", "Try again.")

    def close(self) -> None:
        self._closed = True
        self._pool.kill()


class JobQueues:
    """There are several, so that a first fit or a mining holds up no other kind of request."""

    def __init__(self, workspace: Path | None) -> None:
        self._all = [JobQueue(workspace) for _ in range(5)]
        self.models, self.rules, self.figures, self.lessons, self.data = self._all

    def close(self) -> None:
        for queue in self._all:
            queue.close()
