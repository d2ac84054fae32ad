import json
import sqlite3
from contextlib import closing

import openpyxl
import pytest
from typer.testing import CliRunner

from isogloss import IsoglossError, Workspace
from isogloss.cli import app
from isogloss.store import Database, labels, schema

PAIR = ("Kartoffel", "Erdapfe")


def counting(workspace, pair=PAIR):
    found = [e for e in workspace.lookup(pair[1]) if (e.lemma, e.variant) == pair]
    return found[0] if found else None


def teaching(workspace):
    with closing(Database(workspace.path)) as database:
        return {(e.lemma, e.variant): e.label for e in labels.gold_judgements(database, "bar")}


@pytest.mark.slow
def test_a_decision_is_on_disk_and_reaches_the_export(workspace, review, tmp_path):
    review.decide("Resi", *PAIR, "yes")
    with Workspace.open(workspace.path) as other:
        other.export(None, tmp_path / "out.tsv")
    assert "Kartoffel\tErdapfe\tyes\t1\t\t0\tperson\tResi" in (tmp_path / "out.tsv").read_text()
    assert teaching(workspace) == {PAIR: "yes"}


@pytest.mark.slow
def test_a_late_retry_changes_nothing(workspace, review):
    first = review.decide("Resi", *PAIR, "yes", request="1")
    review.decide("Resi", *PAIR, "inflected", request="2")
    assert review.decide("Resi", *PAIR, "yes", request="1") == first
    assert counting(workspace).label == "inflected"
    assert review.progress("Resi").own == 1
    with pytest.raises(IsoglossError, match="used for something else"):
        review.decide("Resi", *PAIR, "no", request="1")


@pytest.mark.slow
def test_undo_is_the_reviewers_own_and_safe_to_retry(workspace, review):
    review.decide("Resi", *PAIR, "yes")
    review.decide("Resi", *PAIR, "no", request="no")
    review.decide("Sepp", "Junge", "Bua", "yes")
    undone = review.undo("resi", request="undo")
    assert (undone.label, undone.undone) == ("no", True)
    assert review.undo("Resi", request="undo") == undone
    assert review.decide("Resi", *PAIR, "no", request="no").undone
    assert counting(workspace).label == "yes"
    assert review.undo("Resi") and review.undo("Resi") is None
    assert not counting(workspace) and counting(workspace, ("Junge", "Bua"))


@pytest.mark.slow
def test_majority_then_settlement(workspace, review):
    review.decide("Resi", *PAIR, "no")
    review.decide("Sepp", *PAIR, "yes")
    assert not counting(workspace) and not teaching(workspace)
    assert review.agreement().disagreements[0].basis == "tie"
    review.decide("Vroni", *PAIR, "yes")
    for _ in range(3):
        review.decide("RESI", *PAIR, "no")
    assert (counting(workspace).label, counting(workspace).confidence) == ("yes", 0.667)
    kappa = review.agreement().fleiss_kappa
    review.settle("Lena", *PAIR, "inflected")
    assert review.agreement().fleiss_kappa == kappa == pytest.approx(-0.5)
    review.decide("Lena", *PAIR, "yes")
    assert (counting(workspace).judge, teaching(workspace)) == ("Lena", {PAIR: "inflected"})
    assert review.agreement().disagreements[0].settled_by == "Lena"
    review.undo("Lena")
    review.undo("Lena")
    assert counting(workspace).label == "yes"


@pytest.mark.slow
def test_a_correction_is_one_action(workspace, review):
    review.correct_lemma("Resi", "Apfel", "Erdapfe", "Kartoffel")
    assert teaching(workspace) == {PAIR: "yes", ("Apfel", "Erdapfe"): "no"}
    review.undo("Resi")
    assert not teaching(workspace)


