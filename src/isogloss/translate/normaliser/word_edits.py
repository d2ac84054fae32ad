"""Cutting the translation of a phrase into edits of single words, so that slots can part it."""

from functools import cache

from rapidfuzz.distance import Indel

from isogloss.text import fold, tokenize
from isogloss.translate import Choice
from isogloss.translate.normaliser.normalised_text import Edit

#: How many words of the source and of the translation one edit may take, and what that costs.
_STEPS = {(1, 1): 0.0, (1, 2): 0.45, (2, 1): 0.45, (1, 3): 0.9, (1, 0): -0.2}
_LONGEST = 100
_UNLIKE = 0.4


def word_edits(choice: Choice) -> list[Edit]:
    """Words are paired in order, by their likeness. A phrase that allows none stays one edit."""
    whole = [Edit(choice.start, choice.end, choice.text)]
    if choice.text == choice.source or choice.source.isalpha():
        return whole
    old, new = tokenize(choice.source), tokenize(choice.text)
    if not (1 < len(old) <= _LONGEST and 0 < len(new) <= _LONGEST):
        return whole

    @cache
    def best(left: int, right: int) -> tuple[float, tuple[Edit, ...]]:
        if (left, right) == (len(old), len(new)):
            return 0.0, ()
        ways: list[tuple[float, tuple[Edit, ...]]] = [(float("inf"), ())]
        for (taken, given), cost in _STEPS.items():
            if left + taken > len(old) or right + given > len(new):
                continue
            start, end = old[left].start, old[left + taken - 1].end
            text = choice.text[new[right].start : new[right + given - 1].end] if given else ""
            unlike = Indel.normalized_distance(fold(choice.source[start:end]), fold(text))
            later, edits = best(left + taken, right + given)
            edit = Edit(choice.start + start, choice.start + end, text)
            ways.append((cost + unlike + later, (edit, *edits)))
        return min(ways, key=lambda way: way[0])

    def is_respelling(edit: Edit) -> bool:
        written = choice.source[edit.start - choice.start : edit.end - choice.start]
        return Indel.normalized_distance(fold(written), fold(edit.text)) <= _UNLIKE

    edits = list(best(0, 0)[1])
    kept = [edit for edit in edits if edit.text]
    # Where fewer and other words say the same, they stand for all of the phrase.
    is_reworded = len(new) < len(old) and not any(map(is_respelling, kept))
    return whole if is_reworded else edits or whole
