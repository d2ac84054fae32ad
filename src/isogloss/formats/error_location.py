"""Giving a file and line to errors from code that sees only one record."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

from isogloss.runtime.errors import IsoglossError


@contextmanager
def at(file: str | PathLike[str], line: int | None) -> Iterator[None]:
    try:
        yield
    except IsoglossError as error:
        if error.file is not None:
            raise
        raise IsoglossError(error.cause, error.fix, file=file, line=error.line or line) from None
