"""Which dialect spellings a search for a standard word should also look for.

A search for a lemma, or for a common form of it, is expanded with the lemma's variants. A variant
that is itself a common standard word is left out, since it would flood the results with that other
word.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from isogloss.languages.vocabulary import Vocabulary
from isogloss.store.labels import Entry
from isogloss.text import fold

#: Shares of running text: from which a standard word is common, and a form worth a rule.
_COMMON, _SOUGHT = 1e-5, 1e-6
#: A common variant floods a search once the standard uses it this often for each use of the lemma.
_FLOOD = 0.25
_MOST_FORMS = 12


@dataclass(frozen=True, slots=True)
class Expansion:
    lemma: str
    #: The lemma's other standard forms, which people search for as well.
    forms: list[str]
    entries: list[Entry]
    #: Variants that would find mostly another word.
    flooding: list[Entry]


def expansions(entries: Sequence[Entry], standard: Vocabulary) -> Iterator[Expansion]:
    """Yield one expansion for each lemma, in the order of the entries."""
    by_lemma = defaultdict(list)
    for entry in entries:
        if _is_searchable(entry.lemma) and _is_searchable(entry.variant):
            by_lemma[entry.lemma].append(entry)
    headwords = {fold(lemma) for lemma in by_lemma}
    for lemma, own in by_lemma.items():
        key = fold(lemma)
        forms = standard.forms_of(key)
        family = {key, *forms}
        uses = sum(map(standard.frequency, family))
        kept: list[Entry] = []
        flooding: list[Entry] = []
        for entry in own:
            # Search engines drop an apostrophe at a word's edge.
            variant = fold(entry.variant).strip("'")
            if len(standard):
                floods = standard.frequency(variant) >= max(_COMMON, _FLOOD * uses)
            else:
                floods = variant in headwords
            (flooding if floods and variant not in family else kept).append(entry)
        sought = [form for form in forms[:_MOST_FORMS] if standard.frequency(form) >= _SOUGHT]
        spelt = [standard.usual_spelling(form) for form in sought]
        yield Expansion(lemma, spelt, kept, flooding)


def _is_searchable(term: str) -> bool:
    """Lucene refuses the whole file if its tokenizer leaves nothing of one term."""
    return any(character.isalpha() or character.isdecimal() for character in term)
