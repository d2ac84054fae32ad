import _thread
import multiprocessing.util
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor

import psutil
import pytest

from isogloss.runtime.workers import ProcessPool


@pytest.mark.slow
def test_a_death_fails_its_task_and_the_next_gets_a_new_process():
    with ProcessPool(import_script=False) as pool:
        first = pool.submit(os.getpid).result()
        with pytest.raises(BrokenExecutor):
            pool.submit(os._exit, 1).result()
        assert pool.submit(os.getpid).result() != first


def test_an_error_in_the_block_kills_a_busy_worker():
    with pytest.raises(KeyError), ProcessPool(import_script=False) as pool:
        pid = pool.submit(os.getpid).result()
        running = pool.submit(time.sleep, 3600)
        raise KeyError
    assert isinstance(running.exception(), BrokenExecutor) and not psutil.pid_exists(pid)


def test_a_kill_while_a_result_is_under_way_does_not_hang():
    pool = ProcessPool(import_script=False)
    pid = pool.submit(os.getpid).result()
    running = pool.submit(bytes, 50_000_000)
    time.sleep(0.08)
    pool.kill()
    assert running.done() and not psutil.pid_exists(pid)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows starts a process in another way")
def test_ctrl_c_in_the_midst_of_a_workers_start_leaves_no_worker(monkeypatch, capfd):
    spawn, workers = multiprocessing.util.spawnv_passfds, []

    def interrupted(path, arguments, descriptors):
        pid = spawn(path, arguments, descriptors)
        if "--multiprocessing-fork" in arguments:
            workers.append(pid)
            _thread.interrupt_main()
        return pid

    monkeypatch.setattr(multiprocessing.util, "spawnv_passfds", interrupted)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), ProcessPool(import_script=False) as pool:
            pool.submit(time.sleep, 3600)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert [psutil.pid_exists(pid) for pid in workers] == [False]
    assert capfd.readouterr().err == ""


def test_only_the_workers_get_their_environment():
    before = dict(os.environ)
    with ProcessPool(environment={"ISOGLOSS_PROBE": "1"}, import_script=False) as pool:
        assert pool.submit(os.getenv, "ISOGLOSS_PROBE").result() == "1"
    assert dict(os.environ) == before


@pytest.mark.slow
def test_workers_import_neither_the_script_nor_files_of_the_current_folder(tmp_path):
    (tmp_path / "signal.py").write_text("raise SystemExit('imported')")
    (script := tmp_path / "scripts" / "plain.py").parent.mkdir()
    script.write_text(
        "from isogloss.runtime.workers import ProcessPool\n"
        "with ProcessPool(import_script=False) as pool:\n"
        "    print(pool.submit(pow, 2, 3).result())\n"
    )
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("8\n", "")
