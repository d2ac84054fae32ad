"""The documented limits are those of the code, and they hold before memory runs out."""

import bz2
import gzip
import io
import json
import lzma
import os
import re
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import isogloss
from isogloss import limits
from isogloss.formats import (
    read_all_lines,
    read_batches,
    read_corpus,
    read_table,
    read_utterances,
    read_word_pairs,
    write_table,
)
from isogloss.formats.archives import read_arrays
from isogloss.formats.xlsx import workbook_bytes
from isogloss.llm.replies import read_completion
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.http import read_error
from isogloss.text import Kind, fold, tokenize

MB = 1_000_000
SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
ENTITIES = '<!DOCTYPE {0} [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><{0}>&b;</{0}>'


def test_the_manual_states_every_limit(examples):
    page = (
        (examples.parent / "docs/reference/formats.md").read_text("utf-8").partition("## Limits")[2]
    )
    rows = re.findall(r"^\|.*\| (.+) \| `([A-Z_]+)` \|$", page, re.M)
    stated = {name: limit for limit, name in rows}
    kinds = limits.Limit | limits.Growth
    assert stated == {name: str(v) for name, v in vars(limits).items() if isinstance(v, kinds)}
    assert f"beyond {limits.ALIAS_FACTOR} times its size" in page


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(rows=None, **parts):
    with zipfile.ZipFile(io.BytesIO(workbook_bytes([["a"], ["b"]], "a.xlsx"))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    if rows:
        members[SHEET] = members[SHEET].replace(b"</sheetData>", f"{rows}</sheetData>".encode())
    return zipped(members | parts)


def understated(archive):
    """With an index that gives its last member ten bytes."""
    at = archive.rindex(b"PK\1\2") + 24
    return archive[:at] + (10).to_bytes(4, "little") + archive[at + 4 :]


def huge_photo():
    photo = tarfile.TarInfo("a.jpg")
    photo.size = 2000 * MB
    return gzip.compress(photo.tobuf()) + gzip.compress(bytes(MB)) * 2000


def claimed_array():
    header = {"descr": "<f8", "fortran_order": False, "shape": (10**12,)}
    np.lib.format.write_array_header_1_0(array := io.BytesIO(), header)
    return array.getvalue()


def aliases():
    levels = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(20))
    return "nlu: []\na0: &a0 x\n" + "".join(levels)


