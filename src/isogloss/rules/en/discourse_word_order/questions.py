"""The order of words in direct and indirect questions."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Delete
from isogloss.rules.en.clauses import Clause, clause_of, clauses
from isogloss.rules.en.contractions import is_negated, plain
from isogloss.rules.en.discourse_word_order.inversion import inverted, subject_words, uninverted
from isogloss.rules.en.edges import closing, is_asked, lower_at, opening
from isogloss.rules.en.feature import feature
from isogloss.rules.en.word_classes import OBJECT_PRONOUNS, QUESTION_WORDS
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset

_ASKING = wordset("ask wonder know tell see check find show figure explain remember")
#: These ask only with such a word after them: *tell me*, *find out*.
_BEFORE_QUESTION = {
    **dict.fromkeys(("tell", "show"), wordset("me us")),
    **dict.fromkeys(("find", "figure"), wordset("out")),
}
#: After *how*, other adjectives exclaim rather than ask.
_MEASURES = wordset("much many long far often old soon late hot cold warm high low big")
_OPENERS = wordset(", and but so or hey ok okay well")


@feature(
    227,
    "B",
    needs=" ".join(_ASKING),
    priority=28,
    changes={
        "I wonder where she lives.": "I wonder where does she live.",
        "tell me if it will rain [datetime: today]": "tell me will it rain [datetime: today]",
        "Do you know what time it is?": "Do you know what time is it?",
    },
    keeps=[
        "I wonder who lives there.",
        "Tell me if you need help.",
        "I know what you mean.",
        "Tell them how you feel.",
        "Find what I need.",
        "You don't know what you are saying.",
        "Do you know what I mean?",
        "Check when you get home.",
    ],
)
def inverted_indirect_question(sentence: Sentence) -> Iterator[Change]:
    """An indirect question keeps the order of a direct one, and then needs no *if*."""
    for word in sentence.tokens:
        polar = word.lower in {"if", "whether"}
        if not (polar or word.lower in QUESTION_WORDS):
            continue
        asking, clause = _asking_verb(sentence, word), clause_of(sentence, word)
        if not (asking and clause and (subject := subject_words(sentence, clause))):
            continue
        fronted = sentence.tokens[word.index : subject[0].index]
        if not fronted or _runs_into(word, subject) or not (edits := inverted(clause, subject)):
            continue
        if not polar:
            other = _is_occasion(asking, word, clause) or _is_free_relative(asking, fronted, clause)
            if _is_question_phrase(fronted) and not other:
                yield edits
        elif len(fronted) == 1 and not clause.negation and not _is_occasion(asking, word, clause):
            yield Delete(word), *edits


@feature(
    228,
    "B",
    needs=" ".join(QUESTION_WORDS),
    changes={
        "What are you cooking?": "What you cooking?",
        "where can i buy stamps": "where i can buy stamps",
        "When did she leave?": "When she left?",
    },
    keeps=["Who called you?", "I asked where she went.", "Why don't you sit down?"],
)
def uninverted_wh_question(sentence: Sentence) -> Iterator[Change]:
    """After a question word, the subject may come first, or the auxiliary may be absent."""
    for clause in clauses(sentence):
        finite = clause.finite
        if not (finite and clause.inverted):
            continue
        fronted = _clause_opening(sentence, finite)
        if not fronted or not _is_question_phrase(fronted):
            continue
        if len(fronted) == 1 and _runs_into(fronted[0], subject_words(sentence, clause)):
            continue
        suggests = is_negated(finite) and plain(finite) == "do"
        # Without its inversion, *when will it rain* would read as the start of a statement.
        unmarked = fronted[0].lower == "when" and not is_asked(sentence, finite)
        if not (suggests or unmarked) and (edits := uninverted(sentence, clause)):
            yield edits


@feature(
    229,
    "B",
    needs="?",
    changes={
        "Do you have the key?": "You have the key?",
        "will it snow [datetime: tonight] ?": "it will snow [datetime: tonight] ?",
        "Did she call?": "She called?",
    },
    keeps=["is it cold outside", "Could you close the door?", "Where do you live?"],
)
def uninverted_yes_no_question(sentence: Sentence) -> Iterator[Change]:
    """Intonation alone can mark a yes/no question, so the rule needs a question mark."""
    for clause in clauses(sentence):
        finite, subject = clause.finite, clause.subject
        if not (finite and subject and clause.inverted) or clause.negation:
            continue
        if _clause_opening(sentence, finite) or not is_asked(sentence, finite):
            continue
        rest = sentence.tokens[finite.index : closing(sentence, finite)]
        polite = clause.modal and subject.lower == "you"
        # *Any* and *ever* lean on the inversion, unless the auxiliary simply goes.
        leaning = any(word.lower.startswith("any") or word.lower == "ever" for word in rest)
        tag = len(rest) <= 2
        if polite or tag or (leaning and plain(finite) != "do"):
            continue
        if not finite.initial and any(
            word.lower in QUESTION_WORDS for word in sentence.tokens[: finite.index]
        ):
            continue
        if edits := uninverted(sentence, clause):
            yield edits


def _asking_verb(sentence: Sentence, opener: Word) -> Word | None:
    """The verb right before a clause, if that clause is an open question."""
    skipped = lower_at(sentence, opener.index - 1) in OBJECT_PRONOUNS | {"out"}
    verb = sentence.beside(opener, -2 if skipped else -1)
    if not verb or verb.lemma not in _ASKING or verb.lower == "seeing":
        return None
    if verb.lemma in {"ask", "wonder"}:
        return verb
    between = lower_at(sentence, opener.index - 1) if skipped else ""
    clause = clause_of(sentence, verb)
    if not clause or clause.past or between not in _BEFORE_QUESTION.get(verb.lemma, {""}):
        return None
    subject = clause.subject.lower if clause.subject else ""
    if clause.negation:
        return verb if subject in {"i", "we"} and verb.lemma in {"know", "remember"} else None
    return verb if clause.inverted or not clause.finite else None


def _is_free_relative(asking: Word, fronted: list[Word], clause: Clause) -> bool:
    """As in *show me what you made*, where the clause names a thing and asks nothing."""
    if len(fronted) > 1 or fronted[0].lower not in {"what", "how"}:
        return False
    if asking.lemma in {"know", "tell"}:
        return clause.verb.lemma in {"mean", "miss", "say", "talk"}
    return asking.lemma in {"see", "show", "check", "remember"} and clause.verb.lemma != "be"


def _is_occasion(asking: Word, opener: Word, clause: Clause) -> bool:
    """Whether *if* or *when* may give the occasion for telling rather than what is told."""
    if opener.lower not in {"if", "when"} or asking.lemma in {"ask", "wonder"}:
        return False
    if opener.lower == "if" and asking.lemma in {"check", "see"}:
        return False
    if asking.lemma == "know" and asking.dep != "ccomp":
        return False
    future = clause.modal in {"will", "should"} or clause.verb.lower in {"going", "gonna"}
    return not future or (clause.subject is not None and clause.subject.lower == "you")


def _runs_into(opener: Word, subject: list[Word]) -> bool:
    """Whether *what* could be read as the determiner of the subject, as in *what films*."""
    bare = bool(subject) and subject[0].pos in {"NOUN", "ADJ", "VERB"}
    return bare and opener.lower in {"what", "which", "whose"}


def _is_question_phrase(words: list[Word]) -> bool:
    """Such as *where*, *what time* or *how many days*."""
    first, *rest = words
    if first.lower not in QUESTION_WORDS:
        return False
    if rest and first.lower not in {"what", "which", "whose"}:
        if first.lower != "how" or rest[0].lower not in _MEASURES:
            return False
        rest = rest[1:]
    return all(word.pos in {"NOUN", "ADJ"} or word.lower in {"of", "else"} for word in rest)


def _clause_opening(sentence: Sentence, finite: Word) -> list[Word]:
    """The words before the verb, back to a comma, a conjunction or the start of the sentence."""
    words = sentence.tokens[opening(sentence, finite) : finite.index]
    return words[max((at + 1 for at, w in enumerate(words) if w.lower in _OPENERS), default=0) :]
