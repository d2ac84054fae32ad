"""What a request to the workbench may use: the workspace, the dialect and the reviewer's name."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Header, Query, Request

from isogloss.dictionary.review.actions import checked_name
from isogloss.formats.variety_names import same_dialect
from isogloss.runtime.errors import quoted
from isogloss.web.guards import Guards
from isogloss.web.job_queue import JobQueues
from isogloss.web.responses import HttpError
from isogloss.workspace import Workspace

REVIEWER_HEADER, REVIEWER_COOKIE = "X-Isogloss-Reviewer", "isogloss_reviewer"
_LONGEST_DIALECT = 60


@dataclass(frozen=True, slots=True)
class Served:
    """All threads share the workspace: its database takes one statement or transaction at a time.

    Fitting and parsing belong in `queues`, since they would make labels wait.
    """

    workspace: Workspace
    guards: Guards
    queues: JobQueues
    #: The address and the title of each page.
    navigation: tuple[tuple[str, str], ...]


class NoDialectError(HttpError):
    """The workspace has none, or the request names none of several. Pages offer the choice."""


def served(request: Request) -> Served:
    state: Served = request.app.state.served
    return state


async def _workspace(request: Request) -> Workspace:
    return served(request).workspace


def _dialect(
    request: Request,
    dialect: Annotated[
        str | None, Query(max_length=_LONGEST_DIALECT, description="Needed if there are several.")
    ] = None,
) -> str:
    names = served(request).workspace.dialects()
    if not names:
        fix = 'Start one on the page Data, or with "isogloss mine" or "isogloss add".'
        raise NoDialectError(404, "This workspace has no dialect yet.", fix)
    dialect = dialect and (same_dialect(dialect, names) or dialect)
    if dialect in names or (not dialect and len(names) == 1):
        return dialect or names[0]
    fix = f"Name one of {quoted(names)} with ?dialect=."
    if dialect:
        raise NoDialectError(404, f'There is no dialect "{dialect}".', fix)
    raise NoDialectError(400, "This workspace has several dialects.", fix)


async def _reviewer(
    request: Request,
    name: Annotated[
        str | None, Header(alias=REVIEWER_HEADER, description="Your name, percent-encoded.")
    ] = None,
) -> str:
    given = unquote(name or request.cookies.get(REVIEWER_COOKIE, ""))
    if plain := checked_name(given, may_be_empty=True):
        return plain
    fix = f"Type it at the top of the page; a program sends {REVIEWER_HEADER}."
    raise HttpError(400, "Your name is missing.", fix)


OpenWorkspace = Annotated[Workspace, Depends(_workspace)]
ChosenDialect = Annotated[str, Depends(_dialect)]
Reviewer = Annotated[str, Depends(_reviewer)]


def refuse_frozen(workspace: Workspace, done: str) -> None:
    if workspace.frozen:
        fix = "Serve the workspace that it came from."
        raise HttpError(400, f"A frozen model cannot be {done}.", fix)
