"""Numbers for distinct strings, without a Python object for each."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from isogloss.text.jit import Array, compiled

_LOW = 0xFFFFFFFF


class StringTable:
    """Strings are spans of an array of bytes or code points, and are numbered as they come."""

    def __init__(self, unit: DTypeLike) -> None:
        self._size = 0
        #: Each string with a line feed after it.
        self._units: Array = np.empty(1 << 10, unit)
        self._bounds: Array = np.zeros(1 << 8, np.int64)
        #: A string's hash above its number plus one, or zero. At most half are filled.
        self._slots: Array = np.zeros(1 << 9, np.int64)

    def __len__(self) -> int:
        return self._size

    def add(self, units: Array, starts: Array, ends: Array) -> Array:
        """Add the spans that are new, and return the number of each span."""
        numbers, done = np.empty(len(starts), np.int64), 0
        while True:
            table = self._units, self._bounds, self._slots, self._size
            done, self._size = _enter(*table, units, starts, ends, numbers, done)
            if done == len(starts):
                return numbers
            if self._size + 1 == len(self._bounds):
                self._bounds, self._slots = doubled(self._bounds), _spread(self._slots)
            else:
                self._units = doubled(self._units)

    def lines(self, wanted: Array | None = None) -> Array:
        """The strings in order, each ending in a line feed. `wanted` is a mask over them."""
        units = self._units[: self._bounds[self._size]]
        if wanted is None:
            return units
        chosen: Array = units[np.repeat(wanted, np.diff(self._bounds[: self._size + 1]))]
        return chosen


def doubled(array: Array) -> Array:
    """Return the array with as many zeros after it, which take no memory until they are written."""
    longer = np.zeros(2 * len(array), array.dtype)
    longer[: len(array)] = array
    return longer


@compiled
def _enter(
    stored: Array,
    bounds: Array,
    slots: Array,
    size: int,
    units: Array,
    starts: Array,
    ends: Array,
    numbers: Array,
    first: int,
) -> tuple[int, int]:
    """Go on from span `first` until the table is full. Returns the next span and the size."""
    mask = len(slots) - 1
    for span in range(first, len(starts)):
        start, length = starts[span], ends[span] - starts[span]
        code: Any = 0
        for at in range(start, start + length):
            code = (code ^ units[np.uint64(at)]) * 0x2C1B3C6D & _LOW
        code = (code ^ code >> 15) * 0x297A2D39 >> 20 & 0x7FFFFFFF
        slot = code & mask
        while slots[slot]:
            number = (slots[slot] & _LOW) - 1
            if slots[slot] >> 32 == code and bounds[number + 1] - bounds[number] == length + 1:
                at, own = 0, bounds[number]
                while at < length and stored[np.uint64(own + at)] == units[np.uint64(start + at)]:
                    at += 1
                if at == length:
                    break
            slot = (slot + 1) & mask
        if not slots[slot]:
            own = bounds[size]
            if size + 1 == len(bounds) or own + length >= len(stored):
                return span, size
            for at in range(length):
                stored[own + at] = units[start + at]
            stored[own + length] = 10
            size += 1
            bounds[size], slots[slot] = own + length + 1, code << 32 | size
        numbers[span] = (slots[slot] & _LOW) - 1
    return len(starts), size


@compiled
def _spread(slots: Array) -> Array:
    wider = np.zeros(2 * len(slots), np.int64)
    mask = len(wider) - 1
    for entry in slots:
        if entry:
            slot = entry >> 32 & mask
            while wider[slot]:
                slot = (slot + 1) & mask
            wider[slot] = entry
    return wider
