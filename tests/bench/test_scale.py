import shutil
import subprocess
import sys
from collections import Counter
from functools import partial
from random import Random

import pytest

from isogloss import IsoglossError
from isogloss.bench.scale import files, memory_monitor, run
from isogloss.bench.scale.text import TextMaker, heaps_exponent
from isogloss.cli import app
from isogloss.formats import read_corpus
from isogloss.languages.models import find_model
from isogloss.runtime.workers import processes
from isogloss.text import words


@pytest.fixture(scope="module")
def maker(examples):
    return TextMaker(examples / "de.txt", 0)


def test_the_text_is_seeded_and_its_vocabulary_keeps_growing(maker, examples):
    text = "".join(maker.rounds(20_000))
    assert text == "".join(maker.rounds(20_000))
    assert text != "".join(TextMaker(examples / "de.txt", 1).rounds(20_000))
    made = words(text)
    assert len(made) == pytest.approx(20_000, rel=0.01)
    assert len(set(made[: maker.words])) == pytest.approx(maker.forms, rel=0.1)
    assert heaps_exponent(made, 0) == pytest.approx(maker.exponent, abs=0.1)


def test_the_exponent_of_known_texts():
    assert heaps_exponent([str(number) for number in range(1000)], 0) == pytest.approx(1)
    assert heaps_exponent(Random(0).choices("abc", k=1000), 0) == pytest.approx(0)


def test_the_dialect_ends_at_its_vocabulary(maker):
    assert 1500 <= len(set(words("".join(files.with_forms(maker, 1500))))) < 1600


def test_the_dump_holds_the_text(maker, tmp_path):
    dump = files.write_dump(tmp_path / "dump", maker.rounds(3000), 0)
    read = Counter(word for sentence in read_corpus(dump) for word in words(sentence))
    assert read == Counter(words("".join(maker.rounds(3000))))


@pytest.mark.slow
def test_memory_is_summed_over_children(tmp_path):
    holder = "import sys; held = b'x' * 200_000_000; print(flush=True); sys.stdin.read()"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {holder!r}])"
    memory = memory_monitor.Memory()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", parent], **pipes) as process:
        process.stdout.readline()
        memory.watch(process.pid, lambda: len(memory.readings) == 1)
    assert 200 < memory.peak() < 300 and memory.peak(end=0) is None


@pytest.mark.slow
def test_jobs_and_commands_run_elsewhere():
    assert memory_monitor.fresh(partial(pow, 2, 3), memory_monitor.Memory()) == 8
    with pytest.raises(IsoglossError, match=r"(?s)translate failed.*--from"):
        memory_monitor.command(["translate"], memory_monitor.Memory())


@pytest.mark.slow
@pytest.mark.skipif(not find_model("de"), reason="spaCy's German model is not installed")
def test_a_tiny_run(examples, tmp_path, monkeypatch):
    # Starting some twenty processes would take a minute.
    monkeypatch.setattr(memory_monitor, "fresh", lambda job, memory=None: job())
    monkeypatch.setattr(
        memory_monitor, "command", lambda line, memory: app(line, standalone_mode=False)
    )
    monkeypatch.setattr("isogloss.bench.scale.jobs.processes", lambda count: processes(1))
    shutil.copytree(examples, tmp_path / "corpora")
    tables = list(run(tmp_path, sizes=[2000, 1000], dialect_forms=300, lemmas=20))
    growth, text, dump, steps, plain, billion, streaming = (table.rows for table in tables)
    assert growth[1][2] < growth[2][2]
    assert [row[1] for row in text[1:]] == pytest.approx([1000, 2000], rel=0.02)
    assert dump[0][1] == pytest.approx(100, abs=20)
    assert sum(row[2] for row in steps[:-1]) == pytest.approx(steps[-1][2])
    assert plain[2][2] == pytest.approx((plain[0][1] + plain[1][1]) / steps[-1][2])
    assert billion[0][1] == pytest.approx(1000 / text[-1][4] / 60)
    assert [row[0] for row in streaming] == ["`translate`"] * 2 + ["`perturb`"] * 2
    assert all(table.markdown() for table in tables)
