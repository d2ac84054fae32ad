"""Putting a helping verb in a verb's place, and the verb at the end of its clause."""

from isogloss.rules.de.verb_bracket import FIRST, LAST, bracket_of
from isogloss.rules.de.word_classes import in_title
from isogloss.rules.edits import Edit, Insert, Move, Replace
from isogloss.rules.sentence import Sentence, Word


def is_free(sentence: Sentence, verb: Word) -> bool:
    """A verb in a slot can change its place only if it is the whole slot, and no title."""
    if not verb.slot:
        return True
    fellows = sum(word.slot_index == verb.slot_index for word in sentence.tokens)
    return fellows == 1 and not in_title(verb)


def periphrasis(
    sentence: Sentence, verb: Word, helper: str, infinitive: str, lead: str = ""
) -> tuple[Edit, ...]:
    """`lead` comes right before the infinitive, which takes up its particle. May give no edits."""
    if not is_free(sentence, verb) or not (bracket := bracket_of(sentence, verb, infinitive)):
        return ()
    at, particle = bracket
    leading = (Insert(lead, at, LAST),) if lead else ()
    if verb.slot:
        moved = Move(verb, at, LAST + 1), Replace(verb, infinitive)
        return () if particle else (Insert(helper, verb.index, FIRST), *leading, *moved)
    if particle is None:
        return Replace(verb, helper), *leading, Insert(infinitive, at, LAST + 1)
    if particle.slot:
        return Replace(verb, helper), *leading, Insert(infinitive, at + 1, LAST)
    return Replace(verb, helper), *leading, Replace(particle, particle.lower + infinitive)
