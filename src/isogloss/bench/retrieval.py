"""How many of a reference's words the retrieved examples contain, and how fast they are found.

An LLM can copy a dialect word only from an example that shows it, so this share measures a
retriever without any call to an LLM. A test sentence is never allowed to retrieve itself.
"""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from isogloss.bench.bengali import DIALECTS, TRANSCRIPTS, vashantor, vashantor_names
from isogloss.bench.needs import available, has
from isogloss.bench.tables import Cell, Table
from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.transcripts import read_transcripts
from isogloss.metrics import bootstrap, ratio
from isogloss.retrieval import Example, Retriever, neural, pair_retriever, transcript_retriever
from isogloss.retrieval.collection import Collection, Plan
from isogloss.retrieval.hybrid import HybridRetriever
from isogloss.retrieval.search_forms import identity, normalise
from isogloss.text import fold, sentences, words

SIZES = (1, 3, 5, 10, 20)
PAIRS = 20_000
_TIMED_QUERIES, _TIMED_SIZE = 200, 10
_PAPER, _OURS = "paper", "isogloss"

Pairs = Mapping[str, Sequence[SentencePair]]
Build = Callable[..., HybridRetriever]


def run(data: Path, *, embedder: str | None = None, seed: int = 0) -> Iterator[Table]:
    """Run the benchmark. `embedder` serves the paper's preset and "dense alone", but not ours."""
    names = available(data, {d: vashantor_names(d, "Train", "Test") for d in DIALECTS})
    train, test = ({d: vashantor(data, d, split) for d in names} for split in ("Train", "Test"))
    spoken_too = has(data, "the transcripts", TRANSCRIPTS)
    districts = read_transcripts(data / TRANSCRIPTS, language="bn").parts if spoken_too else []
    transcripts = {part.dialect.lower(): part.items for part in districts if part.dialect}
    yield from _coverage(
        "pairs", partial(pair_retriever, train, to_standard=False), test, embedder, seed
    )
    spoken = {dialect: pairs for dialect, pairs in test.items() if dialect in transcripts}
    if spoken:
        build = partial(transcript_retriever, transcripts)
        yield from _coverage("transcripts", build, spoken, embedder, seed)
    yield _speed(train, transcripts, test[names[0]], embedder, seed)


class _Random:
    description = "random"

    def __init__(self, collection: Collection, seed: int) -> None:
        self._collection = collection
        self._random = random.Random(seed)

    def retrieve(self, queries: Sequence[str], n: int) -> list[list[Example]]:
        records, found = self._collection.records, []
        for query in queries:
            excluded = self._collection.excluded(normalise(query))
            rows = self._random.sample(range(len(records)), min(n + len(excluded), len(records)))
            found.append([Example(*records[r].pair, 0.0) for r in rows if r not in excluded][:n])
        return found


def _coverage(
    what: str, build: Build, test: Pairs, embedder: str | None, seed: int
) -> Iterator[Table]:
    counts: defaultdict[str, list[NDArray[np.int_]]] = defaultdict(list)
    by_dialect: list[tuple[Cell, ...]] = []
    for dialect, pairs in test.items():
        make = partial(build, dialect, exclude_exact=True)
        paper, ours = make(preset="paper", embedder=embedder), make()
        queries = [pair.standard for pair in pairs]
        # The dense side alone searches the paper's records, so that no text is embedded twice.
        retrievers: dict[str, Retriever] = {
            "random": _Random(ours.collection, seed),
            "BM25 alone": HybridRetriever(ours.collection, Plan(0, 1), "BM25"),
            "dense alone": HybridRetriever(paper.collection, Plan(1, 0), "dense"),
            _PAPER: paper,
            f"{_OURS} without coverage": make(coverage=False),
            _OURS: ours,
        }
        for name, retriever in retrievers.items():
            found = retriever.retrieve(queries, max(SIZES))
            counts[name].append(
                np.array([_count(p.dialect, f) for p, f in zip(pairs, found, strict=True)])
            )
        own = sum(len(ours.collection.excluded(normalise(query))) > 0 for query in queries)
        theirs, mine = (counts[name][-1][:, SIZES.index(5)] for name in (_PAPER, _OURS))
        shares = [bootstrap(part[:, :2], ratio, seed=seed) for part in (theirs, mine)]
        by_dialect.append((dialect, len(ours.collection.records), len(pairs), own, *shares))

    # The dialects translate the same sentences, which are therefore drawn together.
    groups = [identity(normalise(pair.standard)) for pairs in test.values() for pair in pairs]
    pooled = {name: np.concatenate(parts) for name, parts in counts.items()}
    gain = pooled[_OURS] - pooled[_PAPER]
    gain[..., 1] = pooled[_OURS][..., 1]
    rows: list[tuple[Cell, ...]] = [
        (
            name,
            *(bootstrap(s[:, :2], ratio, groups=groups, seed=seed) for s in items.swapaxes(0, 1)),
            round(float(items[:, SIZES.index(5), 2].mean())),
        )
        for name, items in (pooled | {f"{_OURS} minus {_PAPER}": gain}).items()
    ]
    yield Table(
        f"Reference words in the retrieved {what} "
        f"(paper and dense alone: {paper.collection.embedder.description})",
        ("Retriever", *(f"n = {n}" for n in SIZES), "Dialect words shown at n = 5"),
        rows,
    )
    yield Table(
        f"Reference words in 5 retrieved {what}, by dialect",
        ("Dialect", what.title(), "Queries", "Also in the collection", _PAPER, _OURS),
        by_dialect,
    )


