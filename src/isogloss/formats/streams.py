"""Lines of text from files, archives and standard input.

Compression and archives are recognised by their first bytes and unpacked as they are read. The
bytes that each layer gives are counted against the size of the file, so that a small archive cannot
fill the memory or the disk.
"""

import io
import os
import select
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from isogloss import limits
from isogloss.formats.charsets import decoded
from isogloss.formats.compression import CHUNK, ZIP_MAGIC, decompressed, gather, peek
from isogloss.formats.line_ends import line_groups, split_lines
from isogloss.formats.members import TAR_START, is_content, report_left, tar_members, zip_members
from isogloss.runtime.errors import CutShortError, IsoglossError

Source = str | os.PathLike[str]

MAX_LINE_LENGTH = limits.LINE.most
#: Memory follows the words of a batch, not its lines.
_BATCH_CHARACTERS = 100_000
#: An archive in an archive is opened, since a Word document is one.
_DEEPEST_ARCHIVE = 2


@dataclass(frozen=True, slots=True)
class Stream:
    """The unpacked bytes of one file, or of one member of an archive."""

    name: str
    chunks: Iterator[bytes]
    #: Whether asking for another chunk would mean waiting for whoever writes it.
    is_idle: Callable[[], bool] = lambda: False


def read_lines(source: Source, *, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a text, without their ends. ``-`` is standard input.

    >>> next(read_lines("examples/words.tsv")).split()
    ['standard', 'dialect']
    """
    for stream in open_streams(source):
        yield from split_lines(decoded(stream.chunks, stream.name, encoding), stream.name)


def read_all_lines(source: Source, *, encoding: str | None = None) -> list[str]:
    """Return all lines of a text. Since they are held in memory, the limits are tighter.

    >>> read_all_lines("examples/words.tsv")[1].split()
    ['Vater', 'Voda']
    """
    lines: list[str] = []
    for stream in open_streams(source, whole=True):
        add_lines(lines, stream.chunks, stream.name, encoding)
    return lines


def held_lines(lines: Iterable[str], name: str) -> list[str]:
    """Collect the lines of a stream that turns out to be needed whole, within the limits."""
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        limits.WHOLE_LINES.check(len(kept), name)
        limits.WHOLE_FILE.check(size := size + len(line), name)
    return kept


def add_lines(lines: list[str], chunks: Iterator[bytes], name: str, encoding: str | None) -> None:
    # As one chunk, more of the file has a say in its encoding.
    chunks = gather(chunks, b"", lambda head: len(head) > 3 * CHUNK)[1]
    for group in line_groups(decoded(chunks, name, encoding), name, limits.LINE):
        lines += group
        limits.WHOLE_LINES.check(len(lines), name)


def read_batches(source: Source, size: int, *, encoding: str | None = None) -> Iterator[list[str]]:
    """Lists of `size` lines; fewer of long lines, at the end, and whenever a pipe runs dry.

    The limit on a line is that for text to translate.
    """
    if size < 1:
        raise ValueError("size must be at least 1")
    batch: list[str] = []
    characters = 0
    try:
        for stream in open_streams(source):
            pieces = decoded(stream.chunks, stream.name, encoding)
            for lines in line_groups(pieces, stream.name, limits.TRANSLATED_LINE):
                for line in lines:
                    batch.append(line)
                    characters += len(line)
                    if len(batch) == size or characters >= _BATCH_CHARACTERS:
                        yield batch
                        batch, characters = [], 0
                if batch and stream.is_idle():
                    yield batch
                    batch, characters = [], 0
    except CutShortError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def open_streams(source: Source, *, whole: bool = False, start: int = 0) -> Iterator[Stream]:
    """One stream for a file; one for each member of an archive. Read each before the next.

    `whole` sets the limits for a caller that keeps the content in memory. `start` skips so many
    packed bytes.
    """
    path = os.fspath(source)
    name = shown_name(source)
    with ExitStack() as stack:
        file = _standard_input() if path == "-" else stack.enter_context(_opened(path))
        if whole and path != "-":
            limits.WHOLE_FILE.check(os.fstat(file.fileno()).st_size, name)
        if start:
            file.seek(start)
        meter = _Meter(name, whole)
        yield from _unpacked(meter.packed(_chunks(file, name)), name, meter, 0, file)


def _unpacked(
    chunks: Iterator[bytes], name: str, meter: "_Meter", depth: int, file: IO[bytes] | None = None
) -> Iterator[Stream]:
    packed, chunks = peek(chunks)
    head, chunks = peek(meter.unpacked(decompressed(chunks, name), f"content {depth}"))
    is_zip = head.startswith(ZIP_MAGIC)
    if depth == _DEEPEST_ARCHIVE or not (is_zip or TAR_START.match(head)):
        yield Stream(name, chunks, lambda: file is not None and _is_idle(file))
        return
    with ExitStack() as stack:
        if file and file.seekable() and packed.startswith(ZIP_MAGIC):
            meter.read = file.seek(0, os.SEEK_END)
            members = zip_members(file, name)
        elif is_zip:
            copy = stack.enter_context(tempfile.TemporaryFile())
            copy.writelines(chunks)
            members = zip_members(copy, name)
        else:
            members = tar_members(chunks, name)
        left: list[str] = []
        for path, content in members:
            content = meter.unpacked(content, f"members {depth}")
            if not path:
                yield Stream(name, content)
            elif is_content(path, left):
                yield from _unpacked(content, f"{name}/{path}", meter, depth + 1)
        report_left(name, left)


@dataclass(slots=True)
class _Meter:
    """Checks the bytes that each layer of a file unpacks to against the bytes read from it."""

    name: str
    whole: bool
    read: int = 0
    given: Counter[str] = field(default_factory=Counter)

    def packed(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self.read += len(chunk)
            yield chunk

    def unpacked(self, chunks: Iterator[bytes], layer: str) -> Iterator[bytes]:
        growth = limits.WHOLE_GROWTH if self.whole else limits.STREAM_GROWTH
        for chunk in chunks:
            self.given[layer] += len(chunk)
            growth.check(self.given[layer], self.read, self.name)
            if self.whole:
                limits.WHOLE_FILE.check(self.given[layer], self.name)
            yield chunk


def file_name(*sources: Source) -> str:
    """The names of files without their folders, since workspaces and reports get passed around."""
    paths = ("standard input" if own == "-" else os.path.abspath(own) for own in sources)  # noqa: PTH100
    return ", ".join(Path(path).name for path in paths).encode(errors="replace").decode()


def shown_name(source: Source) -> str:
    """What a message calls an input."""
    return "standard input" if source == "-" else os.fspath(source)


def is_folder(source: Source) -> bool:
    # Unlike Path.is_dir, this never raises; opening the file gives the better message.
    return source != "-" and os.path.isdir(source)  # noqa: PTH112


def suffixes_of(source: Source) -> set[str]:
    return {suffix.lower() for suffix in Path(source).suffixes}


def unreadable(path: str, error: OSError) -> IsoglossError:
    """The message for a file or folder that cannot be read."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return IsoglossError("There is no such file.", "Check the path.", file=path)
    if isinstance(error, PermissionError):
        return IsoglossError("You may not read this.", "Check its permissions.", file=path)
    return IsoglossError(f"This cannot be read: {error.strerror or error}.", file=path)


def _opened(path: str) -> IO[bytes]:
    if not path:
        raise IsoglossError("The file name is empty.", 'Give a path, or "-" for standard input.')
    try:
        if Path(path).is_dir():
            raise IsoglossError("This is a folder.", "Name one file in it.", file=path)
        return Path(path).open("rb")
    except OSError as error:
        raise unreadable(path, error) from error


def _standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise IsoglossError("Standard input is closed.", "Name a file.")
    if not hasattr(sys.stdin, "buffer"):
        return io.BytesIO(sys.stdin.read().encode())
    return sys.stdin.buffer


def _chunks(file: IO[bytes], name: str) -> Iterator[bytes]:
    # read1 returns what a pipe holds now, where read would wait for a full chunk.
    read = getattr(file, "read1", file.read)
    try:
        while chunk := read(CHUNK):
            yield chunk
    except OSError as error:
        raise unreadable(name, error) from error


def _is_idle(file: IO[bytes]) -> bool:
    if file.seekable() and not file.isatty():
        return False
    try:
        return not select.select([file], [], [], 0)[0]
    except (OSError, ValueError):
        # Windows cannot poll a pipe. Answering early costs only speed.
        return True
