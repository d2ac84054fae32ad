"""Timing the reviewers on a made-up workspace."""

import asyncio
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from isogloss.bench.review_load.load import Confirmed, label_together
from isogloss.bench.review_load.server import server_process
from isogloss.bench.tables import Cell, Table
from isogloss.languages.counts import WordCounts
from isogloss.runtime.options import within
from isogloss.runtime.progress import step
from isogloss.store import FILE_NAME, Database, corpora, varieties
from isogloss.store.candidates import Lemma, save_candidates
from isogloss.workspace import Workspace

_DIALECT, _PER_LEMMA = "bar", 10
_COLUMNS = ("Pace of each reviewer", "The model", "Labels", "A second", "Median", "95th", "Slowest")


def run(
    data: Path | None = None,
    *,
    candidates: int = 100_000,
    reviewers: int = 10,
    seconds: float = 15.0,
    patience: float = 600.0,
    seed: int = 0,
) -> Iterator[Table]:
    """The paced run lasts until the first refit has written all it suggests, or for `patience`."""
    within("--candidates", candidates, 100, 10_000_000)
    within("--reviewers", reviewers, 1, 100)
    within("--seconds", seconds, 0.1, 600)
    within("--patience", patience, 1, 3600)
    with tempfile.TemporaryDirectory() as folder, step("Labelling", 2) as advance:
        first, last = _make_up(Path(folder), candidates, random.Random(seed))
        with Workspace.open(folder) as workspace:
            review = workspace.review(_DIALECT)
            review.prepare()

            def stage() -> str:
                # A refit writes in the order of the pairs.
                if review.item(*last).suggestion:
                    return ""
                return "writes suggestions" if review.item(*first).suggestion else "refits"

            with server_process(Path(folder)) as (_, address):
                paced = asyncio.run(label_together(address, reviewers, 1, patience, stage))
                advance(1)
                rushed = asyncio.run(label_together(address, reviewers, 0, seconds, _as_due))
                advance(1)
    title = f"Milliseconds to confirm a label: {candidates:,} candidates, {reviewers} reviewers"
    yield Table(title, _COLUMNS, [*_rows("1 a second", paced), *_rows("flat out", rushed)], 0)


def _as_due() -> str:
    return "refits when due"


def _rows(pace: str, confirmed: list[Confirmed]) -> Iterator[tuple[Cell, ...]]:
    for stage in dict.fromkeys(one.stage for one in confirmed):
        own = [one for one in confirmed if one.stage == stage]
        span = max(one.end for one in own) - min(one.start for one in own)
        times = np.percentile([1000 * (one.end - one.start) for one in own], [50, 95, 100])
        yield pace, stage, len(own), len(own) / span, *map(float, times)


def _make_up(folder: Path, count: int, draw: random.Random) -> list[tuple[str, str]]:
    """Write a workspace with three contexts for each word; return its first and its last pair."""
    syllables = [one + vowel for one in "bdfghklmnprstwz" for vowel in "aeiou"]
    variants: dict[str, list[str]] = {}
    while len(variants) * _PER_LEMMA < count:
        stem = "".join(draw.choices(syllables, k=3))
        variants[f"{stem}n"] = [stem + end for end in draw.sample(syllables, _PER_LEMMA)]
    counts = Counter({word: draw.randint(1, 50) for own in variants.values() for word in own})
    side = " ".join(draw.choices(syllables, k=16))
    contexts = {word: [corpora.Context(f"{side} ", word, f" {side}")] * 3 for word in counts}
    with closing(Database(folder / FILE_NAME)) as database, database.transaction():
        varieties.save_dialect(database, "de", _DIALECT, _DIALECT)
        corpora.save_counts(database, _DIALECT, "made up", WordCounts(counts))
        corpora.save_contexts(database, _DIALECT, contexts)
        lemmas = [Lemma(lemma, None) for lemma in variants]
        save_candidates(database, _DIALECT, lemmas, variants.values())
    pairs = [(lemma, word) for lemma, own in variants.items() for word in own]
    return [min(pairs), max(pairs)]
