"""Items that wait in a temporary file, so that memory does not grow with their number."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from isogloss.formats.output import write_errors_explained

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """A temporary file of strings, or of lists of them. Close it after use."""

    def __init__(self) -> None:
        with write_errors_explained(tempfile.gettempdir()):
            self._file = tempfile.TemporaryFile("w+", encoding="ascii")  # noqa: SIM115

    def add(self, items: Iterable[Item]) -> None:
        with write_errors_explained(tempfile.gettempdir()):
            self._file.writelines(f"{json.dumps(item)}\n" for item in items)
            self._file.flush()

    def __iter__(self) -> Iterator[Item]:
        self._file.seek(0)
        return map(json.loads, self._file)

    def close(self) -> None:
        with write_errors_explained(tempfile.gettempdir()):
            self._file.close()
