"""*Like* before what is new, and before a quotation."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Delete, Edit, Hold, Insert, Move, Replace
from isogloss.rules.en.clauses import clauses
from isogloss.rules.en.discourse_word_order.inversion import subject_words
from isogloss.rules.en.edges import closing, lower_at
from isogloss.rules.en.feature import feature
from isogloss.rules.en.phrases import is_human, is_plural
from isogloss.rules.en.word_classes import PERSONS
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset

_INTENSIFIERS = wordset("really so very super totally way pretty extremely completely")
_MEASURING = wordset("be take cost wait spend for in")
_QUOTING = wordset("say reply answer ask think")
_QUOTES = wordset('" “ ”')


@feature(
    234,
    "C",
    needs=" ".join(_INTENSIFIERS) + " about",
    changes={
        "The line was really long.": "The line was like really long.",
        "it takes about ten minutes": "it takes like ten minutes",
    },
    keeps=["I really like it.", "Tell me about two new films."],
)
def focus_like(sentence: Sentence) -> Iterator[Change]:
    """*Like* sets off what is new in a clause, such as a degree or a rough amount."""
    for word in sentence.tokens:
        before, after = sentence.beside(word, -1), sentence.beside(word, 1)
        if not (before and after):
            continue
        if word.lower in _INTENSIFIERS and before.lemma == "be" and after.dep == "acomp":
            if after.lower not in {"sorry", "much"}:
                # Without its copula, *like* would be taken for the verb.
                yield Insert.before(word, "like"), Hold(before), Hold(after)
        elif word.lower == "about" and before.lemma in _MEASURING and _is_amount(word, after):
            yield Replace(word, "like")


@feature(
    235,
    "B",
    needs=" ".join(_QUOTING),
    priority=25,
    changes={
        'She said, "Come in."': 'She was like, "Come in."',
        '"We are closed," he said.': 'He was like, "We are closed."',
        "they said no": "they were like no",
    },
    keeps=["She said that it was late.", 'The sign says "Open".'],
)
def quotative_like(sentence: Sentence) -> Iterator[Change]:
    """*Be like* introduces what someone said or thought, in their own words."""
    for clause in clauses(sentence):
        verb, head = clause.verb, clause.subject
        if verb.lemma not in _QUOTING or clause.finite is not verb or clause.negation:
            continue
        subject = subject_words(sentence, clause)
        if not (head and subject and (head.lower in PERSONS or is_human(head))):
            continue
        plural = head.lower == "you" or is_plural(sentence, head)
        present = "am" if head.lower == "i" else "are" if plural else "is"
        be = ("were" if plural else "was") if clause.past else present
        if edits := _quotation_put_last(sentence, verb, subject, be):
            yield *edits, *clause.held()
        elif (
            verb.index == subject[-1].index + 1
            and lower_at(sentence, subject[0].index - 1) not in {"like", "as", "what", "that"}
            and _quotation_follows(sentence, verb)
        ):
            yield Replace(verb, be), Insert.after(verb, "like"), *clause.held()


def _is_amount(about: Word, after: Word) -> bool:
    return about.dep == "advmod" and after.pos == "NUM"


def _quotation_follows(sentence: Sentence, verb: Word) -> bool:
    at = verb.index + (2 if lower_at(sentence, verb.index + 1) in {",", ":"} else 1)
    reply = lower_at(sentence, at) in {"yes", "no", "okay", "ok", "sure"}
    return lower_at(sentence, at) in _QUOTES or (reply and closing(sentence, verb) == at + 1)


def _quotation_put_last(
    sentence: Sentence, verb: Word, subject: list[Word], be: str
) -> tuple[Edit, ...]:
    """*Be like* comes before its quotation, so a speaker named afterwards moves to the front."""
    tokens = sentence.tokens
    start = min(verb.index, subject[0].index)
    end = start + len(subject) + 1
    quotes = [word.index for word in tokens if word.lower in _QUOTES]
    if quotes != [0, start - 1] or tokens[start - 2].lower != ",":
        return ()
    if end != closing(sentence, verb) or end < len(tokens) - 1:
        return ()
    first = subject[0]
    return (
        *(Move(word, 0, 0) for word in subject),
        Replace(first, first.text[:1].upper() + first.text[1:]),
        Insert(f"{be} like,", 0, 5),
        Replace(tokens[start - 2], "."),
        *(Delete(word) for word in (verb, *tokens[end:])),
    )
