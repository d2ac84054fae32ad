"""Finding genitives, and the edits that put a dative in their place."""

from collections.abc import Iterator

from isogloss.rules.de.cases import Case, case_of, lacks_receiver
from isogloss.rules.de.clauses import clause_of
from isogloss.rules.de.names import RELATIVES, genitive_ending, kinds_of, names_in
from isogloss.rules.de.nouns import DETERMINERS, is_noun, listed_noun, noun_of, phrase_from
from isogloss.rules.de.word_classes import in_title
from isogloss.rules.edits import Change, Delete, Edit, Insert, Replace
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.slot_types import is_person, is_time
from isogloss.rules.word_lists import wordset
from isogloss.text import is_capitalised

_STEMS = wordset("d ein mein dein sein ihr unser eur dies")
_PARTITIVES = wordset("einer eine eines eins einen einem keiner keine welche welcher welches viele")
#: Genitives of time and manner, as in "eines Tages" and "der Meinung sein".
_ADVERBIAL = wordset("tages abends morgens nachts erachtens wissens")
_OPINIONS = wordset("meinung ansicht auffassung überzeugung reihe")
_RECEIVERS = tuple(
    wordset("in innen schwester tochter frau familie gruppe firma eltern kinder freunde kollegen")
)
_N_IN_DATIVE = ("e", "er", "el")
_POSTPOSITIONS = wordset("nach zufolge gegenüber entlang wegen")
#: The endings of a possessive, then of an adjective after it, for each case.
_ENDINGS = {
    "m": (("", "er"), ("en", "en"), ("em", "en")),
    "n": (("", "es"), ("", "es"), ("em", "en")),
    "f": (("e", "e"), ("e", "e"), ("er", "en")),
    "p": (("e", "en"), ("e", "en"), ("en", "en")),
}


def genitive_with_von(sentence: Sentence, article: Word) -> Change | None:
    stem, ending = article.lower[:-2], article.lower[-2:]
    if stem not in _STEMS or ending not in {"es", "er"} or article.initial:
        return None
    owned = sentence.tokens[article.index - 1]
    if not (is_noun(owned) or owned.lower in _PARTITIVES) or _is_quoted(sentence, article):
        return None
    if not (phrase := phrase_from(sentence, article.index + 1, names=True)):
        return None
    adjectives, noun = phrase
    if any(
        not own.lower.endswith(("en", "ziger", "ßiger")) and not is_capitalised(own.form)
        for own in adjectives
    ):
        return None
    if in_title(noun) and noun.slot_index == owned.slot_index:
        return None
    following = [word.lower for word in sentence.tokens[noun.index + 1 : noun.index + 3]]
    if following[1:] and following[0] in {"und", "oder", "sowie", ","}:
        second = following[1]
        if second in {"des", "eines"} or (ending == "es" and noun_of(second).genitive_ending):
            return None
    if ending == "es":
        return _masculine(article, noun, stem, following)
    if not _is_attribute(sentence, owned, article, noun):
        return None
    readings = noun_of(noun.lower).readings or _parsed_reading(noun)
    # No feminine in -e is its own plural.
    plural = "p" in readings and noun.morph.get("Number") == "Plur" and noun.lower[-1] != "e"
    if "f" in readings and not plural:
        return None if owned.lower in _PARTITIVES else Insert.before(article, "von")
    if "p" not in readings or stem == "ein":
        return None
    edits: list[Edit] = [Insert.before(article, "von"), Replace(article, f"{stem}en")]
    nouns = [noun]
    if following[1:] and following[0] in {"und", "oder"}:
        second_noun = sentence.tokens[noun.index + 2]
        nouns += [second_noun] if is_noun(second_noun) and _reading(second_noun) == "p" else []
    edits += [Replace(own, own.text + "n") for own in nouns if own.lower.endswith(_N_IN_DATIVE)]
    return tuple(edits)


def name_with_von(sentence: Sentence, word: Word) -> Change | None:
    """A place or a person after the noun: *die Hauptstadt Frankreichs*."""
    if not word.lower.endswith("s") or listed_noun(word.lower):
        return None
    place = listed_noun(word.lower[:-1])
    first = word if place and place.readings == "l" and word.tag == "NE" else None
    for name in names_in(sentence):
        if name.last is word and name.genitive_ending == "s" and name.gender:
            first = name.first
    if first is None or not is_noun(sentence.beside(first, -1)):
        return None
    after = sentence.beside(word, 1)
    if phrase_from(sentence, word.index + 1) or (after and after.lower in {"und", "oder"}):
        return None
    return Insert.before(first, "von"), Replace(word, word.text[:-1])


