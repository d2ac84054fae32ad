"""Where the text goes in a request of the user's own shape, and where the answer stands."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from isogloss.formats.json_text import parse_json
from isogloss.nlu.answers import ShapeError
from isogloss.runtime.errors import IsoglossError, quoted

TEXT = "{text}"


def request_template(template: str) -> object:
    fix = f"""Give JSON with {TEXT} inside a string, such as '{{"query": "{TEXT}"}}'."""
    try:
        parsed = parse_json(template)
    except (ValueError, IsoglossError):
        raise IsoglossError("The request's template is not JSON.", fix) from None
    if filled(parsed, "") == parsed:
        raise IsoglossError("The request's template has no place for the text.", fix)
    return parsed


def filled(template: object, text: str) -> object:
    """The text goes into the parsed template, so no quotation mark of its own can break it."""
    if isinstance(template, dict):
        return {key: filled(own, text) for key, own in template.items()}
    if isinstance(template, list):
        return [filled(own, text) for own in template]
    return template.replace(TEXT, text) if isinstance(template, str) else template


def answer_at(value: Any, path: str) -> str:
    """Follow keys and list indexes with dots between them. The path "." is the whole value."""
    for key in filter(None, path.split(".")):
        if isinstance(value, Mapping) and key in value:
            value = value[key]
        elif _is_list(value) and key.isdecimal():
            if int(key) >= len(value):
                # A search that finds nothing has answered too.
                return "null"
            value = value[int(key)]
        else:
            keys = (
                f", only {quoted(map(str, value))}" if isinstance(value, Mapping) and value else ""
            )
            raise ShapeError(f'it has no "{key}" on the path "{path}"{keys[:200]}')
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, sort_keys=True, default=str)


def _is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str)
