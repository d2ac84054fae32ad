"""The words of a standard language or a dialect, with their frequencies, spellings and lemmas.

Words are kept under their folded form in sorted, parallel lists, so a look-up is a binary search
and millions of words stay small in memory. A user's corpus is blended into a general list as if
that list had been counted from a million words. A small corpus therefore adds its own words without
upsetting the general frequencies, and a large one outweighs them.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.languages.array_cache import Arrays, cached
from isogloss.languages.counts import WordCounts
from isogloss.languages.packed_strings import Packed, pack, unpack
from isogloss.text import fold, is_capitalised

#: A general word list weighs as much as a corpus of this many words.
_LIST_WEIGHT = 1_000_000
_ENDINGS, _FREQUENT = 14, 30_000


class Vocabulary:
    """Parallel lists with one place for each folded word."""

    def __init__(
        self,
        keys: Iterable[str],
        frequencies: NDArray[np.float32],
        spellings: Iterable[str],
        lemmas: Iterable[str],
        cache_name: str = "",
    ) -> None:
        self.keys = Packed.of(keys)
        #: Each word's share of running text.
        self.frequencies = frequencies
        #: Spellings with case, the usual one first, tab-separated; empty where none is known.
        self.spellings = Packed.of(spellings)
        #: Folded lemmas, tab-separated; empty where no dictionary or tagger knows the word.
        self.lemmas = Packed.of(lemmas)
        self._cache_name = cache_name

    @classmethod
    def empty(cls) -> Self:
        return cls([], np.zeros(0, np.float32), [], [])

    def __len__(self) -> int:
        return len(self.keys)

    def index(self, key: str) -> int:
        """The place of a folded word, or -1."""
        return self.keys.find(key)

    def frequency(self, key: str) -> float:
        place = self.keys.find(key)
        return float(self.frequencies[place]) if place >= 0 else 0.0

    def spellings_of(self, key: str) -> list[str]:
        place = self.keys.find(key)
        return listed.split("\t") if place >= 0 and (listed := self.spellings[place]) else []

    def usual_spelling(self, key: str) -> str:
        """The usual spelling of a folded word, or the word itself if none is known."""
        return (self.spellings_of(key) or [key])[0]

    def lemmas_of(self, key: str) -> list[str]:
        place = self.keys.find(key)
        return listed.split("\t") if place >= 0 and (listed := self.lemmas[place]) else []

    def spelt_lemmas(self, word: str) -> list[str]:
        """A word's lemmas as they are spelt. Its capital tells a noun's form from a verb's."""
        lemmas, spellings = self.lemmas_of(key := fold(word)), self.spellings_of(key)
        if len(lemmas) == len(spellings) and word in spellings:
            # The lemmas are listed in the order of the spellings.
            lemmas = [lemmas[spellings.index(word)]]
        capital = is_capitalised(word)
        return [
            min(self.spellings_of(own) or [own], key=lambda text: is_capitalised(text) != capital)
            for own in lemmas
        ]

    def forms_of(self, lemma: str) -> list[str]:
        """A folded lemma's other forms: those known, and listed words that add a usual ending."""
        forms = dict.fromkeys(self._forms.get(lemma, ()))
        if len(lemma) >= 4:
            for form in (lemma + ending for ending in self.endings):
                if self.index(form) >= 0 and form not in self.lemmas_of(form):
                    forms[form] = None
        return sorted(forms, key=self.frequency, reverse=True)

    @cached_property
    def frequent_forms(self) -> dict[str, list[str]]:
        """The commonest words under their lemmas, which is far quicker to find than all forms."""
        forms = defaultdict(list)
        for key in self.most_frequent(_FREQUENT):
            for lemma in self.lemmas_of(key):
                forms[lemma].append(key)
        return dict(forms)

    def most_frequent(self, count: int) -> list[str]:
        if count <= 0 or not self.keys:
            return []
        least = np.sort(self.frequencies)[-min(count, len(self))]
        places = np.flatnonzero(self.frequencies >= least)
        order = places[np.argsort(-self.frequencies[places], kind="stable")[:count]]
        return self.keys.take(order)

    def cache_name(self, kind: str) -> str:
        """Where to cache what is computed from a general list. A user's words are never cached."""
        return self._cache_name and f"{self._cache_name}-{kind}"

    @cached_property
    def endings(self) -> list[str]:
        """The short strings that most often turn one frequent word into another."""
        name = self.cache_name("endings")
        return cached(name, self._count_endings, lambda arrays: unpack(arrays["endings"]))

    def _count_endings(self) -> Arrays:
        frequent = self.most_frequent(_FREQUENT)
        known = set(frequent)
        counts = Counter(
            word[-length:]
            for word in frequent
            for length in (1, 2, 3)
            if len(word) - length >= 4 and word[:-length] in known
        )
        return {"endings": pack(ending for ending, _ in counts.most_common(_ENDINGS))}

    @cached_property
    def has_lemmas(self) -> bool:
        return len(self.lemmas.array) > len(self.lemmas)

    def with_counts(self, counts: WordCounts) -> "Vocabulary":
        """A new vocabulary that blends in a corpus's counts, spellings and lemmas."""
        if not counts.occurrences:
            return self
        occurrences = counts.occurrences
        # For each folded word of the corpus: where it belongs, whether it is there, and its count.
        places, listed, sums = array("q"), array("b"), array("q")
        keys, spellings, lemmas = [], [], []
        for key, group in groupby(sorted(occurrences, key=fold), fold):
            seen, place = list(group), self.keys.find(key)
            known = place >= 0
            keys.append(key)
            places.append(place if known else self.keys.gap(key))
            listed.append(known)
            sums.append(sum([occurrences[word] for word in seen]))
            spellings.append(_spellings(self.spellings[place] if known else "", seen, counts))
            # A dictionary is right more often than a tagger.
            lemmas.append((known and self.lemmas[place]) or _lemma(seen, counts))
        weight, is_new = _LIST_WEIGHT if self.keys else 0, np.asarray(listed) == 0
        frequencies = np.insert(
            self.frequencies * np.float32(weight), np.asarray(places)[is_new], 0
        )
        frequencies[np.asarray(places) + np.cumsum(is_new) - is_new] += np.asarray(sums)
        frequencies /= weight + occurrences.total()
        return Vocabulary(
            self.keys.edited(places, listed, keys),
            frequencies,
            self.spellings.edited(places, listed, spellings),
            self.lemmas.edited(places, listed, lemmas),
        )

    def to_arrays(self, prefix: str) -> dict[str, NDArray[Any]]:
        texts = {"keys": self.keys, "spellings": self.spellings, "lemmas": self.lemmas}
        arrays = {f"{prefix}.{name}": pack(strings) for name, strings in texts.items()}
        return arrays | {f"{prefix}.frequencies": self.frequencies}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str, cache_name: str = "") -> Self:
        keys, spellings, lemmas = (
            Packed(arrays[f"{prefix}.{name}"]) for name in ("keys", "spellings", "lemmas")
        )
        return cls(keys, arrays[f"{prefix}.frequencies"], spellings, lemmas, cache_name)

    @cached_property
    def _forms(self) -> dict[str, list[str]]:
        forms = defaultdict(list)
        for key, lemmas in zip(self.keys, self.lemmas, strict=True):
            if lemmas and lemmas != key:
                for lemma in lemmas.split("\t"):
                    if lemma != key:
                        forms[lemma].append(key)
        return forms


