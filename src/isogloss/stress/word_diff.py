"""The words in which a text and its rewriting differ."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from isogloss.text import tokenize

Span = tuple[int, int]
Pieces = list[tuple[str, bool]]


def changed_words(intact: str, perturbed: str) -> tuple[list[Span], list[Span]]:
    """Find the tokens of each text that the other text lacks at that place."""
    old, new = list(tokenize(intact)), list(tokenize(perturbed))
    matcher = SequenceMatcher(
        None, [t.text.lower() for t in old], [t.text.lower() for t in new], autojunk=False
    )
    edits = [edit for edit in matcher.get_opcodes() if edit[0] != "equal"]
    return (
        [(token.start, token.end) for edit in edits for token in old[edit[1] : edit[2]]],
        [(token.start, token.end) for edit in edits for token in new[edit[3] : edit[4]]],
    )


def highlighted(intact: str, perturbed: str) -> tuple[Pieces, Pieces]:
    """Cut a text and its rewriting into pieces, and mark the pieces that changed."""
    old, new = changed_words(intact, perturbed)
    return list(_pieces(intact, old)), list(_pieces(perturbed, new))


def _pieces(text: str, spans: Sequence[Span]) -> Iterator[tuple[str, bool]]:
    done = 0
    for start, end in spans:
        yield text[done:start], False
        yield text[start:end], True
        done = end
    yield text[done:], False
