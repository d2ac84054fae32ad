"""An utterance as rules read it: the user's own words, with a parse attached.

A word here is what stands between spaces, less the punctuation at its edges. It keeps its offsets
and knows its slot, so that an edit can be made in the original text. A language may cut a clitic
off a word or join two tokens, through the functions `clitic_at` and `continues_word`.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Self, TypeVar

from isogloss.formats.utterance import Utterance
from isogloss.text import Kind, clean, tokenize

_T = TypeVar("_T")
#: Given a word and the text after it, where in the word its clitic starts; 0 for none.
CliticAt = Callable[[str, str], int]
#: Given a text and a token's start and end, whether it is one word with the token before it.
ContinuesWord = Callable[[str, int, int], bool]


@dataclass(eq=False, slots=True)
class Word:
    """A word or a punctuation mark."""

    index: int
    #: As the user wrote it, at these offsets.
    text: str
    start: int
    end: int
    kind: Kind
    #: Cleaned, in lower case.
    lower: str
    #: As it is properly written inside a sentence; what the parser sees.
    form: str
    #: Whether it is the first word of a sentence.
    initial: bool = False
    #: The type of its slot, and that slot's place among the utterance's; empty and -1 for none.
    slot: str = ""
    slot_index: int = -1
    #: A slot starts or ends inside it, so no edit may touch it.
    locked: bool = False
    #: It is written onto the word before it, as the *'s* of *it's*.
    clitic: bool = False
    #: What a clitic becomes when it is parted from that word; empty if it leans on any other.
    alone: str = ""
    lemma: str = ""
    pos: str = ""
    tag: str = ""
    morph: Mapping[str, str] = field(default_factory=dict)
    dep: str = ""
    #: The index of its head; its own for a root.
    head: int = 0
    entity: str = ""


@dataclass(eq=False, slots=True)
class Sentence:
    """A whole utterance, which may hold several sentences.

    >>> sentence = Sentence.of(Utterance("Wir gehen nach Hause."))
    >>> [sentence.beside(word, 1).text for word in sentence.words(lower="nach")]
    ['Hause']
    """

    utterance: Utterance
    tokens: list[Word]
    _found: dict[object, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of(
        cls,
        utterance: Utterance,
        clitic_at: CliticAt | None = None,
        continues_word: ContinuesWord | None = None,
    ) -> Self:
        """Cut an utterance into words, which are not parsed yet."""
        tokens: list[Word] = []
        opening = True
        parts = _parts(utterance.text, clitic_at, continues_word)
        for index, (start, end, kind, clitic) in enumerate(parts):
            text = utterance.text[start:end]
            word = Word(index, text, start, end, kind, clean(text).lower(), clean(text), head=index)
            word.clitic = clitic
            if kind is not Kind.PUNCTUATION:
                word.initial, opening = opening, False
            elif text in "?!" or (text == "." and _ends_sentence(tokens)):
                opening = True
            for place, slot in enumerate(utterance.slots):
                if slot.start < end and start < slot.end:
                    word.locked |= word.slot_index >= 0 or start < slot.start or slot.end < end
                    word.slot, word.slot_index = slot.type, place
            tokens.append(word)
        return cls(utterance, tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def caseless(self) -> bool:
        """Whether the user wrote no capital at all, as speech recognisers do."""
        return self.utterance.text == self.utterance.text.lower()

    def words(self, *, lower: str | None = None) -> Iterator[Word]:
        """All words and marks in order, or only those whose lower-case form is `lower`."""
        return (word for word in self.tokens if lower is None or word.lower == lower)

    def beside(self, word: Word, offset: int) -> Word | None:
        """The word so many places to the right, or with a negative offset to the left."""
        index = word.index + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else None

    def head(self, word: Word) -> Word:
        return self.tokens[word.head]

    def children(self, word: Word) -> list[Word]:
        return [own for own in self.tokens if own.head == word.index and own is not word]

    def subtree(self, word: Word) -> list[Word]:
        """The word and all that depends on it, in order."""
        found, waiting = {word.index}, [word]
        while waiting:
            new = [own for own in self.children(waiting.pop()) if own.index not in found]
            found.update(own.index for own in new)
            waiting += new
        return [self.tokens[index] for index in sorted(found)]


def per_sentence(analysis: Callable[[Sentence], _T]) -> Callable[[Sentence], _T]:
    """Run an analysis once for each parsed sentence, however many rules ask for it."""

    @wraps(analysis)
    def remembered(sentence: Sentence) -> _T:
        if analysis not in sentence._found:
            sentence._found[analysis] = analysis(sentence)
        found: _T = sentence._found[analysis]
        return found

    return remembered


def _parts(
    text: str, clitic_at: CliticAt | None, continues_word: ContinuesWord | None
) -> Iterator[tuple[int, int, Kind, bool]]:
    for start, end, kind in _rejoined(text, continues_word):
        cut = clitic_at(text[start:end], text[end:]) if clitic_at and kind is Kind.WORD else 0
        if cut:
            yield start, start + cut, kind, False
        yield start + cut, end, kind, bool(cut)


def _rejoined(text: str, continues_word: ContinuesWord | None) -> list[tuple[int, int, Kind]]:
    spans: list[tuple[int, int, Kind]] = []
    for start, end, kind in _spans(text):
        if spans and continues_word and continues_word(text, start, end):
            start = spans.pop()[0]
        spans.append((start, end, kind))
    return spans


def _spans(text: str) -> Iterator[tuple[int, int, Kind]]:
    tokens = tokenize(text)
    at = 0
    while at < len(tokens):
        end = at + 1
        while end < len(tokens) and not re.search(
            r"\s", text[tokens[end - 1].end : tokens[end].start]
        ):
            end += 1
        chunk, at = tokens[at:end], end
        inner = [place for place, token in enumerate(chunk) if token.kind is not Kind.PUNCTUATION]
        first, last = (inner[0], inner[-1]) if inner else (len(chunk), len(chunk))
        yield from ((token.start, token.end, token.kind) for token in chunk[:first])
        if inner:
            plain = all(token.kind is not Kind.VERBATIM for token in chunk[first : last + 1])
            yield chunk[first].start, chunk[last].end, Kind.WORD if plain else Kind.VERBATIM
        yield from ((token.start, token.end, token.kind) for token in chunk[last + 1 :])


def _ends_sentence(before: list[Word]) -> bool:
    """A full stop after a number, a letter or a title such as Dr marks an abbreviation."""
    last = before[-1].text if before else ""
    return len(last) > (2 if last.istitle() else 1) and not last[-1].isdigit()
