"""How a browser gives the token: once in a link, and from then on in a cookie.

The link's token is exchanged for a cookie and then dropped from the address, so that it is not
bookmarked or passed on. The cookie holds an HMAC of the token, because browsers send a host's
cookies to all of its ports.
"""

import hmac
from html import escape
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse

from isogloss.web.responses import HttpError

_DAYS = 30
_PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}


def wants_page(request: Request) -> bool:
    return (
        request.method == "GET"
        and "text/html" in request.headers.get("accept", "")
        and not request.scope["path"].startswith("/api/")
    )


def is_navigation(request: Request) -> bool:
    """Whether the browser opens this as a tab's own page, and not in a frame or for a script."""
    headers = request.headers
    return (headers.get("sec-fetch-mode"), headers.get("sec-fetch-dest")) == (
        "navigate",
        "document",
    )


def lacks_cookie_for_now(request: Request) -> bool:
    """A browser keeps the cookie back when it comes from another site, and sends it on a reload."""
    is_link = wants_page(request) and is_navigation(request)
    return is_link and request.headers.get("sec-fetch-site") == "cross-site"


def has_cookie(request: Request, token: str) -> bool:
    name, value = _cookie(token)
    return hmac.compare_digest(request.cookies.get(name, "").encode(), value.encode())


def follows_link(request: Request, token: str) -> bool:
    offered = request.query_params.get("token", "")
    return wants_page(request) and hmac.compare_digest(offered.encode(), token.encode())


def admission(request: Request, token: str) -> Response:
    """Set the cookie, and lead on to the same page."""
    response = reloading(request)
    response.set_cookie(*_cookie(token), _DAYS * 86_400, httponly=True, samesite="strict")
    return response


def reloading(request: Request) -> Response:
    """Lead to the same page as a request of our own origin, without a token in its address."""
    query = urlencode([item for item in request.query_params.multi_items() if item[0] != "token"])
    # Two leading slashes would name another host.
    target = escape(f"/{quote(request.scope['path'].lstrip('/'))}?{query}".rstrip("?"))
    # After a redirect, a link from a mail would still count as another origin's request.
    return HTMLResponse(
        f'<!doctype html><meta http-equiv="refresh" content="0; url={target}">'
        f'<title>isogloss</title><a href="{target}">Open the workbench</a>',
        headers=_PRIVATE | {"Content-Security-Policy": "frame-ancestors 'none'"},
    )


def refusal(error: HttpError) -> Response:
    fix = {
        401: "Open the link that ends in ?token=. Whoever started the server has it.",
        403: "Type the server's own address into the address bar.",
    }.get(error.status, error.fix)
    return PlainTextResponse(f"{error.cause} {fix}", error.status, error.headers)


def _cookie(token: str) -> tuple[str, str]:
    """Return the cookie's name and value."""
    name, value = (hmac.digest(token.encode(), use, "sha256").hex() for use in (b"name", b"value"))
    return f"isogloss_{name[:8]}", value
