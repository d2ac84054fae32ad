"""Predictions that were made elsewhere, as a model."""

import logging
from collections.abc import Sequence
from pathlib import Path

from isogloss.formats import read_utterances
from isogloss.formats.utterance import Utterance
from isogloss.formats.utterance_fields import moved_onto, unspaced
from isogloss.nlu import Prediction
from isogloss.runtime.errors import IsoglossError, quoted

logger = logging.getLogger(__name__)

_SUFFIXES = (".conll", ".jsonl", ".json", ".yml", ".yaml")
_TABLES = (".csv", ".tsv", ".xlsx")


class StoredPredictions:
    """Looks predictions up by their text, since some formats reorder or respace utterances."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        paths = sorted(folder.glob("*"))
        files = [path for path in paths if path.suffix.lower() in _SUFFIXES]
        # A table that lies beside such files is probably a summary, so it is not read.
        files = files or [path for path in paths if path.suffix.lower() in _TABLES]
        if not files:
            raise IsoglossError(
                "This is no folder with predictions.",
                f"It needs utterance files that end in {quoted(_SUFFIXES + _TABLES)}.",
                file=folder,
            )
        self.files = files
        self._exact: dict[str, Utterance] = {}
        disputed = set()
        for file in files:
            for own in read_utterances(file).utterances:
                first = self._exact.setdefault(own.text, own)
                if (first.intent, first.slots) != (own.intent, own.slots):
                    disputed.add(own.text)
        if disputed:
            logger.warning(
                '%s: texts with predictions that differ: %d, such as "%s". The first one counts.',
                folder,
                len(disputed),
                min(disputed),
            )
        self._respaced = {unspaced(text): own for text, own in self._exact.items()}

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        if missing := [text for text in texts if unspaced(text) not in self._respaced]:
            raise IsoglossError(
                f"No prediction for {len(missing):,} of {len(texts):,} texts. "
                f'One is "{missing[0]}".',
                "Predict every exported set, and score with the options that exported them.",
                file=self._folder,
            )
        return list(map(self._prediction, texts))

    def _prediction(self, text: str) -> Prediction:
        stored = self._exact.get(text) or self._respaced[unspaced(text)]
        return Prediction(stored.intent, moved_onto(text, stored.text, stored.slots) or ())
