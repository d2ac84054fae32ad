"""The stress benchmarks, one for each language.

Each trains the light model, runs a stress test on it and times the rules. It also checks, with a
reader of its own, that no rule has harmed a slot.
"""

from collections.abc import Iterator
from pathlib import Path

from isogloss.bench.needs import available
from isogloss.bench.stress import english, german
from isogloss.bench.tables import Table
from isogloss.languages.standard import check_language
from isogloss.runtime.errors import IsoglossError, quoted

_BENCHMARKS = {"de": german, "en": english}


def run(data: Path, *, language: str | None = None, seed: int = 0) -> Iterator[Table]:
    """Run the benchmark of `language`, or those of all languages."""
    codes = list(_BENCHMARKS) if language is None else [check_language(language)]
    if codes[0] not in _BENCHMARKS:
        raise IsoglossError(
            f'There is no stress benchmark for "{language}".', f"Choose from {quoted(_BENCHMARKS)}."
        )
    for code in available(data, {code: _BENCHMARKS[code].FILES for code in codes}):
        yield from _BENCHMARKS[code].run(data, seed)
