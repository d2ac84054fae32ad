"""Running a function over a stream of tasks, in this process or in local ones.

`Workers` is the interface, which `cluster` also implements with Dask. Results come in the order of
the tasks, so they do not depend on the number of workers. Only two tasks for each worker are read
ahead, so memory does not grow with the input.
"""

import logging
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import MOST_WORKERS
from isogloss.runtime.workers.memory import return_freed_memory
from isogloss.runtime.workers.payload import NotReceivedError, Payload, pack
from isogloss.runtime.workers.process_pool import ProcessPool

Task = TypeVar("Task")
Result = TypeVar("Result")
#: What the results depend on besides the code, such as "tagger", and how to find out its version.
Needs = Mapping[str, Callable[[], str]]

#: In a local worker, the payload of its job.
_latest: dict[str, Payload] = {}
#: Set in a local worker, which runs no code but ours.
IS_LOCAL_WORKER = threading.Event()


@dataclass(frozen=True, slots=True)
class Workers:
    #: Without one, the work is done in this process.
    executor: Executor | None = None
    count: int = 1
    #: A cluster is used because the user named it, however small the job.
    remote: bool = False

    @property
    def is_alone(self) -> bool:
        return self.executor is None and not self.remote

    def unless(self, small: bool) -> "Workers":
        """Work in this process if the job is too `small` to pay for starting local ones."""
        return ALONE if small and not self.remote else self

    def restart(self) -> None:
        """End the local processes between two steps, to free the memory of the first."""
        if isinstance(self.executor, ProcessPool):
            self.executor.shutdown()
        return_freed_memory()

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Yield the results in order. Unlike `Executor.map`, this reads only a few tasks ahead."""
        if self.executor is None:
            yield from map(work, tasks)
            return
        pending: deque[Future[Result]] = deque()
        with _deaths_explained():
            for task in tasks:
                pending.append(self.executor.submit(work, task))
                if len(pending) > 2 * self.count:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()

    def map_built(
        self, build: Callable[[], Callable[[Task], Result]], tasks: Iterable[Task]
    ) -> Iterator[Result]:
        """As `map`, for work that holds something large. Each worker calls `build` once for it."""
        if self.executor is None:
            yield from map(build(), tasks)
            return
        job, payload = uuid4().hex, pack(build)
        # A pool cannot address one process. So the first tasks carry the payload, and a process
        # that has had none hands its task back.
        carrying = self.count

        def addressed() -> Iterator[tuple[str, bytes | None, Task]]:
            nonlocal carrying
            for task in tasks:
                carrying -= 1
                yield job, payload if carrying >= 0 else None, task

        for result in self.map(_run, addressed()):
            if isinstance(result, NotReceivedError):
                carrying = self.count
                with _deaths_explained():
                    result = self.executor.submit(_run, (job, payload, result.args[0])).result()
            yield result

    def map_shared(
        self, build: Callable[[], Callable[[Task], Result]], tasks: Iterable[Task]
    ) -> Iterator[Result]:
        """As `map_built`, for work that frees the GIL. On this machine, threads share one copy."""
        if self.remote or self.executor is None:
            yield from self.map_built(build, tasks)
            return
        with ThreadPoolExecutor(self.count) as threads:
            yield from Workers(threads, self.count).map(build(), tasks)


ALONE = Workers()


def ready(work: Callable[[Task], Result]) -> Callable[[], Callable[[Task], Result]]:
    """Wrap work that is large but needs no building, so that `map_built` takes it."""
    return partial(_itself, work)


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    """Open `count` local workers. With a count of one, the work stays in this process."""
    if count == 1:
        yield ALONE
        return
    with ProcessPool(count, initializer=_start_worker) as pool:
        yield Workers(pool, count)


def _itself(work: Callable[[Task], Result]) -> Callable[[Task], Result]:
    return work


def _run(addressed: tuple[str, bytes | None, Any]) -> Any:
    job, packed, task = addressed
    if job not in _latest:
        if packed is None:
            return NotReceivedError(task)
        _latest.clear()
        _latest[job] = Payload(packed)
    return _latest[job].work(task)


@contextmanager
def _deaths_explained() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise IsoglossError(
            "A worker process ended early: it ran out of memory, was killed or did not start.",
            'Give fewer --workers. In a script, put the call under if __name__ == "__main__".',
        ) from error


def _start_worker() -> None:
    IS_LOCAL_WORKER.set()
    # Only the parent speaks to the user.
    logging.disable(logging.WARNING)
