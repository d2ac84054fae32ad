import pytest

from isogloss import Workspace
from isogloss.formats import write_table


@pytest.fixture(scope="session")
def workspace_of(tmp_path_factory):
    """A workspace with rows of lemma, variant and, for a model's entry, the model's name."""
    opened = []

    def workspace_of(*rows, language="de"):
        folder = tmp_path_factory.mktemp("search")
        # A row that says who judged it is stored as written, so "km/h" stays one word.
        cells = [
            (*row[:2], "yes", "model" if row[2:] else "file", "".join(row[2:])) for row in rows
        ]
        columns = ("standard", "dialect", "label", "judged_by", "judge")
        write_table(folder / "words.tsv", columns, cells)
        opened.append(workspace := Workspace.open(folder / "ws", language=language))
        workspace.add_labels(folder / "words.tsv", dialect="valley")
        return workspace

    yield workspace_of
    for workspace in opened:
        workspace.close()
