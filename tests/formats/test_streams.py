import bz2
import gzip
import io
import lzma
import os
import random
import subprocess
import sys
import threading
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss import limits
from isogloss.formats import read_all_lines, read_batches, read_lines
from isogloss.formats.charsets import decoded
from isogloss.formats.compression import zstd
from isogloss.formats.line_ends import split_lines
from isogloss.runtime.errors import CutShortError, IsoglossError

LINES = ["„Des macht Spaß“, sogt s’Mädl.", "", "Grüß di"]
TEXT = "\n".join(LINES) + "\n"


def zipped(data, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        archive.writestr("__MACOSX/._a.txt", b"\0\5")
        archive.writestr("a.txt", data)
    return content.getvalue()


def stored(data):
    return zipped(data, zipfile.ZIP_STORED)


STREAMS = [gzip.compress, lambda data: bz2.compress(data, 1), lzma.compress, zstd.compress]
PACKERS = [*STREAMS, zipped, stored]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(file, encoding, end):
    assert list(read_lines(file(TEXT.replace("\n", end).encode(encoding)))) == LINES


def test_unmarked_utf16_in_another_script(file):
    assert list(read_lines(file("আমি ভাত খাই\n".encode("utf-16-le")))) == ["আমি ভাত খাই"]


WORDS = ["de;bar", "Mädchen;Madl", "schön;schee", "müde;miad", "Füße;Fiaß", "Häuser;Heisa"]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16", "utf-16-be"])
def test_word_lists(file, caplog, encoding):
    assert read_all_lines(file("\r\n".join(WORDS).encode(encoding))) == WORDS
    assert ("is not UTF-8" in caplog.text) == ("utf" not in encoding)


def test_windows_1252_after_much_ascii(file):
    content = b"Haus;Haus\n" * 10_000 + "\n".join(WORDS).encode("cp1252")
    assert read_all_lines(file(content))[10_000:] == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "+ADw-b+AD4- ist UTF-7",
        "~{<:Ky2;S{#,NpJ)l6HK!#~}",
        '<meta charset="iso-8859-1">schön',
        "MÃ¤dchen",
        "a" * 65_535 + "ä",
        "a" * 199_999 + "ä",
        "a" * 262_143 + "ä",
        "Servus " * 50_000 + "আমি",
    ],
    ids=range(8),
)
def test_utf8_is_read_as_it_is(file, caplog, text):
    assert list(read_lines(file(text))) == read_all_lines(file(text)) == [text]
    assert not caplog.text


def test_a_mark_wins_over_the_named_encoding(file):
    for encoding in ("utf-8-sig", "utf-16"):
        assert list(read_lines(file(TEXT.encode(encoding)), encoding="cp1252")) == LINES
    assert list(read_lines(file(TEXT.encode("utf-16-be")), encoding="utf-16")) == LINES
    assert list(read_lines(file("ä"), encoding="latin-1")) == ["Ã¤"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Привет, как дела", "cp1251"),
        ("Schöne Grüße, Mädchen", "mac-roman"),
        ("Schöne Grüße, Mädchen", "cp850"),
        ("Zażółć gęślą jaźń", "cp1250"),
        ("Işık ılık yağmur", "cp1254"),
    ],
)
def test_other_encodings_are_found_or_named(file, text, encoding):
    path = file(text.encode(encoding))
    assert list(read_lines(path)) == [text]
    assert list(read_lines(path, encoding=encoding)) == [text]


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_unknown_encoding(file, encoding):
    with pytest.raises(IsoglossError, match="not a known encoding"):
        list(read_lines(file("a"), encoding=encoding))


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("Grüß di\n".encode(), b"sch\xf6n\n"),
        (b"Servus\n", b"a \xff b\n"),
        (b"Servus\n", b"a\0b\n"),
    ],
)
def test_a_bad_byte_names_its_line(file, good, bad):
    count = 50_000
    with pytest.raises(IsoglossError) as caught:
        list(read_lines(file(good * count + bad + good)))
    assert caught.value.line == count + 1


