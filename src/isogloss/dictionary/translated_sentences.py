"""Cutting a text and its translation into sentences that belong together."""

from dataclasses import dataclass
from itertools import pairwise

from isogloss.formats.sentence_pair import SentencePair
from isogloss.text import sentence_spans, sentences, words
from isogloss.translate.explanations import Explained


@dataclass(frozen=True, slots=True)
class TranslatedSentence:
    source_start: int
    source_end: int
    #: Offsets into the translation.
    start: int
    end: int


def translated_sentences(translation: Explained) -> list[TranslatedSentence]:
    """The sentences cover both texts. Those that were translated as one stay together."""
    source, text = translation.source, translation.text
    cuts = [(0, 0)]
    for cut, _ in list(sentence_spans(source))[1:]:
        before = [choice for choice in translation.choices if choice.source_start < cut]
        done, at = (before[-1].source_end, before[-1].end) if before else (0, 0)
        if done <= cut:
            # Only spaces differ between the texts outside the choices.
            for mark in "".join(source[done:cut].split()):
                at = text.find(mark, at) + 1 or at
            cuts.append((cut, at))
    cuts.append((len(source), len(text)))
    return [TranslatedSentence(a[0], b[0], a[1], b[1]) for a, b in pairwise(cuts)]


def sentence_pairs(standard: str, dialect: str) -> list[SentencePair]:
    """A pair for each sentence. Sides with unequal numbers of sentences stay one pair."""
    left, right = list(sentences(standard)), list(sentences(dialect))
    if left and len(left) == len(right) and all(map(words, left + right)):
        return list(map(SentencePair, left, right))
    return [SentencePair(standard, dialect)]
