"""Running the parts of a benchmark that have their data, and saying how to get the rest.

Files are named by their paths in the data folder, or by patterns for them.
"""

import logging
import shlex
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from isogloss.bench.datasets.catalogue import data_sets
from isogloss.runtime.errors import MissingDataError
from isogloss.runtime.folders import data_sets_folder

_log = logging.getLogger(__name__)


def available(data: Path, parts: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the parts that have all their files, and warn of the others. None is an error."""
    ready = [part for part, names in parts.items() if not _missing(data, names)]
    rest = [part for part in parts if part not in ready]
    names = [name for part in rest for name in parts[part]]
    if ready:
        has(data, "; ".join(rest), *names)
    else:
        require(data, *names)
    return ready


def has(data: Path, part: str, *names: str) -> bool:
    """Return whether a part has its files, and warn that it is left out if not."""
    if missing := _missing(data, names):
        _log.warning("Left out: %s. %s", part, _lack(data, missing))
    return not missing


def require(data: Path, *names: str) -> None:
    """Refuse a data folder that lacks a file without which nothing can run."""
    if missing := _missing(data, names):
        raise _lack(data, missing)


def how_to_get(data: Path, names: Sequence[str]) -> str:
    """Give the command for the files that can be fetched, and the instructions for the others."""
    sets, steps = data_sets(), []
    if fetched := [own.name for own in sets if any(file.path in names for file in own.files)]:
        folder = "" if data == data_sets_folder() else f" --data {shlex.quote(str(data))}"
        steps.append(f"Run `isogloss data fetch {' '.join(fetched)}{folder}`.")
    steps += [
        f'Get "{own.name}" by hand: {own.instructions}'
        for own in sets
        if any(fnmatchcase(name, pattern) for name in names for pattern in own.by_hand)
    ]
    return " ".join(steps)


def _missing(data: Path, names: Iterable[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if not any(map(Path.is_file, data.glob(name)))]


def _lack(data: Path, names: Sequence[str]) -> MissingDataError:
    cause = f"This folder lacks {', '.join(names)}."
    return MissingDataError(cause, how_to_get(data, names), file=data)
