"""Finding commands by position and verb form. Newspapers have too few to teach the parser."""

from collections.abc import Iterator

from isogloss.rules.de.verb_forms import STATES, is_infinitive, is_only_verb, verb_of_stem
from isogloss.rules.de.word_classes import ASIDES, FINITE, PREPOSITIONS
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset
from isogloss.text import Kind, is_capitalised

_ADVERBS = wordset("also dann jetzt nun so")
_LEAD_INS = ASIDES | _ADVERBS | wordset("ja nein aber und einfach")
#: Verbs whose stem, at the start of a request, is a command far more often than a noun.
_COMMANDS = wordset("""
    spielen zeigen suchen stellen rufen sagen machen schalten setzen senden schicken schreiben
    starten stoppen finden geben lesen nehmen löschen öffnen fügen erinnern prüfen checken kaufen
    bestellen speichern posten twittern tweeten drehen legen tragen halten fahren gehen bringen
    holen wecken lassen kochen laden teilen schließen buchen planen
""")
#: Stems of verbs that are hardly ever meant as such.
_LOOK_ALIKES = wordset("""
    ein eine mein meine sein seine ihre unser unsere wetter heute morgen gut gute lang lange
    nah nahe sicher weil wenn lauter heiß gleich wach weiß schnell recht zeit licht ende
""").union(_LEAD_INS, PREPOSITIONS, FINITE)
_RATHER_NOUNS = wordset("buch plan teil post start")
_OBJECTS = wordset("""
    mir mich uns dich dir ihm ihn ihnen es mal doch den die das dem ein eine einen einem
    mein meine meinen meinem alle alles diese diesen dieses etwas kein keine keinen nicht
    unser unsere unseren
""")
_SUBJECTS = wordset("ich er man wir du der")


def imperatives(sentence: Sentence) -> Iterator[tuple[Word, str]]:
    """Each singular or polite imperative, with its infinitive. Needs no parse."""
    opening = commanding = False
    first = True
    for word in sentence.tokens:
        if word.initial:
            opening, first, commanding = True, True, False
        if word.kind is Kind.PUNCTUATION:
            opening |= word.text in ",;:." and not word.slot
            continue
        if opening and (verb := _command(sentence, word, first)):
            commanding = True
            yield word, verb
        if not (opening and word.lower in _LEAD_INS):
            first = False
            opening = commanding and word.lower in {"und", "oder", "dann"} and not word.slot


def is_polite(sentence: Sentence, verb: Word) -> bool:
    after = sentence.beside(verb, 1)
    return after is not None and after.lower == "sie" and is_infinitive(verb.lower)


def _command(sentence: Sentence, word: Word, first: bool) -> str:
    after = sentence.beside(word, 1)
    following = after.lower if after else ""
    if word.lower in _LOOK_ALIKES or (not first and word.text.istitle()):
        return ""
    if word.lower in _RATHER_NOUNS and following not in _OBJECTS | {"bitte"}:
        return ""
    if after and is_polite(sentence, word):
        marks = (own.text for own in sentence.tokens[word.index :] if own.text in ".!?")
        addressed = sentence.caseless or is_capitalised(after.text) or word.initial
        asked = next(marks, "") == "?"
        return word.lower if addressed and not asked and word.lower not in STATES else ""
    verb = verb_of_stem(word.lower)
    if not verb or verb in STATES:
        return ""
    if following in _SUBJECTS and not (following == "der" and first and verb in _COMMANDS):
        return ""
    before = sentence.beside(word, -1)
    if before and before.lower in _ADVERBS and word.lower.endswith("e"):
        # Reported speech has the same form: *jetzt drohe ein Streik*.
        return verb if verb in _COMMANDS or following in {"mir", "mich", "bitte"} else ""
    if not first:
        # So it has after a comma: *..., sagte er, gebe es keine*.
        reported = word.lower.endswith("e") and following == "es"
        joined = sentence.tokens[word.index - 1].kind is Kind.WORD
        if reported or not (joined or following in {"mir", "mich", "bitte"} or verb in _COMMANDS):
            return ""
        sure = is_only_verb(word.lower, verb) or following in _OBJECTS
        return verb if sure or (joined and verb in _COMMANDS and after) else ""
    if following == "bitte" and sentence.beside(word, 2):
        return verb
    if following in _OBJECTS or is_only_verb(word.lower, verb):
        return verb
    return verb if verb in _COMMANDS and following not in {"des", "ist", "war"} else ""
