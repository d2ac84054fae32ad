"""Rules of the noun phrase."""

from collections.abc import Iterator

from isogloss.rules.de.cases import CASE_AFTER, Case, case_of
from isogloss.rules.de.comparisons import completes_comparison
from isogloss.rules.de.genitives import genitive_with_von, name_with_von, possessive_dative
from isogloss.rules.de.names import Name, names_in
from isogloss.rules.de.nouns import ADJECTIVE_ENDINGS, DETERMINERS, is_noun, phrase_from
from isogloss.rules.de.word_classes import in_title
from isogloss.rules.edits import Change, Edit, Insert, Replace
from isogloss.rules.rule import Category, rule
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.slot_types import is_person
from isogloss.rules.word_lists import wordset
from isogloss.text import Kind

_ARTICLES = {"m": ("der", "den", "dem"), "f": ("die", "die", "der")}
_CONTRACTIONS = {"von dem": "vom", "zu dem": "zum", "bei dem": "beim", "zu der": "zur"}
_GREETINGS = wordset("hallo hi hey hei servus moin danke tschüss liebe lieber ok okay sorry als")
#: With these, a name is mentioned and stands for no one.
_NAMING = wordset(
    """heiße heißt heißen hieß namens name namen vorname nenn nenne nennen nennt nannte genannt
    benenne buchstabiere buchstabiert"""
)
_INDEFINITE = wordset("ein eine einen einem einer")
_INTENSIFIERS = wordset("so ganz recht sehr ziemlich viel")


@rule(
    category=Category.NOUN_PHRASE,
    source="Bülow et al. 2021; Eichhoff 2000, map 77",
    changes={
        "Wie hoch ist die Krone des Baums?": "Wie hoch ist die Krone vom Baum?",
        "Zeig mir einen Plan der Stadt.": "Zeig mir einen Plan von der Stadt.",
        "lies die namen der kinder vor": "lies die namen von den kindern vor",
        "wie ist die nummer meines [relation: bruders]": (
            "wie ist die nummer von meinem [relation: bruder]"
        ),
        "Was ist die Hauptstadt Frankreichs?": "Was ist die Hauptstadt von Frankreich?",
    },
    keeps=[
        "Wir bleiben wegen des Regens hier.",
        "Wann fährt heute der Bus?",
        "setz butter auf und füge eier meiner liste hinzu",
        "Spiel [movie_name: Das Schweigen der Lämmer].",
    ],
    priority=30,
)
def possession_von(sentence: Sentence) -> Iterator[Change]:
    """*Von* with the dative stands for a genitive after a noun."""
    for word in sentence.tokens[1:]:
        if not in_title(word) and (
            change := genitive_with_von(sentence, word) or name_with_von(sentence, word)
        ):
            yield change


@rule(
    category=Category.NOUN_PHRASE,
    source="Bülow et al. 2021; Eichhoff 2000, map 77",
    changes={
        "Ich lese gern Kafkas Werke.": "Ich lese gern Kafka seine Werke.",
        "Wo steht Annas Auto?": "Wo steht Anna ihr Auto?",
        "Ich fahre mit Peters neuem Rad.": "Ich fahre mit Peter seinem neuen Rad.",
        "lösche [person: julias] termin": "lösche [person: julia] ihren termin",
    },
    keeps=["Schick Thomas Blumen.", "Berlins Straßen sind voll.", "Spiel [track: Annas Lied]."],
    priority=30,
)
def possession_pron(sentence: Sentence) -> Iterator[Change]:
    """The owner and a possessive pronoun stand for a name's genitive."""
    return possessive_dative(sentence)


@rule(
    category=Category.NOUN_PHRASE,
    source="Fleischer 2019; Eichhoff 2000, map 76",
    changes={
        "Wo wohnte Franz Kafka?": "Wo wohnte der Franz Kafka?",
        "Ich esse mit Peter und Julia.": "Ich esse mit dem Peter und der Julia.",
        "ruf [person: stefan] an": "ruf den [person: stefan] an",
        "schreib mir damit [person: lars] kommt": "schreib mir damit der [person: lars] kommt",
        "schreib sabine eine nachricht": "schreib der sabine eine nachricht",
        "Ist Post von Herrn Huber da?": "Ist Post vom Herrn Huber da?",
    },
    keeps=[
        "Hallo Peter, wie geht es dir?",
        "Julia, komm bitte her.",
        "Ruf den Peter an.",
        "Ich heiße Sabine.",
        "alexa mach das licht an",
    ],
)
def article_name(sentence: Sentence) -> Iterator[Change]:
    """A person's name takes the definite article."""
    case, end = None, -3
    for name in names_in(sentence):
        before = sentence.beside(name.first, -1)
        joined = before and before.lower in {"und", "oder", ","} and before.index == end + 1
        if not joined:
            case = _case_of_bare(sentence, name)
        end = name.last.index
        if case is None or not name.gender or name.genitive_ending:
            continue
        article = _ARTICLES[name.gender][case]
        edits: list[Edit] = [Insert.before_phrase(name.phrase, article)]
        if before and (both := _CONTRACTIONS.get(f"{before.lower} {article}")):
            edits = [Replace(before, both)]
        if name.first.lower == "herr" and case is not Case.NOMINATIVE:
            edits.append(Replace(name.first, "Herrn"))
        yield tuple(edits)


