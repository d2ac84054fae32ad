"""The corpora of a mining that has not finished.

Mining needs a spelling model fitted to the new counts before it can rank candidates. Other commands
must go on seeing the old counts until those candidates are stored too. So the new counts are held
here, their fits are stored under other names, and `save` puts both in place.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from isogloss.languages.counts import WordCounts
from isogloss.store import corpora, fits, steps
from isogloss.store.corpora import Corpus
from isogloss.store.database import Database

_SPELLING = "spelling"
_FITS = (_SPELLING, "vocabularies")


class Pending:
    """The workspace's corpora and the fits to them, as they will be after `save`.

    With nothing added, that is as they are. A `fresh` one finds no earlier fit.
    """

    def __init__(self, database: Database, *, fresh: bool = False) -> None:
        self._database, self._fresh = database, fresh
        self._added: dict[str, tuple[Corpus, WordCounts]] = {}
        self._sentences: dict[str, Sequence[str]] = {}

    def add(self, variety: str, name: str, counts: WordCounts, head: Sequence[str]) -> None:
        """`head` is the part of the corpus that is kept whole."""
        self._added[variety] = corpora.described(variety, name, counts), counts
        self._sentences[variety] = head

    def sentences(self, variety: str) -> list[str]:
        if variety in self._added:
            return list(self._sentences[variety])
        return corpora.sentences(self._database, variety)

    def corpus(self, variety: str) -> Corpus | None:
        if variety in self._added:
            return self._added[variety][0]
        return corpora.corpus(self._database, variety)

    def counts(self, variety: str) -> WordCounts:
        if variety in self._added:
            return corpora.as_stored(self._added[variety][1])
        return corpora.counts(self._database, variety)

    def has_forms(self, varieties: tuple[str, str], least: int) -> bool:
        least -= sum(
            len(self._added[own][1].occurrences) for own in varieties if own in self._added
        )
        stored = [own for own in varieties if own not in self._added]
        if least <= 0 or not stored:
            return least <= 0
        return corpora.has_forms(self._database, (stored[0], stored[-1]), least)

    def load_fit(self, dialect: str, kind: str, fingerprint: str) -> dict[str, NDArray[Any]] | None:
        if self._fresh:
            return None
        arrays = fits.load(self._database, dialect, kind, fingerprint)
        if self._added:
            arrays = arrays or fits.load(self._database, dialect, steps.MINING + kind, fingerprint)
            if arrays and kind == _SPELLING:
                steps.reusing("the fitted spelling model")
        return arrays

    def save_fit(
        self,
        dialect: str,
        kind: str,
        fingerprint: str,
        arrays: Mapping[str, NDArray[Any]],
        *,
        compress: bool = True,
    ) -> None:
        """Store a fit. If corpora were added, it stands beside the earlier fit until `save`."""
        kind = steps.MINING + kind if self._added else kind
        fits.save(self._database, dialect, kind, fingerprint, arrays, compress=compress)

    def save(self, dialect: str) -> None:
        for variety, (corpus, counts) in self._added.items():
            corpora.save_counts(self._database, variety, corpus.name, counts, corpus)
            corpora.save_sentences(self._database, variety, self._sentences[variety])
        for kind in _FITS:
            fits.rename(self._database, dialect, steps.MINING + kind, kind)
