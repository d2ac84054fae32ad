"""What a speaker says one word means in one sentence."""

from typing import NamedTuple


class Answer(NamedTuple):
    """The sentence is `before + word + after`. `standard` may be several words, or `word`.

    >>> Answer("I hob ", "koa", " Zeit.", "keine").word
    'koa'
    """

    before: str
    word: str
    after: str
    standard: str
