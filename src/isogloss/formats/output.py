"""Where results go: standard output, or a file that appears whole or not at all.

A result is written as a draft beside its target and renamed once it is whole, so a failure or a
kill leaves the old file as it was. The outputs of one command can take their names together.
"""

import errno
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any, BinaryIO, Literal, TextIO, overload

from isogloss.formats.drafts import PREFIX, Drafts, held_folder
from isogloss.formats.input_guard import refuse_inputs
from isogloss.formats.streams import Source
from isogloss.runtime.errors import IsoglossError

# These name a file that the shell has opened. Replacing it would cut the shell off from it.
_OPEN_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")
_MORE_THAN_A_BLOCK = 1 << 16
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT}

_group: ContextVar[Drafts | None] = ContextVar("group", default=None)


@overload
def open_output(
    target: Source | None, *, inputs: Iterable[Source | None] = (), binary: Literal[False] = False
) -> AbstractContextManager[TextIO]: ...
@overload
def open_output(
    target: Source | None, *, inputs: Iterable[Source | None] = (), binary: Literal[True]
) -> AbstractContextManager[BinaryIO]: ...
def open_output(
    target: Source | None, *, inputs: Iterable[Source | None] = (), binary: bool = False
) -> AbstractContextManager[IO[Any]]:
    """Write UTF-8 text, or bytes, to `target`; None and ``-`` are standard output.

    A file replaces the old one only when the block ends without an error, and never replaces one of
    `inputs`.

    >>> with open_output("out.txt") as file:
    ...     _ = file.write("Servus")
    >>> Path("out.txt").read_text()
    'Servus'
    """
    check_output(target, inputs=inputs)
    return _writer("-" if target is None else os.fspath(target), binary)


def check_output(target: Source | None, *, inputs: Iterable[Source | None] = ()) -> None:
    """Refuse what `open_output` would, before costly work and without touching the target."""
    name = "-" if target is None else os.fspath(target)
    if not name:
        raise IsoglossError("The output's name is empty.", 'Give a path, or "-".')
    if name == "-":
        refuse_inputs(name, inputs)
        return
    path = Path(name)
    with write_errors_explained(name):
        if path.is_dir() or name.endswith(("/", os.sep, "/.")):
            raise IsoglossError("This is a folder.", "Name a file to write.", file=name)
        refuse_inputs(name, inputs)
        if not path.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


@contextmanager
def together() -> Iterator[Mapping[Path, Path]]:
    """The block's outputs take their names when it ends without an error: all, or none.

    Yields the drafts that are finished so far, by their final real paths.
    """
    with _joined(_group.get()) as drafts:
        token = _group.set(drafts)
        try:
            yield drafts.ready
        finally:
            _group.reset(token)


@contextmanager
def drafted(target: Source) -> Iterator[Path]:
    """Yield where to make a file or folder, which replaces `target` if the block ends well."""
    name = os.fspath(target)
    final = Path(os.path.realpath(name))
    # A temporary file is no result, and its writer wants to read it at once.
    group = None if final.parent.name.startswith(PREFIX) else _group.get()
    with _joined(group, name) as drafts:
        if final in drafts.ready:
            raise IsoglossError("Two outputs are this one file.", "Name two.", file=name)
        with write_errors_explained(name):
            draft = drafts.path_for(final)
        yield draft
        with suppress(OSError):
            if final.is_dir() == draft.is_dir():
                shutil.copymode(final, draft)
        drafts.ready[final] = draft


@contextmanager
def _joined(group: Drafts | None, name: str = "") -> Iterator[Drafts]:
    """Use `group`, or else make a new group that is published after the block."""
    if group:
        yield group
        return
    with Drafts() as drafts:
        yield drafts
        with write_errors_explained(name or str(next(iter(drafts.ready), ""))):
            drafts.publish()


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private folder for temporary files. The block's errors of writing are explained."""
    try:
        with held_folder(Path(tempfile.gettempdir())) as folder:
            yield folder
    except OSError as error:
        cause = "the disk is full" if error.errno in _NO_ROOM else error.strerror or str(error)
        raise IsoglossError(
            f"A temporary file cannot be written: {cause}.",
            "Free some space, or name another folder in TMPDIR.",
            file=tempfile.tempdir,
        ) from error


def check_room(folder: Path) -> None:
    """Fail if files can no longer grow. Call it after a library that hides failed writes."""
    for path in folder.iterdir():
        size = path.stat().st_size
        with path.open("ab") as file:
            file.write(bytes(_MORE_THAN_A_BLOCK))
        os.truncate(path, size)


def make_folder(folder: Source) -> Path:
    """A folder for results, with its parents. It may exist already."""
    path = Path(folder)
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise IsoglossError(
            f"This folder cannot be made: {error.strerror}.", "Choose another place.", file=folder
        ) from error
    return path


@contextmanager
def _writer(name: str, binary: bool) -> Iterator[IO[Any]]:
    if name == "-" and not hasattr(sys.stdout, "buffer"):
        # A notebook's output takes only text.
        if binary or sys.stdout is None:
            raise IsoglossError("Standard output cannot take this result.", "Name a file with -o.")
        yield sys.stdout
        return
    with ExitStack() as stack:
        if name == "-":
            sys.stdout.flush()
            file, name = sys.stdout.buffer, "standard output"
        else:
            path = Path(name)
            in_place = name.startswith(_OPEN_DESCRIPTORS) or (path.exists() and not path.is_file())
            place = path if in_place else stack.enter_context(drafted(name))
            with write_errors_explained(name):
                file = stack.enter_context(place.open("ab" if in_place else "wb", buffering=0))
        writer: IO[Any] = io.BufferedWriter(_Sink(file, name))
        if not binary:
            writer = io.TextIOWrapper(
                writer, "utf-8", "replace", newline="\n", line_buffering=file.isatty()
            )
        try:
            yield writer
        except BaseException:
            with suppress(IsoglossError, OSError):
                writer.close()
            raise
        writer.close()


class _Sink(io.RawIOBase):
    """A file wrapper that explains errors of writing, but not the caller's own. It never closes."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file = file
        self._name = name

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        with write_errors_explained(self._name):
            written = self._file.write(data)
            self._file.flush()
        return written


@contextmanager
def write_errors_explained(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        # A reader such as `head` has all that it wants: no fault of the user's.
        raise
    except OSError as error:
        if os.name == "nt" and error.errno == errno.EINVAL and name == "standard output":
            # The same, as Windows reports it.
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
        if error.errno in {errno.ENOENT, errno.ENOTDIR}:
            cause = f'The folder "{Path(name).parent}" does not exist.'
            fix = "Create it, or choose another place."
        elif error.errno in {errno.EACCES, errno.EPERM, errno.EROFS}:
            cause = "You may not write here."
            fix = "Check the permissions, close any program that has it open, or write elsewhere."
        elif error.errno in _NO_ROOM:
            cause, fix = "The disk is full.", "Free some space, or choose another place."
        else:
            cause, fix = f"This cannot be written: {error.strerror or error}.", ""
        raise IsoglossError(cause, fix, file=name) from error
