import csv
import io
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from isogloss.cli import app
from isogloss.formats import write_table

COMMAND = ["translate", "--from=bar", "--to=de"]
TABLE = 'koa,text\nkoa,"Wossa\nWossa"\nned,\n'


@pytest.mark.parametrize(
    ("flags", "word"),
    [
        ([], "Wasser"),
        (["--words"], "Wasser"),
        (["--llm=small"], "Nass"),
        (["--words", "--llm=small"], "Nass"),
        (["--words", "--llm=small", "--budget=0"], "Wasser"),
    ],
)
def test_each_engine_fills_the_new_column(server, monkeypatch, flags, word):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    server.reply = lambda text, request: "Nass"
    done = CliRunner().invoke(app, [*COMMAND, "--column=text", *flags], TABLE)
    assert list(csv.reader(io.StringIO(done.stdout))) == [
        ["koa", "text", "text_de"],
        ["koa", "Wossa\nWossa", f"{word}\n{word}"],
        ["ned", "", ""],
    ], done.stderr


def test_a_dry_run_shows_the_prompts_of_the_column():
    done = CliRunner().invoke(app, [*COMMAND, "--column=text", "--words", "--dry-run"], TABLE)
    assert "Wossa" in done.stdout and "koa" not in done.stdout


@pytest.mark.slow
def test_a_piped_workbook_needs_a_column(tmp_path):
    write_table(tmp_path / "a.xlsx", ["id", "text"], [["1", "Wossa"]])
    done = subprocess.run(
        [sys.executable, "-m", "isogloss", *COMMAND],
        input=(tmp_path / "a.xlsx").read_bytes(),
        capture_output=True,
    )
    assert (done.returncode, done.stdout) == (2, b"")
    assert b'"id", "text"' in done.stderr and b"--column" in done.stderr
