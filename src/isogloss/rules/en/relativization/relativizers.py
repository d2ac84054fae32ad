"""The words that open a relative clause."""

from collections.abc import Iterator

from isogloss.rules.edits import Change, Delete, Edit, Hold, Insert, Replace
from isogloss.rules.en.clauses import clauses, clauses_by_verb
from isogloss.rules.en.contractions import clitic_in_full
from isogloss.rules.en.feature import feature
from isogloss.rules.en.phrases import determiner, is_human, is_plural
from isogloss.rules.en.relativization.relative_clauses import Relative, object_pronoun, relatives
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset

#: With these verbs *which* mostly takes up a whole clause, and *that* would be a demonstrative.
_COMMENTING = wordset("mean make explain suggest imply seem sound leave lead bring cause help suck")
#: Without its relativizer, a clause after one of these would read as what is known or shown.
_REPORTING = wordset("know see show tell hear find say think believe check remember notice mean")
_ONLY_ONE = wordset("mother mom mum mama father dad daddy wife husband")


@feature(
    185,
    "A",
    needs="who whom which",
    changes={
        "My aunt, who lives in Ohio, is a nurse.": "My aunt, that lives in Ohio, is a nurse.",
        "My car, which needs gas, is outside.": "My car, that needs gas, is outside.",
        "call my mom who lives in town": "call my mom that lives in town",
    },
    keeps=["I know a woman who lives in Ohio.", "He missed the bus, which means he is late."],
)
def nonrestrictive_that(sentence: Sentence) -> Iterator[Change]:
    """*That* also opens relative clauses that only add to what is already identified."""
    for relative in relatives(sentence):
        word = relative.relativizer
        if not word or word.lower == "that":
            continue
        if word.lower == "which":
            fits = relative.set_off and relative.adjacent and not _is_comment(relative)
        else:
            fits = relative.set_off or (relative.adjacent and _is_unique(sentence, relative))
        if fits:
            yield Replace(word, "that")


@feature(
    186,
    "C",
    needs="who whom",
    changes={
        "My aunt, who lives in Ohio, is a nurse.": "My aunt, which lives in Ohio, is a nurse.",
        "text the friend who called me": "text the friend which called me",
    },
    keeps=["Who lives here?", "Tell me who called."],
    priority=68,
)
def which_for_who(sentence: Sentence) -> Iterator[Change]:
    """*Which* may refer to people."""
    for relative in relatives(sentence):
        if (word := relative.relativizer) and word.lower in {"who", "whom"}:
            yield _reworded(sentence, word, "which")


@feature(
    188,
    "C",
    needs="that",
    changes={
        "I like the song that you played.": "I like the song at you played.",
        "cancel the alarm that goes off at six": "cancel the alarm at goes off at six",
    },
    keeps=[
        "I know that you played.",
        "Play that song.",
        "It sold at such a price that nobody came.",
    ],
)
def relativizer_at(sentence: Sentence) -> Iterator[Change]:
    """The relativizer *that* has the form *at*."""
    for _, word in _restrictive(sentence):
        if word.lower == "that":
            yield _reworded(sentence, word, "at")


@feature(
    189,
    "C",
    needs="that which who",
    changes={
        "I met the woman who runs the shop.": "I met the woman where runs the shop.",
        "cancel the alarm that goes off at six": "cancel the alarm where goes off at six",
    },
    keeps=["I like the shop that you opened.", "Who runs the shop?"],
)
def relativizer_where(sentence: Sentence) -> Iterator[Change]:
    """*Where* is a general relativizer, also for people and things."""
    for relative, word in _restrictive(sentence):
        # Before a subject of its own, *where* would be read as a place.
        if relative.on_subject:
            yield _reworded(sentence, word, "where")


@feature(
    190,
    "C",
    needs="that which who whom",
    changes={
        "I met the woman who runs the shop.": "I met the woman what runs the shop.",
        "play the song that i saved": "play the song what i saved",
    },
    keeps=["I know that she runs the shop.", "Which shop is open?"],
)
def relativizer_what(sentence: Sentence) -> Iterator[Change]:
    """*What* opens a relative clause after a noun."""
    for _, word in _restrictive(sentence):
        yield Replace(word, "what")


@feature(
    191,
    "C",
    needs="that which who",
    changes={
        "I met the woman who runs the shop.": "I met the woman that which runs the shop.",
        "play the song that i saved": "play the song that which i saved",
    },
    keeps=["I know that she runs the shop.", "Play the song I saved."],
)
def double_relativizer(sentence: Sentence) -> Iterator[Change]:
    """Two relativizers, *that which*, open one clause."""
    for _, word in _restrictive(sentence):
        yield Insert.before(word, "that"), *_reworded(sentence, word, "which")


