import gzip
import io

import pytest

from isogloss.formats import write_table
from isogloss.metrics.files import score_label_files, score_word_files
from isogloss.runtime.errors import IsoglossError

WORDS = "standard\tdialect\tpos\nHaus\tHaus\tNOUN\nZeit\tZeid\tNOUN\nalt\toid\tADJ\n"
LABELS = "standard\tdialect\tlabel\nZeit\tZeid\tyes\nZeit\tLeid\tno\nalt\toide\tinflected\n"


@pytest.fixture
def files(tmp_path):
    def write(gold, predicted, suffix=".txt"):
        paths = tmp_path / f"gold{suffix}", tmp_path / f"predicted{suffix}"
        for path, text in zip(paths, (gold, predicted), strict=True):
            path.write_bytes(text.encode())
        return paths

    return write


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
@pytest.mark.parametrize(
    ("predicted", "right"),
    [
        ("Haus\nZeit\nalt", 3),
        ("\ufeffHaus \r\nZeit\r\nalt\r\n\r\n", 3),
        ("\nZeit\nalt\n", 2),
        ("Haus\nZeit\n\n", 2),
        ("\n\n\n", 0),
        ('Haus\n"Zeit, Weile\nalt\n', 2),
        ("Haus\nZeit\u2028Weile\nalt\n", 2),
        ("dialect,prediction\noid,alt\nHaus,\nZeid,Zeit\n", 2),
        ("standard;dialect\nalt;oid\nZeile;Zeid\nHaus;Haus\n", 2),
        ("standard,dialect,prediction\nalt,oid,Eid\nZeit,Zeid,Zeit\nHaus,Haus,aus\n", 1),
        ("Run of Monday\n\nid,prediction\n1,Haus\n2,Zeit\n3,Eid\n", 2),
        ('{"prediction": "Haus"}\n{"prediction": null}\n{"prediction": "alt"}\n', 2),
    ],
)
def test_shapes_of_predicted_words(files, predicted, right, suffix):
    scores = score_word_files(*files(WORDS, predicted, suffix))
    assert (scores.exact.value, scores.exact.n) == (right / 3, 3)
    assert {name: part.exact.n for name, part in scores.by_class.items()} == {"NOUN": 2, "ADJ": 1}


def test_a_list_may_start_with_a_word_that_could_be_a_header(files):
    scores = score_word_files(*files("Standard\nnull\n", "standard\nnull\n"))
    assert (scores.exact.value, scores.ignoring_case.value, scores.exact.n) == (0.5, 1, 2)


def test_a_table_of_one_column_keeps_its_empty_answers(files):
    paths = files("standard\na\nb\nc\nd\n", 'prediction\n\nb\n""\nd\n', ".csv")
    assert score_word_files(*paths).exact.value == 0.5


def test_columns_can_be_named(files):
    paths = files(WORDS, "standard,mine\nalt,oid\nZeit,Zeit\nHaus,Haus\n")
    scores = score_word_files(*paths, gold_column="dialect", predicted_column="mine")
    assert scores.exact.value == 2 / 3


def test_the_gold_columns_name_serves_for_the_predictions_too(files):
    paths = files(WORDS, WORDS.replace("oid", "alt"))
    assert score_word_files(*paths, gold_column="dialect").exact.value == 2 / 3


def test_workbooks_and_compressed_files(tmp_path):
    write_table(tmp_path / "gold.xlsx", ["lemma"], [["Haus"], ["Zeit"]])
    (tmp_path / "out.tsv.gz").write_bytes(gzip.compress(b"prediction\nHaus\nZeile\n"))
    assert score_word_files(tmp_path / "gold.xlsx", tmp_path / "out.tsv.gz").exact.value == 0.5


def test_labels_are_paired_by_pair_and_resampled_by_lemma(files, monkeypatch):
    judged = "standard\tdialect\tlabel\nalt\toide\t\nZeit\tLeid\tNo\nZeit\tZeid\tyes\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(judged))
    scores = score_label_files(files(LABELS, "")[0], "-", seed=4)
    assert scores.accuracy.value == 2 / 3
    assert scores.confusion["inflected"]["unanswered"] == 1
    assert scores.macro_f1.signature.endswith("by:group|seed:4")


def test_labels_on_plain_lines(files):
    scores = score_label_files(*files("yes\nno\nno\n", "yes\nyes\nno\n"))
    assert scores.macro_f1.value == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        ("", "Haus\n", r"gold\.txt: There is nothing to score"),
        (WORDS, "", r"predicted\.txt: There is nothing to score"),
        ("standard\tdialect\n", "Haus\n", r"gold\.txt: There is nothing to score"),
        (WORDS, "Haus\nZeit\n", r"gold\.txt, line 4: .*gold 3, predicted 2"),
        ("Haus\n", "Haus\nZeit\n", r"predicted\.txt, line 2: .*gold 1, predicted 2"),
        ("Haus\n\nalt\n", "a\nb\nc\n", r"gold\.txt, line 2: The right answer is missing"),
        ("de\tgsw\nHaus\tHuus\n", "Haus\n", r'gold\.txt: .*"de", "gsw".*--gold-column'),
        ("Haus\n", "id,prediction\n1,Haus,Hof\n", r"predicted\.txt, line 2: This row has 3"),
    ],
)
def test_bad_word_files(files, gold, predicted, message):
    with pytest.raises(IsoglossError, match=message):
        score_word_files(*files(gold, predicted))


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        (LABELS, "yes\nmaybe\nno\n", r'predicted\.txt, line 2: "maybe" is not a label'),
        (LABELS, LABELS.replace("Leid", "weid"), r'gold\.txt, line 3: .*no row for "Zeit", "Leid"'),
        (WORDS, "yes\nno\nno\n", r'gold\.txt: There is no column "label"'),
    ],
)
def test_bad_label_files(files, gold, predicted, message):
    with pytest.raises(IsoglossError, match=message):
        score_label_files(*files(gold, predicted))


def test_both_files_cannot_be_standard_input():
    with pytest.raises(IsoglossError, match="Only one"):
        score_word_files("-", "-")


def test_dialemmas_files_are_read_as_they_are(real_data):
    words = real_data / "dialemma/translation_dev.csv"
    labels = real_data / "dialemma/recognition_dev.csv"
    assert score_word_files(words, words).exact.n == 301
    # Mining leaves out the standard's lemmas, so no variant is spelled like its own.
    assert score_word_files(words, words, predicted_column="bar").exact.value == 0
    scores = score_label_files(labels, labels)
    assert (scores.macro_f1.value, scores.macro_f1.n) == (1, 300)
    assert "NOUN" in scores.by_class
