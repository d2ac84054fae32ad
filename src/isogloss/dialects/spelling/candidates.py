"""The words that a word may stand for: listed ones, compounds and new spellings.

A beam search through the vocabulary gives the near words and compounds. The lemmas of the best of
them are added, because a dictionary entry is often what is wanted. So are a few spellings that the
edit model makes up, for words that no list has, and the word itself, which may need no change.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from isogloss.dialects.spelling.edits import EditModel
from isogloss.dialects.spelling.letter_case import spell
from isogloss.dialects.spelling.search import Match, generate, search
from isogloss.dialects.spelling.trie import Trie
from isogloss.languages.vocabulary import Vocabulary
from isogloss.text import clean, fold

#: The lemmas of this many of the best matches are candidates too.
_LEMMATISED = 3
#: A vocabulary of this size lacks few words, so fewer new spellings are tried.
_LARGE = 100_000


class Query(NamedTuple):
    word: str
    #: False where the word's case says nothing, as at the start of a sentence.
    cased: bool = True
    #: Folded words to rank even if the search does not find them.
    also: Sequence[str] = ()


class Effort(NamedTuple):
    """How widely to search."""

    beam: int = 64
    #: The search hands on at most this many words, none further than `margin` from the best.
    shortlist: int = 10
    margin: float = 11.0
    #: How many new spellings to try beside a large vocabulary.
    invented: int = 3


USUAL = Effort()
#: For single words, where nothing but the search can find a distant answer.
WIDE = Effort(beam=128, shortlist=20, margin=16.0)


class Candidates(NamedTuple):
    """Parallel lists. Query `i` has the rows from ``starts[i]`` up to ``starts[i + 1]``."""

    starts: list[int]
    #: The query's folded word.
    sources: list[str]
    keys: list[str]
    texts: list[str]
    #: Places in the vocabulary: one, several for a compound, or none for a new spelling.
    parts: list[tuple[int, ...]]


def find_candidates(
    queries: Sequence[Query], edits: EditModel, vocabulary: Vocabulary, trie: Trie, effort: Effort
) -> Candidates:
    """The candidates of every query. The word itself is always among them."""
    keys = [fold(query.word) for query in queries]
    listed = search(
        edits,
        trie,
        keys,
        count=effort.shortlist,
        beam=effort.beam,
        margin=effort.margin,
        compounds=True,
    )
    invented = generate(edits, keys, count=effort.invented if len(vocabulary) > _LARGE else 8)
    found = Candidates([0], [], [], [], [])
    for query, key, matches, new in zip(queries, keys, listed, invented, strict=True):
        word = clean(query.word)
        others = (key, *query.also, *_lemmas(matches, vocabulary), *new)
        options = _options(matches, others, vocabulary) if key else {key: ()}
        found.sources.extend([key] * len(options))
        found.keys.extend(options)
        found.parts.extend(options.values())
        found.texts.extend(
            [
                spell(other, parts, vocabulary, word, other == key)
                for other, parts in options.items()
            ]
        )
        found.starts.append(len(found.keys))
    return found


def _lemmas(matches: Sequence[Match], vocabulary: Vocabulary) -> list[str]:
    whole = [match.parts[0] for match in matches[:_LEMMATISED] if len(match.parts) == 1]
    return [lemma for place in whole for lemma in vocabulary.lemmas[place].split("\t") if lemma]


def _options(
    matches: Iterable[Match], others: Iterable[str], vocabulary: Vocabulary
) -> dict[str, tuple[int, ...]]:
    """Each distinct candidate with its parts. A listed word is never read as a compound."""
    options: dict[str, tuple[int, ...]] = {}
    for parts, _ in matches:
        if len(parts) == 1:
            options[vocabulary.keys[parts[0]]] = parts
        else:
            key = "".join([vocabulary.keys[part] for part in parts])
            place = vocabulary.index(key)
            options.setdefault(key, (place,) if place >= 0 else parts)
    for key in others:
        if key not in options:
            place = vocabulary.index(key)
            options[key] = (place,) if place >= 0 else ()
    return options
