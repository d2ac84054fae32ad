"""No command replaces someone's work unasked, and every command replaces its earlier output."""

import csv
import shutil

import openpyxl
import pytest

from isogloss import IsoglossError, Workspace
from isogloss.formats import read_table, write_table

TRAIN = "nlu train data.conll --language de"


def fill(path, column, answer):
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        header = [cell.value for cell in book.active[1]]
        book.active.cell(3, header.index(column) + 1, answer)
        book.save(path)
        return
    rows = list(csv.DictReader(path.read_text("utf-8").splitlines()))
    rows[1][column] = answer
    with path.open("w", encoding="utf-16", newline="") as file:
        writer = csv.DictWriter(file, list(rows[1]), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)


def refused(write, path, what):
    before = path.read_bytes()
    with pytest.raises(IsoglossError, match=f"{what}.*--force"):
        write(path)
    assert path.read_bytes() == before


@pytest.fixture
def workspace(place):
    with Workspace.open(place / "ws") as workspace:
        yield workspace


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "column", "answer"),
    [("a.xlsx", "label", "yes"), ("a.csv", "label", "stimmt"), ("a.csv", "comment", "old word")],
)
def test_a_filled_sheet_stays(workspace, place, name, column, answer):
    sheet = place / name
    for _ in range(2):
        workspace.export_candidates(None, sheet)
    fill(sheet, column, answer)
    refused(lambda path: workspace.export_candidates(None, path), sheet, "answers .from line 3")
    refused(lambda path: workspace.export(None, path), sheet, "answers")
    refused(lambda path: workspace.judge_file(place / "first.tsv", path), sheet, "answers")
    workspace.export_candidates(None, sheet, force=True)
    workspace.export_candidates(None, sheet)


def test_a_checked_row_of_a_judged_sheet_is_an_answer(workspace, place):
    sheet = place / "judged.csv"
    for _ in range(2):
        workspace.export_candidates(None, sheet, judged=True)
    fill(sheet, "judged_by", "")
    refused(lambda path: workspace.export_candidates(None, path), sheet, "answers")


@pytest.mark.parametrize("name", ["judged.csv", "judged.xlsx"])
def test_a_changed_label_in_a_models_row_stays_and_counts_as_the_speakers(workspace, place, name):
    sheet = place / name
    workspace.judge(None)
    for _ in range(2):
        workspace.export(None, sheet)
    rows = [row.cells for row in read_table(sheet).rows]
    row = next(row for row in rows if row["judged_by"] == "model")
    row["label"] = "no"
    write_table(sheet, list(row), [list(own.values()) for own in rows])
    refused(lambda path: workspace.export(None, path), sheet, "changed a label")
    workspace.add_labels(sheet, reviewer="A")
    workspace.judge(None)
    workspace.export(None, place / "after.csv")
    after = [own.cells for own in read_table(place / "after.csv").rows]
    assert (row["standard"], row["dialect"]) not in {(r["standard"], r["dialect"]) for r in after}


def test_an_imported_file_stays_when_it_is_renamed_or_added_to(workspace, place):
    def export(path, **options):
        workspace.export(None, path, format="tsv", **options)

    words = place / "first.tsv"
    workspace.add_words(words, dialect="coast")
    refused(export, words, "made from")
    refused(export, shutil.copy(words, place / "copy.tsv"), "made from")
    refused(export, place / "coast.txt", "made from")
    words.write_text(words.read_text() + "kamu\tkamo\n")
    refused(export, words, "made from")
    export(words, force=True)
    export(words)
    spoken = place / "spoken.csv"
    spoken.write_text("text\nkamo lito sabo\n")
    workspace.add_transcripts(spoken, dialect="coast")
    spoken.write_text("text\nkamo lito sabo\nlito kamo\n")
    refused(export, spoken, "made from")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["labels.tsv", "other.xlsx", "other.jsonl"])
def test_outputs_replace_each_other_whatever_their_name(workspace, place, name):
    (place / "out").mkdir()
    target = place / "out" / name
    target.write_text("text,label\nkamu,greeting\nkami,no\n")
    workspace.export_candidates(None, target)
    workspace.export(None, target)
    workspace.judge_file(place / "first.tsv", target, method="levenshtein")
    workspace.export_candidates(None, target, judged=True)
    workspace.export(None, target)
    assert b"greeting" not in target.read_bytes()


@pytest.mark.slow
def test_a_model_replaces_only_its_own_kind(run, place):
    freeze = "export -w ws --format model -o"
    shutil.copy(place / "ws" / "isogloss.sqlite", place / "backup")
    run(f"{TRAIN} -o intents")
    run(f"{freeze} frozen")
    run(f"{freeze} frozen")
    for command, what in [
        (f"{freeze} intents", "a light intent and slot model"),
        (f"{freeze} backup", "a workspace"),
        (f"{TRAIN} -o frozen", "a frozen translator"),
        ("translate first.tsv -w ws --from coast --to rw -o frozen", "a frozen translator"),
        ("perturb data.conll --language de -o intents", "a light intent and slot model"),
        ("nlu predict intents data.conll -o frozen", "a frozen translator"),
        ("judge -w ws -o coast.txt", "made from"),
    ]:
        target = place / command.split()[-1]
        before = target.read_bytes()
        said = " ".join(run(command, status=2).said.split())
        assert what in said and "--force" in said, command
        assert target.read_bytes() == before
    run(f"{freeze} intents --force")
    assert (place / "intents").read_bytes().startswith(b"SQLite")