LINES = (b"Des is schee. " * 71 + b"\n") * 1000
PAIR = "standard\tdialect\n"
MODEL = json.dumps({"kind": "isogloss light model", "version": 2})
DEEP, NUMBER = "[" * 100_000, "9" * 100_000
WORDS = "add words {} -w ws --language de --dialect x"
SLOTS, TEXT = "score slots {0} {0}", "score text {0} {0}"
PREDICT = "nlu predict {} deep.json -o out.conll"
#: The file's name: its content, the command or "corpus", and what the refusal says.
BEYOND = {
    "corpus.gz": (lambda: gzip.compress(LINES) * 2000, "corpus", "unpacks to more"),
    "corpus.bz2": (lambda: bz2.compress(b"a b\n" * 25_000) * 20_000, "corpus", "unpacks to more"),
    "twice.zip": (lambda: zipped({"a.gz": gzip.compress(LINES) * 2000}), "corpus", "unpacks to"),
    "method.zip": (lambda: zipped({"a": b"a b"}, zipfile.ZIP_BZIP2), "corpus", "unusual method"),
    "inner.zip": (
        lambda: zipped({"a.zip": zipped({"a": LINES * 100})}),
        "corpus",
        "unpacks to more",
    ),
    "skipped.tgz": (huge_photo, "corpus", "unpacks to more"),
    "line.gz": (lambda: gzip.compress(b"a" * MB) * 2000, "corpus", "line 1: The line is longer"),
    "entities.xml": (lambda: ENTITIES.format("mediawiki"), "corpus", "declares entities"),
    "deep.xml": (lambda: "<mediawiki>" + "<a>" * MB, "corpus", "line 1: The nesting"),
    "number.jsonl": (lambda: f'{{"text": "a"}}\n{{"a": {NUMBER}}}', "corpus", "line 2: A number"),
    "words.xz": (lambda: lzma.compress(LINES, preset=0) * 2000, WORDS, "plus 2,000,000 bytes"),
    "lines.tsv": (lambda: "\n" * 6 * MB, WORDS, "more than 5,000,000 lines"),
    "wide.csv": (lambda: "a," * 100_000 + "a", WORDS, "line 1: .* 1,000 columns"),
    "padded.csv": (lambda: "a," * 999 + "a\n" + "b\n" * 40_000, WORDS, "30,000,000 cells"),
    "keys.jsonl": (lambda: "".join(f'{{"{n}": 1}}\n' for n in range(50_000)), WORDS, "columns"),
    "cell.tsv": (lambda: f"{PAIR}a\t{'b' * 2 * MB}", WORDS, "line 2: A cell is longer"),
    "word.tsv": (lambda: f"{PAIR}a\t{'b' * 100_000}", WORDS, "line 2: A word is longer"),
    "bomb.xlsx": (lambda: workbook(pad=bytes(5 * MB)), WORDS, "unpacks to more"),
    "liar.xlsx": (lambda: understated(workbook(pad=bytes(5 * MB))), WORDS, "damaged"),
    "far.xlsx": (lambda: workbook('<row r="2000000000"/>'), WORDS, "1,048,576 rows"),
    "entities.xlsx": (lambda: workbook(**{STRINGS: ENTITIES.format("sst")}), WORDS, "entities"),
    "long.txt": (lambda: "a\n" + "a " * MB, SLOTS, "line 2: The utterance is longer"),
    "long.conll": (lambda: "1\ta\tgo\tO\n" + "2\ta\tgo\tO\n" * 50_000, SLOTS, "line 1: The utter"),
    "marks.jsonl": (lambda: json.dumps({"annot_utt": "[a" + " : a" * MB}), SLOTS, "not closed"),
    "long.mtop": (lambda: f"1\tIN:GO\t\t{'ä' * MB}\ta\tb\tc\t{{}}", SLOTS, "utterance is longer"),
    "deep.json": (lambda: f'{{"rasa_nlu_data": {DEEP}', SLOTS, "nesting is deeper"),
    "deep.yml": (lambda: f"nlu:\n{'- ' * 100_000}a", SLOTS, "nesting is deeper"),
    "aliases.yml": (aliases, SLOTS, r"line \d+: Aliases"),
    "scored.txt": (lambda: "a" * MB, TEXT, "line 1: The text is longer"),
    "bomb.model": (lambda: zipped({"model.json": bytes(60 * MB)}), PREDICT, "unpacks to more"),
    "deep.model": (lambda: zipped({"model.json": DEEP}), PREDICT, "damaged"),
    "claim.model": (
        lambda: zipped({"model.json": MODEL, "idf.npy": claimed_array()}),
        PREDICT,
        "damaged",
    ),
}
# The cap is set after the imports, so that it measures the input and not the libraries.
CHILD = """
import contextlib, io, json, resource, sys
import isogloss.nlu.files, isogloss.metrics.files, isogloss.workspace
from isogloss.cli import main
from isogloss.runtime.errors import IsoglossError
from isogloss.formats.corpus import read_passages

def run(name, command):
    if command == "corpus":
        try:
            sum(1 for _ in read_passages(name))
        except IsoglossError as error:
            return 2, f"Error: {error}"
        return 0, ""
    sys.argv[1:] = command.format(name).split()
    with contextlib.redirect_stderr(io.StringIO()) as said:
        try:
            main()
        except SystemExit as stop:
            return stop.code, said.getvalue()
    return 0, said.getvalue()

used = int(open("/proc/self/status").read().split("VmData:")[1].split()[0]) * 1024
resource.setrlimit(resource.RLIMIT_DATA, (used + 400_000_000,) * 2)
print(json.dumps({name: run(name, command) for name, command in json.load(sys.stdin).items()}))
"""


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """The status and the message for each file, from one process with 400 MB to spare."""
    if sys.platform != "linux":
        pytest.skip("needs Linux's RLIMIT_DATA")
    folder = tmp_path_factory.mktemp("beyond")
    for name, (make, _, _) in BEYOND.items():
        content = make()
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with (folder / "sparse.tsv").open("wb") as sparse:
        sparse.truncate(limits.WHOLE_FILE.most + 1)
    # Within every limit, but each empty object takes twenty times its size.
    (folder / "hungry.jsonl").write_text('{"a": [' + "{}," * 10 * MB + "{}]}")
    commands = {name: command for name, (_, command, _) in BEYOND.items()}
    done = subprocess.run(
        [sys.executable, "-c", CHILD],
        input=json.dumps(commands | {"sparse.tsv": WORDS, "hungry.jsonl": WORDS}),
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.slow
def test_input_beyond_a_limit_is_refused_under_a_cap_on_memory(capped):
    causes = {name: cause for name, (_, _, cause) in BEYOND.items()}
    wrong = {
        name: capped[name]
        for name, cause in (causes | {"sparse.tsv": "larger than 200,000,000 bytes"}).items()
        if capped[name][0] != 2 or not re.match(f"Error: {name}.*{cause}", capped[name][1])
    }
    assert wrong == {}
    assert max(len(message) for _, message in capped.values()) < 2500
    status, message = capped["hungry.jsonl"]
    assert status == 2 and re.fullmatch(r"Error: [^\n]*memory[^\n]*\n", message)


def words(path):
    return read_word_pairs(path, language="de", dialect="bar")


def scored(path):
    return isogloss.score_word_files(path, path)


def rasa(length):
    return json.dumps({"rasa_nlu_data": {"common_examples": [{"text": "a" * length}]}})


@pytest.mark.parametrize(
    ("name", "lowered", "read", "make"),
    [
        ("WHOLE_FILE", 100, read_all_lines, lambda n: gzip.compress(b"a" * n)),
        ("WHOLE_LINES", 9, read_all_lines, lambda n: "a\n" * n),
        ("TRANSLATED_LINE", None, lambda path: list(read_batches(path, 5)), lambda n: "a" * n),
        ("SCORED_TEXT", None, scored, lambda n: "a" * n),
        ("ROWS", 9, read_table, lambda n: "a\n" * n),
        ("ROWS", 9, read_table, lambda n: '{"a": 1}\n' * n),
        ("ROWS", 9, read_utterances, lambda n: "a\n" * n),
        ("COLUMNS", None, read_table, lambda n: "a," * n + "," * 5000),
        ("CELL", None, read_table, lambda n: "a\n" + "b" * n),
        ("CELL", None, read_table, lambda n: json.dumps({"a": "b" * n})),
        ("ENTRY", None, words, lambda n: f"{PAIR}a\t{'b' * n}"),
        ("ENTRY", None, words, lambda n: json.dumps({"term": "a", "translations": ["b" * n]})),
        ("UTTERANCE", None, read_utterances, lambda n: f"1\t{'a' * n}\tgo\tO"),
        ("UTTERANCE", None, read_utterances, lambda n: json.dumps({"utt": "a" * n})),
        ("UTTERANCE", None, read_utterances, rasa),
        (
            "UTTERANCE",
            None,
            read_utterances,
            lambda n: f"nlu:\n- intent: a\n  examples: |\n    - [{'a' * n}](b)",
        ),
        (
            "UTTERANCE",
            None,
            read_utterances,
            lambda n: f"utterance\tslot_labels\tintent\n{'a' * n}\tO\tgo",
        ),
        ("DEPTH", None, read_table, lambda n: '{"a": ' * n + "1" + "}" * n),
        ("DIGITS", None, read_table, lambda n: f'{{"a": {"9" * n}}}'),
        ("YAML", 60, read_utterances, lambda n: "nlu: [{intent: a, examples: [b]}]".ljust(n - 1)),
    ],
)
def test_a_limit_is_the_last_amount_that_passes(tmp_path, monkeypatch, name, lowered, read, make):
    limit = getattr(limits, name)
    monkeypatch.setattr(limits, name, limit := replace(limit, most=lowered or limit.most))

    def file(amount):
        content = make(amount)
        (tmp_path / "a").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "a"

    read(file(limit.most))
    with pytest.raises(IsoglossError, match=str(limit)) as refusal:
        read(file(limit.most + 1))
    assert refusal.value.file and refusal.value.fix


def test_a_corpus_of_any_size_passes_if_it_packs_like_text(tmp_path, monkeypatch, examples):
    monkeypatch.setattr(limits, "STREAM_GROWTH", replace(limits.STREAM_GROWTH, allowance=0))
    monkeypatch.setattr(limits, "WHOLE_FILE", replace(limits.WHOLE_FILE, most=0))
    monkeypatch.setattr(limits, "WHOLE_LINES", replace(limits.WHOLE_LINES, most=0))
    (tmp_path / "a.bz2").write_bytes(bz2.compress((examples / "de.txt").read_bytes()) * 40)
    assert list(read_corpus(tmp_path / "a.bz2")) == list(read_corpus(examples / "de.txt")) * 40


def test_a_cell_that_excel_cannot_hold_names_its_row(tmp_path):
    with pytest.raises(IsoglossError, match=f"line 3: .*{limits.SHEET_CELL}"):
        write_table(tmp_path / "a.xlsx", ["a"], [["b"], ["c" * 40_000]])


def test_an_array_cannot_claim_more_than_it_holds():
    with pytest.raises(ValueError, match="shorter than its header"):
        read_arrays(zipped({"a.npy": claimed_array()}))


def test_a_yaml_number_that_python_cannot_print_stays_text(write):
    number = "0x" + "f" * 5000
    read = read_utterances(write("a.yml", f"nlu: [{{intent: a, examples: [b]}}]\nn: {number}"))
    assert read.surroundings.sections == {"n": number}


def test_a_reply_may_be_deep_or_full_of_open_tags():
    assert read_completion(DEEP) is None
    assert read_error(DEEP).startswith("[[[")
    assert read_error("Too bad " + "<script>" * 100_000) == "Too bad"


@pytest.mark.slow
def test_long_runs_of_marks_and_flags_are_taken_in_parts():
    marks = "\u0301\u0316" * 100_000
    folded = fold(f"A\u0308{marks} O\u0308")
    assert (folded[0], folded[-1], sorted(folded[1:-2])) == ("ä", "ö", sorted(marks))
    flags = {(token.text, token.kind) for token in tokenize("🇩🇪" * 50_000)}
    assert flags == {("🇩🇪", Kind.VERBATIM)}
