"""Word counts as arrays, which pass between processes and add up many times faster than dicts."""

from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from isogloss import limits
from isogloss.languages.counts import WordCounts
from isogloss.text.jit import Array, code_points
from isogloss.text.string_table import StringTable, doubled
from isogloss.text.word_index import WordIndex

#: Longer strings of letters are no words, and are not counted.
LONGEST_WORD = limits.COUNTED_WORD.most


class Counted(NamedTuple):
    #: In UTF-8, each with a line feed after it.
    forms: bytes
    occurrences: Array
    initial: Array

    @classmethod
    def of(cls, index: WordIndex) -> Self:
        lines, counts = index.lines, index.counts().astype(np.int32)
        ends = np.flatnonzero(code_points(lines) == ord("\n"))
        is_word = np.diff(ends, prepend=-1) <= LONGEST_WORD + 1
        if not is_word.all():
            lines = "\n".join([*compress(index.forms, is_word.tolist()), ""])
            counts = counts[:, is_word]
        return cls(lines.encode(), *counts)

    @property
    def words(self) -> int:
        return int(self.occurrences.sum())


class Tally:
    """The sum of many `Counted`, with the forms in the order of their first occurrence."""

    _occurrences: Array
    _initial: Array

    def __init__(self) -> None:
        self._forgotten = 0
        self._clear()

    def __len__(self) -> int:
        return len(self._forms)

    def add(self, counted: Counted) -> None:
        units = np.frombuffer(counted.forms, np.uint8)
        ends = np.flatnonzero(units == ord("\n"))
        numbers = self._forms.add(units, np.append(0, ends + 1)[:-1], ends)
        while len(self._occurrences) < len(self):
            self._occurrences, self._initial = doubled(self._occurrences), doubled(self._initial)
        # With equal types, numpy takes a much faster way.
        np.add.at(self._occurrences, numbers, counted.occurrences.astype(np.int64))
        np.add.at(self._initial, numbers, counted.initial.astype(np.int64))

    def forget_rarest(self, keep: int) -> None:
        kept = self._commonest(keep)
        self._forgotten = self._words() - kept.words
        self._clear()
        self.add(kept)

    def counts(self, keep: int | None = None) -> WordCounts:
        """The counts of all forms, or of the `keep` commonest."""
        kept = self._commonest(len(self) if keep is None else keep)
        forms = kept.forms.decode().split("\n")[:-1]
        counts = WordCounts(forgotten=self._words() - kept.words)
        # Counter's own `update` would count the pairs.
        dict.update(counts.occurrences, zip(forms, kept.occurrences.tolist(), strict=True))
        opening = np.flatnonzero(kept.initial)
        opening_forms = map(forms.__getitem__, opening.tolist())
        dict.update(counts.initial, zip(opening_forms, kept.initial[opening].tolist(), strict=True))
        return counts

    def _words(self) -> int:
        return self._forgotten + int(self._occurrences.sum())

    def _commonest(self, keep: int) -> Counted:
        """The `keep` commonest forms. Among equally frequent ones, the earlier are kept."""
        occurrences, initial = self._occurrences[: len(self)], self._initial[: len(self)]
        if keep >= len(self):
            return Counted(self._forms.lines().tobytes(), occurrences, initial)
        limit = np.sort(occurrences)[-keep - 1]
        wanted = occurrences > limit
        wanted[np.flatnonzero(occurrences == limit)[: keep - np.count_nonzero(wanted)]] = True
        return Counted(self._forms.lines(wanted).tobytes(), occurrences[wanted], initial[wanted])

    def _clear(self) -> None:
        self._forms = StringTable(np.uint8)
        self._occurrences = np.zeros(1, np.int64)
        self._initial = np.zeros(1, np.int64)
