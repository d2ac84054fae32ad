"""Discourse particles, and the order of names and of verbs."""

from collections.abc import Iterator

from isogloss.rules.de.clauses import clauses
from isogloss.rules.de.names import Name, is_foreign_name, is_ordinary, kinds_of, names_in
from isogloss.rules.de.nouns import DETERMINERS, is_noun
from isogloss.rules.de.questions import question_verb
from isogloss.rules.de.verb_bracket import LAST, ends_clause, opener_of
from isogloss.rules.de.verb_forms import auxiliaries_of, is_infinitive, is_participle
from isogloss.rules.de.word_classes import (
    AUXILIARIES,
    PRONOUNS,
    in_title,
    is_finite,
    is_nominal,
    is_preposition,
)
from isogloss.rules.edits import Change, Insert, Move
from isogloss.rules.rule import Category, rule
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.slot_types import is_person


@rule(
    category=Category.DISCOURSE_WORD_ORDER,
    source="Fleischer 2019",
    changes={
        "Wann kommt der Bus?": "Wann kommt denn der Bus?",
        "Wie viele Termine habe ich heute?": "Wie viele Termine habe ich denn heute?",
        "Hat er es dir gesagt?": "Hat er es dir denn gesagt?",
        "regnet es morgen": "regnet es denn morgen",
        "hey wo ist mein paket": "hey wo ist denn mein paket",
    },
    keeps=[
        "Sag mir, wann der Bus kommt.",
        "sag mir wie spät es ist",
        "Wie schön ist das!",
        "Wo ist denn der Bus?",
        "Wer zu spät kommt, muss warten.",
        "stellen sie den wecker",
        "Kannst du bitte das Licht ausmachen?",
        "spiel [song_name: wann wird es wieder sommer]",
    ],
)
def denn(sentence: Sentence) -> Iterator[Change]:
    """Questions take the particle *denn*, after the finite verb and unstressed pronouns.

    A request in the form of a question asks nothing, and takes none.
    """
    if any(sentence.words(lower="denn")):
        return
    for clause in clauses(sentence):
        verb = question_verb(sentence, clause)
        if verb is None or _is_request(sentence, verb, clause.words):
            continue
        last = verb
        while (following := sentence.beside(last, 1)) and _is_unstressed(sentence, following):
            last = following
        if not (following and last.slot and following.slot_index == last.slot_index):
            yield Insert("denn", last.index + 1, -5)


def _is_request(sentence: Sentence, verb: Word, words: list[Word]) -> bool:
    if any(own.lower == "bitte" and own.index > verb.index for own in words):
        return True
    if any(own.tag.startswith("PW") for own in words if own.index < verb.index):
        return False
    subject = sentence.beside(verb, 1)
    modal = verb.lower.startswith(("kann", "könn", "würd", "wirst", "magst"))
    asks = any(own.lower in {"sagen", "verraten", "erklären"} for own in words)
    return modal and not asks and subject is not None and subject.lower in {"du", "sie", "ihr"}


def _is_unstressed(sentence: Sentence, word: Word) -> bool:
    if in_title(word):
        return False
    following = sentence.beside(word, 1)
    if word.lower == "ihr":
        return word.tag != "PPOSAT"
    if word.lower in {"das", "dies"}:
        return word.tag == "PDS" and not (following and is_nominal(following))
    return word.lower in PRONOUNS


@rule(
    category=Category.DISCOURSE_WORD_ORDER,
    source="Auer 2003",
    changes={
        "Wo wohnte Franz Kafka?": "Wo wohnte Kafka Franz?",
        "Sabine Huber kommt später.": "Huber Sabine kommt später.",
        "schreib an [person: josef maier]": "schreib an [person: maier josef]",
    },
    keeps=["Ruf Frau Huber an.", "Ruf Anna Maria an.", "Spiel [movie_name: Harry Potter]."],
)
def name_order(sentence: Sentence) -> Iterator[Change]:
    """The family name comes before the given name."""
    for name in names_in(sentence):
        *given, family = name.words
        if not given or name.title or name.genitive_ending or len(family.text) < 2:
            continue
        after = sentence.beside(family, 1)
        if after and (after.text == "-" or (after.text == "." and len(family.text) < 3)):
            continue
        if _opens_compound(sentence, name):
            continue
        if _are_given(given, family) and _is_family(family, name.gender):
            yield Move(family, given[0].index)


