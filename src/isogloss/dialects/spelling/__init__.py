"""How a dialect respells its standard, and the search for the nearest word.

`edits` scores one word as a respelling of another, and `edit_trainer` fits it to word pairs.
`search` and `candidates` find the words worth scoring, and `speller` ranks them. `self_training`
learns a whole model from pairs and raw text. docs/reference/methods.md describes the method.
"""
