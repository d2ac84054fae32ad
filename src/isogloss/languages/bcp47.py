"""BCP 47 language tags for dialects, whose names are free text.

Exports need a valid tag for every dialect. A listed dialect has its ISO code, and a name that is
already a whole tag stays as it is. Any other name becomes a private-use tag of the standard
language, with a hash where the name cannot be spelled in ASCII.
"""

import hashlib
import re
import unicodedata

from isogloss.formats.variety_names import dialect_key
from isogloss.languages.names import is_listed_dialect

_SUBTAG_LENGTH, _MOST_SUBTAGS = 8, 3
# langcodes lets any three letters pass as a second subtag, as in the place name Alt-Ulm.
_WHOLE_TAG = re.compile(r"[a-z]{2,3}(?!-[a-z]{3}\b)(-[a-z0-9]{1,8})+")


def dialect_tag(language: str, name: str) -> str:
    """The tag for a dialect of `language`.

    A short name counts as a code only if it is listed, because many place names, such as Ulm, spell
    the code of another language.

    >>> dialect_tag("de", "Swiss German"), dialect_tag("de", "Ulm")
    ('gsw', 'de-x-ulm')
    """
    import langcodes

    key = dialect_key(name)
    if len(key) <= 3 and key != language and is_listed_dialect(key):
        return key
    if _WHOLE_TAG.fullmatch(name) and langcodes.tag_is_valid(name):
        return str(langcodes.Language.get(name, normalize=False))
    return "-".join([language, "x", *_subtags(key if is_listed_dialect(key) else name)])


def _subtags(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    subtags = re.findall(f"[a-z0-9]{{1,{_SUBTAG_LENGTH}}}", plain)
    if subtags and plain.isascii() and len(subtags) <= _MOST_SUBTAGS:
        return subtags
    # What cannot be spelled in a tag must still keep two dialects apart.
    digest = hashlib.sha256(letters.encode()).hexdigest()[:_SUBTAG_LENGTH]
    return [*subtags[: _MOST_SUBTAGS - 1], digest]
