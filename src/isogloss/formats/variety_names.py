"""The names and codes under which files and people know a language or a dialect."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import regex

from isogloss.formats.language_json import TABLE_WORDS, known_languages
from isogloss.text import fold


@dataclass(frozen=True, slots=True)
class Names:
    """Each folded name or code, with the code that it stands for."""

    languages: dict[str, str]
    dialects: dict[str, str]
    #: Words for "standard language" and "dialect" in the known languages.
    standard_words: list[str]
    dialect_words: list[str]
    #: The first name that is listed for each dialect's code.
    usual: dict[str, str]
    #: By language, the articles of the standard and of its dialects.
    articles: dict[str, list[str]]


@cache
def known_names() -> Names:
    known = known_languages()
    languages = {code: own.names for code, own in known.items()}
    dialects = {code: names for own in known.values() for code, names in own.dialects.items()}
    return Names(
        _codes_by_phrase(languages),
        _codes_by_phrase(dialects),
        _words_of("standard"),
        _words_of("dialect"),
        {code: names[0] for code, names in dialects.items()},
        {code: own.articles for code, own in known.items()},
    )


@cache
def table_words() -> dict[str, frozenset[str]]:
    """Folded words that people use in headers and as verdicts, by their kind."""
    return {kind: frozenset(map(fold, _words_of(kind))) for kind in TABLE_WORDS}


def _words_of(kind: str) -> list[str]:
    return [word for own in known_languages().values() for word in own.table_words.get(kind, ())]


def _codes_by_phrase(names: dict[str, list[str]]) -> dict[str, str]:
    return {phrase_of(name): code for code, own in names.items() for name in [code, *own]}


def phrase_of(header: str, without: Iterable[str] = ()) -> str:
    """``Bangla_Speech`` without ``speech`` is ``bangla``."""
    dropped = set(without)
    return " ".join(
        w for w in regex.findall(r"[\p{L}\p{M}\p{N}]+", fold(header)) if w not in dropped
    )


def aliases(name: str | None, codes: dict[str, str]) -> set[str]:
    if not name:
        return set()
    phrase = phrase_of(name)
    code = codes.get(phrase)
    return {phrase, *(alias for alias, other in codes.items() if other == code)}


def dialect_key(name: str) -> str:
    """One key for all the known names and spellings of a dialect."""
    phrase = phrase_of(name)
    return known_names().dialects.get(phrase, phrase)


def same_dialect(name: str, known: Iterable[str]) -> str | None:
    """The one of the `known` names that stands for the same dialect."""
    same = [other for other in known if dialect_key(other) == dialect_key(name)]
    return name.lower() if name.lower() in same else next(iter(same), None)


def usual_name(name: str) -> str:
    """What to call a dialect that a file spells so. A code stays a code."""
    key = dialect_key(name)
    return name if key == phrase_of(name) else known_names().usual[key]
