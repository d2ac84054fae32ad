"""The state of a training run after its last whole epoch.

The tensors are written first, and then a JSON file that names them with their checksum, so a run
that is killed at any moment leaves a usable checkpoint. The file also holds a digest of the data
and the settings. A checkpoint that is damaged or belongs to another run is ignored with a warning.
"""

import json
import logging
import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor

from isogloss.formats import Source, open_output
from isogloss.formats.drafts import sweep
from isogloss.formats.output import drafted, make_folder, write_errors_explained
from isogloss.nlu.joint.folder import checksum
from isogloss.nlu.joint.model import Epoch, write_tensors

_log = logging.getLogger(__name__)
_STATE = "checkpoint.json"
_TENSORS = re.compile(r"checkpoint-\d+\.safetensors")
_GROUPS = ("weights", "optimizer", "best")


@dataclass(frozen=True, slots=True)
class Checkpoint:
    history: list[Epoch]
    weights: dict[str, Tensor]
    optimizer: dict[str, Tensor]
    #: Empty where the last epoch is the best.
    best: dict[str, Tensor]


class Checkpoints:
    """A folder of checkpoints. `run` is a digest of everything that decides the result."""

    def __init__(self, folder: Source, run: str) -> None:
        self._folder = make_folder(folder)
        self._run = run

    def read(self) -> Checkpoint | None:
        if not (self._folder / _STATE).exists():
            return None
        try:
            state = json.loads((self._folder / _STATE).read_bytes())
            if state["run"] != self._run:
                message = "%s: The checkpoint is of other data or settings. Training starts anew."
                _log.warning(message, self._folder)
                return None
            history = [Epoch(**epoch) for epoch in state["history"]]
            path = self._tensors(len(history))
            if checksum(path) != state["checksum"]:
                raise ValueError("the tensors have changed")
            groups: dict[str, dict[str, Tensor]] = {group: {} for group in _GROUPS}
            for key, tensor in load_file(path).items():
                group, _, name = key.partition("/")
                # A copy, because the file that it is mapped from will be deleted.
                groups[group][name] = tensor.clone()
        except (OSError, ValueError, LookupError, TypeError, SafetensorError):
            _log.warning("%s: The checkpoint is damaged. Training starts anew.", self._folder)
            return None
        _log.info("%s: Resuming after epoch %d.", self._folder, len(history))
        return Checkpoint(history, **groups)

    def write(self, checkpoint: Checkpoint) -> None:
        """Write a checkpoint. The previous one stays valid until the JSON file is replaced."""
        path = self._tensors(len(checkpoint.history))
        tensors = {
            f"{group}/{name}": tensor
            for group in _GROUPS
            for name, tensor in getattr(checkpoint, group).items()
        }
        # Another run with the same output may have finished, and removed the folder.
        make_folder(self._folder)
        with write_errors_explained(str(path)):
            with drafted(path) as draft:
                write_tensors(tensors, draft)
                history = [asdict(epoch) for epoch in checkpoint.history]
                state = {"run": self._run, "checksum": checksum(draft), "history": history}
            with open_output(self._folder / _STATE) as file:
                json.dump(state, file, indent=1)
            _remove_tensors(self._folder, but=path)

    def _tensors(self, epoch: int) -> Path:
        return self._folder / f"checkpoint-{epoch}.safetensors"


def remove_checkpoints(folder: Path) -> None:
    """Delete the checkpoints, and their folder too unless it holds other files."""
    with suppress(OSError):
        (folder / _STATE).unlink(missing_ok=True)
        _remove_tensors(folder)
        sweep(folder)
        folder.rmdir()


def _remove_tensors(folder: Path, but: Path | None = None) -> None:
    for path in folder.iterdir():
        if _TENSORS.fullmatch(path.name) and path != but:
            path.unlink(missing_ok=True)
