"""What the user sees: results on standard output, messages and progress on standard error."""

import dataclasses
import io
import json
import logging
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from isogloss.runtime.progress import Advance, showing_progress

# Control characters in a user's text could move the cursor or recolour the terminal.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")
#: Where there is no terminal for a bar, a step reports this often, in seconds.
_REPORT_EVERY = 10.0


def say(message: str) -> None:
    print(_CONTROLS.sub(" ", message), file=sys.stderr, flush=True)


def show(*lines: str) -> None:
    _write(_CONTROLS.sub(" ", line) for line in lines)


def show_json(value: Any) -> None:
    _write([to_json(value, indent=2)])


def to_json(value: Any, indent: int | None = None) -> str:
    text = json.dumps(value, default=dataclasses.asdict, ensure_ascii=False, indent=indent)
    # Some readers of JSON lines break a line at these too.
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", text)


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns, never cut off, so that a pipe gets all that a terminal does."""
    from rich.cells import cell_len

    cells = [list(columns), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    show(
        *(
            "  ".join(
                cell + " " * (width - cell_len(cell))
                for cell, width in zip(row, widths, strict=True)
            ).rstrip()
            for row in cells
        )
    )


@contextmanager
def reporting() -> Iterator[None]:
    """Show the library's notes, warnings and progress."""
    for stream in (sys.stdout, sys.stderr):
        # Results are UTF-8 everywhere. Redirected on Windows, help and messages would not be.
        if isinstance(stream, io.TextIOWrapper) and stream.encoding != "utf-8":
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logger, handler = logging.getLogger("isogloss"), _Messages()
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        with showing_progress(_Bars().step if sys.stderr.isatty() else _lines):
            yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def _write(lines: Iterable[str]) -> None:
    from isogloss.formats import open_output

    with open_output(None) as output:
        output.writelines(f"{line}\n" for line in lines)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else " ".join(str(value).split())


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        say(prefix + record.getMessage())


class _Bars:
    """One live display for all open steps, since a terminal can hold only one."""

    def __init__(self) -> None:
        self._progress: Any = None

    @contextmanager
    def step(self, description: str, total: int | None) -> Iterator[Advance]:
        from rich import progress
        from rich.console import Console

        outermost = self._progress is None
        if outermost:
            self._progress = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(text_format_no_percentage="{task.completed:,}"),
                progress.TimeElapsedColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._progress.start()
        bars = self._progress
        task = bars.add_task(description, total=total)
        try:
            yield lambda amount: bars.advance(task, amount)
        finally:
            bars.remove_task(task)
            if outermost:
                bars.stop()
                self._progress = None


@contextmanager
def _lines(description: str, total: int | None) -> Iterator[Advance]:
    """Report progress to a log: nothing for a quick step, a line now and then for a long one."""
    done, due = 0, time.monotonic() + _REPORT_EVERY / 2
    if total is None:
        say(f"{description}...")

    def advance(amount: int) -> None:
        nonlocal done, due
        done += amount
        if time.monotonic() >= due:
            say(f"{description}: {done:,}" + (f" of {total:,}" if total else ""))
            due = time.monotonic() + _REPORT_EVERY

    yield advance
