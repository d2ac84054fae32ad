"""A built-in dialect's ``dialect.toml``: what it is learned from, and under which licences."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from isogloss.formats import WordPair, read_corpus, read_lines, read_word_pairs
from isogloss.formats.aligned_words import SUFFIX, read_aligned
from isogloss.formats.language_json import wrong_keys
from isogloss.formats.pairs import read_sentence_pairs
from isogloss.formats.parallel_utterances import read_parallel_utterances
from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.streams import suffixes_of
from isogloss.runtime.errors import IsoglossError, reason_of

MANIFEST = "dialect.toml"
SEE_DOCS = 'See "A built-in dialect" in docs/reference/extending.md.'
_Shape = TypeVar("_Shape")


@dataclass(frozen=True, slots=True)
class DataSource:
    """One data set, with its files of sentence pairs, of word pairs and of dialect text."""

    name: str = ""
    licence: str = ""
    pairs: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Manifest:
    own_name: str = ""
    licence: str = ""
    #: Built-in dialects whose words this one learns from.
    related: list[str] = field(default_factory=list)
    #: Each is a file of pairs, or the standard's and the dialect's file of the same utterances.
    dev: list[str] = field(default_factory=list)
    test: list[str] = field(default_factory=list)
    sources: list[DataSource] = field(default_factory=list)
    #: For stress tests: the profile of its grammar rules, and a percentage of the odds that its
    #: translator gives to leaving a word as it is.
    grammar: str = ""
    unchanged: int = 100


def read_manifest(folder: Path) -> Manifest:
    """Empty for a folder that has none."""
    if not (file := folder / MANIFEST).is_file():
        return Manifest()
    try:
        values = tomllib.loads("\n".join(read_lines(file)))
    except tomllib.TOMLDecodeError as error:
        raise IsoglossError(f"This is no TOML ({reason_of(error)}).", SEE_DOCS, file=file) from None
    sources = values.pop("sources", [])
    if not (isinstance(sources, list) and all(isinstance(own, dict) for own in sources)):
        raise IsoglossError("Each source must stand under a line [[sources]].", SEE_DOCS, file=file)
    manifest = _checked(Manifest, values, file)
    manifest.sources.extend(_checked(DataSource, own, file) for own in sources)
    if max(len(manifest.dev), len(manifest.test)) > 2:
        raise IsoglossError('"dev" and "test" each take one file or two.', SEE_DOCS, file=file)
    return manifest


def _checked(shape: type[_Shape], values: dict[str, Any], file: Path) -> _Shape:
    if fault := next(wrong_keys(shape, values), None):
        raise IsoglossError(fault, SEE_DOCS, file=file)
    return shape(**values)


@dataclass(frozen=True, slots=True)
class Material:
    """What a manifest's files hold."""

    pairs: list[SentencePair]
    words: list[WordPair]
    text: list[str]
    dev: list[SentencePair]


def read_material(manifest: Manifest, data: Path, language: str, name: str) -> Material:
    """The files are looked for under `data`."""
    found = Material([], [], [], read_set(manifest.dev, data, language, name))
    for source in manifest.sources:
        for file in source.pairs:
            found.pairs.extend(read_set([file], data, language, name))
        for file in source.words:
            found.words.extend(read_word_pairs(data / file, language=language, dialect=name).pairs)
        for file in source.text:
            found.text.extend(read_corpus(data / file))
    return found


def read_set(names: list[str], data: Path, language: str, name: str) -> list[SentencePair]:
    files = [data / own for own in names]
    if len(files) != 1:
        return read_parallel_utterances(*files).parts[0].items if files else []
    if SUFFIX in suffixes_of(files[0]):
        return read_aligned(files[0])
    return read_sentence_pairs(files[0], language=language, dialect=name).parts[0].items
