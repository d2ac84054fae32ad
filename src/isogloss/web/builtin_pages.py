"""What is served with no workspace: translation and detection with the built-in dialects."""

from itertools import groupby

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from isogloss.dialects.builtin import BuiltinDialect, builtin_dialects
from isogloss.web import schemas
from isogloss.web.pages import render
from isogloss.web.state import served

page, api = APIRouter(include_in_schema=False), APIRouter(prefix="/api")


@page.get("/")
def home() -> Response:
    return RedirectResponse("/translate")


@page.get("/translate")
def translate_page(request: Request) -> Response:
    first = served(request).workspace.language
    found = sorted(builtin_dialects(), key=lambda own: own.language != first)
    builtins = [(code, list(own)) for code, own in groupby(found, lambda own: own.language)]
    return render(request, "translate.html", builtins=builtins)


@api.post("/translate", response_model=schemas.BuiltinAnswer)
async def translate(request: Request, body: schemas.ToTranslate) -> object:
    """Translate, with each word's alternatives. With "from": "auto", the variety is detected."""
    state = served(request)
    text = state.guards.checked_text(body.text)
    return await state.queues.models.run(
        "translate_builtin", source=body.source, target=body.target, text=text, words=body.words
    )


@api.get("/dialects")
def dialects() -> list[BuiltinDialect]:
    """The built-in dialects, as "isogloss dialects --json" lists them."""
    return builtin_dialects()
