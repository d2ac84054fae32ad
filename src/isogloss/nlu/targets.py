"""Where a trained model may be written, and what it may replace there.

A light model is a file and a joint model is a folder. Each replaces only a model of its own kind
unless the user forces it, and a folder that holds anything else is never deleted. The checks run
before training, so that a wrong path costs no time.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from isogloss.formats import Source
from isogloss.formats.drafts import held_folder
from isogloss.formats.input_guard import Inputs, refuse_inputs
from isogloss.formats.output import check_output, drafted, open_output, write_errors_explained
from isogloss.formats.overwrite_guard import Stored, refusal, regular_file, stored_in
from isogloss.nlu.joint.folder import DESCRIPTION, description_in, files_in
from isogloss.runtime.errors import IsoglossError


def check_target(target: Source, inputs: Inputs = (), *, force: bool = False) -> Path:
    """Return the path of a joint model's folder, or refuse a path that it must not replace."""
    name = os.fspath(target)
    if name in ("", "-"):
        raise IsoglossError("The model needs a folder.", "Name one with -o.")
    final = Path(os.path.realpath(target))
    refuse_inputs(name, inputs)
    with write_errors_explained(name), held_folder(final.parent):
        if final.is_dir():
            _check_folder(final, name)
        elif not force:
            _check_file(target, None)
    return final


def check_light_target(target: Source, inputs: Inputs = (), *, force: bool = False) -> None:
    """Refuse a path that holds anything but a light model.

    Otherwise a forgotten --encoder would destroy a joint model that took hours to train.
    """
    if description_in(Path(target)):
        if not force:
            raise refusal("a joint model, which needs --encoder", target)
        check_target(target, inputs)
        return
    check_output(target, inputs=inputs)
    if not force:
        with write_errors_explained(os.fspath(target)):
            _check_file(target, Stored.LIGHT_MODEL)


@contextmanager
def light_model_file(target: Source) -> Iterator[BinaryIO]:
    """As `open_output`, but it can also take the place of a joint model's folder."""
    with ExitStack() as stack:
        if Path(target).is_dir():
            target = stack.enter_context(drafted(target))
        yield stack.enter_context(open_output(target, binary=True))


@contextmanager
def replacing(target: Source, *, force: bool) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `target` if the block ends well."""
    check_target(target, force=force)
    with drafted(target) as draft, write_errors_explained(os.fspath(target)):
        draft.mkdir()
        yield draft
        for name in files_in(draft):
            # safetensors writes files that only their owner may read.
            (draft / name).chmod(draft.stat().st_mode & 0o666)


def _check_file(target: Source, writes: Stored | None) -> None:
    if (path := regular_file(target)) and path.stat().st_size:
        kind = stored_in(path)
        if kind is None or kind is not writes:
            raise refusal(kind or "not a model", target)


def _check_folder(path: Path, name: str) -> None:
    """Refuse a folder that holds anything but a model, even under --force."""
    files = (description_in(path) or {}).get("files")
    if Path.cwd().is_relative_to(path):
        cause = "This is the current folder, which cannot be replaced."
    elif not any(path.iterdir()):
        return
    elif not isinstance(files, dict):
        cause = "This folder is not a model, so it is not replaced."
    elif others := [name for name in files_in(path) if name not in (*files, DESCRIPTION)]:
        cause = f'Replacing this model would delete "{others[0]}", which is no part of it.'
    else:
        return
    raise IsoglossError(cause, "Choose another name, or move it away.", file=name)
