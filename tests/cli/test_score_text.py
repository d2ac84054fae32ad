import json

import pytest

pytestmark = pytest.mark.slow

GOLD = "das ist aber sehr schön\nich habe heute keine Zeit\n"
GIVEN = "das ist aber sehr schee\ni hob heute keine Zeit\n"


@pytest.fixture(autouse=True)
def files(write):
    write("gold.txt", GOLD)
    write("given.txt", GIVEN)


def test_scores_as_a_table_and_as_json(run):
    assert "30.0 (20.0 to 40.0)" in run("score", "text", "gold.txt", "-", stdin=GIVEN).stdout
    scores = json.loads(run("score", "text", "gold.txt", "given.txt", "--json", "--seed", 7).stdout)
    assert scores["wer"]["value"] == 30 and scores["bertscore"] is None
    assert scores["bleu"]["signature"].endswith("seed:7")


def test_the_better_system_is_named_for_every_metric(run):
    done = run("score", "text", "gold.txt", "given.txt", "--against", "gold.txt")
    assert [line.split()[-1] for line in done.stdout.splitlines()[1:5]] == ["against"] * 4
    assert "fewer than 30 sentences" in done.stderr


def test_standard_input_serves_one_file(run):
    done = run("score", "text", "gold.txt", "-", "--against", "-", stdin=GIVEN, status=2)
    assert "Only one" in done.stderr
