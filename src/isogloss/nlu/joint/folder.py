"""A joint model's folder: its description, by which every file is checked when it is read."""

import json
import os
import zlib
from pathlib import Path
from typing import Any

from isogloss.formats import Source
from isogloss.runtime.errors import IsoglossError

#: A change to the words, the windows or the heads needs a new version.
VERSION = 1
_KIND = "isogloss joint model"
DESCRIPTION = "model.json"
_AGAIN = "Copy it again, or train one with `isogloss nlu train`."


def check_description(folder: Source) -> dict[str, Any]:
    """Return the description, or refuse a folder that this version cannot read."""
    description = description_in(Path(folder))
    if description is None:
        raise IsoglossError(
            f"This folder is not an intent and slot model of isogloss, or its {DESCRIPTION} is "
            "damaged.",
            _AGAIN,
            file=folder,
        )
    if (version := description["version"]) != VERSION:
        raise IsoglossError(
            f"The model has format version {version}, and this isogloss reads version {VERSION}.",
            "Upgrade isogloss." if version > VERSION else "Train it again.",
            file=folder,
        )
    return description


def read_description(folder: Source) -> dict[str, Any]:
    """Return the description, after checking every file against its checksum."""
    description = check_description(folder)
    if not isinstance(files := description.get("files"), dict):
        raise damaged(folder, f"{DESCRIPTION} lists no files")
    for name, written in files.items():
        path = Path(folder, name)
        if not (os.access(path, os.R_OK) and path.is_file()):
            raise damaged(folder, f"{name} is missing or unreadable")
        if checksum(path) != written:
            raise damaged(folder, f"{name} has changed since it was written")
    return description


def write_description(folder: Path, fields: dict[str, Any]) -> None:
    files = {name: checksum(folder / name) for name in files_in(folder)}
    description = {"kind": _KIND, "version": VERSION, "files": files, **fields}
    (folder / DESCRIPTION).write_text(json.dumps(description, indent=1), "utf-8")


def damaged(folder: Source, how: str) -> IsoglossError:
    return IsoglossError(f"The model is damaged: {how}.", _AGAIN, file=folder)


def checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def description_in(folder: Path) -> dict[str, Any] | None:
    """Return the description of a joint model of any version, or None for another folder."""
    try:
        description: dict[str, Any] = json.loads((folder / DESCRIPTION).read_bytes())
        is_ours = description["kind"] == _KIND and isinstance(description["version"], int)
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    return description if is_ours else None


def files_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in paths)
