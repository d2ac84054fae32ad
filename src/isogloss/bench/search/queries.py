"""Documents, and queries with the documents that they should find."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from isogloss.bench.search.index import Terms, terms_of
from isogloss.formats import Source, Table, read_lines
from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.table import read_table_or_lines
from isogloss.languages.vocabulary import Vocabulary
from isogloss.runtime.errors import IsoglossError
from isogloss.text import clean, fold, words

#: Nobody searches for the commonest words of a language, or for the "de" in a name.
_STOP_WORDS, _SHORTEST = 100, 3
#: A corpus may hold a sentence in part; this many words in a row give it away.
_RUN = 6
_HEADER = regex.compile(r"\W*query\W*[\t,;]|.*[\t,;]\W*query\W*([\t,;]|$)", regex.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Query:
    terms: Terms
    #: The documents that it should find; None where nobody has said.
    wanted: frozenset[int] | None = None
    #: Those, and any that are no mistake to find.
    allowed: frozenset[int] = frozenset()
    #: Queries of one group are drawn together for intervals.
    group: str = ""


def of_pairs(pairs: Sequence[SentencePair], standard: Vocabulary) -> list[Query]:
    """Make a query of each standard word, which should find the sentences that have it.

    Finding a sentence with another form of the word is no mistake.
    """
    by_word, by_lemma = defaultdict(set), defaultdict(set)
    for number, pair in enumerate(pairs):
        for word in words(pair.standard):
            by_word[clean(word).lower()].add(number)
            for lemma in _lemmas(word, standard):
                by_lemma[lemma].add(number)
    common = set(standard.most_frequent(_STOP_WORDS))
    return [
        Query(
            terms_of(word),
            frozenset(numbers),
            frozenset(numbers).union(*(by_lemma[lemma] for lemma in _lemmas(word, standard))),
            _lemmas(word, standard)[0],
        )
        for word, numbers in by_word.items()
        if len(word) >= _SHORTEST and fold(word) not in common
    ]


def _lemmas(word: str, standard: Vocabulary) -> list[str]:
    return standard.lemmas_of(fold(word)) or [fold(word)]


def read_documents(source: Source, encoding: str | None) -> list[str]:
    """Read one document a line. Empty lines stay, so a document's number is that of its line."""
    documents = list(read_lines(source, encoding=encoding))
    if not any(map(terms_of, documents)):
        raise IsoglossError("There are no documents.", "Write one on each line.", file=source)
    return documents


def read_queries(source: Source, documents: int, encoding: str | None) -> list[Query]:
    """Read one query a line, or a table of `query` and `document`, the lines to find."""
    content = read_table_or_lines(source, _has_header, encoding=encoding)
    if isinstance(content, Table):
        queries = _judged(content, documents)
    else:
        distinct = dict.fromkeys(filter(None, map(terms_of, content)))
        queries = [Query(terms, group=" ".join(terms)) for terms in distinct]
    if not queries:
        raise IsoglossError("There are no queries.", "Write one on each line.", file=source)
    return queries


def _has_header(lines: list[str]) -> bool:
    return bool(_HEADER.match(next((line for line in lines if line.strip()), "")))


def _judged(table: Table, documents: int) -> list[Query]:
    query, document = table.require("query", ""), table.require("document", "")
    wanted: dict[Terms, set[int]] = defaultdict(set)
    for row in table.rows:
        if not (terms := terms_of(row.cells[query])):
            raise IsoglossError(
                "The query has no word.", "Fill it in.", file=table.source, line=row.line
            )
        own = wanted[terms]
        for number in regex.findall(r"[^\s,;]+", row.cells[document]):
            if not (number.isdecimal() and len(number) < 12 and 1 <= int(number) <= documents):
                raise IsoglossError(
                    f'"{number}" is no document.',
                    f"Give the number of its line, from 1 to {documents}.",
                    file=table.source,
                    line=row.line,
                )
            own.add(int(number) - 1)
    return [Query(t, frozenset(own), frozenset(own), " ".join(t)) for t, own in wanted.items()]


class Overlap:
    """Whether a text repeats one of these sentences, or a run of its words."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._runs = {run for sentence in sentences for run in _runs(sentence)}
        self._sizes = {len(run) for run in self._runs}

    def __contains__(self, text: str) -> bool:
        own = tuple(words(fold(text)))
        return any(own[at : at + n] in self._runs for n in self._sizes for at in range(len(own)))


def _runs(sentence: str) -> list[Terms]:
    own = tuple(words(fold(sentence)))
    return [own[at : at + _RUN] for at in range(max(len(own) - _RUN, 0) + 1)] if own else []
