"""Sentence translation: every dialect and method, on Vashantor and on text from other sources."""

from isogloss.bench.translate.runner import run

__all__ = ["run"]
