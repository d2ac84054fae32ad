"""Files that earlier versions wrote. When one of these fails, mend the product, not the file."""

import json
import zipfile
from collections import Counter

import generations as stored
import pytest
import write_generation

from isogloss import Workspace
from isogloss.metrics import word_error_rate
from isogloss.nlu import model_file
from isogloss.store import FILE_NAME, FORMAT_VERSION

#: Where each kind's fixtures begin.
FIRST_DATABASE, FIRST_LIGHT, FIRST_JOINT = 4, 2, 1
WRITE_ONE = "A format version has no fixture. Run: python tools/write_generation.py"


@pytest.fixture(params=stored.generations(), ids=lambda path: path.name)
def generation(request):
    return request.param


@pytest.fixture
def files(generation, tmp_path):
    return stored.unpack(generation, tmp_path / "files")


@pytest.fixture
def recorded(generation):
    return json.loads((generation / stored.RECORD).read_text("utf-8"))


@pytest.fixture
def every(tmp_path):
    return [stored.unpack(own, tmp_path / own.name) for own in stored.generations()]


def as_far_as(recorded, found):
    """`found` without the fields that were added after the recording."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        return {key: as_far_as(recorded[key], own) for key, own in found.items() if key in recorded}
    if isinstance(recorded, list) and isinstance(found, list) and len(recorded) == len(found):
        return list(map(as_far_as, recorded, found))
    return found


def test_the_workspace_holds_what_was_recorded(files, recorded):
    content, answers = recorded["workspace"], recorded["answers"]
    assert as_far_as(content, stored.content(files / "workspace")) == content
    assert stored.cached_answers(files / "workspace", list(answers)) == answers


def test_opening_keeps_every_row_and_gives_the_tables_of_a_new_workspace(files, tmp_path):
    old, new = files / "workspace" / FILE_NAME, tmp_path / "new" / FILE_NAME
    queries = [f"SELECT {', '.join(own)} FROM {name}" for name, own in stored.tables(old).items()]
    before = {query: Counter(stored.sql(old, query)) for query in queries}
    assert all(before.values())
    Workspace.open(old).close()
    assert [query for query in queries if before[query] - Counter(stored.sql(old, query))] == []
    assert stored.sql(old, "PRAGMA integrity_check") == [("ok",)]
    assert stored.sql(old, "PRAGMA foreign_key_check") == []
    with Workspace.open(new.parent, language="de") as workspace:
        workspace.create()
    schema = "SELECT name, sql FROM sqlite_master"
    assert dict(stored.sql(old, schema)) == dict(stored.sql(new, schema)), "A step was edited."


def test_work_goes_on_in_the_workspace(files):
    with Workspace.open(files / "workspace") as workspace:
        review = workspace.review()
        decided = review.progress("Model C").decided
        gold = {(e.lemma, e.variant) for e in workspace.dictionary() if e.judged_by != "model"}
        review.set_overlap(0)
        item = review.next("Model C")[0]
        review.decide("Model C", item.lemma, item.variant, "yes")
        assert review.progress("Model C").decided == decided + 1
        now = {(e.lemma, e.variant) for e in workspace.dictionary() if e.judged_by != "model"}
        assert now == gold | {(item.lemma, item.variant)}


#: Model-written translations of the recorded sentences.
RIGHT = {
    "Da Voda hod koa Zeit.": "Der Vater hat keine Zeit.",
    "De Muadda kimmt heid ned.": "Die Mutter kommt heute nicht.",
    "Da Somma is koid im Goatn.": "Der Sommer ist kalt im Garten.",
    "Der Bruder liest die Zeitung.": "Da Bruada lest de Zeidung.",
    "Das Wetter ist nicht gut.": "Des Weda is ned guad.",
    "Der Keller ist kalt.": "Da Kella is koid.",
}


@pytest.mark.slow
def test_the_frozen_model_translates_no_worse_and_is_fitted_once(
    files, recorded, monkeypatch, tmp_path
):
    monkeypatch.setattr("isogloss.translate.models.data_folder", lambda: tmp_path / "data")
    model, texts = files / "frozen.model", recorded["frozen"]
    before, found = model.read_bytes(), stored.translations(model, texts)
    for side, old in texts.items():
        right = [RIGHT[source] for source in old]
        now, then = (word_error_rate(right, list(own.values())) for own in (found[side], old))
        assert now.value <= then.value, found
    monkeypatch.setattr("isogloss.store.fits.save", lambda *_: pytest.fail("It was fitted again."))
    assert stored.translations(model, texts) == found
    assert model.read_bytes() == before


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "name"), [("light", "light.model"), ("joint", "joint")])
def test_the_model_predicts_as_recorded(files, recorded, kind, name):
    if kind == "joint":
        pytest.importorskip("torch")
        pytest.importorskip("transformers")
    expected = recorded[kind]
    assert as_far_as(expected, stored.predictions(files / name, list(expected))) == expected


@pytest.mark.parametrize("name", [f"workspace/{FILE_NAME}", "frozen.model"])
def test_every_database_version_has_a_fixture(every, name):
    kept = {stored.sql(own / name, "PRAGMA user_version")[0][0] for own in every}
    assert kept == set(range(FIRST_DATABASE, FORMAT_VERSION + 1)), WRITE_ONE


def test_every_light_version_has_a_fixture(every):
    descriptions = [zipfile.Path(own / "light.model", "model.json").read_bytes() for own in every]
    kept = {json.loads(own)["version"] for own in descriptions}
    assert kept == set(range(FIRST_LIGHT, model_file.VERSION + 1)), WRITE_ONE


def test_every_joint_version_has_a_fixture(every):
    from isogloss.nlu.joint.folder import VERSION

    kept = {json.loads((own / "joint" / "model.json").read_bytes())["version"] for own in every}
    assert kept == set(range(FIRST_JOINT, VERSION + 1)), WRITE_ONE


def test_a_new_generation_goes_beside_the_old_ones(tmp_path, monkeypatch, write):
    monkeypatch.setattr(stored, "GENERATIONS", tmp_path / "generations")
    (tmp_path / "draft").mkdir()
    for text in ("old", "new"):
        write("draft/file", text)
        write_generation.publish(tmp_path / "draft")
    kept = {own.name: (own / "file").read_text("utf-8") for own in stored.generations()}
    assert kept == {"001": "old", "002": "new"}
