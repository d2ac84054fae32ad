"""Which strings of the standard become which in the dialect, counted over word pairs.

Each pair is aligned letter by letter, and a run of changed letters counts as one change at the
start, middle or end of the word. A change that at least two pairs show is reported, with its share
of the words that could have shown it. The result is for people to read, and no model uses it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from isogloss.dialects.spelling.alignment import align
from isogloss.dialects.spelling.letters import (
    CHUNK_LETTERS,
    LETTER_BITS,
    LETTER_MASK,
    MAX_LETTERS,
    encode,
)
from isogloss.text import clean

_EXAMPLES = 3
_FEWEST = 2


@dataclass(frozen=True, slots=True)
class Correspondence:
    standard: str
    #: Empty where the letters are dropped.
    dialect: str
    #: "start", "middle" or "end" of the word.
    position: str
    #: The words with this change, and their share of those with `standard` in this position.
    words: int
    share: float
    examples: tuple[tuple[str, str], ...]


def correspondences(pairs: Sequence[tuple[str, str]]) -> list[Correspondence]:
    """The changes in (standard, dialect) pairs, commonest first, with early pairs as examples."""
    pairs = [pair for pair in pairs if all(0 < len(_plain(word)) <= MAX_LETTERS for word in pair)]
    sources, targets = ([_plain(pair[side]) for pair in pairs] for side in (0, 1))
    chunks = iter(align(encode(sources), encode(targets), np.ones(len(pairs))).tolist())
    found: dict[tuple[str, str, str], list[tuple[str, str]]] = defaultdict(list)
    for pair, source in zip(pairs, sources, strict=True):
        own = [next(chunks) for _ in range(len(source) + 1)]
        if own[0] >= 0:
            for change in set(_changes(source, [_letters(chunk) for chunk in own])):
                found[change].append(pair)
    rows = [
        Correspondence(
            *(old, new, position, len(seen)),
            len(seen) / sum(_has(word, old, position) for word in sources),
            tuple(seen[:_EXAMPLES]),
        )
        for (old, new, position), seen in found.items()
        if len(seen) >= _FEWEST
    ]
    return sorted(rows, key=lambda row: (-row.words, row.standard, row.dialect, row.position))


def _plain(word: str) -> str:
    return clean(word).lower()


def _letters(chunk: int) -> str:
    points = (chunk >> LETTER_BITS * place & LETTER_MASK for place in range(CHUNK_LETTERS))
    return "".join(chr(point) for point in points if point)


def _changes(word: str, emitted: list[str]) -> Iterator[tuple[str, str, str]]:
    """Neighbouring letters that change count as one change. A prefix joins the first letter."""
    emitted = [emitted[0] + emitted[1], *emitted[2:]]
    for changed, run in groupby(range(len(word)), lambda at: emitted[at] != word[at]):
        places = list(run)
        start, end = places[0], places[-1] + 1
        old, new = word[start:end], "".join(emitted[start:end])
        if changed and old != new:
            yield old, new, "end" if end == len(word) else "middle" if start else "start"


def _has(word: str, letters: str, position: str) -> bool:
    if position == "end":
        return word.endswith(letters)
    return letters in word[1:-1] if position == "middle" else word[:-1].startswith(letters)
