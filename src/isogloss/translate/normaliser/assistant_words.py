"""The words that an assistant was trained on, for one that cannot be asked for them."""

from collections.abc import Sequence

from isogloss.formats.rasa_project import Sources
from isogloss.formats.utterances import read_utterances
from isogloss.text import fold, words


class AssistantWords(frozenset[str]):
    """Folded words, with the utterances that they stand in."""

    utterances: Sequence[str] = ()


def read_vocabulary(source: Sources) -> frozenset[str]:
    """The folded words of training data in any format for utterances, or of a word list.

    >>> "wetter" in isogloss.read_vocabulary("examples/assistant.yml")
    True
    """
    texts = [own.text for own in read_utterances(source, default_split="train").utterances]
    found = AssistantWords(fold(word) for text in texts for word in words(text))
    found.utterances = texts
    return found
