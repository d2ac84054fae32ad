"""What the manual takes for granted: a shell in a clone, a mined workspace and servers."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from isogloss.languages.models import find_model

WARM = Path(__file__).with_name("warm.py")
# The script that writes the reference also checks that it is current.
sys.path.append(str(Path(__file__).parents[2] / "tools"))


@pytest.fixture(scope="package")
def mined(tmp_path_factory):
    """Where `environment` leaves the workspace `ws` that docs/dictionaries.md begins with."""
    return tmp_path_factory.mktemp("mined") / "ws"


@pytest.fixture(scope="package")
def environment(examples, mined):
    """With `isogloss` and `python` on its path. See warm.py."""
    if not (hasattr(os, "fork") and shutil.which("bash")):
        pytest.skip("the manual's commands are written for a POSIX shell")
    if not (find_model("de") and find_model("en")):
        pytest.skip("spaCy's models are not installed")
    # pytest's folders are too long for a socket's address.
    with tempfile.TemporaryDirectory() as folder:
        address = f"{folder}/socket"
        for name in ("isogloss", "python"):
            call = shlex.join([sys.executable, "-IS", str(WARM), "call", address, name])
            Path(folder, name).write_text(f'#!/bin/sh\nexec {call} "$@"\n', "utf-8")
            Path(folder, name).chmod(0o755)
        path = os.pathsep.join([folder, str(Path(sys.executable).parent), os.environ["PATH"]])
        own = {name: value for name, value in os.environ.items() if "OPENAI" not in name}
        # A fork has no threads, and macOS's libraries refuse one unless they are told.
        own |= {"PATH": path, "OMP_NUM_THREADS": "1", "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES"}
        command = [sys.executable, WARM, "serve", address, mined]
        with subprocess.Popen(
            command, cwd=examples.parent, env=own, stdout=subprocess.PIPE
        ) as warm:
            try:
                assert warm.stdout.readline() == b"ready\n"
                yield own
            finally:
                warm.kill()


class Others(BaseHTTPRequestHandler):
    """An LLM that agrees, and an assistant that knows one intent."""

    def do_POST(self):
        text = json.loads(self.rfile.read(int(self.headers["Content-Length"]))).get("text")
        answer = {"choices": [{"message": {"content": "yes"}, "finish_reason": "stop"}]}
        if self.path == "/model/parse":
            answer = {"text": text, "intent": {"name": "get_weather"}, "entities": []}
        body = json.dumps(answer).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="package")
def others():
    with ThreadingHTTPServer(("127.0.0.1", 0), Others) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
