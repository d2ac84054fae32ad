"""What to call a language or a dialect in a prompt or on a page."""

from typing import Literal

from isogloss.formats.language_json import known_languages
from isogloss.formats.variety_names import known_names


def english_name(kind: Literal["languages", "dialects"], code: str) -> str:
    """The name from the language's folder where there is one, and else the user's own."""
    if kind == "languages":
        known = known_languages().get(code)
        return known.names[0] if known and known.names else code
    own = code.replace("_", " ").title() if code.islower() else code
    return known_names().usual.get(code, own)


def is_listed_dialect(code: str) -> bool:
    return code in known_names().usual
