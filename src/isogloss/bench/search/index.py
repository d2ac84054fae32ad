"""A small engine that matches as Lucene does when set up as in docs/reference/exports.md."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from isogloss.formats.synonyms import Synonyms
from isogloss.text import Kind, clean, tokenize

Terms = tuple[str, ...]
#: The numbers of the documents that match a query.
Search = Callable[[Terms], set[int]]


def terms_of(text: str) -> Terms:
    """Split a text into lower-case terms. They are not folded, since to Lucene ß is not ss."""
    tokens = (token.text for token in tokenize(text) if token.kind is not Kind.PUNCTUATION)
    return tuple(clean(token).lower().strip("'") for token in tokens)


class Index:
    """A document matches when it has all the words of a query."""

    def __init__(self, documents: Iterable[str]) -> None:
        self.documents = [terms_of(document) for document in documents]
        self._postings: dict[str, set[int]] = {}
        for number, terms in enumerate(self.documents):
            for term in terms:
                self._postings.setdefault(term, set()).add(number)

    def exact(self, query: Terms) -> set[int]:
        return _in_all([self._postings.get(term, set()) for term in query])

    def fuzzy(self, most_edits: int) -> Search:
        """Elasticsearch's AUTO: no edit up to two letters, one up to five, then `most_edits`."""
        known = list(self._postings)

        @cache
        def near(term: str) -> set[int]:
            edits = min(most_edits, len(term) // 3)
            found = process.extract(
                term, known, scorer=OSA.distance, score_cutoff=edits, limit=None, processor=None
            )
            return {number for match, _, _ in found for number in self._postings[match]}

        return lambda query: _in_all([near(term) for term in query])

    def expanded(self, synonyms: Iterable[Synonyms]) -> Search:
        """Search with synonyms. The longest rule wins, and several words are a phrase."""
        analysed = cache(terms_of)
        rules: dict[Terms, set[Terms]] = defaultdict(set)
        for rule in synonyms:
            rules[analysed(rule.query)].update(map(analysed, rule.terms))

        def search(query: Terms) -> set[int]:
            parts = []
            while query:
                size = next((n for n in range(len(query), 1, -1) if query[:n] in rules), 1)
                phrases = rules.get(query[:size], {query[:size]})
                parts.append({number for phrase in phrases for number in self._phrase(phrase)})
                query = query[size:]
            return _in_all(parts)

        return search

    def _phrase(self, phrase: Terms) -> set[int]:
        found, size = self.exact(phrase), len(phrase)
        if size == 1:
            return found
        return {
            number
            for number in found
            for terms in [self.documents[number]]
            if any(terms[at : at + size] == phrase for at in range(len(terms)))
        }


def _in_all(sets: Sequence[set[int]]) -> set[int]:
    return set.intersection(*sets) if sets else set()
