"""The files of a Rasa project, and which of them hold utterances."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from isogloss.formats.streams import Source, is_folder

#: A file, a Rasa project's folder, or several of them.
Sources = Source | Sequence[Source]

_OF_A_ROOT = ("config.yml", "config.yaml", "domain.yml", "domain.yaml", "domain")
MARKDOWN = re.compile(r"## *(?:intent|synonym|regex|lookup) *:")
_NLU = re.compile(rf"""["']?nlu["']? *:|.*"rasa_nlu_data"|{MARKDOWN.pattern}""")


def paths_of(source: Sources) -> list[str]:
    paths = [source] if isinstance(source, str | os.PathLike) else source
    return [os.fspath(path) for path in paths]


def name_of(source: Sources) -> str:
    return ", ".join(paths_of(source))


def files_of(source: Sources) -> list[str]:
    """Each file that may be read, once."""
    found: dict[str, str] = {}
    for path in paths_of(source):
        for file in _of_project(Path(path)) if is_folder(path) else [path]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _of_project(folder: Path) -> Iterator[str]:
    """Of a project's root, Rasa trains on ``data`` alone, and never on ``tests``."""
    data, tests = folder / "data", folder / "tests"
    is_root = any((folder / name).exists() for name in _OF_A_ROOT)
    if data.is_dir() and (is_root or tests.is_dir()):
        return _below(data, set())
    return _below(folder, {tests.resolve()} if is_root else set())


def _below(folder: Path, seen: set[Path]) -> Iterator[str]:
    seen.add(folder.resolve())
    for path in sorted(folder.glob("[!.]*")):
        if path.is_dir() and path.resolve() not in seen:
            yield from _below(path, seen)
        elif path.suffix.lower() in (".yml", ".yaml", ".json", ".md") and not path.is_dir():
            yield str(path)


def left_out(source: Sources, read: Collection[str]) -> list[str]:
    """The files that were not read, and what else lies at the top of a folder."""
    tops = (one for path in filter(is_folder, paths_of(source)) for one in Path(path).glob("[!.]*"))
    used = {own for file in read for own in (Path(file), *Path(file).parents)}
    return sorted({str(path) for path in (*tops, *map(Path, files_of(source))) if path not in used})


def lacks_nlu(file: str, lines: Sequence[str]) -> bool:
    """Whether this is one of a project's other files, such as its rules or its domain."""
    # There, "nlu" is the address of a server.
    return Path(file).stem == "endpoints" or not any(map(_NLU.match, lines))