@rule(
    category=Category.NOUN_PHRASE,
    source="Jäger 2018",
    changes={
        "Ist Ulm größer als Passau?": "Ist Ulm größer wie Passau?",
        "gibt es einen früheren zug als den um acht": "gibt es einen früheren zug wie den um acht",
        "Es dauert länger, als ich dachte.": "Es dauert länger, wie ich dachte.",
    },
    keeps=[
        "Speichere das später als Entwurf.",
        "Es war kälter, als wir ankamen.",
        "spiel lieber als nächstes jazz",
        "Sie arbeitet nicht mehr als Ärztin.",
    ],
)
def comparative(sentence: Sentence) -> Iterator[Change]:
    """Comparisons take *wie* for *als*."""
    for word in sentence.words(lower="als"):
        if not in_title(word) and completes_comparison(sentence, word):
            yield Replace(word, "wie")


@rule(
    category=Category.NOUN_PHRASE,
    source="Auer 2003",
    changes={
        "Das ist ein so großer Baum.": "Das ist ein so ein großer Baum.",
        "spiel eine ganz ruhige melodie": "spiel eine ganz eine ruhige melodie",
        "Heute ist so ein schöner Tag.": "Heute ist ein so ein schöner Tag.",
    },
    keeps=["Schalte das Radio ein so schnell es geht.", "Das ist ein so ein großer Baum."],
)
def double_det(sentence: Sentence) -> Iterator[Change]:
    """The indefinite article stands both before and after a word such as *so* or *ganz*."""
    tokens = sentence.tokens
    for one, two, adjective in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if not adjective.lower.endswith(ADJECTIVE_ENDINGS) or in_title(two):
            continue
        if one.lower in _INDEFINITE and two.lower in _INTENSIFIERS:
            if (
                adjective.pos == "ADJ"
                or adjective is tokens[-1]
                or _is_attribute(sentence, adjective)
            ):
                yield Insert.after(two, one.lower)
        elif one.lower == "so" and two.lower in _INDEFINITE and not one.initial:
            doubled = tokens[max(one.index - 1, 0)].lower in _INDEFINITE
            if not doubled and _is_attribute(sentence, adjective):
                yield Insert.before(one, two.lower)


def _is_attribute(sentence: Sentence, word: Word) -> bool:
    phrase = phrase_from(sentence, word.index)
    return phrase is not None and word in phrase[0]


def _case_of_bare(sentence: Sentence, name: Name) -> Case | None:
    """None for a name that is addressed, mentioned, or part of a larger phrase."""
    before, after = sentence.beside(name.first, -1), sentence.beside(name.last, 1)
    if after and after.text in {"-", "'", "’"}:
        return None
    if before and before.lower in CASE_AFTER and before.tag != "KOUS":
        # In "von Nena Musik", the name may be the first part of a compound.
        compound = sentence.caseless and after and not after.slot and is_noun(after)
        return None if compound else CASE_AFTER[before.lower]
    if any(word.lower in _NAMING for word in sentence.tokens[: name.last.index + 3]):
        return None
    if before and is_person(before.slot) and before.slot_index == name.first.slot_index:
        return None
    verb_follows = after is not None and after.tag.endswith(("FIN", "IZU"))
    if before is None or name.first.initial:
        subject = after is not None and after.tag.endswith("FIN") and _is_third_person(after)
        if after is None:
            return Case.NOMINATIVE if len(name.words) > 1 else None
        if not subject and not any(word.tag == "VVINF" for word in sentence.tokens[-2:]):
            return None
    elif _binds(before) or (before.kind is Kind.PUNCTUATION and not verb_follows):
        return None
    if after and after.text in {",", "!", ":"} and name.first.initial:
        return None
    case = case_of(sentence, name.first, name.last, person=True)
    if is_noun(after) and case is not Case.DATIVE:
        apart = not sentence.caseless or (before is not None and before.lower in {"hat", "hatte"})
        return case if case is Case.NOMINATIVE and apart else None
    return case


def _is_third_person(verb: Word) -> bool:
    return (verb.pos == "AUX" and not verb.lower.endswith(("nst", "ast", "bist", "lst"))) or (
        verb.lower.endswith(("t", "te")) and not verb.lower.endswith(("arte", "alte", "st"))
    )


def _binds(before: Word) -> bool:
    """Whether a name after this word has its determiner already, or can have none."""
    if before.lower in DETERMINERS or before.lower in _GREETINGS or before.tag == "ADJA":
        return True
    if before.pos == "VERB":
        return False
    if before.initial and not before.tag.startswith("NE"):
        return before.tag == "NN" and is_noun(before)
    return is_noun(before) or before.tag in {"NE", "APPR", "FM"}
