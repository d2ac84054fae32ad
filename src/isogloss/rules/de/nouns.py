"""Gender, number and forms of nouns, and the extent of a noun phrase."""

import lzma
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset
from isogloss.text import Kind, is_capitalised

_DETERMINER_STEMS = wordset("ein kein mein dein sein ihr unser eur dies jen jed welch all manch")
_DETERMINER_STEMS |= wordset("irgendein irgendwelch")
DETERMINERS = wordset("der die das des dem den vom zum zur beim im am ins euer") | {
    stem + ending for stem in _DETERMINER_STEMS for ending in ("", "e", "er", "es", "em", "en")
}
NUMBERS = wordset("zwei drei vier fünf sechs sieben acht neun zehn elf zwölf zwanzig hundert")
ADJECTIVE_ENDINGS = ("e", "en", "er", "es", "em")
_NO_ADJECTIVES = wordset(
    """bitte heute gerne gerade morgen oder aber über unter hinter wegen gegen neben zwischen ohne
    wieder immer hier wie sie es er wer wen wem ihnen"""
)


class Noun(NamedTuple):
    #: "m", "f" and "n" for a singular, "p" for a plural, "l" for a place; empty if unknown.
    readings: str = ""
    #: Of a masculine or neuter genitive, the letters that its dative lacks; else None.
    genitive_ending: str | None = None


def table(stem: str) -> list[str]:
    packed = files("isogloss.rules.de").joinpath(f"{stem}.tsv.xz").read_bytes()
    return lzma.decompress(packed).decode().split("\n")


def listed_noun(lower: str) -> Noun | None:
    if (row := _nouns().get(lower)) is None:
        return None
    readings, dative = row.split("\t")
    return Noun(readings, lower[len(dative) :] if dative and lower.startswith(dative) else None)


def noun_of(lower: str) -> Noun:
    """A compound inflects as its last part does."""
    last = lower.rpartition("-")[2]
    for start in (0, *range(3, len(last) - 3)):
        if (found := listed_noun(last[start:])) and found != Noun("l"):
            return found
    return Noun()


def is_noun(word: Word | None) -> bool:
    """A common noun, as opposed to a name."""
    if word is None or word.kind is not Kind.WORD or word.lower in DETERMINERS:
        return False
    if word.lower in _NO_ADJECTIVES or word.lower in NUMBERS or word.text[0].isdigit():
        return False
    known = noun_of(word.lower) != Noun()
    if is_capitalised(word.form):
        return word.tag == "NN" or known
    return word.tag == "NN" and known


def phrase_from(
    sentence: Sentence, start: int, *, names: bool = False
) -> tuple[list[Word], Word] | None:
    """The adjectives from this index on, and their noun. With `names`, a name may be that."""
    adjectives: list[Word] = []
    for word in sentence.tokens[start : start + 6]:
        after = sentence.beside(word, 1)
        inflected = word.lower.endswith(ADJECTIVE_ENDINGS) and word.lower not in _NO_ADJECTIVES
        if word.lower in DETERMINERS:
            return None
        if is_noun(word) and not (inflected and word.tag == "ADJA" and is_noun(after)):
            return adjectives, _compound_head(sentence, word)
        if names and word.tag in {"NE", "NN", "FM"} and not (after and after.tag in {"NE", "NN"}):
            return adjectives, word
        if inflected and (word.tag == "ADJA" or (word.pos != "VERB" and is_noun(after))):
            adjectives.append(word)
        elif not (word.lower in NUMBERS or word.tag == "CARD" or word.lower in {"sehr", "ganz"}):
            return None
    return None


def _compound_head(sentence: Sentence, word: Word) -> Word:
    """Speech recognisers write compounds apart: ``haus lichter``."""
    while sentence.caseless and (after := sentence.beside(word, 1)) and is_noun(after):
        if "l" in noun_of(after.lower).readings or after.slot not in {"", word.slot}:
            break
        word = after
    return word


@cache
def _nouns() -> dict[str, str]:
    rows = dict(line.split("\t", 1) for line in table("nouns"))
    # In the dictionary, this spelling means enamel.
    return rows | {"email": "f\t", "emails": "p\t"}
