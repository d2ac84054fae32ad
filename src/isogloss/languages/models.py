"""Finding and loading spaCy's trained models.

Each language's ``language.json`` names its model. A model that is installed as a Python package is
taken first, and then one that ``isogloss models install`` has put into the user's data folder.
Either must match the installed spaCy's major and minor version. Nothing here downloads.
"""

import json
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from isogloss.formats.language_json import known_languages
from isogloss.runtime.errors import IsoglossError, quoted, reason_of
from isogloss.runtime.folders import data_folder

if TYPE_CHECKING:
    from spacy.language import Language


def model_name(language: str) -> str | None:
    """The name of spaCy's model for a language, or None if it has none.

    >>> model_name("de"), model_name("bn")
    ('de_core_news_md', None)
    """
    return _model_names().get(language)


def find_model(language: str) -> str | Path | None:
    """The package name or the folder to give to `spacy.load`, or None if it is not installed."""
    name = model_name(language)
    if name is None:
        return None
    if _package_folder(name):
        return name
    folder = own_folder(name)
    return folder if (folder / "config.cfg").is_file() else None


def model_version(language: str) -> str:
    """The version of the installed model, without the cost of loading it."""
    found = _require(language)
    try:
        return str(json.loads((folder_of(found) / "meta.json").read_bytes())["version"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise _damaged(language, found, error) from error


def load_model(language: str, *, exclude: Iterable[str] = ()) -> "Language":
    """Load a language's installed model, without the components named in `exclude`.

    >>> load_model("bn")
    Traceback (most recent call last):
    isogloss.runtime.errors.IsoglossError: spaCy has no model for the language "bn". ...
    """
    found = _require(language)
    import spacy

    try:
        return spacy.load(found, exclude=list(exclude))
    except Exception as error:  # Each of spaCy's file readers raises errors of its own.
        raise _damaged(language, found, error) from error


def _model_names() -> dict[str, str]:
    return {code: own.spacy_model for code, own in known_languages().items() if own.spacy_model}


@cache
def spacy_series() -> str:
    """The major and minor version of spaCy: a model works with one such series only."""
    return ".".join(metadata.version("spacy").split(".")[:2])


def own_folder(name: str) -> Path:
    return data_folder() / "models" / f"{name}-{spacy_series()}"


def _package_folder(name: str) -> Path | None:
    try:
        return model_within(name, Path(str(metadata.distribution(name).locate_file(name))))
    except metadata.PackageNotFoundError:
        return None


def model_within(name: str, folder: Path) -> Path | None:
    configs = folder.rglob(f"{name}-{spacy_series()}.*/config.cfg")
    return next((config.parent for config in configs), None)


def folder_of(found: str | Path) -> Path:
    return found if isinstance(found, Path) else _package_folder(found) or own_folder(found)


def _require(language: str) -> str | Path:
    if found := find_model(language):
        return found
    if name := model_name(language):
        raise IsoglossError(
            f"The spaCy model {name} is not installed.",
            f'Run "isogloss models install {language}".',
        )
    raise no_such_model(language)


def no_such_model(language: str) -> IsoglossError:
    return IsoglossError(
        f'spaCy has no model for the language "{language}".',
        f"There are models for {quoted(_model_names())}.",
    )


def _damaged(language: str, found: str | Path, error: Exception) -> IsoglossError:
    removal = "Delete this folder" if isinstance(found, Path) else f'Run "pip uninstall {found}"'
    return IsoglossError(
        f"The spaCy model does not load ({reason_of(error)}).",
        f'{removal}, then run "isogloss models install {language}".',
        file=folder_of(found),
    )