@pytest.mark.slow
def test_notes_can_be_changed_and_outlast_a_new_label(workspace, review):
    with pytest.raises(IsoglossError, match="have not labelled"):
        review.annotate("Resi", *PAIR, place="Passau")
    assert not review.history("Resi")
    review.add_variant("Resi", *PAIR, meaning="potato", place="Pasau")
    review.annotate("Resi", *PAIR, place="Passau")
    review.decide("Resi", *PAIR, "yes")
    review.annotate("Sepp", *PAIR, place="Linz", label="yes")
    assert (counting(workspace).meaning, counting(workspace).place) == ("potato", "Passau; Linz")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((" ", *PAIR, "yes"), "name is empty"),
        (("Resi", "", "Bua", "yes"), "lemma is empty"),
        (("Resi", "a\0", "Bua", "yes"), "control"),
        (("Resi", "a", "\ud800", "yes"), "broken"),
        (("Resi", "a" * 201, "Bua", "yes"), "at most 200"),
        (("Resi", *PAIR, "maybe"), "not a decision"),
    ],
)
def test_bad_input(review, arguments, message):
    with pytest.raises(IsoglossError, match=message):
        review.decide(*arguments)


@pytest.mark.slow
def test_sheets_go_out_and_come_back_as_votes(workspace, review, tmp_path):
    sheet, folder = tmp_path / "sheet.xlsx", str(workspace.path.parent)
    workspace.export_candidates(None, sheet)
    book = openpyxl.load_workbook(sheet)
    (drop_down,) = book.active.data_validations.dataValidation
    assert (drop_down.formula1, str(drop_down.sqref)) == ('"yes,inflected,no"', "C2:C241")

    def run(*arguments):
        return CliRunner().invoke(app, [*arguments, "-w", folder], catch_exceptions=False).stdout

    for name, last in (("Resi", "no"), ("Sepp", "no"), ("Vroni", "yes")):
        for row, label in enumerate(("yes", "no", last), 2):
            book.active.cell(row, 3, label)
        book.save(sheet)
        run("add", "labels", str(sheet), "--dialect", "bar", "--reviewer", name)
    found = json.loads(run("agreement", "--json"))
    assert found["reviewers"] == {"Resi": 3, "Sepp": 3, "Vroni": 3}
    assert [p["cohen_kappa"] for p in found["pairs"]] == pytest.approx([1, 0.4, 0.4])
    (split,) = found["disagreements"]
    assert (split["label"], split["basis"]) == ("no", "majority")
    run("settle", split["lemma"], split["variant"], "yes", "--reviewer", "Lena")
    assert "settled (Lena)" in run("agreement")
    with pytest.raises(IsoglossError, match="No reviewer has labelled"):
        run("settle", *PAIR, "yes", "--reviewer", "Lena")
    assert review.progress("Resi").decided == 3
    for record in workspace.status().imports:
        workspace.remove(record.id)
    assert review.progress("Resi").decided == 1


@pytest.mark.slow
def test_a_file_from_before_review_opens_whole(tmp_path):
    version = next(n for n, step in enumerate(schema.MIGRATIONS) if "reviewers" in step[0])
    with closing(sqlite3.connect(tmp_path / "isogloss.sqlite")) as connection:
        connection.executescript(
            ";".join(statement for step in schema.MIGRATIONS[:version] for statement in step)
            + f""";PRAGMA user_version = {version}; PRAGMA application_id = {schema.APPLICATION_ID};
            INSERT INTO meta VALUES ('language', 'de'); INSERT INTO dialects VALUES ('bar', 'bar');
            INSERT INTO lemmas VALUES ('bar', 'Junge', 1, 5, 'NOUN', 1);
            INSERT INTO candidates VALUES ('bar', 'Junge', 'Bua', 1, 4),
                ('bar', 'Junge', 'Zunga', 2, 2);
            INSERT INTO labels VALUES (1, 'bar', 'Junge', 'Bua', 'junge', 'bua', 'yes', NULL,
                '', 'boy', '', '', 'person', 'Resi', NULL)"""
        )
    with Workspace.open(tmp_path) as workspace:
        assert workspace.lookup("Bua")[0].meaning == "boy"
        (item,) = workspace.review().next("Sepp")
        assert (item.variant, item.suggestion) == ("Zunga", None)
        assert workspace.review().refit_due()
