"""Arrays that are slow to compute, kept in the cache folder.

A damaged copy is computed again, and a cache that cannot be written only costs time.
"""

import logging
import zipfile
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from isogloss.formats import open_output
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.folders import cache_folder

log = logging.getLogger(__name__)

Arrays = Mapping[str, NDArray[Any]]
Value = TypeVar("Value")


def cached(name: str, compute: Callable[[], Arrays], read: Callable[[Arrays], Value]) -> Value:
    """`name` must change whenever the arrays would. Without a name or arrays, nothing is kept."""
    if not name:
        return read(compute())
    path = cache_folder() / f"{name}.npz"
    try:
        with path.open("rb") as stored, np.load(stored) as arrays:
            return read(arrays)
    except (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile):
        pass
    arrays = compute()
    try:
        if any(array.size for array in arrays.values()):
            path.parent.mkdir(parents=True, exist_ok=True)
            with open_output(path, binary=True) as file:
                np.savez(file, allow_pickle=False, **arrays)
    except (OSError, IsoglossError):
        _warn_once(path.parent)
    return read(arrays)


@cache
def _warn_once(folder: Path) -> None:
    log.warning("%s is not writable, so start-up stays slow. Set ISOGLOSS_HOME.", folder)
