"""One sentence in the standard and in a dialect."""

from typing import NamedTuple


class SentencePair(NamedTuple):
    standard: str
    dialect: str


def source_and_target(pair: SentencePair, to_standard: bool) -> tuple[str, str]:
    return (pair.dialect, pair.standard) if to_standard else (pair.standard, pair.dialect)
