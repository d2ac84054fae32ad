"""Turning words into windows of subwords for the encoder.

Each word is tokenized alone and is represented by its first subword, so labels cannot shift against
the words. An utterance that is too long for the encoder is read in overlapping windows, and each
word is taken from a window that gives it context on both sides.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any


@dataclass(frozen=True, slots=True)
class Encoded:
    windows: tuple[tuple[int, ...], ...]
    #: For each word, the window and the position of its first subword.
    places: tuple[tuple[int, int], ...]

    @property
    def size(self) -> int:
        return sum(map(len, self.windows))


class Subwords:
    def __init__(self, tokenizer: Any, window: int) -> None:
        self.tokenizer = tokenizer
        self.window = window
        self.padding: int = tokenizer.pad_token_id or 0
        unknown = tokenizer.unk_token_id
        self._unknown: int = self.padding if unknown is None else unknown
        [one, two] = self._ids(["a", "a a"])
        # Byte-level tokenizers know the beginning of a word only by the space before it.
        self._prefix = "" if one + one == two else " "
        framed = tokenizer("a")["input_ids"]
        at = next(at for at in range(len(framed) + 1) if framed[at : at + len(one)] == one)
        self._opening, self._closing = framed[:at], framed[at + len(one) :]
        self._room = window - len(self._opening) - len(self._closing)

    def encode(self, utterances: Sequence[Sequence[str]]) -> list[Encoded]:
        """An utterance without words is read as one unknown word."""
        words = list(dict.fromkeys(chain([""], *utterances)))
        split = self._ids([word and self._prefix + _readable(word) for word in words])
        pieces = {
            word: ids[: max(self._room // 2, 1)] or [self._unknown]
            for word, ids in zip(words, split, strict=True)
        }
        return [self._encoded([pieces[word] for word in own or [""]]) for own in utterances]

    def _ids(self, texts: list[str]) -> list[list[int]]:
        ids: list[list[int]] = self.tokenizer(
            texts, add_special_tokens=False, split_special_tokens=True, verbose=False
        )["input_ids"]
        return ids

    def _encoded(self, words: Sequence[Sequence[int]]) -> Encoded:
        ids = list(chain.from_iterable(words))
        firsts = [0, *accumulate(map(len, words[:-1]))]
        windows: list[tuple[int, ...]] = []
        places: list[tuple[int, int]] = []
        for start, trusted in _windows(len(ids), self._room):
            while len(places) < len(firsts) and (first := firsts[len(places)]) < trusted:
                places.append((len(windows), len(self._opening) + first - start))
            windows.append((*self._opening, *ids[start : start + self._room], *self._closing))
        return Encoded(tuple(windows), tuple(places))


def _windows(size: int, room: int) -> Iterator[tuple[int, int]]:
    """Yield each window's start, and the position from which the next one has more context."""
    start, margin = 0, room // 4
    while start + room < size:
        yield start, start + room - margin
        start += room - 2 * margin
    yield start, size


def _readable(word: str) -> str:
    # Tokenizers refuse lone surrogates, and some know only composed letters.
    return unicodedata.normalize("NFC", word.encode(errors="replace").decode())
