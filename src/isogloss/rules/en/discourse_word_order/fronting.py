"""Clefts, and words that move to the front of their clause or phrase."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Delete, Hold, Insert, Move
from isogloss.rules.en.clauses import Clause, clauses
from isogloss.rules.en.contractions import plain
from isogloss.rules.en.discourse_word_order.inversion import do_support, subject_words
from isogloss.rules.en.edges import closing, is_asked, lower_at
from isogloss.rules.en.feature import feature
from isogloss.rules.en.inflection import inflect
from isogloss.rules.en.word_classes import NEGATIVE_WORDS, PERSONS, QUESTION_WORDS
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset

_NEGATIVE_SUBJECTS = wordset("nobody nothing none no")
_INTRANSITIVE = wordset("answer arrive call care change happen help leave move show work")
_NEGATED = {
    **dict.fromkeys(("is", "are", "has", "have"), "ain't"),
    **dict.fromkeys(("do", "does"), "don't"),
    **{form: f"{form}n't" for form in ("was", "were", "did", "had", "could", "would", "should")},
    "can": "can't",
    "will": "won't",
}


@feature(
    223,
    "B",
    needs="want need",
    priority=65,
    changes={
        "i need a taxi [datetime: at noon]": "that's what i need is a taxi [datetime: at noon]",
        "They want to move the meeting.": "That's what they want is to move the meeting.",
    },
    keeps=[
        "I don't need a taxi.",
        "Do they need a taxi?",
        "I need a taxi because it is late.",
        "You need to leave early.",
        "I want you to call me.",
    ],
)
def clause_cleft(sentence: Sentence) -> Iterator[Change]:
    """A cleft can open with *that's what* and still name its focus after a second *is*."""
    for clause in clauses(sentence):
        subject, verb = clause.subject, clause.verb
        if not (subject and subject.initial and subject.lower in PERSONS and clause.present):
            continue
        if verb.lemma not in {"want", "need"} or verb.index != subject.index + 1:
            continue
        end = closing(sentence, verb)
        rest = sentence.tokens[verb.index + 1 : end]
        if lower_at(sentence, end) in {"?", ":"} or not all(map(_continues_clause, rest)):
            continue
        thing = clause.dependent("dobj")
        # *Need to* states a duty, which is not a thing that one needs.
        wish = verb.lemma == "want" and len(rest) > 1 and rest[0].lower == "to"
        if wish or (thing and thing.pos == "NOUN" and rest and rest[0].lower != "to"):
            yield (
                Insert.before(subject, "that's what"),
                Insert.after(verb, "is"),
                *([Hold(rest[0])] if wish else []),
                Hold(subject),
                *clause.held(),
            )


@feature(
    226,
    "B",
    needs="nobody nothing none no",
    priority=25,
    changes={
        "Nobody can hear the alarm.": "Can't nobody hear the alarm.",
        "no buses came [datetime: today]": "didn't no buses come [datetime: today]",
        "Nothing is working.": "Ain't nothing working.",
    },
    keeps=["I saw nobody.", "Why did nobody come?", "no ticket needed today"],
)
def negative_inversion(sentence: Sentence) -> Iterator[Change]:
    """A statement with a negative subject can open with a negated auxiliary."""
    for clause in clauses(sentence):
        finite = clause.finite
        if not finite or clause.negation or clause.verb.dep not in {"ROOT", "conj", "ccomp"}:
            continue
        subject = subject_words(sentence, clause)
        if not subject or subject[0].lower not in _NEGATIVE_SUBJECTS:
            continue
        if is_asked(sentence, finite) or finite.index != subject[-1].index + 1:
            continue
        at = subject[0].index
        if support := do_support(clause):
            if not _may_be_participle(clause):
                yield Insert(_NEGATED[support[0]], at), support[1], *clause.held()
        elif (clause.auxiliaries or finite.lemma == "be") and plain(finite) in _NEGATED:
            yield Insert(_NEGATED[plain(finite)], at), Delete(finite), *clause.held()


@feature(
    231,
    "B",
    needs="most",
    priority=25,
    changes={
        "The thing I miss most is the sea.": "The most thing I miss is the sea.",
        "play the song that i like the most": "play the most song that i like",
    },
    keeps=["Play the most popular song.", "I miss the sea most."],
)
def most_before_noun(sentence: Sentence) -> Iterator[Change]:
    """The *most* of a relative clause can stand before the noun that the clause describes."""
    for most in sentence.words(lower="most"):
        article = lower_at(sentence, most.index - 1) == "the"
        verb, after = sentence.beside(most, -2 if article else -1), sentence.beside(most, 1)
        if not verb or verb.dep != "relcl" or verb.pos != "VERB":
            continue
        if after and (after.pos in {"ADJ", "ADV", "NOUN"} or after.lower == "of"):
            continue
        noun = sentence.head(verb)
        first = sentence.subtree(noun)[0]
        if first.lower == "the":
            doubled = [Delete(sentence.tokens[most.index - 1])] if article else []
            yield Move(most, first.index + 1), *doubled, Hold(noun), Hold(first)


def _continues_clause(word: Word) -> bool:
    parting = word.pos in {"PUNCT", "CCONJ", "SCONJ", "INTJ"} or word.lower in QUESTION_WORDS
    return not (parting or word.tag in {"VBZ", "VBP", "VBD", "MD"} or word.lower in NEGATIVE_WORDS)


def _may_be_participle(clause: Clause) -> bool:
    """As in *no ticket required*, which has no tense for *didn't* to take."""
    verb = clause.verb
    active = verb.lemma in _INTRANSITIVE or clause.dependent("dobj", "ccomp", "prt")
    return clause.past and not active and verb.lower == inflect(verb.lemma, "VBN")
