import csv
import shutil

import pytest
from typer.testing import CliRunner

from isogloss import Answer, IsoglossError, Workspace
from isogloss.cli import app
from isogloss.formats import read_table
from isogloss.formats.aligned_words import read_aligned, read_aligned_words
from isogloss.metrics import word_error_rate

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def mined(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("taught")
    with Workspace.open(folder, language="de") as workspace:
        workspace.mine(examples / "de.txt", examples / "bar.txt", dialect="ours", candidates=2)
        workspace.judge()
    return folder


@pytest.fixture
def folder(mined, tmp_path):
    return shutil.copytree(mined, tmp_path / "ws")


@pytest.fixture
def workspace(folder):
    with Workspace.open(folder) as workspace:
        yield workspace


def run(*arguments):
    """What the command says, as an error or otherwise."""
    result = CliRunner().invoke(app, list(map(str, arguments)))
    return str(result.exception or result.output)


def test_raw_text_alone_teaches_short_words(workspace):
    readings = workspace.translator("ours", "de").fit.corpus
    best = {word: max(readings[word], key=readings[word].get) for word in ("is", "hod", "de")}
    assert best == {"is": "ist", "hod": "hat", "de": "die"}
    assert all(0.5 < sum(shares.values()) < 1.01 for shares in readings.values())


def test_questions_come_from_the_text_in_the_order_of_their_worth(workspace):
    lesson, text = workspace.teach().lesson(), workspace.corpus_sample()
    worth = [own.gain / own.seconds for own in lesson.questions]
    assert worth == sorted(worth, reverse=True)
    assert all(own.before + own.word + own.after in text for own in lesson.questions)
    assert all(len(q.alternatives) <= 4 and q.guess not in q.alternatives for q in lesson.questions)
    assert min(own.uses for own in lesson.questions[:5]) >= 3
    assert len({(own.before, own.word, own.after) for own in lesson.questions}) == len(worth)
    assert lesson.pays

    for question in lesson.questions[:150]:
        workspace.teach().answer("Anna", question.answered(question.guess))
    later = workspace.teach().lesson()
    assert later.understood > lesson.understood + 0.05
    done = {answer[:3] for answer, _ in workspace.teach().asked()}
    assert done.isdisjoint((own.before, own.word, own.after) for own in later.questions)


def test_each_answer_holds_in_its_sentence_and_the_commoner_one_elsewhere(workspace):
    teaching = workspace.teach()
    for after in (" is guad.", " is koid.", " is rot."):
        teaching.answer("Anna", Answer("Da ", "Gnurf", after, "Apfel"))
    teaching.answer("Anna", Answer("", "Gnurf", " is a Voda.", "Heute nur"))
    texts = ["Gnurf is a Voda.", "Da Gnurf is guad.", "I mog den Gnurf ned."]
    first, second, third = workspace.translator("ours", "de").translate_many(texts)
    assert first.text.startswith("Heute nur ")
    assert (second.choices[1].text, second.choices[1].reason) == ("Apfel", "memory")
    assert (third.choices[3].text, third.choices[3].reason) == ("Apfel", "phrase")
    assert "Gnurf" in workspace.translator("de", "ours").translate("Der Apfel ist gut.").text


@pytest.mark.parametrize(
    ("standard", "lemma", "label"),
    [
        ("lebt", "leben", "inflected"),
        ("Lebens", "Leben", "inflected"),
        ("macht", "machen", "inflected"),
        ("Macht", "Macht", "yes"),
    ],
)
def test_an_answers_capital_decides_its_lemma(workspace, standard, lemma, label):
    workspace.teach().answer("Anna", Answer("Des ", "gnurf", ".", standard))
    assert [(own.lemma, own.label) for own in workspace.lookup("gnurf")] == [(lemma, label)]


def test_an_answer_retires_the_entries_it_contradicts_until_it_is_undone(workspace):
    def entries(word):
        return [(own.lemma, own.label, own.judged_by) for own in workspace.lookup(word)]

    teaching, before = workspace.teach(), workspace.status().dialects[0].entries
    assert entries("Zeidung") == [("Zeitung", "yes", "model")]
    teaching.answer("Anna", Answer("De ", "Zeidung", ".", "Blätter"), request="a")
    assert entries("Zeidung") == [("Blatt", "inflected", "person")]
    assert workspace.status().dialects[0].entries == len(workspace.dictionary()) == before
    assert teaching.undo("anna", request="b") == teaching.undo("Anna", request="b")
    # A retry that arrives after the undo must not bring the answer back.
    teaching.answer("Anna", Answer("De ", "Zeidung", ".", "Blätter"), request="a")
    assert entries("Zeidung") == [("Zeitung", "yes", "model")]
    assert teaching.undo("Anna") is None
    with pytest.raises(IsoglossError, match="used for something else"):
        teaching.answer("Anna", Answer("De ", "Zeidung", ".", "Zeitung"), request="a")

    teaching.answer("Anna", Answer("De ", "Zeidung", ".", "Zeidung"))
    assert entries("Zeidung") == []
    teaching.answer("Anna", Answer("", "Heid", " regnts.", "Heute"))
    assert [(e.lemma, e.variant) for e in workspace.lookup("heid")] == [("heute", "heid")]


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx"])
def test_a_sheet_goes_out_and_comes_back(folder, tmp_path, name):
    sheet, filled = tmp_path / name, tmp_path / "filled.csv"
    assert "Wrote 5 questions" in run("teach", "-w", folder, "--limit", 5, "-o", sheet)
    table = read_table(sheet)
    assert table.columns == ["dialect", "context", "guess", "alternatives", "standard"]
    rows = [row.cells for row in table.rows]
    assert len(rows) == 5
    assert all(f"[{row['dialect']}]" in row["context"] and not row["standard"] for row in rows)
    assert "No question is answered" in run("add", "words", sheet, "-w", folder)

    rows[0]["standard"], rows[1]["standard"], rows[2]["standard"] = "gar nichts", "?", "="
    with filled.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows([table.columns, *(r.values() for r in rows)])
    assert "a sheet with answers" in run("teach", "-w", folder, "-o", filled)
    added = run("add", "words", filled, "-w", folder)
    assert "Added 2 answers" in added
    assert "Not answered yet: 3 rows" in added
    with Workspace.open(folder) as workspace:
        answers = [own.standard.lower() for own, _ in workspace.teach().asked()]
        assert answers == ["gar nichts", rows[2]["dialect"].lower()]
        workspace.remove("filled.csv")
        assert workspace.teach().asked() == workspace.lookup("gar nichts") == []


def test_a_sheet_whose_context_was_changed_is_refused_with_its_line(workspace, write):
    sheet = write(
        "s.csv", "dialect,context,guess,standard\nned,I mog [ned].,nie,nicht\nis,Des is.,x,ist\n"
    )
    with pytest.raises(IsoglossError, match=r"s.csv, line 3: .*\[is\]"):
        workspace.add_words(sheet)
    assert workspace.teach().asked() == []


def test_a_frozen_model_has_the_answers_and_not_their_sentences(workspace, tmp_path):
    teaching = workspace.teach()
    teaching.answer("Quirinus", Answer("Xaverls ", "Gnurf", " hoasst Geheimwort.", "Apfel"))
    teaching.answer("Quirinus", Answer("", "Zenzerl", " kimmt.", "Zenzerl"))
    workspace.export("ours", tmp_path / "ours.model")
    content = (tmp_path / "ours.model").read_bytes()
    assert [
        own for own in (b"Xaverl", b"Geheimwort", b"Quirinus", b"Zenzerl") if own in content
    ] == []
    with Workspace.open(tmp_path / "ours.model") as frozen:
        assert frozen.translator("ours", "de").translate("Des is da Gnurf.").text.endswith("Apfel.")
        assert [entry.lemma for entry in frozen.lookup("Gnurf")] == ["Apfel"]


def test_mine_names_the_built_in_dialect_that_fits(tmp_path, examples):
    common = "--language", "de", "--dialect", "ours", "--lemmas", 5, "--ranking", "levenshtein"
    assert "add --like bar" in run("mine", examples / "bar.txt", "-w", tmp_path, *common)


def test_five_minutes_of_a_speaker_remove_a_sixth_of_the_errors(real_data, write):
    from isogloss.bench.speaker import Speaker

    file = real_data / "aligned/skn/dev.norm"
    speaker, test = Speaker("fi", read_aligned_words(file)[1::12]), read_aligned(file)[::36]

    def errors():
        found = workspace.translator("ours", "fi").translate_many([pair.dialect for pair in test])
        return word_error_rate([pair.standard for pair in test], [own.text for own in found]).value

    with Workspace.temporary("fi") as workspace:
        workspace.add_transcripts(write("raw.txt", "\n".join(speaker.text)), dialect="ours")
        raw, teaching = errors(), workspace.teach()
        for question in teaching.lesson().questions[:75]:
            teaching.answer("Anna", question.answered(speaker.answer(question)[0]))
        assert errors() < raw * 5 / 6 < 45 * 5 / 6
