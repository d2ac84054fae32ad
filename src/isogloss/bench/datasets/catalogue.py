"""What data/datasets.json says of each set: licence, credit, addresses and checksums."""

import json
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any


@dataclass(frozen=True, slots=True)
class Download:
    url: str
    #: No more bytes than this are read.
    limit: int
    #: None where the checksum of the file that is made from it is the only check.
    sha256: str | None = None


@dataclass(frozen=True, slots=True)
class DataFile:
    #: Within the data folder.
    path: str
    #: None where `git_blob` is the checksum.
    sha256: str | None = None
    downloads: tuple[Download, ...] = ()
    #: A name in `recipes.RECIPES`, which makes the file of its downloads or of `made_from`.
    recipe: str = "copy"
    arguments: tuple[str, ...] = ()
    #: The path of an earlier file of the set.
    made_from: str | None = None
    #: The id that `git hash-object` gives the file.
    git_blob: str | None = None


@dataclass(frozen=True, slots=True)
class DataSet:
    name: str
    description: str
    licence: str
    credit: str
    files: tuple[DataFile, ...] = ()
    #: The paths, or patterns, that cannot be fetched, and how to get them.
    by_hand: tuple[str, ...] = ()
    instructions: str = ""
    note: str = ""

    def missing(self, folder: Path) -> list[str]:
        paths = [*(file.path for file in self.files), *self.by_hand]
        return [path for path in paths if not any(folder.glob(path))]


def data_sets() -> list[DataSet]:
    """List every set that a benchmark reads. One without `files` must be got by hand.

    >>> {own.name: own.licence for own in isogloss.data_sets()}["ewave"]
    'CC BY 3.0'
    """
    listed = json.loads((files("isogloss") / "data" / "datasets.json").read_bytes())
    return [
        DataSet(
            **own
            | {
                "files": tuple(map(_file, own.get("files", ()))),
                "by_hand": tuple(own.get("by_hand", ())),
            }
        )
        for own in listed
    ]


def _file(fields: dict[str, Any]) -> DataFile:
    downloads = tuple(Download(**own) for own in fields.get("downloads", ()))
    arguments = tuple(fields.get("arguments", ()))
    fields = fields | {"downloads": downloads, "arguments": arguments}
    return DataFile(**fields)
