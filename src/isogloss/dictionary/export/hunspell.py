"""A Hunspell dictionary of the dialect's words, whose stems are the standard's lemmas.

Every variant is listed whole, so there are no affix rules. The affix file only says which
characters belong to words, and maps other ways of typing a letter or an apostrophe to the stored
one.
"""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import regex

from isogloss.dictionary.export.material import Material
from isogloss.formats import Source, open_output
from isogloss.formats.output import together
from isogloss.formats.synonyms import comment_line, one_line
from isogloss.runtime.errors import IsoglossError
from isogloss.store.labels import Entry
from isogloss.text.composition import precomposed
from isogloss.text.unicode import APOSTROPHES, INVISIBLE, KHANDA_TA, OLD_KHANDA_TA

#: The marks that may stand inside a word. Hunspell cuts running text at any other.
_JOINERS = "'-/"
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}'\-/]+")
#: Hunspell takes a space, two bytes and a colon for the start of a field.
_FIELD = regex.compile(rb" ..:")


def files(target: Source | None) -> tuple[str, str]:
    """The names of the affix file and the word file. `target` is either, or their common stem."""
    name = "-" if target is None else os.fspath(target)
    if name in {"", "-"} or name.endswith(("/", os.sep)):
        raise IsoglossError(
            "A Hunspell dictionary is two files.", "Name one of them, as in -o dialect.dic."
        )
    base = regex.sub(r"(?i)\.(dic|aff)$", "", name)
    return f"{base}.aff", f"{base}.dic"


def write(material: Material, target: Source | None) -> int:
    affix_file, word_file = files(target)
    entries = material.entries
    lines = list(dict.fromkeys(line for entry in entries for line in _lines(entry)))
    if not lines:
        raise IsoglossError(
            "No entry is accepted, and Hunspell cannot load an empty dictionary.",
            "Lower --min-confidence, or add words.",
        )
    with (
        together(),
        open_output(affix_file, inputs=material.inputs) as affixes,
        open_output(word_file, inputs=material.inputs) as words,
    ):
        words.writelines(f"{line}\n" for line in (len(lines), *lines))
        affixes.write(comment_line(f'"{material.dialect}", with stems in "{material.language}".'))
        affixes.writelines(f"{line}\n" for line in _settings([e.variant for e in entries]))
    return len(entries)


def _lines(entry: Entry) -> Iterator[str]:
    variant = one_line(entry.variant)
    stem = _field("st", entry.lemma) + _field("po", entry.pos)
    judge = _field("by", "model" if entry.judged_by == "model" else "")
    if variant and not _FIELD.search(variant.encode()):
        yield _line(variant, stem + judge)
    # Text is checked word by word, so the words of a phrase must be known as well.
    parts = [part for part in _WORD.findall(variant) if part.strip(_JOINERS)]
    for part in parts:
        yield _line(part, (stem if len(parts) == 1 else []) + judge)


def _field(name: str, value: str) -> list[str]:
    # A plain space would end the field.
    value = one_line(value).replace(" ", "\u00a0")
    return [f"{name}:{value}"] if value else []


def _line(word: str, fields: list[str]) -> str:
    return "\t".join(filter(None, (word.replace("/", "\\/"), " ".join(fields))))


def _settings(variants: Sequence[str]) -> Iterator[str]:
    counts = Counter("".join(part for variant in variants for part in _WORD.findall(variant)))
    text = "\n".join(variants)
    typed = dict.fromkeys(APOSTROPHES[1:], "'")
    for letter in sorted({*counts, *text.upper()}):
        if (parts := unicodedata.normalize("NFD", letter)) != letter and letter.isalpha():
            typed[parts] = letter
    for letter in sorted(set(precomposed(text)) - set(text)):
        typed[letter] = unicodedata.normalize("NFC", letter)
    if KHANDA_TA in counts:
        typed[OLD_KHANDA_TA] = KHANDA_TA
    invisible = INVISIBLE.replace("\u200b", "")
    inside = {*counts, *"".join(typed), *invisible, "'"}

    yield "SET UTF-8"
    if letters := _narrow("".join(c for c, _ in counts.most_common() if not c.isupper())):
        yield f"TRY {letters}"
    yield f"WORDCHARS {_narrow(''.join(sorted(c for c in inside if not _is_ascii_letter(c))))}"
    yield f"IGNORE {invisible}"
    yield f"ICONV {len(typed)}"
    yield from (f"ICONV {other} {usual}" for other, usual in typed.items())
    # So that 'word' in quotation marks and this/that are still taken apart.
    breaks = [pattern for mark in _JOINERS for pattern in (mark, f"^{mark}", f"{mark}$")]
    yield f"BREAK {len(breaks)}"
    yield from (f"BREAK {pattern}" for pattern in breaks)


def _is_ascii_letter(character: str) -> bool:
    return character.isascii() and character.isalpha()


def _narrow(characters: str) -> str:
    """Hunspell's lists of characters end at the first one that needs more than 16 bits."""
    return "".join(character for character in characters if ord(character) <= 0xFFFF)
