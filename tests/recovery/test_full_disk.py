"""A limit on the size of files stands in for a full disk, since it needs no root."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("command", "size", "named"),
    [
        ("add words first.tsv -w ws --dialect coast", 4096, "ws/isogloss.sqlite"),
        ("add words first.tsv -w new --language rw --dialect coast", 4096, "new/isogloss.sqlite"),
        ("mine standard.txt hills.txt -w ws --dialect coast --lemmas 9", 9000, "isogloss.sqlite"),
        ("judge -w ws --with random", 20_000, "ws/isogloss.sqlite"),
        ("export -w ws -o out.tsv", 500, "out.tsv"),
        ("export -w ws -o out.dic --format hunspell", 500, "out.dic"),
        ("export -w ws -o out --format site", 500, "out"),
        ("export -w ws -o out.xlsx", 500, "out.xlsx"),
        ("translate coast.txt -w ws --from coast --to rw -o out.tsv", 500, "out.tsv"),
        ("nlu train data.conll --language en -o model", 5000, "tmp"),
    ],
)
def test_the_error_names_the_file_and_nothing_is_lost(
    run, place, state, litter, command, size, named
):
    for name in ("out.tsv", "out.dic", "out.aff", "out.xlsx"):
        (place / name).write_text("earlier")
    old = state()
    last = run(command, size=size, status=2).said.splitlines()[-1]
    assert last.startswith("Error: ") and f"{named}: " in last
    assert state() == old and not litter()
    run(command)
    assert state() != old


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["--help", "--version", "status -w ws", "export -w ws"])
def test_standard_output(run, command):
    said = run(command, stdout="/dev/full", status=2).said
    assert "standard output" in said.lower() and len(said.splitlines()) == 1


def test_answers_that_cannot_be_kept_are_still_used(run, server, place):
    (place / "line.txt").write_text("kalamo\n")
    command = "translate line.txt -w ws --from coast --to rw --llm small --method zero-shot -o out"
    server.reply = lambda text, request: "kalamu"
    assert "not being kept" in run(command, env=server.env, size=100).said
    assert (place / "out").read_text() == "kalamu\n"


def test_a_loop_runs_though_its_cache_cannot_be_written(tmp_path):
    (script := tmp_path / "loop.py").write_text(
        "import resource\n"
        "from isogloss.text.jit import compiled\n"
        "@compiled\n"
        "def double(x):\n"
        "    return 2 * x\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))\n"
        "print(double(21))\n"
    )
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    assert subprocess.check_output([sys.executable, script], env=env) == b"42\n"
