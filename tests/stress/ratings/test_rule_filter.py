import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import isogloss
from isogloss.cli import app
from isogloss.formats import read_utterances, write_utterances
from isogloss.nlu import Prediction

pytestmark = pytest.mark.slow


@pytest.fixture
def rated(ratings):
    """`verb` has a mean of 2.5, `particle` of 3, and `idle` no rating."""
    for item in ratings.items():
        ratings.rate(item.id, "Kreszenz", 2)
        ratings.rate(item.id, "Sepp", 3 if item.rule == "verb" else 4)
    return ratings.summary()


class Keyword:
    def predict(self, texts):
        return [Prediction("play" if "spiel" in text else "other", ()) for text in texts]


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_a_rejected_rule_changes_no_set_and_the_report_says_so(rated, data, tmp_path):
    labelled, out = tmp_path / "test.conll", tmp_path / "out"
    utterances = read_utterances(data).utterances
    write_utterances(labelled, [replace(own, intent="play") for own in utterances])
    options = {"spelling": "none", "min_rating": 3, "ratings": rated, "max_drop": 1}
    result = isogloss.stress_test(labelled, Keyword(), language="de", output=out, **options)
    assert result.passed and result.all_rules.changed == 6
    assert [row.name for row in result.of_kind("rule")] == ["particle", "idle"]
    page, figures = ((out / name).read_text("utf-8") for name in ("report.html", "report.json"))
    assert "<code>verb</code> (2.50 from 16 scores)" in page
    assert "1 rule kept without a rating" in page
    assert json.loads(figures)["settings"]["screening"] == {
        "min_rating": 3,
        "left_out": [{"rule": "verb", "mean": 2.5, "scores": 16}],
        "accepted": [{"rule": "particle", "mean": 3, "scores": 6}],
        "unrated": ["idle"],
    }
    assert "Kreszenz" not in page + figures


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_rating": 6}, "from 1 to 5"),
        ({"min_rating": float("nan")}, "from 1 to 5"),
        ({"min_rating": 3, "ratings": None}, "with -w"),
        ({"min_rating": 3, "language": "en"}, 'ratings are of "de"'),
        ({"min_rating": 3, "rules": ["verb"]}, "none is left"),
    ],
)
def test_bad_screening_is_refused(rated, data, tmp_path, options, message):
    with pytest.raises(isogloss.IsoglossError, match=message):
        isogloss.stress_test(
            data, output=tmp_path, **{"language": "de", "ratings": rated} | options
        )


def test_the_commands_from_sample_to_stress(toy_rules, data, tmp_path):
    folder = ("-w", tmp_path / "ws")
    stress = ("stress", data, "--language", "de", "-o", tmp_path / "out", "--min-rating", 3)
    done = command("ratings", "sample", data, *folder, "--language", "de", "--per-rule", 2)
    assert "Added 4 sentences" in done.stderr and "never fired: idle" in done.stdout
    assert "no rating yet" in command("ratings", "show", *folder).stderr
    assert "so all are kept" in command(*stress, *folder).stderr

    with isogloss.Workspace.open(tmp_path / "ws") as workspace:
        for item in workspace.ratings().items():
            for rater, score in {"a": 1, "b": 2, "c": 1}.items():
                workspace.ratings().rate(item.id, rater, score + 3 * (item.rule == "particle"))
    lines = [
        " ".join(line.split()) for line in command("ratings", "show", *folder).stdout.split("\n")
    ]
    assert lines[1] == "verb 2 6 0 0 1.33 1.00 2.00 1.00"
    assert "a and b 4 0.00 1.00 100.00 1.00" in lines
    assert "mean of the pairs 4 33.33 1.00 100.00 1.00" in lines
    assert len(json.loads(command("ratings", "show", *folder, "--json").stdout)["pairs"]) == 3
    assert len(command("ratings", "export", *folder).stdout.splitlines()) == 13
    said = command(*stress, *folder).stderr
    assert "below 3: verb (1.33)." in said and "Kept without a rating: idle." in said
