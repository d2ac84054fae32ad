"""A cache for a model that is slow to build.

When the model's data changes, a new one is built in the background. A request waits a few seconds
for it, and is answered from the old model if the build takes longer.
"""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Generic, TypeVar

Built = TypeVar("Built")

#: A small workspace refits within this many seconds, and then never answers from an old model.
PATIENCE = 5.0
#: One thread does all builds, since they share a workspace's models.
_BUILDER = ThreadPoolExecutor(1, "refit")


class ModelCache(Generic[Built]):
    def __init__(self, build: Callable[[], Built], patience: float = PATIENCE) -> None:
        self._build, self._patience = build, patience
        self._ready: tuple[Hashable, Built] | None = None
        self._next: tuple[Hashable, Future[Built]] | None = None

    def get(self, revision: Hashable) -> tuple[Built, bool]:
        """Return the newest model, and whether it is of this revision. The first call waits."""
        self._collect()
        if self._next is None and (self._ready is None or self._ready[0] != revision):
            self._next = revision, _BUILDER.submit(self._build)
            wait([self._next[1]], self._patience if self._ready else None)
            self._collect()
        assert self._ready
        return self._ready[1], self._ready[0] == revision

    def _collect(self) -> None:
        if self._next and self._next[1].done():
            (revision, future), self._next = self._next, None
            # If the build failed, the old model is of data that is gone, and must not serve on.
            self._ready = None
            self._ready = revision, future.result()
