"""Retrievers by the names that users give."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from isogloss.formats.sentence_pair import SentencePair
from isogloss.retrieval import neural
from isogloss.retrieval.collection import Collection, Embedder, Plan
from isogloss.retrieval.coverage import CoverageRetriever
from isogloss.retrieval.hybrid import HybridRetriever
from isogloss.retrieval.ngrams import NGRAMS, NgramEmbedder
from isogloss.retrieval.paper import TRANSCRIPTS, PaperPairRetriever, deepened
from isogloss.retrieval.records import plain_records, structured_records
from isogloss.retrieval.storage import IndexStore
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.runtime.extras import install_line
from isogloss.runtime.options import Preset, choose
from isogloss.text import script_of

_log = logging.getLogger(__name__)

Item = TypeVar("Item")

OURS = Plan(0.5, 0.5)


def pair_retriever(
    pairs: Mapping[str, Sequence[SentencePair]],
    dialect: str,
    *,
    to_standard: bool,
    preset: str = "isogloss",
    coverage: bool = True,
    deep_search: bool = False,
    embedder: str | None = None,
    store: IndexStore | None = None,
    exclude_exact: bool = False,
) -> HybridRetriever:
    """Find sentence pairs of `dialect`. Queries are in the dialect if `to_standard`.

    The paper's preset ignores `coverage`. `exclude_exact` keeps a query's own sentence out of its
    examples.

    >>> pairs = [SentencePair("Ich habe Zeit", "I hob Zeit"), SentencePair("Es regnet", "Es rengt")]
    >>> retriever = pair_retriever({"bar": pairs}, "bar", to_standard=False)
    >>> [[example]] = retriever.retrieve(["Regnet es heute?"], 1)
    >>> example.dialect
    'Es rengt'
    """
    kind = choose(Preset, preset, "a preset")
    own = _of_dialect(pairs, dialect, "sentence pairs")
    model = _embedder(embedder, kind, (pair.dialect for pair in own))
    if kind is Preset.PAPER:
        records, indexed = structured_records(own, dialect, from_dialect=to_standard), "structured"
    else:
        records = plain_records(dict.fromkeys(own), from_dialect=to_standard)
        indexed = "dialect" if to_standard else "standard"
    collection = Collection(
        records, model, store=store, name=f"pairs/{dialect}/{indexed}", exclude_exact=exclude_exact
    )
    if kind is Preset.PAPER:
        return PaperPairRetriever(collection, deep_search=deep_search)
    return _ours(collection, "pairs", coverage=coverage, deep_search=deep_search)


def transcript_retriever(
    transcripts: Mapping[str, Sequence[str]],
    dialect: str,
    *,
    preset: str = "isogloss",
    coverage: bool = True,
    embedder: str | None = None,
    store: IndexStore | None = None,
    exclude_exact: bool = False,
) -> HybridRetriever:
    """Find transcripts of `dialect`. The options are those of `pair_retriever`.

    >>> retriever = transcript_retriever({"bar": ["I hob koa Zeit", "Es rengt"]}, "bar")
    >>> retriever.retrieve(["Ich habe keine Zeit"], 1)[0][0].dialect
    'I hob koa Zeit'
    """
    kind = choose(Preset, preset, "a preset")
    own = dict.fromkeys(_of_dialect(transcripts, dialect, "transcripts"))
    collection = Collection(
        plain_records((SentencePair("", text) for text in own), from_dialect=True),
        _embedder(embedder, kind, own),
        store=store,
        name=f"transcripts/{dialect}",
        exclude_exact=exclude_exact,
    )
    if kind is Preset.PAPER:
        return HybridRetriever(collection, TRANSCRIPTS, "the paper's transcripts pipeline")
    return _ours(collection, "transcripts", coverage=coverage, deep_search=False)


def _embedder(name: str | None, preset: Preset, texts: Iterable[str]) -> Embedder:
    if name == NGRAMS or (not name and preset is Preset.ISOGLOSS):
        return NgramEmbedder()
    if name:
        return neural.ModelEmbedder(name)
    if not neural.has_extra():
        advice = f"To use a model: {install_line('neural')}"
    elif (script := script_of(texts)) and script not in neural.DEFAULT_MODEL_SCRIPTS:
        advice = f"The default model cannot read {script} script: name another with --embedder."
    else:
        return neural.ModelEmbedder(neural.DEFAULT_MODEL)
    _log.warning("Character n-gram vectors stand in for the paper's sentence model. %s", advice)
    return NgramEmbedder("character n-gram vectors in place of a sentence model")


def _ours(
    collection: Collection, what: str, *, coverage: bool, deep_search: bool
) -> HybridRetriever:
    plan, suffix = (deepened(OURS), ", deep search") if deep_search else (OURS, "")
    if coverage:
        return CoverageRetriever(collection, plan, f"{what} that cover the input's words{suffix}")
    return HybridRetriever(collection, plan, f"the most similar {what}{suffix}")


def _of_dialect(items: Mapping[str, Sequence[Item]], dialect: str, what: str) -> Sequence[Item]:
    """Take one dialect's items. Filtering after the search instead could leave no example."""
    if own := items.get(dialect):
        return own
    others = sorted(name for name, theirs in items.items() if theirs)
    fix = f"Add some, or choose one of {quoted(others)}." if others else "Add some first."
    raise IsoglossError(f'There are no {what} for "{dialect}".', fix)