def _opens_compound(sentence: Sentence, name: Name) -> bool:
    """In *meine Bob Dylan Playlist* the name is part of a noun, which *meine* belongs to."""
    before = sentence.beside(name.first, -1)
    determined = before is not None and (before.lower in DETERMINERS or before.tag == "ADJA")
    return determined and is_noun(sentence.beside(name.last, 1))


def _are_given(words: list[Word], family: Word) -> bool:
    if all(kinds_of(word.lower.partition("-")[0]).strip("s") for word in words):
        return True
    # An artist's slot may hold a band; a slot named "person" vouches for any pair of words.
    return is_foreign_name([*words, family]) or (len(words) == 1 and family.slot == "person")


def _is_family(word: Word, gender: str) -> bool:
    kinds = kinds_of(word.lower)
    if not kinds:
        return not (is_person(word.slot) and word.slot != "person" and is_ordinary(word.lower))
    # Many a surname is also a man's first name; "Anna Maria" is a double first name.
    return "s" in kinds or (is_person(word.slot) and not (kinds == gender == "f"))


@rule(
    category=Category.DISCOURSE_WORD_ORDER,
    source="Bader and Schmid 2009",
    changes={
        "Prüf, ob Jan angerufen hat.": "Prüf, ob Jan hat angerufen.",
        "sag mir wann ich losfahren muss": "sag mir wann ich muss losfahren",
        "Zeig alles, was ich zu erledigen habe.": "Zeig alles, was ich habe zu erledigen.",
        "Sag mir, ob das Paket angekommen ist.": "Sag mir, ob das Paket ist angekommen.",
    },
    keeps=[
        "Jan hat angerufen.",
        "Prüf, ob der Tisch gedeckt ist.",
        "Das muss geändert werden.",
        "Frag, ob sie Zeit hat.",
        "Frag, ob das Museum geöffnet hat.",
    ],
)
def verb_clusters(sentence: Sentence) -> Iterator[Change]:
    """Of two verbs that close a subordinate clause, the auxiliary or modal comes first."""
    for main, finite in zip(sentence.tokens, sentence.tokens[1:], strict=False):
        if finite.lower not in AUXILIARIES or in_title(finite):
            continue
        if not _is_governed(sentence, main, finite) or not _closes_clause(sentence, main, finite):
            continue
        before = sentence.tokens[main.index - 1]
        if _is_third_verb(before, main):
            continue
        yield Move(finite, (before if before.lower == "zu" else main).index, LAST)


def _is_governed(sentence: Sentence, main: Word, finite: Word) -> bool:
    before = sentence.beside(main, -1)
    if before is None or (main.text.istitle() and not main.initial):
        return False
    sein = finite.lower.startswith(("bi", "is", "si", "se", "wa", "wä"))
    haben = finite.lower.startswith(("ha", "hä"))
    if is_participle(main.lower):
        # A participle that forms no perfect here is an adjective: *ob der Wecker gestellt ist*.
        if sein:
            return "sein" in auxiliaries_of(main.lower)
        if haben and main.lower in {"geöffnet", "geschlossen"}:
            return any(own.dep == "oa" for own in sentence.children(main))
        if haben or finite.lower.startswith(("wir", "we", "wu")):
            return True
    if not is_infinitive(main.lower):
        return False
    return before.lower == "zu" or not (sein or haben)


def _closes_clause(sentence: Sentence, main: Word, finite: Word) -> bool:
    after = sentence.beside(finite, 1)
    # *Werden* and *haben* may be infinitives, of a main clause or in a cluster of three.
    ambiguous = finite.lower.endswith("en")
    if after and ambiguous and after.lower in AUXILIARIES:
        return False
    if after is None or ends_clause(sentence, finite):
        last = after is None or after.text in ".?!"
        return (last and not ambiguous and main.index > 2) or bool(opener_of(sentence, main))
    return _may_follow(after) and bool(opener_of(sentence, main))


def _is_third_verb(word: Word, main: Word) -> bool:
    if main.lower in {"worden", "gewesen"}:
        return True
    if main.lower in {"gehen", "lassen", "werden", "sein", "haben", "bleiben", "lernen"}:
        return not word.text.istitle() and (is_infinitive(word.lower) or is_participle(word.lower))
    return word.form.islower() and word.tag.endswith(("INF", "PP"))


def _may_follow(word: Word) -> bool:
    """Without a comma: the main clause's verb, or a phrase added afterwards."""
    return word.tag == "VVIMP" or is_finite(word) or is_preposition(word) or word.pos == "ADV"
