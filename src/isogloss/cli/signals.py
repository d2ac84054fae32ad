"""Ending a command cleanly and quickly on Ctrl-C or SIGTERM.

Either signal raises `KeyboardInterrupt`, so that the command tidies up, prints one line and exits
with 128 plus the signal's number. Python sees a signal only between its own steps, and a compiled
loop can take long. A second thread therefore ends the process after a short grace period. That is
safe, since every write is whole or absent even after SIGKILL.
"""

import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

#: Python sees a signal only between its own steps, not in a compiled loop or a wait for a lock,
#: and some libraries swallow it. Ending without them is safe, since even SIGKILL is.
_GRACE_SECONDS = 2.0
#: An exception in the midst of loading compiled code can crash the process.
_FRAGILE = ("llvmlite", "numba", "importlib._bootstrap")
_SHOW_CURSOR = "\x1b[?25h"


class SignalHandler:
    """From its creation on, both signals raise `KeyboardInterrupt` in the main thread."""

    def __init__(self) -> None:
        #: The signal that came.
        self.number: int | None = None
        self._raised = False
        self._told = threading.Lock()
        if threading.current_thread() is not threading.main_thread():
            return
        for number in (signal.SIGINT, signal.SIGTERM):
            # A shell hides Ctrl-C from what it runs in the background.
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, self._interrupt)
        self._wakeup_reader, self._wakeup_writer = socket.socketpair()
        self._wakeup_writer.setblocking(False)
        signal.set_wakeup_fd(self._wakeup_writer.fileno())
        threading.Thread(target=self._watch, daemon=True).start()
        sys.unraisablehook = self._unraisable

    def end(self) -> NoReturn:
        _abandon_drafts()
        sys.exit(self._tell())

    def finished(self) -> None:
        """Ignore signals from now on, since they could only disturb Python's own shutdown."""
        self._raised = True

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        self.number = self.number or number
        while frame:
            if str(frame.f_globals.get("__name__")).startswith(_FRAGILE):
                self._force()
            frame = frame.f_back
        # A second one would break into the tidying up.
        if not self._raised:
            self._raised = True
            raise KeyboardInterrupt

    def _watch(self) -> None:
        while heard := self._wakeup_reader.recv(1):
            # A server takes the signals over while it runs, to finish its requests.
            if signal.getsignal(heard[0]) == self._interrupt:
                self.number = self.number or heard[0]
                time.sleep(_GRACE_SECONDS)
                self._force()

    def _force(self) -> NoReturn:
        try:
            _abandon_drafts()
        finally:
            os._exit(self._tell())

    def _tell(self) -> int:
        number = self.number or signal.SIGINT
        if self._told.acquire(blocking=False):
            line = "Interrupted.\n" if number == signal.SIGINT else "Terminated.\n"
            with suppress(OSError):
                # The main thread may hold the lock of sys.stderr, and its bar hides the cursor.
                os.write(2, (f"{_SHOW_CURSOR}\n{line}" if os.isatty(2) else line).encode())
        return 128 + number

    def _unraisable(self, report: Any) -> None:
        if self.number is None:
            sys.__unraisablehook__(report)


def _abandon_drafts() -> None:
    # The module may not be loaded, or only in part. Then there are no drafts.
    if abandon := getattr(sys.modules.get("isogloss.formats.drafts"), "abandon", None):
        abandon()
