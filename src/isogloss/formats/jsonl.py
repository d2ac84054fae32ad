"""JSON lines: one object on each line."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from isogloss.formats.compression import cut_short
from isogloss.formats.json_text import parse_json
from isogloss.runtime.errors import IsoglossError

Record = dict[str, Any]

# Lines that were pasted from a chat or a script come with code fences and comments.
_NOT_DATA = ("```", "//", "#")
_START = re.compile(r'(?:\s*+(?:```|//|#)[^\r\n]*+)*+\s*+(?:\[\s*)?\{\s*(?:"[^"\n]*"\s*:|\})')
_SHAPE = "Each line must hold one whole JSON object."


def is_json(head: str) -> bool:
    """Whether a text starts with a JSON object, or a list of them."""
    return bool(_START.match(head))


def records(lines: Iterable[str], name: str) -> Iterator[tuple[int, Record]]:
    """Each object with its line number."""
    return parsed(filled_lines(lines), name)


def filled_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines that should hold an object, with their numbers."""
    for number, line in enumerate(lines, 1):
        if (text := line.lstrip("\ufeff").strip()) and not text.startswith(_NOT_DATA):
            yield number, text


def parsed(filled: Iterator[tuple[int, str]], name: str) -> Iterator[tuple[int, Record]]:
    for number, text in filled:
        if text.startswith("["):
            fix = "Put each object on a line of its own, for example with jq -c '.[]'."
            raise IsoglossError("This is a JSON list, not JSON lines.", fix, file=name, line=number)
        try:
            record = parse_json(text)
        except IsoglossError as error:
            raise IsoglossError(error.cause, error.fix, file=name, line=number) from None
        except json.JSONDecodeError as error:
            stops_early = error.msg.startswith("Unterminated") or not text.endswith("}")
            if text.startswith("{") and stops_early and next(filled, None) is None:
                raise cut_short(name, "The file is cut short inside this record.", number) from None
            cause = f"The JSON is not valid at column {error.colno}."
            raise IsoglossError(cause, _SHAPE, file=name, line=number) from error
        if not isinstance(record, dict):
            raise IsoglossError("This is not a JSON object.", _SHAPE, file=name, line=number)
        yield number, record


def json_line(record: Record) -> str:
    """One record as a line, with its end."""
    text = json.dumps(record, ensure_ascii=False)
    # Other programs' line readers split at these.
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"
