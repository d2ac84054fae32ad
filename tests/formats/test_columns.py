import csv
import gzip
import io
import zipfile

import openpyxl
import pytest

from isogloss import IsoglossError, add_columns
from isogloss.formats.columns import plain_batches


def loud(texts):
    return [[text.upper()] for text in texts]


@pytest.fixture
def added(tmp_path):
    def added(name, content, column="text", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        add_columns(tmp_path / name, tmp_path / f"new-{name}", column, ["new"], loud, **options)
        return (tmp_path / f"new-{name}").read_bytes()

    return added


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "a.csv",
            'id,text,x\n007,"a, b", 1.50 \n\n8\n',
            'id,text,x,new\n007,"a, b", 1.50 ,"A, B"\n\n8,,,\n',
        ),
        ("a.csv", '\ufeffText;n\r\n"a\nb";1,5\r\n', '\ufeffText;n;new\r\n"a\nb";1,5;"A\nB"\r\n'),
        ("a.csv", "sep=;\nPoll\n\nid;text\n1;a;\n2;b", "sep=;\nPoll\n\nid;text;new\n1;a;A\n2;b;B"),
        ("a.csv", "text,New\n=a(),=1\n", "text,New,new_2\n=a(),=1,'=A()\n"),
        ("a.csv", "text\nja, mei\nna, nia\n", "text;new\nja, mei;JA, MEI\nna, nia;NA, NIA\n"),
        (
            "a.tsv",
            'id\ttext\n1\t"a\n2\tb"\n3\tc\n',
            'id\ttext\tnew\n1\t"a\t"""A"\n2\tb"\t"B"""\n3\tc\tC\n',
        ),
        (
            "a.jsonl",
            '{"n":1.50,"text":"\\u00e4","o":{"new":[1e3]}}\n\n{"n":2}\n',
            '{"n":1.50,"text":"\\u00e4","o":{"new":[1e3]}, "new": "Ä"}\n\n{"n":2, "new": ""}\n',
        ),
        (
            "a.jsonl",
            '{"text":"a"}\n{"new":1}',
            '{"text":"a", "new_2": "A"}\n{"new":1, "new_2": ""}',
        ),
    ],
)
def test_only_the_new_cells_differ(added, name, before, after):
    assert added(name, before, batch=2).decode() == after


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id;satz\n1;a\n", 'no column "text". The columns are "id", "satz"'),
        ("a.csv", "text,text\na,b\n", "More than one"),
        ("a.csv", "id,text\n1,a\n2,b,c\n", "3 cells"),
        ("a.csv", 'id,text\n1,"a\n2,b\n', "never closed"),
        ("a.csv", "", "empty"),
        ("a.jsonl", '{"text":["a"]}\n', "not text"),
        ("a.jsonl", '{"text":"a"}\n' * 300 + '{"new":1}\n', "has the key"),
        ("a.xlsx", "id,text\n1,a\n", "The result is CSV"),
    ],
    ids=range(8),
)
def test_a_refused_table_leaves_no_file(added, tmp_path, name, content, message):
    with pytest.raises(IsoglossError, match=message):
        added(name, content)
    assert not (tmp_path / f"new-{name}").exists()


def test_rows_are_written_before_the_last_is_read(write, capfdbinary):
    written = []

    def spy(texts):
        written.append(capfdbinary.readouterr().out.count(b"\n"))
        return loud(texts)

    add_columns(write("a.csv", "id,text\n" + "1,a\n" * 1200), None, "text", ["new"], spy)
    assert written == [0, 500, 500]


def test_a_workbook_changes_in_the_new_cells_alone(added):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["About this file"])
    sheet = book.create_sheet("Data")
    rows = [("text", "n", "sum"), (" a ", 7, "=B2*2"), (None, True, "007"), ("=b()", 1.5, None)]
    for row in rows:
        sheet.append(row)
    sheet["A4"].data_type = "s"
    sheet["D2"].number_format = sheet["H2"].number_format = "0.0"
    book.save(file)
    result = io.BytesIO(added("a.xlsx", file.getvalue()))
    old, new = zipfile.ZipFile(file), zipfile.ZipFile(result)
    changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet2.xml"]
    sheet = openpyxl.load_workbook(result)["Data"]
    assert list(sheet.iter_rows(max_col=3, values_only=True)) == rows
    assert [cell.value for cell in sheet["D"]] == ["new", "A", None, "=B()"]
    assert sheet["D4"].data_type == "s"


def test_tables_are_no_plain_text_but_prose_is(write, tmp_path):
    (packed := tmp_path / "a.CSV.gz").write_bytes(gzip.compress(b"id,text\n1,a\n"))
    for table in (packed, write("a.txt", '\n{"id": 1, "text": "a"}\n')):
        with pytest.raises(IsoglossError, match=r'(?s)"id", "text".*--column'):
            list(plain_batches(table, 9))
    for line in ("Ja, mei", "{} is do", "{name}, kimm"):
        assert list(plain_batches(write("a.csv.txt", f"{line}\n{line}\n"), 9)) == [[line, line]]


@pytest.mark.parametrize("separator", ",\t")
def test_cells_of_many_lines_are_whole_wherever_they_stand(added, separator):
    rows = [[str(n), '\n"a" b' * (n % 7) + "c"] for n in range(400)]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([["id", "text"], *rows])
    result = io.StringIO(added("a.txt", file.getvalue()).decode())
    _, *read = csv.reader(result, delimiter=separator)
    assert read == [[n, text, text.strip().upper()] for n, text in rows]


@pytest.mark.parametrize(
    "text", ['[{"die": "Haus"}]', '[\n {\n  "die": 1\n }\n]', '{\n "die": 1\n}']
)
def test_a_json_document_is_no_plain_text(file, text):
    with pytest.raises(IsoglossError, match="JSON list or document"):
        list(plain_batches(file(text), 50))
