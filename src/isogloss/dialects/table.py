"""A built-in dialect's table of the words that spelling cannot explain.

The table says only how the dialect may write a standard word. Which standard word is meant in a
sentence is left to the context model. docs/reference/extending.md describes the file.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from isogloss.formats.labels import WordPair
from isogloss.languages.vocabulary import Vocabulary
from isogloss.text import fold, is_capitalised
from isogloss.text.lines import STOP

#: The weight of a spelling that is only read, beside one that is also written.
_ONLY_READ = 0.3
#: Towards the dialect, each spelling of a word is this much rarer than the one before.
_FALL = 4.0
_SHORTEST_STEM, _LONGEST_CLITIC = 3, 4


@dataclass(frozen=True, slots=True)
class Entry:
    """One way to translate a word, in one direction."""

    source: str
    target: str
    #: About how often the standard word is spelt so.
    share: float = 1.0


@dataclass(frozen=True, slots=True)
class Ending:
    """An ending that the dialect drops beside certain words.

    The standard's context model can restore it, but no model knows where the dialect drops it.
    """

    ending: str
    previous: frozenset[str]
    next: frozenset[str]
    #: How the lemmas end whose forms lose it.
    lemma: tuple[str, ...]

    def stem(self, before: str, key: str, after: str, standard: Vocabulary) -> str | None:
        stem = key.removesuffix(self.ending)
        if stem == key or not (before in self.previous or after in self.next):
            return None
        fits = any(lemma.endswith(self.lemma) for lemma in standard.lemmas_of(key))
        return stem if fits and len(stem) >= _SHORTEST_STEM else None


@dataclass(frozen=True, eq=False)
class WordTable:
    """Entries under the folded form of their source, in the file's order."""

    to_standard: dict[str, list[Entry]] = field(default_factory=dict)
    to_dialect: dict[str, list[Entry]] = field(default_factory=dict)
    #: Clitics that are written on to a word with no apostrophe, under "+end" or "start+".
    clitics: dict[str, list[Entry]] = field(default_factory=dict)
    endings: list[Ending] = field(default_factory=list)

    @classmethod
    def parse(cls, text: str) -> Self:
        to_standard, clitics, endings = defaultdict(list), defaultdict(list), []
        to_dialect: dict[str, list[Entry]] = defaultdict(list)
        lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
        for line in lines[1:]:
            if "\t" not in line:
                raise ValueError(f'The row "{line}" has no tab between its columns.')
            standard, listed, *when = line.split("\t")
            if standard.startswith("*"):
                endings.append(_ending(standard[1:], "".join(when)))
                continue
            is_written = not listed.startswith("-")
            for rank, spelling in enumerate(
                listed.removeprefix("-,").replace(", ", ",").split(",")
            ):
                spelling = spelling.strip()
                if spelling.startswith("+") or spelling.endswith("+"):
                    clitics[fold(spelling)].append(Entry(spelling, standard))
                    continue
                share = (1 if is_written else _ONLY_READ) / (1 + rank)
                to_standard[fold(spelling)].append(Entry(spelling, standard, share))
                if is_written:
                    own = to_dialect[fold(standard)]
                    own.append(Entry(standard, spelling, _FALL ** -len(own)))
        return cls(dict(to_standard), dict(to_dialect), dict(clitics), endings)

    def word_pairs(self) -> list[WordPair]:
        """The spellings that are written, as examples for the spelling model."""
        return [WordPair(e.source, e.target) for own in self.to_dialect.values() for e in own]

    def hosts(self, key: str) -> Iterator[tuple[str, Entry]]:
        """Each way to cut a folded word into a host and a clitic."""
        for size in range(min(_LONGEST_CLITIC, len(key) - 2), 0, -1):
            for host, clitic in (key[:-size], f"+{key[-size:]}"), (key[size:], f"{key[:size]}+"):
                yield from ((host, entry) for entry in self.clitics.get(clitic, ()))

    def entries(self, word: str, *, to_standard: bool, cased: bool = True) -> list[Entry]:
        """A word's entries. Where `cased`, a capital tells a noun or name from a function word."""
        entries = (self.to_standard if to_standard else self.to_dialect).get(fold(word), [])
        if not entries or not cased:
            return entries
        capital = is_capitalised(word)
        alike = [entry for entry in entries if is_capitalised(entry.source) == capital]
        return alike if alike or capital else entries


def _ending(ending: str, when: str) -> Ending:
    parts = (part.strip().partition("=") for part in when.split(";") if part.strip())
    lists = {place: listed.replace("<start>", STOP).split() for place, _, listed in parts}
    if unknown := lists.keys() - {"previous", "next", "lemma"}:
        raise ValueError(f'An ending has no condition "{min(unknown)}".')
    before, after = (frozenset(lists.get(place, ())) for place in ("previous", "next"))
    return Ending(ending, before, after, tuple(lists.get("lemma", [""])))
