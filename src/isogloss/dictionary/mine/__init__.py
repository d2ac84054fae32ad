"""Finding the dialect words that may spell each lemma of the standard, from two corpora."""
