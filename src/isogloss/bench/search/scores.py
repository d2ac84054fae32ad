"""Scoring the searches, on the Bavarian data or on the user's own."""

import logging
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from isogloss.bench.bavarian import CORPORA, DIALECT, TEST_SENTENCES, TRAIN_SENTENCES
from isogloss.bench.dialects import XSID
from isogloss.bench.needs import available
from isogloss.bench.search.dialect_queries import recall
from isogloss.bench.search.index import Index, Search
from isogloss.bench.search.queries import Overlap, Query, of_pairs, read_documents, read_queries
from isogloss.bench.tables import Cell, Table
from isogloss.formats import Source, open_output, read_corpus
from isogloss.formats.pairs import read_sentence_pairs
from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.synonyms import read_synonyms
from isogloss.languages.standard import general_vocabulary
from isogloss.metrics import bootstrap, ratio
from isogloss.metrics.bootstrap import Measurement, paired_bootstrap
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import MIN_CONFIDENCE, ExportFormat
from isogloss.text import fold, words
from isogloss.workspace import Workspace

_log = logging.getLogger(__name__)

_PLAIN, _SYNONYMS = "no synonyms", "synonyms"


def run(
    data: Path, *, dev: bool = False, min_confidence: float = MIN_CONFIDENCE, seed: int = 0
) -> Iterator[Table]:
    """The dictionary is mined and judged without labels, from corpora that lack the sentences."""
    file, split = (TRAIN_SENTENCES, "valid") if dev else (TEST_SENTENCES, "test")
    xsid = [name.format(split) for name in XSID.values()]
    parts = available(data, {"standard queries": [*CORPORA, file], "dialect queries": xsid})
    if "standard queries" in parts:
        yield from _standard_queries(data, file, min_confidence, seed)
    if "dialect queries" in parts:
        yield recall(data, split, seed)


def _standard_queries(data: Path, file: str, min_confidence: float, seed: int) -> Iterator[Table]:
    pairs = read_sentence_pairs(data / file, language="de", dialect="bar").parts[0].items
    sizes: list[tuple[Cell, ...]] = []
    with Workspace.temporary("de") as workspace, tempfile.TemporaryDirectory() as folder:
        corpora = [Path(folder, Path(name).name) for name in CORPORA]
        for name, copy, side in zip(CORPORA, corpora, zip(*pairs, strict=True), strict=True):
            sizes.append((copy.name, *_copy_without(data / name, copy, Overlap(side))))
        workspace.mine(corpora[0], corpora[1], dialect=DIALECT, like="none", seed=seed)
        workspace.judge(DIALECT, seed=seed)
        yield from _of_pairs(workspace, DIALECT, pairs, min_confidence, seed)
    columns = ("Corpus", "Sentences mined", "Taken out")
    yield Table("Corpus sentences that overlap with the searched ones", columns, sizes)


def evaluate_search(
    workspace: Workspace,
    dialect: str | None = None,
    *,
    pairs: Source | None = None,
    documents: Source | None = None,
    queries: Source | None = None,
    standard_column: str | None = None,
    dialect_column: str | None = None,
    encoding: str | None = None,
    min_confidence: float = MIN_CONFIDENCE,
    seed: int = 0,
) -> list[Table]:
    """Search with a workspace's synonyms: in sentence `pairs`, or in `documents` for `queries`.

    >>> with isogloss.Workspace.open("bavarian") as workspace:
    ...     tables = isogloss.evaluate_search(workspace, pairs="examples/bar_pairs.tsv")
    >>> [row[0] for row in tables[0].rows]
    ['no synonyms', 'fuzzy, one edit', 'fuzzy, up to two edits', 'synonyms']
    """
    if documents and queries and not pairs:
        texts = read_documents(documents, encoding)
        asked = read_queries(queries, len(texts), encoding)
        return list(_tables(workspace, dialect, texts, asked, min_confidence, seed))
    if not pairs or documents or queries:
        raise IsoglossError(
            "It is not clear what to search.", "Give --pairs, or both --documents and --queries."
        )
    learned = _learned(workspace, dialect)
    file = read_sentence_pairs(
        pairs,
        language=workspace.language,
        dialect=dialect or next(iter(workspace.dialects()), None),
        standard_column=standard_column,
        dialect_column=dialect_column,
        encoding=encoding,
    )
    unseen = _unseen(file.parts[0].items, learned, pairs)
    return list(_of_pairs(workspace, dialect, unseen, min_confidence, seed))


