"""`detect` and `normalise`: plain functions for text of any variety, which need no set-up.

Each process keeps the models that it has loaded. So the functions themselves hold nothing, and can
be sent to worker processes, Dask or Spark.
"""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from isogloss.runtime.options import AUTO
from isogloss.store import FILE_NAME
from isogloss.translate.detecting_translator import DetectingTranslator, Standardiser
from isogloss.translate.normaliser.normaliser import Normaliser
from isogloss.translate.phrases import phrase_list
from isogloss.workspace.workspace import open_workspace

Folder: TypeAlias = str | os.PathLike[str] | None
#: A translator's caches are not made for several threads.
_LOCK = threading.Lock()
_BATCH = 2_000


def normalise(
    text: Any,
    language: str | None = None,
    *,
    dialect: str | None = None,
    workspace: Folder = None,
    keep: Iterable[str] = (),
) -> Any:
    """Rewrite dialect as the standard `language`, and leave all other text as it is.

    `text` is a string, a pandas column, or any other iterable of strings, which gives a list. What
    is no string, such as None or NaN, comes back as it is. Each text's dialect is detected unless
    `dialect` names it. The words and phrases in `keep` never change.

    >>> isogloss.normalise("I ha mis Passwort vergässe", language="de")
    'Ich habe mein Passwort vergessen'
    >>> isogloss.normalise(["Ik heff keen Tiet", None, "No time today"], language="de")
    ['Ich habe keine Zeit', None, 'No time today']
    """
    kept = tuple(phrase_list(keep))
    normaliser = Normaliser(standardiser(language, dialect or AUTO, workspace, kept))
    return _each(text, lambda texts: [own.text for own in normaliser.normalise_many(texts)])


def detect(text: Any, language: str | None = None, *, workspace: Folder = None) -> Any:
    """Name the variety of a text: a dialect of `language`, that standard itself, or "other".

    `text` is as for `normalise`. Each result has a `name` and a `confidence`.

    >>> isogloss.detect("I ha mis Passwort vergässe", language="de").name
    'gsw'
    """
    found = standardiser(language, None, workspace, ())
    assert isinstance(found, DetectingTranslator)
    return _each(text, found.detector.detect_many)


def standardiser(
    language: str | None, dialect: str | None, folder: Folder, keep: tuple[str, ...]
) -> Standardiser:
    """This process's translator for these arguments, made again when the workspace changes."""
    path = None if folder is None else Path(folder)
    files = [path, path / FILE_NAME, path / f"{FILE_NAME}-wal"] if path else []
    states = ((file.resolve(), file.stat()) for file in files if file.is_file())
    with _LOCK:
        changed = tuple((file, own.st_mtime_ns) for file, own in states if own.st_size)
        return _standardiser(language, dialect, path, keep, changed)


@lru_cache(4)
def _standardiser(
    language: str | None, dialect: str | None, folder: Path | None, keep: tuple[str, ...], _: object
) -> Standardiser:
    with open_workspace(folder, language, dialect) as workspace:
        return workspace.standardiser(dialect, keep=keep)


def _each(text: Any, function: Callable[[list[str]], Sequence[Any]]) -> Any:
    if isinstance(text, bytes) or hasattr(text, "columns"):
        raise TypeError("Give a string or an iterable of strings, such as one column of a table.")
    is_one = isinstance(text, str) or not isinstance(text, Iterable)
    values = [text] if is_one else list(text)
    places = [at for at, value in enumerate(values) if isinstance(value, str)]
    for start in range(0, len(places), _BATCH):
        batch = places[start : start + _BATCH]
        with _LOCK:
            results = function([str(values[at]) for at in batch])
        for at, result in zip(batch, results, strict=True):
            values[at] = result
    if hasattr(text, "iloc"):
        return type(text)(values, index=text.index, name=text.name, dtype=object)
    return values[0] if is_one else values
