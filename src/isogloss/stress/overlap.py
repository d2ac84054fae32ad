"""Finding the test utterances that also stand in the training data."""

from pathlib import Path

from isogloss.formats import read_utterances
from isogloss.formats.rasa_project import Sources, files_of
from isogloss.formats.utterance import Utterance
from isogloss.formats.utterance_fields import unspaced
from isogloss.runtime.errors import IsoglossError


def training_keys(
    data: Sources, split: str | None, train: Sources | None, encoding: str | None
) -> set[str]:
    """Return the `comparable` texts of `train`, or else of the test file's training split."""
    if train is not None:
        training = read_utterances(train, default_split="train", encoding=encoding).utterances
        return set(map(comparable, training))
    # A pipe cannot be read again.
    if split is None or not all(Path(file).is_file() for file in files_of(data)):
        return set()
    try:
        training = read_utterances(data, split="train", encoding=encoding).utterances
    except IsoglossError:
        # The file has no training split. Any other fault would have shown when it was first read.
        return set()
    return set(map(comparable, training))


def comparable(utterance: Utterance) -> str:
    return unspaced(utterance.text).casefold()
