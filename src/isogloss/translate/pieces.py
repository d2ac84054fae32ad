"""Cutting a text into sentences of pieces: words, clitics, and the gaps between them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import regex

from isogloss.text import clean, fold, is_capitalised, sentence_spans, tokenize
from isogloss.text.lines import PAUSE, QUESTION, STOP, VERBATIM, gap
from isogloss.text.tokens import word_spans
from isogloss.text.unicode import APOSTROPHES
from isogloss.translate.phrases import Phrases
from isogloss.translate.results import Reason
from isogloss.translate.verbatim import masked

#: As the reason of a source that is no word.
GAP = "gap"
#: After these marks a capital may only be the start of a quotation or a new thought.
_OPENERS = frozenset(':"„“«»‚')
#: A longer run of words without a sentence's end is cut, which bounds the search's memory.
_LONGEST_SENTENCE = 200
#: A lone word in capitals with fewer letters than this is taken for an abbreviation.
_SHORTEST_SHOUT = 5
_REMEMBERED = 1 << 16
#: One letter, or one syllable of a South Asian script, with a full stop that ends no sentence.
#: Or a capitalised word of two letters with a full stop and a name, as in "Dr. Lang".
_INITIAL = regex.compile(
    r"\X\.(?:\s?\X\.|\s?[\d\p{Ll}\p{Lo}])|\p{Lu}\.|(?<=\b\X\.\s?)\X\."
    r"|\p{Lu}[b-df-hj-np-tv-xz]\.\s\p{Lu}"
)
#: What may be a clitic without its apostrophe, before a word with a capital.
_JOINED = regex.compile(r"\p{Ll}{1,2}(?=\p{Lu}\p{Ll}{2})")


class Source(NamedTuple):
    """What is to be read: a word, a phrase or a gap's symbol."""

    #: Cleaned; in lower case where not `cased`.
    text: str
    key: str
    #: False where the case says nothing, as at the start of a sentence.
    cased: bool = True
    #: The reason, where it is settled that the text stays.
    fixed: str | None = None


class Piece(NamedTuple):
    start: int
    end: int
    source: Source


class Case(Enum):
    """How a whole sentence is written."""

    USUAL = auto()
    LOWER = auto()
    UPPER = auto()
    TITLE = auto()


class Sentence(NamedTuple):
    start: int
    end: int
    #: At least one word, and last a gap.
    pieces: list[Piece]
    case: Case


@lru_cache(_REMEMBERED)
def source_of(word: str, cased: bool = True) -> Source:
    """A long word in capitals is an ordinary word, and its case says nothing."""
    text = clean(word)
    cased = cased and not (len(text) >= _SHORTEST_SHOUT and in_capitals(text))
    return Source(text if cased else text.lower(), fold(text), cased)


def in_capitals(word: str) -> bool:
    """Letters whose capital is two letters are often left small among capitals."""
    letters = [letter for letter in word if letter.isalpha() and len(letter.upper()) == 1]
    return len(letters) > 1 and all(map(str.isupper, letters))


def as_written(text: str, written: str, source: Source, case: Case = Case.USUAL) -> str:
    """A reading with the capitals that the word as `written` has for its place or for emphasis."""
    if text == written:
        return text
    if case is Case.UPPER or (not source.cased and in_capitals(written)):
        text = text.upper()
    elif not source.cased and is_capitalised(written):
        words = text.split(" ", -1 if case is Case.TITLE else 0)
        text = " ".join(word[:1].title() + word[1:] for word in words)
    plain = clean(written)
    # A word that stays may gain a noun's capital, and its writer's other capitals are no fault.
    is_same = len(text) == len(plain) and fold(text) == source.key
    stays = is_same and (is_capitalised(plain) or not text[1:].islower())
    return written if stays or text == plain else text


_GAPS = {symbol: Source(symbol, symbol, True, GAP) for symbol in (STOP, QUESTION, PAUSE, VERBATIM)}
OPENING = _GAPS[STOP]


