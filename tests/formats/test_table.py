import csv
import gzip
import tempfile
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.formats import read_table, write_table
from isogloss.runtime.errors import IsoglossError


def grid(path):
    table = read_table(path)
    return [table.columns, *(list(row.cells.values()) for row in table.rows)]


@pytest.mark.parametrize(
    "content",
    [
        "de,bar\nschön,schee\nich,i\n",
        "\ufeffde ; bar \r\n schön ;schee\xa0\r\n;\r\n\r\nich;i",
        "de\tbar\nschön\tschee\nich\ti\n".encode("utf-16"),
        "de|bar\nschön|schee\nich|i\n".encode("cp1252"),
        'sep=;\n"de";"bar"\n"schön"; "schee"\n"ich";"i"\n',
        "Meine Liste\nde,bar\nschön,schee\nich,i\n",
        "Liste, Stand Mai;\n;\nde;bar\nschön;schee\nich;i\n",
        "Liste, Stand Mai\n\nde;bar\nschön;schee\nich;i\n",
        '```json\n// Liste\n{"de": "schön", "bar": "schee"}\n{"de": "ich", "bar": "i"}\n```',
        "de,bar\n\nschön,schee\n\nich,i\n",
        "de,bar,,\nschön,schee,,\nich,i,,,\n",
        "de,bar\nschön,schee\n\ufeffde,bar\nich,i\n",
        '{"de": "schön", "bar": "schee"}\n\n{"bar": "i", "de": "ich"}\n',
        gzip.compress("de,bar\nschön,schee\nich,i\n".encode(), mtime=0),
    ],
)
def test_ways_to_save_one_table(file, content):
    assert grid(file(content)) == [["de", "bar"], ["schön", "schee"], ["ich", "i"]]


@pytest.mark.parametrize(
    "rows",
    [
        [["null", "NA"], ["#", "None"], ["nan", "'s"]],
        [['"', '"'], ["x", "y"]],
        [['"', "x"], ["y", "z"], ["w", '"']],
        [["x", '"'], ['"', "y"]],
        [['"Ja', '"Jo'], ["x", "y"], ['gut"', 'guad"']],
        [['"Ja", sagt er, gut', '"Jo", sogt a, guad']],
    ],
)
def test_unquoted_tsv_holds_words(file, rows):
    rows = [["a", "b"], *rows]
    assert grid(file("".join("\t".join(row) + "\n" for row in rows))) == rows


@pytest.mark.parametrize("delimiter", ",;\t")
def test_line_breaks_in_cells_and_line_numbers(file, delimiter):
    table = read_table(file('a|b\n"x\n""y"""|z\n\nv\n'.replace("|", delimiter)))
    assert [(row.line, row.cells) for row in table.rows] == [
        (2, {"a": 'x\n"y"', "b": "z"}),
        (5, {"a": "v", "b": ""}),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (",,\n\n", "empty"),
        ("a,b\nx,y\nja, gut,jo\n", "line 3: This row has 3 cells"),
        ("a,b\n1,2,3\n4,5,6\n", "line 2: This row has 3 cells"),
        ("a\tb\nx\ty\tz\n", "line 2: This row has 3 cells"),
        ('a,b\n"x,y\nv,w\n', "line 2: A quotation mark"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "binary data"),
    ],
)
def test_faults(file, content, message):
    with pytest.raises(IsoglossError, match=message):
        read_table(file(content))


def test_unnamed_and_repeated_columns_are_kept(file):
    table = read_table(file(",a,a\n0,x,y\n"))
    assert table.rows[0].cells == {"column 1": "0", "a": "x", "a (2)": "y"}
    with pytest.raises(IsoglossError, match="More than one"):
        table.find("a")


def test_find_and_require(file):
    table = read_table(file("de,Judged By \nx,y\n"))
    assert table.find("nothing", "judged_by") == "Judged By"
    assert table.find("bar") is None
    with pytest.raises(IsoglossError, match=r'"bar".*"de", "Judged By".*--dialect-column'):
        table.require("bar", "--dialect-column")


