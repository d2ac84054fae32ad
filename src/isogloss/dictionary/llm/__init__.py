"""Asking an LLM about words: to judge a pair, or to give a dialect word's standard form."""

from isogloss.dictionary.llm.asker import Asker, Knowledge
from isogloss.dictionary.llm.items import Askable, Asked, AskOptions, Item

__all__ = ["AskOptions", "Askable", "Asked", "Asker", "Item", "Knowledge"]
