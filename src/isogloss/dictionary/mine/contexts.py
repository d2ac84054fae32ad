"""Counting the dialect's words, and keeping the first few contexts of each.

Workers count batches of sentences, and their results are merged in the corpus's order. The contexts
are therefore the same for any number of workers.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Self

import numpy as np

from isogloss.dictionary.mine.tally import LONGEST_WORD, Counted, Tally
from isogloss.formats.batches import Batch
from isogloss.languages.counts import WordCounts
from isogloss.runtime.progress import step
from isogloss.runtime.workers import ALONE, Workers
from isogloss.store.corpora import Context
from isogloss.text.word_index import index_words

#: Characters on each side of a word in its context, as in Litschko et al.
CONTEXT_WIDTH = 50

#: A word's contexts are one string of UTF-8, which takes a third of the memory of `Context`s. Each
#: is the lengths of its two sides as characters, its text, and a byte that UTF-8 lacks.
_Packed = dict[str, bytes]
_END = b"\xff"


class Contexts(Mapping[str, list[Context]]):
    def __init__(self, packed: _Packed) -> None:
        self._packed = packed

    @classmethod
    def of_rows(cls, rows: Iterable[tuple[str, list[str]]]) -> Self:
        return cls({word: _joined(own) for word, own in rows})

    def rows(self) -> Iterator[tuple[str, list[str]]]:
        """Each word with its contexts, in a form that JSON can hold."""
        return ((word, _split(own)) for word, own in self._packed.items())

    def __getitem__(self, word: str) -> list[Context]:
        return [_unpacked(context) for context in _split(self._packed[word])]

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


def count_dialect(
    batches: Iterable[Batch], contexts: int, workers: Workers = ALONE
) -> tuple[WordCounts, Contexts]:
    """The word counts, and each spelling's first `contexts` distinct contexts."""
    tally = Tally()
    found: _Packed = {}
    with step("Counting the dialect's words") as advance:
        for own, by_word in workers.map(partial(count_dialect_batch, contexts=contexts), batches):
            tally.add(own)
            for word, more in by_word.items():
                if (kept := found.setdefault(word, more)).count(_END) < contexts and kept != more:
                    distinct = dict.fromkeys((kept + more).split(_END)[:-1])
                    found[word] = _END.join([*list(distinct)[:contexts], b""])
            advance(own.words)
    return tally.counts(), Contexts(found)


def count_dialect_batch(batch: Batch, contexts: int) -> tuple[Counted, _Packed]:
    index = index_words(list(batch.sentences()))
    sentences = index.sentence_numbers()
    lefts = np.maximum(index.starts - CONTEXT_WIDTH, index.bounds[sentences])
    rights = np.minimum(index.ends + CONTEXT_WIDTH, index.bounds[sentences + 1])
    found: dict[str, tuple[str, ...]] = {}
    # A view gives Python's own numbers, and only those that are asked for.
    left, start, end, right = (own.data for own in (lefts, index.starts, index.ends, rights))
    is_open = [len(form) <= LONGEST_WORD for form in index.forms]
    for at, number in enumerate(index.numbers.data):
        if is_open[number]:
            kept = found.setdefault(word := index.forms[number], ())
            sides = chr(start[at] - left[at]) + chr(right[at] - end[at])
            if len(kept) == contexts:
                is_open[number] = False
            elif (context := sides + index.text[left[at] : right[at]]) not in kept:
                found[word] = (*kept, context)
    return Counted.of(index), {word: _joined(own) for word, own in found.items()}


def _joined(contexts: Iterable[str]) -> bytes:
    return b"".join([context.encode(errors="surrogatepass") + _END for context in contexts])


def _split(packed: bytes) -> list[str]:
    return [context.decode(errors="surrogatepass") for context in packed.split(_END)[:-1]]


def _unpacked(context: str) -> Context:
    start, end = 2 + ord(context[0]), len(context) - ord(context[1])
    return Context(context[2:start], context[start:end], context[end:])
