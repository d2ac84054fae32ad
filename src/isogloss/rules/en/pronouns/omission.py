"""Pronouns that are left unsaid, or said where the standard has none."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Delete, Insert
from isogloss.rules.en.clauses import Clause, clause_of, clauses, with_subject
from isogloss.rules.en.contractions import plain
from isogloss.rules.en.feature import feature
from isogloss.rules.en.phrases import is_human
from isogloss.rules.en.pronouns.antecedents import describes_something
from isogloss.rules.en.word_classes import OBJECT_FORMS, QUESTION_WORDS
from isogloss.rules.sentence import Sentence
from isogloss.rules.word_lists import wordset

#: Without a subject they still cannot be taken for commands.
_STATES = wordset("need want hope wish wonder love appreciate")
_REPORTING = wordset("say mention explain state note discuss indicate promise describe suggest")
_EASE = wordset("easy hard difficult simple tough impossible")


@feature(
    43,
    "C",
    needs="i",
    changes={
        "I left my keys at home.": "Left my keys at home.",
        "i need a taxi": "need a taxi",
    },
    keeps=["I set the alarm.", "Can I leave?", "My son and I left early."],
)
def zero_subject_pronoun(sentence: Sentence) -> Iterator[Change]:
    """An opening *I* may be left unsaid where the rest cannot be taken for a command."""
    for clause, subject in with_subject(sentence, "i"):
        verb = clause.finite
        if not (subject.initial and verb and verb.index == subject.index + 1) or verb.clitic:
            continue
        told = verb is clause.verb and clause.past and verb.lemma not in {verb.lower, "be"}
        if told or verb.lower in _STATES | {"can't", "couldn't", "didn't", "haven't"}:
            yield Delete(subject), *clause.held()


@feature(
    45,
    "C",
    needs=" ".join(("as", *_EASE)),
    changes={
        "As I mentioned, the shop is closed.": "As I mentioned it, the shop is closed.",
        "this phone is easy to use": "this phone is easy to use it",
    },
    keeps=["It is easy to get lost.", "As I mentioned the price, he left.", "Come as you are."],
)
def added_it(sentence: Sentence) -> Iterator[Change]:
    """*It* fills the place that the standard leaves empty after *as* and in *easy to use*."""
    for clause in clauses(sentence):
        verb, after = clause.verb, sentence.beside(clause.verb, 1)
        before = sentence.beside(verb, -1)
        if before and before.lower == "as" and verb.lower in {"is", "was"}:
            if "case" in {word.lower for word in clause.dependents}:
                yield Insert.before(verb, "it"), *clause.held()
        elif _reports_with_as(clause) or _lacks_object_after_ease(sentence, clause):
            ends = not after or after.pos in {"PUNCT", "ADV", "CCONJ"} or after.lower == "in"
            if ends and not clause.dependent("dobj", "ccomp", "xcomp", "auxpass", "prt"):
                yield Insert.after(verb, "it"), *clause.held()


@feature(
    46,
    "C",
    needs="it",
    changes={
        "It is a good book.": "Is a good book.",
        "its still a good car": "is still a good car",
        "i like this song because it's short": "i like this song because is short",
    },
    keeps=["Is it a good book?", "It is easy to get lost.", "It is sunny.", "its name is long"],
)
def zero_it_before_is(sentence: Sentence) -> Iterator[Change]:
    """An *it* that refers to something may be left unsaid before *is*."""
    if any(word.text == "?" for word in sentence.tokens):
        return
    for clause, subject in with_subject(sentence, "it"):
        verb = clause.verb
        before = sentence.beside(subject, -1)
        if plain(verb) != "is" or verb.index != subject.index + 1:
            continue
        # *That* or *when* would be taken for the subject, or for the start of a question.
        if before and before.lower in QUESTION_WORDS | {"that"}:
            continue
        predicate = clause.dependent("acomp", "attr")
        if predicate and predicate.index > verb.index and describes_something(sentence, clause):
            yield Delete(subject), *clause.held()


def _reports_with_as(clause: Clause) -> bool:
    marker = clause.dependent("mark")
    spoken = clause.subject and clause.subject.lower in OBJECT_FORMS
    return bool(marker and marker.lower == "as" and spoken and clause.verb.lemma in _REPORTING)


def _lacks_object_after_ease(sentence: Sentence, clause: Clause) -> bool:
    adjective = sentence.head(clause.verb)
    if not clause.to or adjective.lower not in _EASE or adjective.dep != "acomp":
        return False
    above = clause_of(sentence, adjective)
    thing = above.subject if above else None
    return bool(thing and thing.tag == "NN" and not is_human(thing))
