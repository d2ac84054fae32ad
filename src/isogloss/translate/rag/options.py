"""A translator that prompts an LLM with a workspace's examples."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from isogloss.llm import Client
from isogloss.retrieval import Retriever, pair_retriever, transcript_retriever
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import (
    CONCURRENCY,
    EXAMPLES,
    MAX_PROMPT,
    TIMEOUT,
    Method,
    Preset,
    choose,
)
from isogloss.store import Database, sentences
from isogloss.store.answers import AnswerCache
from isogloss.store.fits import Indexes
from isogloss.translate import Translator
from isogloss.translate.rag import LlmTranslator


@dataclass(frozen=True, slots=True, kw_only=True)
class LlmOptions:
    #: None takes pairs where the dialect has any, else transcripts, else no examples.
    method: str | None = None
    examples: int = EXAMPLES
    #: "paper" is the published method: it switches off the next three.
    preset: str = Preset.ISOGLOSS
    coverage: bool = True
    draft: bool = True
    glossary: bool = True
    deep_search: bool = False
    embedder: str | None = None
    #: Keeps a sentence out of its own examples, as a test needs.
    exclude_exact: bool = False
    max_prompt: int = MAX_PROMPT
    #: None follows the line's length, with room on top for a model that thinks.
    max_tokens: int | None = None
    #: Sent as it is, such as "none", "low" or "high". None leaves it to the server.
    reasoning_effort: str | None = None
    #: By default OPENAI_BASE_URL.
    base_url: str | None = None
    concurrency: int = CONCURRENCY
    timeout: float = TIMEOUT


class ServerOptions(Protocol):
    @property
    def base_url(self) -> str | None: ...
    @property
    def concurrency(self) -> int: ...
    @property
    def timeout(self) -> float: ...
    @property
    def reasoning_effort(self) -> str | None: ...


def connect(database: Database, model: str | None, options: ServerOptions) -> Client | None:
    if model is None:
        return None
    return Client(
        model,
        base_url=options.base_url,
        cache=None if database.frozen else AnswerCache(database),
        concurrency=options.concurrency,
        timeout=options.timeout,
        reasoning_effort=options.reasoning_effort,
    )


def llm_translator(
    database: Database,
    answers: Database,
    language: str,
    dialect: str,
    model: str | None,
    options: LlmOptions,
    local: Callable[[], Translator],
    *,
    to_standard: bool,
    keep: Iterable[str],
) -> LlmTranslator:
    ours = choose(Preset, options.preset, "a preset") is Preset.ISOGLOSS
    client = connect(answers, model, options)
    retriever = _retriever(database, dialect, options, to_standard)
    # Zero-shot is the baseline: the model gets no help at all.
    helped = ours and options.method != Method.ZERO_SHOT and (options.draft or options.glossary)
    return LlmTranslator(
        client,
        language=language,
        dialect=dialect,
        to_standard=to_standard,
        retriever=retriever,
        examples=options.examples,
        local=local() if helped else None,
        draft=helped and options.draft,
        glossary=helped and options.glossary,
        keep=keep,
        max_prompt=options.max_prompt,
        max_tokens=options.max_tokens,
    )


def _retriever(
    database: Database, dialect: str, options: LlmOptions, to_standard: bool
) -> Retriever | None:
    method = None if options.method is None else choose(Method, options.method, "a method")
    if method is Method.LOCAL:
        raise IsoglossError("The method local uses no LLM.", "Leave out --method or --llm.")
    pairs = sentences.pairs(database, dialect)
    if method is Method.PAIRS or (method is None and pairs):
        return pair_retriever(
            {dialect: pairs},
            dialect,
            to_standard=to_standard,
            preset=options.preset,
            coverage=options.coverage,
            deep_search=options.deep_search,
            embedder=options.embedder,
            store=Indexes(database, dialect),
            exclude_exact=options.exclude_exact,
        )
    transcripts = sentences.transcripts(database, dialect)
    if method is Method.TRANSCRIPTS or (method is None and transcripts):
        return transcript_retriever(
            {dialect: transcripts},
            dialect,
            preset=options.preset,
            coverage=options.coverage,
            embedder=options.embedder,
            store=Indexes(database, dialect),
            exclude_exact=options.exclude_exact,
        )
    return None
