"""The forms under which two spellings count as one word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import regex

APOSTROPHES = "'’‘´`ʼʹ′‛"
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"

_PLAIN = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'")
    | dict.fromkeys("\u00a0\u2007\u202f", " ")
    | dict.fromkeys(INVISIBLE, "")
)
_REPLACED = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
# Text without these has nothing to replace and nothing to compose.
_MAY_CHANGE = re.compile("[^\x00-\u02af]|[`´\u00a0\u00ad]")
_MOST_MARKS = 500
_PILE = regex.compile(rf"\p{{M}}{{{_MOST_MARKS}}}")
# Unicode added khanda ta as one code point without making its older spelling equivalent.
OLD_KHANDA_TA, KHANDA_TA = "\u09a4\u09cd\u200d", "\u09ce"


def composed(text: str) -> str:
    """NFC. Ordering a pile of marks costs its square, so one of hundreds is ordered in parts."""
    if len(text) <= _MOST_MARKS:
        return unicodedata.normalize("NFC", text)
    cuts = [0, *(pile.end() for pile in _PILE.finditer(text)), len(text)]
    return "".join(unicodedata.normalize("NFC", text[start:end]) for start, end in pairwise(cuts))


def clean(text: str) -> str:
    """Compose letters, drop invisible characters and unify apostrophes. Case is kept."""
    if not _MAY_CHANGE.search(text):
        return text
    if _REPLACED.search(text):
        text = text.replace(OLD_KHANDA_TA, KHANDA_TA).translate(_PLAIN)
    return composed(text)


def fold(text: str) -> str:
    """The key of a word: `clean`, without case. ``Maße`` and ``masse`` have one key."""
    if not _MAY_CHANGE.search(folded := text.casefold()):
        return folded
    return composed(clean(text).casefold().replace("i\u0307", "i"))


def is_capitalised(word: str) -> bool:
    """Whether the first letter is a capital."""
    return word.lstrip(APOSTROPHES)[:1].isupper()


def match_case(word: str, model: str) -> str:
    """Give `word` the capitals of `model`: all of them, or the first. None is taken away."""
    if len(model) > 1 and model.isupper():
        return word.upper()
    if is_capitalised(model):
        return word[:1].title() + word[1:]
    return word


def script_of(texts: Iterable[str]) -> str | None:
    """The script of most letters, such as ``Latin``; None where there is no letter."""
    scripts: Counter[str] = Counter()
    for letter, count in Counter("".join(texts)).items():
        if letter.isalpha():
            scripts[unicodedata.name(letter, "unknown").split()[0].title()] += count
    return scripts.most_common(1)[0][0] if scripts else None
