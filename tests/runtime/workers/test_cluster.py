"""A real `dask scheduler` and real `dask worker` processes, all on loopback."""

import bz2
import importlib
import json
import logging
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from html import escape
from pathlib import Path

import pytest
from typer.testing import CliRunner

import isogloss
from isogloss import IsoglossError, Perturber, Workspace, perturb_file
from isogloss.cli import app
from isogloss.formats import read_utterances, write_utterances
from isogloss.formats.batches import batched
from isogloss.languages.models import find_model
from isogloss.runtime.workers import open_workers, processes, remote, scheduler

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")
needs_parser = pytest.mark.skipif(not find_model("de"), reason="spaCy's German model is missing")

#: Tasks, in a module that the workers can import.
TASKS = """
import os, signal, time
from pathlib import Path
from isogloss.runtime.errors import CutShortError
from isogloss.runtime.workers import remote

builds = 0

def counting_builds(ballast):
    global builds
    builds += 1
    return lambda task: (task, os.getpid(), builds)

def refuse(task):
    raise CutShortError("It ends.", "x" * 50_000, file="a.txt", line=task)

def die(task):
    os.kill(os.getpid(), signal.SIGKILL)

def wait_at(gate):
    Path(f"{gate}.reached").touch()
    while not Path(gate).exists():
        time.sleep(0.02)

def trap(folder):
    # The first worker to do a real task says so, and holds it until it is killed.
    run = remote.run
    def trapped(job, task):
        try:
            os.mkdir(f"{folder}/sprung")
        except FileExistsError:
            return run(job, task)
        os.mkdir(f"{folder}/sprung/{os.getpid()}")
        time.sleep(3600)
    remote.run = trapped

def payloads():
    return len(remote._payloads)
"""


def until(condition):
    deadline = time.monotonic() + 600
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


class Cluster:
    """Its processes run in an empty folder, so that the user's relative paths mean nothing."""

    def __init__(self, folder, tasks):
        self.folder, self.tasks, self.started = folder, tasks, []
        (folder / "bare/isogloss").mkdir(parents=True)
        (folder / "bare/isogloss/__init__.py").write_text("raise ModuleNotFoundError('isogloss')")
        self.bare = str(folder / "bare")

    def __enter__(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self._start(
            *("scheduler", "--port", "0", "--scheduler-file", file),
            PYTHONPATH=self.bare,
            DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="1",
        )

        def address():
            assert self.scheduler.poll() is None
            with suppress(OSError, ValueError):
                return json.loads(file.read_text())["address"]

        self.address = until(address)
        self.client = distributed.Client(self.address, timeout=120, set_as_default=False)
        return self

    def __exit__(self, *_):
        self.client.close()
        for process in self.started:
            process.kill()
            process.wait()

    def add_worker(self, threads=1, **environment):
        before = set(self.client.nthreads())
        worker = self._start(
            *("worker", self.address, "--no-nanny", "--nthreads", threads, "--memory-limit", 0),
            *("--local-directory", self.folder),
            **{"PYTHONPATH": str(Path(self.tasks.__file__).parent)} | environment,
        )
        until(lambda: worker.poll() is not None or set(self.client.nthreads()) - before)
        assert worker.poll() is None
        return worker

    def kill(self, pid):
        before = len(self.client.nthreads())
        os.kill(pid, signal.SIGKILL)
        until(lambda: len(self.client.nthreads()) < before)

    def with_two_workers(self):
        while (count := len(self.client.nthreads())) < 2:
            self.add_worker(threads=count + 1)
        return self

    def _start(self, *arguments, **environment):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        if outer := os.environ.get("PYTHONPATH"):
            environment["PYTHONPATH"] += os.pathsep + outer
        with (self.folder / f"{len(self.started)}.log").open("wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *map(str, arguments), *local],
                cwd=self.folder,
                env=os.environ | environment,
                stdout=log,
                stderr=log,
            )
        self.started.append(process)
        return process


@pytest.fixture(scope="module")
def tasks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tasks")
    (folder / "cluster_tasks.py").write_text(TASKS)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setattr(scheduler, "CONNECT_TIMEOUT", 120)
        yield importlib.import_module("cluster_tasks")


@pytest.fixture(scope="module")
def shared(tmp_path_factory, tasks):
    with Cluster(tmp_path_factory.mktemp("cluster"), tasks) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared):
    return shared.with_two_workers()


