"""Whether a typed word is a lemma of the standard, and which lemma may have been meant."""

from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from isogloss.dictionary.entries import accepted
from isogloss.languages.vocabulary import Vocabulary
from isogloss.runtime.options import MIN_CONFIDENCE
from isogloss.store import Database, labels, review_items
from isogloss.text import clean, fold

_MOST_SUGGESTIONS, _MOST_EDITS, _SEARCHED = 4, 2, 30_000


@dataclass(frozen=True, slots=True)
class LemmaCheck:
    #: Whether the workspace or the standard's word list has this lemma, with these capitals.
    known: bool
    #: For an unknown one: itself with other capitals, else its lemmas, else lemmas spelt like it.
    suggestions: list[str]


def check_lemma(database: Database, dialect: str, vocabulary: Vocabulary, word: str) -> LemmaCheck:
    word = " ".join(clean(word).split())
    key, mined = fold(word), review_items.lemmas(database, dialect)
    entries = accepted(labels.entries_of(database, dialect, word), MIN_CONFIDENCE)
    own = [lemma for lemma in (*mined, *(e.lemma for e in entries)) if fold(lemma) == key]
    own += _as_lemma(vocabulary, key)
    if word in own:
        return LemmaCheck(True, [])
    found = own or vocabulary.spelt_lemmas(word)
    if not found:
        spelt = {fold(lemma): [lemma] for lemma in mined}
        keys = [*spelt, *vocabulary.most_frequent(_SEARCHED)]
        near = process.extract(key, keys, scorer=OSA.distance, score_cutoff=_MOST_EDITS, limit=20)
        found = [one for k, _, _ in near for one in spelt.get(k) or _as_lemma(vocabulary, k)]
    return LemmaCheck(False, list(dict.fromkeys(found))[:_MOST_SUGGESTIONS])


def _as_lemma(vocabulary: Vocabulary, key: str) -> list[str]:
    """The spellings of a listed word, unless it is known to be no lemma."""
    if vocabulary.index(key) < 0 or (
        vocabulary.has_lemmas and key not in vocabulary.lemmas_of(key)
    ):
        return []
    return vocabulary.spellings_of(key) or [key]
