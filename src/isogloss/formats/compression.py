"""gz, bz2, xz and zstd, recognised by their first bytes and unpacked as streams.

These are the openers that xopen wraps. Its own gzip reader drops the last whole lines of a file
that is cut short.
"""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, AnyStr

from isogloss.runtime.errors import CutShortError, IsoglossError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHUNK = 1 << 16
PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")
ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")

# The default refuses the long windows that large dumps are packed with.
_ZSTD: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
_OPENERS: dict[bytes, Callable[[Any], io.BufferedIOBase]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": lambda file: zstd.open(file, options=_ZSTD),
}


class ChunkFile:
    """A readable file over an iterator of chunks, for libraries that need a file."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._held = filter(None, chunks), io.BytesIO()
        self.last = b""

    def read(self, size: int) -> bytes:
        self.last = self._held.read(size)
        if not self.last:
            self._held = io.BytesIO(next(self._chunks, b""))
            self.last = self._held.read(size)
        return self.last


def gather(
    pieces: Iterator[AnyStr], head: AnyStr, is_enough: Callable[[AnyStr], bool]
) -> tuple[AnyStr, Iterator[AnyStr]]:
    """Return the start of a stream, and the whole stream again.

    If the stream is cut short within that start, the error is raised when the reader gets there.
    """

    def raising(error: CutShortError) -> Iterator[AnyStr]:
        yield from ()
        raise error

    try:
        while not is_enough(head) and (piece := next(pieces, None)) is not None:
            head += piece
    except CutShortError as error:
        pieces = raising(error)
    return head, chain([head], pieces)


def peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Return enough bytes to tell the format and encoding, and the whole stream again."""

    def is_enough(head: bytes) -> bool:
        # Someone who types a line must not have to type another. Half a letter is no evidence.
        return len(head) > 8 * CHUNK or ((len(head) > 512 or b"\n" in head) and head[-1] < 0x80)

    return gather(chunks, b"", is_enough)


def decompressed(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """The content of a compressed stream. Anything else passes through."""
    head, chunks = peek(chunks)
    opener = next((own for magic, own in _OPENERS.items() if re.match(magic, head)), None)
    if opener is None:
        yield from chunks
        return
    try:
        with opener(packed := ChunkFile(chunks)) as file:
            yield from iter(lambda: file.read1(CHUNK), b"")
    except EOFError as error:
        raise cut_short(name) from error
    except (OSError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
        raise damaged(name) from error
    # bz2 and lzma stop in silence at a later stream that is damaged. Zeros are only padding.
    if any(packed.last[-8:]):
        raise damaged(name)


def cut_short(
    name: str, cause: str = "The compressed file is cut short.", line: int | None = None
) -> CutShortError:
    return CutShortError(cause, "Download or copy it again.", file=name, line=line)


def damaged(name: str) -> IsoglossError:
    return IsoglossError("The compressed data is damaged.", "Download or copy it again.", file=name)
