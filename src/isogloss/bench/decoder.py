"""The decoder's parts: what it proposes, what it leaves alone, and how fast it is."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from isogloss.bench import bavarian
from isogloss.bench.bengali import vashantor
from isogloss.bench.curve import BAVARIAN, CHITTAGONG, DIALECT, FINNISH, sentences, workspace_of
from isogloss.bench.needs import available, has
from isogloss.bench.tables import Cell, Table
from isogloss.formats import read_lines, read_table, read_utterances
from isogloss.formats.aligned_words import read_aligned
from isogloss.formats.output import scratch_folder
from isogloss.formats.sentence_pair import SentencePair
from isogloss.text import words
from isogloss.translate import Translator
from isogloss.translate.weight_tuner import Trial
from isogloss.workspace import translator

_REQUESTS = {
    "xSID, Bavarian": "xsid/de-ba.test.conll",
    "xSID, German": "xsid/de.test.conll",
    "xSID, English": "xsid/en.test.conll",
}
_NYNORSK = "varieties/nno/train.tsv"
_OPENED_PAIRS = 2_000
_SENTENCE = "Des is a scheene Sproch, sogt de Vawoitung."
_BUILT_IN, _FROM_PAIRS = "Bavarian, built in", "Bavarian, from the training pairs"
_BENGALI, _SPEED, _STARTS = "Chittagong, from the training pairs", "running text", "a new process"
_PARTS = {
    _BUILT_IN: [bavarian.TEST_SENTENCES],
    _FROM_PAIRS: BAVARIAN,
    _BENGALI: CHITTAGONG,
    **{name: [file] for name, file in _REQUESTS.items()},
    _SPEED: [bavarian.CORPORA[1]],
    _STARTS: [FINNISH["train"]],
}


def run(data: Path, *, seed: int = 0) -> Iterator[Table]:
    parts, builtin = available(data, _PARTS), translator("bar", "de")
    models = {_BUILT_IN: builtin}
    if _FROM_PAIRS in parts:
        with workspace_of("de", "none", sentences(data, bavarian.TRAIN_SENTENCES)) as workspace:
            models[_FROM_PAIRS] = workspace.translator(DIALECT, "de")
    rows = [
        _reach(name, own, sentences(data, bavarian.TEST_SENTENCES))
        for name, own in models.items()
        if name in parts
    ]
    if _BENGALI in parts:
        train, test = (vashantor(data, "chittagong", split) for split in ("Train", "Test"))
        with workspace_of("bn", "none", train) as workspace:
            chittagong = workspace.translator(DIALECT, "bn")
        rows.append(_reach(_BENGALI, chittagong, test))
    if rows:
        yield Table("Right words among the proposals", ("Test set", "Percent"), rows, decimals=1)
    if rows := [_changed(name, builtin, data) for name in _REQUESTS if name in parts]:
        columns = ("Text", "Utterances", "Percent changed")
        yield Table("What the built-in Bavarian model changes", columns, rows, decimals=1)
    if _SPEED in parts:
        yield _running_text(data, models)
    if _STARTS in parts:
        yield _starts(read_aligned(data / FINNISH["train"])[:_OPENED_PAIRS])


def _changed(name: str, builtin: Translator, data: Path) -> tuple[Cell, ...]:
    texts = [own.text for own in read_utterances(data / _REQUESTS[name]).utterances]
    changed = sum(own.text != own.source for own in builtin.translate_many(texts))
    return name, len(texts), 100 * changed / len(texts)


def _running_text(data: Path, models: dict[str, Translator]) -> Table:
    lines, peer = list(read_lines(data / bavarian.CORPORA[1])), _apertium(data)
    rates = {name: _rate(own, lines) for name, own in models.items()}
    rows: list[tuple[Cell, ...]] = [
        (name, round(own), peer and own / peer) for name, own in rates.items()
    ]
    rows.append(("Apertium, Nynorsk to Bokmål", peer and round(peer), peer and 1.0))
    columns = ("Translator", "Words a second", "Times Apertium")
    return Table("Running text, in processor time", columns, rows, decimals=1)


def _reach(name: str, own: Translator, test: Sequence[SentencePair]) -> tuple[Cell, ...]:
    """100 less the word error rate of the best path that the lattices have."""
    trial = Trial.of(own, [pair[::-1] for pair in test])
    return name, 100 * (1 - trial.least_errors / trial.words)


def _rate(own: Translator, lines: Sequence[str]) -> float:
    start = time.process_time()
    for at in range(0, len(lines), 500):
        own.translate_many(lines[at : at + 500])
    return sum(len(words(line)) for line in lines) / (time.process_time() - start)


def _apertium(data: Path) -> float | None:
    """None where Debian's apertium-nno-nob is not installed. Its start-up is left out."""
    if not shutil.which("apertium") or "nno-nob" not in subprocess.getoutput("apertium -l"):
        return None
    if not has(data, "Apertium", _NYNORSK):
        return None
    text = "\n".join(row.cells["dialect"] for row in read_table(data / _NYNORSK).rows)
    whole, idle = (_seconds(["apertium", "-u", "nno-nob"], own) for own in (text, "Hei"))
    return len(words(text)) / (whole - idle)


def _starts(pairs: Sequence[SentencePair]) -> Table:
    command = [sys.executable, "-m", "isogloss", "translate"]
    with scratch_folder() as folder:
        with workspace_of("fi", "none", pairs, folder / "ws") as workspace:
            workspace.translator(DIALECT, "fi").translate(pairs[0].dialect)
        fitted = [*command, "-w", str(folder / "ws"), "--from", DIALECT, "--to", "fi"]
        jobs = {
            'python -c "import numba"': ([sys.executable, "-c", "import numba"], ""),
            "One sentence, built in": ([*command, "--from", "bar", "--to", "de"], _SENTENCE),
            f"One sentence, {len(pairs):,} fitted pairs": (fitted, f"no {pairs[1].dialect} nii"),
        }
        rows = [(name, min(_seconds(*job) for _ in range(3))) for name, job in jobs.items()]
    return Table("A new process, in processor time", ("Command", "Seconds"), rows, decimals=1)


def _seconds(command: Sequence[str], text: str) -> float:
    before = os.times()
    subprocess.run(command, input=text.encode(), capture_output=True, check=True)
    after = os.times()
    return after.children_user + after.children_system - sum(before[2:4])
