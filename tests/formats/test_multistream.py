"""A dump gives the same text, warnings and errors however it is packed and whoever reads it."""

import bz2
import json
import lzma
import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from isogloss.formats import mediawiki, multistream, reader_pool
from isogloss.formats.batches import batched, sentences_of
from isogloss.formats.corpus import read_passages
from isogloss.formats.reader_pool import ReaderPool
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.workers import ALONE, Workers, processes

HEAD = """<mediawiki><siteinfo><namespaces><namespace key="6">Buidl</namespace>
<namespace key="1">Red</namespace></namespaces></siteinfo>
"""
END = "</mediawiki>\n"


def page(number, text="Grüß [[Gott|Di]], Nummer {}.\n\nNo [[buidl:x|a]]{{{{was}}}} oana."):
    title = f"{'Red:' * (number % 5 == 3)}Seitn {number}"
    return f"<page>\n<title>{title}</title><text>{text.format(number)}</text></page>\n"


PAGES = [page(number) for number in range(40)]


def with_page(content):
    return [HEAD, *PAGES[:25], content, *PAGES[25:], END]


def encoded(streams):
    return [own.encode() if isinstance(own, str) else own for own in streams]


def packed(streams):
    return b"".join(map(bz2.compress, encoded(streams)))


def outcome(path, workers=ALONE, **options):
    """The sentences, and the message that they end with."""
    found = []
    try:
        for passage in read_passages(path, pool=ReaderPool(workers), **options):
            found += passage.sentences()
    except IsoglossError as error:
        return found, str(error)
    return found, None


@pytest.fixture(autouse=True)
def small_tasks(monkeypatch):
    monkeypatch.setattr(multistream, "PART_BYTES", 400)
    monkeypatch.setattr(reader_pool, "GROUP_CHARACTERS", 200)


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield Workers(pool, 2)


@pytest.fixture
def parts(monkeypatch):
    """What became of each part."""
    results, read_part = [], multistream.read_part

    def recorded(data, opening):
        results.append(read_part(data, opening))
        return results[-1]

    monkeypatch.setattr(multistream, "read_part", recorded)
    return results


WHOLE = "".join(with_page("")).encode()
DUMPS = {
    "whole": with_page(""),
    "pages in the first stream": [HEAD + PAGES[0], *PAGES[1:], END],
    "as pbzip2 writes": [WHOLE[at : at + 333] for at in range(0, len(WHOLE), 333)],
    "a page in two streams": [*with_page("")[:20], *"<page><text>Zwoa.</text></page>", END],
    "names come late": ["<mediawiki>", HEAD.removeprefix("<mediawiki>"), *PAGES, END],
    "no end": [HEAD, *PAGES],
    "half a page": [HEAD, *PAGES, "<page><title>X"],
    "two dumps": with_page("") * 2,
    "damaged XML": with_page("<page></pgae>"),
    "deep": with_page("<a>" * 100 + "</a>" * 100),
    "no dump": ["Oans.\n", "Zwoa.\n"],
}


@pytest.mark.parametrize("encoding", [None, "utf-8", "latin-1"])
@pytest.mark.parametrize("streams", DUMPS.values(), ids=DUMPS)
def test_streams_read_as_the_unpacked_file(file, threads, caplog, streams, encoding):
    text, message = outcome(file(b"".join(encoded(streams))), encoding=encoding)
    warnings = caplog.messages
    for workers in (ALONE, threads):
        caplog.clear()
        own_text, own_message = outcome(file(packed(streams)), workers, encoding=encoding)
        assert (own_message, caplog.messages) == (message, warnings)
        # What comes before any other fault is thrown away.
        assert own_text == text or "cut short" not in (message or "cut short")


def test_a_bad_byte_is_named_with_its_line(file):
    streams = with_page(page(1).encode("cp1252"))
    message = outcome(file(b"".join(encoded(streams))), encoding="utf-8")[1]
    assert "line 104: The byte 0xFC" in message
    assert outcome(file(packed(streams)))[1] == message


@pytest.mark.slow
def test_processes_read_the_parts(file, parts, monkeypatch):
    path = file(packed(with_page("")))
    alone = outcome(path)
    assert alone[0][:2] == ["Grüß Di, Nummer 0.", "No oana."] and len(alone[0]) == 64
    assert sum(part.dump.pages for part in parts) > 35
    monkeypatch.undo()
    monkeypatch.setattr(multistream, "PART_BYTES", 400)
    with processes(2) as workers:
        assert outcome(path, workers) == alone
        assert "line 3: The JSON" in outcome(file('{"text": "a"}\n{}\n{x}\n{}'), workers)[1]


def test_a_false_start_of_a_stream_changes_nothing(file, monkeypatch, parts):
    path = file(packed(with_page("")))
    expected = outcome(path)
    monkeypatch.setattr(multistream, "_STREAM_START", re.compile(rb"BZh9|(?s:(?<=.{700}).)"))
    monkeypatch.setattr(multistream, "PART_BYTES", 700)
    assert outcome(path) == expected and parts[-1] is None


@pytest.mark.parametrize("keep_going", [False, True])
def test_a_download_that_broke_off(file, threads, caplog, keep_going):
    path = file(packed([HEAD, *PAGES[:31]])[:-30])
    text, message = outcome(path, threads, keep_going=keep_going)
    where = 'line 123: The dump is cut short: it ends after page 30, "Seitn 29".'
    assert len(text) == 48 and where in (caplog.text if keep_going else message)


def test_damaged_bytes(file, threads):
    before = packed([HEAD, *PAGES[:10]])
    path = file(before + packed(PAGES[10:11])[:40] + packed([*PAGES[11:], END]))
    text, message = outcome(path, threads, keep_going=True)
    assert len(text) == 16 and "compressed data is damaged" in message


@pytest.mark.slow
def test_a_bomb_is_not_unpacked_by_a_worker(file):
    bomb = bz2.compress(b" " * 3_000_000) * 1000
    tracemalloc.start()
    part = multistream.read_part(bomb, mediawiki.Dump())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert part is None and peak < 20_000_000
    assert "is longer than" in outcome(file(packed([HEAD]) + bomb))[1]


@pytest.mark.parametrize("at", range(20, 26))
def test_only_the_last_record_is_cut_short(file, threads, at):
    lines = [json.dumps({"satz": f"Wort {number}"}) for number in range(at)] + ['{"satz": "Wo']
    expected = [f"Wort {number}" for number in range(at)]
    for more, cause in (("\n\n# x", "The file is cut short"), ("\n{}", "The JSON is not valid")):
        text, message = outcome(file("\n".join(lines) + more), threads)
        assert text == expected and f"line {at + 1}: {cause}" in message


@pytest.mark.slow
def test_a_real_dump_as_multistream(real_data, file, threads):
    with lzma.open(real_data / "corpora" / "bnwiki-cut-short.xml.xz") as dump:
        xml = dump.read(1_000_000)
    streams = re.split(rb"(?=  <page>)", xml[: xml.rindex(b"\n")])

    def batches(content):
        passages = read_passages(file(content), keep_going=True, pool=ReaderPool(threads))
        return [list(sentences_of([batch])) for batch in batched(passages, 100_000)]

    assert len(streams) > 20 and batches(packed(streams)) == batches(b"".join(streams))
