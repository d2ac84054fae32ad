"""Hidden folders in which results grow until they are whole.

A draft's folder holds a lock for as long as its process lives. One without a lock was left by a
kill, and the next draft beside it clears it away.
"""

import ctypes
import errno
import os
import secrets
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

PREFIX = ".isogloss-draft-"
_LOCK, _NEW, _OLD = "lock", "new", "old"
#: Windows would pass a private folder's restrictions on to the results that leave it.
_MODE = 0o777 if sys.platform == "win32" else 0o700
#: Another program may hold a folder's lock for good, as `flock . isogloss ...` does.
_TURN_SECONDS = 5.0
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2

_open: set[Path] = set()
#: A draft must not be discarded by one thread while another moves it into place.
_moving = threading.RLock()


class Drafts(ExitStack):
    """Files and folders that take their final names at one time, or never."""

    def __init__(self) -> None:
        super().__init__()
        self._folders: dict[Path, Path] = {}
        #: The finished drafts, by their final paths.
        self.ready: dict[Path, Path] = {}

    def path_for(self, final: Path) -> Path:
        """Return the path at which to make the draft of a file or folder."""
        if final.parent not in self._folders:
            self._folders[final.parent] = self.enter_context(held_folder(final.parent)) / _NEW
            self._folders[final.parent].mkdir()
        return self._folders[final.parent] / final.name

    def publish(self) -> None:
        for draft in self.ready.values():
            for path in (*(draft.rglob("*") if draft.is_dir() else ()), draft):
                sync(path)
        moves = [(draft, final, draft.stat()) for final, draft in self.ready.items()]

        def move_all() -> None:
            for draft, final, made in moves:
                if not (final.exists() and os.path.samestat(final.stat(), made)):
                    _move(draft, final)

        for parent in sorted(self._folders):
            self._take_turn(parent)
        with _moving:
            try:
                move_all()
            except KeyboardInterrupt:
                move_all()
                raise
        for parent in self._folders:
            sync(parent)

    def _take_turn(self, parent: Path) -> None:
        """Wait for other commands that write the same files, so that results are not mixed."""
        with suppress(OSError):
            descriptor = os.open(parent, os.O_RDONLY)
            self.callback(os.close, descriptor)
            deadline = time.monotonic() + _TURN_SECONDS
            while _locked(descriptor) is False and time.monotonic() < deadline:
                time.sleep(0.01)


@contextmanager
def held_folder(parent: Path) -> Iterator[Path]:
    """A new private folder that is gone after the block, or after a kill with the next one."""
    sweep(parent)
    while True:
        folder, lock = parent / f"{PREFIX}{secrets.token_hex(6)}", None
        try:
            _open.add(folder)
            folder.mkdir(_MODE)
            # Until it is locked, another command may take it for a leftover.
            with suppress(FileNotFoundError):
                lock = os.open(folder / _LOCK, os.O_RDWR | os.O_CREAT, 0o600)
            if lock is not None and _locked(lock) is not False and (folder / _LOCK).exists():
                yield folder
                return
        finally:
            if lock is not None:
                os.close(lock)
            _clear(folder)
            _open.discard(folder)


def sweep(parent: Path) -> None:
    """Clear away the drafts of this user's commands that were killed."""
    with suppress(OSError):
        for folder in list(parent.glob(f"{PREFIX}*")):
            with suppress(OSError):
                if folder not in _open and not folder.is_symlink():
                    _clear_if_left(folder)


def abandon() -> None:
    """Discard all drafts, from any thread of a process that is about to end."""
    with _moving:
        for folder in list(_open):
            _clear(folder)


def sync(path: Path) -> None:
    """Wait until the disk has a file's content, or a folder's names."""
    try:
        descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    except PermissionError:
        # Windows opens no folder.
        return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in {errno.EINVAL, errno.ENOTSUP}:
            raise
    finally:
        os.close(descriptor)


def _clear_if_left(folder: Path) -> None:
    if sys.platform == "win32":
        # Windows refuses this while the file is open.
        (folder / _LOCK).unlink(missing_ok=True)
        _clear(folder)
    elif folder.stat().st_uid == os.geteuid():
        with (folder / _LOCK).open("ab") as lock:
            if _locked(lock.fileno()):
                _clear(folder)


def _clear(folder: Path) -> None:
    with suppress(OSError):
        for old in (folder / _OLD).glob("*"):
            if not os.path.lexists(final := folder.parent / old.name):
                old.rename(final)
        shutil.rmtree(folder, ignore_errors=True)


def _locked(descriptor: int) -> bool | None:
    """Try to take the lock, which ends with its process. None where there are no locks."""
    if sys.platform != "win32":
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:
            return None
        return True
    return None


def _move(draft: Path, final: Path) -> None:
    if not (final.exists() and (final.is_dir() or draft.is_dir())):
        draft.replace(final)
    elif not _exchanged(draft, final):
        # Whoever clears this draft puts the old one back, if the new one has not arrived.
        aside = draft.parent.with_name(_OLD)
        aside.mkdir(exist_ok=True)
        final.rename(aside / final.name)
        draft.rename(final)


def _exchanged(first: Path, second: Path) -> bool:
    """Swap two names in one step, which Linux can do on most file systems but Python cannot."""
    if sys.platform != "linux" or not (call := getattr(ctypes.CDLL(None), "renameat2", None)):
        return False
    return bool(call(_AT_FDCWD, bytes(first), _AT_FDCWD, bytes(second), _RENAME_EXCHANGE) == 0)
