"""What a slot holds, judged by the words in its type's name, such as ``fromloc.city_name``.

The words are the ``slot_words`` of every language's ``language.json``. An aspect word turns a thing
into something said about it, so ``movie_type`` holds no title.
"""

import re
from functools import cache

from isogloss.formats.language_json import known_languages


@cache
def is_title(slot_type: str) -> bool:
    """Whether it holds the name of a work or a business, which no speaker would reword."""
    parts = _parts(slot_type)
    if parts & _words("aspect") or parts & _words("person"):
        return False
    return bool(parts & _words("title") or ("name" in parts and parts & _words("named_work")))


@cache
def is_person(slot_type: str) -> bool:
    parts = _parts(slot_type)
    named = parts <= {"name", "first", "last", "full", "user"} and "name" in parts
    return named or (
        bool(parts & _words("person")) and not parts & (_words("aspect") | {"number", "count"})
    )


@cache
def is_place(slot_type: str) -> bool:
    parts = _parts(slot_type)
    return bool(parts & _words("place")) and not parts & _words("aspect")


@cache
def is_time(slot_type: str) -> bool:
    return bool(_parts(slot_type) & _words("time"))


@cache
def _words(kind: str) -> frozenset[str]:
    known = known_languages().values()
    return frozenset(word.lower() for own in known for word in own.slot_words.get(kind, ()))


def _parts(slot_type: str) -> set[str]:
    return {part.lower() for part in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", slot_type)}
