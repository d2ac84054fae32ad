import pytest

from isogloss import IsoglossError, Workspace


@pytest.fixture
def bengali():
    with Workspace.temporary("bn") as workspace:
        yield workspace


def sizes(workspace):
    return {d.name: (d.pairs, d.tuning_pairs, d.transcripts) for d in workspace.status().dialects}


def test_the_same_pairs_count_once_and_can_be_taken_back(bengali, examples, write):
    header, *rows = (examples / "bn_pairs.tsv").read_text("utf-8").splitlines()
    again = write("again.tsv", "\n".join([header, *reversed(rows)]))
    some = write("some.tsv", "\n".join([header, *rows[:5]]))
    added = bengali.add_pairs(examples / "bn_pairs.tsv", again, some, dialect="sylhet")
    assert [(a.new, a.dialects[0].known) for a in added] == [(True, 0), (False, 60), (True, 5)]
    assert sizes(bengali) == {"sylhet": (60, 0, 0)}
    bengali.remove("bn_pairs.tsv")
    assert sizes(bengali) == {"sylhet": (5, 0, 0)}


def test_tuning_pairs_stay_apart(bengali, write):
    bengali.add_pairs(write("a.csv", "standard,dialect\nআজ,আইজ\n"), dialect="sylhet")
    (added,) = bengali.add_pairs(write("b.csv", "standard,dialect\nআজ,আইজ\nকাল,কাইল\n"), tuning=True)
    assert added.dialects[0].in_both == 1
    assert bengali.pairs() == [("আজ", "আইজ")]
    assert sizes(bengali) == {"sylhet": (1, 2, 0)}


def test_spellings_of_a_name_end_as_one_dialect(bengali, write):
    wide = write("wide.csv", "Bangla,Barisal,Sylheti\nআজ,আইজ,আইজ\n")
    bengali.add_pairs(wide, write("b.csv", "Bangla,বরিশাল\nকাল,কাইল\n"))
    bengali.add_transcripts(write("t.txt", "মুই যামু\n"), dialect="Barisal")
    assert sizes(bengali) == {"barishal": (2, 0, 1), "syl": (1, 0, 0)}
    bengali.remove(wide)
    assert sizes(bengali) == {"barishal": (1, 0, 1), "syl": (0, 0, 0)}


def test_a_column_of_a_built_in_dialect_takes_its_name(write):
    with Workspace.temporary("de") as workspace:
        workspace.add_pairs(write("p.csv", "Deutsch,Bairisch\nIch habe Zeit,I hob Zeit\n"))
        assert [(d.name, d.like) for d in workspace.status().dialects] == [("bar", "bar")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Bangla,Sylhet\nআজ যাব,aij zaimu\n", '"Sylhet" is in Latin script'),
        ("Bangla,Sylhet\naj jabo,আইজ যাইমু\n", "standard sentences are in Latin script"),
        ("standard,dialect\nআজ যাব,আইজ যাইমু\n", "does not say which dialect"),
        ("standard,dialect,region\nআজ,আইজ,a/b\n", "cannot be the name"),
    ],
)
def test_one_bad_file_leaves_nothing(tmp_path, write, text, cause):
    files = write("good.csv", "Bangla,Sylhet\nকাল,কাইল\n"), write("bad.csv", text)
    with (
        Workspace.open(tmp_path / "w", language="bn") as workspace,
        pytest.raises(IsoglossError, match=f"bad.csv: .*{cause}"),
    ):
        workspace.add_pairs(*files)
    assert not (tmp_path / "w").exists()


def test_swapped_columns_are_refused(bengali, examples):
    swapped = {"standard_column": "dialect", "dialect_column": "standard"}
    with pytest.raises(IsoglossError, match="swapped"):
        bengali.add_pairs(examples / "bn_pairs.tsv", dialect="sylhet", **swapped)


def test_transcripts_get_their_figures(bengali, write):
    (added,) = bengali.add_transcripts(write("t.txt", "আও <> আও।\nঅখন আও ত ভাই\n"), dialect="syl")
    first = bengali.transcripts()[0]
    assert (first.text, first.words, first.characters, first.complexity) == ("আও আও।", 2, 6, 0.5)
    mean = added.dialects[0].figures
    assert (mean.words, mean.characters, mean.complexity) == (3, 9, 0.75)


def test_romanised_transcripts_are_refused(bengali, write):
    with pytest.raises(IsoglossError, match="transcripts are in Latin script"):
        bengali.add_transcripts(write("t.txt", "aij zaimu\n"), dialect="sylhet")


@pytest.mark.slow
def test_the_public_files_are_read_as_they_are(bengali, real_data):
    bengali.add_pairs(*real_data.glob("vashantor/Train/*.csv"))
    bengali.add_pairs(*real_data.glob("vashantor/Validation/*.csv"), tuning=True)
    assert list(sizes(bengali).values()) == [(1875, 250, 0)] * 5
    bengali.add_pairs(real_data / "onubad/Sentence.xlsx", *real_data.glob("chatgaiyya/Data*.csv"))
    bengali.add_words(real_data / "onubad/Word.xlsx", dialect="barisal")
    assert len(sizes(bengali)) == 5
    (added,) = bengali.add_transcripts(real_data / "regspeech12/transcripts.csv")
    assert (added.record.rows, len(added.dialects)) == (2132, 12)
    texts = "".join(t.text for name in sizes(bengali) for t in bengali.transcripts(name))
    assert not {"<", ">"} & set(texts)
    with Workspace.temporary("de") as german:
        german.add_pairs(real_data / "bavarian/sentences_train.csv", dialect="bar")
        assert sizes(german) == {"bar": (998, 0, 0)}


def test_a_repeated_row_is_added_once_and_the_last_label_wins(write):
    rows = "Haus,Huus,yes\nHaus,Huus,no\nHaus,Huus,yes\n" * 3
    with Workspace.temporary("de") as workspace:
        file = write("labels.csv", f"standard,dialect,label\n{rows}")
        [added] = workspace.add_labels(file, dialect="own")
        assert added.record.rows == 2
        assert [entry.label for entry in workspace.lookup("Haus")] == ["yes"]
