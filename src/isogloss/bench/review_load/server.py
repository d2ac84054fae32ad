"""A workbench in a process of its own, so that the reviewers take none of its time."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from isogloss.runtime.errors import IsoglossError


@contextmanager
def server_process(folder: Path) -> Iterator[tuple["subprocess.Popen[bytes]", str]]:
    """Run `isogloss serve` on a free loopback port, and yield its process and its address."""
    # -P keeps modules in the current folder from being imported.
    command = [sys.executable, "-P", "-m", "isogloss", "serve", "-w", str(folder), "--port", "0"]
    with tempfile.TemporaryDirectory() as logs, (log := Path(logs, "log")).open("wb") as output:
        # With a token from the environment, the server would refuse these reviewers.
        plain = {name: value for name, value in os.environ.items() if name != "ISOGLOSS_TOKEN"}
        process = subprocess.Popen(command, stderr=output, env=plain)
        try:
            while not (found := re.search(rb"(http://[\d.]+:\d+)/", log.read_bytes())):
                if process.poll() is not None:
                    raise IsoglossError("The server did not start.", log.read_text("utf-8"))
                time.sleep(0.05)
            yield process, found[1].decode()
        finally:
            process.terminate()
            process.wait()
