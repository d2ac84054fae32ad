"""Stress tests, which show the dialect features that break an assistant, an LLM or a search."""

from isogloss.stress.results import Kind, Row, StressResult
from isogloss.stress.runner import run

__all__ = ["Kind", "Row", "StressResult", "run"]
