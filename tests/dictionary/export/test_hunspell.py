"""The exported dictionary, in the hunspell program."""

import os
import shutil
import subprocess

import pytest

from isogloss import IsoglossError

WORDS = [
    *[("Zeitung", "Zeidung"), ("Zeitung", "Zeidunga", "local"), ("Ofen", "Ofa"), ("offen", "Ofa")],
    *[("Leute", "d'Leit"), ("es", "'s"), ("die", "d'"), ("Tempo", "km/h"), ("Straße", "Stråß")],
    *[("abends", "auf d Nocht"), ("zu Hause", "dahoam"), ("ja gut", "jo, guad"), ("Öl", "Ööi")],
    *[("মেয়ে", "মাইয়া"), ("না", "ন"), ("হঠাৎ", "আৎকা"), ("Eins", "#oans"), ("Ziel", "zu po:X")],
]


@pytest.fixture(scope="module")
def workspace(workspace_of):
    return workspace_of(*WORDS)


@pytest.fixture(scope="module")
def hunspell(workspace, tmp_path_factory):
    if not shutil.which("hunspell"):
        pytest.skip("needs Debian's hunspell")
    folder = tmp_path_factory.mktemp("hunspell")
    assert workspace.export(None, folder / "valley.dic", format="hunspell") == len(WORDS)

    def hunspell(flag, text):
        done = subprocess.run(
            ["hunspell", "-d", folder / "valley", "-i", "utf-8", flag],
            input=text + "\n",
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            check=True,
        )
        assert not done.stderr
        return [line for line in done.stdout.split("\n") if line]

    return hunspell


def test_every_variant_is_accepted_and_other_words_are_not(hunspell):
    text = ", ".join(row[1] for row in WORDS)
    assert hunspell("-l", f"{text}. Zeidunk km d'Laid মাইরা।") == ["Zeidunk", "km", "d'Laid", "মাইরা"]


@pytest.mark.parametrize(
    "text",
    [
        "d’Leit d´Leit dʼLeit ’s",
        "'Zeidung' ‘dahoam’ Zeidung/Ofa Zeidung-Ofa",
        "Stra\u030aß O\u0308o\u0308i Zei\u00addung ZEIDUNG",
        "মাই\u09dfা মাই\u09af\u09bcা আত্\u200dকা",
    ],
)
def test_other_ways_to_type_a_word_are_accepted(hunspell, text):
    assert hunspell("-l", f"{text} falsch") == ["falsch"]


def test_stems_are_the_standard_lemmas(hunspell):
    assert set(hunspell("-s", "Zeidunga Ofa km/h d'Leit dahoam ন Nocht")) == {
        *("Zeidunga Zeitung", "Ofa Ofen", "Ofa offen", "km/h Tempo", "d'Leit Leute"),
        *("dahoam zu\u00a0Hause", "ন না", "Nocht Nocht"),
    }


def test_a_models_entries_are_marked(hunspell):
    assert ["by:model" in line for line in hunspell("-m", "Zeidung Zeidunga")] == [False, True]


def test_two_files_need_a_name(workspace, tmp_path):
    with pytest.raises(IsoglossError, match="two files"):
        workspace.export(None, None, format="hunspell")
    (tmp_path / "taken.dic").mkdir()
    with pytest.raises(IsoglossError, match="folder"):
        workspace.export(None, tmp_path / "taken", format="hunspell")
    assert [file.name for file in tmp_path.iterdir()] == ["taken.dic"]
