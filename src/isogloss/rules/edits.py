"""The edits that a rule may propose.

A rule writes its text as it would stand inside a sentence, and the engine sets capitals and spaces.
`engine.apply` shows what an edit does:

>>> from isogloss.formats.utterance import Utterance
>>> from isogloss.rules.engine import apply
>>> from isogloss.rules.sentence import Sentence
>>> sentence = Sentence.of(Utterance("Anna geht nach Hause."))
>>> anna, geht, nach, hause, _ = sentence.tokens
>>> def after(*changes):
...     return apply(sentence, [("example", one) for one in changes]).utterance.text
>>> after(Insert.after(geht, "jetzt"))
'Anna geht jetzt nach Hause.'
>>> after((Replace(hause, "heim"), Delete(nach)))
'Anna geht heim.'
>>> after(Move(geht, 4))
'Anna nach Hause geht.'
>>> after(Insert.before(geht, "gern"), Move(geht, 4))
'Anna nach Hause gern geht.'
>>> after(Hold(geht), Replace(geht, "läuft"))
'Anna geht nach Hause.'
>>> after(Replace(geht, "läuft"), Amend(geht, frozenset({"läuft"}), "rennt"))
'Anna rennt nach Hause.'
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

from isogloss.rules.sentence import Word


@dataclass(frozen=True, slots=True)
class Insert:
    """Add a word, either at a place in the sentence or anchored to other words.

    One that is made with `before`, `before_phrase` or `after` is anchored. It goes wherever its
    words are moved, and nothing that lands at their place comes between it and them.
    """

    text: str
    #: It lands before the word that had this index; the sentence's length is its end.
    at: int
    #: Of all that lands in one place, lower ranks come first.
    rank: int = 0
    #: The words that it belongs to. `at` then tells only on which side of them it stands.
    anchor: tuple[Word, ...] = ()

    @classmethod
    def before(cls, word: Word, text: str) -> Self:
        return cls.before_phrase([word], text)

    @classmethod
    def before_phrase(cls, words: Sequence[Word], text: str) -> Self:
        """Before whichever of the words comes first once they are moved, as an article does."""
        return cls(text, words[0].index, anchor=tuple(words))

    @classmethod
    def after(cls, word: Word, text: str) -> Self:
        return cls(text, word.index + 1, anchor=(word,))


@dataclass(frozen=True, slots=True)
class Delete:
    """Remove a word."""

    word: Word
    #: True for a function word, such as a copula, which a slot can lose and keep its meaning.
    grammatical: bool = False


@dataclass(frozen=True, slots=True)
class Replace:
    """The new text takes the word's place in its slot. Added words belong in an `Insert`."""

    word: Word
    text: str


@dataclass(frozen=True, slots=True)
class Move:
    """Move a word to the place `at`. Place and rank count as for an `Insert`.

    By default it follows all else that lands there, so that it joins the phrase which begins there.
    """

    word: Word
    at: int
    rank: int = 100


@dataclass(frozen=True, slots=True)
class Hold:
    """Change nothing, but let no later change replace, move, delete or hold this word."""

    word: Word


@dataclass(frozen=True, slots=True)
class Amend:
    """Write `text` where another rule replaces the word by one of the texts in `written`.

    Rules read only the original sentence, so this is how one rewords what another writes.
    """

    word: Word
    written: frozenset[str]
    text: str


Edit: TypeAlias = Insert | Delete | Replace | Move | Hold
#: Edits that apply together or not at all; or an amendment, which stands alone.
Change: TypeAlias = Edit | tuple[Edit, ...] | Amend
