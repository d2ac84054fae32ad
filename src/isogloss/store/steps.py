"""Storing the finished steps of a mining, so that a later run can go on from them.

A step's result is turned into tables of JSON values, which are compressed in parts and kept in the
cache of fits. A step that cannot be read back counts as not done.
"""

import json
import logging
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from isogloss.store import fits
from isogloss.store.database import Database

_log = logging.getLogger(__name__)

#: Before the kind of each fit that only mining needs.
MINING = "mining "
#: Rows are packed in parts, so that a large step is never in memory twice.
_PART_ROWS = 20_000

Result = TypeVar("Result")
#: Rows of JSON values, by the name of their table.
Tables = Mapping[str, Iterable[Any]]


class Step(NamedTuple, Generic[Result]):
    kind: str
    #: For the user.
    title: str
    to_tables: Callable[[Result], Tables]
    of_tables: Callable[[Tables], Result]


def load(database: Database, variety: str, step: Step[Result], fingerprint: str) -> Result | None:
    if (arrays := fits.load(database, variety, MINING + step.kind, fingerprint)) is None:
        return None
    parts: dict[str, list[NDArray[Any]]] = {}
    for name, array in arrays.items():
        parts.setdefault(name.rpartition(" ")[0], []).append(array)
    try:
        result = step.of_tables({table: _rows(own) for table, own in parts.items()})
    except (ValueError, TypeError, LookupError, zlib.error):
        return None
    reusing(step.title)
    return result


def save(
    database: Database, variety: str, step: Step[Result], fingerprint: str, result: Result
) -> None:
    arrays = {
        f"{table} {number}": _packed(part)
        for table, rows in step.to_tables(result).items()
        for number, part in enumerate(_parts(iter(rows)))
    }
    kind, name = MINING + step.kind, f"The step with {step.title}"
    fits.save(database, variety, kind, fingerprint, arrays, compress=False, name=name)


def reusing(title: str) -> None:
    _log.info("Reusing %s from an earlier run.", title)


def _parts(rows: Iterator[Any]) -> Iterator[list[Any]]:
    """Cut rows into parts. An empty table gives one empty part, so that its name is stored."""
    yield list(islice(rows, _PART_ROWS))
    while part := list(islice(rows, _PART_ROWS)):
        yield part


def _packed(rows: list[Any]) -> NDArray[Any]:
    text = json.dumps(rows, ensure_ascii=False, separators=(",", ":"))
    return np.frombuffer(zlib.compress(text.encode(errors="surrogatepass"), 1), np.uint8)


def _rows(parts: Sequence[NDArray[Any]]) -> Iterator[Any]:
    for part in parts:
        yield from json.loads(zlib.decompress(part.tobytes()).decode(errors="surrogatepass"))
