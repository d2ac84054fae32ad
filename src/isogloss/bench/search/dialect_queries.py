"""Dialect queries against a standard index: as written, with synonyms, and normalised.

Each of xSID's dialect utterances is a query, and should find its own German version first.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from isogloss.bench.dialects import XSID
from isogloss.bench.tables import Cell, Table
from isogloss.dialects.manifest import read_set
from isogloss.formats.output import scratch_folder
from isogloss.formats.synonyms import read_synonyms
from isogloss.metrics import bootstrap
from isogloss.metrics.bootstrap import percent
from isogloss.retrieval import neural
from isogloss.retrieval.bm25 import Bm25
from isogloss.text import fold, words
from isogloss.workspace import Workspace
from isogloss.workspace.mixed_text import normalise

Scorer = Callable[[Sequence[str]], np.ndarray]


def recall(data: Path, split: str, seed: int) -> Table:
    """The embedding model's column is empty without the neural extra."""
    rows: list[tuple[Cell, ...]] = []
    for name in ("bar", "gsw"):
        pairs = read_set([XSID[side].format(split) for side in ("de", name)], data, "de", name)
        documents = list(dict.fromkeys(" ".join(words(pair.standard)) for pair in pairs))
        right = np.array([documents.index(" ".join(words(pair.standard))) for pair in pairs])
        queries = [pair.dialect for pair in pairs]
        keywords, meaning = _bm25(documents), _embedded(documents) if neural.has_extra() else None
        methods = {
            "as written": (queries, meaning),
            "with synonyms": (_expanded(queries, name), None),
            "normalised, with detection": (normalise(queries, "de"), meaning),
        }
        for method, (texts, other) in methods.items():
            hits = (own and own(texts).argmax(axis=1) == right for own in (keywords, other))
            cells = [
                None if own is None else bootstrap([(hit, 1) for hit in own], percent, seed=seed)
                for own in hits
            ]
            rows.append((name, method, len(queries), *cells))
    columns = ("Dialect", "Query", "Queries", "BM25", "Multilingual MiniLM")
    return Table("Dialect queries that find their German version first", columns, rows, decimals=1)


def _bm25(documents: Sequence[str]) -> Scorer:
    index = Bm25([words(fold(text)) for text in documents])
    return lambda texts: np.array([index.scores(words(fold(text))) for text in texts])


def _embedded(documents: Sequence[str]) -> Scorer:
    model = neural.ModelEmbedder(neural.DEFAULT_MODEL)
    vectors = model.embed(documents)
    return lambda texts: model.embed(texts) @ vectors.T


def _expanded(queries: Sequence[str], dialect: str) -> list[str]:
    """Each word with its synonyms, from the exported file."""
    terms: dict[str, dict[str, None]] = defaultdict(dict)
    with scratch_folder() as folder, Workspace.temporary("de") as workspace:
        workspace.export(dialect, folder / "synonyms.txt", format="solr", to_standard=True)
        for query, own in read_synonyms(folder / "synonyms.txt"):
            terms[fold(query)] |= dict.fromkeys(own)
    cut = (words(fold(query)) for query in queries)
    return [" ".join(term for word in own for term in terms.get(word, [word])) for own in cut]