class Cutter:
    def __init__(self, keep: Iterable[str], listed: Collection[str]) -> None:
        """`listed` holds the folded words that have a translation, with the clitics among them."""
        self.keep, self._listed = Phrases(keep), listed

    def sentences(self, text: str) -> list[Sentence]:
        text, found = masked(text), []
        kept = self._kept(text)
        spans, at = word_spans(text), 0
        for start, end in sentence_spans(text):
            first = at
            while at < len(spans) and spans[at][0] < end:
                at += 1
            for part in range(first, at, _LONGEST_SENTENCE):
                last = min(part + _LONGEST_SENTENCE, at)
                left = start if part == first else spans[part][0]
                right = max(end, spans[last - 1][1]) if last == at else spans[last][0]
                found.append(self._sentence(text, left, right, spans[part:last], kept))
        return found

    def _kept(self, text: str) -> dict[int, int]:
        """For each token of a kept phrase, by its start: the phrase's end."""
        tokens = tokenize(text) if self.keep else []
        kept: dict[int, int] = {}
        keys = [fold(token.text) for token in tokens]
        for at in range(len(tokens)):
            own = tokens[at : at + self.keep.at(keys, at)[0]]
            kept |= {token.start: own[-1].end for token in own}
        return kept

    def _sentence(
        self, text: str, start: int, end: int, spans: list[tuple[int, int]], kept: dict[int, int]
    ) -> Sentence:
        case = _case_of([text[left:right] for left, right in spans])
        pieces: list[Piece] = []
        done = start
        for left, right in spans:
            if left < done:
                continue
            opens = not pieces
            if pieces and (between := text[done:left]) != " ":
                opens = not _OPENERS.isdisjoint(between)
                if symbol := gap(between):
                    pieces.append(Piece(done, left, _GAPS[symbol]))
            done = kept.get(left, right)
            word = text[left:done]
            cased = case is Case.USUAL and not (opens and is_capitalised(word))
            source = source_of(word, cased)
            if left in kept:
                pieces.append(Piece(left, done, source._replace(fixed=Reason.KEEP)))
            elif text[right : right + 1] == "." and _INITIAL.match(text, left):
                pieces.append(Piece(left, right, source._replace(fixed=Reason.NAME)))
            elif "'" in source.key and source.key not in self._listed:
                pieces += self._split(word, left, cased, case)
            elif (joined := _JOINED.match(word)) and f"{joined[0]}'" in self._listed:
                cut = left + joined.end()
                pieces.append(Piece(left, cut, source_of(f"{joined[0]}'")))
                pieces.append(Piece(cut, right, source_of(text[cut:right])))
            else:
                pieces.append(Piece(left, right, source))
        last = _GAPS[QUESTION if gap(text[done:end]) == QUESTION else STOP]
        return Sentence(start, max(end, done), [*pieces, Piece(done, done, last)], case)

    def _split(self, word: str, start: int, cased: bool, case: Case) -> Iterator[Piece]:
        """Take a listed clitic off the start or the end of a word."""
        marks = [at for at, letter in enumerate(word[1:-1], 1) if letter in APOSTROPHES]
        cut = 0
        if marks and fold(word[: marks[0] + 1]) in self._listed:
            cut = marks[0] + 1
        elif marks and (not cased or word.islower()) and fold(word[marks[-1] :]) in self._listed:
            # After a capitalised word inside a sentence it is more often a name's ending.
            cut = len(word[: marks[-1]].rstrip("\u2060"))
        for left, right in ((0, cut), (cut, len(word))):
            if part := word[left:right]:
                source = source_of(part, case is Case.USUAL if left else cased)
                fixed = Reason.KEEP if self.keep and source.text in self.keep else None
                yield Piece(start + left, start + right, source._replace(fixed=fixed))


def _case_of(words: Sequence[str]) -> Case:
    joined = " ".join(words)
    if joined.islower():
        return Case.LOWER
    if len(words) > 1 and joined.replace("ß", "").isupper():
        return Case.UPPER
    return Case.TITLE if len(words) > 3 and all(map(is_capitalised, words)) else Case.USUAL
