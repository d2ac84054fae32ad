import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

LINES = "আমি আজ নদীতে যাব।\n\nতুমি কাল যাবে না।\n"


def test_a_failed_line_is_reported_and_only_it_is_asked_again(server, tmp_path, examples):
    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "isogloss", *arguments, "-w", tmp_path],
            input=LINES,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "sk-secret"},
        )

    run("add", "pairs", examples / "bn_pairs.tsv", "--language=bn", "--dialect=sylhet")
    command = ("translate", "--from=bn", "--to=sylhet", "--method=pairs", "--llm=small")
    assert "--- line 3" in run(*command, "--dry-run").stdout and not server.requests

    server.reply = lambda text, request: server.completion(
        "ভালা", "length" if "তুমি কাল যাবে না" in text else "stop", prompt_tokens=900
    )
    first = run(*command, "--explain")
    assert (first.returncode, first.stdout) == (1, "ভালা\n\n\n")
    assert "Error: line 3" in first.stderr and "Prompt:" in first.stderr

    server.reply = lambda text, request: server.completion("অয়", prompt_tokens=900)
    second = run(*command)
    assert (second.returncode, second.stdout, len(server.requests)) == (0, "ভালা\n\nঅয়\n", 3)
    assert b"sk-secret" not in (tmp_path / "isogloss.sqlite").read_bytes()
