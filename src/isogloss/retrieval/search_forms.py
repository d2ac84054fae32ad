"""The forms of a sentence that are searched and compared. None of them is ever shown."""

import unicodedata
from functools import cache

import regex

from isogloss.text import Kind, clean, fold, tokenize

_FOREIGN = regex.compile(r"[[\p{Nd}\p{P}]--\p{ASCII}]", regex.V1)
_FULL_STOP = regex.compile(r"\p{Sentence_Terminal}")
_REPEATED_MARK = regex.compile(r"(\p{P})\1+")
_REPEATED_LETTER = regex.compile(r"([\p{L}\p{M}])\1{2,}")
_NOT_COMPARED = regex.compile(r"[\p{P}\s]+")


def normalise(text: str) -> str:
    """Composed letters, ASCII digits and punctuation, and no runs of one character."""
    # Composing would turn the Greek question mark into a semicolon.
    text = clean(text.replace("\u037e", "?"))
    text = _FOREIGN.sub(lambda match: _plain(match[0]), text)
    text = _REPEATED_LETTER.sub(r"\1\1", _REPEATED_MARK.sub(r"\1", text))
    return " ".join(text.split())


def terms(normalised: str) -> list[str]:
    """The folded words and numbers of a text."""
    return [fold(token.text) for token in tokenize(normalised) if token.kind != Kind.PUNCTUATION]


def identity(normalised: str) -> str:
    """What two writings of one sentence share: no case, punctuation or spacing."""
    return _NOT_COMPARED.sub("", fold(normalised))


def is_question(normalised: str) -> bool:
    # By token, since an address may hold a question mark.
    return "?" in normalised and any(token.text == "?" for token in tokenize(normalised))


@cache
def _plain(character: str) -> str:
    name, category = unicodedata.name(character, ""), unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character, character))
    for part, plain in (
        ("QUESTION MARK", "?"),
        ("EXCLAMATION MARK", "!"),
        ("QUOTATION MARK", '"'),
        ("COMMA", ","),
    ):
        if part in name:
            return plain
    if category == "Pd":
        return "-"
    return "." if _FULL_STOP.match(character) else unicodedata.normalize("NFKC", character)