def _count(reference: str, examples: Sequence[Example]) -> list[tuple[int, int, int]]:
    """For each size: reference words that are shown, all reference words, and words shown."""
    wanted = words(fold(reference))
    each = [words(fold(example.dialect)) for example in examples]
    counts = []
    for n in SIZES:
        shown = [word for own in each[:n] for word in own]
        counts.append((sum(word in shown for word in wanted), len(wanted), len(shown)))
    return counts


def _speed(
    train: Pairs,
    transcripts: Mapping[str, Sequence[str]],
    test: Sequence[SentencePair],
    embedder: str | None,
    seed: int,
) -> Table:
    # No data set here has this many pairs. Transcripts bring the vocabulary of a large one.
    pool = [pair for pairs in train.values() for pair in pairs]
    pool += [SentencePair(s, s) for own in transcripts.values() for t in own for s in sentences(t)]
    draw = random.Random(seed)
    pairs = list(dict.fromkeys(pool))[:PAIRS]
    while len(pairs) < PAIRS:
        first, second = draw.choices(pool, k=2)
        pairs.append(SentencePair(*map(" ".join, zip(first, second, strict=True))))

    make = partial(pair_retriever, {"all": pairs}, "all", to_standard=False, embedder="ngrams")
    rows: list[tuple[Cell, ...]] = []
    for options in ({"preset": "paper"}, {"preset": "paper", "deep_search": True}, {}):
        retriever = make(**options)
        queries = retriever.encode([pair.standard for pair in test[:_TIMED_QUERIES]])
        calls = [partial(retriever.search, query, _TIMED_SIZE) for query in queries]
        rows.append((retriever.description, *_milliseconds(calls)))
    if embedder != "ngrams" and neural.has_extra():
        # An exact search takes as long whatever the vectors hold; embedding them takes minutes.
        width = neural.ModelEmbedder(embedder or neural.DEFAULT_MODEL).embed(["a"]).shape[1]
        vectors = np.random.default_rng(seed % 2**64).random((PAIRS, width), np.float32)
        index, also = neural.FaissIndex(vectors), np.arange(50)
        searches = [partial(index.search, v, 50, also) for v in vectors[:_TIMED_QUERIES]]
        rows.append((f"FAISS alone, random vectors of width {width}", *_milliseconds(searches)))
    return Table(
        f"Finding {_TIMED_SIZE} examples among {PAIRS:,} pairs, after encoding",
        ("Retriever", "Mean ms of processor time", "95th percentile"),
        rows,
        decimals=1,
    )


def _milliseconds(calls: Sequence[Callable[[], object]]) -> tuple[float, float]:
    calls[0]()
    times = []
    for call in calls:
        start = time.process_time()
        call()
        times.append(1000 * (time.process_time() - start))
    return float(np.mean(times)), float(np.percentile(times, 95))
