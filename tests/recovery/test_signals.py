"""The installed command, and signals from outside."""

import os
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

LAST_LINES = {signal.SIGINT: "Interrupted.\n", signal.SIGTERM: "Terminated.\n"}


def stop(process, number):
    """Ctrl-C goes to the whole group. Standard error ends only when every child has."""
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    said = process.stderr.read()
    assert process.wait() == (-number if number == signal.SIGKILL else 128 + number), said
    assert said.endswith(LAST_LINES.get(number, "")), said
    assert "Traceback" not in said and "leaked" not in said
    return said


@pytest.mark.parametrize("module", ["typer", "numpy", "numba"])
def test_ctrl_c_during_imports(start, module):
    command = "translate -w ws --from coast --to rw"
    process = start(command, {"PYTHONPROFILEIMPORTTIME": "1"}, stdin=subprocess.PIPE)
    assert any(line.split("|")[-1].strip().startswith(module) for line in process.stderr)
    os.killpg(process.pid, signal.SIGINT)
    said = [line for line in process.stderr if not line.startswith("import time:")]
    assert (process.wait(), said[-1:]) == (130, ["Interrupted.\n"])
    assert "Traceback" not in "".join(said)


def test_ctrl_c_ends_a_wait_that_python_cannot_break(start, place, litter, wait_for):
    """SQLite would wait a minute for the lock, and then report an error."""
    with closing(sqlite3.connect(place / "ws" / "isogloss.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        os.mkfifo(place / "pipe.tsv")
        process = start("add words pipe.tsv -w ws --dialect coast")
        (place / "pipe.tsv").write_bytes((place / "first.tsv").read_bytes())
        line = next(line for line in process.stderr if "Waiting" in line)
        assert "another command" in line
        assert stop(process, signal.SIGINT) == "Interrupted.\n"


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds workers in /proc")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_its_command(number, wait_for, tmp_path):
    script = tmp_path / "slow.py"
    script.write_text(
        "import time\n"
        "from isogloss.cli import exit_status, main\n"
        "from isogloss.runtime.workers import open_workers\n"
        "def work(**_):\n"
        "    with open_workers(2, None) as workers:\n"
        "        list(workers.map(time.sleep, [3600] * 4))\n"
        "if __name__ == '__main__':\n"
        "    exit_status.app = work\n"
        "    main()\n"
    )

    def workers():
        found = 0
        for entry in Path("/proc").glob("[0-9]*"):
            try:
                ours = os.getpgid(int(entry.name)) == process.pid
                found += ours and b"spawn_main" in (entry / "cmdline").read_bytes()
            except OSError:
                continue
        return found

    with subprocess.Popen(
        [sys.executable, script],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # They are then still busy with their imports.
        wait_for(lambda: workers() == 2)
        if number == signal.SIGINT:
            assert stop(process, number) == "Interrupted.\n"
        else:
            process.send_signal(number)
            process.stderr.read()
        wait_for(lambda: not workers())


@pytest.mark.parametrize(
    ("command", "number"),
    [
        ("judge -w ws --limit 30", signal.SIGKILL),
        ("translate lines.txt -w ws --from coast --to rw -o out.txt", signal.SIGKILL),
        ("translate lines.txt -w ws --from coast --to rw -o out.txt", signal.SIGINT),
    ],
)
def test_no_answer_is_paid_for_twice(start, run, server, place, state, litter, command, number):
    lines = (place / "coast.txt").read_text().splitlines(keepends=True)
    (place / "lines.txt").write_text("".join(lines[:30]))
    command, old = f"{command} --llm small --concurrency 3", state()
    answered, held, lock = [], threading.Semaphore(0), threading.Lock()

    def reply(text, request):
        with lock:
            if len(answered) < 11 + number:
                answered.append(text)
                return server.completion("yes", prompt_tokens=len(text))
        held.release()
        server.released.wait()
        return None

    server.reply = reply
    process = start(command, server.env)
    assert all(held.acquire(timeout=600) for _ in range(3))
    stop(process, number)
    assert state() == old
    server.requests.clear()
    server.reply = lambda text, request: server.completion("yes", prompt_tokens=len(text))
    run(command, env=server.env)
    asked = [request["messages"][-1]["content"] for request in server.requests]
    assert len(asked) == 30 - len(answered) and not set(asked) & set(answered)
    assert state() != old and not litter()
