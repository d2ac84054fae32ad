"""Workers on an existing Dask cluster.

No worker gets a task's payload before it has shown that it would give this machine's results.
One that joins later fails its first task for want of the payload, and is then treated likewise.
"""

import logging
import operator
import pickle
import pkgutil
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any
from uuid import uuid4

from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.workers import remote
from isogloss.runtime.workers.payload import NotReceivedError, pack
from isogloss.runtime.workers.pool import Needs, Result, Task, Workers, ready
from isogloss.runtime.workers.scheduler import (
    PATIENCE,
    POLL,
    SAME_EVERYWHERE,
    Scheduler,
    connected,
    lacks_code,
)

_log = logging.getLogger(__name__)


@contextmanager
def cluster(address: str, needs: Needs) -> Iterator[Workers]:
    with connected(address) as client:
        wanted = remote.installed() | remote.versions_of(needs)
        scheduler = Scheduler(client, address, wanted, pack(dict(needs)))
        with scheduler.faults_explained():
            threads = scheduler.workers()
            scheduler.lacking(uuid4().hex)
        if max(threads.values()) > 1:
            _log.info(
                "A worker does one task at a time, whatever its threads. "
                'To use all cores: "dask worker --nworkers CORES --nthreads 1".'
            )
        try:
            yield _Cluster(count=len(threads), remote=True, scheduler=scheduler)
        finally:
            scheduler.forget(list(scheduler.jobs))


class _Job:
    """Runs one function over a stream of tasks."""

    def __init__(self, scheduler: Scheduler, payload: bytes) -> None:
        self._scheduler, self._payload, self._name = scheduler, payload, uuid4().hex
        #: Each future, with its packed task.
        self._pending: deque[tuple[Any, bytes]] = deque()
        self._numbers = count()
        self._workers: set[str] = set()
        self._looked = 0.0

    def results(self, tasks: Iterable[Any]) -> Iterator[Any]:
        scheduler = self._scheduler
        scheduler.jobs.add(self._name)
        try:
            with scheduler.faults_explained():
                self._look()
            for task in tasks:
                self._pending.append(self._submitted(pack(task)))
                while len(self._pending) > 2 * len(self._workers):
                    yield self._next()
            while self._pending:
                yield self._next()
        finally:
            # Dask drops a task once nothing refers to it.
            while self._pending:
                self._pending.pop()[0].release()
            scheduler.forget([self._name])

    def _submitted(self, task: bytes) -> tuple[Any, bytes]:
        from dask.task_spec import Task as Call

        # By name, because the scheduler needs no isogloss, and a worker without it would crash.
        run = Call(None, pkgutil.resolve_name, f"{remote.__name__}:{remote.run.__name__}")
        key = ("isogloss-" + self._name, next(self._numbers))
        with self._scheduler.faults_explained():
            future = self._scheduler.client.submit(operator.call, run, self._name, task, key=key)
        return future, task

    def _next(self) -> Any:
        with self._scheduler.faults_explained():
            while (packed := self._packed(self._pending[0][0])) is None:
                pass
        self._pending.popleft()[0].release()
        result = pickle.loads(packed)
        if isinstance(result, IsoglossError):
            raise result
        return result

    def _packed(self, future: Any) -> bytes | None:
        """Return the packed result, or None if it is not there yet."""
        from distributed import KilledWorker

        if self._is_time_to_look():
            self._look()
        try:
            error = future.exception(timeout=POLL)
            if error is None:
                packed: bytes = future.result(timeout=PATIENCE)
                return packed
        except TimeoutError:
            return None
        if isinstance(error, KilledWorker | MemoryError):
            raise IsoglossError(
                "A task has killed each worker that tried it, or used up its memory.",
                "The workers' logs say why. Give each more memory, with --memory-limit.",
            ) from error
        # The error may come from a worker that has just joined. Checking it shows the real fault.
        self._deliver()
        if lacks_code(error):
            raise IsoglossError(f"A worker cannot do this job: {error}.", SAME_EVERYWHERE)
        if not isinstance(error, NotReceivedError):
            raise error
        # `Future.retry` can overwrite the news that a quick task has finished.
        for place, (other, task) in enumerate(list(self._pending)):
            if other.status == "error" and isinstance(other.exception(), NotReceivedError):
                other.release()
                self._pending[place] = self._submitted(task)
        return None

    def _is_time_to_look(self) -> bool:
        return time.monotonic() - self._looked > POLL

    def _look(self) -> None:
        workers = set(self._scheduler.workers())
        if workers - self._workers:
            self._deliver()
        self._workers, self._looked = workers, time.monotonic()

    def _deliver(self) -> None:
        if lacking := self._scheduler.lacking(self._name):
            self._scheduler.lacking(self._name, self._payload, lacking)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Cluster(Workers):
    scheduler: Scheduler

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        return self.map_built(ready(work), tasks)

    def map_built(
        self, build: Callable[[], Callable[[Task], Result]], tasks: Iterable[Task]
    ) -> Iterator[Result]:
        return _Job(self.scheduler, pack(build)).results(tasks)
