"""Labelling a pair of a lemma and a candidate as yes, inflected or no."""
