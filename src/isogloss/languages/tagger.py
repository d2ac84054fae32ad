"""Lemmas and word classes of standard text, from the best tagger at hand.

That is spaCy's model if it is installed. Otherwise simplemma gives lemmas without word classes, and
for a language that it lacks, each form counts as its own lemma. Either fallback is announced once
with a warning. The text is always cut by our own tokeniser, so the words are the same whichever
tagger runs.
"""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from importlib import import_module, metadata
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from isogloss.languages.models import find_model, load_model, model_name, model_version
from isogloss.runtime.workers.pool import IS_LOCAL_WORKER
from isogloss.text import Kind, clean, tokenize

if TYPE_CHECKING:
    from spacy.language import Language

_log = logging.getLogger(__name__)

# spaCy's memory grows with the tokens in a batch, so a longer sentence is tagged in pieces.
_PIECE_TOKENS = 200
_BATCH_PIECES = 128

#: From lists of tokens to a lemma and a word class for each token.
_Tagger = Callable[[Iterable[list[str]]], Iterator[list[tuple[str, str]]]]


class Tagged(NamedTuple):
    form: str
    lemma: str
    #: A Universal Dependencies tag; empty where the tagger knows no word classes.
    pos: str
    #: The first word of a sentence, whose capital says nothing about the word.
    initial: bool


class _Piece(NamedTuple):
    forms: list[str]
    kinds: list[Kind]
    ends_sentence: bool


def tag(sentences: Iterable[str], language: str) -> Iterator[list[Tagged]]:
    """Tag a stream of sentences, and yield one list of words for each, in order."""
    pieces, for_tagger = tee(piece for sentence in sentences for piece in _pieces(sentence))
    analyses = _tagger(language, find_model(language))(piece.forms for piece in for_tagger)
    words: list[Tagged] = []
    for piece, analysis in zip(pieces, analyses, strict=True):
        for form, kind, (lemma, pos) in zip(piece.forms, piece.kinds, analysis, strict=True):
            if kind is Kind.WORD:
                words.append(Tagged(form, lemma, pos, initial=not words))
        if piece.ends_sentence:
            yield words
            words = []


def tag_words(words: Sequence[str], language: str) -> list[Tagged]:
    """Tag words that have no context. There is one result for each, and none is `initial`."""
    forms = [clean(word).strip() for word in words]
    distinct = [form for form in dict.fromkeys(forms) if form]
    analyses = _tagger(language, find_model(language))([form] for form in distinct)
    known = {form: analysis[0] for form, analysis in zip(distinct, analyses, strict=True)}
    return [Tagged(form, *known.get(form, ("", "")), initial=False) for form in forms]


def announce_tagger(language: str) -> None:
    """Give the warning about a missing model here, before other processes do the tagging."""
    if not (model := find_model(language)):
        _tagger(language, model)


def tagger_name(language: str) -> str:
    """What `tag` uses for a language, with its version. Nothing is loaded to find out."""
    if find_model(language):
        return f"spaCy {model_name(language)} {model_version(language)}"
    if _simplemma_knows(language):
        return f"simplemma {metadata.version('simplemma')}"
    return "plain word forms"


def _pieces(sentence: str) -> Iterator[_Piece]:
    tokens = tokenize(sentence)
    for start in range(0, len(tokens) or 1, _PIECE_TOKENS):
        part = tokens[start : start + _PIECE_TOKENS]
        yield _Piece(
            [clean(token.text) for token in part],
            [token.kind for token in part],
            ends_sentence=start + _PIECE_TOKENS >= len(tokens),
        )


@cache
def _tagger(language: str, model: str | Path | None) -> _Tagger:
    # `model` is part of the cache's key so that a model installed meanwhile takes over.
    if model:
        if IS_LOCAL_WORKER.is_set():
            _import_spacy_without_torch()
        return partial(_with_spacy, load_model(language, exclude=["parser", "senter", "ner"]))
    if _simplemma_knows(language):
        _warn_of_fallback(language, "Lemmas come from simplemma, without word classes.")
        return partial(_with_simplemma, language)
    _warn_of_fallback(language, "Each word form counts as a lemma, without a word class.")
    return _as_written


def _import_spacy_without_torch() -> None:
    """spaCy imports PyTorch wherever that is installed: 200 MB, which its tagger does not use."""
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import_module("thinc.compat")
        finally:
            del sys.modules["torch"]


def _with_spacy(nlp: "Language", pieces: Iterable[list[str]]) -> Iterator[list[tuple[str, str]]]:
    from spacy.tokens import Doc

    # spaCy cannot hash half a surrogate pair, which JSON escapes can carry.
    docs = (
        Doc(nlp.vocab, words=[form.encode(errors="replace").decode() for form in forms])
        for forms in pieces
    )
    for doc in nlp.pipe(docs, batch_size=_BATCH_PIECES):
        # A word mistaken for punctuation gets a lemma without letters, such as "--".
        yield [
            (token.lemma_ if any(map(str.isalpha, token.lemma_)) else token.text, token.pos_)
            for token in doc
        ]


def _with_simplemma(language: str, pieces: Iterable[list[str]]) -> Iterator[list[tuple[str, str]]]:
    from simplemma import lemmatize

    for forms in pieces:
        yield [(lemmatize(form, language) if form.isprintable() else form, "") for form in forms]


def _as_written(pieces: Iterable[list[str]]) -> Iterator[list[tuple[str, str]]]:
    for forms in pieces:
        yield [(form, "") for form in forms]


def _simplemma_knows(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


def _warn_of_fallback(language: str, consequence: str) -> None:
    if name := model_name(language):
        _log.warning(
            'The spaCy model %s is not installed. %s Run "isogloss models install %s" to get it.',
            name,
            consequence,
            language,
        )
    else:
        _log.warning('spaCy has no model for the language "%s". %s', language, consequence)
