"""Bringing data sets into the folder that the benchmarks read.

Each file is made from its downloads by a recipe, and is written only if it has the catalogue's
checksum. A file that is there already is skipped, so a rerun fetches only what is missing.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from isogloss.bench.datasets import recipes
from isogloss.bench.datasets.catalogue import DataFile, DataSet, Download, data_sets
from isogloss.formats import Source, open_output
from isogloss.formats.output import make_folder, write_errors_explained
from isogloss.runtime.connection import bare_address, split_address
from isogloss.runtime.download import download
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.runtime.folders import data_sets_folder

_CHANGED = "Nothing was saved. Try again, or name a true copy with --mirror."


@dataclass(frozen=True, slots=True)
class Fetched:
    name: str
    licence: str
    credit: str
    folder: str
    written: list[str]
    #: Those that were there already, with the right checksum.
    kept: list[str]
    #: Those that must still be got by hand.
    missing: list[str]


def fetch_data(
    *names: str | DataSet,
    data: Source | None = None,
    mirror: str | None = None,
    replace: bool = False,
    tell: Callable[[str], None] = lambda message: None,
) -> list[Fetched]:
    """Download sets, or "all", into `data`. `tell` gets each one's licence beforehand.

    A file with other content is refused, unless `replace` is set. A set that cannot be downloaded
    raises an error that says how to get it:

    >>> isogloss.fetch_data("corpora", data="data")
    Traceback (most recent call last):
    isogloss.runtime.errors.IsoglossError: "corpora" cannot be fetched. ...
    """
    chosen = list(dict.fromkeys(own for name in names for own in _named(name)))
    if mirror is not None:
        _check_mirror(mirror)
    folder = data_sets_folder() if data is None else Path(data)
    results = []
    for own in chosen:
        tell(f"{own.name}: {own.description}. Licence: {own.licence}. Credit: {own.credit}.")
        kept = [file.path for file in own.files if _is_finished(file, folder, replace)]
        wanted = [file for file in own.files if file.path not in kept]
        # Several files may come from one archive.
        get = cache(partial(_download, mirror=mirror))
        for file in wanted:
            _write(folder / file.path, _make(file, folder, get))
        written, missing = [file.path for file in wanted], own.missing(folder)
        if own.note:
            tell(own.note)
        if missing:
            tell(f"Still to get by hand: {', '.join(missing)}. {own.instructions}")
        results.append(
            Fetched(own.name, own.licence, own.credit, str(folder), written, kept, missing)
        )
    return results


def _named(name: str | DataSet) -> list[DataSet]:
    if isinstance(name, DataSet):
        return [name]
    known = {own.name: own for own in data_sets()}
    fetchable = {key: own for key, own in known.items() if own.files}
    if name.lower() == "all":
        return list(fetchable.values())
    if (found := known.get(name.lower())) is None:
        raise IsoglossError(
            f'There is no data set "{name}".', f"Choose from {quoted([*fetchable, 'all'])}."
        )
    if not found.files:
        raise IsoglossError(
            f'"{found.name}" cannot be fetched.',
            f"{found.instructions} The benchmarks read {', '.join(found.by_hand)}.",
        )
    return [found]


def _is_finished(file: DataFile, folder: Path, replace: bool) -> bool:
    path = folder / file.path
    with write_errors_explained(str(path)):
        if not path.is_file():
            return False
        found, pinned = _checksums(path.read_bytes(), file)
    if found == pinned:
        return True
    if not replace:
        raise IsoglossError(
            "This file differs from the pinned one.",
            "Add --replace to overwrite it, or choose another folder with --data.",
            file=path,
        )
    return False


def _make(file: DataFile, folder: Path, get: Callable[[Download], bytes]) -> bytes:
    sources = [get(source) for source in file.downloads]
    if file.made_from:
        sources.append((folder / file.made_from).read_bytes())
    try:
        content = recipes.RECIPES[file.recipe](sources, *file.arguments)
    except recipes.FAULTS as error:
        raise IsoglossError(
            "Its sources do not have the expected form.", _CHANGED, file=file.path
        ) from error
    return _checked(content, file, file.path)


def _check_mirror(mirror: str) -> None:
    parts = split_address(mirror)
    if parts is None or parts.query or parts.fragment:
        raise IsoglossError(
            "The mirror is not the address of a folder.", "Write it as https://HOST/FOLDER."
        )


def _download(source: Download, mirror: str | None) -> bytes:
    """A mirror holds https://HOST/PATH as MIRROR/HOST/PATH."""
    url = f"{mirror.rstrip('/')}/{source.url.split('://')[1]}" if mirror else source.url
    content = download(url, source.limit, size=source.limit)
    return _checked(content, source, bare_address(url)) if source.sha256 else content


def _checksums(content: bytes, pin: DataFile | Download) -> tuple[str, str | None]:
    """Return the content's checksum of the kind that is pinned, and the pinned one."""
    if isinstance(pin, DataFile) and pin.git_blob:
        return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest(), pin.git_blob
    return hashlib.sha256(content).hexdigest(), pin.sha256


def _checked(content: bytes, pin: DataFile | Download, place: str) -> bytes:
    found, pinned = _checksums(content, pin)
    if found != pinned:
        raise IsoglossError(f"The checksum is {found}, not {pinned}.", _CHANGED, file=place)
    return content


def _write(path: Path, content: bytes) -> None:
    make_folder(path.parent)
    with open_output(path, binary=True) as output:
        output.write(content)
