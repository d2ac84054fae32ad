import json

import pytest

from isogloss.formats import read_table

pytestmark = pytest.mark.slow

LINES = "I ha mis Passwort vergässe\n\nWhere is my order?\nDas ist gut.\n"


def test_one_line_for_each_line(run, write):
    done = run("normalise", "--language", "de", "--keep", write("keep.txt", "mis"), stdin=LINES)
    assert done.stdout == LINES.replace("I ha", "Ich habe").replace("vergässe", "vergessen")
    rows = [
        own.split("\t") for own in run("detect", "--language", "de", stdin=LINES).stdout.split("\n")
    ]
    assert [row[0] for row in rows] == ["gsw", "other", "other", "de", ""]
    assert float(rows[0][1]) > 0.9 and float(rows[1][1]) == 0


def test_a_table_gets_new_columns_and_a_summary(run, examples, tmp_path):
    source = examples / "tickets.csv"
    flags = "--column", "message", "--language", "de"
    summary = json.loads(run("detect", source, *flags, "--json", "-o", "found.csv").stdout)
    assert summary[0] == {"name": "gsw", "texts": 3, "share": 0.3}
    found = read_table(tmp_path / "found.csv")
    assert found.columns == ["id", "message", "message_variety", "message_confidence"]
    lines = run("normalise", source, *flags).stdout.splitlines()
    assert all(map(str.startswith, lines, source.read_text("utf-8").splitlines()))
    assert lines[1].endswith(",Ich habe mein Passwort vergessen")
    assert "--column" in run("normalise", source, "--language", "de", status=2).stderr


def test_the_list_of_dialects(run):
    listed = {own["name"]: own for own in json.loads(run("dialects", "--json").stdout)}
    assert len(listed) == 20 and listed["syl"]["english_name"] == "Sylhet"
    for own in listed.values():
        assert own["licence"] and all(source["licence"] for source in own["sources"])
        assert own["quality"]["to_standard"]["chrf"] > own["quality"]["to_standard"]["copying"]
    assert "Lëtzebuergesch" in run("dialects", "--language", "de").stdout


def test_auto_in_front_of_a_model(run, write, tmp_path):
    write("echo.py", "def parse(text):\n    return {'intent': {'name': text}}\n")
    flags = "echo:parse", write("in.txt", "Ik heff keen Tiet\n"), "--normalise", "auto"
    assert "--language" in run("nlu", "predict", *flags, status=2).stderr
    run(
        "nlu",
        "predict",
        *flags,
        "--language",
        "de",
        "--keep",
        write("k.txt", "Tiet"),
        "-o",
        "o.csv",
    )
    assert "Ich habe keine Tiet" in (tmp_path / "o.csv").read_text("utf-8")
