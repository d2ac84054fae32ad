"""How many of DiaLemma's variants mining finds, and how fast the search is.

Recall is the share of the dictionary's variants that are among the candidates of their lemma. A
variant counts only if it occurs in the corpus, its lemma was mined, and it is not one of the dev
pairs.
"""

import heapq
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from isogloss.bench.bavarian import CORPORA, DEV_WORDS, DIALECT, DICTIONARY, add, read_pairs
from isogloss.bench.needs import available
from isogloss.bench.tables import Cell, Table
from isogloss.dialects import Evidence, learn_dialect
from isogloss.dictionary.mine.candidates import nearest_by_spelling
from isogloss.dictionary.mine.distances import nearest_by_distance
from isogloss.formats import WordPair, read_corpus
from isogloss.languages.counts import WordCounts
from isogloss.languages.standard import general_vocabulary
from isogloss.metrics import bootstrap, ratio
from isogloss.runtime.options import CANDIDATES, LEMMAS, Ranking
from isogloss.store.candidates import Candidate
from isogloss.text import clean
from isogloss.workspace import Workspace

_WORDS, _LOOPED_LEMMAS = 500_000, 20


def run(data: Path, *, seed: int = 0) -> Iterator[Table]:
    parts = {"recall": (*CORPORA, DICTIONARY, DEV_WORDS), "speed": (DEV_WORDS,)}
    if "recall" in available(data, parts):
        yield _mining(data, seed)
    yield _speed(read_pairs(data, DEV_WORDS), seed)


def _mining(data: Path, seed: int) -> Table:
    standard, dialect = (data / name for name in CORPORA)
    dev, counts = read_pairs(data, DEV_WORDS), WordCounts.of(read_corpus(dialect))
    given = {(pair.lemma, pair.variant) for pair in dev}
    gold = [
        pair
        for pair in read_pairs(data, DICTIONARY)
        if clean(pair.variant) in counts.occurrences and (pair.lemma, pair.variant) not in given
    ]
    rows = []
    for ranking, pairs in (
        (Ranking.LEVENSHTEIN, []),
        (Ranking.SPELLING, []),
        (Ranking.SPELLING, dev),
    ):
        with Workspace.temporary("de") as workspace:
            if pairs:
                add(workspace, pairs)
            workspace.mine(
                standard, dialect, dialect=DIALECT, like="none", ranking=ranking, seed=seed
            )
            rows.append((ranking.value, len(pairs), *_recall(gold, workspace.candidates(), seed)))
    return Table("Mining", ("Ranking", "Pairs given", "Variants", "Among the 10 candidates"), rows)


def _recall(gold: Sequence[WordPair], mined: Sequence[Candidate], seed: int) -> tuple[Cell, Cell]:
    found = defaultdict(set)
    for candidate in mined:
        found[candidate.lemma.text].add(candidate.variant)
    own = [pair for pair in gold if pair.lemma in found]
    hits = [(clean(pair.variant) in found[pair.lemma], 1) for pair in own]
    return len(own), bootstrap(hits, ratio, groups=[pair.lemma for pair in own], seed=seed)


def _speed(pairs: Sequence[WordPair], seed: int) -> Table:
    """Time the searches on German's word list, as no dialect list of this size is at hand."""
    vocabulary = general_vocabulary("de")
    spelt = [vocabulary.usual_spelling(key) for key in vocabulary.most_frequent(LEMMAS + _WORDS)]
    lemmas, words = spelt[:LEMMAS], spelt[LEMMAS:]
    dialect = learn_dialect(DIALECT, "de", Evidence(pairs))
    nearest_by_spelling(lemmas[:1], words[:100], CANDIDATES, dialect, WordCounts())
    sample = lemmas[:: LEMMAS // _LOOPED_LEMMAS]

    def loop() -> None:
        for lemma in sample:
            heapq.nsmallest(CANDIDATES, [(Levenshtein.distance(lemma, w), w) for w in words])

    seconds = {}
    for name, search, scale in (
        (f"a Python loop, timed on {len(sample)} lemmas", loop, len(lemmas) / len(sample)),
        ("levenshtein", partial(nearest_by_distance, lemmas, words, CANDIDATES, seed=seed), 1),
        (
            "spelling",
            partial(nearest_by_spelling, lemmas, words, CANDIDATES, dialect, WordCounts()),
            1,
        ),
    ):
        start = time.process_time()
        search()
        seconds[name] = (time.process_time() - start) * scale
    slowest = max(seconds.values())
    return Table(
        f"Candidate search, {len(lemmas):,} lemmas against {len(words):,} words",
        ("Search", "Seconds of processor time", "Times faster"),
        [(name, taken, slowest / taken) for name, taken in seconds.items()],
        decimals=0,
    )
