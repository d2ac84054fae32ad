"""The workbench: pages for speakers and an HTTP API for programs, on one workspace."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from os import PathLike
from pathlib import Path

from fastapi import APIRouter, FastAPI

from isogloss.dialects.builtin import builtin_dialects
from isogloss.runtime.options import WORKBENCH_PORT
from isogloss.store import FILE_NAME, Database
from isogloss.web import (
    agreement,
    api,
    browsers,
    builtin_pages,
    data,
    dialect_pages,
    home,
    labels,
    openapi,
    ratings,
    review,
    teach,
)
from isogloss.web.guards import Guards, guarded_app
from isogloss.web.job_queue import JobQueues
from isogloss.web.server import Listener
from isogloss.web.state import Served
from isogloss.workspace import Workspace

_log = logging.getLogger(__name__)

#: Each router, with the address and the title of its page in the navigation.
PAGES: list[tuple[APIRouter, str, str]] = [
    (teach.page, "/teach", "Teach"),
    (data.page, "/data", "Data"),
    (home.router, "/", "Home"),
    (review.router, "/review", "Review"),
    (agreement.router, "/agreement", "Agreement"),
    (ratings.router, "/rate", "Rate"),
    (ratings.results, "/ratings", "Ratings"),
    (dialect_pages.dictionary, "/dictionary", "Dictionary"),
    (dialect_pages.translate, "/translate", "Translate"),
    (dialect_pages.rules, "/rules", "Rules"),
    (dialect_pages.spelling, "/spelling", "Spelling"),
    (dialect_pages.statistics, "/statistics", "Statistics"),
    (openapi.router, "/docs", "API"),
]
#: Routers without an entry in the navigation.
ROUTERS: list[APIRouter] = [
    api.router,
    browsers.router,
    data.api,
    labels.router,
    teach.api,
]
#: The same two lists where there is no workspace.
BUILTIN_PAGES = [(builtin_pages.page, "/translate", "Translate"), (openapi.router, "/docs", "API")]
BUILTIN_ROUTERS = [builtin_pages.api, browsers.router]


def serve(
    folder: str | PathLike[str] | None = None,
    *,
    language: str | None = None,
    port: int = WORKBENCH_PORT,
    guards: Guards | None = None,
    on_ready: Callable[[str], object] | None = None,
) -> None:
    """Serve a workspace or a frozen model until Ctrl-C. `on_ready` gets the server's address.

    With no `folder`, it serves the built-in dialects, and those of `language` come first.

    This example presses Ctrl-C as soon as the server is ready:

    >>> import signal
    >>> def stop(address):
    ...     print(address)
    ...     signal.raise_signal(signal.SIGINT)
    >>> isogloss.serve("new", language="de", port=0, on_ready=stop)
    http://127.0.0.1:...
    """
    guards = guards or Guards()
    with Listener(guards, port) as listener:
        listener.serve(workbench_app(folder, language=language, guards=guards), on_ready)


def workbench_app(
    folder: str | PathLike[str] | None = None,
    *,
    language: str | None = None,
    guards: Guards | None = None,
) -> FastAPI:
    """Return the workbench as an ASGI app. It closes the workspace when it shuts down."""
    guards = guards or Guards()
    if folder is None:
        pages, routers = BUILTIN_PAGES, BUILTIN_ROUTERS
        # It stays empty, and only says whose dialects come first: by default the best described.
        codes = [own.language for own in builtin_dialects(language) for _ in own.sources]
        workspace = Workspace.temporary(language or max(codes, key=codes.count))
    else:
        pages, routers = PAGES, ROUTERS
        # The first page asks for the standard of a new workspace, where none is given.
        is_new = not Path(folder).is_file() and not Path(folder, FILE_NAME).exists()
        if is_new and language is None:
            _log.warning("There is no workspace in %s yet. The first page starts one.", folder)
            workspace = Workspace(Database(Path(folder, FILE_NAME)), None)
        else:
            workspace = Workspace.open(folder, language=language)
    if workspace.has_language and workspace.path and not workspace.path.exists():
        # The workers, and commands that add to it meanwhile, must find the same file.
        workspace.create()
    queues = JobQueues(workspace.path)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with workspace, closing(queues):
            yield

    app = guarded_app(guards, lifespan, pages=True, uploads=data.UPLOADS if folder else None)
    app.state.minings = {}
    app.state.served = Served(workspace, guards, queues, tuple(page[1:] for page in pages))
    for router in (*routers, *(page[0] for page in pages)):
        app.include_router(router)
    browsers.add_browser_support(app)
    return app
