"""Plural forms of *you*, *us*, *them*, *who* and *what*."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Delete, Edit, Hold, Insert, Replace
from isogloss.rules.en.clauses import Clause, clause_of
from isogloss.rules.en.contractions import clitic_in_full
from isogloss.rules.en.feature import feature
from isogloss.rules.en.phrases import FEMALE, is_human
from isogloss.rules.en.pronouns.antecedents import THINGS, addresses_several, antecedent
from isogloss.rules.en.pronouns.possessives import possessed
from isogloss.rules.en.word_classes import POSSESSIVES
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset

_SHARES = wordset("all both each any some many most several those none one two three few either")
#: Before these, *all* belongs to what follows, as in *all right*.
_AFTER_ALL = wordset("right set of day night week year about over alone that this")
_GROUP_ACTIONS = wordset(
    "come go attend join invite work live play sing want need know help call sign participate"
)
_WITH_SEVERAL_OBJECTS = wordset("need buy bring pack include have get order eat see offer sell")


@feature(
    34,
    "A",
    needs="you your",
    changes={
        "Are you all ready?": "Are y'all ready?",
        "i will call both of you": "i will call both of y'all",
        "Hi everyone, did you bring your tickets?": "Hi everyone, did y'all bring y'all's tickets?",
    },
    keeps=["Are you ready?", "I sent you all the files.", "Are you all right?"],
)
def yall(sentence: Sentence) -> Iterator[Change]:
    """Several people are addressed as *y'all*. The utterance itself must show that they are."""
    several = addresses_several(sentence)
    edits: list[Edit] = []
    for word in sentence.words(lower="you"):
        marker = _plural_marker(sentence, word)
        if marker or several or _is_counted(sentence, word):
            edits += [Replace(word, "y'all"), *clitic_in_full(sentence, word)]
            edits += [Delete(marker)] if marker else []
    if edits or several:
        owned = [word for word in sentence.words(lower="your") if possessed(sentence, word)]
        edits += [Replace(word, "y'all's") for word in owned]
    if edits:
        yield tuple(edits)


@feature(
    38,
    "C",
    needs="us them",
    changes={
        "She waited for us.": "She waited for us guys.",
        "call my friends and invite them": "call my friends and invite them guys",
    },
    keeps=["Let us begin.", "Find my keys and bring them.", "She waited for us all."],
)
def pronoun_plural_marker(sentence: Sentence) -> Iterator[Change]:
    """A plural pronoun for people may take a plural marker of its own, *guys*."""
    for word in sentence.tokens:
        if word.lower not in {"us", "them"} or word.tag != "PRP" or not word.text.islower():
            continue
        before, after = sentence.beside(word, -1), sentence.beside(word, 1)
        if word.dep not in {"dobj", "pobj", "dative"} or sentence.children(word):
            continue
        if not before or before.lower in {"let", "the"}:
            continue
        if after and (after.lower in {"all", "both"} or after.pos in {"NOUN", "NUM"}):
            continue
        noun = antecedent(sentence, word) if word.lower == "them" else None
        if word.lower == "us" or (noun and is_human(noun) and noun.lemma not in FEMALE):
            yield Insert.after(word, "guys"), Hold(word)


@feature(
    39,
    "B",
    needs="who what",
    changes={
        "Who is coming to dinner?": "Who all is coming to dinner?",
        "what do i need for the trip": "what all do i need for the trip",
        "What books did you borrow?": "What all books did you borrow?",
    },
    keeps=["Who is your dentist?", "What time is it?", "I know the man who called."],
)
def who_all(sentence: Sentence) -> Iterator[Change]:
    """*Who* and *what* take *all* in a question that expects several in the answer."""
    for word in sentence.tokens:
        if word.lower not in {"who", "what"}:
            continue
        clause, before = clause_of(sentence, word), sentence.beside(word, -1)
        if not clause or any(own.lower in {"all", "else"} for own in sentence.tokens):
            continue
        embedded = before and before.lower in {"me", "know", "ask", "wonder"}
        if not (word.initial or embedded) or clause.verb.dep == "relcl":
            continue
        noun = sentence.head(word)
        listed = word.dep == "det" and noun.tag == "NNS" and noun.lemma in THINGS
        if listed or (noun is clause.verb and _expects_several(clause, word)):
            yield Insert.after(word, "all"), Hold(word)


def _plural_marker(sentence: Sentence, you: Word) -> Word | None:
    """The second word of *you all* or *you guys*."""
    after, third = sentence.beside(you, 1), sentence.beside(you, 2)
    if not after or (third and third.clitic):
        return None
    if after.lower in {"guys", "folks"}:
        return after
    if after.lower != "all":
        return None
    opens_phrase = third and (third.pos in {"DET", "NOUN", "NUM"} or third.lower in POSSESSIVES)
    return None if opens_phrase or (third and third.lower in _AFTER_ALL) else after


def _is_counted(sentence: Sentence, you: Word) -> bool:
    """As in *both of you* and *you two*."""
    before = [word.lower for word in sentence.tokens[max(you.index - 2, 0) : you.index]]
    if len(before) == 2 and before[0] in _SHARES and before[1] == "of":
        return True
    after = sentence.beside(you, 1)
    return bool(after and after.lower in {"both", "two", "three"} and after.head == you.index)


def _expects_several(clause: Clause, asked: Word) -> bool:
    verb = clause.verb
    if asked.lower == "who":
        return verb.lemma in _GROUP_ACTIONS and not clause.dependent("xcomp", "ccomp")
    if verb.lemma == "be":
        placed = any(own.lower in {"on", "in"} for own in clause.dependents)
        return asked is clause.subject and placed and not clause.dependent("attr")
    return asked.dep == "dobj" and verb.lemma in _WITH_SEVERAL_OBJECTS
