"""Attaching spaCy's parse to the user's words.

spaCy is handed our own tokens, so that every result belongs to a word with known offsets. A
language may hand it tidier or additional pieces in place of a word, since the parser was trained on
edited prose. Each word then takes the analysis of its first piece.
"""

import gc
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from isogloss.languages.models import load_model
from isogloss.rules.sentence import Sentence, Word

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH = 256
#: spaCy keeps every word that it has seen. Its memory zones leave the lemmatiser's cache out and
#: do not suit threads, so the parser is loaded afresh after this many.
MOST_WORDS = 50_000

_parsers: dict[str, "Language"] = {}


class Piece(NamedTuple):
    """A token for the parser. A word takes the parse of its first piece."""

    text: str
    #: None for a token that only helps the parser.
    word: Word | None


def _forms(sentence: Sentence) -> list[Piece]:
    return [Piece(word.form, word) for word in sentence.tokens]


def attach_parse(
    sentences: Sequence[Sentence],
    language: str,
    pieces_of: Callable[[Sentence], list[Piece]] = _forms,
) -> None:
    """Fill in each word's lemma, tags and head from the language's installed model.

    The parser reads the pieces, by default each word's `form`, and may not split or join any.

    >>> from isogloss.formats.utterance import Utterance
    >>> attach_parse([Sentence.of(Utterance("আমি যাই"))], "bn")
    Traceback (most recent call last):
    isogloss.runtime.errors.IsoglossError: spaCy has no model for the language "bn". ...
    """
    from spacy.tokens import Doc

    nlp = _parser(language)
    pieces = [pieces_of(sentence) for sentence in sentences]
    docs = (
        Doc(nlp.vocab, words=[text.encode(errors="replace").decode() or "-" for text, _ in own])
        for own in pieces
    )
    for own, doc in zip(pieces, nlp.pipe(docs, batch_size=_BATCH), strict=True):
        _copy_parse(own, doc)


def _copy_parse(pieces: Sequence[Piece], doc: "Doc") -> None:
    first: dict[Word, int] = {}
    for at, (_, word) in enumerate(pieces):
        if word:
            first.setdefault(word, at)
    standing = {at: word for word, at in first.items()}
    for word, at in first.items():
        token = doc[at]
        word.lemma, word.pos, word.tag = token.lemma_, token.pos_, token.tag_
        word.morph, word.dep, word.entity = token.morph.to_dict(), token.dep_, token.ent_type_
        word.head = next((standing[up.i] for up in token.ancestors if up.i in standing), word).index


def _parser(language: str) -> "Language":
    if (nlp := _parsers.get(language)) is not None:
        if len(nlp.vocab) <= MOST_WORDS:
            return nlp
        del nlp
        _parsers.pop(language, None)
        # The old one has cycles, and must be gone before the new one takes its room.
        gc.collect()
    nlp = _parsers[language] = load_model(language, exclude=["senter"])
    return nlp
