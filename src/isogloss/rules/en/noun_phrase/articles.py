"""Articles and demonstratives."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Hold, Insert, Replace
from isogloss.rules.en.clauses import clause_of
from isogloss.rules.en.feature import feature
from isogloss.rules.en.noun_phrase.determiners import (
    SET_PHRASE_NOUNS,
    TIME_NOUNS,
    UNIQUE_NOUNS,
    determined_nouns,
    may_open_clause,
)
from isogloss.rules.sentence import Sentence
from isogloss.rules.word_lists import wordset

#: After a noun, these pick the thing out themselves or add another to it.
_COMPLETING = wordset("of and following")


@feature(
    66,
    "C",
    needs="a an",
    changes={
        "She bought a blue coat.": "She bought one blue coat.",
        "set an alarm for [time: noon]": "set one alarm for [time: noon]",
    },
    keeps=["She is a nurse.", "We ate a lot.", "I don't have a car.", "We saw so big a dog."],
)
def indefinite_one(sentence: Sentence) -> Iterator[Change]:
    """*One* serves as the indefinite article of a thing newly brought up."""
    for article, noun in determined_nouns(sentence, {"a", "an"}):
        if noun.tag != "NN" or noun.dep != "dobj" or noun.lemma in SET_PHRASE_NOUNS | TIME_NOUNS:
            continue
        before, clause = sentence.beside(article, -1), clause_of(sentence, noun)
        if not (before and clause) or clause.negation or clause.verb.lemma in {"have", "need"}:
            continue
        between = sentence.tokens[article.index + 1 : noun.index]
        counted = any(own.tag == "CD" or own.lower in {"few", "little"} for own in between)
        graded = before.pos == "ADJ" or before.lower in {"such", "what", "half", "quite"}
        if not (counted or graded or any(own.tag == "JJS" for own in between)):
            yield Replace(article, "one"), Hold(noun)


@feature(
    67,
    "B",
    needs="the",
    changes={
        "Please close the window.": "Please close that window.",
        "turn off the lights": "turn off those lights",
    },
    keeps=["The sun is out.", "She took the first bus.", "I like the way the door opens."],
)
def demonstrative_article(sentence: Sentence) -> Iterator[Change]:
    """A demonstrative does the work of the definite article before a known thing."""
    for article, noun in determined_nouns(sentence, {"the"}):
        verb = sentence.head(noun)
        if noun.dep not in {"dobj", "nsubj", "nsubjpass"} or verb.lemma in {"be", "do"}:
            continue
        if noun.lemma in UNIQUE_NOUNS | SET_PHRASE_NOUNS | TIME_NOUNS:
            continue
        before, after = sentence.beside(article, -1), sentence.beside(noun, 1)
        if (before and before.lower == "that") or (after and after.lower in _COMPLETING):
            continue
        if noun.tag == "NN" and may_open_clause(sentence, article, noun):
            continue
        # Words such as *first* and *same* pick the thing out themselves, and so need *the*.
        between = sentence.tokens[article.index + 1 : noun.index]
        if all(own.tag == "NN" and own.lemma not in UNIQUE_NOUNS for own in between):
            yield Replace(article, "those" if noun.tag == "NNS" else "that"), Hold(noun)


@feature(
    68,
    "A",
    needs="those",
    changes={
        "Those shoes are new.": "Them shoes are new.",
        "Those are my keys.": "Them are my keys.",
        "cancel those two alarms": "cancel them two alarms",
    },
    keeps=["Those who came early got seats.", "These shoes are new."],
)
def demonstrative_them(sentence: Sentence) -> Iterator[Change]:
    """*Them* is the plural demonstrative for things further off."""
    for those in sentence.words(lower="those"):
        noun = sentence.head(those)
        if those.dep == "det" and noun.index > those.index and noun.tag in {"NNS", "NNPS"}:
            yield Replace(those, "them"), Hold(noun)
        # Alone as an object it would only be the ordinary pronoun.
        elif those.dep == "nsubj" and noun.lemma == "be" and not sentence.children(those):
            yield Replace(those, "them")


@feature(
    70,
    "B",
    needs="this that these those",
    changes={
        "That chair is free.": "That there chair is free.",
        "add this song to my list": "add this here song to my list",
    },
    keeps=["It will rain this evening.", "tell her that dinner is waiting", "This is my seat."],
)
def demonstrative_here_there(sentence: Sentence) -> Iterator[Change]:
    """*Here* and *there* reinforce a demonstrative before its noun."""
    for word, noun in determined_nouns(sentence, {"this", "that", "these", "those"}):
        if noun.lemma in TIME_NOUNS | SET_PHRASE_NOUNS or noun.dep == "npadvmod":
            continue
        after = sentence.beside(noun, 1)
        agrees = (noun.tag == "NNS") == (word.lower in {"these", "those"})
        if agrees and not (after and after.lower in {"here", "there"}):
            place = "here" if word.lower in {"this", "these"} else "there"
            yield Insert.after(word, place), Hold(word), Hold(noun)
