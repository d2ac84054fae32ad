"""Splitting a cell of a word list into its words and their notes.

People write several variants in one cell, with genders, plural endings and remarks between them.
The cell is cut at the separators that stand outside brackets, and bracketed text and grammatical
abbreviations become notes on the word before them. Letters in brackets inside a word, as in
"geh(n)", give two variants.
"""

import regex

from isogloss.formats.language_json import language_data
from isogloss.formats.table import cell_values
from isogloss.formats.variety_names import known_names, table_words
from isogloss.text import fold

_BRACKETS = r"\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\]|\{[^{}]*+\}"
_NOTE = regex.compile(rf"{_BRACKETS}|(?<=\S )(?:[mfn]|[Pp]l|[Ss]g)\.$")
#: Letters that a speaker may leave out, as in "geh(n)".
_OPTIONAL = regex.compile(r"(?<=\p{L})\((\p{Ll}{1,2})\)|\((\p{Ll}{1,3})\)(?=\p{L})")
#: What follows a word after a comma: a gender or another abbreviation, or a plural ending.
_GRAMMAR = regex.compile(r"\p{L}{1,4}\.(?: \S+)?|[mfn]|-\p{L}{1,3}")


def cell_words(cell: str, other: str, marks: str, language: str) -> list[tuple[str, list[str]]]:
    """Return each word of a cell with its notes.

    The cell is cut at `marks`. A mark that also stands in `other`, the row's other side, belongs to
    a phrase and does not cut.
    """
    if _is_placeholder(cell) or (fold(cell) in table_words()["no answer"] and " " not in other):
        return []
    # Where a comma parts variants, so does a word for "or".
    joiners = language_data(language).table_words.get("or", [])
    if "," in marks and joiners and set(joiners).isdisjoint(fold(other).split()):
        cell = regex.sub(rf"(?:{_BRACKETS})(*SKIP)(*F)| \L<words> ", "\n", cell, words=joiners)
    articles = known_names().articles.get(language, [])
    phrase = _NOTE.sub("", other).strip()
    head, _, last = phrase.rpartition(",")
    phrase = head if head and _is_grammar(last.strip(), head, articles) else phrase
    # Beside an article, other articles are its variants.
    articles = [] if fold(phrase) in articles else articles
    stops = regex.escape("".join(mark for mark in marks if mark not in phrase) + "\n")
    parts = regex.compile(rf"(?:{_BRACKETS}|[^{stops}])++")
    found: list[tuple[str, list[str]]] = []
    for part in (part.strip() for value in cell_values(cell) for part in parts.findall(value)):
        for form in dict.fromkeys((_OPTIONAL.sub(r"\1\2", part), _OPTIONAL.sub("", part))):
            notes = [n[1:-1].strip() if n[0] in "([{" else n for n in _NOTE.findall(form)]
            word = " ".join(_NOTE.sub(" ", form).split())
            # A question mark after a single word is the writer's doubt.
            if word.endswith("?") and "?" not in other and " " not in word.rstrip("? "):
                word, notes = word.rstrip("? "), [*notes, "?"] if word.strip("?") else notes
            head, _, last = word.rpartition(",")
            if head and _is_grammar(last.strip(), head, articles):
                word, notes = head.strip(), [last.strip(), *notes]
            if found and "," in cell and _is_grammar(word, found[-1][0], articles):
                found[-1][1].extend([word, *notes])
            elif not _is_placeholder(word):
                found.append((word, notes))
            elif found:
                found[-1][1].extend(notes)
    return found


def _is_placeholder(text: str) -> bool:
    return not any(map(str.isalnum, text)) or text.casefold() in table_words()["placeholders"]


def _is_grammar(part: str, word: str, articles: list[str]) -> bool:
    """Whether `part` says something of `word`. Beside a short word, "de" is another variant."""
    is_noun = word[0].isupper() or (len(word) > 3 and word[0] != part[:1])
    return (
        is_noun
        and word[0] != "-"
        and (part.strip("'\u2019") in articles or bool(_GRAMMAR.fullmatch(part)))
    )
