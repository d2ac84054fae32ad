"""The benchmark's input files."""

import bz2
import lzma
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape

from isogloss.bench.scale.text import TextMaker
from isogloss.dictionary.mine.tally import Counted, Tally
from isogloss.text import sentences
from isogloss.text.word_index import index_words

#: Ten million words for a vocabulary of 500,000.
_WORDS_PER_FORM = 20
_STREAM_PAGES, _PAGE_PARAGRAPHS = 100, 8
_HEAD = """<mediawiki><siteinfo><namespaces><namespace key="6">Datei</namespace>
<namespace key="14">Kategorie</namespace></namespaces></siteinfo>
"""
_PAGE = """<page>
<title>{title}</title><ns>0</ns><id>{number}</id>
<revision>
<id>{number}</id><timestamp>2024-01-01T00:00:00Z</timestamp>
<contributor><username>{title}</username><id>{number}</id></contributor>
<model>wikitext</model><format>text/x-wiki</format>
<text xml:space="preserve">{text}</text>
</revision>
</page>
"""
_LINKABLE = re.compile(r"(?<= )[A-Z]\w{7,}(?= )")


def write_text(file: Path, pieces: Iterable[str]) -> Path:
    with file.open("w", encoding="utf-8", newline="\n") as output:
        output.writelines(pieces)
    return file


def with_forms(maker: TextMaker, forms: int) -> Iterator[str]:
    """Write text until it has the given number of distinct forms."""
    words, exponent = _WORDS_PER_FORM * forms, None
    if forms > 2 * maker.forms and words > 2 * maker.words:
        exponent = math.log(forms / maker.forms) / math.log(words / maker.words)
    tally = Tally()
    for piece in maker.rounds(10 * words, exponent):
        lines = piece.splitlines(keepends=True)
        for start in range(0, len(lines), step := max(1, forms // 500)):
            yield from (some := lines[start : start + step])
            tally.add(Counted.of(index_words(some)))
            if len(tally) >= forms:
                return


def one_sentence_a_line(pieces: Iterable[str]) -> Iterator[str]:
    return (f"{sentence}\n" for piece in pieces for sentence in sentences(piece))


def write_dump(file: Path, pieces: Iterable[str], seed: int) -> Path:
    """Write the text as articles with markup, packed like Wikipedia's multistream dumps."""
    paragraphs = (line for piece in pieces for line in piece.splitlines())
    articles = iter(lambda: list(islice(paragraphs, _PAGE_PARAGRAPHS)), [])
    random = Random(seed)
    pages = (
        _PAGE.format(title=number, number=number, text=escape(_marked_up(own, random)))
        for number, own in enumerate(articles)
    )
    return _pack(file, _HEAD.encode(), map(str.encode, pages))


def repack(file: Path, dump: Path, times: int) -> Path:
    """Repack the whole pages of a dump in xz as a multistream dump, repeated `times` times."""
    head, *pages = re.split(rb"(?=<page>)", lzma.decompress(dump.read_bytes()))
    return _pack(file, head, iter(pages[:-1]), times)


def _pack(file: Path, head: bytes, pages: Iterator[bytes], times: int = 1) -> Path:
    groups = iter(lambda: b"".join(islice(pages, _STREAM_PAGES)), b"")
    streams = list(map(bz2.compress, groups))
    with file.open("wb") as output:
        output.writelines(chain([bz2.compress(head)], streams * times))
        output.write(bz2.compress(b"</mediawiki>\n"))
    return file


def _marked_up(paragraphs: list[str], random: Random) -> str:
    words = [*_LINKABLE.findall(" ".join(paragraphs)), "Wort"]

    def some(count: int) -> str:
        return " ".join(random.choices(words, k=count))

    def link(word: re.Match[str]) -> str:
        return f"[[{word[0]}]]" if random.random() < 0.6 else f"[[{some(2)}|{word[0]}]]"

    fields = "".join(f"| {some(1)} = [[{some(1)}]] {random.random():.3}\n" for _ in range(12))
    rows = "".join(f"|-\n| {some(1)} || {random.randrange(2000)} || {some(1)}\n" for _ in range(8))
    parts = [f"{{{{Infobox\n{fields}}}}}", f"[[Datei:{some(2)}.jpg|mini|{some(3)} [[{some(1)}]]]]"]
    for paragraph in paragraphs:
        address = f"https://example.org/{random.getrandbits(64):x}"
        source = f"{{{{Internetquelle |url={address} |titel={some(4)} |abruf=2024-01-01}}}}"
        parts += [f"== {some(1)} ==", f"{_LINKABLE.sub(link, paragraph)}<ref>{source}</ref>", ""]
    parts += [f'{{| class="wikitable"\n{rows}|}}', *(f"[[Kategorie:{some(2)}]]" for _ in range(4))]
    return "\n".join(parts)
