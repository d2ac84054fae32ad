"""A corpus in pieces that can be worked on separately.

The cuts depend on the text alone, so that results are the same with any number of workers.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from isogloss.text import sentences

BATCH_CHARACTERS = 2_000_000


class Passage(NamedTuple):
    text: str
    #: Whether the file itself marks this as one sentence.
    is_sentence: bool = False

    def sentences(self) -> Iterable[str]:
        return [self.text] if self.is_sentence else sentences(self.text)


@dataclass(frozen=True, slots=True)
class Batch:
    number: int
    characters: int
    #: Two flat lists reach another process many times faster than one of passages.
    texts: list[str]
    is_sentence: list[bool]

    def sentences(self) -> Iterator[str]:
        for text, is_sentence in zip(self.texts, self.is_sentence, strict=True):
            yield from [text] if is_sentence else sentences(text)


def batched(passages: Iterable[Passage], characters: int = BATCH_CHARACTERS) -> Iterator[Batch]:
    number = size = 0
    texts: list[str] = []
    marks: list[bool] = []
    for text, is_sentence in passages:
        start = 0
        while start <= len(text):
            # A passage may hold many lines, and how many depends on how the file was read.
            cut = -1 if is_sentence else text.find("\n", start + characters - size - 1)
            end = len(text) if cut < 0 else cut
            texts.append(text[start:end])
            marks.append(is_sentence)
            size, start = size + end - start + 1, end + 1
            if size >= characters:
                yield Batch(number, size, texts, marks)
                number, size, texts, marks = number + 1, 0, [], []
    if texts:
        yield Batch(number, size, texts, marks)


def sentences_of(batches: Iterable[Batch]) -> Iterator[str]:
    return chain.from_iterable(batch.sentences() for batch in batches)
