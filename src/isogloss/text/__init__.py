"""Unicode folding, tokens with offsets, sentences."""

from isogloss.text.sentences import sentence_spans, sentences
from isogloss.text.tokens import Kind, Token, tokenize, words
from isogloss.text.unicode import clean, fold, is_capitalised, match_case, script_of

__all__ = [
    "Kind",
    "Token",
    "clean",
    "fold",
    "is_capitalised",
    "match_case",
    "script_of",
    "sentence_spans",
    "sentences",
    "tokenize",
    "words",
]
