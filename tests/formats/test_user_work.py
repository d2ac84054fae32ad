"""Which tables count as someone's work. Whole commands are tested in tests/recovery."""

import openpyxl
import pytest

from isogloss.formats.overwrite_guard import refuse_work
from isogloss.runtime.errors import IsoglossError

CANDIDATES = "standard,dialect,label,rank,lemma_frequency\nAbend,Aabe,,1,5\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{CANDIDATES}Abend,Obe,,,\n",
        "de,gsw,Stimmt?\nAbend,Aabe,ja\nMilch,Anke,nein\n",
        "dialect,context,guess,alternatives,Deutsch\nAabe,Am [Aabe],Affe,,Abend\n",
        "dialect,context,guess,alternatives,standard,Ueli\nAabe,Am [Aabe],Affe,,,Abend\n",
    ],
)
def test_added_rows_and_verdicts_are_work(file, text):
    with pytest.raises(IsoglossError, match="answers"):
        refuse_work(file(text))


@pytest.mark.parametrize(
    "text", [CANDIDATES, "de,ok,de_gsw\nAbend,ja,Aabe\n", "text,intent,correct\nHoi,greet,true\n"]
)
def test_earlier_outputs_are_no_work(file, text):
    assert refuse_work(file(text)) is None


def test_each_sheet_is_looked_at_without_warnings(tmp_path, caplog):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    book.create_sheet("Hidden").sheet_state = "hidden"
    for line in CANDIDATES.splitlines():
        book.active.append(line.split(","))
    book.save(path)
    refuse_work(path)
    book.create_sheet("Mine").append(["Anke"])
    book.save(path)
    with pytest.raises(IsoglossError, match="added a sheet"):
        refuse_work(path)
    assert not caplog.messages
