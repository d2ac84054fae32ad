import json
import shutil
from functools import partialmethod

import pytest
from typer.testing import CliRunner

from isogloss import IsoglossError, Workspace, evaluate_search
from isogloss.bench import search
from isogloss.cli import app

PAIRS = (
    "standard\tdialect\n"
    "Die Zeitung.\tDe Zeidung.\n"
    "Die Leitung.\tDe Leitung.\n"
    "Der Ofen.\tDa Ofa.\n"
    "Das ist offen.\tDes is ofa.\n"
)
DOCUMENTS = "De Zeidung\n\nDe Leitung\nDa Ofa\n"


@pytest.fixture(scope="module")
def workspace(workspace_of):
    return workspace_of(("Zeitung", "Zeidung"), ("Ofen", "Ofa"))


def figures(table):
    return {row[0]: (row[3], row[4].value, row[5].value) for row in table.rows}


def test_pairs_give_recall_and_precision(workspace, write):
    found, gains = evaluate_search(workspace, pairs=write("pairs.tsv", PAIRS))
    assert figures(found)["no synonyms"] == (1, 1 / 4, 1)
    assert figures(found)["fuzzy, one edit"] == (3, 2 / 4, 2 / 3)
    assert figures(found)["synonyms"] == (4, 3 / 4, 3 / 4)
    assert gains.rows[0][1].value == 2 / 4


def test_pairs_that_were_learned_from_are_left_out(workspace_of, write):
    workspace = workspace_of(("Zeitung", "Zeidung"))
    learned = write("learned.tsv", "standard\tdialect\nEine Zeitung\tde Zeidung!\n")
    workspace.add_pairs(learned, dialect="valley")
    found, _ = evaluate_search(workspace, pairs=write("pairs.tsv", PAIRS))
    assert found.rows[0][2] == 3
    with pytest.raises(IsoglossError, match="learned from all"):
        evaluate_search(workspace, pairs=learned)


def test_judged_queries_name_documents_by_line(workspace, write):
    queries = write("queries.csv", "query,document\nZeitung,1\nOfen,4\nOfen,3\n")
    found, _ = evaluate_search(workspace, documents=write("d.txt", DOCUMENTS), queries=queries)
    assert figures(found)["synonyms"] == (2, 2 / 3, 1)


def test_the_command_counts_the_hits_of_plain_queries(workspace, write):
    files = write("d.txt", DOCUMENTS), write("q.txt", "Zeitung\nOfen, da\n\nLeitung\nBerg\n")
    arguments = ["-w", workspace.path, "--documents", files[0], "--queries", files[1], "--json"]
    done = CliRunner().invoke(app, ["bench", "search", *map(str, arguments)])
    found, _ = json.loads(done.stdout)
    assert found["columns"][-1] == "Queries with a hit"
    assert [row[-1]["value"] for row in found["rows"]] == [1 / 4, 2 / 4, 2 / 4, 3 / 4]


@pytest.mark.parametrize(
    ("documents", "queries", "message"),
    [
        (DOCUMENTS, "query\tdocument\nOfen\t5\n", 'line 2: "5" is no document'),
        (DOCUMENTS, "query\tdocument\n?\t1\n", "line 2: The query has no word"),
        (DOCUMENTS, "query\tanswer\nOfen\t1\n", 'no column "document"'),
        (DOCUMENTS, "?\n", "no queries"),
        ("\n", "Ofen\n", "no documents"),
        (DOCUMENTS, None, "both --documents and --queries"),
    ],
)
def test_bad_input_is_explained(workspace, write, documents, queries, message):
    with pytest.raises(IsoglossError, match=message):
        evaluate_search(
            workspace, documents=write("d.txt", documents), queries=queries and write("q", queries)
        )


def test_the_searched_sentences_are_not_mined(tmp_path, examples, write, monkeypatch):
    corpora = shutil.copytree(examples, tmp_path / "corpora")
    standard = "Der Kaminkehrer bringt am Montag die alte Zeitung zurück."
    dialect = "Da Rauchfangkehra bringt am Mondog de oide Zeidung zruck."
    (tmp_path / "bavarian").mkdir()
    write("bavarian/sentences_test.csv", f"standard,dialect\n{standard},{dialect}\n")
    for name, extra in (("de.txt", standard), ("bar.txt", f"{dialect}\n{dialect[3:-7]}")):
        with (corpora / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{extra}\n")
    mine, mined = Workspace.mine, []

    def mine_a_little(workspace, *files, **options):
        mined.extend(file.read_text("utf-8") for file in files)
        return mine(workspace, None, files[1], lemmas=20, ranking="levenshtein", **options)

    monkeypatch.setattr(Workspace, "mine", mine_a_little)
    monkeypatch.setattr(Workspace, "judge", partialmethod(Workspace.judge, method="levenshtein"))
    *_, overlap = search.run(tmp_path)
    assert [row[2] for row in overlap.rows] == [1, 2]
    assert "Kaminkehrer" not in mined[0] and "Rauchfangkehra" not in mined[1]
