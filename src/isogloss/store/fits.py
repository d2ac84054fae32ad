"""The cache of fitted models.

A fit is stored as arrays under a fingerprint of the data that it was fitted to, and is loaded only
while that fingerprint matches. A fit that is damaged or cannot be written costs only the time to
make it again. A frozen model lacks some of that data, so its fits are loaded whatever their
fingerprint.
"""

import hashlib
import io
import logging
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.formats.archives import DAMAGE, read_arrays
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.version import __version__
from isogloss.store.database import Database

_log = logging.getLogger(__name__)


def digest(*parts: object) -> str:
    """A fingerprint of `parts` and the release, since another release may fit differently."""
    return hashlib.sha256(repr((__version__, parts)).encode()).hexdigest()


def load(
    database: Database, dialect: str, kind: str, fingerprint: str | None
) -> dict[str, NDArray[Any]] | None:
    """With None for `fingerprint`, a fit to older data will do."""
    blob = database.value(
        "SELECT arrays FROM fits WHERE dialect = ? AND kind = ? AND (fingerprint = ? OR ?)",
        *(dialect, kind, fingerprint, database.frozen or fingerprint is None),
    )
    if blob is None:
        return None
    try:
        return read_arrays(blob)
    except (*DAMAGE, IsoglossError):
        return None


def save(
    database: Database,
    dialect: str,
    kind: str,
    fingerprint: str,
    arrays: Mapping[str, NDArray[Any]],
    *,
    compress: bool = True,
    name: str = "The fitted model",
) -> None:
    """Keep a fit if the workspace can be written. A failure costs only time."""
    if database.frozen:
        return
    try:
        write(database, dialect, kind, fingerprint, arrays, compress=compress)
    except IsoglossError as error:
        _log.warning("%s was not kept, so a later run makes it again. %s", name, error)


def write(
    database: Database,
    dialect: str,
    kind: str,
    fingerprint: str,
    arrays: Mapping[str, NDArray[Any]],
    *,
    compress: bool = True,
) -> None:
    """Store a fit that cannot be made again, so that a failure is an error."""
    blob = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(blob, allow_pickle=False, **arrays)
    database.write_many(
        "INSERT OR REPLACE INTO fits VALUES (?, ?, ?, ?)",
        [(dialect, kind, fingerprint, blob.getbuffer())],
    )


def rename(database: Database, dialect: str, kind: str, new_kind: str) -> None:
    query = "UPDATE OR REPLACE fits SET kind = ? WHERE dialect = ? AND kind = ?"
    database.rows(query, new_kind, dialect, kind)


class Indexes:
    """A dialect's retrieval indexes. Each checks by itself which of its rows are current."""

    def __init__(self, database: Database, dialect: str) -> None:
        self._database, self._dialect = database, dialect

    def load(self, name: str) -> dict[str, NDArray[Any]] | None:
        return load(self._database, self._dialect, f"index {name}", "")

    def save(self, name: str, arrays: dict[str, NDArray[Any]]) -> None:
        save(self._database, self._dialect, f"index {name}", "", arrays)
