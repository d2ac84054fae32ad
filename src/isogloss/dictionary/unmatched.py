"""Frequent dialect words that the dictionary does not explain.

Mining starts from the standard's lemmas, so it misses dialect words that resemble none. They are
found here by taking the corpus's commonest words and leaving out accepted variants and standard
words. A word that is spelt like a standard one still counts as the dialect's own if the dialect
uses it far more often.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from isogloss.dialects import Dialect
from isogloss.dialects.spelling.speller import Query
from isogloss.dictionary.entries import accepted
from isogloss.store import Database, corpora, labels
from isogloss.store.corpora import Context
from isogloss.text import fold

#: A word that the dialect uses this many times as often as the standard does is its own.
_OVERUSE = 20
#: A topic explains such overuse of a word that a dictionary lists, unless it is this frequent.
_FUNCTION_WORD = 1e-3
_GUESSES = 5


@dataclass(frozen=True, slots=True)
class Unmatched:
    word: str
    frequency: int
    #: The spelling model's best standard word, where that is another word; often wrong here.
    guess: str
    contexts: tuple[Context, ...]


def find_unmatched(
    database: Database, dialect: Dialect, limit: int, min_confidence: float
) -> list[Unmatched]:
    counts = unmatched_words(database, dialect, limit, min_confidence)
    guesses = [found[0] for found in dialect.standardise([Query(word) for word in counts])]
    return [
        Unmatched(
            word,
            count,
            guess.text if guess.key != fold(word) else "",
            corpora.contexts(database, dialect.name, word),
        )
        for (word, count), guess in zip(counts.items(), guesses, strict=True)
    ]


def unmatched_words(
    database: Database, dialect: Dialect, limit: int, min_confidence: float
) -> dict[str, int]:
    """Return the unmatched words with their frequencies, commonest first."""
    entries = accepted(
        labels.entries_in_pages(database, dialect.name, min_confidence), min_confidence
    )
    matched = {fold(entry.variant) for entry in entries}
    counts: Counter[str] = Counter()
    for word, count in corpora.counts(database, dialect.name).occurrences.items():
        counts[fold(word)] += count
    total = counts.total()
    keys = (
        key
        for key, count in counts.most_common()
        if key not in matched and not _is_standard(key, count / total, dialect)
    )
    return {dialect.own.vocabulary.usual_spelling(key): counts[key] for key in islice(keys, limit)}


def suggest_lemmas(words: Sequence[str], dialect: Dialect) -> list[list[str]]:
    """For each word, the lemmas of the standard words that it may spell, best first."""
    vocabulary, suggested = dialect.standard.vocabulary, []
    for word, guesses in zip(words, dialect.standardise([Query(w) for w in words]), strict=True):
        lemmas: dict[str, str] = {}
        for guess in (found for found in guesses[:_GUESSES] if found.key != fold(word)):
            for key in sorted(vocabulary.lemmas_of(guess.key)) or [guess.key]:
                spelt = guess.text if key == guess.key else vocabulary.usual_spelling(key)
                lemmas.setdefault(key, spelt)
        suggested.append(list(lemmas.values())[:_GUESSES])
    return suggested


def _is_standard(key: str, share: float, dialect: Dialect) -> bool:
    vocabulary = dialect.standard.vocabulary
    if share < _OVERUSE * vocabulary.frequency(key):
        return True
    return bool(vocabulary.lemmas_of(key)) and share < _FUNCTION_WORD
