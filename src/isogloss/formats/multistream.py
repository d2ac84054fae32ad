"""Wikipedia's multistream dumps: bz2 streams in a row, each with a hundred whole pages.

The packed bytes are cut where a stream seems to start, and workers read the parts. Such a cut is
only a guess. So from the first part that is not whole streams of whole pages, and for the end of
every dump, the ordinary reader takes over. It alone reports faults.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from isogloss import limits
from isogloss.formats.charsets import codec_name, decoded_as
from isogloss.formats.compression import CHUNK, decompressed
from isogloss.formats.mediawiki import START, Dump
from isogloss.formats.reader_pool import ReaderPool
from isogloss.formats.streams import Source, open_streams
from isogloss.runtime.errors import IsoglossError

#: The least packed size of a part: about half a second of work.
PART_BYTES = 300_000
_STREAM_START = re.compile(rb"BZh[1-9]1AY&SY")
_START_BYTES = 10
#: The first stream of a real dump holds only the names of the namespaces.
_FIRST_BYTES, _MOST_BYTES = 1_000_000, 32_000_000
#: What a worker unpacks at most. A part with more is left to the ordinary reader, which streams.
_MOST_CHARACTERS = 32_000_000
_OPENING, _CLOSING = "<mediawiki>", "</mediawiki>"


@dataclass(frozen=True, slots=True)
class Part:
    text: str
    lines: int
    packed_bytes: int
    #: With the pages of this part alone.
    dump: Dump


def articles(file: Source, encoding: str | None, pool: ReaderPool) -> Iterator[str] | None:
    """Read like `Dump.texts`. Return None unless this is a multistream dump in a regular file."""
    # Unlike Path.is_file, this never raises.
    if file == "-" or not os.path.isfile(file) or codec_name(encoding or "utf-8") != "utf-8":  # noqa: PTH113
        return None
    parts = _packed_parts(Path(file))
    first = read_part(data, None) if (data := next(parts, None)) else None
    return _articles(os.fspath(file), first, parts, pool) if first else None


def _articles(name: str, first: Part, parts: Iterator[bytes], pool: ReaderPool) -> Iterator[str]:
    dump, lines, start = Dump(first.dump.namespaces, first.dump.unprinted), 0, 0
    for part in chain([first], pool.map(partial(read_part, opening=first.dump), parts)):
        if part is None:
            break
        dump.pages += part.dump.pages
        dump.last_title = part.dump.last_title or dump.last_title
        lines, start = lines + part.lines, start + part.packed_bytes
        yield part.text
    try:
        for rest in open_streams(name, start=start):
            pieces = chain([_OPENING], decoded_as(rest.chunks, name, "utf-8"))
            yield from dump.texts(pieces, name, pool)
    except IsoglossError as error:
        line = error.line and error.line + lines
        raise type(error)(error.cause, error.fix, file=error.file, line=line) from None


def _packed_parts(path: Path) -> Iterator[bytes]:
    """The bytes between starts of streams, for as long as those come within the sizes."""
    with suppress(OSError), path.open("rb") as file:
        buffer, least, most = bytearray(file.read(_START_BYTES)), 1, _FIRST_BYTES
        while _STREAM_START.match(buffer) or most != _FIRST_BYTES:
            if start := _STREAM_START.search(buffer, least):
                yield bytes(buffer[: start.start()])
                del buffer[: start.start()]
                least, most = PART_BYTES, _MOST_BYTES
            elif len(buffer) <= most and (chunk := file.read(CHUNK)):
                least = max(least, len(buffer) - _START_BYTES)
                buffer += chunk
            else:
                return


def read_part(data: bytes, opening: Dump | None) -> Part | None:
    """Read one part, or return None unless it consists of whole pages.

    `opening` holds what was learned from the dump's first part.
    """
    dump = Dump(opening.namespaces, opening.unprinted) if opening else Dump()
    lines = 0

    def pieces() -> Iterator[str]:
        nonlocal lines
        size, most = 0, min(_MOST_CHARACTERS, limits.STREAM_GROWTH.factor * len(data))
        yield _OPENING if opening else ""
        for piece in decoded_as(decompressed(iter([data]), ""), "", "utf-8"):
            is_dump = opening or size or START.match(piece.lstrip())
            lines, size = lines + piece.count("\n"), size + len(piece)
            if size > most or not is_dump:
                raise IsoglossError("This part is left to the ordinary reader.")
            yield piece
        yield _CLOSING

    try:
        text = "\n".join(filter(None, dump.texts(pieces(), "", ReaderPool())))
    except IsoglossError:
        return None
    if opening and (dump.namespaces, dump.unprinted) != (opening.namespaces, opening.unprinted):
        return None
    return Part(text, lines, len(data), dump)
