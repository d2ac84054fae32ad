"""Reflexives."""

from collections.abc import Iterator, Mapping

from isogloss.rules.edits import Change, Replace
from isogloss.rules.en.feature import feature
from isogloss.rules.en.word_classes import SUBJECT_RELATIONS
from isogloss.rules.sentence import Sentence
from isogloss.rules.word_lists import wordset

_OWN_SELF = {
    "myself": "my own self",
    "yourself": "your own self",
    "himself": "his own self",
    "herself": "her own self",
    "ourselves": "our own selves",
    "yourselves": "your own selves",
    "themselves": "their own selves",
}
#: Their reflexive names nobody, so it cannot be stressed.
_ALWAYS_REFLEXIVE = wordset("enjoy behave pride avail conduct")


@feature(
    11,
    "A",
    needs="himself themselves",
    changes={
        "He made it himself.": "He made it hisself.",
        "can they seat themselves": "can they seat theirselves",
    },
    keeps=["She made it herself.", "I saw him."],
)
def possessive_reflexive(sentence: Sentence) -> Iterator[Change]:
    """All reflexives are built on the possessive, like *myself*: *hisself*, *theirselves*."""
    return _replaced(sentence, {"himself": "hisself", "themselves": "theirselves"})


@feature(
    13,
    "B",
    needs="themselves",
    changes={
        "They painted it themselves.": "They painted it theyselves.",
        "can they seat themselves": "can they seat theyselves",
    },
    keeps=["I painted it myself.", "I saw them."],
)
def subject_form_reflexive(sentence: Sentence) -> Iterator[Change]:
    """The reflexive may be built on the subject pronoun: *theyselves*."""
    return _replaced(sentence, {"themselves": "theyselves"})


@feature(
    14,
    "B",
    needs="ourselves themselves",
    changes={
        "We painted it ourselves.": "We painted it ourself.",
        "can they seat themselves": "can they seat themself",
    },
    keeps=["I painted it myself.", "The shelves are ours."],
)
def numberless_reflexive(sentence: Sentence) -> Iterator[Change]:
    """Plural reflexives may end in *-self*, as the pronoun already shows their number."""
    return _replaced(sentence, {"ourselves": "ourself", "themselves": "themself"})


@feature(
    16,
    "C",
    needs=" ".join(_OWN_SELF),
    changes={
        "She paid for herself.": "She paid for her own self.",
        "i can do it myself": "i can do it my own self",
    },
    keeps=["The door shut by itself.", "Enjoy yourself!", "Ann and myself will come."],
)
def own_self(sentence: Sentence) -> Iterator[Change]:
    """An emphatic reflexive takes *own* between its two parts."""
    for word in sentence.tokens:
        if word.lower not in _OWN_SELF or word.initial or word.dep in SUBJECT_RELATIONS | {"conj"}:
            continue
        if sentence.tokens[word.index - 1].lemma not in _ALWAYS_REFLEXIVE | {"and"}:
            yield Replace(word, _OWN_SELF[word.lower])


def _replaced(sentence: Sentence, forms: Mapping[str, str]) -> Iterator[Change]:
    return (Replace(word, forms[word.lower]) for word in sentence.tokens if word.lower in forms)
