"""The files in a zip or tar archive, and which files of an archive or folder are no text."""

import logging
import re
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from isogloss.formats.archives import DAMAGE, METHODS, member_pieces
from isogloss.formats.compression import CHUNK, ChunkFile, cut_short, damaged
from isogloss.runtime.errors import CutShortError, IsoglossError, quoted

logger = logging.getLogger(__name__)

#: A path inside the archive, and its bytes. They must be read before the next member.
Member = tuple[str, Iterator[bytes]]

TAR_START = re.compile(rb"(?s).{257}ustar(?:\x0000|  \0)")
_HIDDEN = re.compile(r"(?:^|/)(?:\.(?!\.?/)|(?:__MACOSX|Thumbs\.db|desktop\.ini)(?:/|$))")
# What comes with a dump, and what is attached to a chat.
_CLUTTER = re.compile(
    r"(?:(?:^|[/._-])(?:md5|sha\d+|b2|check)sums?(?:\.txt)?|(?:^|/)_SUCCESS"
    r"|(?:^|/)dump(?:status|runinfo|specialfiles)\.\w+|-multistream-index[^/]*|-rss\.xml"
    r"|\.(?:md5|sha\d+|crc|sfv|sig|torrent|vcf|pdf|jpe?g|png|gif|webp|heic|svg"
    r"|opus|ogg|m4a|aac|amr|mp3|wav|flac|mp4|mov|3gp))$",
    re.IGNORECASE,
)
_WORD = "word/document.xml"


def is_content(path: str, left: list[str]) -> bool:
    """Whether to read this file of a folder or archive. Clutter is added to `left`."""
    if path.endswith("/") or _HIDDEN.search(path):
        return False
    if is_clutter := _CLUTTER.search(path):
        left.append(path)
    return not is_clutter


def report_left(name: str, left: list[str]) -> None:
    if left:
        names = quoted(left[:5]) + (f" and {len(left) - 5:,} more" if len(left) > 5 else "")
        logger.warning("%s: Left out, as no text: %s.", name, names)


def zip_members(file: IO[bytes], name: str) -> Iterator[Member]:
    """Yield the members by name. A Word file gives its text; other office files stay whole."""
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        cause = "The zip file is cut short. Without the index at its end, none of it is read."
        raise cut_short(name, cause) from error
    with archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        if _WORD in archive.namelist():
            members = [archive.getinfo(_WORD)]
        elif {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist()):
            file.seek(0)
            yield "", iter(lambda: file.read(CHUNK), b"")
            return
        for member in members:
            yield member.filename, _unzipped(archive, member, f"{name}/{member.filename}")


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Iterator[bytes]:
    if member.flag_bits & 1 or member.compress_type not in METHODS:
        how = "protected by a password" if member.flag_bits & 1 else "packed by an unusual method"
        raise IsoglossError(f"The file is {how}.", "Unpack it first.", file=name)
    try:
        yield from member_pieces(archive, member)
    except DAMAGE as error:
        raise damaged(name) from error


def _taken(file: Any, size: int, name: str) -> Iterator[bytes]:
    while size > 0:
        if not (chunk := file.read(min(size, CHUNK))):
            raise cut_short(name)
        size -= len(chunk)
        yield chunk


def tar_members(chunks: Iterator[bytes], name: str) -> Iterator[Member]:
    """Yield the members in the order in which they were packed, without links."""

    def until_cut() -> Iterator[bytes]:
        # tarfile would drop what it holds. The early end shows again as a short read.
        with suppress(CutShortError):
            yield from chunks

    file: Any = ChunkFile(until_cut())
    try:
        with tarfile.open(fileobj=file, mode="r|", errors="replace") as archive:
            while member := archive.next():
                # It would keep every header.
                archive.members.clear()  # type: ignore[attr-defined]
                if member.issparse():
                    raise IsoglossError("The archive has sparse files.", "Unpack it.", file=name)
                if member.isreg():
                    yield member.name, _taken(archive.fileobj, member.size, f"{name}/{member.name}")
            # tarfile takes a bad header for the end. After the true end, a block of zeros follows.
            if any(b"".join(_taken(archive.fileobj, tarfile.BLOCKSIZE, name))):
                raise damaged(name)
    except (tarfile.TarError, ValueError, RecursionError) as error:
        raise (damaged(name) if file.last else cut_short(name)) from error
    # The checksum of the compression stands at the very end.
    all(chunks)
