"""What runs on a cluster's workers.

A client of any version calls `receive` first, so its name and parameters must never change.
"""

import hashlib
import pickle
import sys
import threading
from functools import cache
from importlib import metadata
from pathlib import Path

from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.version import __version__
from isogloss.runtime.workers.payload import NotReceivedError, Payload, pack
from isogloss.runtime.workers.pool import Needs

#: These bring word lists, inflections or character classes, which show in the results.
_LIBRARIES = ("ablaut", "lemminflect", "regex", "simplemma", "spacy", "wordfreq")
#: A client that is killed cannot take its payload back, so only the latest are kept.
_MOST_PAYLOADS = 4

_payloads: dict[str, Payload] = {}
# spaCy's pipelines and the translators' caches are not safe for several threads.
_one_at_a_time = threading.Lock()


@cache
def installed() -> dict[str, str]:
    """The versions that every job depends on."""
    package, digest = Path(__file__).parents[2], hashlib.sha256()
    # Installations from two commits have one version number.
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        digest.update((package / name).read_bytes().replace(b"\r\n", b"\n"))
    return {
        "isogloss": f"{__version__} (source {digest.hexdigest()[:8]})",
        "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
        **{name: _version(name) for name in _LIBRARIES},
    }


def receive(job: str, wanted: dict[str, str], needs: bytes, payload: bytes | None) -> bool | str:
    """Return whether this worker now has the job's payload, or why it cannot do the job."""
    if job in _payloads:
        return True
    if fault := _difference(installed(), wanted):
        return fault
    if fault := _difference(versions_of(pickle.loads(needs)), wanted):
        return fault
    if payload is None:
        return False
    _payloads[job] = Payload(payload)
    forget(*list(_payloads)[:-_MOST_PAYLOADS])
    return True


def run(job: str, task: bytes) -> bytes:
    """Return the packed result or `IsoglossError`. Dask would log a raised one and shorten it."""
    with _one_at_a_time:
        if (payload := _payloads.get(job)) is None:
            raise NotReceivedError
        try:
            return pack(payload.work(pickle.loads(task)))
        except IsoglossError as error:
            return pack(error)


def forget(*jobs: str) -> None:
    for job in jobs:
        _payloads.pop(job, None)


def versions_of(needs: Needs) -> dict[str, str]:
    return {name: version() for name, version in needs.items()}


def _difference(own: dict[str, str], wanted: dict[str, str]) -> str | None:
    for name, version in own.items():
        if version != wanted.get(name):
            return f'its {name} is "{version}", and here it is "{wanted.get(name)}"'
    return None


def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "missing"
