"""A folder of results that appears whole or not at all."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from isogloss.formats.output import drafted, write_errors_explained
from isogloss.formats.streams import Source
from isogloss.runtime.errors import IsoglossError, quoted

#: Names the format and the files, so that a later export knows what it may replace.
MARKER = ".isogloss-export.json"
# File managers leave these in any folder that they have shown.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


@contextmanager
def open_folder(target: Source | None, format: str) -> Iterator[Path]:
    """Yield an empty folder to fill. It becomes `target` when the block ends without an error.

    It replaces only an empty folder, or an export of this format to which nothing was added.
    """
    name = "" if target is None else os.fspath(target)
    if name in {"", "-"}:
        raise IsoglossError(f"The format {format} is a folder of files.", "Name one with -o.")
    with write_errors_explained(name):
        final = Path(os.path.realpath(name))
        _check_replaceable(final, name, format)
        with drafted(name) as draft:
            draft.mkdir()
            yield draft
            marker = {"format": format, "files": sorted(_contents(draft))}
            (draft / MARKER).write_text(json.dumps(marker) + "\n", "utf-8")
            _check_replaceable(final, name, format)


def _contents(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def _check_replaceable(folder: Path, name: str, format: str) -> None:
    if not folder.exists():
        return
    fix = "Name a new or empty folder."
    if not folder.is_dir():
        raise IsoglossError(f"This is a file, and the format {format} is a folder.", fix, file=name)
    if folder.samefile(Path.cwd()):
        raise IsoglossError("This is the current folder, which cannot be replaced.", fix, file=name)
    if all(path.name in _LITTER for path in folder.iterdir()):
        return
    if (own := _exported(folder, format)) is None:
        raise IsoglossError(
            f"This folder is not empty, and is not an earlier {format} export.", fix, file=name
        )
    if added := sorted(p for p in _contents(folder) - own if Path(p).name not in _LITTER):
        raise IsoglossError(
            f"This export has gained files that replacing it would destroy: {quoted(added[:3])}.",
            "Move them away, or name another folder.",
            file=name,
        )


def _exported(folder: Path, format: str) -> set[str] | None:
    try:
        marker = json.loads((folder / MARKER).read_text("utf-8"))
        return {MARKER, *marker["files"]} if marker["format"] == format else None
    except (OSError, ValueError, KeyError, TypeError):
        return None
