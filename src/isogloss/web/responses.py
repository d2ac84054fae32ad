"""JSON answers. Errors take Rasa's shape, so that a Rasa client reads ours like Rasa's own."""

import json
from collections.abc import Mapping
from http.client import responses

from fastapi import Response
from starlette.exceptions import HTTPException

from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.version import __version__


class HttpError(IsoglossError):
    """An error with a status of its own. Any other IsoglossError is answered with 400."""

    def __init__(
        self, status: int, cause: str, fix: str = "", headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(cause, fix)
        self.status = status
        self.headers = headers


def explained(error: Exception) -> IsoglossError:
    """Return what the client is told. An internal error gives no details away."""
    if isinstance(error, IsoglossError):
        return error
    if isinstance(error, HTTPException):
        fix = "Check the path and the method."
        return HttpError(error.status_code, f"{error.detail}.", fix, error.headers)
    return HttpError(500, "isogloss failed on this request.", "See its log.")


def json_answer(
    value: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    # Starlette's JSONResponse fails on NaN and lone surrogates, which others' JSON may hold.
    return Response(json.dumps(value), status, headers, "application/json")


def error_answer(error: IsoglossError) -> Response:
    """Answer with an error, leaving out its file so that the server's paths stay private."""
    status, headers = (error.status, error.headers) if isinstance(error, HttpError) else (400, None)
    body: dict[str, object] = {
        "version": __version__,
        "status": "failure",
        "reason": responses.get(status, "Error").replace(" ", ""),
        "message": error.cause,
        "help": error.fix or None,
        "details": {},
        "code": status,
    }
    return json_answer(body, status, headers)
