import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin

from isogloss import IsoglossError, Workspace
from isogloss.pipes import find_entities
from isogloss.pipes.annotations import annotate
from isogloss.translate.normaliser.normalised_text import Edit, edited

TEXT = "I hob heid  koa Zeit"


def pipeline(**config):
    nlp = spacy.blank("de")
    nlp.add_pipe("isogloss_normaliser", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline(dialect="bar")


def test_tokens_get_norms_and_keep_their_text(nlp):
    doc, empty, standard = nlp.pipe([TEXT, "", "Ich habe Zeit."], batch_size=2)
    assert (doc.text, doc._.is_dialect) == (TEXT, True)
    assert (doc[0].norm_, doc[0]._.normalised_text, doc[2].norm_) == ("ich", "Ich", "heute")
    assert doc._.normalised_text[slice(*doc[-1]._.normalised_span)] == "Zeit"
    assert empty._.normalised_text == ""
    assert (standard._.normalised_text, standard._.is_dialect) == (standard.text, False)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    [copy] = DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert copy._.normalised == doc._.normalised


def test_words_that_split_merge_or_vanish(nlp):
    text = "hamma fei a so vui Zeit"
    edits = [Edit(0, 5, "haben wir"), Edit(6, 9, ""), Edit(10, 14, "so"), Edit(15, 18, "viel")]
    doc = annotate(nlp.make_doc(text), edited(text, edits))
    assert [t._.normalised_text for t in doc] == ["haben wir", "", "so", "", "viel", "Zeit"]
    assert doc[1].norm_ == "fei"


def test_entities_come_back_onto_the_users_tokens(nlp):
    standard = spacy.blank("de")
    standard.add_pipe("entity_ruler").add_patterns([{"label": "DAY", "pattern": "heute"}])
    assert not standard(TEXT).ents
    [doc] = find_entities(nlp.pipe([TEXT]), standard)
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("heid", "DAY")]
    with pytest.raises(IsoglossError, match="not been normalised"):
        list(find_entities([standard(TEXT)], standard))


@pytest.mark.slow
def test_a_saved_pipeline_needs_neither_workspace_nor_vocabulary(tmp_path, write):
    pairs = write("pairs.tsv", "standard\tdialect\nKartoffel\tgrumbiere\nnicht\tnedde\n")
    with Workspace.open(tmp_path / "w", language="de") as workspace:
        workspace.add_words(pairs, dialect="own")
    words = write("words.txt", "Kartoffel\n")
    nlp = pipeline(dialect="own", workspace=str(tmp_path / "w"), vocabulary=str(words))
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "w")
    words.unlink()
    loaded = spacy.load(tmp_path / "saved")
    loaded.from_bytes(loaded.to_bytes())
    assert [token.norm_ for token in loaded("nedde grumbiere")] == ["nicht", "kartoffel"]


@pytest.mark.slow
def test_a_built_in_dialect_is_saved_by_name(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    assert spacy.load(tmp_path / "saved")(TEXT)[2].norm_ == "heute"
    with pytest.raises(IsoglossError, match="no built-in dialect"):
        pipeline(dialect="unknown")(TEXT)


@pytest.mark.parametrize("content", [b"", b"\xc1", b"\x01", b"\x80", b"\x82\xa1a"])
def test_bytes_that_are_no_saved_normaliser_are_refused(nlp, content):
    with pytest.raises(IsoglossError, match="no saved normaliser"):
        nlp.get_pipe("isogloss_normaliser").from_bytes(content)


@pytest.mark.slow
def test_the_entry_point_loads_nothing_heavy():
    script = (
        "import spacy, sys; spacy.blank('de').add_pipe('isogloss_normaliser', "
        "config={'dialect': 'bar'}); assert 'isogloss.translate' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.slow
def test_auto_is_saved_with_every_dialect_and_its_keep_list(tmp_path, write):
    with Workspace.open(tmp_path / "ws", language="de") as workspace:
        for name, pair in (("bar", "Tasche\tSackl"), ("nds", "Tasche\tBüdel")):
            workspace.add_words(write(f"{name}.tsv", f"standard\tdialect\n{pair}\n"), dialect=name)
    keep = write("keep.txt", "vergässe\n")
    pipeline(dialect="auto", workspace=str(tmp_path / "ws"), keep=str(keep)).to_disk(tmp_path / "p")
    shutil.rmtree(tmp_path / "ws")
    keep.unlink()
    texts = ["I hob koa Sackl", "Ik heff keen Büdel", "I ha mis Passwort vergässe"]
    assert [doc._.normalised_text for doc in spacy.load(tmp_path / "p").pipe(texts)] == [
        *["Ich habe keine Tasche"] * 2,
        "Ich habe mein Passwort vergässe",
    ]
    assert "keep.txt" not in (tmp_path / "p/config.cfg").read_text()


def test_auto_takes_the_pipelines_language():
    nlp = pipeline(dialect="auto", keep=["Tiet"])
    copy = pipeline(dialect="auto").from_bytes(nlp.to_bytes())
    assert copy("Ik heff keen Tiet")._.normalised_text == "Ich habe keine Tiet"