def _copy_without(source: Path, target: Path, searched: Overlap) -> tuple[int, int]:
    sentences = list(read_corpus(source))
    kept = [sentence for sentence in sentences if sentence not in searched]
    with open_output(target) as output:
        output.writelines(f"{sentence}\n" for sentence in kept)
    return len(kept), len(sentences) - len(kept)


def _learned(workspace: Workspace, dialect: str | None) -> list[str]:
    return [
        *(pair.dialect for pair in workspace.pairs(dialect)),
        *(transcript.text for transcript in workspace.transcripts(dialect)),
        *workspace.corpus_sample(dialect),
    ]


def _unseen(pairs: list[SentencePair], learned: list[str], source: Source) -> list[SentencePair]:
    seen = {tuple(words(fold(text))) for text in learned}
    unseen = [pair for pair in pairs if tuple(words(fold(pair.dialect))) not in seen]
    if not unseen:
        raise IsoglossError(
            "The workspace has learned from all of these sentences.",
            "Give pairs that you have neither added nor mined.",
            file=source,
        )
    if count := len(pairs) - len(unseen):
        _log.warning("%s: Left out pairs that the workspace has learned from: %d.", source, count)
    return unseen


def _of_pairs(
    workspace: Workspace,
    dialect: str | None,
    pairs: Sequence[SentencePair],
    least: float,
    seed: int,
) -> Iterator[Table]:
    queries = of_pairs(pairs, general_vocabulary(workspace.language))
    if not queries:
        raise IsoglossError(
            "The standard sentences have no word to search for but the commonest.",
            "Give more pairs.",
        )
    return _tables(workspace, dialect, [pair.dialect for pair in pairs], queries, least, seed)


def _tables(
    workspace: Workspace,
    dialect: str | None,
    documents: Sequence[str],
    queries: Sequence[Query],
    min_confidence: float,
    seed: int,
) -> Iterator[Table]:
    index = Index(documents)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "synonyms.txt")
        workspace.export(dialect, file, format=ExportFormat.SOLR, min_confidence=min_confidence)
        expanded = index.expanded(read_synonyms(file))
    searches: dict[str, Search] = {
        _PLAIN: index.exact,
        "fuzzy, one edit": index.fuzzy(1),
        "fuzzy, up to two edits": index.fuzzy(2),
        _SYNONYMS: expanded,
    }
    hits = {name: [search(query.terms) for query in queries] for name, search in searches.items()}
    groups = [query.group for query in queries]
    measures = {name: _measures(queries, found) for name, found in hits.items()}
    heads = tuple(measures[_PLAIN])
    rows: list[tuple[Cell, ...]] = [
        (
            *(name, len(queries), len(documents), sum(map(len, hits[name]))),
            *(bootstrap(m.statistics, m.total, groups=groups, seed=seed) for m in own.values()),
        )
        for name, own in measures.items()
    ]
    columns = ("Search", "Queries", "Documents", "Hits", *heads)
    yield Table("Dialect documents that standard queries find", columns, rows)
    ours = measures.pop(_SYNONYMS)
    gains: list[tuple[Cell, ...]] = [
        (name, *(paired_bootstrap(ours[h], own[h], groups=groups, seed=seed) for h in heads))
        for name, own in measures.items()
    ]
    yield Table("Synonyms minus each other search", ("Search", *heads), gains)


def _measures(queries: Sequence[Query], hits: Sequence[set[int]]) -> dict[str, Measurement]:
    judged = [(q, q.wanted, h) for q, h in zip(queries, hits, strict=True) if q.wanted is not None]
    if judged:
        counts = {
            "Recall": [(len(found & wanted), len(wanted)) for _, wanted, found in judged],
            "Precision": [(len(found & query.allowed), len(found)) for query, _, found in judged],
        }
    else:
        counts = {
            "Hits a query": [(len(found), 1) for found in hits],
            "Queries with a hit": [(int(bool(found)), 1) for found in hits],
        }
    return {name: Measurement(own, ratio, name.lower()) for name, own in counts.items()}
