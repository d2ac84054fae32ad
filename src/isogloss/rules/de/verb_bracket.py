"""Where a clause ends: the place of a separable particle, an infinitive or a participle.

`clauses` cuts at every likely border. A verb may be put only before a sure one, and past a comma
in a list, so the borders here are found more strictly.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from isogloss.rules.de.antecedents import antecedent
from isogloss.rules.de.verb_forms import is_infinitive, is_zu_infinitive
from isogloss.rules.de.word_classes import (
    ASIDES,
    COORDINATORS,
    PARTICLES,
    PREPOSITIONS,
    QUESTION_WORDS,
    RELATIVE_PRONOUNS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    in_title,
    is_finite,
    is_preposition,
    is_verb,
)
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset
from isogloss.text import Kind

#: What closes a clause follows all else that rules put at its end.
LAST = 50
#: What opens a clause follows what closes the one before it.
FIRST = 60

#: These open a clause only if a verb follows.
_OPENERS = QUESTION_WORDS | wordset("bis als da während seit damit indem")
_RELATIVES = RELATIVE_PRONOUNS | {"deren", "dessen"}
#: *Ihr* is more often a possessive or a dative.
_PERSONS = SUBJECT_PRONOUNS - {"ihr"}
_CONJUNCTIONS = COORDINATORS | {"dann"}
_LIGHT_WORDS = wordset("sie mich mir uns nicht mal doch bitte")
_CORRELATES = wordset("daran dran darum darauf dazu dabei davor")


class Bracket(NamedTuple):
    #: The clause's last verb belongs before the word with this index.
    at: int
    #: A separable particle that stands there.
    particle: Word | None


def opens_clause(sentence: Sentence, word: Word) -> bool:
    """Whether it is a subordinator, a question word or a relative pronoun, comma or no comma."""
    if word.lower in SUBORDINATORS:
        return True
    if word.lower not in _OPENERS and word.lower not in _RELATIVES:
        return False
    rest = until_mark(sentence, word.index + 1)
    if not any(map(is_verb, rest)):
        return False
    if word.lower in {"bis", "als", "da", "während", "seit"}:
        return word.tag == "KOUS" or rest[0].lower in _PERSONS
    if word.lower in _OPENERS:
        return True
    before = sentence.beside(word, -1)
    if before and is_preposition(before):
        before = sentence.beside(before, -1)
    if not before or before.lower in _PERSONS or is_verb(before):
        return False
    noun = before.text == "," or not before.form.islower() or before.lower in PARTICLES
    article = rest[0].tag in {"NN", "ADJA"} or (rest[0].tag == "NE" and word.tag == "ART")
    return word.tag.startswith("PREL") or rest[0].lower in _PERSONS or (noun and not article)


def opener_of(sentence: Sentence, verb: Word, skipping: int = 0) -> Word | None:
    """What opens the subordinate clause that a verb closes, past so many words before it."""
    for word in reversed(sentence.tokens[: max(verb.index - skipping, 0)]):
        if opens_clause(sentence, word):
            return word
        if is_finite(word) or word.initial or word.text in ",;:":
            break
    return None


def ends_clause(sentence: Sentence, word: Word) -> bool:
    after = sentence.beside(word, 1)
    return (
        after is None
        or after.kind is Kind.PUNCTUATION
        or after.lower in _CONJUNCTIONS | ASIDES
        or opens_clause(sentence, after)
    )


def bracket_of(sentence: Sentence, verb: Word, infinitive: str) -> Bracket | None:
    """For a verb in first or second place. None where the clause's end cannot be told."""
    words = _clause_after(sentence, verb)
    if (to := next((own for own in words if _marks_infinitive(sentence, own)), None)) is not None:
        shortened = _before_infinitive(words[: words.index(to)], infinitive)
        if shortened is None:
            return None
        words = shortened
    while words and (words[-1].lower in ASIDES or words[-1].text == ",") and not words[-1].slot:
        if len(words) > 1 and is_preposition(words[-2]) and words[-1].lower != "bitte":
            break
        words.pop()
    for place, word in enumerate(words):
        if _is_particle(word, words[place + 1 :], infinitive):
            return Bracket(word.index, word)
        if is_finite(word) and not word.slot and not (infinitive == "lassen" and word is words[-1]):
            return None
    if words and not words[-1].slot and words[-1].lower in PREPOSITIONS:
        return None
    end = (words[-1] if words else verb).index + 1
    particle = _particle_behind_clause(sentence, end, infinitive)
    return Bracket(particle.index if particle else end, particle)


def _particle_behind_clause(sentence: Sentence, start: int, infinitive: str) -> Word | None:
    """A clause may stand inside the bracket: *wähl das Lied, das du magst, aus*."""
    rest = takewhile(lambda word: not word.initial and word.tag != "VVIMP", sentence.tokens[start:])
    words = [own for own in rest if own.kind is Kind.WORD and own.lower not in ASIDES]
    if len(words) < 3 or not any(opens_clause(sentence, own) for own in words[:2]):
        return None
    *_, verb, last = words
    return last if is_verb(verb) and _is_particle(last, [], infinitive) else None


def until_mark(sentence: Sentence, start: int) -> list[Word]:
    words: list[Word] = []
    for word in sentence.tokens[start:]:
        if word.initial or _is_stop(sentence, word):
            break
        words.append(word)
    return words


