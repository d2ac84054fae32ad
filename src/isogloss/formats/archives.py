"""Zip archives that are read into memory: workbooks, models and NumPy's arrays.

A small archive can unpack to more than the machine holds, and the sizes that it states may be
false. So both the stated sizes and the bytes that really come out are checked against the limits.
"""

import io
import math
import tokenize
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any

from isogloss import limits
from isogloss.limits import Growth

if TYPE_CHECKING:
    from numpy.typing import NDArray

#: What zipfile and NumPy raise for damaged data. A password is a RuntimeError.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError),
    *(LookupError, TypeError, ValueError, OverflowError, SyntaxError, tokenize.TokenError),
)
#: zipfile unpacks the other methods without a bound, whatever size a member states.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_PIECE = 1 << 16


@contextmanager
def opened_archive(
    file: IO[bytes], name: str | None, growth: Growth | None = None
) -> Iterator[zipfile.ZipFile]:
    """Open an archive whose members together unpack to no more than `growth` allows."""
    packed = file.seek(0, io.SEEK_END)
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        if any(member.compress_type not in METHODS for member in members):
            raise zipfile.BadZipFile("an unusual method")
        (growth or limits.STREAM_GROWTH).check(sum(m.file_size for m in members), packed, name)
        yield archive


def member_pieces(archive: zipfile.ZipFile, member: str | zipfile.ZipInfo) -> Iterator[bytes]:
    """Read a member in pieces, since `ZipFile.read` would unpack far more than its stated size."""
    with archive.open(member) as content:
        yield from iter(lambda: content.read(_PIECE), b"")


def member_bytes(archive: zipfile.ZipFile, member: str) -> bytes:
    return b"".join(member_pieces(archive, member))


def member_array(archive: zipfile.ZipFile, member: str) -> "NDArray[Any]":
    """Read an array after checking its header, since NumPy reserves whatever that claims."""
    from numpy.lib import format as npy

    content = io.BytesIO(member_bytes(archive, member))
    is_first_version = npy.read_magic(content) == (1, 0)
    header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, kind = header(content)
    if math.prod(shape) * max(kind.itemsize, 1) > archive.getinfo(member).file_size:
        raise ValueError("the array is shorter than its header says")
    content.seek(0)
    array: NDArray[Any] = npy.read_array(content, allow_pickle=False)
    return array


def read_arrays(npz: bytes) -> dict[str, "NDArray[Any]"]:
    """The arrays of an .npz file. Damage raises one of `DAMAGE`."""
    with opened_archive(io.BytesIO(npz), None) as archive:
        return {n.removesuffix(".npy"): member_array(archive, n) for n in archive.namelist()}
