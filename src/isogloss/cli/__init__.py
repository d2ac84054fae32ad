"""The command line: thin shells on the API."""

import gc
import sys
from typing import Any

from isogloss.cli.signals import SignalHandler
from isogloss.runtime.errors import IsoglossError


def main() -> None:
    signals = SignalHandler()
    # Starting up creates many objects and little garbage. Young ones are searched far less often
    # than by default, and old ones about as often, so that a server still frees its old models.
    gc.set_threshold(50_000, 1, 1)
    try:
        try:
            # Only now, so that Ctrl-C during these imports is answered too.
            from isogloss.cli.exit_status import run

            run()
        finally:
            signals.finished()
            # Python would otherwise search all objects for cycles as it ends.
            gc.freeze()
    except BaseException as error:
        succeeded = isinstance(error, SystemExit) and not error.code
        # A library may have turned the interrupt into an error of any kind.
        if signals.number and not succeeded:
            signals.end()
        if not isinstance(error, IsoglossError):
            raise
        from isogloss.cli.terminal import say

        say(f"Error: {error}")
        sys.exit(2)


def __getattr__(name: str) -> Any:
    if name != "app":
        raise AttributeError(f"module 'isogloss.cli' has no attribute {name!r}")
    from isogloss.cli.commands import app

    return app
