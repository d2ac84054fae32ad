"""From the data about a dialect to its model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from isogloss.dialects.answers import Answer
from isogloss.dialects.builtin import Builtin, language_of, load_builtin
from isogloss.dialects.dialect import Dialect
from isogloss.dialects.known_words import KnownWords
from isogloss.dialects.spelling.model import SpellingModel
from isogloss.dialects.spelling.ngrams import LetterModel
from isogloss.dialects.spelling.self_training import Readings, learn_spelling
from isogloss.dialects.spelling.speller import Variety
from isogloss.dialects.word_alignment import align, respellings
from isogloss.formats.labels import WordPair
from isogloss.formats.sentence_pair import SentencePair
from isogloss.languages.counts import WordCounts
from isogloss.languages.standard import general_vocabulary
from isogloss.languages.vocabulary import Vocabulary

#: From this many distinct words on, the user's corpus gives the better letter model.
_ENOUGH_WORDS = 20_000


@dataclass(frozen=True, eq=False)
class Evidence:
    """What a dialect is learned from. Any part may be empty."""

    #: Only pairs that people or their files vouch for.
    pairs: Sequence[WordPair] = ()
    standard_counts: WordCounts = field(default_factory=WordCounts)
    dialect_counts: WordCounts = field(default_factory=WordCounts)
    #: The built-in dialect to start from.
    like: str | None = None
    sentence_pairs: Sequence[SentencePair] = ()
    transcripts: Sequence[str] = ()
    answers: Sequence[Answer] = ()


class Vocabularies(NamedTuple):
    standard: Vocabulary
    own: Vocabulary


def vocabularies_of(language: str, evidence: Evidence) -> Vocabularies:
    pairs = evidence.sentence_pairs
    standard_counts = evidence.standard_counts + WordCounts.of(pair.standard for pair in pairs)
    texts = [*(pair.dialect for pair in pairs), *evidence.transcripts]
    return Vocabularies(
        general_vocabulary(language).with_counts(standard_counts),
        Vocabulary.empty().with_counts(evidence.dialect_counts + WordCounts.of(texts)),
    )


def learn_dialect(
    name: str,
    language: str,
    evidence: Evidence,
    *,
    spelling: SpellingModel | None = None,
    vocabularies: Vocabularies | None = None,
    in_context: Callable[[Dialect], Readings] | None = None,
    seed: int = 0,
) -> Dialect:
    """Fit a dialect. `spelling` and `vocabularies` are earlier results for the same evidence.

    `in_context` reads the frequent words of its raw text with the dialect as learned so far.
    """
    listed, words = vocabularies or vocabularies_of(language, evidence)
    is_general = listed is general_vocabulary(language)
    standard = standard_variety(language) if is_general else Variety(listed)
    start = None
    if evidence.like is not None:
        start = from_builtin(load_builtin(evidence.like, language))
    is_few = len(words) < _ENOUGH_WORDS
    own = Variety(words, start.own.own_letters if start and is_few else None)
    dialect = Dialect(
        name, language, standard, own, SpellingModel.edit_distance(), KnownWords.of(evidence.pairs)
    )
    if start:
        counted = start.counted if is_few else Vocabulary.empty()
        dialect = replace(dialect, table=start.table, counted=counted, builtin=start.builtin)
    if spelling is None and start and not (evidence.pairs or evidence.answers or len(words)):
        spelling = start.spelling
    if spelling is None:
        answered = [WordPair(own.standard, own.word) for own in evidence.answers]
        spelling = learn_spelling(
            *(evidence.pairs, standard, own),
            linked=[*respellings(align(evidence.sentence_pairs)), *answered],
            start=start.spelling if start and start.own.own_letters else None,
            in_context=in_context and (lambda model: in_context(replace(dialect, spelling=model))),
            seed=seed,
        )
    return replace(dialect, spelling=spelling)


@cache
def standard_variety(language: str) -> Variety:
    """All dialects of a language share this one, and with it the trie of its words."""
    return Variety(general_vocabulary(language))


@cache
def from_builtin(builtin: Builtin) -> Dialect:
    """A built-in dialect with none of the user's data."""
    language = language_of(builtin.folder)
    spelling, words, letters = SpellingModel.edit_distance(), Vocabulary.empty(), None
    if arrays := builtin.part("words"):
        words = Vocabulary.from_arrays(arrays, "words")
        letters = LetterModel.from_arrays(arrays, "letters")
        spelling = SpellingModel.from_arrays(builtin.part("spelling"))
    return Dialect(
        *(builtin.name, language, standard_variety(language)),
        *(Variety(Vocabulary.empty(), letters), spelling, KnownWords.of([])),
        *(builtin.table, words, builtin),
    )
