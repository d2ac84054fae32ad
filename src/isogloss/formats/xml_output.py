"""Writing XML piece by piece. Text goes in only through `leaf` and attributes, which escape it."""

import re
from collections.abc import Mapping
from html import escape

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85]")
_CONTROLS = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

Attributes = Mapping[str, str] | None


def printable(text: str) -> str:
    """Replace the control characters that XML cannot hold with U+FFFD, so that the gap shows."""
    return _CONTROLS.sub("\ufffd", _BREAKS.sub("\n", text))


def escaped(text: str) -> str:
    return escape(printable(text), quote=False)


def opening(name: str, attributes: Attributes = None) -> str:
    """A start tag, without the attributes that are empty."""
    pairs = (f' {k}="{escape(printable(v))}"' for k, v in (attributes or {}).items() if v)
    return f"<{name}{''.join(pairs)}>"


def node(name: str, attributes: Attributes, *markup: str) -> str:
    """An element around what `node`, `leaf` or `escaped` made."""
    return f"{opening(name, attributes)}{''.join(markup)}</{name}>"


def leaf(name: str, text: str, attributes: Attributes = None) -> str:
    """An element around text, or nothing where there is no text."""
    return node(name, attributes, escaped(text)) if text else ""