def test_workbook_with_a_cover_sheet_and_a_title(tmp_path, caplog):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Words")
    for row in ([None, "Title"], [], [None, "de ", "n"], [None, "null", 1.0], [None, "NA", 0.5]):
        sheet.append(row)
    book.save(tmp_path / "book")
    assert grid(tmp_path / "book") == [["de", "n"], ["null", "1"], ["NA", "0.5"]]
    assert read_table(tmp_path / "book").rows[0].line == 4
    assert 'sheet "Words"' in caplog.text


@pytest.mark.parametrize(
    ("members", "message"),
    [(["[Content_Types].xml"], "not an Excel workbook"), (["a.csv", "b.csv"], "several files")],
)
def test_other_archives(tmp_path, members, message):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for member in members:
            archive.writestr(member, "a,b\nx,y\n")
    with pytest.raises(IsoglossError, match=message):
        read_table(tmp_path / "a.zip")


def test_formulas_are_neutralised_and_clitics_are_not(tmp_path):
    rows = [["=1+1", "'s"], ["-ung", "'=x"], ["@x", "+a"], ["-1.5", "d'"]]
    write_table(tmp_path / "t.csv", ["a", "b"], rows)
    assert (tmp_path / "t.csv").read_text() == "a,b\n'=1+1,'s\n'-ung,''=x\n'@x,'+a\n-1.5,d'\n"
    write_table(tmp_path / "t.xlsx", ["a", "b"], rows)
    assert openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"].data_type == "s"
    assert grid(tmp_path / "t.csv")[1:] == grid(tmp_path / "t.xlsx")[1:] == rows


def test_standard_output_is_tsv(capsys):
    write_table(None, ["a", "b"], [["x, y", "z"]])
    assert capsys.readouterr().out == "a\tb\nx, y\tz\n"


def test_an_extension_that_would_mislead(tmp_path):
    with pytest.raises(IsoglossError, match=r"\.xlsx or \.jsonl"):
        write_table(tmp_path / "t.xls", ["a"], [])


CELLS = (
    st.text("xäআ1 ,;|\t\n\"'=+-@#\u2028", max_size=6)
    .map(str.strip)
    .filter(lambda cell: not ("\t" in cell and "\n" in cell))
)


@pytest.mark.slow
@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx", "jsonl"])
@given(data=st.data(), width=st.integers(1, 3))
def test_round_trip(tmp_path_factory, extension, data, width):
    row = st.lists(CELLS, min_size=width, max_size=width).filter(any)
    rows = data.draw(st.lists(row, min_size=1, max_size=5))
    columns = ["a", "b", "c"][:width]
    path = tmp_path_factory.getbasetemp() / f"round.{extension}"
    write_table(path, columns, rows)
    assert grid(path) == [columns, *rows]


@pytest.mark.slow
def test_real_csv_files_agree_with_the_csv_module(real_data):
    for path in real_data.rglob("*.csv"):
        with path.open(encoding="utf-8-sig") as file:
            expected = [[cell.strip() for cell in row] for row in csv.reader(file)]
        assert grid(path) == [row for row in expected if any(row)], path


def test_semicolons_on_the_lines_of_one_cell_are_no_separator(file):
    assert grid(file('a,b\nx,"1;\n2;\n3;\n4;"\n')) == [["a", "b"], ["x", "1;\n2;\n3;\n4;"]]


def test_a_workbook_needs_no_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    write_table(tmp_path / "words.xlsx", ["standard"], [["Haus"]])
    assert openpyxl.load_workbook(tmp_path / "words.xlsx").active["A2"].value == "Haus"


def test_markup_in_a_workbooks_cell_is_text(tmp_path):
    rows = [["<r><t>a</t></r>"], ["<r>&</r>"], ["_x0041_"], ["<!ENTITY a>"], ["{=A1}"]]
    write_table(tmp_path / "a.xlsx", ["a"], rows)
    assert grid(tmp_path / "a.xlsx")[1:] == rows


def test_a_cell_that_excel_would_cut_is_refused(tmp_path):
    with pytest.raises(IsoglossError, match="32,767"):
        write_table(tmp_path / "a.xlsx", ["a"], [["😀" * 20_000]])
