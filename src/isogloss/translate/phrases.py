"""Finding listed words and phrases among a text's tokens."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from isogloss.text import fold, tokenize


def phrase_list(phrases: Iterable[str]) -> list[str]:
    """A lone string is one phrase, and not its letters."""
    return [phrases] if isinstance(phrases, str) else list(phrases)


class Phrases:
    """Matches whole tokens, folded, whatever the space between them."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases: dict[tuple[str, ...], str] = {}
        lengths = defaultdict(set)
        for phrase in phrases:
            if keys := tuple(fold(token.text) for token in tokenize(phrase)):
                self._phrases.setdefault(keys, phrase)
                lengths[keys[0]].add(len(keys))
        self._lengths = {first: sorted(own, reverse=True) for first, own in lengths.items()}

    def __bool__(self) -> bool:
        return bool(self._phrases)

    def __contains__(self, text: str) -> bool:
        return tuple(fold(token.text) for token in tokenize(text)) in self._phrases

    def at(self, keys: Sequence[str], start: int) -> tuple[int, str]:
        """The longest phrase that begins at `start`, and its length in tokens; 0 for none."""
        for length in self._lengths.get(keys[start], ()):
            found = tuple(keys[start : start + length])
            if found in self._phrases:
                return len(found), self._phrases[found]
        return 0, ""