@pytest.mark.parametrize("read", [read_lines, read_all_lines])
@pytest.mark.parametrize(
    "good", ["schön\n", "Grüß di\n" * 3, "Grüß di\n" * 900, "আমি ভাত খাই\n"], ids=range(4)
)
@pytest.mark.parametrize("stray", [b"\xf6", b"\x92", b"\xff", b"\xc3"])
def test_a_stray_byte_near_the_start_of_utf8_names_its_line(file, read, good, stray):
    with pytest.raises(IsoglossError, match=r"line 2: The byte 0x.. is not valid UTF-8"):
        list(read(file(b"Servus\na" + stray + b"b\n" + good.encode())))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (random.Random(0).randbytes(5000), "binary"),
        (bytes(5000), "binary"),
        (b"%PDF-1.7\n", "pdf"),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "png"),
        (rb"{\rtf1 Servus}", "RTF"),
        (bz2.compress(b"a\n") + b"BZx" + bz2.compress(b"b\n")[3:], "damaged"),
        (b"\x1f\x8b\x08" + b"\xff" * 50, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_not_text(file, content, cause):
    with pytest.raises(IsoglossError, match=cause):
        list(read_lines(file(content)))


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(IsoglossError, match="nothing: There is no such file"):
        list(read_lines(tmp_path / "nothing"))
    with pytest.raises(IsoglossError, match="folder"):
        list(read_lines(tmp_path))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("", []),
        ("\ufeff", []),
        ("\n", [""]),
        ("a\u2028b\fc\x85d\x1ce", ["a\u2028b\fc\x85d\x1ce"]),
        ("a\nb\rc\n", ["a", "b\rc"]),
        ("BZh, sogt a", ["BZh, sogt a"]),
    ],
)
def test_what_ends_a_line(file, text, lines):
    assert list(read_lines(file(text))) == lines


@pytest.mark.slow
@given(
    st.lists(st.text("aäআ😀 \u2028", max_size=8), max_size=8),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.integers(1, 9),
)
def test_chunk_boundaries_change_nothing(lines, end, encoding, size):
    data = "".join(line + end for line in lines).encode(encoding)
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    assert list(split_lines(decoded(chunks, "x", None), "x")) == lines


def test_an_endless_line_is_refused(file, monkeypatch):
    monkeypatch.setattr(limits, "LINE", replace(limits.LINE, most=100_000))
    with pytest.raises(IsoglossError, match="line 2: The line is longer than 100,000"):
        list(read_lines(file(gzip.compress(b"a\n" + b"b" * 1_000_000))))


@pytest.mark.parametrize("pack", PACKERS)
def test_compression_is_found_by_content(file, pack):
    assert list(read_lines(file(pack(TEXT.encode() * 5000)))) == LINES * 5000


@pytest.mark.parametrize("pack", STREAMS)
def test_several_streams_in_one_file(file, pack):
    assert list(read_lines(file(pack(b"a\n") + pack(b"b\n")))) == ["a", "b"]


@pytest.mark.parametrize("pack", STREAMS[:2])
def test_zeros_after_the_end(file, pack):
    assert list(read_lines(file(pack(b"a\n") + bytes(9000)))) == ["a"]


@pytest.mark.parametrize("pack", STREAMS)
def test_cut_short_gives_what_is_whole(file, pack):
    lines = [f"Zeile {number}" for number in range(40_000)]
    data = pack("\n".join(lines).encode())
    read = []
    with pytest.raises(CutShortError) as caught:
        for batch in read_batches(file(data[: len(data) * 3 // 4]), 777):
            read += batch
    assert read and read == lines[: len(read)]
    assert f"after {len(read):,} whole lines" in str(caught.value)


@pytest.mark.parametrize("pack", [zipped, stored])
def test_a_zip_that_is_cut_short_is_refused(file, pack):
    with pytest.raises(CutShortError, match="The zip file is cut short"):
        next(read_lines(file(pack(TEXT.encode() * 100)[:-30])))


def test_batches_of_a_file_are_full(file):
    assert [len(batch) for batch in read_batches(file("a\n" * 90_000), 40_000)] == [
        40_000,
        40_000,
        10_000,
    ]


def test_a_pipe_is_answered_line_by_line(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        # Closing the pipe turns a reader that waits for more into a failure, not a hang.
        watchdog = threading.Timer(10, pipe.close)
        watchdog.start()
        batches = read_batches("-", 100)
        for line in ["i", "schön", ""]:
            pipe.write(f"{line}\n".encode())
            assert next(batches) == [line]
        assert not pipe.closed
        watchdog.cancel()


@pytest.mark.slow
@pytest.mark.parametrize("pack", [gzip.compress, zipped])
def test_archives_on_standard_input_and_no_heavy_import(pack):
    script = (
        "import sys; from isogloss.formats import read_lines; print(list(read_lines('-')));"
        "assert not {'openpyxl', 'numpy'} & set(sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], input=pack(b"a\nb\n"))
    assert output.strip() == b"['a', 'b']"
