"""Whatever a file holds, a reader gives a result that can be used, or an IsoglossError."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import isogloss
from isogloss.dictionary.llm.pools import prompt_pool
from isogloss.formats import (
    read_corpus,
    read_table,
    read_utterances,
    read_word_pairs,
    write_utterances,
)
from isogloss.formats.answers import read_answers
from isogloss.formats.archives import DAMAGE, read_arrays
from isogloss.formats.compression import zstd
from isogloss.formats.ewave import read_varieties
from isogloss.formats.pairs import read_sentence_pairs
from isogloss.formats.parallel_utterances import holds_utterances, read_parallel_utterances
from isogloss.formats.synonyms import read_synonyms
from isogloss.formats.transcripts import read_transcripts
from isogloss.formats.xlsx import workbook_bytes
from isogloss.llm.replies import read_completion
from isogloss.nlu.answers import ShapeError, read_parse
from isogloss.nlu.model_file import read_parts
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.http import read_error, read_retry_after


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(content):
    member = tarfile.TarInfo("wörter.txt")
    member.size = len(content)
    return member.tobuf() + content.ljust(1536, b"\0")


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def utterances(path):
    """What was read must also be written, in every format."""
    holds_utterances(path)
    read = read_utterances(path, default_split="test")
    for extension in (".conll", ".jsonl", ".yml", ".json"):
        with suppress(IsoglossError):
            write_utterances(path.with_name("out" + extension), read.utterances, like=read)
    return [(one.text, one.intent, one.id) for one in read.utterances]


def words(path):
    pairs = read_word_pairs(path, language="de", dialect="bar").pairs
    return [(pair.lemma, pair.variant, pair.judge, pair.meaning) for pair in pairs]


def corpus(path):
    return list(read_corpus(path))


def table(path):
    return [row.cells for row in read_table(path).rows]


def varieties(path):
    path.with_name("languages.csv").write_bytes(b"ID,Name,abbr\n1,One,O\n")
    return [variety.features for variety in read_varieties(path)]


def sentences(read):
    return lambda path: [part.items for part in read(path, language="de").parts]


TABLE = 'standard,dialect,label,confidence,district\n"müde, sehr",miad,yes,0.5,Ulm\na,b,no,1,Au\n'
CONLL = (
    '# id = 1\n# intent = go\n# isogloss = {"text": "Nach  Ulm", "slots": [{"role": "to"}]}\n'
    "1\tNach\tgo\tO\n2\tUlm\tgo\tB-to\n\n"
)
YAML = """version: "3.1"
nlu:
- intent: &go go
  metadata: {weight: 0x1f, at: 2020-01-01}
  examples: |
    - Nach [Ulm](to:ULM) ab [Au]{"entity": "from", "role": "x"}
- intent: *go
  examples:
  - text: "Grüß dich"
    metadata: {id: 7, more: [1.5, null, "x"]}
- lookup: to
  examples: |
    - Ulm
