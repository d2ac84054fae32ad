"""Transcribed speech with each dialect word beside its standard form (Kuparinen et al. 2023)."""

from itertools import groupby

from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.streams import Source, read_lines

SUFFIX = ".norm"


def read_aligned_words(file: Source) -> list[list[SentencePair]]:
    """Each utterance, word by word. The file has one word a line, and a blank line after each."""
    rows = (line.partition("\t") for line in read_lines(file))
    words = (SentencePair(*(" ".join(row[at].split()) for at in (2, 0))) for row in rows)
    return [list(own) for filled, own in groupby(words, any) if filled]


def read_aligned(file: Source) -> list[SentencePair]:
    return [pair for pair in map(joined, read_aligned_words(file)) if all(pair)]


def joined(words: list[SentencePair]) -> SentencePair:
    return SentencePair(*(" ".join(filter(None, side)) for side in zip(*words, strict=True)))
