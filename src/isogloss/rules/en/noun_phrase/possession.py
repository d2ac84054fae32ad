"""How a possessor is marked."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Delete, Hold, Insert, Move, Replace
from isogloss.rules.en.feature import feature
from isogloss.rules.en.noun_phrase.determiners import SET_PHRASE_NOUNS, TIME_NOUNS, determined_nouns
from isogloss.rules.en.noun_phrase.possessors import genitives
from isogloss.rules.en.phrases import is_human, span
from isogloss.rules.en.word_classes import CALENDAR
from isogloss.rules.sentence import Sentence


@feature(
    72,
    "C",
    needs="of",
    changes={
        "I know the son of the woman in the shop.": "I know the woman in the shop's son.",
        "call the wife of the man we hired": "call the man we hired's wife",
    },
    keeps=["I know the son of the doctor.", "I like the color of the car in the garage."],
)
def group_genitive(sentence: Sentence) -> Iterator[Change]:
    """The possessive *'s* attaches to the end of a whole phrase, after its modifiers."""
    for article, noun in determined_nouns(sentence, {"the"}):
        of = sentence.beside(noun, 1)
        if not (of and of.lower == "of" and of.head == noun.index):
            continue
        owner = next((own for own in sentence.children(of) if own.dep == "pobj"), None)
        if not owner or not is_human(owner) or noun.lemma in SET_PHRASE_NOUNS:
            continue
        words = span(sentence, owner)
        if not 2 < len(words) < 9 or words[0].lower not in {"the", "my", "our", "that", "this"}:
            continue
        last = words[-1]
        modified = any(own.dep in {"prep", "relcl"} for own in sentence.children(owner))
        if modified and not last.slot and all(own.lower.isalpha() for own in words):
            owned = sentence.tokens[article.index + 1 : of.index]
            yield (
                *(Delete(word, grammatical=True) for word in (article, of)),
                *(Move(word, last.index + 1, rank=-20) for word in owned),
                Replace(last, f"{last.text}'s"),
                *(Hold(word) for word in (noun, *words)),
            )


@feature(
    75,
    "C",
    needs="POS",
    changes={
        "My uncle's truck is red.": "For my uncle truck is red.",
        "where is my sister's office": "where is for my sister office",
    },
    keeps=["We drove in my uncle's truck.", "That is my uncle's truck."],
)
def for_possessor(sentence: Sentence) -> Iterator[Change]:
    """A possessor is marked by *for* and stands before the thing possessed."""
    for owner, mark, owned in genitives(sentence):
        words = span(sentence, owner)
        # Anywhere but in the subject of *be*, *for* would be read as naming who benefits.
        subject = owned.dep == "nsubj" and sentence.head(owned).lemma == "be"
        if words and is_human(owner) and subject:
            marked = Insert.before(words[0], "for"), Delete(mark, grammatical=True)
            yield *marked, Hold(owner), Hold(owned)


@feature(
    77,
    "B",
    needs="POS",
    changes={
        "My neighbor's dog is friendly.": "My neighbor dog is friendly.",
        "remind me of [event: my sister's party]": "remind me of [event: my sister party]",
    },
    keeps=["That coat is my sister's.", "My sister's coming.", "what is today's forecast"],
)
def zero_possessive(sentence: Sentence) -> Iterator[Change]:
    """Word order alone shows possession: the possessor needs no *'s* before its noun."""
    for owner, mark, owned in genitives(sentence):
        if owner.lower not in TIME_NOUNS | CALENDAR:
            yield Delete(mark, grammatical=True), Hold(owner), Hold(owned)
