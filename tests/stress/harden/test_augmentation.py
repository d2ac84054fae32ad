import json
import zipfile
from itertools import product

import pytest
from typer.testing import CliRunner

import isogloss
from isogloss import IsoglossError, Perturber, Workspace
from isogloss.cli import app
from isogloss.formats import Utterance, read_utterances, write_utterances
from isogloss.languages.models import find_model
from isogloss.nlu import load_model, train
from isogloss.nlu.training_set import examples_of, matches_as_if_unseen
from isogloss.rules.markup import unmarked
from isogloss.stress.harden.augmentation import augment

needs_parser = pytest.mark.skipif(not find_model("de"), reason="no German spaCy model")


def utterance(text, intent="ask", name=""):
    plain = unmarked(text)
    return Utterance(plain.text, intent, plain.slots, name)


FRAMES = {
    "weather": "Ist es [day: {}] in [city: {}] kalt?",
    "ticket": "Ich möchte [day: {}] nicht nach [city: {}] fahren",
}
EXAMPLES = [
    utterance(frame.format(*values), intent, str(at))
    for at, ((intent, frame), values) in enumerate(
        product(FRAMES.items(), product(["heute", "morgen"], ["Kiel", "Bad Tölz"]))
    )
]


@pytest.fixture(scope="module")
def bavarian():
    return isogloss.translator("de", "bar")


def test_copies_are_distinct_seeded_and_keep_their_labels(bavarian):
    made = augment(EXAMPLES, "de", copies=6, spelling=bavarian, rules=[], seed=1)
    assert made == augment(EXAMPLES, "de", copies=6, spelling=bavarian, rules=[], seed=1)
    assert made != augment(EXAMPLES, "de", copies=6, spelling=bavarian, rules=[], seed=2)
    for original, copies in zip(EXAMPLES, made, strict=True):
        assert 3 <= len(copies) <= 6
        for names in zip(*((own.text, own.id) for own in (original, *copies)), strict=True):
            assert len(set(names)) == len(copies) + 1
        for copy in copies:
            assert copy.intent == original.intent
            assert [slot.type for slot in copy.slots] == ["day", "city"]
            for old, new in zip(original.slots, copy.slots, strict=True):
                assert len(copy.value(new).split()) == len(original.value(old).split())
                assert f" {copy.value(new)} " in copy.text.replace("?", " ")


def test_a_word_gets_several_spellings_and_sometimes_none(bavarian):
    [copies] = augment(EXAMPLES[:1], "de", copies=40, spelling=bavarian, rules=[])
    assert {"heute", "heid", "heit"} <= {own.value(own.slots[0]) for own in copies}


def test_noise_spares_what_is_no_word_and_cuts_no_letter():
    kept = ["https://example.org/abc", "12:30", "{placeholder}"]
    original = utterance(f"আমাকে [time: সকালে] জাগিয়ে {' '.join(kept)}")
    [copies] = augment([original], "bn", copies=20, rules=[])
    assert len(copies) > 5
    for copy in copies:
        assert copy.text.split()[3:] == kept
        assert copy.value(copy.slots[0]) == copy.text.split()[1]
        assert all(word[0].isalpha() for word in copy.text.split()[:3])


@pytest.mark.slow
def test_a_sentence_among_the_pairs_is_still_respelt_around_its_slots(write):
    pairs = "standard\tdialect\nIst es heute in Kiel kalt?\tIsch es hüt z Kiel chaut?\n"
    with Workspace.temporary("de") as workspace:
        workspace.add_pairs(write("pairs.tsv", pairs), dialect="bern")
        spelling = workspace.translator("de", "bern")
    [copies] = augment(EXAMPLES[:1], "de", copies=8, spelling=spelling, rules=[])
    assert "hüt" in {own.value(own.slots[0]) for own in copies}


@pytest.mark.slow
@needs_parser
def test_only_the_named_rules_apply():
    original = utterance("Ist [city: Kiel] kälter als [city: Bonn]?")
    [perturbed] = Perturber("de", ["comparative"]).perturb([original])
    [copies] = augment([original], "de", copies=8, rules=["comparative"])
    assert perturbed.utterance in copies
    assert {len(own.text.split()) for own in copies} <= {5, len(perturbed.utterance.text.split())}


def test_without_rules_or_a_parser_the_rest_still_works(caplog, monkeypatch):
    def missing(language):
        raise IsoglossError("No model.", "Install it.")

    assert augment([utterance("réveille-moi demain matin")], "fr", copies=4)[0]
    assert 'no rules for "fr"' in caplog.text
    monkeypatch.setattr("isogloss.rules.parsing._parser", missing)
    assert augment(EXAMPLES, "de", copies=4)[0]
    assert "Install it. Until then" in caplog.text


def test_bad_requests_are_refused():
    with pytest.raises(IsoglossError, match="at least 1"):
        augment(EXAMPLES, "de", copies=0)
    with pytest.raises(IsoglossError, match="into the standard"):
        augment(EXAMPLES, "de", spelling=isogloss.translator("bar", "de"))
    with pytest.raises(IsoglossError, match="one list of copies for each"):
        train(EXAMPLES, "de", copies=[[]])


def test_no_copy_gives_its_originals_value_away():
    originals = [utterance(f"nach [city: Ort{at}]") for at in range(20)]
    copies = [[utterance(f"auf [city: Ort{at}] zua")] for at in range(20)]
    assert not any(matches_as_if_unseen(examples_of(originals, copies, 0)))


def test_a_file_of_the_first_version_still_has_a_vocabulary(tmp_path):
    model = train(EXAMPLES, "de")
    model.save(tmp_path / "new")
    with zipfile.ZipFile(tmp_path / "new") as new, zipfile.ZipFile(tmp_path / "old", "w") as old:
        description = json.loads(new.read("model.json")) | {"version": 1}
        del description["vocabulary"]
        for name in new.namelist():
            old.writestr(name, json.dumps(description) if name == "model.json" else new.read(name))
    assert load_model(tmp_path / "old").vocabulary == model.vocabulary > {"heute", "tölz"}


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_hardening_teaches_dialect_words_and_keeps_them_out_of_the_vocabulary(tmp_path):
    data, target = tmp_path / "data.conll", tmp_path / "model"
    write_utterances(data, EXAMPLES)
    done = command("nlu", "train", data, "-o", target, "--language", "de", "--harden")
    assert done.exit_code == 0 and 'Respelling in "bar", "gsw"' in done.output
    model = load_model(target)
    assert "heid" in model.parts.gazetteer.values
    assert model.vocabulary == train(EXAMPLES, "de").vocabulary
    refused = command("nlu", "train", data, "-o", target, "--language", "de", "--spelling", "bar")
    assert "only --harden" in str(refused.exception)


@pytest.mark.parametrize("extension", ["yml", "json", "jsonl", "conll", "txt"])
def test_augmented_data_has_each_original_and_its_copies(tmp_path, extension):
    data, target = tmp_path / "data.jsonl", tmp_path / f"more.{extension}"
    originals = EXAMPLES[4:]
    write_utterances(data, originals)
    flags = ["--language", "de", "--rules", "none", "--augment", 3]
    assert command("perturb", data, "-o", target, *flags).exit_code == 0
    written = read_utterances(target).utterances
    assert 2 * len(originals) < len(written) <= 4 * len(originals)
    assert {own.text for own in originals} < {own.text for own in written}
    assert {len(own.slots) for own in written} == {0 if extension == "txt" else 2}
