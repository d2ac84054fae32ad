"""What a second mining reuses, and what it must not."""

import logging
import os
import sqlite3
from contextlib import closing, nullcontext

import pytest

from isogloss import LlmOptions, Workspace
from isogloss.runtime.progress import showing_progress

pytestmark = pytest.mark.slow

ALL = {"dialect's counts", "standard's counts and tagged lemmas", "fitted spelling model"}
ALL |= {"candidates"}


@pytest.fixture
def mine(place, caplog):
    """Mine with a sample, and give the names of what was reused."""
    caplog.set_level(logging.INFO, "isogloss")

    def mine(own="coast.txt", *, folder="new", dialect="coast", **options):
        caplog.clear()
        with Workspace.open(place / folder, language="rw") as workspace:
            options = {"lemmas": 12, "candidates": 2, "tagging": "sample"} | options
            workspace.mine(place / "standard.txt", place / own, dialect=dialect, **options)
        lines = (line for line in caplog.messages if line.startswith("Reusing the "))
        return {line.removeprefix("Reusing the ").split(" from ")[0] for line in lines}

    assert not mine()
    return mine


@pytest.mark.parametrize(
    ("options", "reused"),
    [
        ({}, ALL),
        ({"fresh": True}, set()),
        ({"candidates": 3}, ALL - {"candidates"}),
        ({"contexts": 1}, ALL - {"dialect's counts"}),
        ({"lemmas": 13}, {"dialect's counts", "standard's counts"}),
        ({"seed": 1}, {"dialect's counts"}),
        ({"encoding": "cp1252"}, {"fitted spelling model", "candidates"}),
    ],
)
def test_a_reused_step_gives_what_a_fresh_one_does(mine, state, options, reused):
    # The fit is reused whenever the counts come out the same.
    assert mine(**options) - ({"fitted spelling model"} - reused) == reused
    assert not mine(folder="other", **options)
    assert state()["new/isogloss.sqlite"] == state()["other/isogloss.sqlite"]


def test_a_second_dialect_reuses_the_standard(mine):
    assert mine("hills.txt", dialect="hills") == {"standard's counts and tagged lemmas"}
    assert mine() == ALL


def test_another_tagger_tags_again(mine, monkeypatch):
    monkeypatch.setattr(
        "isogloss.dictionary.mine.passes.tagger_name", lambda language: "a later one"
    )
    assert "standard's counts" in mine()


def test_a_change_that_keeps_size_and_date_is_seen(mine, place):
    file = place / "coast.txt"
    text, before = file.read_text(), file.stat()
    file.write_text(text[:3000] + text[3000:].replace("o", "e", 1))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert file.stat().st_size == before.st_size
    assert "dialect's counts" not in mine()


def test_counts_of_a_file_that_changes_meanwhile_are_not_kept(mine, place):
    text = (file := place / "hills.txt").read_text()

    def display(description, total):
        if description == "Counting the dialect's words":
            file.write_text(text + "zuzu\n")
        return nullcontext(lambda amount: None)

    with showing_progress(display):
        mine("hills.txt")
    file.write_text(text)
    assert "dialect's counts" not in mine("hills.txt")


def test_standard_input_is_never_reused(run):
    command = "mine standard.txt - -w ws --dialect coast --lemmas 5"
    run(command, stdin="coast.txt")
    said = run(command, stdin="hills.txt").said
    assert "Reusing the standard's" in said and "Reusing the dialect's" not in said


def test_damaged_steps_are_taken_again(mine, place, state):
    old = state()
    with closing(sqlite3.connect(place / "new" / "isogloss.sqlite")) as file, file:
        file.execute("UPDATE fits SET arrays = substr(arrays, 1, 300)")
    assert not mine() and state() == old


def test_judging_takes_over_the_fit_and_freezing_drops_the_steps(mine, place, monkeypatch):
    fit = "isogloss.dialects.evidence.learn_spelling"
    monkeypatch.setattr(fit, lambda *_, **__: pytest.fail("Fitted again."))
    with Workspace.open(place / "new") as workspace:
        workspace.judge()
        monkeypatch.undo()
        workspace.export(None, place / "frozen.model")
    with closing(sqlite3.connect(place / "frozen.model")) as file:
        kinds = {kind for (kind,) in file.execute("SELECT kind FROM fits")}
    assert kinds == {"spelling", "decoder to standard", "decoder to dialect"}


def test_a_draft_keeps_its_sentence_answers(place, server):
    options = LlmOptions(method="zero-shot", base_url=server.url)
    with Workspace.open(place / "ws") as workspace:
        for _ in range(2):
            draft, name = workspace.draft("coast")
            with draft:
                draft.llm_translator(name, "rw", "small", options).translate("kalamo")
    assert len(server.requests) == 1
