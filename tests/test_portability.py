"""What differs on other platforms, as far as any platform can show it."""

import lzma
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from isogloss.store.database import Database
from isogloss.store.varieties import dialects

FROZEN = Path(__file__).parent / "compatibility/generations/001/frozen.model.xz"


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"PYTHONIOENCODING": "cp1252"},
        {"PYTHONIOENCODING": "cp437"},
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    ],
)
def test_messages_and_results_are_utf_8_in_any_locale(write, settings):
    table = write("words.tsv", "প্রমিত\tGröße\tসিলেটি\nক\tখ\tগ\n")
    code = (
        "import sys; from isogloss.cli import terminal\n"
        "text = open(sys.argv[1], encoding='utf-8').readline().split()[0]\n"
        "with terminal.reporting(): terminal.say(text); terminal.show(text); print(text)"
    )
    done = python("-c", code, table, env=os.environ | settings)
    assert done.stderr.decode().split() == ["প্রমিত"]
    assert done.stdout.decode().split() == ["প্রমিত"] * 2


def test_a_frozen_model_opens_under_a_name_that_means_something_in_a_uri(tmp_path):
    path = tmp_path / f"Größe #1 100%41 বাংলা&{'' if os.name == 'nt' else '?mode=rw'}.model"
    path.write_bytes(lzma.decompress(FROZEN.read_bytes()))
    with closing(Database(path, frozen=True)) as database:
        assert len(dialects(database)) == 1


@pytest.mark.slow
def test_a_platform_without_the_conjugator_gets_one_warning():
    code = (
        "import sys; sys.modules['ablaut'] = None\n"
        "from isogloss.rules.de.verb_forms import conjugated\n"
        "print(conjugated('gehen'), conjugated('laufen'))"
    )
    done = python("-c", code)
    assert done.stdout.split() == [b"None", b"None"]
    assert done.stderr.count(b"ablaut is not installed") == 1
