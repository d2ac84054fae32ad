"""What the normaliser writes on a Doc.

The Doc keeps its own text and tokens. Each character of the normalised text is traced back to the
token that it came from, which gives every token a span of that text and a norm.
"""

import re
from dataclasses import astuple
from typing import TYPE_CHECKING

from spacy.tokens import Doc, Token

if TYPE_CHECKING:
    from isogloss.translate.normaliser.normalised_text import Change, Normalised

_WORD = re.compile(r"\S+")


def add_extensions() -> None:
    # Stored values are plain, since DocBin and n_process send them through msgpack.
    for name in ("normalised_text", "is_dialect", "normalised_changes"):
        Doc.set_extension(name, default=None, force=True)
    Doc.set_extension("normalised", getter=_normalised, force=True)
    Token.set_extension("normalised_span", default=None, force=True)
    Token.set_extension("normalised_text", getter=_token_text, force=True)


def annotate(doc: Doc, normalised: "Normalised") -> Doc:
    doc._.normalised_text = normalised.text
    doc._.is_dialect = normalised.is_dialect
    doc._.normalised_changes = tuple(map(astuple, normalised.changes))
    owners = [token.i for token in doc for _ in token.text_with_ws]
    spans: dict[int, tuple[int, int]] = {}
    for at, origin in _origins(normalised):
        token_number = owners[origin]
        spans[token_number] = spans.get(token_number, (at,))[0], at + 1
    for token in doc:
        token._.normalised_span = spans.get(token.i)
        text = token._.normalised_text
        if text and text != token.text:
            # spaCy's norms, which its trained models read, are in lower case.
            token.norm_ = text.lower()
    return doc


def _origins(normalised: "Normalised") -> list[tuple[int, int]]:
    """Each visible character of the normalised text with the source character that it came from.

    A changed word comes from its first character, so that one token gets all of it.
    """
    source, text = normalised.source, normalised.text
    origins: list[tuple[int, int]] = []
    read = written = 0
    for change in (*normalised.changes, None):
        source_end, end = (
            (change.source_start, change.start) if change else (len(source), len(text))
        )
        origins += zip(
            _visible(text, written, end), _visible(source, read, source_end), strict=True
        )
        if change:
            new = _visible(text, change.start, change.end)
            origins += zip(new, _within(source, text, change), strict=True)
            read, written = change.source_end, change.end
    return origins


def _within(source: str, text: str, change: "Change") -> list[int]:
    """Trace each character of a change to a source word.

    The words of a phrase pair off in order, and any that are left over go to its last word.
    """
    old = [word.start() for word in _WORD.finditer(source, change.source_start, change.source_end)]
    old = old or [min(change.source_start, len(source) - 1)]
    new = _WORD.findall(text, change.start, change.end)
    return [old[min(number, len(old) - 1)] for number, word in enumerate(new) for _ in word]


def _visible(text: str, start: int, end: int) -> list[int]:
    return [at for at in range(start, end) if not text[at].isspace()]


def _normalised(doc: Doc) -> "Normalised | None":
    from isogloss.translate.normaliser.normalised_text import Change, Normalised

    if doc._.normalised_text is None:
        return None
    changes = tuple(Change(*fields) for fields in doc._.normalised_changes)
    return Normalised(doc.text, doc._.normalised_text, doc._.is_dialect, changes)


def _token_text(token: Token) -> str | None:
    text: str | None = token.doc._.normalised_text
    start, end = token._.normalised_span or (0, 0)
    return None if text is None else text[start:end]
