"""Each language's headings and names for prompts, and the patterns that find an answer."""

from functools import cache
from typing import Any

import regex

from isogloss.formats.labels import Label
from isogloss.formats.language_json import known_languages


@cache
def parts() -> dict[str, dict[str, Any]]:
    """Headings and names by a prompt's language, and what finds an answer in any language."""
    known = known_languages()
    answer, copula, cue = (
        "|".join(map(regex.escape, _words(kind))) for kind in ("answer", "is", "cues")
    )
    english = known["en"].prompt_headings
    return {
        "headings": {code: english | own.prompt_headings for code, own in known.items()},
        "names": {code: own.prompt_names for code, own in known.items()},
        "labels": {word.casefold(): label for label in Label for word in _words(label.value)},
        "reading": {
            # Whatever follows an announcement is the answer. After a cue, only a marked word is.
            "announcement": rf"(?:\b(?:{answer})\s+(?:{copula})\b:?|:|→|->|=)",
            "cue": rf"\b(?:{cue})\b",
        },
    }


def _words(kind: str) -> list[str]:
    return [word for own in known_languages().values() for word in own.answer_words.get(kind, ())]
