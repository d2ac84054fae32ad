"""Choosing how to read a corpus, by its size.

A corpus is read ahead until it ends or proves to be large. A small one is counted in this process
and tagged whole. A large one goes to the workers, and by default only a sample of it is tagged.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial

from isogloss.dictionary.mine.checkpoints import NO_CHECKPOINTS, STANDARD_COUNTS, TAGS, Checkpoints
from isogloss.dictionary.mine.lemma_sample import FORMS_PER_LEMMA, KEPT_FORMS, survey, tag_sample
from isogloss.dictionary.mine.lemmas import Analyses, lemmas_of, tag_sentences
from isogloss.formats import Source
from isogloss.formats.batches import Batch, batched, sentences_of
from isogloss.formats.corpus import read_passages
from isogloss.formats.reader_pool import ReaderPool
from isogloss.formats.table_corpus import Side
from isogloss.languages.counts import WordCounts
from isogloss.languages.likeness import Sample
from isogloss.languages.tagger import tagger_name
from isogloss.runtime.options import Tagging
from isogloss.runtime.workers import ALONE, Workers
from isogloss.store.candidates import Lemma

#: About two million words. Up to here, tagging everything takes minutes, and counting takes
#: hardly longer than starting processes.
SMALL_CHARACTERS = 16_000_000


class OpenCorpus:
    """A corpus that has been read far enough to know whether it is small."""

    def __init__(
        self,
        source: Source,
        side: Side | None = None,
        *,
        encoding: str | None = None,
        keep_going: bool = False,
    ) -> None:
        self._pool = ReaderPool()
        passages = read_passages(
            source, encoding=encoding, keep_going=keep_going, pool=self._pool, side=side
        )
        self._ahead: deque[Batch] = deque()
        self._rest = batches = batched(passages)
        size = 0
        while size <= SMALL_CHARACTERS and (batch := next(batches, None)):
            self._ahead.append(batch)
            size += batch.characters
        self.is_small = size <= SMALL_CHARACTERS
        self.sample = Sample.of(source, sentences_of(self._ahead))

    def batches(self, workers: Workers = ALONE) -> Iterator[Batch]:
        """Yield all batches from the first; this works only once. `workers` help to read a dump."""
        self._pool.workers = workers
        while self._ahead:
            yield self._ahead.popleft()
        yield from self._rest

    def worth(self, workers: Workers) -> Workers:
        """The workers to use for this corpus. A small one is not worth starting processes for."""
        return workers.unless(self.is_small)


def standard_lemmas(
    corpus: OpenCorpus,
    language: str,
    limit: int,
    *,
    tagging: Tagging,
    sample: int,
    recase: bool,
    seed: int,
    workers: Workers,
    checkpoints: Checkpoints = NO_CHECKPOINTS,
) -> tuple[WordCounts, list[Lemma]]:
    """The word counts, and the `limit` most frequent lemmas."""
    workers, kept = corpus.worth(workers), max(KEPT_FORMS, FORMS_PER_LEMMA * limit)

    def tag_all() -> tuple[Analyses, WordCounts]:
        return tag_sentences(sentences_of(corpus.batches(workers)), language, workers)

    def tag_some() -> tuple[Analyses, WordCounts]:
        count = partial(survey, seed=seed, workers=workers, kept_forms=kept)
        found = checkpoints.take(
            STANDARD_COUNTS, lambda: count(corpus.batches(workers)), seed, kept
        )
        return tag_sample(found, language, limit, sample, workers=workers)[0], found.counts

    tagger = language, tagger_name(language)
    if tagging is Tagging.ALL or (corpus.is_small and tagging is Tagging.AUTO):
        analyses, counts = checkpoints.take(TAGS, tag_all, tagger)
    else:
        analyses, counts = checkpoints.take(TAGS, tag_some, tagger, seed, kept, limit, sample)
    return lemmas_of(analyses, counts, language, limit, recase=recase)
