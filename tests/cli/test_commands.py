import json
import subprocess
import sys

import pytest

import isogloss


def test_help_loads_nothing_heavy():
    code = "import sys, isogloss.cli.exit_status; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "numba", "spacy", "wordfreq", "sklearn"} & set(loaded)


def test_every_public_name_exists():
    assert all(getattr(isogloss, name).__name__ == name for name in isogloss.__all__)


@pytest.mark.slow
def test_from_corpora_to_a_dictionary(run, examples, tmp_path):
    own = ("-w", "ws", "--dialect", "bar")
    run("mine", examples / "de.txt", examples / "bar.txt", *own, "--language", "de")
    assert "import 1" in run("add", "labels", examples / "labels.tsv", *own).stderr
    run("judge", *own, "-o", "judged.tsv")
    assert "Zeitung\tZeidung\tyes\t" in (tmp_path / "judged.tsv").read_text("utf-8")
    assert "\nZeitung,Zeidung,yes," in run("export", *own, "--format", "csv").stdout
    assert "de [Zeidung]." in run("lookup", "Zeitung", "-w", "ws").stdout
    assert run("lookup", "Zeidong", "-w", "ws").stdout.startswith("Similar spellings:\nZeitung")
    assert json.loads(run("lookup", "Zeidong", "-w", "ws", "--json").stdout) == []
    assert len(json.loads(run("unmatched", *own, "--limit", 3, "--json").stdout)) == 3
    run("remove", 1, "-w", "ws")
    status = json.loads(run("status", "-w", "ws", "--json").stdout)
    assert status["imports"] == [] and status["dialects"][0]["labels"]["file"] == 0


@pytest.mark.slow
def test_translate_writes_a_line_for_each_line(run, write):
    text = "I hob koa Zeit\u2028ned.\r\n\n  Wo is da Voda? {name}"
    keep = write("keep.txt", "Voda\n")
    done = run("translate", "--from", "bar", "--to", "de", "--keep", keep, "--explain", stdin=text)
    assert done.stdout == "Ich habe keine Zeit\u2028nicht.\n\n  Wo ist der Voda? {name}\n"
    assert "hob -> habe" in done.stderr


@pytest.mark.slow
def test_words_are_translated_and_scored(run, write):
    arguments = ("--from", "mine", "--to", "de", "--like", "bar", "--words", "-o", "out.txt")
    run("translate", *arguments, stdin="Wossa\nStrossn\n")
    gold = write("gold.txt", "Wasser\nKuchen\n")
    assert (
        json.loads(run("score", "words", gold, "out.txt", "--json").stdout)["exact"]["value"] == 0.5
    )


@pytest.mark.slow
def test_a_table_is_judged_and_scored(run, examples):
    run("judge", examples / "labels.tsv", "--dialect", "bar", "--with", "majority", "-o", "out.csv")
    assert "as inflected" in run("score", "labels", examples / "labels.tsv", "out.csv").stdout


@pytest.mark.slow
def test_control_characters_do_not_reach_the_terminal(run, write):
    words = write("w.tsv", "standard\tdialect\tmeaning\nHaus\tHuus\t[red]\x1b[2Jhouse\n" * 9)
    run("add", "words", words, "-w", "ws", "--language", "de", "--dialect", "gsw")
    assert "[red] [2Jhouse" in run("lookup", "Haus", "-w", "ws").stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("status -w nowhere", "no workspace here"),
        ("mine absent.txt -w ws --language de --dialect bar", "absent.txt"),
        ("mine absent.txt -w ws --language de --dialect bar --candidates 0", "from 1 to"),
        ("translate --from ksh --to de", "de: bar, gsw"),
        ("translate --from bar --to nl", 'standard language, "de"'),
        ("bench words --data .", "lacks corpora/de.txt"),
        ("judge --with oracle", "oracle"),
    ],
)
def test_bad_input_exits_with_a_message(run, tmp_path, arguments, message):
    assert message in run(*arguments.split(), status=2).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_reader_that_stops_early_is_no_failure(write):
    pairs = write("p.tsv", "standard\tdialect\n" + "Haus\tHuus\n" * 20_000)
    command = [sys.executable, "-m", "isogloss", "judge", pairs, "--dialect=bar", "--with=majority"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
