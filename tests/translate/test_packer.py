import json
import subprocess
import sys

import pytest

import isogloss
from isogloss import IsoglossError
from isogloss.bench.dialects import files_for_testing, sets_for_testing
from isogloss.dialects.builtin import Builtin, builtin_names, folder_of
from isogloss.dialects.evidence import from_builtin
from isogloss.dialects.loose_pairs import closeness
from isogloss.dialects.manifest import read_manifest, read_set
from isogloss.formats import write_table
from isogloss.formats.sentence_pair import SentencePair
from isogloss.runtime.folders import cache_folder
from isogloss.translate.fit import Fit
from isogloss.translate.packer import measure

MANIFEST = 'own_name = "Bergu"\ntest = ["test.tsv"]\n[[sources]]\npairs = ["train.tsv"]\n'
SECRET = SentencePair("Der Quorxel ist heute nicht da.", "Da Gwurxl is heid ned do.")
WRONG = SentencePair("Morgen beginnt unser Urlaub endlich.", "Zwoa Kiah fressn Gros.")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "languages/de/dialects/hill").mkdir(parents=True)
    return folder


@pytest.fixture
def pairs(examples):
    return read_set(["bar_pairs.tsv"], examples, "de", "bar")


@pytest.mark.slow
def test_a_users_dialect_is_packed_and_then_built_in(folder, pairs, tmp_path, monkeypatch):
    (folder / "dialect.toml").write_text(MANIFEST)
    write_table(folder / "train.tsv", ("standard", "dialect"), [*pairs, SECRET, WRONG])
    write_table(folder / "test.tsv", ("standard", "dialect"), [SECRET, pairs[0]])
    isogloss.pack_dialect(folder)
    dialect = from_builtin(Builtin(folder))
    table = Fit.packed(dialect, True).pairs
    assert "heid" in table.targets and not table.sentences
    assert not {"gwurxl", "kiah"} & table.targets.keys() and dialect.counted.index("gwurxl") < 0
    quality = json.loads((folder / "quality.json").read_text())["to_standard"]
    assert quality["chrf"] > quality["copying"]

    (tmp_path / "cache").symlink_to(cache_folder())
    monkeypatch.setenv("ISOGLOSS_HOME", str(tmp_path))
    program = "import isogloss; print(isogloss.normalise('Heid is ned koid', dialect='hill'))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.startswith("Heute ist nicht "), done.stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("own_name = Bergu", "no TOML.*line 1"),
        ('name = "Bergu"', 'no key "name".*"own_name"'),
        ('[[sources]]\npairs = "train.tsv"', '"pairs" must be a list'),
        ('[sources]\npairs = ["train.tsv"]', r"\[\[sources\]\]"),
        ('[[sources]]\npairs = ["train.tsv"]', "train.tsv"),
        ('related = ["ksh"]\n[[sources]]\ntext = ["dialect.toml"]', 'no built-in dialect "ksh"'),
        ("", "nothing to learn"),
    ],
)
def test_a_faulty_manifest_is_explained(folder, content, message):
    (folder / "dialect.toml").write_text(content)
    with pytest.raises(IsoglossError, match=message):
        isogloss.pack_dialect(folder)
    assert not (folder / "model.npz").exists()


def test_a_wrong_pair_is_less_close_than_any_right_one(pairs):
    found = closeness([*pairs, WRONG, SentencePair("Ja", "?")])
    assert found.pop(SentencePair("Ja", "?")) == 0
    assert found.pop(WRONG) < min(found.values())


@pytest.mark.parametrize("name", builtin_names())
def test_no_packaged_dialect_learns_from_its_test_file(name):
    manifest = read_manifest(folder_of(name))
    files = [file for own in manifest.sources for file in (*own.pairs, *own.words, *own.text)]
    assert files and manifest.test and not any("test" in file.lower() for file in files)


@pytest.mark.slow
def test_the_listed_quality_is_todays(real_data):
    tests = sets_for_testing(real_data, files_for_testing())
    for own in isogloss.builtin_dialects():
        if own.name in ("swg", "gos", "ctg"):
            found = measure(from_builtin(Builtin(folder_of(own.name))), tests[own.name])
            for way in ("to_standard", "to_dialect"):
                assert found[way] == pytest.approx(own.quality[way], abs=0.5)
