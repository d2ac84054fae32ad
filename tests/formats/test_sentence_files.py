import pytest

from isogloss.formats import write_table
from isogloss.formats.pairs import read_sentence_pairs
from isogloss.formats.sentence_files import Skip
from isogloss.formats.transcripts import read_transcripts, without_noise
from isogloss.runtime.errors import IsoglossError

DISTRICTS = "district,standard,local\nBarisal,a,b\nSylhet,c,d\n,e,f\nbarishal,g,h\n"


def held(file):
    return {part.dialect: part.items for part in file.parts}


def test_rows_are_kept_merged_or_skipped(file):
    rows = [
        '"Ich  habe\nZeit",I hob Zeit',
        "Ich ha\u00adbe Zeit,I hob Zeit",
        "Ich habe Zeit,I hab Zeit",
        "Ja,",
        "-,Jo",
        "Nein,#N/A",
        f"{'so ' * 201},so",
        f"{'so ' * 200},so",
        f"so,{'o' * 4001}",
    ]
    (part,) = read_sentence_pairs(file("\n".join(["standard,dialect", *rows])), language="de").parts
    assert part.items[:2] == [("Ich habe Zeit", "I hob Zeit"), ("Ich habe Zeit", "I hab Zeit")]
    assert (len(part.items), part.merged) == (3, 1)
    assert part.skipped == {
        Skip.EMPTY_SIDE: [6, 7],
        Skip.SPREADSHEET_ERROR: [8],
        Skip.TOO_LONG: [9, 11],
    }


def test_a_district_column_splits_the_file(file):
    read = read_sentence_pairs(file(DISTRICTS), language="bn")
    assert held(read) == {"Barisal": [("a", "b"), ("g", "h")], "Sylhet": [("c", "d")]}
    assert read.skipped == {Skip.NO_DISTRICT: [4]}


def test_a_dialect_selects_its_district(file):
    read = read_sentence_pairs(file(DISTRICTS), language="bn", dialect="sylheti")
    assert held(read) == {"sylheti": [("c", "d")]}
    assert read.skipped[Skip.OTHER_DISTRICT] == [2, 5]


def test_a_missing_district_is_refused_with_those_found(file):
    with pytest.raises(IsoglossError, match=r'No row is from "rangpur".*"Barisal", "Sylhet"'):
        read_sentence_pairs(file(DISTRICTS), language="bn", dialect="rangpur")


def test_each_dialect_column_is_read(tmp_path):
    path = tmp_path / "wide.xlsx"
    header = [
        "SL",
        "Sylhet Language",
        "Feni Language",
        "Standard Bangla Langage",
        "English Language",
    ]
    write_table(path, header, [["1", "a", "b", "c", "d"]])
    read = read_sentence_pairs(path, language="bn")
    assert held(read) == {"sylhet": [("c", "a")], "feni": [("c", "b")]}
    assert held(read_sentence_pairs(path, language="bn", dialect="feni")) == {"feni": [("c", "b")]}
    with pytest.raises(IsoglossError, match='columns for "sylhet", "feni"'):
        read_sentence_pairs(path, language="bn", dialect="rangpur")


def test_romanised_columns_are_passed_over(file):
    text = "bangla_speech ,banglish_speech,feni_banglish_speech,feni_bangla_speech \na,b,c,d\n"
    assert held(read_sentence_pairs(file(text), language="bn")) == {"feni": [("a", "d")]}


def test_beside_a_named_column_dialect_may_hold_names(file):
    text = "standard,dialect,said\n" + "".join(f"a{n},Feni,b{n}\n" for n in range(3))
    assert list(held(read_sentence_pairs(file(text), language="bn", dialect_column="said"))) == [
        "Feni"
    ]


def test_a_file_without_a_whole_pair_says_why(file):
    with pytest.raises(IsoglossError, match=r"no sentence pairs.*2 with a side empty"):
        read_sentence_pairs(file("standard,dialect\na,\nb,\n"), language="de")


@pytest.mark.parametrize(
    ("text", "expected", "marks"),
    [
        ("<> i hob <> <> koa<>Zeit <>", "i hob koa Zeit", 5),
        ("অখন <>। যাইমু। <>। আও", "অখন। যাইমু। আও", 2),
        ("<>, jo [lacht] mei {Husten} ((unklar)) so (...) <unk>", "jo mei so", 6),
        ("jo> mei <.", "jo mei.", 2),
        ("3 < 4 (glab i) , 5 > 2", "3 < 4 (glab i) , 5 > 2", 0),
    ],
)
def test_noise_marks(text, expected, marks):
    assert without_noise(text) == (expected, marks)


def test_plain_transcripts_keep_their_commas_and_quotes(file):
    text = 'Jo, mei\n\n"So, so\n<>\nJo, <> mei\n'
    (part,) = read_transcripts(file(text), language="de").parts
    assert part.items == ["Jo, mei", '"So, so']
    assert (part.merged, part.noise_marks, part.skipped) == (1, 2, {Skip.NO_WORDS: [4]})


@pytest.mark.parametrize(
    "text",
    [
        "file_name,transcripts,district\n1.wav,jo mei,Tölz\n",
        "Recordings\n\ndialect;text\nTölz;jo mei\n",
        '{"sentence": "jo mei", "region": "Tölz"}\n',
    ],
)
def test_tables_of_transcripts(file, text):
    assert held(read_transcripts(file(text), language="de")) == {"Tölz": ["jo mei"]}


def test_an_unclear_table_is_not_read_as_text(file):
    path = file("take,said\n1,jo mei\n", "takes.csv")
    with pytest.raises(IsoglossError, match=r'"take", "said".*--dialect-column'):
        read_transcripts(path, language="de", dialect="bar")
    assert held(read_transcripts(path, language="de", dialect_column="said")) == {None: ["jo mei"]}