def _lemma(seen: Sequence[str], counts: WordCounts) -> str:
    usual = seen[0] if len(seen) == 1 else max(seen, key=counts.occurrences.__getitem__)
    return fold(lemma) if (lemma := counts.lemmas.get(usual)) else ""


def _spellings(listed: str, seen: Sequence[str], counts: WordCounts) -> str:
    if len(seen) == 1 and listed in ("", seen[0]):
        return seen[0]
    votes = {word: counts.occurrences[word] - counts.initial[word] for word in seen}
    return "\t".join(_blend_spellings(listed.split("\t") if listed else [], votes))


def _blend_spellings(listed: list[str], seen: Mapping[str, int]) -> list[str]:
    """Rank a word's spellings. A listed one gets a few votes, and one in the corpus its count."""
    votes = dict(seen)
    for rank, spelling in enumerate(listed):
        votes[spelling] = votes.get(spelling, 0) + (3 if rank else 6)
    ranked = sorted(votes, key=lambda spelling: (-votes[spelling], is_capitalised(spelling)))
    return [
        spelling
        for spelling in ranked
        if spelling in listed
        or spelling == ranked[0]
        or (
            is_capitalised(spelling) != is_capitalised(ranked[0])
            and votes[spelling] * 5 >= max(votes[ranked[0]], 1)
        )
    ]