responses: {<<: {a: b}}
"""
TOKENS = {
    "tokens": ["Nach", "Ulm"],
    "tokenSpans": [{"start": 0, "length": 4}, {"start": 5, "length": 3}],
}
MASSIVE = {
    "id": "1",
    "partition": "test",
    "intent": "go",
    "utt": "nach ulm",
    "locale": "de",
    "annot_utt": "nach [to : ulm]",
    "text": "nach ulm",
    "comments": ["# a"],
    "isogloss": {"slots": [{"role": "to"}], "block": {"a": 1}, "fields": {"id": "2"}},
}
ENTITY = {"start": 5, "end": 8, "entity": "to", "value": "Ulm"}
RASA = {
    "rasa_nlu_data": {
        "common_examples": [
            {"text": "Nach Ulm", "intent": "go", "entities": [ENTITY], "metadata": {"id": 1}}
        ],
        "lookup_tables": [{"name": "to", "elements": ["Ulm"]}],
        "regex_features": [{"name": "zip", "pattern": "[0-9]+"}],
    },
    "version": "2",
}
DIALEMMA = {
    "term": "Haus",
    "pos": "NOUN",
    "translations": ["Hauß"],
    "inflected_variants": ["Heisa"],
    "details": [{"variant": "Heisa", "label": "inflected", "judge": "A", "confidence": 0.5}],
}
RECORDS = {
    "massive.jsonl": (utterances, MASSIVE),
    "rasa.json": (utterances, RASA),
    "dialemma.jsonl": (words, DIALEMMA),
    "corpus.jsonl": (corpus, {"id": 1, "text": ["Ea is miad."]}),
    "cirrus.jsonl": (corpus, {"namespace": 0, "title": "Haus", "text": "A Haus."}),
}
DUMP = (
    '<mediawiki><siteinfo><namespace key="14">Kategorie</namespace></siteinfo><page>'
    "<title>A</title><ns>0</ns><revision><text>A [[b|Haus]] {{c}} &amp;#65;.</text></revision>"
    "</page></mediawiki>\n"
)
TEXTS = {name: (read, json.dumps(record) + "\n") for name, (read, record) in RECORDS.items()} | {
    "words.csv": (words, TABLE),
    "pairs.tsv": (sentences(read_sentence_pairs), TABLE.replace(",", "\t")),
    "talk.csv": (sentences(read_transcripts), "id;text;region\n1;Ea is <> miad [x].;Au\n"),
    "answers.csv": (lambda path: read_answers(path, ["1", "2"]), "id,m\n1,yes\n2,no\n"),
    "values.csv": (varieties, "Language_ID,Parameter_ID,Value\n1,7,A\n"),
    "scored.csv": (lambda path: str(isogloss.score_label_files(path, path)), "label\nyes\nno\n"),
    "xsid.conll": (utterances, CONLL),
    "parallel.conll": (lambda path: read_parallel_utterances(path, path).parts[0].items, CONLL),
    "rasa.yml": (utterances, YAML),
    "atis.tsv": (utterances, "id\tutterance\tslot_labels\tintent\n1\tnach ulm\tO B-to\tgo\n"),
    "mtop.txt": (utterances, f"1\tIN:GO\t5:8:SL:TO\tNach Ulm\ta\tde\t[]\t{json.dumps(TOKENS)}\n"),
    "synonyms.txt": (lambda path: list(read_synonyms(path)), "# a\nhaus => haus, h\\,s\n"),
    "prompts.toml": (
        lambda path: prompt_pool("judge", extra=[path])[-1].text,
        '[judge.mine]\nen = "Is {variant} {lemma}?"\n',
    ),
    "corpus.conllu": (corpus, "# text = Ea\n1-2\tEa" + "\t_" * 8 + "\n1\tE" + "\t_" * 8 + "\n\n"),
    "dump.xml": (corpus, DUMP),
}
WORKBOOK = workbook_bytes([["standard", "dialect"], ["müde", "miad"]], "a.xlsx")
FILES = {name: (read, text.encode()) for name, (read, text) in TEXTS.items()} | {
    "words.xlsx": (table, WORKBOOK),
    "table.gz": (table, gzip.compress(TABLE.encode(), mtime=0)),
    "table.zip": (table, zipped({"a.csv": TABLE})),
    "table.utf16": (table, TABLE.encode("utf-16")),
    "dump.bz2": (corpus, bz2.compress(DUMP[:50].encode()) + bz2.compress(DUMP[50:].encode())),
    "corpus.xz": (corpus, lzma.compress(TABLE.encode(), preset=0)),
    "corpus.tar": (corpus, tarred(TABLE.encode())),
    "corpus.zst": (corpus, zstd.compress(TABLE.encode())),
    "corpus.zip": (corpus, zipped({"a.txt": TABLE, "b.gz": gzip.compress(b"Ea", mtime=0)})),
}
SPLINTERS = st.sampled_from(
    [
        *(bytes([byte]) for byte in b"\0\t\n\r \"'\\,;|:#-[]{}()<>&*!?=.0\xc3\xff"),
        *(piece.encode() for piece in ("²", "٣", "\ufeff", "\u2028", "\x85", "sep=", "```\n")),
        *(b"\\ud800", b"\\u0000", b"\\UFFFFFFFF", b"1e999", b"NaN", b"null", b"9" * 5000),
        *(b"[" * 60, b"!!int ", b"!!str ", b"!!bool ", b"!!float ", b"<<: ", b"? ", b"<ns>"),
    ]
)
VALUES = st.recursive(
    st.sampled_from([None, True, -1, 0, 2**70, 0.5, float("inf"), float("nan"), "", " ", "\ud800"])
    | st.text("a[]: #\n\t\0", max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["", "id", "text", "slots", "value"]), inner, max_size=2)
    ),
    max_leaves=3,
)


@st.composite
def damaged(draw, content):
    """With up to three runs of bytes replaced, and now and then cut short."""
    # Hypothesis's own numbers crowd at the start of a range, where only a header would be hit.
    chance = draw(st.randoms(use_true_random=True))
    for new in draw(st.lists(SPLINTERS | st.binary(max_size=4), min_size=1, max_size=3)):
        at = chance.randint(0, len(content))
        content = content[:at] + new + content[at + chance.choice([0, 1, len(new), 8]) :]
    return content[: chance.randint(0, len(content))] if chance.random() < 0.1 else content


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


@st.composite
def reshaped(draw, value):
    """As valid JSON, with one value replaced by another of any type."""
    *way, last = draw(st.sampled_from(list(places([value]))[1:]))
    holder = whole = json.loads(json.dumps([value]))
    for key in way:
        holder = holder[key]
    holder[last] = draw(VALUES)
    return json.dumps(whole[0])


@pytest.fixture(scope="module")
def attempt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damage")

    def attempt(read, name, content):
        (folder / name).write_bytes(content)
        try:
            result = read(folder / name)
        except IsoglossError as error:
            assert error.file and len(str(error)) < 5000
            return None
        # Half a character could be neither stored nor printed.
        return json.dumps(result, ensure_ascii=False).encode()

    return attempt


@pytest.mark.parametrize("name", FILES)
def test_the_samples_are_sound(attempt, name):
    read, content = FILES[name]
    assert attempt(read, name, content)


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
@given(data=st.data())
def test_damaged_bytes(attempt, name, data):
    read, content = FILES[name]
    attempt(read, name, data.draw(damaged(content)))


@pytest.mark.slow
@given(st.binary(max_size=40) | st.lists(SPLINTERS, max_size=8).map(b"".join))
def test_arbitrary_bytes(attempt, content):
    for name in ("words.csv", "talk.csv", "rasa.yml", "rasa.json", "xsid.conll", "corpus.jsonl"):
        attempt(FILES[name][0], name, content)


@pytest.mark.slow
@pytest.mark.parametrize("name", RECORDS)
@given(data=st.data())
def test_values_of_another_type(attempt, name, data):
    read, record = RECORDS[name]
    attempt(read, name, data.draw(reshaped(record)).encode())


@pytest.mark.slow
@given(data=st.data())
def test_damage_inside_a_workbook(attempt, data):
    parts = unzipped(WORKBOOK)
    part = data.draw(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml"]))
    attempt(table, "a.xlsx", zipped(parts | {part: data.draw(damaged(parts[part]))}))


@pytest.fixture(scope="module")
def light_model(examples):
    return (examples.parent / "tests/compatibility/generations/001/light.model").read_bytes()


@pytest.mark.slow
@given(data=st.data())
def test_a_damaged_light_model(attempt, light_model, data):
    content = data.draw(damaged(light_model[-500:]).map(light_model[:-500].__add__))
    attempt(lambda path: bool(read_parts(path)), "light.model", content)


@pytest.mark.parametrize("spot", [b"CREATE TABLE labels", b"person"])
def test_a_frozen_model_with_bytes_that_are_no_text(examples, tmp_path, spot):
    stored = examples.parent / "tests/compatibility/generations/001/frozen.model.xz"
    content = lzma.decompress(stored.read_bytes()).replace(spot, b"\xff" + spot[1:])
    (tmp_path / "a.model").write_bytes(content)
    with (
        pytest.raises(IsoglossError, match=r"a\.model: This file is damaged"),
        isogloss.Workspace.open(tmp_path / "a.model") as model,
    ):
        for dialect in model.status().dialects:
            model.dictionary(dialect.name)


@pytest.mark.slow
@given(data=st.data())
def test_damaged_arrays(data):
    np.save(array := io.BytesIO(), np.arange(4.0))
    content = array.getvalue()
    inner = damaged(content).map(lambda own: zipped({"a.npy": own}))
    with suppress(*DAMAGE, IsoglossError):
        arrays = read_arrays(data.draw(damaged(zipped({"a.npy": content})) | inner))
        assert all(own.nbytes <= len(content) + 15_000 for own in arrays.values())


COMPLETION = {
    "choices": [
        {"message": {"content": [{"type": "text", "text": "ja"}]}, "finish_reason": "stop"}
    ],
    "usage": {"prompt_tokens": 3},
    "error": {"message": "no", "loc": ["body", "seed"]},
}


@given(
    reshaped(COMPLETION)
    | damaged(json.dumps(COMPLETION).encode()).map(lambda own: own.decode(errors="replace"))
)
def test_any_reply_of_an_llm_server(body):
    if answer := read_completion(body):
        answer.raw.encode()
    message = read_error(body)
    assert message.isprintable() and 0 < len(message) < 400


@given(damaged(b"Wed, 21 Oct 2015 07:28:00 +0100"))
def test_any_retry_after(value):
    assert (read_retry_after(value.decode("latin-1")) or 0) >= 0


@given(reshaped({"intent": {"name": "go"}, "entities": [ENTITY]}))
def test_any_reply_of_an_assistant(body):
    with suppress(ShapeError):
        slots = read_parse(json.loads(body), "Nach Ulm").slots
        assert all(0 <= slot.start < slot.end <= 8 for slot in slots)
