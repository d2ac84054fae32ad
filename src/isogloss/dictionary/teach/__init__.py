"""Teaching: a speaker says what the words of a dialect's own text mean."""
