"""A list of strings stored as one array of bytes, with a line feed after each.

NumPy can save such an array without a pickle, and it takes far less memory than millions of Python
strings do. The strings themselves must hold no line feed.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Self, overload

import numpy as np
from numpy.typing import NDArray

_AT_ONCE, _SCANNED = 50_000, 1 << 18
#: A search bisects the first strings of blocks of this many, and then reads one block.
_BLOCK = 32
_REMEMBERED = 1 << 15


def pack(strings: Iterable[str]) -> NDArray[Any]:
    if isinstance(strings, Packed):
        return strings.array
    rest, parts = iter(strings), []
    while some := list(islice(rest, _AT_ONCE)):
        parts.append("\n".join([*some, ""]).encode())
    return np.frombuffer(b"".join(parts), np.uint8)


def unpack(array: NDArray[Any]) -> list[str]:
    return _split(array.tobytes())


class Packed(Sequence[str]):
    """A sequence that decodes a string only when it is asked for, which most never are."""

    def __init__(self, array: NDArray[Any]) -> None:
        # With a line feed before the first string too, each one stands between two.
        self._bytes = b"".join([b"\n", array.data])
        self.array = np.frombuffer(self._bytes, np.uint8, offset=1)
        # Part by part, since a mask of the whole would take as much memory again.
        whole = np.frombuffer(self._bytes, np.uint8)
        feeds = [
            (np.flatnonzero(whole[at : at + _SCANNED] == ord("\n")) + at).astype(np.uint32)
            for at in range(0, len(whole), _SCANNED)
        ]
        # A memoryview gives plain integers, several times as fast as an array does.
        self._feeds = np.concatenate(feeds).data
        self._before, self._after = self._feeds[:-1], self._feeds[1:]

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        return strings if isinstance(strings, cls) else cls(pack(strings))

    def __reduce__(self) -> tuple[Any, ...]:
        """Send the bytes to a worker process, since a memoryview cannot be sent."""
        return Packed, (self.array,)

    def __len__(self) -> int:
        return len(self._before)

    @overload
    def __getitem__(self, place: int) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> list[str]: ...
    def __getitem__(self, place: int | slice) -> str | list[str]:
        if isinstance(place, slice):
            return [self[at] for at in range(len(self))[place]]
        return self._bytes[self._before[place] + 1 : self._after[place]].decode()

    def __iter__(self) -> Iterator[str]:
        for first in range(0, len(self), _AT_ONCE):
            last = min(first + _AT_ONCE, len(self))
            yield from _split(self._bytes[self._feeds[first] + 1 : self._feeds[last] + 1])

    def take(self, places: NDArray[np.intp]) -> list[str]:
        """The strings at many places."""
        feeds, data = np.asarray(self._feeds), self._bytes
        spans = zip((feeds[places] + 1).tolist(), feeds[places + 1].tolist(), strict=True)
        return [data[start:end].decode() for start, end in spans]

    def most_bytes(self) -> int:
        """The size of the longest string."""
        return int(np.diff(self._feeds).max(initial=1)) - 1

    @cached_property
    def find(self) -> Callable[[str], int]:
        """Gives the place of a string among sorted ones, or -1. Most are asked for many times."""
        (firsts, edges), data = self._blocks, self._bytes

        @lru_cache(_REMEMBERED)
        def place(string: str) -> int:
            wanted = string.encode("utf-8", "surrogatepass")
            block = bisect_right(firsts, wanted)
            start = edges[block - 1]
            at = data.find(b"\n%b\n" % wanted, start, edges[block] + 1)
            if at < 0 or "\n" in string:
                return -1
            return (block - 1) * _BLOCK + data.count(b"\n", start, at)

        return place

    def gap(self, string: str) -> int:
        """The place before which a missing string belongs among sorted ones."""
        end = bisect_right(self._blocks[0], string.encode()) * _BLOCK
        return bisect_left(self, string, max(end - _BLOCK, 0), min(end, len(self)))

    def edited(self, places: Iterable[int], replaces: Iterable[int], new: Iterable[str]) -> Self:
        """A copy with each new string put before a place, or instead of it. The places ascend."""
        old, result, done = self.array.data, bytearray(), 0
        for place, replaced, string in zip(places, replaces, new, strict=True):
            result += old[done : self._feeds[place]]
            result += f"{string}\n".encode()
            done = self._feeds[place + replaced]
        result += old[done:]
        return type(self)(np.frombuffer(result, np.uint8))

    @cached_property
    def _blocks(self) -> tuple[list[bytes], list[int]]:
        """Each block's first string, and the line feeds between blocks. UTF-8 keeps order."""
        starts, ends, data = self._before[::_BLOCK].tolist(), self._after[::_BLOCK], self._bytes
        firsts = [data[start + 1 : end] for start, end in zip(starts, ends, strict=True)]
        return firsts, [*starts, self._feeds[-1]]


def _split(data: bytes) -> list[str]:
    strings = data.decode().split("\n")
    del strings[-1]
    return strings
