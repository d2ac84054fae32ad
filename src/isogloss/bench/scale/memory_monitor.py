"""Running a job in a fresh process, and watching the memory of it and all its children."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import TypeVar

import psutil

from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.workers import ProcessPool

Result = TypeVar("Result")

_PAUSE = 0.05
#: Listing the children costs far more than asking for their memory.
_READINGS_PER_LISTING = 20


@dataclass(slots=True)
class Memory:
    #: The time, and the sum of resident bytes. Shared libraries count once for each process.
    readings: list[tuple[float, int]] = field(default_factory=list)

    def watch(self, pid: int, is_done: Callable[[], bool]) -> None:
        family = [root := psutil.Process(pid)]
        while not is_done():
            if len(self.readings) % _READINGS_PER_LISTING == 0:
                with suppress(psutil.Error):
                    family = [root, *root.children(recursive=True)]
            self.readings.append((time.time(), sum(map(_resident, family))))
            time.sleep(_PAUSE)

    def peak(self, start: float = 0, end: float = math.inf) -> int | None:
        """Return the highest reading between two times, in megabytes."""
        sizes = [size for moment, size in self.readings if start <= moment <= end]
        return round(max(sizes) / 1e6) if sizes else None


def fresh(job: Callable[[], Result], memory: Memory | None = None) -> Result:
    with ProcessPool() as pool:
        pid = pool.submit(os.getpid).result()
        running = pool.submit(job)
        if memory:
            memory.watch(pid, running.done)
        return running.result()


def command(arguments: list[str], memory: Memory) -> None:
    """Run a command of isogloss."""
    line = [sys.executable, "-m", "isogloss", *arguments]
    with TemporaryFile() as said:
        with subprocess.Popen(line, stdout=said, stderr=said) as process:
            memory.watch(process.pid, lambda: process.poll() is not None)
        if process.returncode:
            said.seek(0)
            message = said.read().decode(errors="replace").strip()
            raise IsoglossError(f"isogloss {arguments[0]} failed.", message)


def _resident(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0
