"""Finding the names of people, and their gender."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from isogloss.languages.standard import general_vocabulary
from isogloss.rules.de.nouns import DETERMINERS, Noun, is_noun, listed_noun, phrase_from, table
from isogloss.rules.de.word_classes import ASSISTANTS, in_title
from isogloss.rules.sentence import Sentence, Word, per_sentence
from isogloss.rules.slot_types import is_person, is_place, is_time
from isogloss.rules.word_lists import wordset
from isogloss.text import Kind, fold, is_capitalised

RELATIVES = dict.fromkeys(wordset("mama mami mutti mutter oma omi tante"), "f") | dict.fromkeys(
    wordset("papa papi vati vater opa opi onkel"), "m"
)
_TITLES = {"frau": "f", "tante": "f", "oma": "f", "lady": "f"} | dict.fromkeys(
    wordset("herr herrn onkel opa"), "m"
)
_LINKS = wordset("und oder von van de zu an mit für aus the and of")
#: After these, a first name is part of a place's name.
_BEFORE_PLACES = wordset("in nach aus san santa são st sankt saint fort port los las new")


@dataclass(frozen=True, slots=True)
class Name:
    #: Without a title such as *Frau*.
    words: tuple[Word, ...]
    title: Word | None
    #: "m" or "f"; empty where nothing tells.
    gender: str
    #: What marks its last word as a genitive, such as "s"; else empty.
    genitive_ending: str

    @property
    def phrase(self) -> tuple[Word, ...]:
        return (self.title, *self.words) if self.title else self.words

    @property
    def first(self) -> Word:
        return self.phrase[0]

    @property
    def last(self) -> Word:
        return self.words[-1]


def capitalise_names(sentence: Sentence) -> None:
    """Give names their capital in `form`: without it, the parser misses a third of them."""
    for word in sentence.tokens:
        if word.kind is not Kind.WORD or is_capitalised(word.form):
            continue
        stem = word.lower.removesuffix(genitive_ending(word.lower))
        if is_person(word.slot):
            named = word.lower not in _LINKS and word.lower not in DETERMINERS
            named = named and (bool(kinds_of(stem)) or not _is_lower_case_word(stem))
        else:
            named = bool(gender_of(stem)) and not is_ordinary(stem)
            named = named and not is_ordinary(word.lower)
        if named:
            word.form = word.lower[:1].upper() + word.lower[1:]


@per_sentence
def names_in(sentence: Sentence) -> tuple[Name, ...]:
    return tuple(_names_in(sentence))


def kinds_of(lower: str) -> str:
    """Holds "m" or "f" for a first name, and "s" for a surname."""
    return _names().get(lower, "")


def gender_of(lower: str) -> str:
    """Of a first name. Empty for one that both men and women bear."""
    genders = kinds_of(lower.partition("-")[0]).replace("s", "")
    return genders if len(genders) == 1 else ""


def is_foreign_name(words: Sequence[Word]) -> bool:
    """Two words in a person's slot that are no ordinary words, as those of a band mostly are."""
    return (
        len(words) == 2
        and is_person(words[0].slot)
        and all(len(word.lower) > 2 and word.lower.isalpha() for word in words)
        and all(gender_of(word.lower) or not is_ordinary(word.lower) for word in words)
    )


def genitive_ending(lower: str) -> str:
    """*Annas* has one; *Thomas* and *Williams* have none."""
    if lower.endswith(("'s", "’s")):
        return lower[-2:]
    if lower.endswith(("'", "’")):
        return lower[-1]
    if not lower.endswith("s") or lower.endswith("ss"):
        return ""
    own, stem = kinds_of(lower), kinds_of(lower[:-1])
    if own:
        # Peters is a surname too, but far more often Peter's.
        return "s" if own == "s" and gender_of(lower[:-1]) else ""
    frequency = general_vocabulary("de").frequency
    return "s" if stem or frequency(fold(lower[:-1])) > frequency(fold(lower)) else ""


