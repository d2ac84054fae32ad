"""Words of other languages: titles inside a sentence, and whole sentences.

A language's `language.json` lists under ``foreign`` those that turn up in its users' text. Titles
are looked for in the first of them alone, since short dialect words are words of many languages.
"""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache

from isogloss.dialects import Dialect
from isogloss.formats.language_json import language_data
from isogloss.languages.standard import common_words
from isogloss.translate.pieces import Piece

#: How many times as frequent as at home a word must be to be foreign, and to fit in.
_FOREIGN, _FITS = 6.0, 0.5
#: A foreign word this frequent is a function word, which does not end a title.
_FUNCTION_WORD = 2e-3
#: A word with a translation is taken for a foreign one only if that is this frequent.
_COMMON = 5e-4
#: Stands for the frequency of a word that a short list lacks.
RARE = 5e-7
#: So many of a language's words are needed to find its titles, and its sentences.
_TITLES, _SENTENCES = 30_000, 4_000
_REMEMBERED = 1 << 14


class _Origin(Enum):
    NATIVE = auto()
    EITHER = auto()
    FOREIGN = auto()
    FOREIGN_FUNCTION_WORD = auto()


class Foreign:
    def __init__(self, dialect: Dialect, is_translated: Callable[[str], bool]) -> None:
        """`is_translated` says whether a folded word is known to have a translation."""
        self._dialect, self._is_translated = dialect, is_translated
        codes = language_data(dialect.language).foreign
        self.lists = [
            common_words(code, _TITLES if code == codes[0] else _SENTENCES) for code in codes
        ]
        self._origin = lru_cache(_REMEMBERED)(self._origin_of)

    def titles(self, pieces: Sequence[Piece]) -> set[int]:
        """The places from one foreign word to another, with no native word between them."""
        found: set[int] = set()
        first, leads_on = None, False
        for at, piece in enumerate(pieces if self.lists else ()):
            origin = self._origin(piece.source.key)
            if origin is _Origin.NATIVE:
                first = None
            elif first is None:
                first = None if origin is _Origin.EITHER else at
            elif origin is not _Origin.EITHER or leads_on:
                found.update(range(first, at + 1))
                first = at
            leads_on = origin is _Origin.FOREIGN_FUNCTION_WORD
        return found

    def excess(self, key: str) -> float:
        """The log of how much more frequent a word is abroad, counted from `_FITS`."""
        abroad = self.lists[0].get(key, 0.0) if self.lists else 0.0
        return min(math.log1p(abroad / (_FITS * self._at_home(key) + RARE)), 4.0) if abroad else 0.0

    def _at_home(self, key: str) -> float:
        dialect = self._dialect
        return max(own.vocabulary.frequency(key) for own in (dialect.standard, dialect.own))

    def _origin_of(self, key: str) -> _Origin:
        abroad = self.lists[0].get(key, 0.0)
        if not abroad or abroad <= _FITS * self._dialect.standard.vocabulary.frequency(key):
            return _Origin.NATIVE
        if self._is_translated(key):
            return _Origin.EITHER if abroad >= _COMMON else _Origin.NATIVE
        if abroad < _FOREIGN * self._at_home(key):
            return _Origin.EITHER
        return _Origin.FOREIGN_FUNCTION_WORD if abroad >= _FUNCTION_WORD else _Origin.FOREIGN
