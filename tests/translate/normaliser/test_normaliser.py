import json
import unicodedata

import pytest
from typer.testing import CliRunner

import isogloss
from isogloss.cli import app
from isogloss.formats.utterance import Slot
from isogloss.nlu import Prediction

TRAINING = """nlu:
- intent: weather
  examples: |
    - Wie ist das Wetter [heute](day)
    - Wie ist das Wetter [morgen](day)
    - Regnet es [heute](day)
- intent: light
  examples: |
    - Schalte das Licht aus
    - Mach das Licht an
"""
DIALECT = """nlu:
- intent: weather
  examples: |
    - Wia is des Weda [moang](day)
"""


class Literal:
    """Knows one word, and keeps what it was asked."""

    def __init__(self, word, **attributes):
        self.word, self.asked = word, []
        vars(self).update(attributes)

    def predict(self, texts):
        self.asked += texts
        places = [text.find(self.word) for text in texts]
        return [
            Prediction("weather", (Slot("day", at, at + len(self.word)),))
            if at >= 0
            else Prediction("other")
            for at in places
        ]


@pytest.fixture(scope="module")
def bar():
    return isogloss.translator("bar", "de")


def rewritten(translator, text, vocabulary=()):
    return isogloss.Normaliser(translator, vocabulary=vocabulary).normalise(text).text


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_slots_point_into_the_users_text(bar, form):
    text = unicodedata.normalize(form, "I mog ned, dass’s füa d'Müllers  moang regnt")
    (found,) = isogloss.normalised(Literal("morgen"), bar).predict([text])
    assert [text[slot.start : slot.end] for slot in found.slots] == ["moang"]


def test_each_sentence_is_judged_alone(bar):
    standard = ["Ich suche des Kaisers neue Kleider.", "spiel was von de la soul", "", "12 !"]
    normaliser = isogloss.Normaliser(bar, vocabulary=["spiele"])
    for own in normaliser.normalise_many(standard):
        assert (own.text, own.is_dialect, own.changes) == (own.source, False, ())
    mixed = normaliser.normalise(f"I hob heid koa Zeit. {standard[0]}")
    assert mixed.is_dialect
    assert mixed.text == f"Ich habe heute keine Zeit. {standard[0]}"


def test_lower_case_stays_lower_case(bar):
    assert rewritten(bar, "i hob heid koa zeid") == "ich habe heute keine zeit"


def test_a_foreign_title_stays(bar):
    assert "life is a highway" in rewritten(bar, "I mog heid ned life is a highway hean")


def test_the_assistants_form_of_a_word_is_preferred(bar):
    text = "Lösch des ned, i hob koa Zeit"
    assert rewritten(bar, text).startswith("Lösch das")
    assert rewritten(bar, text, ["lösche"]).startswith("Lösche das")


def test_a_word_that_only_the_assistant_knows_is_found(bar):
    text = "I mog heid koa Zwirblboxn ned"
    assert "Zwirbelboxen" not in rewritten(bar, text)
    assert "Zwirbelboxen" in rewritten(bar, text, ["Zwirbelboxen"])


def test_an_assistants_utterances_give_context(bar, write):
    text, lines = (
        "Zoag ma de Leiter ned",
        ["Zeig mir den Leiter nicht", "Such mir den Leiter"] * 200,
    )
    vocabulary = isogloss.read_vocabulary(write("train.txt", "\n".join([*lines, "die Tür"])))
    assert "die Leiter" in rewritten(bar, text, sorted(vocabulary))
    assert "den Leiter" in rewritten(bar, text, vocabulary)


@pytest.mark.parametrize(("language", "verb"), [("de", "Lösche"), ("en", "Lösch")])
def test_a_models_words_count_only_in_the_dialects_language(bar, language, verb):
    model = Literal("heute", language=language, vocabulary={"lösche"})
    isogloss.normalised(model, bar).predict(["Lösch des ned, i hob koa Zeit"])
    assert model.asked[0].split()[0] == verb


def test_the_wrong_direction_is_refused():
    with pytest.raises(isogloss.IsoglossError, match="other direction"):
        isogloss.Normaliser(isogloss.translator("de", "bar"))


def test_a_workspaces_dialect(write):
    days = {"heute": "hüt", "morgen": "morn", "jetzt": "itz"}
    frames = {"Ist es {} kalt": "Isch es {} chaut", "Ich komme {} nicht": "I chume {} nid"}
    rows = [f"{a.format(x)}\t{b.format(y)}\n" for a, b in frames.items() for x, y in days.items()]
    with isogloss.Workspace.temporary("de") as workspace:
        workspace.add_pairs(write("p.tsv", "standard\tdialect\n" + "".join(rows)), dialect="gsw")
        model = isogloss.normalised(Literal("morgen"), workspace.translator("gsw", "de"))
    texts = ["Isch es morn nid chaut", "Isch es morn chaut"]
    assert [own.slots for own in model.predict(texts)] == [(Slot("day", 8, 12),)] * 2
    assert not model.normaliser.normalise("Es ist heute nicht kalt").is_dialect


def test_stress_shows_both_side_by_side(bar, write, tmp_path):
    isogloss.stress_test(
        write("test.yml", TRAINING),
        Literal("morgen"),
        language="de",
        output=tmp_path,
        normalise=bar,
        real=write("real.yml", DIALECT),
    )
    intact, *_, real = json.loads((tmp_path / "report.json").read_bytes())["normalising"]["sets"]
    assert (intact["words_changed"], intact["plain"]) == (0, intact["normalised"])
    assert (real["taken_for_dialect"], real["gain"]["slots"]["value"]) == (1, 100)
    assert "<mark>moang</mark>" in (tmp_path / "report.html").read_text("utf-8")


def test_predict_on_the_command_line(write, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, ["nlu", *map(str, arguments)])

    model, answers = tmp_path / "model", tmp_path / "answers.yml"
    run("train", write("train.yml", TRAINING), "-o", model, "--language", "de")
    command = ("predict", model, write("in.txt", "Wia is des Weda heid\n"), "--normalise", "bar")
    assert run(*command, "-o", answers).exit_code == 0
    assert "Wia is des Weda [heid](day)" in answers.read_text("utf-8")
    before = model.read_bytes()
    assert run(*command, "-o", model).exit_code != 0
    assert model.read_bytes() == before