def _names_in(sentence: Sentence) -> Iterator[Name]:
    done = 0
    for word in sentence.tokens:
        if word.index < done or word.kind is not Kind.WORD:
            continue
        if in_title(word) or is_place(word.slot) or is_time(word.slot):
            continue
        after = sentence.beside(word, 1)
        title = word if word.lower in _TITLES and after and _follows_title(after) else None
        if not title and not _opens_name(sentence, word):
            continue
        words = [after if title and after else word]
        while (after := sentence.beside(words[-1], 1)) and _continues(words, after):
            words.append(after)
        done, ending = words[-1].index + 1, genitive_ending(words[-1].lower)
        owns = phrase_from(sentence, done) or is_noun(sentence.beside(word, -1))
        if ending == "s" and len(words) > 1 and (kinds_of(words[-1].lower) or not owns):
            ending = ""
        given = words[0].lower.removesuffix(ending if len(words) == 1 else "")
        gender = _TITLES[title.lower] if title else gender_of(given)
        if not title and not kinds_of(given) and is_foreign_name(words):
            gender = "f" if given.endswith("a") else "" if given[-1] in "eiy" else "m"
        yield Name(tuple(words), title, gender, ending)


def _follows_title(word: Word) -> bool:
    named = is_person(word.slot) or word.tag == "NE" or bool(kinds_of(word.lower))
    return named and is_capitalised(word.form)


def _opens_name(sentence: Sentence, word: Word) -> bool:
    if not is_capitalised(word.form):
        return False
    stem = word.lower.removesuffix(genitive_ending(word.lower))
    if is_person(word.slot):
        return bool(kinds_of(stem)) or listed_noun(stem) in {None, Noun("l")}
    before, after = sentence.beside(word, -1), sentence.beside(word, 1)
    if before and before.text == "." and word.index > 1:
        before = sentence.beside(word, -2)
    if stem in ASSISTANTS or (word.text.isupper() and not sentence.utterance.text.isupper()):
        return False
    if not gender_of(stem):
        return word.entity == "PER" and word.tag == "NE" and not word.slot
    surname = after is not None and _continues([word], after)
    person = stem != word.lower or (surname and word.entity == "PER")
    if before and before.lower in _BEFORE_PLACES and not person:
        return False
    if is_ordinary(stem) or is_ordinary(word.lower):
        noun = listed_noun(stem)
        named = word.entity == "PER" or (
            word.tag == "NE" and (stem != word.lower or not word.entity)
        )
        return named and (surname or not (noun and "l" in noun.readings))
    return word.entity in {"PER", ""} or not surname


def _continues(words: list[Word], word: Word) -> bool:
    last = words[-1]
    if word.kind is not Kind.WORD or word.slot_index != last.slot_index or word.initial:
        return False
    if word.lower in _LINKS or word.lower in DETERMINERS or not word.text[0].isalpha():
        return False
    if is_person(word.slot):
        return not (genitive_ending(last.lower) and is_noun(word) and not kinds_of(word.lower))
    if not is_capitalised(word.form) or genitive_ending(last.lower):
        return False
    if "s" in kinds_of(word.lower) and gender_of(last.lower):
        return word.entity == "PER" or not _is_lower_case_word(word.lower)
    return (word.entity == "PER" or word.tag == "NE") and not (
        is_noun(word) and (word.tag != "NE" or word.text.islower())
    )


def is_ordinary(lower: str) -> bool:
    """Whether a name is also a word or a place: *Ernst*, *Rose*, *Florida*."""
    return listed_noun(lower) is not None or _is_lower_case_word(lower)


def _is_lower_case_word(lower: str) -> bool:
    spellings = general_vocabulary("de").spellings_of(fold(lower))
    return bool(spellings) and not is_capitalised(spellings[0])


@cache
def _names() -> dict[str, str]:
    return dict(line.split("\t") for line in table("names"))
