"""Giving a folded word back the case and letters that its variety writes it with.

A listed word takes the one of its listed spellings that is most like the word that it replaces. A
compound takes its case from its parts. A word that no list has takes the case of the word that it
replaces.
"""

from isogloss.languages.vocabulary import Vocabulary
from isogloss.text import fold, is_capitalised


def spell(key: str, parts: tuple[int, ...], vocabulary: Vocabulary, word: str, same: bool) -> str:
    """How to write `key`, made of the vocabulary's `parts`, in the place of `word`.

    `same` says that `key` is the folded `word`.
    """
    if len(parts) == 1 and (listed := vocabulary.spellings[parts[0]]):
        return _nearest(listed, word)
    if same:
        return word
    capital, text = is_capitalised(word), key
    if len(parts) > 1:
        pieces = [_nearest(vocabulary.spellings[part], word) for part in parts]
        if pieces[-1]:
            capital = is_capitalised(pieces[-1]) and (capital or is_capitalised(pieces[0]))
        text = "".join(
            piece.lower() or vocabulary.keys[part]
            for piece, part in zip(pieces, parts, strict=True)
        )
    return text[:1].title() + text[1:] if capital else text


def _nearest(spellings: str, word: str) -> str:
    """The first of the spellings that agrees with the word in case.

    If the word has a letter that folds to two, such as ``ß``, a spelling with one is preferred.
    """
    if "\t" not in spellings:
        return spellings
    capital, expands = is_capitalised(word), len(fold(word)) > len(word)
    return min(
        spellings.split("\t"),
        key=lambda spelling: (
            is_capitalised(spelling) != capital,
            expands and len(fold(spelling)) == len(spelling),
        ),
    )