@feature(
    192,
    "C",
    needs="whose",
    changes={
        "I met the man whose car was towed.": "I met the man that his car was towed.",
        "call the parents whose kids are sick": "call the parents that their kids are sick",
        "Find a store whose doors open early.": "Find a store that's doors open early.",
    },
    keeps=["Whose car was towed?", "Ask the driver whose car this is."],
)
def analytic_whose(sentence: Sentence) -> Iterator[Change]:
    """*That* with a possessive, or *that's*, stands for relative *whose*."""
    for word in sentence.words(lower="whose"):
        owned = sentence.head(word)
        verb = sentence.head(owned)
        owner = sentence.head(verb)
        between = [own.lower for own in sentence.tokens[owner.index + 1 : word.index]]
        if verb.dep != "relcl" or owner.index > word.index or between not in ([], [","]):
            continue
        if word.dep != "poss" or sentence.head(owner).lemma in {"ask", "tell"}:
            continue
        possessive = {"him": "his", "her": "her"}.get(object_pronoun(sentence, owner))
        possessive = "their" if is_plural(sentence, owner) else possessive
        if possessive:
            yield Replace(word, "that"), Insert.after(word, possessive), Hold(owned)
        else:
            yield Replace(word, "that's"), Hold(owned)


@feature(
    193,
    "B",
    needs="that which who",
    changes={
        "There is a man who fixes bikes.": "There is a man fixes bikes.",
        "i have a cousin that lives in town": "i have a cousin lives in town",
    },
    keeps=[
        "I like the bike that you fixed.",
        "We parked behind the bank that is closed.",
        "delete the timer that is running",
        "My aunt, who lives in Ohio, is a nurse.",
    ],
)
def zero_subject_relative(sentence: Sentence) -> Iterator[Change]:
    """A relativizer may be absent even as the subject, mostly after an object or a predicate."""
    for relative, word in _restrictive(sentence):
        noun, clause = relative.antecedent, relative.clause
        # Deeper in a phrase, the bare verb would seem to belong to the main clause.
        governor = sentence.head(sentence.head(noun))
        sought = noun.dep == "pobj" and governor.lemma in {"look", "search"}
        if not relative.on_subject or not (sought or noun.dep in {"attr", "dobj"}):
            continue
        # The construction introduces something new; *the alarm is set* would be a statement.
        article = determiner(sentence, noun)
        known = noun.dep == "dobj" and article is not None and article.lower == "the"
        if known or sentence.head(noun).lemma in _REPORTING:
            continue
        # *A man paid* and *the dogs bark* would read as a participle and as a compound.
        ambiguous = clause.verb.tag in {"VBD", "VBP"} or clause.verb is relative.words[-1]
        if clause.finite is clause.verb and clause.verb.pos == "VERB" and ambiguous:
            presented = noun.dep == "attr" and clause.dependent("dobj")
            if not presented:
                continue
        yield Delete(word, grammatical=True), *clause.held()


@feature(
    197,
    "B",
    needs="and",
    changes={
        "We rented a van, and it had no radio.": "We rented a van, which it had no radio.",
        "i called the office and they were closed": "i called the office which they were closed",
    },
    keeps=[
        "We rented a van and a trailer.",
        "Open the app and it will start.",
        "I dropped a cup and it broke.",
    ],
)
def linking_which(sentence: Sentence) -> Iterator[Change]:
    """*Which* links a complete clause that comments on something just mentioned."""
    by_verb = clauses_by_verb(sentence)
    for clause in clauses(sentence):
        subject, first = clause.subject, by_verb.get(sentence.head(clause.verb))
        if clause.verb.dep != "conj" or not (clause.finite and subject and first):
            continue
        link = sentence.beside(subject, -1)
        if not link or link.lower != "and" or subject.lower not in {"it", "they", "he", "she"}:
            continue
        if not (first.finite and first.subject) or first.inverted or first.verb.dep != "ROOT":
            continue
        mentioned = [w for w in sentence.tokens[first.verb.index : link.index] if w.pos != "PUNCT"]
        # A comment describes; the next event of a story keeps its *and*.
        describes = clause.verb.lemma in {"be", "have"} or clause.dependent("auxpass")
        if not (describes and mentioned):
            continue
        # *Which* would be heard as the object of a preposition, or as its noun.
        last = mentioned[-1]
        if last.pos == "ADP" or (subject.lower == "it" and last.dep != "dobj"):
            continue
        if first.subject.lower != subject.lower and any(own.pos == "NOUN" for own in mentioned):
            yield Replace(link, "which"), Hold(subject)


def _restrictive(sentence: Sentence) -> Iterator[tuple[Relative, Word]]:
    """Each one that directly follows its noun, with its relativizer."""
    for relative in relatives(sentence):
        plain = relative.adjacent and not relative.set_off and not relative.adverbial
        asking = relative.antecedent.tag in {"WP", "WDT"} or relative.antecedent.lower == "that"
        if relative.relativizer and plain and not asking:
            yield relative, relative.relativizer


def _reworded(sentence: Sentence, relativizer: Word, text: str) -> tuple[Edit, ...]:
    return Replace(relativizer, text), *clitic_in_full(sentence, relativizer)


def _is_comment(relative: Relative) -> bool:
    clause = relative.clause
    if clause.verb.lemma == "be":
        return relative.antecedent.pos != "PROPN" and not clause.dependent("prep")
    return clause.verb.lemma in _COMMENTING | {"do"}


def _is_unique(sentence: Sentence, relative: Relative) -> bool:
    """A name or *my mother* needs no narrowing down, with or without a comma."""
    noun = relative.antecedent
    owner = determiner(sentence, noun)
    if noun.tag == "NNP":
        return is_human(noun) and owner is None

    return noun.lemma in _ONLY_ONE and owner is not None and owner.dep == "poss"
