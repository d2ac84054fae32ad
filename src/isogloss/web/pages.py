"""Filling the templates in data/web."""

from functools import partial
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse

from isogloss.dictionary.review.actions import MOST_NAME
from isogloss.languages.names import english_name
from isogloss.runtime.templates import environment
from isogloss.web.state import served

_TEMPLATES = environment("web")
_TEMPLATES.filters |= {
    "percent": "{:.0%}".format,
    "language_name": partial(english_name, "languages"),
    "dialect_name": partial(english_name, "dialects"),
}


def render(request: Request, template: str, /, **values: object) -> HTMLResponse:
    """Each template also gets `language`, `dialects`, `dialect`, `frozen`, `is_bare` and `link`.

    `is_bare` says that no workspace is served.
    `link(path, **query)` is an address that keeps the chosen dialect.
    """
    state = served(request)
    dialects = state.workspace.dialects()
    asked = dialects[0] if len(dialects) == 1 else request.query_params.get("dialect")
    dialect = asked if asked in dialects else None

    def link(path: str, /, **query: object) -> str:
        kept = {"dialect": dialect} if dialect and len(dialects) > 1 else {}
        return f"{path}?{urlencode(kept | query)}".rstrip("?")

    shared = {
        "language": state.workspace.language if state.workspace.has_language else "",
        "dialects": dialects,
        "dialect": dialect,
        "frozen": state.workspace.frozen,
        "is_bare": state.workspace.path is None,
        "link": link,
        "navigation": state.navigation,
        "here": request.url.path,
        "longest_name": MOST_NAME,
        "longest_text": state.guards.longest_text,
    }
    return HTMLResponse(_TEMPLATES.get_template(template).render(shared | values))
