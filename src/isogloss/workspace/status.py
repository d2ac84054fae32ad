"""What a workspace holds."""

from dataclasses import dataclass

from isogloss.runtime.options import MIN_CONFIDENCE
from isogloss.store import (
    FORMAT_VERSION,
    Database,
    candidates,
    corpora,
    imports,
    label_counts,
    sentences,
    varieties,
    word_answers,
)
from isogloss.store.corpora import Corpus
from isogloss.store.imports import Import


@dataclass(frozen=True, slots=True)
class DialectStatus:
    name: str
    like: str | None
    corpus: Corpus | None
    lemmas: int
    candidates: int
    #: The number of pairs whose label comes from a "person", a "file" or a "model".
    labels: dict[str, int]
    #: Accepted at the default confidence.
    entries: int
    #: Distinct sentence pairs to learn from.
    pairs: int
    tuning_pairs: int
    transcripts: int
    #: Speakers' answers for words in their sentences.
    answers: int


@dataclass(frozen=True, slots=True)
class Status:
    format_version: int
    language: str
    corpus: Corpus | None
    dialects: list[DialectStatus]
    imports: list[Import]


def status_of(database: Database, language: str) -> Status:
    dialects = []
    for name, like in varieties.dialects(database).items():
        by_judge, accepted = label_counts.tally(database, name, MIN_CONFIDENCE)
        dialects.append(
            DialectStatus(
                name,
                like,
                corpora.corpus(database, name),
                *candidates.sizes(database, name),
                {kind: by_judge[kind] for kind in ("person", "file", "model")},
                accepted,
                len(sentences.pairs(database, name)),
                len(sentences.pairs(database, name, tuning=True)),
                len(sentences.transcripts(database, name)),
                len(word_answers.answers(database, name)),
            )
        )
    standard = corpora.corpus(database, varieties.STANDARD)
    return Status(FORMAT_VERSION, language, standard, dialects, imports.imports(database))
