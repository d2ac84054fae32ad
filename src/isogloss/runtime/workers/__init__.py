"""Running a plain function over batches: in this process, in local processes or on a cluster."""

from contextlib import AbstractContextManager

from isogloss.runtime.workers.pool import ALONE, Needs, Workers, cores, processes, ready
from isogloss.runtime.workers.process_pool import ProcessPool

__all__ = [
    "ALONE",
    "Needs",
    "ProcessPool",
    "Workers",
    "cores",
    "open_workers",
    "processes",
    "ready",
]


def open_workers(
    count: int, scheduler: str | None, needs: Needs | None = None
) -> AbstractContextManager[Workers]:
    """Open the Dask cluster of `scheduler` or, if that is None, `count` local processes."""
    if scheduler is None:
        return processes(count)
    from isogloss.runtime.workers.cluster import cluster

    return cluster(scheduler, needs or {})
