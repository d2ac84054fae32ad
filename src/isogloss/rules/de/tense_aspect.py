"""Tense and aspect."""

from collections.abc import Iterator, Sequence

from isogloss.rules.de.activities import Reading, activity_forms
from isogloss.rules.de.periphrasis import is_free, periphrasis
from isogloss.rules.de.verb_bracket import bracket_of, ends_clause, opener_of
from isogloss.rules.de.word_classes import in_title, is_finite, is_verb
from isogloss.rules.edits import Change, Insert, Replace
from isogloss.rules.rule import Category, rule
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset

_PERSONS = {"ich": (0,), "du": (1,), "er": (2,), "wir": (3,), "sie": (2, 5), "es": (2,)}
#: Signs of a habit, a general truth or an idiom: nothing that is going on.
_TIMELESS = wordset("""
    man gern gerne lieber liebsten immer nie niemals oft meistens normalerweise manchmal jeden
    täglich rolle sinn spaß nichts sich dafür dagegen meisten häufigsten regel wann
""")
_JOINTS = wordset(", und aber")
_PLANNED = wordset("morgen übermorgen woche wochenende heute")
_ONGOING = wordset("gerade grade jetzt momentan derzeit aktuell zurzeit noch seit")
#: These name an activity only with a person as their subject, or with a sign that it goes on.
_VAGUE = wordset("machen laufen fahren fliegen spielen sprechen schreiben steigen rechnen schauen")


@rule(
    category=Category.TENSE_ASPECT,
    source="Flick and Kuhmichel 2013; Fleischer 2019",
    changes={
        "Ich backe [food: Kuchen].": "Ich bin [food: Kuchen] am backen.",
        "Wir räumen die Küche auf.": "Wir sind die Küche am aufräumen.",
        "[weather: regnet] es in kiel": "ist es in kiel am [weather: regnen]",
        "Sei still, weil das Kind schläft.": "Sei still, weil das Kind am schlafen ist.",
    },
    keeps=[
        "Ich kenne das Lied.",
        "Koche eine Suppe.",
        "Wie koche ich Reis?",
        "Ich will lesen.",
        "Wir backen morgen Kuchen.",
    ],
    priority=35,
)
def progressive(sentence: Sentence) -> Iterator[Change]:
    """What is going on is said with *sein*, *am* and an infinitive."""
    for verb in sentence.tokens:
        readings = activity_forms().get(verb.lower)
        if not readings or verb.tag == "VVIMP" or not verb.form.islower():
            continue
        if not is_free(sentence, verb):
            continue
        change = _verb_last(sentence, verb, readings) or _verb_early(sentence, verb, readings)
        if change:
            yield change


def _verb_last(sentence: Sentence, verb: Word, readings: Sequence[Reading]) -> Change | None:
    after = sentence.beside(verb, 1)
    resumed = after is not None and is_finite(after) and verb.lower.endswith("t")
    last = resumed or ends_clause(sentence, verb)
    opener = opener_of(sentence, verb, skipping=1) if last else None
    if not opener:
        return None
    clause = sentence.tokens[opener.index : verb.index]
    if any(is_verb(word) for word in clause) or clause[-1].lower == "zu":
        return None
    if opener.lower == "dass" and any(word.lower == "du" for word in clause):
        # A request for something that has not begun: *ich will, dass du Jazz spielst*.
        return None
    reading = _reading(verb, [own for own in readings if not own.particle], clause)
    if not reading:
        return None
    return (
        Insert.before(verb, "am"),
        Replace(verb, reading.infinitive),
        Insert.after(verb, reading.sein),
    )


def _verb_early(sentence: Sentence, verb: Word, readings: Sequence[Reading]) -> Change | None:
    if not (bracket := bracket_of(sentence, verb, readings[0].infinitive)):
        return None
    start = _clause_start(sentence, verb)
    clause = [word for word in sentence.tokens[start : bracket.at] if word is not verb]
    if any(is_verb(word) for word in clause if not in_title(word)):
        return None
    before = sentence.beside(verb, -1)
    if before and (before.lower in {"zu", "und", "oder"} or is_finite(before)):
        return None
    # A subject pronoun before the verb is all that may stand there.
    if any(word.lower in {"ich", "du", "wir"} for word in sentence.tokens[start : verb.index][:-1]):
        return None
    particle = bracket.particle.lower if bracket.particle else ""
    reading = _reading(verb, [r for r in readings if r.particle == particle], clause)
    if not reading:
        return None
    simple = reading.infinitive.removeprefix(particle)
    return periphrasis(sentence, verb, reading.sein, simple, "am") or None


def _clause_start(sentence: Sentence, verb: Word) -> int:
    for word in reversed(sentence.tokens[: verb.index + 1]):
        if word.lower in _JOINTS:
            return word.index + 1
        if word.initial or (word.lower == "ich" and word.index + 1 == verb.index):
            return word.index
    return 0


def _reading(verb: Word, readings: Sequence[Reading], clause: Sequence[Word]) -> Reading | None:
    """The one that agrees with the subject, if the clause tells of something going on."""
    lowers = {word.lower for word in clause}
    if lowers & {"morgen", "übermorgen", "nächste", "nächsten"} and "heute" not in lowers:
        return None
    if lowers & _TIMELESS or ("wie" in lowers and "ich" in lowers):
        return None
    for reading in readings:
        pronoun = next((own for own in lowers if reading.person in _PERSONS.get(own, ())), "")
        if reading.infinitive in _VAGUE and reading.person > 1 and not _goes_on(reading, lowers):
            continue
        if reading.infinitive == "machen" and (not pronoun or lowers & _PLANNED):
            continue
        if reading.sein.startswith("war") and "wer" in lowers:
            continue
        if reading.infinitive == "hören" and _is_perceiving(reading, lowers):
            continue
        if pronoun or _has_noun_subject(verb, reading, clause):
            return reading
    return None


def _goes_on(reading: Reading, lowers: set[str]) -> bool:
    """Songs and films are playing, unless the question is how things go or who acts in them."""
    playing = reading.infinitive in {"laufen", "spielen"} and reading.sein in {"ist", "sind"}
    return bool(lowers & _ONGOING) or (playing and not lowers & {"wie", "wer", "es", "gut"})


def _is_perceiving(reading: Reading, lowers: set[str]) -> bool:
    """*Hören* is an activity as "listen to", but not as "hear"."""
    sounds = {"dich", "mich", "euch", "nicht", "wenn", "davon"}
    return reading.sein.startswith("war") or bool(lowers & sounds)


def _has_noun_subject(verb: Word, reading: Reading, clause: Sequence[Word]) -> bool:
    if reading.person == 2 and len(clause) == 2 and clause[1].lower in _ONGOING:
        # Only one word is left to be the subject: *das Lied, das gerade läuft*.
        return True
    subject = next((own for own in clause if own.dep == "sb" and own.head == verb.index), None)
    if subject is None or verb.tag != "VVFIN":
        return False
    if reading.person != 5:
        return reading.person == 2 and subject.lower not in {"ich", "du"}
    # The plural looks like the infinitive of a terse request: *Termine prüfen*.
    plural = subject.morph.get("Number") == "Plur" and subject.index < verb.index
    return plural and (clause[-1].index > verb.index or subject.tag.startswith("PREL"))
