"""The forms of the plural, and where it needs none."""

import re
from collections.abc import Iterator

from isogloss.rules.edits import Change, Hold, Replace
from isogloss.rules.en.feature import feature
from isogloss.rules.en.inflection import with_ending
from isogloss.rules.en.noun_phrase.determiners import TIME_NOUNS
from isogloss.rules.en.noun_phrase.noun_number import (
    IRREGULAR_PLURALS,
    MASS_NOUNS,
    VOICED_PLURALS,
    ends_phrase,
    is_counted,
    is_plural_by_context,
    regular_plurals,
    singular,
)
from isogloss.rules.en.noun_phrase.possessors import associatives
from isogloss.rules.en.phrases import is_human
from isogloss.rules.sentence import Sentence
from isogloss.rules.word_lists import wordset

_ASSOCIATES = "and family"
_HEAD_FIRST_WORD = re.compile(r"([a-z]+)s(-(?:in-law|in-chief|by|up|on|general|of-[a-z]+))")
_HEAD_FIRST_PHRASES = frozenset(
    tuple(phrase.split())
    for phrase in (
        *(f"{kin} in law" for kin in wordset("mother father sister brother son daughter")),
        *("attorney general", "secretary general", "surgeon general", "editor in chief"),
        *("secretary of state", "head of state", "chief of staff", "prisoner of war"),
        *("maid of honor", "point of view", "work of art", "date of birth", "power of attorney"),
        *("cup of coffee", "cup of tea", "glass of water", "glass of wine", "bottle of water"),
    )
)
_SINGULAR_ONLY = wordset("a an this that each every another one much little less more")


@feature(
    48,
    "A",
    needs=" ".join(IRREGULAR_PLURALS),
    changes={
        "The children are asleep.": "The childrens are asleep.",
        "book a table for [party: six] people": "book a table for [party: six] peoples",
    },
    keeps=["The children's room is tidy.", "The child is asleep."],
)
def double_plural(sentence: Sentence) -> Iterator[Change]:
    """An irregular plural takes the regular *-s* as well."""
    for word in sentence.tokens:
        plural = word.lower in IRREGULAR_PLURALS and word.tag == "NNS" and word.form.islower()
        if plural and ends_phrase(sentence, word):
            yield Replace(word, f"{word.lower}s"), Hold(word)


@feature(
    49,
    "A",
    needs=" ".join(VOICED_PLURALS),
    changes={
        "The knives are in the drawer.": "The knifes are in the drawer.",
        "remind me to [todo: rake the leaves]": "remind me to [todo: rake the leafs]",
    },
    keeps=["She lives next door.", "The train leaves at noon."],
)
def voiceless_plural(sentence: Sentence) -> Iterator[Change]:
    """A noun in *-f* or *-fe* keeps that sound in the plural."""
    for word in sentence.tokens:
        if word.lower not in VOICED_PLURALS or word.tag != "NNS" or not word.form.islower():
            continue
        before = sentence.beside(word, -1)
        # After a subject these are verbs, whatever the tagger says.
        if word.lower in {"lives", "leaves"} and before and before.tag.startswith("NN"):
            continue
        yield Replace(word, VOICED_PLURALS[word.lower]), Hold(word)


@feature(
    52,
    "A",
    needs=_ASSOCIATES,
    changes={
        "My brother and his friends are outside.": "My brother and them are outside.",
        "We ate with my aunt's family.": "We ate with my aunt and them.",
        "remind me to [todo: visit my mom's family]": "remind me to [todo: visit my mom and them]",
    },
    keeps=["My brother is outside.", "I called my brother and my friends.", "Call my parents."],
)
def associative_and_them(sentence: Sentence) -> Iterator[Change]:
    """A family or a circle of friends is named by one member and *and them*."""
    yield from associatives(sentence, "them")


@feature(
    53,
    "C",
    needs=_ASSOCIATES,
    changes={
        "My brother and his friends are outside.": "My brother and all are outside.",
        "invite my sister and her family": "invite my sister and all",
    },
    keeps=["My brother is outside.", "I called my brother and my friends."],
)
def associative_and_all(sentence: Sentence) -> Iterator[Change]:
    """A family or a circle of friends is named by one member and *and all*."""
    yield from associatives(sentence, "all")


