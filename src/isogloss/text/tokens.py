"""The one tokenizer. Offsets point into the caller's own text.

A token is a word, a punctuation mark, or a piece that must stay verbatim, such as an address, a
number or a placeholder. Dialect spelling uses apostrophes for dropped sounds, so one inside a word
or beside a single letter belongs to the word.
"""

from enum import StrEnum
from typing import NamedTuple

import regex

from isogloss.text.unicode import APOSTROPHES, INVISIBLE


class Kind(StrEnum):
    WORD = "word"
    #: Addresses, numbers, emoji, placeholders and markup: never counted, never changed.
    VERBATIM = "verbatim"
    PUNCTUATION = "punctuation"


class Token(NamedTuple):
    text: str
    start: int
    end: int
    kind: Kind


_APOSTROPHE = f"[{APOSTROPHES}]"
_LETTER = rf"[\p{{L}}--{_APOSTROPHE}]"
_INNER = rf"[[\p{{L}}\p{{M}}{INVISIBLE}]--[{APOSTROPHES}\u200b]]"
_ALPHANUMERIC = rf"[{_INNER}\p{{N}}_]"

# Inner apostrophes belong to the word. One at an edge is a quotation mark, except beside a
# single letter, where it marks a clitic: 's, d'.
_WORD = rf"""
    {_APOSTROPHE}(?<!{_ALPHANUMERIC}.){_LETTER}(?!{_ALPHANUMERIC}|{_APOSTROPHE})
  | {_LETTER}{_APOSTROPHE}(?<!{_APOSTROPHE}..)(?!{_ALPHANUMERIC})
  | {_LETTER}{_INNER}*+(?:{_APOSTROPHE}{_LETTER}{_INNER}*+)*+(?![\p{{N}}]|_[\p{{L}}\p{{N}}])
"""
# Repeats are bounded so that a long run of one character costs linear time.
_VERBATIM = rf"""
    (?:[A-Za-z]{{2,12}}+://|www\.|mailto:)[^\s<>"]*[^\s<>".,;:!?)\]'“”।]
  | [\p{{L}}\p{{N}}][\w.+\-]{{0,63}}+@[\w\-]++(?:\.[\w\-]++)+
  | (?:[a-z0-9\-]{{1,63}}+\.){{1,4}}(?:[a-z]{{2}}|com|org|net|edu|gov|info)(?<=[^.]{{3}}\.\w+)
    (?!\w)(?:/[^\s<>"]*[\w/])?
  | [A-Za-z]:\\[^\s<>"]{{0,260}}[\w\\]
  | <!--.{{0,500}}?--> | </?[A-Za-z][\w:\-]*+(?:\s[^<>=]{{0,80}}+=[^<>]{{0,500}}+)?\s?/?>
  | &\#?\w{{1,10}};
  | \$?\{{\{{[^{{}}]{{0,200}}+\}}\}} | \$?\{{[^{{}}]{{0,200}}+\}}
  | %(?:\(\w{{1,60}}\)|\d\$)?[sdif](?!\w)
  | \[/?[a-z]{{1,5}}\](?!\()
  | (?<!\w)`[^`\s][^`]{{0,200}}+`(?<!\s`)(?!\w)
  | (?<!\w)[@\#$\\]{_LETTER}{_ALPHANUMERIC}*+
  | (?<!\S):[a-z_]{{2,30}}: | (?<!\S)[:;]-?[DPpOo](?!\w)
  | (?=\p{{Extended_Pictographic}})\X | \p{{Regional_Indicator}}{{1,2}}+[\p{{M}}\u200c\u200d]*+
"""
_MIXED = rf"""
    [\p{{N}}{_LETTER}]{_ALPHANUMERIC}*+
    (?:(?:(?<=\p{{N}})[.,:](?=\p{{N}})|{_APOSTROPHE}(?=\w)){_ALPHANUMERIC}++)*+
"""
_TOKEN = regex.compile(
    rf"({_VERBATIM})|({_WORD})|({_MIXED})|([^\s{INVISIBLE}])", regex.VERBOSE | regex.V1
)
_KINDS = (Kind.VERBATIM, Kind.VERBATIM, Kind.WORD, Kind.VERBATIM, Kind.PUNCTUATION)


def tokenize(text: str) -> list[Token]:
    """Split text into words, verbatim pieces and single punctuation marks."""
    return [
        Token(match[0], match.start(), match.end(), _KINDS[match.lastindex or 0])
        for match in _TOKEN.finditer(text)
    ]


def words(text: str) -> list[str]:
    """The words of a text, as written."""
    return [word for _, word, _, _ in _TOKEN.findall(text) if word]


def word_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each of the `words`."""
    return [match.span() for match in _TOKEN.finditer(text) if match[2]]
