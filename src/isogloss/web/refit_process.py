"""Refitting the review's models while the server runs.

Each dialect under review has a worker process of low priority, since a thread would hold the GIL
and delay labels. Every few seconds the worker refits the model if enough labels have come in.
After a failure it rests for a minute, and labels are saved all the same.
"""

import logging
import os
import sys
import threading
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from isogloss.runtime.workers import ProcessPool

if TYPE_CHECKING:
    from isogloss.dictionary.review import Review

#: The seconds between two looks at the labels, and after a failure.
_PAUSE, _REST = 3.0, 60.0
#: This is not the lowest priority, because the process must get to free the file's lock.
_NICENESS = 10
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

_log = logging.getLogger(__name__)


class Refitters:
    """The workers of all dialects under review."""

    def __init__(self) -> None:
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._pools: dict[str, ProcessPool] = {}
        self._resting: set[str] = set()

    def watch(self, file: Path | None, dialect: str) -> bool:
        """Have the dialect refitted whenever that is due. Return whether a process can do it."""
        if file is None:
            return False
        with self._lock:
            if dialect not in self._pools:
                self._pools[dialect] = ProcessPool(
                    initializer=_lower_priority, environment=_ONE_THREAD, import_script=False
                )
                threading.Thread(target=self._repeat, args=(file, dialect), daemon=True).start()
        return dialect not in self._resting

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            for pool in self._pools.values():
                pool.kill()

    def _repeat(self, file: Path, dialect: str) -> None:
        while True:
            try:
                with self._lock:
                    # A program may end without closing its server.
                    if self._closed.is_set() or not threading.main_thread().is_alive():
                        return
                    running = self._pools[dialect].submit(_refit_if_due, file, dialect)
                running.result()
            except Exception as error:
                if self._closed.is_set():
                    return
                reason = "Its process has stopped." if isinstance(error, BrokenExecutor) else error
                message = "The model of %s did not refit. Labels are still saved. %s"
                _log.warning(message, dialect, reason)
                self._resting.add(dialect)
                self._closed.wait(_REST)
                self._resting.discard(dialect)
            self._closed.wait(_PAUSE)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with suppress(OSError):
            os.nice(_NICENESS)


@cache
def _review(file: Path, dialect: str) -> "Review":
    # The heavy imports come after the priority has been lowered.
    from isogloss.workspace import Workspace

    return Workspace.open(file).review(dialect)


def _refit_if_due(file: Path, dialect: str) -> None:
    review = _review(file, dialect)
    review.list_unmatched()
    if review.refit_due():
        review.refit()
