import pytest

from isogloss import Workspace

OTHERS = [
    "Das Pferd steht hinter der alten Mühle und frisst Heu.",
    "Wir fahren morgen mit dem Zug in die Stadt, weil es regnet.",
    "Der Bürgermeister wurde von den Einwohnern wieder gewählt.",
]


@pytest.fixture
def workspace(tmp_path):
    words = tmp_path / "words.tsv"
    words.write_text("standard\tdialect\nZeitung\tZeidung\n", encoding="utf-8")
    with Workspace.open(tmp_path / "ws", language="de") as workspace:
        workspace.add_words(words, dialect="bar")
        yield workspace


def translated(workspace, texts):
    return [one.text for one in workspace.translator("de", "bar").translate_many(texts)]


def test_a_first_correction_changes_its_sentence_and_its_word_and_nothing_else(workspace):
    texts = [*OTHERS, "Ich habe keine Tasche.", "Die Tasche ist leer.", "Tasche her!"]
    before = translated(workspace, texts)
    workspace.explore("bar").correct("Ich habe keine Tasche.", "I hob koa Sackl.", reviewer="Resi")
    after = translated(workspace, texts)
    assert after[:3] == before[:3]
    assert after[3] == "I hob koa Sackl."
    assert after[4].split() == [before[4].split()[0], "Sackl", *before[4].split()[2:]]
    assert after[5].startswith("Sackl ")


def test_a_writers_spelling_wins_over_the_table(workspace):
    assert translated(workspace, ["Ich habe Geld."])[0].startswith("I hob ")
    workspace.explore("bar").correct("Ich habe keine Zeit.", "I hab koa Zeit.", reviewer="Resi")
    assert translated(workspace, ["Ich habe Geld."])[0].startswith("I hab ")
