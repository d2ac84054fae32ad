"""Sentence boundaries, by punctuation alone."""

from collections.abc import Iterator
from itertools import pairwise

import regex

# A full stop after a number or a single letter is more often an ordinal or an initial. In the
# scripts of South Asia a letter is a syllable: consonants joined by viramas, with their marks.
_SYLLABLE = r"(?:\p{L}\p{M}?\p{ccc=Virama}[\u200c\u200d]?){0,3}\p{L}\p{M}{0,3}"
# Writers who end sentences with a danda keep the full stop for abbreviations, which are short.
_SHORTENED = rf"""
    (?<= [\p{{Bengali}}\p{{Devanagari}}\p{{Gurmukhi}}\p{{Oriya}}] \. )
    (?<= \b(?:{_SYLLABLE}){{2,3}} \. ) [^\n।৷॥?!]{{0,300}}+ [।৷॥?!]
"""
# So is a capitalised word without a vowel, as "Dr.", and a short word before a number, as "ca. 8".
_ABBREVIATION = (
    r"(?<= \b[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,2} \. ) | (?<= \b\p{L}{2,3} \. ) [ ]\d"
)
# The pattern opens with a short set that holds all the marks, so the search skips to them fast.
_BOUNDARY = regex.compile(
    rf"""
    [\p{{Sentence_Terminal}}…\n]
    (?: (?<= [!?…؟] | (?<! \b\p{{N}}{{1,2}} | \b{_SYLLABLE} ) \. )
        (?! {_SHORTENED} | {_ABBREVIATION} ) ["'’“”»«)\]]{{0,3}} \s++ (?!\p{{Ll}})
      | (?<= [।॥。۔\n] ) \s*+ )
    """,
    regex.VERBOSE,
)


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Start and end of each sentence, with its trailing space. Together they cover the text."""
    edges = [0, *[boundary.end() for boundary in _BOUNDARY.finditer(text)]]
    return pairwise(edges if edges[-1] == len(text) else [*edges, len(text)])


def sentences(text: str) -> Iterator[str]:
    """The sentences of a text, without the space around them."""
    return filter(None, [text[start:end].strip() for start, end in sentence_spans(text)])