def possessive_dative(sentence: Sentence) -> Iterator[Change]:
    for first, last, gender, ending in _owners(sentence):
        before, mark = sentence.beside(first, -1), sentence.beside(last, 1)
        if before and (before.lower in DETERMINERS or before.tag == "ADJA"):
            continue
        edits: list[Edit] = [Replace(last, last.text[: -len(ending)])] if ending else []
        start = last.index + 1
        if mark and mark.text in {"'", "’"} and mark.start == last.end:
            edits, start = [Delete(mark)], start + 1
        if not (phrase := phrase_from(sentence, start)):
            continue
        adjectives, noun = phrase
        if any(word.slot and word.slot_index != noun.slot_index for word in adjectives):
            # A slot of its own marks a name that only looks inflected, such as Twitter.
            continue
        case = case_of(sentence, first, noun, person=False)
        # With no ending to show a genitive, the name may be the receiver: "Schick Thomas Blumen".
        governed = before is not None and before.lower in {"von", "mit", "bei"}
        if not edits and (governed or lacks_receiver(clause_of(sentence, first).words)):
            continue
        if not (reading := _reading(noun)):
            continue
        if adjectives and adjectives[0].lower.endswith("em"):
            case = Case.DATIVE
        own, theirs = _ENDINGS[reading][case or Case.NOMINATIVE]
        edits.append(Insert(("ihr" if gender == "f" else "sein") + own, start, -10))
        for word in adjectives:
            text = word.text[: -1 if word.lower.endswith("e") else -2] + theirs
            edits += [Replace(word, text)] if text != word.text else []
        yield tuple(edits)


def _owners(sentence: Sentence) -> Iterator[tuple[Word, Word, str, str]]:
    """The first and last word of each, its gender, and its genitive ending."""
    for name in names_in(sentence):
        after = sentence.beside(name.last, 1)
        hissing = name.last.lower.endswith(("s", "x", "z", "ß"))
        marked = hissing and after is not None and after.text in {"'", "’"}
        unmarked = name.last.lower.endswith("s") and (
            len(name.words) > 1 or is_person(name.last.slot)
        )
        # A surname tells no gender. One that stands alone is more often a man's.
        stem = name.last.lower.removesuffix(name.genitive_ending)
        gender = name.gender or ("m" if len(name.words) == 1 and "f" not in kinds_of(stem) else "")
        if gender and (name.genitive_ending or marked or (unmarked and name.gender)):
            yield name.first, name.last, gender, name.genitive_ending
    for word in sentence.tokens:
        if word.lower.endswith("s") and not in_title(word):
            ending = genitive_ending(word.lower) or "s"
            if gender := RELATIVES.get(word.lower.removesuffix(ending), ""):
                yield word, word, gender, ending


def _masculine(article: Word, noun: Word, stem: str, following: list[str]) -> Change | None:
    """Or neuter: the two have the same genitive and dative."""
    known = noun_of(noun.lower)
    ending = known.genitive_ending
    if stem == "dies" and (ending is None or "n" in known.readings):
        return None
    if stem not in {"d", "dies"} and noun.lower in _ADVERBIAL:
        return None
    if ending is None:
        if known.readings and not set(known.readings) & set("mn"):
            ending = "s" if noun.lower.endswith("s") else None
        else:
            ending = "s" if noun.lower.endswith("s") and not known.readings else ""
    if ending is None:
        return None
    edits: list[Edit] = [Replace(noun, noun.text[: -len(ending)])] if ending else []
    # The article that a relative clause points back to is stressed, and stays whole.
    if stem == "d" and following not in ([",", own] for own in ("der", "den", "dem", "das")):
        return Replace(article, "vom"), *edits
    return Insert.before(article, "von"), Replace(article, f"{stem}em"), *edits


def _is_attribute(sentence: Sentence, owned: Word, article: Word, noun: Word) -> bool:
    """*Der* and *meiner* may also be a dative, a subject or a relative pronoun."""
    after = sentence.beside(noun, 1)
    if noun.lower in _OPINIONS or (after and after.tag == "APPO"):
        return False
    if after and after.lower in _POSTPOSITIONS and after.tag != "APPR":
        return False
    clause = clause_of(sentence, article).words
    lowers = {word.lower for word in clause}
    if lowers & {"hinzu", "hinzufügen"} and not lowers & {"zu", "zum", "zur", "in", "auf"}:
        return False
    human = noun.lower in RELATIVES or noun.lower.endswith(_RECEIVERS) or is_person(noun.slot)
    if noun.dep == "da" or (human and lacks_receiver(clause)):
        return False
    readings = noun_of(noun.lower).readings
    if article.lower != "der":
        return True
    if "m" in readings or not readings or is_time(owned.slot):
        return noun.dep == "ag"
    return not article.tag.startswith("PREL")


def _reading(noun: Word) -> str:
    """One gender, or "p". The parser chooses where the table offers several."""
    readings, parsed = noun_of(noun.lower).readings.replace("l", ""), _parsed_reading(noun)
    return parsed if parsed and (not readings or parsed in readings) else readings[:1]


def _parsed_reading(noun: Word) -> str:
    return "p" if noun.morph.get("Number") == "Plur" else noun.morph.get("Gender", "")[:1].lower()


def _is_quoted(sentence: Sentence, word: Word) -> bool:
    return sum(map(sentence.utterance.text[: word.start].count, '"„“”«»')) % 2 == 1
