from collections import Counter

import numpy as np
import pytest

from isogloss import Workspace, translator
from isogloss.dialects import Evidence, builtin_fingerprint, builtin_names, evidence, learn_dialect
from isogloss.dialects.builtin import load_builtin
from isogloss.dialects.spelling.speller import Query
from isogloss.formats import Label, WordPair
from isogloss.languages import language_folder
from isogloss.languages.counts import WordCounts
from isogloss.runtime.errors import IsoglossError


@pytest.fixture(scope="module")
def bavarian():
    return learn_dialect("bar", "de", Evidence(like="bar"))


def best(suggest, word):
    return suggest([Query(word)])[0][0].text


def test_without_user_data_nothing_is_fitted(monkeypatch):
    monkeypatch.delattr(evidence, "learn_spelling")
    dialect = learn_dialect("tirol", "de", Evidence(like="bar"))
    assert dialect.name == "tirol"
    assert dialect.spelling is evidence.from_builtin(load_builtin("bar", "de")).spelling


def test_the_weights_fit_the_edit_model(bavarian):
    """Fails where the edit model's features changed and the weights were not rebuilt."""
    usual = bavarian.spelling.to_dialect.costs(["wald", "keller"], ["woid", "kella"])
    unusual = bavarian.spelling.to_dialect.costs(["wald", "keller"], ["wuxd", "kelli"])
    assert (usual < 5).all()
    assert (unusual > usual + 4).all()


@pytest.mark.parametrize(
    ("variant", "lemma"),
    [("Vawoitung", "Verwaltung"), ("Fuassboi", "Fußball"), ("ned", "nicht"), ("a", "ein")],
)
def test_spelling_and_table_reach_the_dialect(bavarian, variant, lemma):
    assert best(bavarian.standardise, variant) == lemma


def test_the_first_spelling_is_used_towards_the_dialect(bavarian):
    (found,) = bavarian.respell([Query("nicht")])
    assert found[0].text == "ned"
    assert sum(suggestion.probability for suggestion in found) == pytest.approx(1)


def test_the_users_pairs_win_over_the_table():
    pairs = [WordPair("nicht", "itte"), WordPair("Kopf", "Gmoa"), WordPair("ist", "is", Label.NO)]
    dialect = learn_dialect("x", "de", Evidence(pairs, like="bar"))
    assert best(dialect.respell, "nicht") == "itte"
    assert best(dialect.standardise, "Gmoa") == "Kopf"
    assert best(dialect.standardise, "is") != "ist"
    assert best(dialect.standardise, "Vawoitung") == "Verwaltung"


def test_a_small_corpus_keeps_what_is_built_in():
    counts = WordCounts(Counter({"Sproch": 3, "Gschicht": 2}))
    dialect = learn_dialect("x", "de", Evidence(dialect_counts=counts, like="bar"))
    assert dialect.own.letters is evidence.from_builtin(load_builtin("bar", "de")).own.letters
    assert best(dialect.standardise, "Vawoitung") == "Verwaltung"


@pytest.mark.parametrize(
    ("language", "like", "message"), [("nl", "bar", '"de"'), ("de", "../bar", "de: bar, gsw")]
)
def test_a_wrong_like_is_refused(language, like, message):
    with pytest.raises(IsoglossError, match=message):
        learn_dialect("x", language, Evidence(like=like))


@pytest.mark.parametrize("name", builtin_names())
def test_packaged_data_is_small_and_needs_no_pickle(name):
    file = language_folder(builtin_names()[name]) / f"dialects/{name}/model.npz"
    assert len(file.read_bytes()) < 4_000_000
    with file.open("rb") as stream, np.load(stream, allow_pickle=False) as arrays:
        assert all(arrays[key].dtype.kind in "iuf" for key in arrays)
    assert len(builtin_fingerprint(name)) == 16


def test_an_unknown_name_has_no_fingerprint():
    with pytest.raises(IsoglossError):
        builtin_fingerprint("ksh")


def test_a_new_dialect_starts_from_its_namesake_and_a_stored_one_stays(write):
    file = write("words.tsv", "standard\tdialect\nTasche\tSackl\n")
    with Workspace.temporary("de") as workspace:
        workspace.add_words(file, dialect="Swiss German")
        workspace.add_words(file, dialect="village", like="Plattdeutsch")
        workspace.add_words(file, dialect="swg", like="none")
        workspace.add_words(write("more.tsv", "standard\tdialect\nHaus\tHäusle\n"), dialect="swg")
        starts = {own.name: own.like for own in workspace.status().dialects}
    assert starts == {"swiss german": "gsw", "village": "nds", "swg": None}


def test_a_clitic_before_a_capital_needs_no_apostrophe():
    translate = translator("gsw", "de").translate
    assert translate("Hüt schiint dSunne nöd.").text == "Heute scheint die Sonne nicht."
    assert translate("Ich ha hüt es iPhone kauft.").text == "Ich habe heute ein iPhone gekauft."
