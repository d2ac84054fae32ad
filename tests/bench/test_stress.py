import json
import re

import pytest

from isogloss.bench.stress import run, slots_kept
from isogloss.languages.models import find_model
from isogloss.rules import Category, Replace
from isogloss.rules.rule import Rule
from isogloss.runtime.errors import IsoglossError


def conll(tagged):
    pairs = ([*word.split("/"), "O"] for word in tagged.split())
    rows = (f"{at}\t{pair[0]}\task\t{pair[1]}\n" for at, pair in enumerate(pairs, 1))
    return f"# intent = ask\n{''.join(rows)}\n"


@pytest.mark.parametrize(
    ("perturbed", "kept"),
    [
        ("Auto/B-a vom/I-a Vater/I-a um 8/B-t", True),
        ("um 8/B-t Auto/B-a des/I-a Vaters/I-a", True),
        ("Auto/B-a vom Vater/I-a um 8/B-t", False),
        ("Auto/B-a vom/I-a Vater/B-a um 8/B-t", False),
        ("Auto/B-a vom/I-a Vater um 8/B-t", False),
        ("Auto/B-t vom/I-t Vater/I-t um 8/B-a", False),
        ("Auto/B-a vom/I-a Vater/I-a um 8", False),
        ("Auto/B-a vom/I-a Vetter/I-a um 8/B-t", False),
        ("Auto/B-a vom/I-a Vater/I-a um 80/B-t", False),
    ],
)
def test_the_check_sees_harm(write, perturbed, kept):
    file = write("a.conll", conll("Auto/B-a des/I-a Vaters/I-a um 8/B-t") + conll(perturbed))
    assert slots_kept.kept(*slots_kept.read(file), "de") is kept


@pytest.mark.parametrize(
    ("intact", "perturbed", "kept"),
    [
        ("my wife's knives", "my wife knifes", True),
        ("those bigger boxes", "them more big box", True),
        ("she caught the bus", "she done catched that bus", True),
        ("it isn't ready", "it ain't ready", True),
        ("it isn't ready", "it ready", False),
        ("my wife's knives", "his wife knives", False),
        ("my wife's knives", "my knives", False),
        ("in about 3 hours", "in like 3 hour", True),
        ("in about 3 hours", "in 3 hours", False),
        ("before 8", "after 8", False),
        ("this Monday", "that Monday", False),
        ("the bus", "the bush", False),
    ],
)
def test_the_check_knows_english(write, intact, perturbed, kept):
    slots = (text.replace(" ", "/I-a ").replace("/I", "/B", 1) for text in (intact, perturbed))
    file = write("a.conll", "".join(conll(f"{own}/I-a") for own in slots))
    assert slots_kept.kept(*slots_kept.read(file), "en") is kept


def test_only_a_source_may_open_a_slot_with_i(write):
    file = write("a.conll", conll("at 8/I-t"))
    assert slots_kept.read(file, lenient=True) == [[("t", ["8"])]] != slots_kept.read(file)


def test_bad_input(tmp_path):
    with pytest.raises(IsoglossError, match='no stress benchmark for "fr"'):
        next(run(tmp_path, language="fr"))
    with pytest.raises(IsoglossError, match=r"lacks massive.*en.train.*data fetch xsid massive"):
        next(run(tmp_path))


@pytest.mark.slow
def test_the_english_benchmark_on_tiny_data(write, tmp_path, monkeypatch):
    def swap(name, old, new):
        def propose(sentence):
            return [Replace(word, new) for word in sentence.tokens if word.text == old]

        return Rule(name, Category.AGREEMENT, "", "", {}, [], 50, propose, len(name), "A")

    rules = (
        swap("plural", "knives", "knifes"),
        swap("harmful", "jazz", "soup"),
        swap("in_prose", "those", "them"),
        swap("idle", "zebra", "zebras"),
    )
    for module in ("perturber", "profiles"):
        monkeypatch.setattr(f"isogloss.rules.{module}.rules_of", lambda _: rules)
    monkeypatch.setattr("isogloss.rules.en.parse", lambda _: None)
    monkeypatch.setattr("isogloss.stress.report.page.drop_plot", lambda *_: "")
    for name in ("ud", "xsid"):
        (tmp_path / name).mkdir()
    seen = conll("buy two knives/B-item") + conll("play the jazz/B-genre").replace("ask", "play")
    write("xsid/en.train.conll", seen * 3)
    write("xsid/en.valid.conll", seen)
    write("xsid/en.test.conll", seen + conll("buy three knives/B-item"))
    write("ud/en_ewt-ud-dev.conllu", "# text = I like those\n1\tI" + "\t_" * 8 + "\n\n")
    _, drops, costliest, _, kept, harmed, fired, idle = run(tmp_path, language="en")
    assert [row[:2] for row in drops.rows[:-1]] == [
        ("mean of the 2 rules that fired, each alone", "all 3"),
        ("all rules", "all 3"),
        ("all rules", "the 1 not in the training set"),
        ("the uaave profile", "all 3"),
        ("the uaave profile", "the 1 not in the training set"),
    ]
    assert {row[0]: row[3] for row in costliest.rows} == {"plural": 2, "harmful": 1}
    assert kept.rows[0][1:] == (2, "each alone", 2, 1, 50)
    assert {row[1] for row in harmed.rows} == {"harmful", "all"}
    assert [row[1:] for row in fired.rows] == [(2, 4), (1, 4), (3, 4)]
    assert idle.rows == [("idle", 4, "A")]


@pytest.mark.slow
def test_the_german_benchmark_on_tiny_data(write, tmp_path):
    if not find_model("de"):
        pytest.skip("spaCy's German model is missing")
    texts = {
        "ask": "ist [city : kiel] kälter als [city : bonn]",
        "play": "ich habe lust auf [genre : jazz]",
    }
    records = [
        {"partition": split, "intent": intent, "utt": re.sub(r"\[\w+ : |\]", "", text)}
        | {"id": f"{split}-{intent}", "annot_utt": text}
        for split in ("train", "train", "train", "dev", "test")
        for intent, text in texts.items()
    ]
    for name in ("massive", "xsid"):
        (tmp_path / name).mkdir()
    write("massive/de-DE.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    for split in ("valid", "test"):
        write(f"xsid/de.{split}.conll", conll("Ist Kiel/B-city kälter als Bonn/B-city ?"))
    model, drops, _, speed, kept = run(tmp_path, language="de")
    assert model.rows[0][1].value == 100
    assert drops.rows[1][:2] == ("all rules", 2)
    assert speed.rows[2][1] == pytest.approx(speed.rows[0][1] + speed.rows[1][1])
    assert all(row[3] and row[4:] == (0, 100) for row in kept.rows)
