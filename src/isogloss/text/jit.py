"""Compiled loops, and strings as the arrays that they read."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.runtime.nrt import rtsys
from numba.extending import register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])
#: These flags let sums use vector instructions; infinities keep their meaning.
_OPTIONS: dict[str, Any] = {
    "fastmath": {"reassoc", "contract"},
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}


def inner(function: Function) -> Function:
    """For a function that only compiled loops call, which is far quicker to compile this way.

    It needs no entry for Python, and is not compiled again for each constant that it is given. It
    can neither create an array nor return one.
    """
    return register_jitable(**_OPTIONS, _nrt=False)(function)


def compiled(function: Function) -> Function:
    """Compile a loop on first use, and keep the result on disk where a folder is writable."""
    return _entry(function, _OPTIONS)


def in_place(function: Function) -> Function:
    """As `compiled`, for a loop that creates and returns no array, but fills those it is given.

    It counts no references to them, which makes it quicker both to compile and to run.
    """
    return _entry(function, _OPTIONS | {"_nrt": False})


def _entry(function: Function, options: dict[str, Any]) -> Function:
    try:
        loop = numba.njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:
        return cast(Function, numba.njit(nogil=True, **options)(function))
    # On a full disk numba would fail the call, and it has no setting against that.
    if save := getattr(getattr(loop, "_cache", None), "save_overload", None):
        loop._cache.save_overload = partial(_if_possible, save)
    # Before loading, numba would import all that its compiler knows, and SciPy: most of a second.
    if load := getattr(getattr(loop, "_cache", None), "_load_overload", None):
        loop._cache.load_overload = partial(_loaded, load)
    return cast(Function, loop)


def _loaded(load: Callable[..., object], signature: object, context: object) -> object:
    rtsys.initialize(context)
    with suppress(OSError):
        return load(signature, context)
    return None


def _if_possible(save: Callable[..., None], *arguments: object) -> None:
    with suppress(OSError):
        save(*arguments)


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<i4")


def bounds_of(strings: Sequence[str]) -> Array:
    """Return where each string starts once they are joined, and where the last one ends."""
    bounds = np.zeros(len(strings) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, strings), np.int64, len(strings)), out=bounds[1:])
    return bounds
