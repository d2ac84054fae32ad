"""Errors that users see. Each names the place, the cause and the fix."""

from collections.abc import Iterable
from os import PathLike

_LONGEST_PART = 2000


def _shortened(text: str) -> str:
    """Cut the middle out of a long message, which may quote input of any length."""
    return text if len(text) <= _LONGEST_PART else f"{text[:800]} … {text[-400:]}"


class IsoglossError(Exception):
    """Bad input or usage. The command line prints it and exits with status 2.

    >>> print(IsoglossError("The row has one cell.", "Give two.", file="words.tsv", line=3))
    words.tsv, line 3: The row has one cell. Give two.
    """

    def __init__(
        self,
        cause: str,
        fix: str = "",
        *,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
    ) -> None:
        self.cause = _shortened(cause)
        self.fix = fix
        self.file = file
        self.line = line
        place = [] if file is None else ["standard input" if file == "-" else _shortened(str(file))]
        if line is not None:
            place.append(f"line {line}")
        prefix = f"{', '.join(place)}: " if place else ""
        super().__init__(f"{prefix}{self.cause} {fix}".strip())


class CutShortError(IsoglossError):
    """A file ends midway. Everything that was read before it is whole."""


class MissingDataError(IsoglossError):
    """A benchmark lacks a data set."""


def quoted(names: Iterable[str]) -> str:
    """List names for a message: ``"de", "bar"``."""
    return ", ".join(f'"{name}"' for name in names)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def reason_of(error: BaseException) -> str:
    """Put a library's error into one line that can stand inside a sentence of ours."""
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
