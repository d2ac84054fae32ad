"""Runs the command line in forked processes, which get a real signal at a numbered moment.

A moment is a change to a file or folder, a write to a database or a step's progress. The imports
are paid for once, so a run costs only the command's own work.
"""

import gc
import importlib
import json
import os
import resource
import sqlite3
import sys
import tempfile
import traceback
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

import typer.main

from isogloss.cli import exit_status, main, terminal
from isogloss.nlu.files import train_file
from isogloss.workspace import Workspace

CHANGES = {"os.rename", "os.mkdir", "os.remove", "os.rmdir", "os.link", "os.chmod"}


def watch(request, log):
    numbers = count()

    def moment(name):
        os.write(log, f"{name}\n".encode())
        if next(numbers) == request["moment"]:
            if request["held"]:
                Path(request["held"]).write_text(str(os.getpid()))
            os.kill(os.getpid(), request["signal"])

    def audit(event, arguments):
        if event in CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            moment(event)

    class Connection(sqlite3.Connection):
        def __init__(self, place, **options):
            super().__init__(place, **options)
            self.moment = moment if str(place).endswith(".sqlite") else lambda name: None
            # So that even a small write reaches the file before it is committed.
            if self.moment is moment:
                super().execute("PRAGMA cache_size = 1")

        def execute(self, statement, *parameters):
            if not statement.startswith(("SELECT", "PRAGMA foreign", "PRAGMA busy")):
                self.moment(statement.split()[0])
            return super().execute(statement, *parameters)

        def executemany(self, statement, rows):
            def counted():
                for number, row in enumerate(rows, 1):
                    if number in (1, 10, 100, 1000):
                        self.moment("row")
                    yield row

            return super().executemany(statement, counted())

        def commit(self):
            self.moment("commit")
            super().commit()
            self.moment("committed")

    @contextmanager
    def step(description, total):
        moment(description)
        yield lambda amount: None
        moment(f"{description}, done")

    sqlite3.connect = partial(sqlite3.connect, factory=Connection)
    terminal._lines = step
    sys.addaudithook(audit)


def child(request, pipes):
    os.setsid()
    os.chdir(request["cwd"])
    os.environ.update(request["env"])
    tempfile.tempdir = None
    os.dup2(os.open(request["stdin"], os.O_RDONLY), 0)
    os.dup2(os.open(request["stdout"], os.O_WRONLY | os.O_APPEND), 1)
    os.dup2(pipes[0][1], 2)
    if request["size"] is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (request["size"],) * 2)
    if not request["exchange"]:
        sys.modules["isogloss.formats.drafts"]._exchanged = lambda *_: False
    sys.argv = ["isogloss", *request["arguments"]]
    watch(request, pipes[1][1])
    try:
        main()
    except SystemExit as stop:
        return stop.code or 0
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def run(request):
    pipes = os.pipe(), os.pipe()
    if not (pid := os.fork()):
        os._exit(child(request, pipes))
    texts = []
    for _, writing in pipes:
        os.close(writing)
    for reading, _ in pipes:
        with os.fdopen(reading, encoding="utf-8") as pipe:
            texts.append(pipe.read())
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    return {"status": status, "said": texts[0], "moments": texts[1].splitlines()}


def warm(standard, dialect):
    with Workspace.temporary("rw") as workspace:
        workspace.mine(standard, dialect, dialect="coast", lemmas=20, tagging="sample")
        workspace.add_labels(Path(standard).with_name("labels.tsv"), dialect="coast")
        workspace.judge()
        workspace.translator("coast", "rw").translate("kalamo")
    train_file(Path(standard).with_name("data.conll"), os.devnull, "de")
    for name in ("openpyxl", "jinja2", "httpx", "isogloss.stress.report.stress_test"):
        importlib.import_module(name)
    command = typer.main.get_command(exit_status.app)
    typer.main.get_command = lambda app: command


if __name__ == "__main__":
    warm(*sys.argv[1:])
    for line in sys.stdin:
        request = json.loads(line)
        for name in request["imports"]:
            importlib.import_module(name)
        gc.freeze()
        print(json.dumps(run(request)), flush=True)
