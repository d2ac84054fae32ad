"""Progress of long steps. The library is silent until a caller installs a display."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], None]
Display = Callable[[str, int | None], AbstractContextManager[Advance]]

_display: ContextVar[Display | None] = ContextVar("display", default=None)


def step(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Open a step; call what it yields with each amount of work that is done."""
    display = _display.get()
    return display(description, total) if display else nullcontext(lambda amount: None)


@contextmanager
def showing_progress(display: Display | None) -> Iterator[None]:
    """Send the steps that run inside this block to `display`."""
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)
