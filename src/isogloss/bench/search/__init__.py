"""How many dialect sentences a standard query finds, with and without the exported synonyms.

Each standard word of a set of sentence pairs is a query, and should find the dialect sides of its
own pairs. The synonyms are exported and read back as a search engine would read them. They are
compared with exact and with fuzzy search by recall and precision.
"""

from isogloss.bench.search.scores import evaluate_search, run

__all__ = ["evaluate_search", "run"]
