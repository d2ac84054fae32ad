"""Two commands on one workspace or one output. Each is held at a moment while the other runs."""

import os
import shutil
import signal
import threading

import httpx
import pytest

from isogloss import Workspace
from isogloss.formats import open_output
from isogloss.formats.folder_output import open_folder

pytestmark = pytest.mark.slow

MINE = "mine standard.txt hills.txt -w ws --dialect coast --lemmas 9"
ADD = "add words first.tsv -w ws --dialect coast"
CREATE = "add words first.tsv -w new --language rw --dialect coast"


def add(name):
    def add(place):
        with Workspace.open(place / name, language="rw") as workspace:
            workspace.add_words(place / "second.tsv", dialect="coast")

    return add


def mine(place):
    with Workspace.open(place / "ws") as workspace:
        workspace.mine(place / "standard.txt", place / "coast.txt", dialect="coast", lemmas=5)


def judge(place):
    with Workspace.open(place / "ws") as workspace:
        workspace.judge(method="random")


def export(place):
    with Workspace.open(place / "ws") as workspace:
        workspace.export(None, place / "out.tsv")


@pytest.mark.parametrize(
    ("command", "moment", "other"),
    [
        (ADD, "row", add("ws")),
        (ADD, "row", export),
        (CREATE, "os.link", add("new")),
        (MINE, "Counting the dialect's words", add("ws")),
        (MINE, "DELETE", add("ws")),
        (MINE, "Counting the dialect's words, done", mine),
        (MINE, "Counting the dialect's words, done", judge),
    ],
    ids=["adds", "export", "creations", "add, tagging", "add, saving", "mines", "judge"],
)
def test_the_result_is_that_of_one_after_the_other(
    run, place, state, litter, wait_for, command, moment, other
):
    backup = shutil.copytree(place, place.parent / "backup")

    def restore():
        shutil.rmtree(place)
        shutil.copytree(backup, place)

    moments = run(command).moments
    other(place)
    in_turn = [state()]
    restore()
    other(place)
    run(command)
    in_turn.append(state())
    restore()

    held, results = place.parent / "held", []
    options = {"moment": moments.index(moment), "signal": signal.SIGSTOP, "held": str(held)}
    first = threading.Thread(target=lambda: results.append(run(command, **options)))
    first.start()
    wait_for(lambda: held.exists() and held.read_text())
    second = threading.Thread(target=lambda: results.append(other(place)))
    second.start()
    # Where the first holds the lock, the second must wait for it.
    second.join(0.5 if moment in {"row", "DELETE"} else None)
    while first.is_alive():
        try:
            os.kill(int(held.read_text()), signal.SIGCONT)
        except ProcessLookupError:
            break
        first.join(0.05)
    first.join()
    second.join()
    assert len(results) == 2 and state() in in_turn and not litter()


def test_commands_beside_the_workbench(start, run, place):
    server = start("serve -w ws --port 0")
    address = next(line for line in server.stderr if "workbench is at" in line).split()[4]
    headers = {"X-Isogloss-Reviewer": "Anna"}
    with httpx.Client(base_url=address, headers=headers, timeout=600, trust_env=False) as client:
        for number, command in enumerate([ADD, MINE, "export -w ws -o out.tsv"]):
            pair = {"lemma": "kitabu", "variant": "chitabo" + "o" * number}
            client.post("/api/labels/add", json=pair).raise_for_status()
            run(command)
    assert (place / "out.tsv").read_text().count("chitabo") == 3
    server.kill()
    # Its children hold standard error too.
    assert "Traceback" not in server.stderr.read()


def test_two_writers_of_one_output_leave_the_later_one_s_whole(run, place, litter):
    with open_output(place / "out.tsv") as file, open_folder(place / "out", "site") as folder:
        file.write("later")
        (folder / "later").touch()
        run("export -w ws -o out.tsv")
        run("export -w ws -o out --format site")
        assert (place / "out.tsv").read_text().startswith("standard")
    assert (place / "out.tsv").read_text() == "later"
    assert [path.name for path in (place / "out").glob("[!.]*")] == ["later"]
    assert not litter()
