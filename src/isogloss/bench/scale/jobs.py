"""What is timed. Each job runs in a process of its own."""

import heapq
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from isogloss.bench.bavarian import DIALECT
from isogloss.dictionary.mine.contexts import count_dialect
from isogloss.dictionary.mine.lemma_sample import survey
from isogloss.dictionary.mine.lemmas import count_standard
from isogloss.dictionary.mine.pipeline import Mined
from isogloss.dictionary.mine.tally import Counted, Tally
from isogloss.formats import read_corpus
from isogloss.formats.batches import Passage, batched
from isogloss.formats.corpus import read_passages
from isogloss.formats.reader_pool import ReaderPool
from isogloss.runtime.options import CANDIDATES
from isogloss.runtime.progress import Advance, showing_progress
from isogloss.runtime.workers import processes
from isogloss.text.word_index import index_words
from isogloss.workspace import Workspace

_TAGGED_SENTENCES, _LOOPED_LEMMAS = 4000, 20


@dataclass(slots=True)
class Timing:
    """`start` and `end` are on the clock that all processes share."""

    start: float = 0
    end: float = 0
    #: Processor seconds of this process, and with its workers', which Windows does not tell.
    own: float = 0
    processor: float = 0
    #: Words, or whatever else the step counts.
    amount: int = 0

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def rate(self) -> float:
        return self.amount / self.seconds

    def advance(self, amount: int) -> None:
        self.amount += amount


@contextmanager
def timed() -> Iterator[Timing]:
    timing, own, children = Timing(time.time()), time.process_time(), sum(os.times()[2:4])
    yield timing
    timing.end, timing.own = time.time(), time.process_time() - own
    timing.processor = timing.own + sum(os.times()[2:4]) - children


def count(file: Path, worker_count: int, seed: int) -> Timing:
    """Time the pass that counts a file and samples it, including the workers' start and end."""
    # This process has loaded its compiled loops by now, as it has in a real run.
    survey(batched([Passage("Wort")]))
    with timed() as timing, processes(worker_count) as workers:
        found = survey(
            batched(read_passages(file, pool=ReaderPool(workers))), seed=seed, workers=workers
        )
    timing.amount = found.counts.occurrences.total() + found.counts.forgotten
    return timing


def count_forms(file: Path) -> int:
    """Count the distinct forms exactly, whereas a survey forgets the rarest."""
    tally = Tally()
    for batch in batched(read_passages(file)):
        tally.add(Counted.of(index_words(list(batch.sentences()))))
    return len(tally)


def mine(
    standard: Path, dialect: Path, folder: Path, lemmas: int, seed: int
) -> tuple[Mined, Timing, list[tuple[str, Timing]]]:
    """Mine, and return the result with the timing of the whole and of each step."""
    steps = []

    @contextmanager
    def display(description: str, total: int | None) -> Iterator[Advance]:
        with timed() as own:
            steps.append((description, own))
            yield own.advance

    with (
        timed() as whole,
        showing_progress(display),
        Workspace.open(folder, language="de") as opened,
    ):
        mined = opened.mine(
            standard, dialect, dialect=DIALECT, like="none", lemmas=lemmas, workers=2, seed=seed
        )
    return mined, whole, steps


def plain_way(standard: Path, dialect: Path, lemma_count: int) -> tuple[Timing, Timing]:
    """Time two baselines on samples: tagging every word, and searching in a Python loop."""
    sentences = list(islice(read_corpus(standard), _TAGGED_SENTENCES))
    count_standard(sentences[:1], "de", 1)
    with timed() as tagging:
        counts, lemmas = count_standard(sentences, "de", lemma_count)
    tagging.amount = counts.occurrences.total()
    words = list(count_dialect(batched(read_passages(dialect)), 0)[0].occurrences)
    with timed() as searching:
        for lemma in lemmas[:: max(1, len(lemmas) // _LOOPED_LEMMAS)]:
            distances = [(Levenshtein.distance(lemma.text, word), word) for word in words]
            heapq.nsmallest(CANDIDATES, distances)
            searching.advance(1)
    return tagging, searching
