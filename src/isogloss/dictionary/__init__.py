"""The dictionary: count two corpora, mine candidates, judge them, export the result."""
