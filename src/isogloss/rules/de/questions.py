"""Finding direct questions, which requests often leave without a question mark."""

from isogloss.rules.de.clauses import Clause
from isogloss.rules.de.word_classes import (
    ADDRESSES,
    FINITE,
    PREPOSITIONS,
    PRONOUNS,
    QUESTION_WORDS,
    in_title,
    is_border,
    is_finite,
    is_nominal,
    is_verb,
)
from isogloss.rules.sentence import Sentence, Word
from isogloss.rules.word_lists import wordset
from isogloss.text import Kind

#: "Kann ich nur empfehlen" is a statement that has dropped its first word.
_ASSERTING = wordset("nur echt leider gern gerne")


def question_verb(sentence: Sentence, clause: Clause) -> Word | None:
    """The finite verb of a direct question, with or without a question mark."""
    words = list(clause.words)
    while words and (words[0].lower in ADDRESSES or words[0].kind is Kind.PUNCTUATION):
        words.pop(0)
    if len(words) < 2 or in_title(words[0]):
        return None
    before = [own for own in sentence.tokens[: words[0].index] if own.kind is not Kind.PUNCTUATION]
    opening = any(own.initial for own in clause.words) or all(
        own.lower in ADDRESSES for own in before
    )
    marks = (own for own in sentence.tokens[clause.end :] if own.text[0] in ".?!")
    mark = next((own.text for own in marks if is_border(sentence, own)), "")
    if "!" in mark and "?" not in mark:
        return None
    if words[1 if words[0].lower in PREPOSITIONS else 0].lower in QUESTION_WORDS:
        return _verb_after_question_phrase(words, opening, "?" in mark)
    if mark == "." or not (opening or "?" in mark):
        return None
    if "?" not in mark and any(own.lower in _ASSERTING for own in words):
        return None
    conditional = "?" not in mark and any(own.lower == "dann" for own in sentence.tokens)
    return words[0] if _opens_polar_question(words, "?" in mark) and not conditional else None


def _verb_after_question_phrase(words: list[Word], opening: bool, marked: bool) -> Word | None:
    """An indirect question has its subject and all else before the verb, a direct one nothing."""
    start = 2 if words[0].lower in PREPOSITIONS else 1
    wh = words[start - 1].lower
    phrasal = wh.startswith(("welch", "wie", "wessen")) and wh != "wieso"
    phrasal |= wh == "was" and words[start % len(words)].lower == "für"
    for at, word in enumerate(words[start:], start):
        if opening and _looks_finite(words, at, phrasal):
            return word
        if is_verb(word) or (not phrasal and word.lower.endswith("t") and not is_nominal(word)):
            rest = words[at + 1 :]
            if not opening and (not rest or is_verb(rest[0])):
                return None
            asks = is_finite(word) or word.tag.endswith("INF") or at == start
            return word if asks and (opening or marked or word.lower in FINITE) else None
        if not phrasal or word.lower in PRONOUNS:
            return None
        if not opening and word.tag == "ADV" and any(map(is_nominal, words[start:at])):
            return None
        if word.tag == "ART" and wh != "was" and not any(map(is_nominal, words[start:at])):
            return None
    return None


def _looks_finite(words: list[Word], at: int, phrasal: bool) -> bool:
    """Without capitals the tagger takes verbs for nouns, as in "was kosten äpfel"."""
    if at + 1 == len(words) or words[at].tag in {"ADV", "PIAT", "ADJD", "PPER"} or words[at].slot:
        return False
    word, following = words[at].lower, words[at + 1]
    if following.lower in {"ich", "du"}:
        agrees = word.endswith("e" if following.lower == "ich" else "st")
        return agrees and not any(map(is_finite, words[at + 1 :]))
    verbless = not any(map(is_verb, words))
    if phrasal and following.tag not in {"ART", "APPR", "APPRART"}:
        return False
    placed = not phrasal or is_nominal(words[at - 1]) or words[at - 1].lower == "wie"
    return verbless and placed and word.endswith(("t", "en"))


def _opens_polar_question(words: list[Word], marked: bool) -> bool:
    """Commands open with their verb too, but have no subject."""
    verb, following = words[0], words[1].lower
    if verb.lower in {"habe", "hab", "werde", "bin", "möchte", "will"}:
        return following == "ich"
    if verb.lower in FINITE or verb.lower == "haben" or verb.lower.endswith(("'s", "’s")):
        return is_finite(verb) or verb.lower == "haben"
    if verb.tag == "ADV" or not (is_verb(verb) or following in {"ich", "du", "wir", "man"}):
        return False
    if following in {"ich", "du", "man", "er"}:
        return verb.lower.endswith({"ich": ("e", "ß"), "du": ("st", "ßt")}.get(following, "t"))
    if verb.lower.endswith("t") and verb.tag == "VVFIN":
        return marked or (following not in {"mir", "mich", "uns"} and verb.lemma != verb.lower)
    return marked and verb.lower.endswith("n") and following not in {"mir", "mich"}
