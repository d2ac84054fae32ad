import pytest

from isogloss.bench import retrieval
from isogloss.bench.bengali import DIALECTS
from isogloss.formats import write_table
from isogloss.runtime.errors import IsoglossError

TRAIN = [("আমি ভাত খাই", "মুই ভাত খাই"), ("তুমি বাড়ি যাও", "তুই বাড়িত যা"), ("আজ গরম", "আইজ গরম")]
TEST = [("আমি বাড়ি যাই", "মুই বাড়িত যাই"), ("আজ গরম!", "আইজ গরম")]


def test_shares_on_a_small_collection(tmp_path, monkeypatch):
    for split, pairs in (("Train", TRAIN), ("Test", TEST)):
        (folder := tmp_path / "vashantor" / split).mkdir(parents=True)
        for dialect in DIALECTS:
            write_table(folder / f"{dialect.title()}.csv", ("standard", "dialect"), pairs)
    (tmp_path / "regspeech12").mkdir()
    write_table(
        tmp_path / "regspeech12/transcripts.csv",
        ("file_name", "transcripts", "district"),
        [("a.wav", "মুই কাইল <> যাই", "Sylhet")],
    )
    monkeypatch.setattr(retrieval, "PAIRS", 30)

    pairs, dialects, transcripts, _, speed = retrieval.run(tmp_path, embedder="ngrams")

    # Two of five words: the second test sentence may not find itself.
    shares = {row[0]: row[2].value for row in pairs.rows}
    assert shares["isogloss"] == shares["paper"] == shares["random"] == 2 / 5
    assert shares["isogloss minus paper"] == 0
    assert {row[0]: row[1].value for row in pairs.rows}["isogloss"] == 1 / 5
    assert dialects.rows[0][:4] == ("chittagong", 3, 2, 1)
    assert transcripts.rows[0][1].value == 2 / 5
    assert "among 30 pairs" in speed.title


def test_missing_data_is_named(tmp_path):
    with pytest.raises(IsoglossError, match="vashantor"):
        next(retrieval.run(tmp_path))
