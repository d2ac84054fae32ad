"""What each language's ``language.json`` says. docs/reference/extending.md lists its keys.

Shared code knows no language, so it reads names and stock phrases from these files. A table or a
chat may be headed in any language, whatever the language of its text, so the readers of files use
the words of all languages together. A file in the user's data folder adds to the packaged one.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import regex

from isogloss.runtime.errors import IsoglossError, quoted, reason_of
from isogloss.runtime.folders import language_folders

#: The kinds that the keys with a fixed set of them may have. Of tiers, the first match counts.
TABLE_WORDS = (
    *("standard", "dialect", "sides", "numbers", "other", "placeholders"),
    *("yes", "no", "right", "wrong", "verdict"),
    *("remarks", "negations", "approving remarks", "rejecting remarks", "no answer", "or"),
)
TIER_ROLES = ("annotation", "words", "speech", "language", "speakers")
_KINDS = {
    "table_words": TABLE_WORDS,
    "tier_names": TIER_ROLES,
    "prompt_headings": ("examples", "pair", "word", "context", "choices"),
    "answer_words": ("answer", "is", "cues", "yes", "inflected", "no"),
    "slot_words": ("title", "named_work", "person", "place", "time", "aspect"),
}
_SHAPES = {
    str: "a text",
    int: "a whole number other than 0",
    list[str]: "a list of texts",
    dict[str, str]: "an object whose values are texts",
    dict[str, list[str]]: "an object whose values are lists of texts",
}
_FIX = 'See "A language" in docs/reference/extending.md.'


@dataclass(frozen=True, slots=True)
class LanguageData:
    #: The first name of a language or a dialect is its usual one in English.
    names: list[str] = field(default_factory=list)
    dialects: dict[str, list[str]] = field(default_factory=dict)
    spacy_model: str = ""
    #: The languages whose words and sentences turn up in this one's text, the commonest first.
    foreign: list[str] = field(default_factory=list)
    articles: list[str] = field(default_factory=list)
    table_words: dict[str, list[str]] = field(default_factory=dict)
    tier_names: dict[str, list[str]] = field(default_factory=dict)
    chat_notices: list[str] = field(default_factory=list)
    prompt_headings: dict[str, str] = field(default_factory=dict)
    prompt_names: dict[str, str] = field(default_factory=dict)
    answer_words: dict[str, list[str]] = field(default_factory=dict)
    slot_words: dict[str, list[str]] = field(default_factory=dict)


@cache
def known_languages() -> dict[str, LanguageData]:
    """Every language that has a folder, by its code."""
    found: dict[str, Any] = {}
    for folder in language_folders():
        file = folder / "language.json"
        found = _joined(found, {folder.name: _read(file) if file.is_file() else {}})
    return {code: LanguageData(**values) for code, values in found.items()}


def language_data(code: str) -> LanguageData:
    """Empty for a language that has no folder."""
    return known_languages().get(code, LanguageData())


def _joined(old: Any, new: Any) -> Any:
    if isinstance(old, dict):
        return old | {key: _joined(old.get(key), value) for key, value in new.items()}
    return old + new if isinstance(old, list) else new


def _read(file: Path) -> dict[str, Any]:
    try:
        values = json.loads(file.read_bytes())
    except (OSError, ValueError) as error:
        cause = f"The file cannot be read as JSON ({reason_of(error)})."
        raise IsoglossError(cause, _FIX, file=file) from None
    if not isinstance(values, dict):
        raise IsoglossError("The file holds no JSON object.", _FIX, file=file)
    if fault := next(_faults(values), None):
        raise IsoglossError(fault, _FIX, file=file)
    return values


def wrong_keys(shape: type, values: dict[str, Any]) -> Iterator[str]:
    """What keeps `values` from being the fields of the dataclass `shape`."""
    types = get_type_hints(shape)
    for key, value in values.items():
        if key not in types:
            yield f'There is no key "{key}". The keys are {quoted(types)}.'
        elif not _fits(value, types[key]):
            yield f'"{key}" must be {_SHAPES[types[key]]}, with nothing empty in it.'


def _faults(values: dict[str, Any]) -> Iterator[str]:
    yield from wrong_keys(LanguageData, values)
    for key, value in values.items():
        if key in _KINDS and (unknown := sorted(value.keys() - _KINDS[key])):
            yield f'"{key}" has no kind {quoted(unknown)}. Its kinds are {quoted(_KINDS[key])}.'
    for patterns in (values.get("chat_notices", ()), *values.get("tier_names", {}).values()):
        try:
            regex.compile("|".join(patterns))
        except regex.error as error:
            yield f"One of {quoted(patterns)} is no regular expression ({reason_of(error)})."


def _fits(value: Any, shape: Any) -> bool:
    if not (value and isinstance(value, get_origin(shape) or shape)):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return not get_args(shape) or all(_fits(one, get_args(shape)[-1]) for one in inner)
