"""A language and a dialect are added as data alone."""

import json
import lzma
import subprocess
import sys

import pytest

from isogloss.dialects import builtin
from isogloss.formats.language_json import known_languages
from isogloss.languages import language_file, language_folder
from isogloss.runtime.errors import IsoglossError

pytestmark = pytest.mark.slow

LANGUAGE = {
    "names": ["Valley Speech", "Talu"],
    "dialects": {"hill": ["Hill Speech", "Bergu"]},
    "chat_notices": ["Sanu vekta"],
}
PROGRAM = """
import isogloss
from isogloss.formats.whatsapp import _phrases
from isogloss.languages.names import english_name
from isogloss.languages.standard import general_vocabulary

print(isogloss.translator("hill", "qaa").translate("Mjer sul Domu.").text)
print(isogloss.translator("qaa", "hill").translate("Mira solu Domu.").text)
print(english_name("languages", "qaa"), "and", english_name("dialects", "hill"))
print(general_vocabulary("qaa").usual_spelling("domu"), bool(_phrases().fullmatch("Sanu vekta")))
"""


@pytest.fixture
def add(tmp_path, monkeypatch):
    """Write a file under languages/ in an empty data folder."""
    monkeypatch.setenv("ISOGLOSS_HOME", str(tmp_path))

    def add(name, content):
        path = tmp_path / "languages" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    caches = (known_languages, builtin._folders)
    for cached in caches:
        cached.cache_clear()
    yield add
    for cached in caches:
        cached.cache_clear()


def test_a_made_up_language_translates_with_its_built_in_dialect(add):
    add("qaa/language.json", json.dumps(LANGUAGE))
    add("qaa/cased_words.txt.xz", lzma.compress(b"mira\nsolu\nDomu\n"))
    add("qaa/dialects/hill/words.tsv", "standard\tdialect\twhen\nmira\tmjer\nsolu\tsul\n")
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.stdout.splitlines() == [
        "Mira solu Domu.",
        "Mjer sul Domu.",
        "Valley Speech and Hill Speech",
        "Domu True",
    ], done.stderr


def test_the_users_folder_adds_to_a_packaged_language(add):
    add("de/language.json", '\ufeff{"names": ["Tüütsch"], "dialects": {"tal": ["Talerisch"]}}')
    add("de/dialects/tal/words.tsv", "standard\tdialect\nnicht\titte\n")
    words = add("de/cased_words.txt.xz", b"")
    german = known_languages()["de"]
    assert (german.names[0], german.names[-1]) == ("German", "Tüütsch")
    assert {"bar", "tal"} <= german.dialects.keys()
    assert {"bar": "de", "tal": "de"}.items() <= builtin.builtin_names().items()
    assert language_file("de", words.name) == words
    assert (language_folder("de") / "dialects/bar").is_dir()
    assert language_folder("qaa") == words.parent.with_name("qaa")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"names": ["A",]}', "as JSON .* line 1"),
        ("[]", "no JSON object"),
        ('{"name": ["A"]}', 'no key "name"'),
        ('{"names": "A"}', "a list of texts"),
        ('{"dialects": {"hill": []}}', "nothing empty"),
        ('{"table_words": {"jes": ["aye"]}}', 'no kind "jes"'),
        ('{"chat_notices": ["(a"]}', "no regular expression"),
    ],
)
def test_a_faulty_language_file_is_named(add, content, message):
    file = add("qaa/language.json", content)
    with pytest.raises(IsoglossError, match=message) as raised:
        known_languages()
    assert raised.value.file == file


def test_a_faulty_word_table_is_named(add):
    add("qaa/dialects/dale/words.tsv", "standard\tdialect\nmira mjer\n")
    with pytest.raises(IsoglossError, match=r'dale.words.tsv: .*"mira mjer" has no tab'):
        _ = builtin.load_builtin("dale", "qaa").table


def test_two_languages_cannot_share_a_dialects_name(add):
    add("qaa/dialects/bar/words.tsv", "")
    with pytest.raises(IsoglossError, match='"de" already has a dialect "bar"'):
        builtin.builtin_names()
