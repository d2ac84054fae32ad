"""What browsers need beyond the guards: static files, protective headers, errors as pages."""

from importlib.resources import files

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from isogloss.runtime.errors import IsoglossError
from isogloss.web.pages import render
from isogloss.web.responses import HttpError, error_answer, explained
from isogloss.web.state import NoDialectError

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # With no-referrer, a form's own POST would say "Origin: null".
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_TYPES = {"css": "text/css", "js": "text/javascript"}
_STATIC = {
    file.name: (file, kind)
    for file in files("isogloss").joinpath("data/web").iterdir()
    if (kind := _TYPES.get(file.name.rpartition(".")[2]))
}

router = APIRouter()


@router.get("/static/{name}", include_in_schema=False)
def static(name: str) -> Response:
    if name not in _STATIC:
        raise HTTPException(404)
    file, kind = _STATIC[name]
    return Response(file.read_bytes(), media_type=kind)


def add_browser_support(app: FastAPI) -> None:
    app.add_middleware(_SecurityHeaders)
    for kind in (IsoglossError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)


def _explain(request: Request, error: Exception) -> Response:
    told = _of_bad_fields(error) if isinstance(error, RequestValidationError) else explained(error)
    answer = error_answer(told)
    if request.url.path.startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return answer
    choose = isinstance(error, NoDialectError)
    page = render(request, "problem.html", cause=told.cause, fix=told.fix, choose=choose)
    page.status_code = answer.status_code
    return page


def _of_bad_fields(error: RequestValidationError) -> HttpError:
    first = error.errors()[0]
    if first["type"] == "json_invalid" or tuple(first["loc"]) == ("body",):
        fix = "Send one in UTF-8, with Content-Type: application/json."
        return HttpError(400, "The body is no JSON object.", fix)
    place = ".".join(map(str, first["loc"][1:]))[:80]
    status = 413 if first["type"] in ("string_too_long", "too_long") else 400
    return HttpError(status, f'"{place}": {first["msg"]}.', "The page /docs lists the fields.")


class _SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self._app(scope, receive, protected)
