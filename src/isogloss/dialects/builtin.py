"""The built-in dialects: each folder ``dialects/NAME/`` in a language's folder is one.

A folder holds a manifest, a table of words, and the model that `isogloss pack` made of them, with
its measured quality. Each file is optional. A dialect in the user's data folder takes the place of
a packaged one of the same name.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from isogloss.dialects.manifest import SEE_DOCS, DataSource, read_manifest
from isogloss.dialects.table import WordTable
from isogloss.formats import read_lines
from isogloss.formats.archives import DAMAGE
from isogloss.formats.language_json import known_languages
from isogloss.formats.variety_names import same_dialect
from isogloss.languages.names import english_name
from isogloss.languages.standard import check_language
from isogloss.runtime.errors import IsoglossError, reason_of
from isogloss.runtime.folders import language_folders
from isogloss.text.jit import Array

MODEL, WORDS, QUALITY = "model.npz", "words.tsv", "quality.json"
HOW_TO_ADD = (
    'To add one, give its data to "isogloss add pairs" or "isogloss mine", and name that '
    "workspace with -w."
)


@dataclass(frozen=True, eq=False)
class Builtin:
    """A dialect's files. Each part of its model is read when it is needed."""

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name.lower()

    @cached_property
    def table(self) -> WordTable:
        file = self.folder / WORDS
        with _damage_explained(file):
            return WordTable.parse("\n".join(read_lines(file) if file.is_file() else ()))

    def part(self, name: str) -> dict[str, Array]:
        """Empty where the dialect has no model."""
        if not (file := self.folder / MODEL).is_file():
            return {}
        with _damage_explained(file), file.open("rb") as stored, np.load(stored) as arrays:
            keys = (key for key in arrays if key.startswith(f"{name}/"))
            return {key.removeprefix(f"{name}/"): arrays[key] for key in keys}


@dataclass(frozen=True, slots=True)
class BuiltinDialect:
    name: str
    language: str
    english_name: str
    own_name: str
    #: Other names that stand for it.
    aliases: list[str]
    licence: str
    sources: list[DataSource]
    #: chrF on the test set that it names, in each direction, beside that of copying.
    quality: Mapping[str, object]


def builtin_dialects(language: str | None = None) -> list[BuiltinDialect]:
    """The dialects that need no workspace, or those of one standard language.

    >>> [(own.name, own.english_name) for own in isogloss.builtin_dialects("nb")]
    [('nb-dialects', 'Norwegian dialects'), ('nno', 'Nynorsk')]
    """
    found = []
    language = language and check_language(language)
    if language and language not in builtin_names().values():
        raise no_builtin_error(f'No dialect of "{language}" is built in.')
    for name, code in builtin_names().items():
        if language in (None, code):
            manifest, file = read_manifest(folder_of(name)), folder_of(name) / QUALITY
            with _damage_explained(file):
                quality = dict(json.loads(file.read_bytes())) if file.is_file() else {}
            english = english_name("dialects", name)
            names = english, manifest.own_name or english
            aliases = known_languages()[code].dialects.get(name, [])
            found.append(
                BuiltinDialect(
                    name, code, *names, aliases, manifest.licence, manifest.sources, quality
                )
            )
    return found


def builtin_names() -> dict[str, str]:
    """Each built-in dialect's name, with the code of its standard language.

    >>> builtin_names()["bar"]
    'de'
    """
    return {name: language_of(folder) for name, folder in _folders().items()}


def builtins_of(language: str) -> list[str]:
    """The names of one standard language's built-in dialects.

    >>> builtins_of("nb")
    ['nb-dialects', 'nno']
    """
    return [name for name, code in builtin_names().items() if code == language]


def builtin_named(name: str) -> str | None:
    """The code of the built-in dialect that goes by this name or code.

    >>> builtin_named("Swiss German"), builtin_named("Klingon")
    ('gsw', None)
    """
    return same_dialect(name.strip(), _folders())


def no_builtin_error(cause: str) -> IsoglossError:
    """It says which dialects there are, and how to add one."""
    names = builtin_names()
    listed = "; ".join(
        f"{code}: {', '.join(name for name in names if names[name] == code)}"
        for code in dict.fromkeys(names.values())
    )
    return IsoglossError(cause, f"Built in are {listed}. {HOW_TO_ADD}")


@cache
def builtin_fingerprint(name: str) -> str:
    """A short text that changes whenever a built-in dialect's data does."""
    files = filter(Path.is_file, (folder_of(name) / file for file in (MODEL, WORDS)))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]


@cache
def load_builtin(name: str, language: str) -> Builtin:
    """The built-in dialect `name`, which must be a dialect of `language`."""
    if (own := language_of(folder_of(name))) != language:
        raise IsoglossError(
            f'The built-in dialect "{name}" belongs to the language "{own}", not "{language}".',
            "Leave out --like to start from your own data alone.",
        )
    return Builtin(folder_of(name))


def folder_of(name: str) -> Path:
    if name not in _folders():
        raise no_builtin_error(f'There is no built-in dialect "{name}".')
    return _folders()[name]


def language_of(folder: Path) -> str:
    return folder.parent.parent.name


@cache
def _folders() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for language in language_folders():
        for folder in sorted(filter(Path.is_dir, language.glob("dialects/[!.]*"))):
            name = folder.name.lower()
            if language_of(other := found.get(name, folder)) != language.name:
                raise IsoglossError(
                    f'The language "{language_of(other)}" already has a dialect "{name}".',
                    "Rename this folder.",
                    file=folder,
                )
            found[name] = folder
    return found


@contextmanager
def _damage_explained(file: Path) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise IsoglossError(
            f"The dialect's file cannot be read ({reason_of(error)}).",
            SEE_DOCS,
            file=file,
        ) from None
