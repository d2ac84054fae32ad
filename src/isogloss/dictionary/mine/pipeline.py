"""The steps of mining, from two files to stored candidates.

The corpora are checked, the dialect's words are counted, the standard's lemmas are found, and the
candidates of each lemma are ranked. Each step leaves a checkpoint. The results enter the workspace
in one transaction at the end, so an interrupted run leaves the last mining whole.
"""

import logging
from dataclasses import dataclass
from functools import partial

from isogloss.dictionary.mine.candidates import nearest_by_spelling
from isogloss.dictionary.mine.checkpoints import (
    CANDIDATES,
    DIALECT_COUNTS,
    LISTED_LEMMAS,
    Checkpoints,
)
from isogloss.dictionary.mine.contexts import count_dialect
from isogloss.dictionary.mine.corpus_checks import check_corpora
from isogloss.dictionary.mine.distances import nearest_by_distance
from isogloss.dictionary.mine.lemmas import listed_lemmas
from isogloss.dictionary.mine.passes import OpenCorpus, standard_lemmas
from isogloss.formats import Source
from isogloss.formats.corpus_digest import Identity
from isogloss.formats.streams import file_name
from isogloss.formats.table_corpus import Side
from isogloss.languages.standard import vocabulary_version
from isogloss.languages.tagger import tagger_name
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import (
    MOST_CANDIDATES,
    MOST_CONTEXTS,
    MOST_WORKERS,
    Ranking,
    Tagging,
    within,
)
from isogloss.runtime.workers import cores, open_workers
from isogloss.store import Database, candidates, corpora, source_files
from isogloss.store.catalogue import Catalogue, Named
from isogloss.store.fits import digest
from isogloss.store.pending_corpora import Pending
from isogloss.store.varieties import STANDARD
from isogloss.translate.models import Models

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Mined:
    dialect: str
    lemmas: int
    #: Distinct spellings in the dialect's corpus, less the standard's lemmas.
    dialect_words: int
    candidates: int


def mine(
    database: Database,
    catalogue: Catalogue,
    dialect: Named,
    sources: tuple[Source | None, Source],
    *,
    lemma_count: int,
    candidate_count: int,
    context_count: int,
    ranking: Ranking,
    tagging: Tagging,
    sample_size: int,
    worker_count: int | None,
    scheduler: str | None,
    encoding: str | None,
    keep_going: bool,
    seed: int,
    fresh: bool,
) -> Mined:
    within("--lemmas", lemma_count, 1)
    within("--candidates", candidate_count, 1, MOST_CANDIDATES)
    within("--contexts", context_count, 0, MOST_CONTEXTS)
    within("--sample", sample_size, 1)
    if worker_count is not None:
        within("--workers", worker_count, 1, MOST_WORKERS)
    within("--seed", seed, 0)
    if sources == ("-", "-"):
        raise IsoglossError("Only one of the two corpora can be standard input.", "Name the other.")
    database.require_changeable()
    language = catalogue.language
    checkpoints = partial(Checkpoints, database, fresh=fresh)

    def opened(source: Source, variety: str) -> tuple[OpenCorpus, Checkpoints]:
        steps = checkpoints(variety, Identity(source).digest, (encoding, keep_going))
        side = Side(language, None if variety == STANDARD else variety)
        return OpenCorpus(source, side, encoding=encoding, keep_going=keep_going), steps

    standard_corpus, of_standard = None, checkpoints(STANDARD, vocabulary_version)
    if sources[0] is not None:
        standard_corpus, of_standard = opened(sources[0], STANDARD)
    own_corpus, of_dialect = opened(sources[1], dialect.name)
    standard, own = standard_corpus.sample if standard_corpus else None, own_corpus.sample
    check_corpora(standard, own, language)
    pending = Pending(database, fresh=fresh)
    small = own_corpus.is_small and (not standard_corpus or standard_corpus.is_small)
    needs = {"tagger": partial(tagger_name, language)} if standard_corpus else {}
    with open_workers(worker_count or (1 if small else cores()), scheduler, needs) as workers:
        # The dialect comes first: a fault in its file then costs no time spent on tagging.
        own_workers = own_corpus.worth(workers)
        counts, contexts = of_dialect.take(
            DIALECT_COUNTS,
            lambda: count_dialect(own_corpus.batches(own_workers), context_count, own_workers),
            context_count,
        )
        if standard_corpus:
            standard_counts, lemmas = standard_lemmas(
                standard_corpus,
                language,
                lemma_count,
                tagging=tagging,
                sample=sample_size,
                recase=ranking is Ranking.SPELLING,
                seed=seed,
                workers=workers,
                checkpoints=of_standard,
            )
            sample = standard_corpus.sample
            pending.add(STANDARD, file_name(sample.source), standard_counts, sample.head)
        else:
            listed = partial(listed_lemmas, language, lemma_count)
            lemmas = of_standard.take(
                LISTED_LEMMAS, listed, language, tagger_name(language), lemma_count
            )
        pending.add(dialect.name, file_name(own.source), counts, own.head)
        texts = [lemma.text for lemma in lemmas]
        words = sorted(counts.occurrences.keys() - set(texts))
        if not words:
            raise IsoglossError(
                "Every word of this corpus is a lemma of the standard.",
                "Give a text in the dialect.",
                file=own.source,
            )
        if ranking is Ranking.LEVENSHTEIN:
            evidence = digest(words)
            search = partial(nearest_by_distance, texts, words, candidate_count)
        else:
            evidence, model = Models(database, catalogue, pending).fingerprinted(dialect)
            search = partial(nearest_by_spelling, texts, words, candidate_count, model, counts)
        found = checkpoints(dialect.name, lambda: evidence).take(
            CANDIDATES,
            lambda: search(seed=seed, workers=workers),
            *(vocabulary_version(), ranking, texts, candidate_count, seed),
        )

    digests = source_files.digests(sources)
    # Until here only the cache has changed, so the last mining stands whole.
    with database.transaction():
        catalogue.save(dialect)
        source_files.remember(database, digests)
        old = corpora.corpus(database, dialect.name)
        pending.save(dialect.name)
        corpora.save_contexts(database, dialect.name, contexts)
        candidates.save_candidates(database, dialect.name, lemmas, found)
    if old and old.name != file_name(own.source):
        _log.warning(
            "%s replaces %s as the corpus; labels are kept. To mine both, give a folder with both.",
            file_name(own.source),
            old.name,
        )
    return Mined(dialect.name, len(lemmas), len(words), sum(map(len, found)))
