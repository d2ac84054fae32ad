import json

import pytest
from typer.testing import CliRunner

from isogloss import Workspace
from isogloss.cli import app
from isogloss.runtime.errors import IsoglossError

WORDS = ["Haisl", "", "Schdoa", " Wossa ", "Minga", "Woid", "Schdoa", "Gmoa"]
PAIRS = "standard\tdialect\nWasser\tWossa\nHaus\tHaisa\nStein\tStoana\nWald\tZug\nZeit\tSeit\n"


@pytest.fixture
def run(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    return lambda *arguments, stdin=None: CliRunner().invoke(app, [*map(str, arguments)], stdin)


@pytest.fixture
def workspace(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    with Workspace.temporary("de") as workspace:
        yield workspace


@pytest.mark.slow
def test_a_close_word_wins_and_a_far_one_does_not(workspace, server):
    local = workspace.translator("bar", "de").translate_words(WORDS)
    cascade = workspace.word_cascade(WORDS, "bar", "small", 1)
    [item] = set(cascade.items)
    at = [word.strip() for word in WORDS].index(item.variant)
    runner_up = local[at].choices[0].alternatives[1].text
    server.reply = lambda text, request: runner_up.lower()
    decided = cascade.run()[at]
    assert (decided.text.strip(), decided.decided_by) == (runner_up, "local+small")

    server.reply = lambda text, request: "Bundesverfassungsgericht"
    decisions = workspace.word_cascade(WORDS, "bar", "other", 99, keep=["Woid"]).run()
    assert {own.decided_by for own in decisions} == {"local"}
    assert decisions[at].text == local[at].text and not decisions[WORDS.index("Woid")].asked
    with pytest.raises(IsoglossError, match="--budget"):
        workspace.word_cascade(WORDS, "bar", "small", -1)


@pytest.mark.slow
def test_a_failed_call_is_reported_and_leaves_the_local_word(run, server):
    server.reply = lambda text, request: (400, {"error": {"message": "refused"}})
    command = ("translate", "--from=bar", "--to=de", "--words")
    done = run(*command, "--llm=small", "--budget=2", "--json", stdin="\n".join(WORDS))
    records = [json.loads(line) for line in done.stdout.splitlines()]
    local = run(*command, stdin="\n".join(WORDS)).stdout.splitlines()
    assert [own["text"] for own in records] == local
    assert done.exit_code == 1 and "the call failed" in done.stderr and "Error:" in done.stderr
    assert len({own["source"] for own in records if own["error"]}) == len(server.requests) == 2


@pytest.mark.slow
def test_an_unreadable_answer_is_only_a_warning(run, server, write):
    server.reply = lambda text, request: "Hard to say."
    pairs = write("pairs.tsv", PAIRS)
    done = run("judge", pairs, "--dialect=bar", "--with=cascade", "--llm=small", "--budget=1")
    assert done.exit_code == 0 and "Warning:" in done.stderr and "Error:" not in done.stderr


@pytest.mark.slow
def test_judging_sends_the_least_sure_pair_and_names_the_judges(run, server, write):
    command = ("judge", write("pairs.tsv", PAIRS), "--dialect=bar")
    local = [row.split("\t") for row in run(*command).stdout.splitlines()[1:]]
    unsure = min(local, key=lambda row: float(row[3]))
    server.reply = lambda text, request: unsure[2]
    done = run(*command, "--with=cascade", "--llm=small", "--budget=1")
    rows = [row.split("\t") for row in done.stdout.splitlines()[1:]]
    [changed] = [row for row in rows if row not in local]
    assert changed[:3] == unsure[:3] and changed[-1] == "local+small"
    assert float(changed[3]) > float(unsure[3])
    assert done.exit_code == 0 and len(server.requests) == 1


@pytest.mark.parametrize(
    "arguments",
    [
        "judge - --dialect=bar --with=cascade --llm=small",
        "judge - --dialect=bar --with=llm --llm=small --budget=0",
        "translate --from=de --to=bar --words --llm=small --budget=1",
        "translate --from=bar --to=de --words --budget=1",
    ],
)
def test_a_missing_or_useless_budget_is_refused(run, arguments):
    assert "--budget" in str(run(*arguments.split(), stdin="").exception)


def test_flags_that_shape_no_prompt_are_pointed_out(run):
    command = ("translate", "--from=bar", "--to=de", "--examples=0", "--no-draft")
    local, by_word, prompted = (
        run(*command, *more, stdin="").stderr
        for more in ([], ["--words", "--dry-run"], ["--dry-run"])
    )
    assert "--examples, --no-draft would take effect only with --llm" in local
    assert "Warning: --no-draft would take effect only with a --method" in by_word
    assert "Nothing was sent" in prompted and "Warning" not in prompted
