import os
import threading
import time
from pathlib import Path

import httpx
import pytest

from isogloss import Workspace
from isogloss.bench.review_load.server import server_process


def pairs(client, **wanted):
    items = client.post("/api/labels/next", json=wanted).json()["items"]
    return [{"lemma": item["lemma"], "variant": item["variant"]} for item in items]


def until(condition):
    end = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.1)
    return found


@pytest.mark.slow
def test_a_repeated_label_or_undo_counts_once(client):
    for number, pair in enumerate(pairs(client, queue="likeliest", limit=3)):
        body = pair | {"label": "yes", "request": str(number)}
        assert client.post("/api/labels", json=body).json() == (
            client.post("/api/labels", json=body).json()
        )
    for _ in range(2):
        undone = client.post("/api/labels/undo", json={"request": "u", "blind": True}).json()
        assert undone["item"]["variant"] == pair["variant"]
        assert undone["item"]["suggestion"] is None
    assert len(client.get("/api/labels").json()) == 2
    assert client.get("/api/labels/progress").json()["yes"] == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "headers", "status", "message"),
    [
        ({"label": "maybe"}, {}, 400, "inflected"),
        ({"variant": " "}, {}, 400, "empty"),
        ({"variant": "x" * 201}, {}, 413, "200"),
        ({"meaning": "paper"}, {}, 400, "meaning"),
        ({}, {"X-Isogloss-Reviewer": ""}, 400, "name"),
        ({}, {"X-Isogloss-Reviewer": "An%00na"}, 400, "control"),
    ],
)
def test_a_bad_label_is_explained_and_not_saved(client, change, headers, status, message):
    body = {"lemma": "Zeitung", "variant": "Zeidung", "label": "yes"} | change
    answer = client.post("/api/labels", json=body, headers=headers)
    assert answer.status_code == status and message in answer.json()["message"]
    assert client.get("/api/labels").json() == []


@pytest.mark.slow
def test_a_correction_names_its_reviewer_as_a_label_does(client):
    pair = {"standard": "Das ist gut.", "dialect": "Des is guad."}
    soft_hyphen, only_that = ({"X-Isogloss-Reviewer": name} for name in ("An%C2%ADna", "%C2%AD"))
    assert client.post("/api/pairs", json=pair, headers=only_that).status_code == 400
    assert "correction by Anna" in client.post("/api/pairs", json=pair, headers=soft_hyphen).text


@pytest.mark.slow
def test_another_process_lists_unmatched_words_and_refits(client, folder):
    def unmatched():
        return client.post("/api/labels/next", json={"queue": "unmatched"}).json()

    assert unmatched() == {"items": [], "preparing": True, "held": False}
    until(lambda: unmatched()["items"])
    likely = pairs(client, queue="likeliest", limit=100)
    with Workspace.open(folder) as workspace:
        review = workspace.review()

        def acceptance():
            suggestions = [review.item(**pair).suggestion for pair in likely[1::2]]
            return sum(one.confidence for one in suggestions if one.label != "no")

        before = acceptance()
        for pair in likely[::2]:
            client.post("/api/labels", json=pair | {"label": "no"}).raise_for_status()
        until(lambda: acceptance() < 0.9 * before)


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="needs Linux's /proc")
def test_a_killed_server_loses_no_confirmed_label_and_leaves_no_process(folder):
    confirmed = []

    def label(address, name):
        headers = {"X-Isogloss-Reviewer": name}
        with httpx.Client(base_url=address, headers=headers, timeout=60, trust_env=False) as client:
            for number in range(10_000):
                body = {"lemma": "Wort", "variant": f"{name}{number}", "label": "yes"}
                try:
                    client.post("/api/labels", json=body).raise_for_status()
                except httpx.TransportError:
                    return
                confirmed.append(body["variant"])

    def running(parent=None):
        for process in Path("/proc").glob("[0-9]*"):
            try:
                state, own_parent = (process / "stat").read_text().rpartition(")")[2].split()[:2]
            except OSError:
                continue
            if state != "Z" and parent in (None, int(own_parent)):
                yield int(process.name)

    with server_process(folder) as (server, address):
        threads = [threading.Thread(target=label, args=(address, name)) for name in "abcd"]
        for thread in threads:
            thread.start()
        until(lambda: len(confirmed) >= 60)
        until(
            lambda: any(os.getpriority(os.PRIO_PROCESS, pid) >= 10 for pid in running(server.pid))
        )
        children = set(running(server.pid))
        server.kill()
        for thread in threads:
            thread.join()
    with Workspace.open(folder) as workspace:
        assert set(confirmed) <= {entry.variant for entry in workspace.lookup("Wort")}
    until(lambda: children.isdisjoint(running()))
