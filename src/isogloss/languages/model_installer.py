"""Installing spaCy's trained models.

A model is fetched from spaCy's own server or, if that fails, from conda-forge. It is unpacked
beside its final place and tried on a word, and only then moved there. It goes into the user's data
folder, so neither pip nor the right to change the Python environment is needed.
"""

import io
import json
import os
import shutil
import subprocess
import zipfile
import zlib
from functools import partial
from pathlib import Path

from isogloss.formats.drafts import held_folder
from isogloss.languages.models import (
    find_model,
    folder_of,
    model_name,
    model_within,
    no_such_model,
    own_folder,
    spacy_series,
)
from isogloss.runtime.download import download
from isogloss.runtime.errors import IsoglossError, reason_of
from isogloss.runtime.progress import step

#: Seconds of silence after which spaCy's server counts as out of reach.
DOWNLOAD_TIMEOUT = 10.0
MICROMAMBA_TIMEOUT = 900.0
_MOST_BYTES = 1_000_000_000


class _UnavailableError(Exception):
    """One source did not give a model that works; the next one may."""


def install_model(language: str) -> Path:
    """Install a language's model unless it is there already, and return its folder.

    The folder appears whole, and only after the model has been seen to work. The error for a
    language without a model lists those that have one:

    >>> isogloss.install_model("tlh")
    Traceback (most recent call last):
    isogloss.runtime.errors.IsoglossError: ... There are models for ..."de"...
    """
    name = model_name(language)
    if name is None:
        raise no_such_model(language)
    if found := find_model(language):
        return folder_of(found)

    target = own_folder(name)
    failures = []
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for source, fetch in (("spaCy's download", _from_spacy), ("conda-forge", _from_conda)):
            # Beside the target, because a rename is atomic only within one file system.
            with held_folder(target.parent) as scratch:
                try:
                    model = _working_model(name, fetch(name, scratch))
                except _UnavailableError as failure:
                    failures.append(f"\n  {source}: {failure}")
                    continue
                _move_into_place(model, target)
                return target
    except OSError as error:
        raise IsoglossError(
            f"The model cannot be stored here: {error.strerror or error}.",
            "Set ISOGLOSS_HOME to a folder that you can write to.",
            file=target.parent,
        ) from error
    raise IsoglossError(
        f"The spaCy model {name} could not be installed.{''.join(failures)}\n",
        f'Check the network and try again, or run "python -m spacy download {name}". Offline, '
        f"fetch the model's wheel for spaCy {spacy_series()} from https://spacy.io/models on "
        f"another machine, unzip it, and copy the folder that holds config.cfg to {target}",
    )


def _from_spacy(name: str, scratch: Path) -> Path:
    """Fetch what ``spacy download`` would. That has no timeout and installs only through pip."""
    from spacy import about

    fetch = partial(download, most_bytes=_MOST_BYTES, timeout=DOWNLOAD_TIMEOUT)
    try:
        listing = json.loads(fetch(about.__compatibility__))
        release = f"{name}-{listing['spacy'][spacy_series()][name][0]}"
        wheel = fetch(f"{about.__download_url__}/{release}/{release}-py3-none-any.whl")
        with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
            archive.extractall(scratch / "wheel")
    except IsoglossError as error:
        raise _UnavailableError(error.cause) from error
    except (zipfile.BadZipFile, zlib.error) as error:
        raise _UnavailableError("the file arrived damaged or cut short") from error
    except (ValueError, LookupError, TypeError) as error:
        raise _UnavailableError(f"it lists no such model for spaCy {spacy_series()}") from error
    return scratch / "wheel"


def _from_conda(name: str, scratch: Path) -> Path:
    # Micromamba's shell hook hides the program behind a function and names it in MAMBA_EXE.
    program = shutil.which("micromamba") or os.environ.get("MAMBA_EXE")
    if not program:
        raise _UnavailableError("micromamba is not installed")
    prefix = scratch / "environment"
    command = [program, "create", "--yes", "--quiet", "--no-deps", "--always-copy"]
    command += ["--override-channels", "--channel", "conda-forge", "--prefix", str(prefix)]
    command.append(f"spacy-model-{name}={spacy_series()}")
    try:
        with step(f"Fetching {name} from conda-forge"):
            finished = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=MICROMAMBA_TIMEOUT,
            )
    except subprocess.TimeoutExpired as error:
        raise _UnavailableError(f"micromamba took over {MICROMAMBA_TIMEOUT:g} seconds") from error
    except OSError as error:
        raise _UnavailableError(f"micromamba does not start: {error.strerror}") from error
    if finished.returncode:
        last_words = (finished.stderr or finished.stdout).strip().rpartition("\n")[2]
        raise _UnavailableError(last_words or f"micromamba ended with status {finished.returncode}")
    return prefix


def _working_model(name: str, unpacked: Path) -> Path:
    import spacy

    folder = model_within(name, unpacked)
    if folder is None:
        raise _UnavailableError("the package holds no model")
    try:
        spacy.load(folder)(name)
    except Exception as error:
        raise _UnavailableError(f"the model does not load: {reason_of(error)}") from error
    return folder


def _move_into_place(model: Path, target: Path) -> None:
    try:
        model.rename(target)
    except OSError:
        # An installation that ran at the same time may have been quicker.
        if not (target / "config.cfg").is_file():
            raise
