import io
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from isogloss.store import schema

pytestmark = pytest.mark.slow

FILE = "isogloss.sqlite"


def only_begun(found, old, new):
    """A new workspace that knows its language, and no more."""
    return found == old | {f"new/{FILE}": {"meta": [("language", "rw")]}}


@pytest.mark.parametrize(
    ("command", "count"),
    [
        ("mine standard.txt hills.txt -w ws --dialect coast --tagging sample --lemmas 30", 5),
        ("mine standard.txt coast.txt -w new --language rw --dialect coast --lemmas 30", 3),
    ],
    ids=["again", "first"],
)
def test_mine_keeps_the_last_mining_and_goes_on_from_its_last_step(kills, command, count):
    reused = set()
    for moments, again in kills(command, count, allowed=only_begun):
        counted = "Counting the dialect's words, done"
        stored = moments[moments.index(counted) :].count("committed") if counted in moments else 0
        reused.add(stored)
        assert ("Counting the dialect's words" in again.moments) == (stored == 0)
        # Five steps, of which the tagged lemmas include the standard's counts.
        sampled = "sample" in command
        expected = min(stored - (sampled and stored > 2), 4)
        assert again.said.count("Reusing") == expected, (moments, again.said)
    assert len(reused) > 1


@pytest.mark.parametrize("workspace", ["ws", "new"])
def test_add_takes_all_of_its_files_or_none(kills, workspace):
    command = f"add words first.tsv second.tsv -w {workspace} --language rw --dialect coast"
    assert list(kills(command, 4, allowed=only_begun))


def test_judge_keeps_the_old_labels_or_has_all_the_new(kills):
    def unwritten(found, old, new):
        return found == {name: own for name, own in new.items() if name != "out.tsv"}

    def same(found, wanted):
        # A second judging gives the same labels new numbers.
        def plain(state):
            rows = state[f"ws/{FILE}"]
            return state | {f"ws/{FILE}": rows | {"labels": [row[1:] for row in rows["labels"]]}}

        return plain(found) == plain(wanted)

    assert list(kills("judge -w ws -o out.tsv", 3, allowed=unwritten, same=same))


def test_an_old_workspace_is_migrated_whole_or_not_at_all(run, place, state):
    (old := place.parent / "old").mkdir()
    with closing(sqlite3.connect(old / FILE)) as file:
        for statement in schema.MIGRATIONS[0]:
            file.execute(statement)
        file.execute("ATTACH ? AS ws", [str(place / "ws" / FILE)])
        file.execute("INSERT INTO meta SELECT * FROM ws.meta")
        file.execute("INSERT INTO dialects SELECT * FROM ws.dialects")
        columns = ", ".join(row[1] for row in file.execute("PRAGMA main.table_info(labels)"))
        file.execute(f"INSERT INTO labels SELECT {columns} FROM ws.labels WHERE import_id IS NULL")
        file.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        file.execute("PRAGMA user_version = 1")
        file.commit()
    shutil.copy(old / FILE, place / "ws")
    moments, migrated = run("status -w ws").moments, state()
    assert moments.count("CREATE") > 20 and migrated[f"ws/{FILE}"]["labels"]
    for moment in [*range(0, len(moments), 15), moments.index("commit")]:
        shutil.copy(old / FILE, place / "ws")
        run("status -w ws", moment=moment, signal=9, status=-9)
        assert state() == migrated


@pytest.mark.parametrize(
    ("output", "count", "options"),
    [
        ("out.tsv", 3, {}),
        ("out.model", 2, {}),
        ("out --format site", 4, {}),
        ("out --format cldf", 4, {"exchange": False}),
    ],
    ids=["file", "model", "folder", "folder without exchange"],
)
def test_export_leaves_the_old_output_or_the_new(run, kills, output, count, options):
    def set_aside(found, old, new):
        return options and found == {n: own for n, own in old.items() if not n.startswith("out/")}

    run(command := f"export -w ws -o {output}")
    run("add words first.tsv -w ws --dialect coast")
    assert list(kills(command, count, allowed=set_aside, **options))


def test_a_folder_that_was_set_aside_is_put_back(run, place, state):
    run(command := "export -w ws -o out --format site")
    old, moments = state(), run(command, exchange=False).moments
    between = moments.index("os.rename") + 1
    run(command, exchange=False, moment=between, signal=9, status=-9)
    assert not (place / "out").exists()
    run("export -w ws -o other.tsv")
    assert state().items() >= {n: own for n, own in old.items() if n.startswith("out/")}.items()


def test_a_workbook_leaves_no_temporary_file(kills):
    def sheet(state):
        with zipfile.ZipFile(io.BytesIO(state["out.xlsx"])) as book:
            return book.read("xl/worksheets/sheet1.xml"), book.read("xl/sharedStrings.xml")

    assert list(kills("export -w ws -o out.xlsx", 3, same=lambda a, b: sheet(a) == sheet(b)))


def test_two_files_take_their_names_together(run, state):
    run(command := "export -w ws -o out.dic --format hunspell")
    moments = run(command).moments
    first = moments.index("os.rename")
    assert moments[first : first + 2] == ["os.rename"] * 2
    run("add words first.tsv -w ws --dialect coast")
    old = state()
    run(command, moment=first - 1, signal=9, status=-9)
    assert state() == old
    run("export -w ws -o other.tsv")
    run(command, moment=first + 1, signal=2, status=130)
    new = state()
    assert new["out.dic"] != old["out.dic"] and new["out.aff"] != old["out.aff"]


def test_light_training_keeps_the_old_model(run, kills):
    run("nlu train data.conll -o model --language de")
    assert list(kills("nlu train data.conll -o model --language en", 3))


def test_joint_training_goes_on_from_its_last_epoch(kills, place):
    transformers = pytest.importorskip("transformers")
    (encoder := place / "encoder").mkdir()
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "b", "k", "l", "m", "n"]
    (encoder / "vocab.txt").write_text("\n".join(pieces))
    transformers.BertTokenizer.from_pretrained(encoder).save_pretrained(encoder)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "max_position_embeddings": 32}
    config = transformers.BertConfig(
        vocab_size=len(pieces), num_hidden_layers=1, num_attention_heads=1, **sizes
    )
    transformers.BertModel(config).save_pretrained(encoder)

    def with_checkpoints(found, old, new):
        return {n: own for n, own in found.items() if ".checkpoints/" not in n} in (old, new)

    command = (
        "nlu train data.conll -o model --language en --encoder encoder --epochs 3 --device cpu"
    )
    imports = ["isogloss.nlu.joint.trainer", "transformers.models.bert.modeling_bert"]
    imports += ["transformers.models.auto.tokenization_auto", "torch._dynamo"]
    resumed = 0
    for moments, again in kills(command, 3, allowed=with_checkpoints, imports=imports):
        for epoch in (1, 2):
            # Once the model is saved, the checkpoints go.
            if f"Epoch {epoch + 1} of 3" in moments and "Epoch 3 of 3, done" not in moments:
                assert f"Epoch {epoch} of 3" not in again.moments
        resumed += "Resuming after epoch" in again.said
    assert resumed
