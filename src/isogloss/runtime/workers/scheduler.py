"""The connection to a Dask scheduler and, through it, to the workers.

This module waits for workers, checks that they have the same code and data as this machine, and
sends them a job's payload. Dask's own logging is silenced meanwhile, and each failure becomes one
error that says what to do.
"""

import logging
import re
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.extras import install_line
from isogloss.runtime.workers import remote

#: Seconds for which a scheduler may stay silent when it is first called, and at the end.
CONNECT_TIMEOUT = 10.0
#: Seconds to wait while there is no worker at all.
WORKER_TIMEOUT = 60.0
#: Seconds to wait for a scheduler that has fallen silent.
PATIENCE = 60.0
#: Seconds for a payload or a result to arrive.
_TRANSFER_TIMEOUT = 600.0
POLL = 0.5
SAME_EVERYWHERE = (
    'Install the same isogloss, libraries and spaCy model ("isogloss models install") '
    "on every machine, and restart the workers."
)

_log = logging.getLogger(__name__)
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\w:.%]+\]):(\d{1,5})", re.ASCII)


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """Open a `distributed.Client`. Closing it cancels all its tasks."""
    match = _ADDRESS.fullmatch(address)
    if not match or not 0 < int(match[1]) < 65536:
        raise IsoglossError(
            f'"{address}" is not the address of a Dask scheduler.',
            'Give it as "dask scheduler" prints it: tcp://HOST:PORT or tls://HOST:PORT.',
        )
    try:
        import dask.config
        import distributed
    except ImportError as error:
        raise IsoglossError(
            "--scheduler needs Dask, which is not installed.",
            f"Install it with: {install_line('cluster')}",
        ) from error
    with ExitStack() as stack:
        stack.enter_context(_silenced("distributed"))
        # A batch is meant to be large.
        large = {"distributed.admin.large-graph-warning-threshold": "1TB"}
        stack.enter_context(dask.config.set(large))
        client = _client(distributed, address)
        try:
            yield client
        finally:
            with suppress(OSError):
                client.close(timeout=CONNECT_TIMEOUT)


def lacks_code(error: object) -> bool:
    # Dask passes some errors on as a plain Exception that holds their repr.
    return isinstance(error, ImportError) or (
        type(error) is Exception and str(error).startswith(("ModuleNotFoundError", "ImportError"))
    )


@dataclass
class Scheduler:
    """A connected scheduler, and the versions that its workers must have."""

    client: Any
    address: str
    wanted: dict[str, str]
    needs: bytes
    had_workers: bool = False
    #: The jobs whose payloads may be on the workers.
    jobs: set[str] = field(default_factory=set)

    def workers(self) -> dict[str, int]:
        """Return each worker's number of threads, once there is a worker."""
        start = None
        while not (threads := self._threads()):
            if start is None:
                start = time.monotonic()
                message = "The scheduler at %s has no workers. Waiting up to %g seconds for one."
                _log.warning(message, self.address, WORKER_TIMEOUT)
            if time.monotonic() - start > WORKER_TIMEOUT:
                raise self._deserted()
            time.sleep(POLL)
        self.had_workers = True
        return threads

    def lacking(
        self, job: str, payload: bytes | None = None, to: list[str] | None = None
    ) -> list[str]:
        """Check the workers and hand them the payload, if given. Return those still without it."""
        answers = self.client.run(
            remote.receive,
            *(job, self.wanted, self.needs, payload),
            workers=to,
            on_error="return",
            callback_timeout=_TRANSFER_TIMEOUT,
        )
        for worker, answer in sorted(answers.items()):
            if lacks_code(answer):
                answer = "it has no isogloss, or an older one"
            # An OSError is from a worker that has just died, and Dask sees to its tasks.
            if not isinstance(answer, bool | OSError):
                cause = f"The worker at {worker} cannot do this job: {str(answer).rstrip('.')}."
                raise IsoglossError(cause, SAME_EVERYWHERE)
        return [worker for worker, answer in answers.items() if answer is False]

    def forget(self, jobs: list[str]) -> None:
        """Free the workers' memory, if they can still be reached."""
        self.jobs.difference_update(jobs)
        if jobs and self.client.status == "running":
            with suppress(OSError, CancelledError):
                self.client.run(
                    remote.forget, *jobs, on_error="ignore", callback_timeout=CONNECT_TIMEOUT
                )

    @contextmanager
    def faults_explained(self) -> Iterator[None]:
        try:
            yield
        except IsoglossError:
            raise
        except Exception as error:
            if self.client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise self._lost() from error

    def _threads(self) -> dict[str, int]:
        if self.client.status != "running":
            raise self._lost()
        return dict(self.client.nthreads(callback_timeout=PATIENCE))

    def _lost(self) -> IsoglossError:
        return IsoglossError(
            f"The connection to the scheduler at {self.address} was lost.",
            "Check that it runs, and run the command again.",
        )

    def _deserted(self) -> IsoglossError:
        if self.had_workers:
            return IsoglossError(
                f"Every worker of {self.address} has died or left, and none has come back.",
                "Their logs say why. If a task used up their memory, give them more.",
            )
        return IsoglossError(
            f"No worker has joined the scheduler at {self.address}.",
            f'Start some with "dask worker {self.address} --nworkers CORES --nthreads 1".',
        )


def _client(distributed: Any, address: str) -> Any:
    try:
        with warnings.catch_warnings():
            # Dask's table of versions has those that do not matter; `remote.receive` has the rest.
            warnings.simplefilter("ignore")
            return distributed.Client(
                address, timeout=CONNECT_TIMEOUT, set_as_default=False, name="isogloss"
            )
    except Exception as error:  # What answers at a wrong port can make Dask raise anything.
        reason = str(error.__cause__ or error).strip().rpartition("\n")[2]
        # Dask puts the connector's repr before the reason.
        reason = re.sub(r"^in <.*?>: ", "", reason)[:200] or "it timed out"
        fix = 'Check the address, and that "dask scheduler" runs there.'
        if address.startswith("tls:"):
            fix += " TLS also needs the certificates in Dask's settings, distributed.comm.tls."
        else:
            fix += " If it uses TLS, the address starts with tls://."
        raise IsoglossError(f"No Dask scheduler answers at {address} ({reason}).", fix) from error


@contextmanager
def _silenced(name: str) -> Iterator[None]:
    """Dask logs a traceback for each fault, which we put into words ourselves."""
    logger = logging.getLogger(name)
    handlers, propagate = logger.handlers, logger.propagate
    logger.handlers, logger.propagate = [logging.NullHandler()], False
    try:
        yield
    finally:
        logger.handlers, logger.propagate = handlers, propagate
