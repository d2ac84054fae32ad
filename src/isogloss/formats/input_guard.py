"""The one check that an output destroys no input."""

import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from isogloss.runtime.errors import IsoglossError

WORKSPACE_FILE = "isogloss.sqlite"
_OF_A_WORKSPACE = {WORKSPACE_FILE + end for end in ("", "-journal", "-wal", "-shm")}
_ANOTHER_NAME = "Choose another name for the output."

Inputs = Iterable[str | os.PathLike[str] | None]


def is_workspace_file(path: Path) -> bool:
    return path.name.lower() in _OF_A_WORKSPACE


def refuse_inputs(target: str, inputs: Inputs) -> None:
    """Refuse a `target` that is an input, is a file inside one, or is a folder around one.

    Files are compared by identity, so links and other spellings do not matter. ``-`` is the file
    that the shell may have put behind standard output, or behind standard input.
    """
    written = _lineage(target, sys.stdout)
    for source in filter(None, inputs) if written else ():
        read = _lineage(os.fspath(source), sys.stdin)
        is_folder = stat.S_ISDIR(written[0].st_mode)
        if _among(written[0], read[1:]):
            cause = f'This folder holds "{source}", which is also an input'
        elif read and _among(read[0], written[:1] if is_folder else written):
            cause = f"This {'folder' if is_folder else 'file'} is also an input"
        else:
            continue
        name = "standard output" if target == "-" else target
        raise IsoglossError(f"{cause}, and writing would destroy it.", _ANOTHER_NAME, file=name)
    if is_workspace_file(Path(os.path.realpath(target))):
        raise IsoglossError(
            "Only a workspace's own file has this name.", _ANOTHER_NAME, file=target
        )


def _among(one: os.stat_result, others: list[os.stat_result]) -> bool:
    return any(os.path.samestat(one, other) for other in others)


def _lineage(name: str, stream: IO[Any] | None) -> list[os.stat_result]:
    """A file or folder, and then the folders around it. Nothing for a pipe or a device."""
    try:
        if name == "-":
            found = [os.fstat(stream.fileno())] if stream else []
        else:
            path = Path(os.path.realpath(name))
            found = [path.stat(), *(parent.stat() for parent in path.parents)]
    except (OSError, ValueError, AttributeError):
        return []
    kind = found[0].st_mode if found else 0
    return found if stat.S_ISREG(kind) or stat.S_ISDIR(kind) else []