def _is_stop(sentence: Sentence, word: Word) -> bool:
    if word.kind is not Kind.PUNCTUATION or _continues_slot(sentence, word):
        return False
    after, before = sentence.beside(word, 1), sentence.beside(word, -1)
    if word.text == "." and after and before:
        return after.initial or not (before.text[-1].isdigit() or len(before.text) < 3)
    if word.text == "." and before and _ends_letters(sentence, before):
        return False
    if word.text == "-" and before and before.end == word.start:
        # It stands for the rest of a compound: *Ein- und Ausgang*.
        return False
    if word.text in "-–—" and after:
        return any(map(is_verb, sentence.tokens[word.index :]))
    return word.text[0] in ",;:.!?…"


def _ends_letters(sentence: Sentence, word: Word) -> bool:
    """Whether it is the last letter of an abbreviation such as *u. s. a.*"""
    dot = sentence.beside(word, -1)
    return len(word.text) == 1 and word.text.isalpha() and dot is not None and dot.text == "."


def _continues_slot(sentence: Sentence, word: Word) -> bool:
    before = sentence.beside(word, -1)
    return bool(word.slot) and before is not None and before.slot_index == word.slot_index


def _clause_after(sentence: Sentence, verb: Word) -> list[Word]:
    words: list[Word] = []
    for word in sentence.tokens[verb.index + 1 :]:
        if not _continues_slot(sentence, word) and not in_title(word):
            if word.initial or word.tag == "VVIMP":
                break
            if _is_stop(sentence, word) and not _is_listing(sentence, word):
                break
            if word.lower in _CONJUNCTIONS and _joins_clauses(sentence, word):
                break
            if opens_clause(sentence, word):
                return words[:-1] if words and _governs(sentence, words[-1], word) else words
        words.append(word)
    return words


def _governs(sentence: Sentence, before: Word, opener: Word) -> bool:
    """Whether a preposition is part of the next clause, and no particle of this one."""
    if before.lower not in PREPOSITIONS or antecedent(sentence, opener):
        return False
    if opener.lower == "wie":
        return before.lower == "um" and sentence.tokens[opener.index + 1].lower.startswith("viel")
    if opener.lower in {"die", "das"} and before.lower in PARTICLES:
        return opener.tag == "PRELS"
    return opener.lower in _RELATIVES or opener.lower.startswith(("welch", "wem", "wie"))


def _is_listing(sentence: Sentence, mark: Word) -> bool:
    """A comma within a list, a date or an address."""
    rest = until_mark(sentence, mark.index + 1)
    return (
        mark.text == ","
        and bool(rest)
        and rest[0].lower not in _CONJUNCTIONS | SUBORDINATORS | _OPENERS
        and not any(is_verb(word) or is_zu_infinitive(word.lower) for word in rest)
    )


def _joins_clauses(sentence: Sentence, word: Word) -> bool:
    rest = [own for own in until_mark(sentence, word.index + 1) if own.lower != "bitte"]
    if not rest or word.slot:
        return False
    if rest[0].lower in _PERSONS | {"dann", "zwar"} or opens_clause(sentence, rest[0]):
        return True
    return is_verb(rest[0]) or any(own.tag == "VVIMP" for own in rest[:2])


def _marks_infinitive(sentence: Sentence, word: Word) -> bool:
    after = sentence.beside(word, 1)
    if word.lower == "zu" and after and is_infinitive(after.lower):
        return after.form.islower() or ends_clause(sentence, after)
    return "zu" in word.lower and is_zu_infinitive(word.lower)


def _before_infinitive(words: list[Word], infinitive: str) -> list[Word] | None:
    """The main clause's share of the words before a *zu* that no comma sets off."""
    for place, word in enumerate(words):
        if word.lower in _CORRELATES:
            return words[: place + 1]
    for place, word in reversed(list(enumerate(words))):
        timed = any(own.lower == "uhr" or own.tag == "CARD" for own in words[place + 1 : place + 3])
        if word.lower == "um" and not timed and not word.slot:
            return words[:place]
    if words and words[0].lower + infinitive in {"aufhören", "anfangen"}:
        return words[:1]
    if infinitive not in {"erinnern", "helfen", "sagen", "vergessen", "versuchen"}:
        return None
    light = list(takewhile(lambda word: word.lower in _LIGHT_WORDS, words))
    # In *erinnere mich nicht zu rauchen*, either verb may be the negated one.
    unclear = infinitive != "vergessen" and any(word.lower == "nicht" for word in light)
    return None if unclear else light


def _is_particle(word: Word, rest: Sequence[Word], infinitive: str) -> bool:
    if word.lower not in PARTICLES:
        return False
    if not rest:
        return not word.slot or is_infinitive(word.lower + infinitive)
    # Speakers add phrases after the particle: *weck mich auf um sieben*.
    added = rest[0].lower in PREPOSITIONS | _CONJUNCTIONS | {",", "bitte"}
    if word.lower in PREPOSITIONS | {"ein", "durch"} and not added:
        return False
    if word.slot or rest[-1].lower in PARTICLES:
        return False
    return is_infinitive(word.lower + infinitive)