@pytest.fixture
def submitted(monkeypatch):
    """The number of tasks of each job that went to the cluster."""
    jobs, submit = {}, distributed.Client.submit

    def counted(*arguments, key):
        jobs[key[0]] = key[1] + 1
        return submit(*arguments, key=key)

    monkeypatch.setattr(distributed.Client, "submit", counted)
    return jobs


def mined(folder, **options):
    with Workspace.open(folder, language="de") as workspace:
        workspace.mine("de.txt", "bar.txt", dialect="bar", seed=3, **options)
    with closing(sqlite3.connect(folder / "isogloss.sqlite")) as database:
        tables = ("corpora", "words", "contexts", "lemmas", "candidates", "corpus_sentences")
        return {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in tables}


def test_mining_is_the_same_when_a_worker_is_killed_with_a_task(
    cluster, tasks, examples, tmp_path, monkeypatch, submitted
):
    monkeypatch.chdir(examples)
    options = {"ranking": "levenshtein", "tagging": "sample"}
    alone = mined(tmp_path / "alone", **options)
    assert all(alone.values()) and not submitted
    cluster.client.run(tasks.trap, str(tmp_path))
    with ThreadPoolExecutor() as thread:
        job = thread.submit(mined, tmp_path / "shared", scheduler=cluster.address, **options)
        until(lambda: job.done() or list(tmp_path.glob("sprung/*")))
        assert not job.done(), job.result()
        cluster.kill(int(next(tmp_path.glob("sprung/*")).name))
        assert job.result() == alone
    # Two counts, tagging and the search.
    assert len(submitted) >= 4


def test_mining_by_spelling_is_the_same(cluster, examples, tmp_path, monkeypatch, submitted):
    monkeypatch.chdir(examples)
    monkeypatch.setattr("isogloss.dictionary.mine.candidates._BATCH", 40)
    shared = mined(tmp_path / "shared", lemmas=200, scheduler=cluster.address)
    assert shared == mined(tmp_path / "alone", lemmas=200)
    assert len(submitted) >= 3 and 5 in submitted.values()


