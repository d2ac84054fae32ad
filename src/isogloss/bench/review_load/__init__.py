"""How long the workbench takes to confirm a label while many review at once."""

from isogloss.bench.review_load.latency import run

__all__ = ["run"]
