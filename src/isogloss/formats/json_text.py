"""JSON from outside: within the limits on depth and digits, and with only whole characters."""

import json
import re
from typing import Any

from isogloss import limits

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
# Not strict, so that a tab or a line break may stand in a string.
_DECODER = json.JSONDecoder(strict=False)
_SPACE = " \t\n\r"


def parse_json(text: str) -> Any:
    """Parse JSON within the limits.

    Bad syntax raises `JSONDecodeError`. A broken limit raises an `IsoglossError` without a place.
    """
    value, end = parse_json_at(text, len(text) - len(text.lstrip(_SPACE)))
    if extra := text[end:].lstrip(_SPACE):
        raise json.JSONDecodeError("Extra data", text, len(text) - len(extra))
    return value


def parse_json_at(text: str, start: int) -> tuple[Any, int]:
    """Parse the value that begins at `start` like `parse_json`, and also return where it ends."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError:
        raise
    except RecursionError:
        raise limits.DEPTH.error() from None
    except ValueError:
        raise limits.DIGITS.error() from None
    if text.count("[", start, end) + text.count("{", start, end) > limits.DEPTH.most:
        _check_depth(value)
    if _SURROGATE_ESCAPE.search(text, start, end):
        # Half an emoji, as in a shortened post, cannot be stored or printed.
        value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return value, end


def _check_depth(value: object) -> None:
    level: list[Any] = [value]
    depth = 0
    while level := [one for one in level if type(one) is dict or type(one) is list]:
        limits.DEPTH.check(depth := depth + 1)
        level = [inner for one in level for inner in (one.values() if type(one) is dict else one)]
