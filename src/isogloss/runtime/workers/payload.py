"""Sending large things to a worker once, and building from them once.

Pickles pass only between the processes of one job. None is ever stored.
"""

import io
import pickle
from collections.abc import Callable
from functools import cached_property, lru_cache
from types import MethodType
from typing import Any

from isogloss.runtime.errors import IsoglossError


class NotReceivedError(Exception):
    """This worker has not had the job's payload yet."""


class Payload:
    """A packed function, which builds the function that does each task."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed

    @cached_property
    def work(self) -> Callable[[Any], Any]:
        work: Callable[[Any], Any] = pickle.loads(self._packed)()
        self._packed = b""
        return work


def pack(thing: object) -> bytes:
    file = io.BytesIO()
    try:
        _Packer(file, pickle.HIGHEST_PROTOCOL).dump(thing)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise IsoglossError(
            f"This job cannot be sent to other processes ({error}).",
            "Run it without workers or a scheduler.",
        ) from error
    return file.getvalue()


class _Packer(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        # An object's cache of its own method travels empty; pickle would look for it by name.
        if type(thing) is _CACHE and isinstance(thing.__wrapped__, MethodType):
            return _cached, (thing.__wrapped__, thing.cache_parameters()["maxsize"])
        return NotImplemented


def _cached(method: Callable[..., Any], size: int | None) -> Any:
    return lru_cache(size)(method)


_CACHE = type(_cached(len, 1))