def test_a_multistream_dump_is_unpacked_on_the_workers(
    cluster, examples, tmp_path, monkeypatch, submitted
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("isogloss.formats.multistream.PART_BYTES", 1000)
    monkeypatch.setattr("isogloss.dictionary.mine.passes.SMALL_CHARACTERS", 0)
    monkeypatch.setattr(
        "isogloss.dictionary.mine.passes.batched", partial(batched, characters=2000)
    )
    lines = (examples / "bar.txt").read_text("utf-8").splitlines()
    pages = [f"<page><title>A</title><text>{escape(own)}{{{{x}}}}</text></page>" for own in lines]
    streams = ["<mediawiki><siteinfo></siteinfo>", *pages, "</mediawiki>"]
    Path("bar.txt").write_bytes(b"".join(bz2.compress(own.encode()) for own in streams))
    shutil.copy(examples / "de.txt", "de.txt")
    options = {"ranking": "levenshtein", "lemmas": 20}
    shared = mined(tmp_path / "shared", scheduler=cluster.address, **options)
    assert shared == mined(tmp_path / "alone", workers=1, **options)
    # Unpacking, two counts, tagging and the search.
    assert len(submitted) >= 5


@needs_parser
@pytest.mark.parametrize(
    "options",
    [
        "--trace {}.tsv --spelling bar --density 0.7 --seed 5",
        "--augment 2 --profile bavarian --seed 5",
    ],
)
def test_perturbing_is_the_same_byte_for_byte(
    options, cluster, examples, tmp_path, monkeypatch, submitted
):
    monkeypatch.chdir(tmp_path)
    for module in ("rules", "stress.harden"):
        monkeypatch.setattr(f"isogloss.{module}.files.BATCH", 25)
    write_utterances("in.conll", read_utterances(examples / "assistant.yml").utterances[::2])
    for name, where in ("alone", ""), ("shared", f"--scheduler {cluster.address}"):
        line = f"perturb in.conll --language de -o {name}.conll {options.format(name)} {where}"
        assert CliRunner().invoke(app, line.split(), catch_exceptions=False).exit_code == 0
    assert sum(submitted.values()) > 1
    assert Path("alone.conll").read_bytes() != Path("in.conll").read_bytes()
    for file in tmp_path.glob("alone.*"):
        assert file.read_bytes() == file.with_stem("shared").read_bytes()


def test_a_payload_reaches_each_worker_once_and_a_newcomer_too(cluster, tasks, monkeypatch):
    sent, lacking = [], scheduler.Scheduler.lacking

    def watched(self, job, payload=None, to=None):
        sent.extend(to if payload else [])
        return lacking(self, job, payload, to)

    monkeypatch.setattr(scheduler.Scheduler, "lacking", watched)
    # The newcomer then gets its first task before the client has seen it.
    monkeypatch.setattr(
        "isogloss.runtime.workers.cluster._Job._is_time_to_look", lambda self: False
    )
    old = set(cluster.client.run(os.getpid).values())
    results = []
    with open_workers(1, cluster.address) as workers:
        build = partial(tasks.counting_builds, bytes(1_000_000))
        for result in workers.map_built(build, range(40)):
            results.append(result)
            if len(results) == 10:
                new = cluster.add_worker().pid
                cluster.kill(old.pop())
                cluster.kill(old.pop())
        assert set(cluster.client.run(tasks.payloads).values()) == {0}
    assert [task for task, _, _ in results] == list(range(40))
    assert {builds for _, _, builds in results} == {1} and results[-1][1] == new
    assert len(sent) == len(set(sent)) == 3


def test_local_processes_build_once_too(tasks):
    with processes(2) as workers:
        for job in (1, 2):
            results = list(workers.map_built(partial(tasks.counting_builds, job), range(200)))
            assert [task for task, _, _ in results] == list(range(200))
            assert max(builds for _, _, builds in results) <= job
            assert os.getpid() not in {pid for _, pid, _ in results}


def test_an_error_arrives_whole(cluster, tasks, write):
    with open_workers(1, cluster.address) as workers, pytest.raises(IsoglossError) as caught:
        list(workers.map(tasks.refuse, [7]))
    error = caught.value
    assert type(error).__name__ == "CutShortError" and str(error).startswith("a.txt, line 7: It")
    assert (error.cause, error.fix, error.line) == ("It ends.", "x" * 50_000, 7)
    file = write("long.txt", "Wie wird das Wetter?\n" + "ja " * 2000)
    with pytest.raises(IsoglossError, match=r"^\S*long.txt, line 2: .* utterance"):
        perturb_file(file, file.with_stem("out"), Perturber("de", []), scheduler=cluster.address)
    assert not file.with_stem("out").exists()


def test_ctrl_c_takes_back_the_tasks(cluster, tasks, tmp_path):
    gate = tmp_path / "gate"
    script = (
        "import signal, sys, cluster_tasks\n"
        "from isogloss.runtime.workers import scheduler, open_workers\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "scheduler.CONNECT_TIMEOUT = 120\n"
        "try:\n"
        f"    with open_workers(1, {cluster.address!r}) as workers:\n"
        f"        list(workers.map(cluster_tasks.wait_at, [{str(gate)!r}] * 1000))\n"
        "except KeyboardInterrupt: sys.exit(130)"
    )
    folder = Path(tasks.__file__).parent
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=folder, stderr=subprocess.PIPE
    ) as run:
        try:
            until(lambda: run.poll() is not None or gate.with_suffix(".reached").exists())
            assert any(cluster.client.processing().values())
            run.send_signal(signal.SIGINT)
            assert (run.communicate()[1], run.returncode) == (b"", 130)
            until(lambda: not any(cluster.client.processing().values()))
        finally:
            gate.touch()
            run.kill()
    assert set(cluster.client.run(tasks.payloads).values()) == {0}
    with open_workers(1, cluster.address) as workers:
        assert list(workers.map(abs, range(0, -9, -1))) == list(range(9))


def test_a_newcomer_without_isogloss_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(
        "isogloss.runtime.workers.cluster._Job._is_time_to_look", lambda self: False
    )
    with open_workers(1, cluster.address) as workers:
        results = workers.map(abs, range(100_000))
        next(results)
        worker = cluster.add_worker(threads=8, PYTHONPATH=cluster.bare)
        try:
            with pytest.raises(IsoglossError, match=r"worker at tcp://127.* has no isogloss"):
                list(results)
            with (
                pytest.raises(IsoglossError, match="no isogloss"),
                open_workers(1, cluster.address),
            ):
                pass
        finally:
            cluster.kill(worker.pid)


