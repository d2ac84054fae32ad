"""Verb morphology."""

from collections.abc import Collection, Iterator

from isogloss.rules.de.clauses import clause_of
from isogloss.rules.de.imperatives import imperatives, is_polite
from isogloss.rules.de.periphrasis import periphrasis
from isogloss.rules.de.questions import question_verb
from isogloss.rules.de.verb_bracket import ends_clause, opener_of
from isogloss.rules.de.verb_forms import is_only_verb, verb_of_stem, without_schwa
from isogloss.rules.de.word_classes import ASIDES, in_title, is_finite
from isogloss.rules.edits import Change, Replace
from isogloss.rules.rule import Category, rule
from isogloss.rules.sentence import Sentence, Word

_SUBJUNCTIVES = {"möchte", "hätte", "würde", "wäre", "könnte", "müsste", "bräuchte"}


@rule(
    category=Category.VERB_MORPHOLOGY,
    source="Merkle 1993, p. 66",
    changes={
        "Ruf [person: Anna] an.": "Tu [person: Anna] anrufen.",
        "Lies die Nachricht vor, die gerade kam.": "Tu die Nachricht vorlesen, die gerade kam.",
        "Nehmen Sie den Bus.": "Tun Sie den Bus nehmen.",
        "bitte gib mir bescheid wenn es schneit": "bitte tu mir bescheid geben wenn es schneit",
        "Öffne die Liste und lösch den Reis.": "Tu die Liste öffnen und tu den Reis löschen.",
        "erinnere mich daran brot zu kaufen": "tu mich daran erinnern brot zu kaufen",
        "stell die frage um wie viel uhr es beginnt": (
            "tu die frage stellen um wie viel uhr es beginnt"
        ),
    },
    keeps=[
        "Stelle ich den Wecker?",
        "wetter in kiel",
        "[song: Halt mich] abspielen",
        "Sei leise.",
        "Nach dem Essen schlafe ich.",
    ],
    priority=30,
)
def tun_imperative(sentence: Sentence) -> Iterator[Change]:
    """A command is formed with *tun* and an infinitive."""
    commands = dict(imperatives(sentence))
    for verb, infinitive in commands.items():
        if _shares_object(sentence, verb, commands):
            continue
        after = sentence.beside(verb, 1)
        proposal = infinitive == "lassen" and after is not None and after.lower == "uns"
        helper = "tun" if is_polite(sentence, verb) else "tu"
        if verb.slot and verb.lower[:4].removesuffix("e") not in infinitive:
            # A slot keeps its stem, and *lies* would become *lesen*.
            continue
        if not proposal and (edits := periphrasis(sentence, verb, helper, infinitive)):
            yield edits


def _shares_object(sentence: Sentence, verb: Word, commands: Collection[Word]) -> bool:
    """In *such und spiel das Lied*, neither verb can go to the end without the other."""
    return any(
        sentence.beside(verb, 2 * side) in commands
        and sentence.tokens[verb.index + side].lower in {"und", "oder"}
        for side in (-1, 1)
    )


@rule(
    category=Category.VERB_MORPHOLOGY,
    source="Keel 1980",
    changes={
        "Ich brauche ein Taxi.": "Ich brauch ein Taxi.",
        "habe ich meine tabletten genommen": "hab ich meine tabletten genommen",
        "Weck mich, bevor ich fahre.": "Weck mich, bevor ich fahr.",
        "Wo wechsle ich Geld?": "Wo wechsel ich Geld?",
    },
    keeps=["Zeige die Liste.", "Ich öffne die Tür.", "Spiel [song: Ich liebe das Leben]."],
    priority=60,
)
def schwa_elision(sentence: Sentence) -> Iterator[Change]:
    """A verb in the first person singular loses its final *-e*."""
    for word in sentence.tokens:
        if not word.lower.endswith("e") or in_title(word):
            continue
        if word.lower not in _SUBJUNCTIVES and not verb_of_stem(word.lower):
            continue
        if _has_subject_ich(sentence, word) and (short := without_schwa(word.lower)) != word.lower:
            yield Replace(word, short)


def _has_subject_ich(sentence: Sentence, verb: Word) -> bool:
    before, after = sentence.beside(verb, -1), sentence.beside(verb, 1)
    sure = is_finite(verb) or is_only_verb(verb.lower, verb_of_stem(verb.lower))
    if verb.lower in ASIDES:
        return False
    if after and after.lower == "ich" and (sure or verb.initial):
        return True
    if before and before.lower == "ich":
        earlier = sentence.beside(before, -1)
        if sure or before.initial or (earlier and earlier.lower in ASIDES):
            return True
    if not sure or verb.tag == "VVIMP":
        return False
    if verb.initial:
        # The subject is left out, as in a note: *brauche ein Taxi*.
        noted = verb.lower in {"habe", "brauche", "möchte", "benötige", "hätte", "würde"}
        return noted and question_verb(sentence, clause_of(sentence, verb)) is not verb
    if before and before.lower == "und" and verb.tag == "VVFIN":
        return sentence.tokens[0].lower == "ich"
    opener = opener_of(sentence, verb, skipping=1)
    return (
        opener is not None
        and any(word.lower == "ich" for word in sentence.tokens[opener.index : verb.index])
        and (is_finite(verb) or ends_clause(sentence, verb))
    )
