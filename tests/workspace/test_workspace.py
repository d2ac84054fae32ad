import pytest

from isogloss import IsoglossError, Workspace
from isogloss.formats import read_table
from isogloss.translate import models

WORDS = "standard\tdialect\tmeaning\tplace\nKartoffel\tHärdöpfel\t=potato\tBern\nHaus\tHuus\t\t\n"


@pytest.fixture
def swiss(tmp_path, write):
    with Workspace.open(tmp_path / "swiss", language="de") as workspace:
        workspace.add_words(write("words.tsv", WORDS), dialect="GSW")
        yield workspace


def test_the_same_content_is_added_once(swiss, write):
    header, *rows = WORDS.replace("\t", ";").splitlines()
    [again] = swiss.add_words(write("copy.csv", "\r\n".join([header, *rows[::-1]])), dialect="gsw")
    assert not again.new and again.record.name == "words.tsv"
    assert len(swiss.status().imports) == 1


def test_one_bad_file_adds_none(swiss, write):
    good = write("good.tsv", "standard\tdialect\nKind\tChind\n")
    with pytest.raises(IsoglossError, match=r"bad\.tsv, line 2"):
        swiss.add_words(
            good, write("bad.tsv", "standard\tdialect\tlabel\na\tb\thm\n"), dialect="gsw"
        )
    assert not swiss.lookup("Kind")


def test_swapped_columns_are_refused(swiss, examples):
    with pytest.raises(IsoglossError, match="swapped"):
        swiss.add_words(
            examples / "words.tsv",
            dialect="x",
            standard_column="dialect",
            dialect_column="standard",
        )


def test_remove_restores_what_an_import_overruled(swiss, write):
    swiss.add_labels(write("no.tsv", "standard\tdialect\tlabel\nHaus\tHuus\tno\n"), dialect="gsw")
    assert not swiss.lookup("Haus")
    swiss.remove("some/folder/no.tsv")
    assert swiss.lookup("Haus")
    with pytest.raises(IsoglossError, match=r"1 \(words.tsv"):
        swiss.remove(2)


@pytest.mark.slow
def test_the_translator_follows_the_data_and_fits_once(swiss, write, monkeypatch):
    def translate(workspace):
        return workspace.translator("gsw", "de").translate_words(["Anke"])[0].text

    assert translate(swiss) != "Butter"
    swiss.add_words(write("more.tsv", "standard\tdialect\nButter\tAnke\n"), dialect="gsw")
    assert translate(swiss) == "Butter"
    reused, learn = [], models.learn_dialect

    def watched(*args, spelling, **more):
        reused.append(spelling is not None)
        return learn(*args, spelling=spelling, **more)

    monkeypatch.setattr(models, "learn_dialect", watched)
    with Workspace.open(swiss.path.parent) as reopened:
        assert translate(reopened) == "Butter"
    assert reused == [True]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["csv", "tsv", "jsonl", "xlsx"])
def test_an_export_reads_back_with_its_judges(judged, tmp_path, write, format):
    judged.add_words(write("words.tsv", WORDS), dialect="bar")
    judged.export("bar", tmp_path / f"out.{format}")
    with Workspace.temporary("de") as other:
        other.add_words(tmp_path / f"out.{format}", dialect="bar")
        copied = {entry.pair for entry in other.dictionary()}
    assert copied == {entry.pair for entry in judged.dictionary()}
    assert {pair.judged_by for pair in copied} == {"file", "model"}
    assert "=potato" in {pair.meaning for pair in copied}


@pytest.mark.slow
def test_judging_never_overrules_a_file(judged, write):
    judged.add_labels(
        write("no.tsv", "standard\tdialect\tlabel\nZeitung\tZeidung\tno\n"), dialect="bar"
    )
    judged.judge(method="levenshtein")
    variants = [entry.variant for entry in judged.lookup("Zeitung")]
    assert "Zeidunga" in variants and "Zeidung" not in variants


@pytest.mark.slow
def test_the_threshold_leaves_out_unsure_entries(judged):
    sure, everything = (judged.dictionary(min_confidence=least) for least in (0.9, 0))
    assert 0 < len(sure) < len(everything)
    assert sure == [entry for entry in everything if entry.confidence >= 0.9]


@pytest.mark.slow
def test_judging_a_file_keeps_every_row_and_stores_nothing(judged, write, tmp_path):
    pairs = write("p.csv", "id,standard,dialect,label\n1,Wasser,Wossa,no\n2,Haus,,\n3,Kuh,Ofa,\n")
    before = judged.status()
    judged.judge_file(pairs, tmp_path / "out.tsv")
    rows = [row.cells for row in read_table(tmp_path / "out.tsv").rows]
    assert [(row["id"], row["label"], row["given_label"]) for row in rows] == [
        ("1", "yes", "no"),
        ("2", "", ""),
        ("3", "no", ""),
    ]
    assert judged.status() == before


@pytest.mark.slow
def test_candidates_go_out_and_come_back_labelled(judged, tmp_path, write):
    judged.export_candidates("bar", tmp_path / "sheet.tsv")
    text = (tmp_path / "sheet.tsv").read_text("utf-8")
    filled = write("filled.tsv", text.replace("Zeitung\tZeidung\t\t", "Zeitung\tZeidung\tyes\t"))
    [added] = judged.add_labels(filled, dialect="bar")
    assert (added.record.rows, added.unlabelled) == (1, len(judged.candidates()) - 1)
    assert not added.skipped
    assert judged.lookup("Zeidung")[0].judge == "filled.tsv"


def test_an_export_cannot_replace_the_workspace(swiss):
    with pytest.raises(IsoglossError, match="also an input"):
        swiss.export("gsw", swiss.path, format="csv")


def test_unknown_names_list_the_known_ones(swiss, tmp_path):
    with pytest.raises(IsoglossError, match='"gsw", "bar"'):
        swiss.translator("walser", "de")
    with pytest.raises(IsoglossError, match='is "de", not "nl"'):
        Workspace.open(swiss.path.parent, language="nl")
    with pytest.raises(IsoglossError, match="not a language code"):
        Workspace.open(tmp_path / "new", language="Germanish")
    with pytest.raises(IsoglossError, match="no workspace here"):
        Workspace.open(tmp_path / "new")


@pytest.mark.slow
def test_an_unlabelled_sheet_is_no_word_list(judged, tmp_path):
    judged.export_candidates("bar", tmp_path / "sheet.csv")
    with pytest.raises(IsoglossError, match="No row has a label"):
        judged.add_words(tmp_path / "sheet.csv", dialect="bar")


def test_a_cell_may_hold_several_variants(swiss, write):
    rows = "Mädchen\tMeitli, Maitli / Modi\nja, genau\tjo, gnau\n"
    swiss.add_words(write("several.tsv", f"standard\tdialect\n{rows}"), dialect="gsw")
    assert {entry.variant for entry in swiss.lookup("Mädchen")} == {"Meitli", "Maitli", "Modi"}
    assert [entry.variant for entry in swiss.lookup("ja, genau")] == ["jo, gnau"]


def test_swapped_names_and_new_dialects_are_noticed(swiss, tmp_path, caplog):
    with pytest.raises(IsoglossError, match="swapped"):
        Workspace.temporary("gsw").add_words(tmp_path / "words.tsv", dialect="de")
    swiss.add_words(tmp_path / "words.tsv", dialect="gws")
    assert '"gws" is a new dialect, beside "gsw"' in caplog.text


@pytest.mark.slow
def test_the_built_in_table_explains_short_and_irregular_words(judged):
    assert ("sein", "inflected") in [(entry.lemma, entry.label) for entry in judged.lookup("is")]
