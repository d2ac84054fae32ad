import pytest

from isogloss import IsoglossError, compare_text_files, score_text_files
from isogloss.formats import write_table
from isogloss.metrics import compare_text, score_text

GOLD = ["Ja, das ist schön", 'Er sagt "nein", oder', "null"]
GIVEN = ["Ja, des is schee", "", "null"]


def lines(sentences):
    return "".join(f"{sentence}\n" for sentence in sentences)


@pytest.mark.parametrize(
    "sentences",
    [
        ["standard,dialect", "eins,zwei", "drei,vier"],
        ["gold\tprediction", "eins\tzwei", "drei\tvier"],
        ['"Ein Zitat, das', "weitergeht", 'und endet"'],
        ['{"text": "eins"}', '{"text": "zwei"}', "# drei"],
        ["eins\u2028zwei", "drei\x0cvier", "fünf\x85sechs"],
    ],
)
def test_every_line_is_one_sentence_whatever_it_holds(write, sentences):
    gold, given = write("gold.txt", lines(sentences)), write("given.txt", "eins\n\n\n")
    assert score_text_files(gold, given) == score_text(sentences, ["eins", "", ""])


def test_different_counts_name_both_files(write):
    gold, short = write("gold.txt", lines(GOLD)), write("short.txt", "eins\nzwei\n")
    with pytest.raises(IsoglossError, match=r"gold.txt has 3, .*short.txt has 2"):
        score_text_files(gold, short)
    with pytest.raises(IsoglossError, match=r"gold.txt has 3, .*short.txt has 2"):
        compare_text_files(gold, gold, short)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl"])
def test_columns_of_one_table(tmp_path, suffix):
    path = tmp_path / f"all.{suffix}"
    write_table(path, ["de", "system"], zip(GOLD, GIVEN, strict=True))
    scores = score_text_files(path, path, gold_column="de", predicted_column="System")
    assert scores == score_text(GOLD, GIVEN)
    with pytest.raises(IsoglossError, match=r'"de", "system".*--gold-column'):
        score_text_files(path, path, gold_column="bar")


def test_the_other_system_shares_the_column_only_if_it_is_a_table(write, tmp_path):
    gold, first, second = write("gold.txt", lines(GOLD)), tmp_path / "a.csv", tmp_path / "b.csv"
    write_table(first, ["output"], [[text] for text in GIVEN])
    write_table(second, ["output"], [[text] for text in GOLD])
    expected = compare_text(GOLD, GIVEN, GOLD)
    for other in (second, gold):
        assert compare_text_files(gold, first, other, predicted_column="output") == expected


def test_a_table_without_its_flag_is_pointed_out(write, tmp_path, caplog):
    table = write("all.csv", "de,bar\nschön,schee\n")
    assert score_text_files(table, table).wer.n == 2
    assert "--gold-column" in caplog.text and "--predicted-column" in caplog.text
    write_table(tmp_path / "all.xlsx", ["de"], [["schön"]])
    with pytest.raises(IsoglossError, match="--gold-column"):
        score_text_files(tmp_path / "all.xlsx", table)


def test_empty_references(write, caplog):
    given = write("given.txt", "eins\nzwei\n")
    assert score_text_files(write("gap.txt", "eins\n\n"), given).wer.value == 100
    assert "first sentence 2" in caplog.text
    with pytest.raises(IsoglossError, match=r"blank.txt: There is nothing"):
        score_text_files(write("blank.txt", "\n\n"), given)
