"""One form of a verb for all persons, and verbal *-s* beyond the third."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Replace
from isogloss.rules.en.clauses import Clause, clauses, first_conjunct
from isogloss.rules.en.contractions import plain
from isogloss.rules.en.copulas import Predicate, adjacent_subject, copulas
from isogloss.rules.en.feature import feature
from isogloss.rules.en.habits import is_habitual
from isogloss.rules.en.inflection import inflect, lemmas_of
from isogloss.rules.en.phrases import is_plural
from isogloss.rules.en.word_classes import DEFINITE, PRESENT_BE, SINGULAR_BE, SUBJECT_PRONOUNS
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset

_OTHER_PERSONS = wordset("i you we they")
#: Without a complement these are asides, as in *you know*, and have one form only.
_ASIDES = wordset("know mean see")


@feature(
    170,
    "A",
    needs="VBZ",
    changes={
        "She works at the library.": "She work at the library.",
        "find a place that serves breakfast": "find a place that serve breakfast",
        "Does he have a car?": "Do he have a car?",
    },
    keeps=["She is at the library.", "Show movie times.", "Play [track: She Loves Rain]"],
)
def zero_third_person(sentence: Sentence) -> Iterator[Change]:
    """The present tense has one form for all persons, without *-s* in the third singular."""
    for clause in clauses(sentence):
        verb = clause.finite
        if not (verb and verb.tag == "VBZ" and verb.lemma != "be" and verb.form.islower()):
            continue
        inflected = inflect(verb.lemma, "VBZ") == verb.lower
        if inflected and _is_third_singular(sentence, clause, verb):
            yield Replace(verb, verb.lemma), *clause.held()


@feature(
    171,
    "C",
    needs="VBP",
    changes={
        "I like this song.": "I likes this song.",
        "they walk to school": "they walks to school",
    },
    keeps=[
        "Do they walk to school?",
        "It is late, you know.",
        "I have finished.",
        "I wanted to let you all know.",
    ],
)
def generalized_s(sentence: Sentence) -> Iterator[Change]:
    """A present-tense verb may take *-s* with *I*, *you*, *we* and *they* too."""
    for clause in clauses(sentence):
        if not (_takes_s(clause) and adjacent_subject(sentence, clause)):
            continue
        # In *can you call*, the parser at times misses that the auxiliary belongs to the verb.
        before = sentence.beside(adjacent_subject(sentence, clause)[0], -1)
        form = inflect(clause.verb.lemma, "VBZ")
        if form and not (before and (before.pos == "AUX" or before.lemma == "do")):
            yield Replace(clause.verb, form), *clause.held()


@feature(
    180,
    "B",
    needs="were weren't",
    changes={
        "They were at home.": "They was at home.",
        "were you asleep": "was you asleep",
        "We weren't ready.": "We wasn't ready.",
    },
    keeps=["She was at home.", "Were I you, I would wait."],
)
def generalized_was(sentence: Sentence) -> Iterator[Change]:
    """*Was* is the past tense of *be* for all persons."""
    for clause in clauses(sentence):
        were = clause.finite
        subject = (first_conjunct(sentence, clause) or clause).subject
        if not (were and subject and plain(were) == "were"):
            continue
        # With these, *were* is a subjunctive.
        if subject.lower not in SUBJECT_PRONOUNS - {"you", "we", "they"}:
            yield Replace(were, SINGULAR_BE[were.lower]), *clause.held()


@feature(
    182,
    "C",
    needs="VBP",
    priority=68,
    changes={
        "We cook dinner and wash the dishes.": "We cook dinner and washes the dishes.",
        "i get up early and take the bus": "i get up early and takes the bus",
    },
    keeps=[
        "We cook dinner.",
        "We will cook dinner and wash the dishes.",
        "Hope you like the photos and feel free to share them.",
    ],
)
def distant_subject_s(sentence: Sentence) -> Iterator[Change]:
    """A verb takes *-s* when it is parted from its pronoun subject, as the second of two is."""
    for clause in clauses(sentence):
        verb, first = clause.verb, first_conjunct(sentence, clause)
        if not (first and _takes_s(first)) or clause.auxiliaries or clause.to:
            continue
        # After an infinitive, the second verb may belong to that instead.
        between = sentence.tokens[first.verb.index + 1 : verb.index]
        if any(own.tag in {"TO", "MD"} or own.lower == "please" for own in between):
            continue
        # After an embedded clause, a bare verb may continue a command.
        if first.verb.dep == "ccomp" or not any(own.dep == "cc" for own in between):
            continue
        finite = verb.tag == "VBP" or (verb.tag == "VB" and first.verb.dep in {"ROOT", "advcl"})
        form = inflect(verb.lemma, "VBZ")
        if form and finite and verb.lower == verb.lemma != "be":
            yield Replace(verb, form), *clause.held(), *first.held()


@feature(
    184,
    "C",
    needs="be",
    changes={
        "I am cold right now.": "I be cold right now.",
        "Here we are.": "Here we be.",
        "she's my sister": "she be my sister",
    },
    keeps=["I am always cold.", "I was cold.", "Are you cold?"],
)
def nonhabitual_be(sentence: Sentence) -> Iterator[Change]:
    """Invariant *be* at times stands for a present state, or presents someone after *here*."""
    states = [
        copula.clause
        for copula in copulas(sentence)
        if copula.predicate in {Predicate.ADJECTIVE, Predicate.NOUN}
    ]
    for clause in clauses(sentence):
        be, subject = clause.verb, clause.subject
        if not (subject and subject.lower in SUBJECT_PRONOUNS - {"it"} and plain(be) in PRESENT_BE):
            continue
        if be.index != subject.index + 1 or clause.negation:
            continue
        opener = sentence.beside(subject, -1)
        presents = opener is not None and opener.initial and opener.lower in {"here", "there"}
        if presents or (clause in states and not is_habitual(sentence, clause)):
            yield Replace(be, "be"), *clause.held()


def _is_third_singular(sentence: Sentence, clause: Clause, verb: Word) -> bool:
    """The tagger takes many plural nouns for verbs, as in *movie times*."""
    if first := first_conjunct(sentence, clause):
        return first.finite is not None and first.finite.tag == "VBZ"
    subject, words = clause.subject, adjacent_subject(sentence, clause)
    if not (subject and words) or subject.lower in _OTHER_PERSONS | {"there"}:
        return False
    if verb.lemma in {"do", "have"}:
        return not is_plural(sentence, subject)
    if clause.inverted or is_plural(sentence, subject):
        return False
    if subject.pos == "PRON" or "NOUN" not in lemmas_of(verb.lower):
        return True
    completed = clause.dependent("dobj", "ccomp", "xcomp", "acomp", "prt") is not None
    return completed or (words[0].lower in DEFINITE and words[0].initial)


def _takes_s(clause: Clause) -> bool:
    """A main verb in the simple present, with *I*, *you*, *we* or *they* before it."""
    verb = clause.verb
    if not (clause.subject and clause.subject.lower in _OTHER_PERSONS) or clause.inverted:
        return False
    if not (clause.finite is verb and verb.tag == "VBP" and verb.lower == verb.lemma):
        return False
    if verb.lemma in {"guess", "bet"}:
        return False
    if verb.lemma in _ASIDES | {"do", "have"}:
        return clause.dependent("dobj", "xcomp") is not None
    # *Put* and *set* may be past tenses.
    return verb.lemma != "be" and inflect(verb.lemma, "VBD") != verb.lemma
