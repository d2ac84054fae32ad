"""The benchmarks run on the samples, laid out as the public data sets are."""

import shutil

import pytest

from isogloss import translator
from isogloss.bench import curve, decoder, detect, dialects, judge, mine, review, words
from isogloss.dialects.manifest import read_set
from isogloss.formats import read_dialemma, read_word_pairs, write_dialemma, write_table

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def data(tmp_path_factory, examples):
    data = tmp_path_factory.mktemp("data")
    shutil.copytree(examples, data / "corpora")
    pairs, labelled = (
        read_word_pairs(examples / name, language="de", dialect="bar").pairs
        for name in ("words.tsv", "labels.tsv")
    )
    rows = [(pair.lemma, pair.variant, "yes") for pair in pairs]
    for name, own in {
        "dialemma/translation_dev.csv": rows[:20],
        "dialemma/translation_test.csv": rows[20:],
        "dialemma/translation_unseen.csv": rows[30:],
        "dialemma/recognition_dev.csv": [(p.lemma, p.variant, p.label) for p in labelled],
        "bavarian/sentences_test.csv": [("Das Wasser ist kalt.", "Des Wossa is koid.", "")],
    }.items():
        (data / name).parent.mkdir(exist_ok=True)
        write_table(data / name, ("de_term", "bar", "label"), own)
    write_dialemma(data / "dialemma/dictionary.jsonl", pairs)
    write_dialemma(data / "dialemma/dictionary_train.jsonl", pairs[:30])
    return data


def test_learning_beats_copying(data):
    single, running, _ = words.run(data)
    assert single.rows[3][3].value > single.rows[0][3].value
    assert running.rows[1][1].value < running.rows[0][1].value == 100
    assert "| copy the input | 100.0 (100.0 to 100.0) |" in running.markdown()


def test_the_local_judge_beats_the_majority_even_after_a_dictionary(data, monkeypatch):
    # Each cell learns the spelling again, so one must do.
    mixes = judge._mixes(judge.training_labels(data), 0)
    assert {pair.label for pair in mixes["yes and inflected"]} <= {"yes", "inflected"}
    monkeypatch.setattr(judge, "_SIZES", ())
    monkeypatch.setattr(judge, "_mixes", lambda *_: {"accepted": mixes["yes and inflected"]})
    table, by_mix = judge.run(data)
    scores = {row[0]: row[2].value for row in table.rows}
    assert min(scores["local"], by_mix.rows[0][1].value) > scores["majority"]


def test_mining_is_scored_on_variants_that_it_was_not_given(data, monkeypatch):
    monkeypatch.setattr(mine, "LEMMAS", 40)
    monkeypatch.setattr(mine, "_WORDS", 500)
    recall, speed = mine.run(data)
    assert all(0 < row[2] <= 22 and row[3].value > 0 for row in recall.rows)
    assert "40 lemmas against 500 words" in speed.title


def test_review_replays_only_unseen_lemmas(data):
    table, _ = review.run(data)
    train, whole = (
        {pair.lemma for pair in read_dialemma(data / f"dialemma/{name}.jsonl")}
        for name in ("dictionary_train", "dictionary")
    )
    assert f"of {len(whole - train)} unseen lemmas" in table.title
    everything, _, likeliest, _, perfect = (row[3] for row in table.rows)
    assert perfect <= likeliest < everything


def test_pairs_beat_copying_on_the_curve(examples):
    pairs = read_set(["bar_pairs.tsv"], examples, "de", "bar")
    none, some = (curve.errors("de", "none", own, pairs[-8:], 0) for own in ([], pairs[:-8]))
    assert some.value < none.value


def test_the_proposals_hold_more_than_the_best_path(examples):
    pairs, builtin = read_set(["bar_pairs.tsv"], examples, "de", "bar"), translator("bar", "de")
    reach = decoder._reach("", builtin, pairs)[1]
    assert 100 - curve.errors("de", "bar", [], pairs, 0).value < reach <= 100


def test_the_benchmarks_of_built_in_dialects_run_on_what_is_there(tmp_path, examples):
    (tmp_path / "xsid").mkdir()
    files = {"de": "assistant_test", "de-ba": "assistant_bar", "gsw": "assistant_bar"}
    for code, name in (files | {"en": "assistant_test"}).items():
        for split in ("valid", "test"):
            shutil.copy(examples / f"{name}.conll", tmp_path / f"xsid/{code}.{split}.conll")
    quality, assistant, on_top = dialects.run(tmp_path)
    [(name, _, copying, chrf, *_)] = quality.rows
    assert name == "gsw" and chrf.value > copying
    assert len(assistant.rows) == 8 and len(on_top.rows) == 2
    right = {row[0]: row[2] for row in next(detect.run(tmp_path)).rows}
    # Here Bavarian stands in for Swiss German, and German for English.
    assert min(right["xSID, de"], right["xSID, de-ba"]) > 80 > 20 > right["xSID, gsw"]
