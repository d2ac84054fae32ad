"""OpenAI's shapes: where a request holds the user's text, and how an error looks.

Whatever has another shape is left as it is, for the model's server to accept or refuse.
"""

from collections.abc import Iterator
from typing import Any

from fastapi import Response

from isogloss.runtime.errors import IsoglossError
from isogloss.web.responses import HttpError, json_answer

#: A list or an object, and the index or key under which it holds a text.
Place = tuple[Any, int | str]


def embedded_texts(body: dict[str, Any]) -> Iterator[Place]:
    """Find the strings of `input`, which may also hold token ids."""
    given = body.get("input")
    if isinstance(given, str):
        yield body, "input"
    elif isinstance(given, list):
        yield from ((given, at) for at, item in enumerate(given) if isinstance(item, str))


def user_texts(body: dict[str, Any]) -> Iterator[Place]:
    """Find the texts of the messages whose role is `user`."""
    for message in _objects(body.get("messages")):
        if message.get("role") != "user":
            continue
        if isinstance(message.get("content"), str):
            yield message, "content"
        for part in _objects(message.get("content")):
            if part.get("type") == "text" and isinstance(part.get("text"), str):
                yield part, "text"


def openai_error(error: IsoglossError) -> Response:
    status, headers = (error.status, error.headers) if isinstance(error, HttpError) else (400, None)
    body = {
        "message": f"{error.cause} {error.fix}".strip(),
        "type": "server_error" if status >= 500 else "invalid_request_error",
        "param": None,
        "code": "isogloss_proxy",
    }
    return json_answer({"error": body}, status, headers)


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
