"""What the review routes share: the dialect's review, and the processes that refit it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Annotated

from fastapi import Depends, FastAPI, Request

from isogloss.dictionary.review import Review
from isogloss.web.refit_process import Refitters
from isogloss.web.state import ChosenDialect, OpenWorkspace, refuse_frozen, served


@asynccontextmanager
async def refitters(app: FastAPI) -> AsyncIterator[None]:
    with closing(Refitters()) as app.state.refitters:
        yield


def keep_fitted(request: Request, review: Review) -> bool:
    """Start refitting the review's model, and return whether a process is doing so."""
    running: Refitters = request.app.state.refitters
    return running.watch(served(request).workspace.path, review.dialect)


def _review(workspace: OpenWorkspace, dialect: ChosenDialect) -> Review:
    refuse_frozen(workspace, "reviewed")
    return workspace.review(dialect)


OpenReview = Annotated[Review, Depends(_review)]
