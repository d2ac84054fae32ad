"""The words that the light model sees."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import regex

from isogloss.formats.utterance import Slot
from isogloss.text import fold, tokenize

_CHUNK = regex.compile(r"\S+")
# In scripts that are written without spaces, a slot may begin at any letter.
_UNSPACED = regex.compile(
    r"(?=[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}])\X"
)
_VOWELS = regex.compile(r"[aeiouy\p{M}]")
_REPEATS = regex.compile(r"(.)\1+")


@dataclass(frozen=True, slots=True)
class Words:
    written: tuple[str, ...]
    keys: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]


def words_of(text: str, slots: Iterable[Slot] = ()) -> Words:
    """Words and punctuation marks. A word is cut where one of `slots` begins or ends inside it."""
    spans = [
        (chunk.start() + start, chunk.start() + end)
        for chunk in _CHUNK.finditer(text)
        for start, end in _spans(chunk[0])
    ]
    if edges := [edge for slot in slots for edge in (slot.start, slot.end)]:
        spans = [piece for start, end in spans for piece in _cut(start, end, edges)]
    written = tuple(text[start:end] for start, end in spans)
    return Words(written, tuple(map(_key, written)), tuple(spans))


def grams(key: str, shortest: int, longest: int) -> list[str]:
    padded, sizes = f" {key} ", range(shortest, longest + 1)
    return [padded[at : at + size] for size in sizes for at in range(len(padded) - size + 1)]


@lru_cache(maxsize=50_000)
def skeleton(key: str) -> str:
    """Remove what spelling varies most: Latin vowels, combining marks and doubled letters."""
    return _REPEATS.sub(r"\1", _VOWELS.sub("", unicodedata.normalize("NFD", key)))


@lru_cache(maxsize=50_000)
def _spans(chunk: str) -> tuple[tuple[int, int], ...]:
    edges = [edge for letter in _UNSPACED.finditer(chunk) for edge in letter.span()]
    return tuple(span for token in tokenize(chunk) for span in _cut(token.start, token.end, edges))


@lru_cache(maxsize=50_000)
def _key(word: str) -> str:
    # CRFsuite takes C strings in UTF-8: no NUL, no lone surrogate.
    return fold(word).replace("\0", "?").encode(errors="replace").decode()


def _cut(start: int, end: int, edges: Iterable[int]) -> Iterable[tuple[int, int]]:
    return pairwise(sorted({start, end, *(edge for edge in edges if start < edge < end)}))
