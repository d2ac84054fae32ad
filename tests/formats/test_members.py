import bz2
import gzip
import io
import lzma
import tarfile
import tracemalloc
import zipfile

import pytest

from isogloss.formats import read_corpus, read_table
from isogloss.formats.compression import zstd
from isogloss.formats.streams import open_streams
from isogloss.runtime.errors import CutShortError, IsoglossError

PNG = b"\x89PNG\r\n\x1a\n" + bytes(40)
CLUTTER = {
    "SHA256SUMS": b"ab12  a.txt\n",
    "barwiki-20240101-md5sums.txt": b"ab12  a.txt\n",
    "a.txt.sha1": b"ab12\n",
    "dumpstatus.json": b'{"jobs": {}}',
    "_SUCCESS": b"",
    "Resi.vcf": b"BEGIN:VCARD\nFN:Resi\nEND:VCARD\n",
    "PTT-1.opus": b"OggS\0\2",
    "blob": PNG,
}


def tarred(members):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress, zstd.compress])
def test_each_member_of_a_tar_has_its_own_format(file, pack):
    members = {"b.txt": "Grüß di".encode("utf-16"), "._b.txt": b"Nix", "leer": b""}
    members |= {"a/" + "ä" * 200: gzip.compress(b'{"text": "Zwoa"}')}
    assert list(read_corpus(file(pack(tarred(members))))) == ["Grüß di", "Zwoa"]


@pytest.mark.parametrize("pack", [None, zipped, tarred])
def test_clutter_is_left_out_and_named(file, tmp_path, caplog, pack):
    members = CLUTTER | {"a.txt": b"Oans.", "sums.txt": b"Zwoa."}
    for name, content in {} if pack else members.items():
        file(content, name)
    assert list(read_corpus(file(pack(members)) if pack else tmp_path)) == ["Oans.", "Zwoa."]
    assert "SHA256SUMS" in caplog.text and "more" in caplog.text


def test_binary_data_is_left_out_only_among_other_files(file, tmp_path, caplog):
    with pytest.raises(IsoglossError, match="image/png"):
        list(read_corpus(file(PNG, "blob")))
    file("Oans.", "a.txt")
    assert list(read_corpus(tmp_path)) == ["Oans."]
    assert 'Left out, as no text: "blob"' in caplog.text


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_a_chat_export_gives_the_messages(file, pack):
    chat = "[03.02.24, 18:01:07] Resi: Kimmst heid?\n[03.02.24, 18:02:40] Sepp: Jo freili\n"
    export = file(pack(CLUTTER | {"_chat.txt": chat.encode()}))
    assert list(read_corpus(export)) == ["Kimmst heid?", "Jo freili"]


def test_a_table_beside_its_checksum(file):
    archive = tarred({"words.csv": b"de,bar\nHaus,Heisl\n", "md5sums": b"ab12 words.csv"})
    assert read_table(file(archive)).rows[0].cells == {"de": "Haus", "bar": "Heisl"}


def test_a_word_document_gives_its_text_alone(file):
    word = zipped({"[Content_Types].xml": "<a/>", "word/document.xml": "<b/>", "word/c.xml": "c"})
    for content, name in ((word, "input"), (tarred({"a.docx": word}), "a.docx")):
        [(path, xml)] = [(own.name, b"".join(own.chunks)) for own in open_streams(file(content))]
        assert path.endswith(f"{name}/word/document.xml") and xml == b"<b/>"


TWO = tarred({"a": b"Oans.\n", "b": b"Zwoa.\nDrei.\n"})


@pytest.mark.parametrize(
    ("size", "whole"), [(600, 1), (1024, 1), (1100, 1), (1536 + 8, 2), (2048, 3)]
)
@pytest.mark.parametrize("pack", [bytes, lambda data: gzip.compress(data)[:-8]])
def test_a_tar_that_is_cut_short(file, pack, size, whole):
    path = file(pack(TWO[:size]))
    with pytest.raises(CutShortError, match="--keep-going"):
        list(read_corpus(path))
    assert list(read_corpus(path, keep_going=True)) == ["Oans.", "Zwoa.", "Drei."][:whole]


@pytest.mark.parametrize(
    "content", [TWO[:1024] + b"x" + TWO[1025:], gzip.compress(TWO)[:-8] + bytes(8)], ids=range(2)
)
def test_a_damaged_tar_does_not_end_in_silence(file, content):
    with pytest.raises(IsoglossError, match="damaged"):
        list(read_corpus(file(content), keep_going=True))


@pytest.mark.slow
def test_a_tar_is_streamed(file):
    path = file(gzip.compress(tarred({"a": (b"Wort " * 600 + b"\n") * 3000}), 1))
    next(read_corpus(path))
    tracemalloc.start()
    count = sum(1 for _ in read_corpus(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3000 and peak < 2_000_000
