"""Running a command, and turning a lack of memory or disk space into a plain error."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from isogloss.cli.commands import app
from isogloss.cli.terminal import reporting
from isogloss.runtime.errors import IsoglossError

_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


def run() -> None:
    """Run the command line. It raises `SystemExit` with the status, or `IsoglossError`."""
    try:
        with reporting(), _output_flushed():
            app(prog_name="isogloss")
    except MemoryError:
        raise IsoglossError(
            "There is not enough memory.", "Give less input at a time, or use fewer workers."
        ) from None
    except OSError as error:
        # Libraries write the help, caches and temporary files by themselves.
        if error.errno not in _NO_ROOM:
            raise
        what = "This" if error.filename else "Standard output, a cache or a temporary file"
        raise IsoglossError(
            f"{what} cannot be written: {error.strerror}.",
            "Free some space, or move TMPDIR and ISOGLOSS_HOME.",
            file=error.filename,
        ) from error
    except SystemExit as stop:
        # Typer turns a reader that has had enough, such as `head`, into status 1.
        if not isinstance(stop.__context__, BrokenPipeError):
            raise


@contextmanager
def _output_flushed() -> Iterator[None]:
    try:
        yield
    finally:
        try:
            if sys.stdout:
                sys.stdout.flush()
        except OSError:
            from isogloss.formats.output import write_errors_explained

            # Python would try again as it ends, and print the failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            with suppress(BrokenPipeError), write_errors_explained("standard output"):
                raise
