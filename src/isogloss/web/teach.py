"""The page Teach and its API. Each answer to a write comes after the write is on disk."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from isogloss import limits
from isogloss.dialects.answers import Answer
from isogloss.dictionary.review.actions import MOST_REQUEST, MOST_WORD
from isogloss.dictionary.teach.teaching import Teaching
from isogloss.web.lessons import Next
from isogloss.web.pages import render
from isogloss.web.schemas import Body
from isogloss.web.state import ChosenDialect, OpenWorkspace, Reviewer, refuse_frozen, served

page, api = APIRouter(include_in_schema=False), APIRouter(prefix="/api/teach", tags=["teach"])

Word = Annotated[str, Field(max_length=MOST_WORD)]
Context = Annotated[str, Field(max_length=limits.SENTENCE.most)]


class Wanted(Body):
    limit: int = Field(20, ge=1, le=100)


class Undoing(Body):
    request: str | None = Field(
        None, max_length=MOST_REQUEST, description="Any new id. A retry with it changes nothing."
    )


class Answering(Undoing):
    before: Context
    word: Word
    after: Context
    standard: Word = Field(description="Empty to skip the question.")


@dataclass(frozen=True, slots=True)
class Saved:
    before: str
    word: str
    after: str
    standard: str


def _teaching(workspace: OpenWorkspace, dialect: ChosenDialect) -> Teaching:
    refuse_frozen(workspace, "taught")
    return workspace.teach(dialect)


OpenTeaching = Annotated[Teaching, Depends(_teaching)]


@page.get("/teach")
def teach_page(request: Request, _: OpenTeaching) -> Response:
    return render(request, "teach.html")


@api.post("/next", response_model=Next)
async def next_questions(
    request: Request, body: Wanted, teaching: OpenTeaching, name: Reviewer
) -> object:
    """Your next questions. Only the first call waits for the model, which then learns meanwhile."""
    return await served(request).queues.lessons.run(
        "questions", dialect=teaching.dialect, speaker=name, limit=body.limit
    )


@api.post("")
def answer(body: Answering, teaching: OpenTeaching, name: Reviewer) -> Saved:
    """Say what a word is in the standard, where it stands between "before" and "after"."""
    given = Answer(**body.model_dump(exclude={"request"}))
    return Saved(*teaching.answer(name, given, request=body.request))


@api.post("/undo")
def undo(body: Undoing, teaching: OpenTeaching, name: Reviewer) -> Saved | None:
    """Take back your last answer. Null where there is none."""
    undone = teaching.undo(name, request=body.request)
    return Saved(*undone) if undone else None


@api.get("/completions")
def completions(
    teaching: OpenTeaching, start: Annotated[str, Query(max_length=MOST_WORD)] = ""
) -> list[str]:
    """The standard's commonest words that begin like this."""
    return teaching.completions(start)
