"""Whether a corpus is the one that was read before."""

import hashlib
import os
import stat
from functools import cached_property
from pathlib import Path

from isogloss.formats.corpus import corpus_files
from isogloss.formats.streams import Source
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.progress import step

_BLOCK = 1 << 20


class Identity:
    """The state of a corpus's files. Make it before they are opened, so that every change shows."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._states = self._states_now()

    def digest(self) -> str | None:
        """Hash every byte, and the names, which decide formats and order.

        Dates and sizes are not enough, since a file can change and keep both. The result is None
        for what cannot be read twice, such as a pipe, and once a file has been written to.
        """
        digest = self._content
        return digest if digest and self._states == self._states_now() else None

    @cached_property
    def _content(self) -> str | None:
        if not self._states:
            return None
        whole, size = hashlib.sha256(), sum(state[0] for state in self._states.values())
        try:
            with step("Comparing the corpus with earlier runs, in bytes", size) as advance:
                for path in self._states:
                    own = hashlib.sha256()
                    with path.open("rb") as file:
                        while block := file.read(_BLOCK):
                            own.update(block)
                            advance(len(block))
                    whole.update(os.fsencode(path.name) + b"\0" + own.digest())
        except OSError:
            return None
        return whole.hexdigest()

    def _states_now(self) -> dict[Path, tuple[int, ...]]:
        # Where a name stands for an open file, reading it here might move that file's position.
        if self._source == "-" or os.fspath(self._source).startswith(("/dev/std", "/dev/fd/")):
            return {}
        try:
            found = {Path(file): Path(file).stat() for file in corpus_files(self._source)}
        except (OSError, ValueError, IsoglossError):
            return {}
        if not all(stat.S_ISREG(own.st_mode) for own in found.values()):
            return {}
        return {
            path: (own.st_size, own.st_mtime_ns, own.st_ctime_ns, own.st_ino)
            for path, own in found.items()
        }
