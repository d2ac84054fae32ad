"""From bytes to text, in the encoding that chardet finds or the user names."""

import codecs
import logging
from collections.abc import Iterator
from itertools import chain

from isogloss.formats.compression import cut_short, peek
from isogloss.runtime.errors import IsoglossError

logger = logging.getLogger(__name__)

_MARKED = ("utf-8-sig", "utf-16", "utf-32")
# The first three are plain ASCII to the eye. Windows-1252 has all the letters of the fourth.
_NEVER_GUESSED = ("utf-7", "hz", "iso2022_kr", "iso8859-1")
_UNKNOWN = "application/octet-stream"
# chardet has no name for these, which people do try.
_DOCUMENTS = {rb"{\rt": "an RTF document", b"\xd0\xcf\x11\xe0": "an old or locked office document"}


class NotTextError(IsoglossError):
    """A file is binary from its start."""


def decoded(chunks: Iterator[bytes], name: str, encoding: str | None) -> Iterator[str]:
    """The text of a stream, piece by piece and without a byte-order mark."""
    head, chunks = peek(chunks)
    return decoded_as(chunks, name, _encoding_of(head, name, encoding and codec_name(encoding)))


def _encoding_of(head: bytes, name: str, named: str | None) -> str:
    import chardet

    # Its own cut of the sample could fall inside a letter.
    result = chardet.detect(
        head, max_bytes=len(head) + 1, prefer_superset=False, exclude_encodings=_NEVER_GUESSED
    )
    kind = _DOCUMENTS.get(head[:4]) or result["mime_type"] or _UNKNOWN
    # A few control characters are enough for chardet to give up on a text.
    may_be_text = kind == _UNKNOWN and (named or b"\0" not in head)
    if not kind.startswith("text/") and not may_be_text:
        cause = f"This is binary data ({kind}), not text."
        raise NotTextError(cause, "Unpack it, or save it as plain text, CSV or xlsx.", file=name)
    found = codec_name(result["encoding"] or "utf-8").replace("ascii", "utf-8")
    if named:
        return found if found in _MARKED or found.startswith(f"{named}-") else named
    if not found.startswith("utf"):
        # Other encodings seldom form a letter of UTF-8, so this is UTF-8 with stray bytes.
        text = head.decode(errors="replace")
        if 0 < 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")):
            return "utf-8"
        message = "%s is not UTF-8, and is read as %s. If letters look wrong, give --encoding."
        logger.warning(message, name, result["encoding"])
    return found


def codec_name(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise IsoglossError(
            f'"{encoding}" is not a known encoding.',
            "Give --encoding a name such as utf-8, utf-16, windows-1252 or mac-roman.",
        ) from error
    return codecs.lookup(encoding).name


def decoded_as(chunks: Iterator[bytes], name: str, encoding: str) -> Iterator[str]:
    decoder, line, at_start = codecs.getincrementaldecoder(encoding)(), 1, True
    fix = "Repair that line, or name the file's encoding with --encoding."
    for chunk in chain(chunks, [None]):
        try:
            text = decoder.decode(chunk or b"", chunk is None)
        except UnicodeError as error:
            if chunk is None:
                raise cut_short(name, "The file is cut short inside a character.", line) from error
            what = "The text"
            if isinstance(error, UnicodeDecodeError):
                what = f"The byte 0x{error.object[error.start]:02X}"
                line += error.object[: error.start].decode(encoding, "replace").count("\n")
            cause = f"{what} is not valid {encoding.upper()}."
            raise IsoglossError(cause, fix, file=name, line=line) from error
        if (zero := text.find("\0")) >= 0:
            line += text.count("\n", 0, zero)
            raise IsoglossError("This is binary data, not text.", fix, file=name, line=line)
        line += text.count("\n")
        if text:
            yield text.lstrip("\ufeff") if at_start else text
            at_start = False
