import os

import numpy as np
import pytest

from isogloss.retrieval import neural, pair_retriever, transcript_retriever
from isogloss.retrieval.ngrams import NgramEmbedder
from isogloss.retrieval.storage import stored_vectors
from isogloss.runtime.errors import IsoglossError

needs_extra = pytest.mark.skipif(not neural.has_extra(), reason="the neural extra is not installed")


@pytest.fixture(scope="module")
def model():
    try:
        return neural.ModelEmbedder(neural.DEFAULT_MODEL)
    except IsoglossError as error:
        pytest.skip(error.cause)


@pytest.mark.parametrize("sparse", [True, False])
def test_only_new_texts_are_embedded(store, sparse):
    def vectors(texts):
        return NgramEmbedder().embed(texts) if sparse else np.array([[len(t), 1] for t in texts])

    def embedded(texts, version="1"):
        seen = []
        found = stored_vectors(
            texts,
            lambda new: seen.extend(new) or vectors(new),
            store=store,
            name="index",
            version=version,
        )
        assert abs(found - vectors(texts)).sum() == 0
        return seen

    assert embedded(["a", "bb", "a"]) == ["a", "bb"]
    assert embedded(["bb", "a"]) == []
    assert store.saves == 1
    assert embedded(["ccc", "bb"]) == ["ccc"]
    assert len(store.load("index")["keys"]) == 2
    assert embedded(["ccc", "bb"], version="2") == ["ccc", "bb"]


@pytest.mark.parametrize("preset", ["paper", "isogloss"])
def test_a_stored_index_follows_the_data(store, pairs, preset):
    for own in (pairs[:3], pairs, pairs[2:]):
        stored, fresh = (
            pair_retriever(
                {"bar": own}, "bar", to_standard=True, preset=preset, embedder="ngrams", store=s
            ).retrieve(["Is des Wossa in da Kiach"], 9)
            for s in (store, None)
        )
        assert stored == fresh != [[]]
    assert (store.saves, len(store.files)) == (3, 1)


def test_without_the_extra(monkeypatch, caplog):
    monkeypatch.setattr(neural, "has_extra", lambda: False)
    data = {"bar": ["Servus"]}
    assert "n-gram" in transcript_retriever(data, "bar").description
    assert not caplog.records
    assert "in place of" in transcript_retriever(data, "bar", preset="paper").description
    assert "n-gram vectors stand in" in caplog.text
    with pytest.raises(IsoglossError, match=r'pip install .*"sentence-transformers>='):
        transcript_retriever(data, "bar", embedder=neural.DEFAULT_MODEL)


@pytest.mark.parametrize("text", ["তুমি কোথায় যাচ্ছ", "நீ எங்கே போகிறாய்"])
def test_the_default_model_gets_no_script_that_it_cannot_read(monkeypatch, caplog, text):
    monkeypatch.setattr(neural, "has_extra", lambda: True)
    assert "in place of" in transcript_retriever({"x": [text]}, "x", preset="paper").description
    assert "cannot read" in caplog.text


@pytest.mark.slow
@needs_extra
def test_an_unknown_model(tmp_path):
    with pytest.raises(IsoglossError, match=r"missing\" could not be loaded.*ngrams"):
        transcript_retriever({"bar": ["Servus"]}, "bar", embedder=str(tmp_path / "missing"))


@pytest.mark.slow
@needs_extra
def test_faiss_is_not_asked_for_more_than_it_holds():
    index = neural.FaissIndex(np.eye(2, dtype=np.float32))
    rows, cosines = index.search(np.array([0.6, 0.8], np.float32), 5, np.array([], np.intp))
    assert list(rows) == [1, 0]
    assert list(cosines) == pytest.approx([0.6, 0.8])


@pytest.mark.slow
def test_a_model_finds_meaning_without_shared_words(model, pairs, store):
    for _ in range(2):
        retriever = pair_retriever(
            {"bar": pairs}, "bar", to_standard=False, preset="paper", store=store
        )
        [[found]] = retriever.retrieve(["Looking for the train station"], 1)
        assert found.standard == "Wo ist der Bahnhof?"
    assert model.name in retriever.description
    assert store.saves == 1


def test_a_folder_that_changes_is_a_new_model(tmp_path):
    (config := tmp_path / "config.json").write_text("{}")
    before = neural._last_change(tmp_path)
    os.utime(config, (1, 1))
    assert neural._last_change(tmp_path) != before