@feature(
    54,
    "B",
    changes={
        "My sisters-in-law are here.": "My sister-in-laws are here.",
        "order two cups of coffee": "order two cup of coffees",
    },
    keeps=["My sister-in-law is here.", "The roofs of houses were white."],
    priority=45,
)
def group_plural(sentence: Sentence) -> Iterator[Change]:
    """A set phrase takes the plural ending on its last word, not on its head."""
    for word in sentence.tokens:
        if "s-" in word.text and (found := _HEAD_FIRST_WORD.fullmatch(word.text)):
            yield Replace(word, f"{found[1]}{found[2]}s"), Hold(word)
        elif word.tag == "NNS" and word.lemma != word.lower and word.form.islower():
            rest = sentence.tokens[word.index + 1 : word.index + 3]
            for words in (rest[:1], rest):
                if (word.lemma, *(own.lower for own in words)) not in _HEAD_FIRST_PHRASES:
                    continue
                last, after = words[-1], sentence.beside(words[-1], 1)
                if not (after and (after.clitic or after.tag.startswith("NN"))):
                    plural = Replace(last, with_ending(last.lower, "s"))
                    yield Replace(word, word.lemma), plural, Hold(word), Hold(last)
                break


@feature(
    55,
    "B",
    needs=" ".join(MASS_NOUNS),
    changes={
        "We bought new furniture.": "We bought new furnitures.",
        "remind me to [todo: pack my luggage]": "remind me to [todo: pack my luggages]",
    },
    keeps=["The furniture is new.", "She gave me a piece of advice.", "We need this equipment."],
)
def counted_mass_noun(sentence: Sentence) -> Iterator[Change]:
    """Nouns such as *furniture* and *advice* can be counted, and take the plural."""
    for word in sentence.tokens:
        if word.lower not in MASS_NOUNS or word.tag != "NN" or not word.form.islower():
            continue
        if word.dep not in {"dobj", "pobj"} or not ends_phrase(sentence, word):
            continue
        if any(o.lower in _SINGULAR_ONLY or o.dep == "relcl" for o in sentence.children(word)):
            continue
        # *A piece of advice* and *by mail* leave nothing to count.
        head = sentence.head(word)
        if head.lower not in {"of", "by", "on", "in"} or word.index - head.index > 1:
            yield Replace(word, with_ending(word.lower, "s")), Hold(word)


@feature(
    56,
    "C",
    needs="NNS",
    changes={
        "It costs fifty cents.": "It costs fifty cent.",
        "set a timer for [duration: ten minutes]": "set a timer for [duration: ten minute]",
    },
    keeps=["I bought apples.", "She has three children.", "It is open on all days."],
)
def zero_plural_quantified(sentence: Sentence) -> Iterator[Change]:
    """After a numeral or a plural quantifier a noun needs no plural ending."""
    for noun in regular_plurals(sentence):
        # *All day* is the whole of one.
        whole = noun.lemma in TIME_NOUNS and any(o.lower == "all" for o in sentence.children(noun))
        if is_counted(sentence, noun) and not whole:
            yield singular(sentence, noun)


@feature(
    57,
    "C",
    needs="NNS",
    changes={
        "I know those teachers.": "I know those teacher.",
        "call one of my friends": "call one of my friend",
    },
    keeps=["I called my cousins.", "My cousins are outside.", "I moved these boxes."],
)
def zero_plural_human(sentence: Sentence) -> Iterator[Change]:
    """A noun for people needs no plural ending where its phrase shows the number otherwise."""
    for noun in regular_plurals(sentence):
        if is_human(noun) and is_plural_by_context(sentence, noun):
            yield singular(sentence, noun)


@feature(
    58,
    "C",
    needs="NNS",
    changes={
        "One of the boxes is empty.": "One of the box is empty.",
        "delete these alarms": "delete these alarm",
    },
    keeps=[
        "which lamps are on",
        "We ate all of the cakes.",
        "These pants are new.",
        "We walk more these days.",
    ],
)
def zero_plural_nonhuman(sentence: Sentence) -> Iterator[Change]:
    """A noun for things needs no plural ending where its phrase shows the number otherwise."""
    for noun in regular_plurals(sentence):
        if not (is_human(noun) or noun.lemma in TIME_NOUNS) and is_plural_by_context(
            sentence, noun
        ):
            yield singular(sentence, noun)
