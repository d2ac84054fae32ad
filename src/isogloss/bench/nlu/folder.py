"""The files that the grid's three stages hand each other: JSON, compressed with xz."""

import hashlib
import json
import lzma
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from isogloss.bench.nlu.grid import LANGUAGES, SETUPS, Run, Training
from isogloss.formats import Slot, Utterance, open_output
from isogloss.formats.output import make_folder
from isogloss.runtime.errors import IsoglossError

_VERSION = 1
_SUFFIX = ".json.xz"


@dataclass(frozen=True, slots=True)
class Folder:
    path: Path

    def prepared(self, stem: str, part: str) -> Path:
        return self.path / "sets" / f"{stem}.{part}{_SUFFIX}"

    def cell(self, run: Run) -> Path:
        return self.path / "cells" / f"{run.name}{_SUFFIX}"

    def cells(self) -> list[Path]:
        return sorted(self.path.glob(f"cells/*{_SUFFIX}"))

    def inputs(self, run: Run) -> dict[str, Path]:
        """What the model learns from."""
        found = {
            "train": self.prepared(run.training.stem, "train"),
            "dev": self.prepared(f"{run.dataset}.{SETUPS[run.setup][1]}", "dev"),
        }
        if run.hardened:
            found["copies"] = self.prepared(run.training.stem, "copies")
        return found

    def digest(self, run: Run) -> str:
        """Hash the inputs by content, since two builds of xz need not write the same bytes."""
        digests = [read(path)["digest"] for path in self.inputs(run).values()]
        return hashlib.sha256("".join(digests).encode()).hexdigest()[:16]

    def tests(self, dataset: str) -> dict[str, Path]:
        found = {code: self.prepared(f"{dataset}.{code}", "tests") for code in LANGUAGES}
        return {code: path for code, path in found.items() if path.is_file()}

    def texts(self, training: Training) -> list[str]:
        """Every distinct text that a model must answer."""
        paths = [*self.tests(training.dataset).values(), self.prepared(training.stem, "real")]
        return sorted({text for path in paths if path.is_file() for text in read(path)["texts"]})


def write(path: Path, content: dict[str, Any]) -> None:
    make_folder(path.parent)
    digest = hashlib.sha256(json.dumps(content).encode()).hexdigest()
    whole = {"version": _VERSION, "digest": digest, **content}
    with open_output(path, binary=True) as file:
        file.write(lzma.compress(json.dumps(whole, separators=(",", ":")).encode(), preset=3))


def read(path: Path) -> dict[str, Any]:
    fix = "Delete it, and run the stage that wrote it again."
    try:
        content = json.loads(lzma.decompress(path.read_bytes()))
    except FileNotFoundError as error:
        raise IsoglossError(
            "This file is missing.", "Run --stage prepare with the same flags.", file=path
        ) from error
    except (OSError, ValueError, lzma.LZMAError) as error:
        raise IsoglossError("This file is damaged or cannot be read.", fix, file=path) from error
    if not isinstance(content, dict) or content.get("version") != _VERSION:
        raise IsoglossError("Another version of isogloss wrote this file.", fix, file=path)
    return content


def packed_slots(slots: Iterable[Slot]) -> list[list[Any]]:
    return [[slot.type, slot.start, slot.end] for slot in slots]


def unpacked_slots(rows: Iterable[Sequence[Any]]) -> tuple[Slot, ...]:
    return tuple(Slot(*row) for row in rows)


def packed(utterance: Utterance) -> list[Any]:
    return [utterance.text, utterance.intent, packed_slots(utterance.slots)]


def unpacked(row: Sequence[Any]) -> Utterance:
    return Utterance(row[0], row[1], unpacked_slots(row[2]))
