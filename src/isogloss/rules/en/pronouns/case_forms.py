"""Object forms where the standard has a subject form, or no pronoun."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Hold, Insert, Replace
from isogloss.rules.en.clauses import Clause, clause_of, clauses
from isogloss.rules.en.feature import feature
from isogloss.rules.en.phrases import PEOPLE, determiner, is_human
from isogloss.rules.en.word_classes import OBJECT_FORMS, POSSESSIVES, SUBJECT_RELATIONS
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset

_ACQUIRING = wordset("get buy need want find order grab build catch rent")
#: After other verbs, *him* or *them* would be taken for someone else.
_NEVER_DITRANSITIVE = wordset("need want")


@feature(
    7,
    "A",
    needs="and",
    changes={
        "My cousin and I took the bus.": "My cousin and me took the bus.",
        "where can [who: my wife and i] eat": "where can [who: my wife and me] eat",
    },
    keeps=["I took the bus.", "She called my cousin and I left."],
)
def me_in_joint_subject(sentence: Sentence) -> Iterator[Change]:
    """In a subject joined with *and*, the speaker is *me*."""
    for word in _joined_speakers(sentence):
        yield Replace(word, "me")


@feature(
    8,
    "B",
    needs="and",
    changes={
        "My cousin and I took the bus.": "My cousin and myself took the bus.",
        "my wife and i need a table": "my wife and myself need a table",
    },
    keeps=["I took the bus.", "She called my cousin and I left."],
)
def myself_in_joint_subject(sentence: Sentence) -> Iterator[Change]:
    """In a subject joined with *and*, the speaker may be *myself*."""
    for word in _joined_speakers(sentence):
        yield Replace(word, "myself")


@feature(
    9,
    "B",
    needs=" ".join(_ACQUIRING),
    changes={
        "I bought a new coat.": "I bought me a new coat.",
        "we need a taxi": "we need us a taxi",
        "I want to get some coffee.": "I want to get me some coffee.",
    },
    keeps=["I bought a coat for my son.", "I bought her a coat.", "I need the address."],
)
def personal_dative(sentence: Sentence) -> Iterator[Change]:
    """An object pronoun that repeats the subject marks who gains from getting something."""
    for clause in clauses(sentence):
        verb, thing = clause.verb, clause.dependent("dobj")
        if verb.lemma not in _ACQUIRING or not thing or thing.pos != "NOUN":
            continue
        subject, article = _doer(sentence, clause), determiner(sentence, thing)
        if not subject or subject.lower not in OBJECT_FORMS or clause.negation:
            continue
        if subject.lower not in {"i", "we"} and verb.lemma not in _NEVER_DITRANSITIVE:
            continue
        if not article or article.lower not in {"a", "an", "some", "another"}:
            continue
        if article.index != verb.index + 1 or clause.dependent("dative", "ccomp", "prt", "oprd"):
            continue
        if not _names_another_gainer(sentence, verb):
            yield Insert.after(verb, OBJECT_FORMS[subject.lower]), Hold(subject), Hold(verb)


@feature(
    28,
    "B",
    needs="we",
    changes={
        "We teachers start early.": "Us teachers start early.",
        "can we two share a room": "can us two share a room",
    },
    keeps=["We start early.", "Are we neighbors?"],
)
def us_before_subject_noun(sentence: Sentence) -> Iterator[Change]:
    """A subject made of the pronoun and a noun or a number has *us* for *we*."""
    for word in sentence.words(lower="we"):
        after, verb = sentence.beside(word, 1), sentence.beside(word, 2)
        if not (after and verb and verb.pos in {"VERB", "AUX", "ADV"}):
            continue
        group = after.tag == "NNPS" or (after.tag == "NNS" and after.lemma in PEOPLE)
        if group or after.lower in {"two", "three", "four", "five"}:
            yield Replace(word, "us"), Hold(after)


def _joined_speakers(sentence: Sentence) -> Iterator[Word]:
    """Each *I* that shares the role of subject with someone else."""
    for word in sentence.words(lower="i"):
        before, after = sentence.beside(word, -1), sentence.beside(word, 1)
        if not after or after.clitic or after.lower == "am":
            continue
        if after.lower == "and" and word.dep in SUBJECT_RELATIONS:
            yield word
        elif before and before.lower == "and":
            first = sentence.head(word)
            while first.dep == "conj" and first.pos not in {"VERB", "AUX"}:
                first = sentence.head(first)
            joined = word.dep == "conj" and first.dep in SUBJECT_RELATIONS
            earlier = sentence.tokens[: before.index]
            if joined or after.lower in {"are", "were"} or _are_companions(earlier, word, after):
                yield word


def _are_companions(earlier: list[Word], speaker: Word, verb: Word) -> bool:
    """Whether all before *and I* is *my sister* or one slot with it, whatever the parser says."""
    if not earlier or verb.pos not in {"VERB", "AUX"}:
        return False
    if speaker.slot_index >= 0 and earlier[0].slot_index == speaker.slot_index != verb.slot_index:
        return True
    return len(earlier) == 2 and earlier[0].lower in POSSESSIVES and is_human(earlier[1])


def _doer(sentence: Sentence, clause: Clause) -> Word | None:
    """Its own subject, or that of the *want* in *want to buy*; None for a joint one."""
    subject = clause.subject
    if not subject and clause.to and clause.verb.dep == "xcomp":
        above = clause_of(sentence, sentence.head(clause.verb))
        if above and not above.dependent("dobj"):
            subject = above.subject
    return (
        subject if subject and subject.dep == "nsubj" and not sentence.children(subject) else None
    )


def _names_another_gainer(sentence: Sentence, verb: Word) -> bool:
    return any(
        word.dep == "pobj"
        and sentence.head(word).lower == "for"
        and (is_human(word) or word.pos in {"PRON", "PROPN", "NUM"})
        for word in sentence.tokens[verb.index :]
    )