def test_another_isogloss_is_refused(cluster, monkeypatch):
    other = remote.installed() | {"isogloss": "0.0.1"}
    monkeypatch.setattr(remote, "installed", lambda: other)
    with pytest.raises(IsoglossError, match=r'isogloss is .*, and here it is "0.0.1"'):
        open_workers(1, cluster.address).__enter__()


def test_other_source_under_one_version_number_is_another_isogloss(tmp_path, monkeypatch):
    package = Path(isogloss.__file__).parent
    shutil.copytree(package, tmp_path / "copy", ignore=shutil.ignore_patterns("data", "__pyc*"))
    monkeypatch.setattr(remote, "__file__", str(tmp_path / "copy/runtime/workers/remote.py"))
    file = tmp_path / "copy/runtime/errors.py"
    before = remote.installed.__wrapped__()
    file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert remote.installed.__wrapped__() == before
    file.write_text("")
    assert remote.installed.__wrapped__() != before


@needs_parser
def test_a_worker_without_the_model_is_refused(cluster, examples, tmp_path, monkeypatch):
    if not isinstance(find_model("de"), Path):
        pytest.skip("the model is an installed package, which every worker sees")
    monkeypatch.chdir(examples)
    worker = cluster.add_worker(ISOGLOSS_HOME=str(tmp_path / "home"))
    try:
        with pytest.raises(IsoglossError, match=r'tagger is "simplemma.* here it is "spaCy de_'):
            mined(tmp_path / "workspace", scheduler=cluster.address)
        with pytest.raises(IsoglossError, match=r'parser is "not installed".*models install'):
            perturb_file("assistant.yml", None, Perturber("de"), scheduler=cluster.address)
    finally:
        cluster.kill(worker.pid)
    assert not (tmp_path / "workspace").exists()


def test_a_task_that_kills_every_worker_then_no_workers(cluster, tasks, monkeypatch, caplog):
    with open_workers(1, cluster.address) as workers:
        with pytest.raises(IsoglossError, match="A task has killed each worker"):
            monkeypatch.setattr(scheduler.Scheduler, "workers", lambda self: {"any": 1})
            list(workers.map(tasks.die, [1]))
        monkeypatch.undo()
        monkeypatch.setattr(scheduler, "WORKER_TIMEOUT", 0.2)
        with pytest.raises(IsoglossError, match=r"Every worker of .* has died"):
            list(workers.map(abs, [1]))
    caplog.clear()
    with caplog.at_level(logging.WARNING), pytest.raises(IsoglossError, match="No worker has"):
        open_workers(1, cluster.address).__enter__()
    assert "has no workers. Waiting" in caplog.text


def test_a_first_worker_is_waited_for_and_a_lost_scheduler_is_reported(tasks, tmp_path, caplog):
    gate = tmp_path / "gate"

    def work(address):
        with open_workers(1, address) as workers:
            list(workers.map(tasks.wait_at, [str(gate)] * 20))

    with ThreadPoolExecutor() as thread, Cluster(tmp_path, tasks) as cluster:
        job = thread.submit(work, cluster.address)
        until(lambda: job.done() or "has no workers" in caplog.text)
        cluster.add_worker()
        until(lambda: job.done() or gate.with_suffix(".reached").exists())
        cluster.client.close()
        cluster.scheduler.kill()
        with pytest.raises(IsoglossError, match=r"connection to the scheduler at .* was lost"):
            job.result()


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1", "http://127.0.0.1:8787", "tcp://127.0.0.1:99999", "a b:1", ":1"]
)
def test_a_bad_address_is_refused(address):
    with pytest.raises(IsoglossError, match="is not the address of a Dask scheduler"):
        open_workers(1, address).__enter__()


@pytest.mark.parametrize("scheme", ["", "tls://"])
def test_nothing_listens(scheme, monkeypatch):
    monkeypatch.setattr(scheduler, "CONNECT_TIMEOUT", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(IsoglossError, match="No Dask scheduler answers at"):
            open_workers(1, f"{scheme}127.0.0.1:{reserved.getsockname()[1]}").__enter__()


def test_a_missing_extra_gives_its_install_line(shared, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(IsoglossError, match=r"needs Dask.* pip install .*(distributed|cluster)"):
        open_workers(1, shared.address).__enter__()
