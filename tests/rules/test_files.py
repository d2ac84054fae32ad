import gc
import io
import pickle
import sys
from contextlib import nullcontext
from functools import partial

import pytest

from isogloss import IsoglossError, Perturber, Workspace, augment, augment_file, perturb_file
from isogloss.formats import read_table, read_utterances, write_utterances
from isogloss.formats.utterance import Slot, Utterance
from isogloss.languages.models import find_model
from isogloss.rules import parsing
from isogloss.rules.utterance_stream import open_utterances
from isogloss.runtime.progress import showing_progress
from isogloss.runtime.workers.payload import pack

pytestmark = pytest.mark.slow

needs_parser = pytest.mark.skipif(not find_model("de"), reason="spaCy's German model is missing")


def utterances(count):
    for number in range(count):
        name = "".join("abcdefghij"[int(digit)] for digit in f"{number:06}")
        text = f"Ist {name} kälter als Bonn ?"
        yield Utterance(text, "weather", (Slot("place", 4, 10),), str(number))


def file_of(path, count):
    if path.suffix == ".tsv":
        rows = (f"{own.id}\t{own.text}\tO B-place O O O O\tweather\n" for own in utterances(count))
        path.write_text("id\tutterance\tslot_labels\tintent\n" + "".join(rows), "utf-8")
    else:
        write_utterances(path, utterances(count))
    return path


@pytest.fixture
def small_batches(monkeypatch):
    for module in ("rules.files", "stress.harden.files", "stress.harden.augmentation"):
        monkeypatch.setattr(f"isogloss.{module}.BATCH", 20)


@pytest.mark.parametrize(
    ("extension", "copies"), [("txt", 0), ("conll", 0), ("jsonl", 0), ("tsv", 0), ("jsonl", 1)]
)
def test_memory_does_not_grow_with_the_file(extension, copies, tmp_path, small_batches):
    rewrite = (
        partial(augment_file, language="de", copies=copies, rules=[])
        if copies
        else partial(perturb_file, perturber=Perturber("de", []), trace=tmp_path / "trace.tsv")
    )

    def objects_at_the_last_batch(count):
        held = []

        def advance(_):
            if not next(left):
                gc.collect()
                held.append(sum(type(own) is Utterance for own in gc.get_objects()))

        left = iter(range(count // 20 - 1, -1, -1))
        source = file_of(tmp_path / f"in.{extension}", count)
        with showing_progress(lambda *_: nullcontext(advance)):
            assert rewrite(source, tmp_path / "out.conll").utterances == count
        return held[0]

    few = objects_at_the_last_batch(100)
    assert objects_at_the_last_batch(600) <= few


@needs_parser
def test_the_parser_forgets_its_words_and_the_trace_counts_on(tmp_path, small_batches, monkeypatch):
    perturber = Perturber("de", ["comparative"])
    whole = perturber.perturb(list(utterances(60)))
    monkeypatch.setattr(parsing, "_parsers", {})
    limit = len(parsing._parser("de").vocab) + 30
    monkeypatch.setattr(parsing, "MOST_WORDS", limit)
    source, out, trace = file_of(tmp_path / "in.jsonl", 60), tmp_path / "o.txt", tmp_path / "t.tsv"
    assert perturb_file(source, out, perturber, trace=trace).changed > 40
    assert len(parsing._parsers["de"].vocab) <= limit
    assert out.read_text("utf-8").splitlines() == [own.utterance.text for own in whole]
    numbers = [int(row.cells["utterance"]) for row in read_table(trace).rows]
    assert numbers == [number for number, own in enumerate(whole, 1) for _ in own.steps]


def test_a_file_gets_the_copies_of_its_list_in_any_number_of_processes(
    tmp_path, small_batches, monkeypatch
):
    monkeypatch.setattr("isogloss.rules.files.UTTERANCES_PER_WORKER", 10)
    source, originals = file_of(tmp_path / "in.jsonl", 70), list(utterances(70))
    made = augment(originals, "de", copies=2, rules=[], seed=4)
    wanted = [one for own, copies in zip(originals, made, strict=True) for one in (own, *copies)]
    for workers in (1, 2):
        out = tmp_path / f"{workers}.jsonl"
        done = augment_file(source, out, "de", copies=2, rules=[], seed=4, workers=workers)
        assert read_utterances(out).utterances == wanted and done.copies == len(wanted) - 70 > 70


def test_a_pipe_is_gone_through_twice_and_warned_of_once(monkeypatch, caplog):
    block = "# intent = a\n1\tWeck\ta\tOdd\n2\tmich\u2028\ta\tO\n\n"
    monkeypatch.setattr(sys, "stdin", io.StringIO(block * 3))
    with open_utterances("-") as stream:
        assert [len(batch) for batch in stream.batches(2)] == [2, 1]
        assert [own.line for own in stream] == [1, 5, 9]
    assert caplog.text.count("3 tags not BIO") == 1


def test_a_fault_at_the_end_is_found_before_anything_is_written(tmp_path, small_batches, capsys):
    source = file_of(tmp_path / "in.jsonl", 50)
    source.write_text(source.read_text("utf-8") + "7\n", "utf-8")
    with pytest.raises(IsoglossError, match="line 51"):
        perturb_file(source, None, Perturber("de", []))
    assert not capsys.readouterr().out


def test_a_translator_of_sentences_can_be_sent_to_a_worker(examples):
    with Workspace.temporary("bn") as workspace:
        workspace.add_pairs(examples / "bn_pairs.tsv", dialect="sylhet")
        translator = workspace.translator("bn", "sylhet")
    text = "আমি কাল বাজারে যাব না।"
    assert pickle.loads(pack(translator)).translate(text) == translator.translate(text)
    with pytest.raises(IsoglossError, match="cannot be sent"):
        pack(lambda: translator)
