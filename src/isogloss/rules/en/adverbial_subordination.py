"""How clauses of purpose, concession and cause are joined to their main clause."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Delete, Hold, Insert
from isogloss.rules.en.clauses import clause_of, clauses
from isogloss.rules.en.feature import feature
from isogloss.rules.en.phrases import span
from isogloss.rules.sentence import Sentence
from isogloss.rules.word_lists import wordset

_MOTION = wordset("go come run drive walk")
#: One *comes to* these without moving.
_STATES = wordset("be know realize realise believe think understand expect mean pass seem have")
#: These may part a verb of motion from its activity: a direction or a goal.
_DIRECTIONS = wordset("to into in out over back home there here down up by outside inside")
_CONCESSIVE = wordset("still yet however nevertheless anyway though also only sorry apologize")
_CORRELATES = {"although": "but", "though": "but", "because": "so", "since": "so"}


@feature(
    213,
    "C",
    needs=" ".join(_MOTION),
    changes={
        "She went there to buy bread.": "She went there buy bread.",
        "We went and bought bread.": "We went bought bread.",
        "go to the store and get milk": "go to the store get milk",
    },
    keeps=[
        "She is going to buy bread.",
        "I go to work at nine.",
        "We came to know the town.",
        "He goes into the shop and buys bread.",
    ],
)
def motion_verb_chain(sentence: Sentence) -> Iterator[Change]:
    """A verb of motion and the activity it leads to are chained without *to* or *and*."""
    for clause in clauses(sentence):
        verb, motion = clause.verb, sentence.head(clause.verb)
        link = sentence.beside(verb, -1)
        if not link or motion.lemma not in _MOTION or motion.index >= link.index:
            continue
        if clause.subject or verb.lemma in _STATES or motion.tag in {"VBG", "VBN", "VBZ"}:
            continue
        purpose = link is clause.to and link.lower == "to" and verb.dep in {"advcl", "xcomp"}
        sequence = link.lower == "and" and verb.dep == "conj" and verb.tag == motion.tag
        path = sentence.tokens[motion.index + 1 : link.index]
        if path and (path[0].lower not in _DIRECTIONS or len(path) > 4):
            continue
        if any(own.pos in {"PUNCT", "VERB"} for own in path) or motion.pos != "VERB":
            continue
        # What follows *to* may only look like a verb: *go to work*, *go to spin class*.
        thing = clause.dependent("dobj")
        if not thing or (path and path[-1].lower == "to"):
            continue
        goal = not path and thing.tag == "NN" and thing.index == verb.index + 1
        if sequence or (purpose and not goal):
            yield Delete(link, grammatical=True), Hold(motion), *clause.held()


@feature(
    214,
    "C",
    needs="but yet",
    changes={
        "It was late, but we kept working.": "It was late, but yet we kept working.",
        "He is tired, yet he keeps going.": "He is tired, still yet he keeps going.",
        "i set an alarm but it never rang": "i set an alarm but yet it never rang",
    },
    keeps=["The room is small but clean.", "It has not rung yet."],
)
def double_conjunction(sentence: Sentence) -> Iterator[Change]:
    """Two conjunctions, *but yet* or *still yet*, join clauses that contrast."""
    if any(word.lower in _CONCESSIVE for word in sentence.tokens if word.dep != "cc"):
        return
    for clause in clauses(sentence):
        if clause.verb.dep != "conj" or not (clause.subject and clause.finite) or clause.inverted:
            continue
        subject = span(sentence, clause.subject)
        link = sentence.beside(subject[0], -1) if subject else None
        if link and link.dep == "cc" and link.lower == "but":
            yield Insert.after(link, "yet"), Hold(link)
        elif link and link.dep == "cc" and link.lower == "yet":
            yield Insert.before(link, "still"), Hold(link)


@feature(
    215,
    "C",
    needs=" ".join(_CORRELATES),
    changes={
        "Although it rained, we walked home.": "Although it rained, but we walked home.",
        "because it is cold i need a coat": "because it is cold so i need a coat",
    },
    keeps=["We walked home although it rained.", "Since she moved, we have not talked."],
)
def correlative_conjunctions(sentence: Sentence) -> Iterator[Change]:
    """After a clause with *although* or *because*, the main clause opens with *but* or *so*."""
    for clause in clauses(sentence):
        mark = clause.dependent("mark")
        if not mark or mark.lower not in _CORRELATES or clause.verb.dep != "advcl":
            continue
        main, words = clause_of(sentence, sentence.head(clause.verb)), span(sentence, clause.verb)
        if not (main and words) or main.verb.index < words[-1].index or main.inverted:
            continue
        # With a past tense, *since* may tell the time.
        if mark.lower == "since" and not (clause.present or clause.modal):
            continue
        if main.subject and main.subject.index < mark.index:
            continue
        # *Just because* denies the consequence; a comma inside shows that the clause ended there.
        if words[0].lower == "just" or any(own.lower == "," for own in words):
            continue
        opening = next(own for own in sentence.tokens[words[-1].index + 1 :] if own.pos != "PUNCT")
        if opening.lower not in {"but", "so", "yet", "and", "then", "therefore"}:
            # It opens the clause, so it precedes a verb that another rule puts first.
            yield Insert(_CORRELATES[mark.lower], opening.index, -5), Hold(mark)
