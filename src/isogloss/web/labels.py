"""The labels API. Each answer to a write comes after the write is on disk."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from isogloss.dictionary.lemma_check import LemmaCheck
from isogloss.dictionary.review import Action, Choice, Item, Progress, Queue
from isogloss.dictionary.review.actions import MOST_NOTE, MOST_REQUEST, MOST_WORD
from isogloss.dictionary.review.review import MOST_ITEMS
from isogloss.formats import Label
from isogloss.web.review_state import OpenReview, keep_fitted, refitters
from isogloss.web.schemas import Body
from isogloss.web.state import ChosenDialect, Reviewer, served

router = APIRouter(prefix="/api/labels", tags=["labels"], lifespan=refitters)

Word = Annotated[str, Field(max_length=MOST_WORD)]
Note = Annotated[str, Field(max_length=MOST_NOTE)]


class Wanted(Body):
    queue: Queue = Queue.FREQUENCY
    limit: int = Field(10, ge=1, le=MOST_ITEMS)
    blind: bool = Field(False, description="Leave out what the model suggests.")


class _Write(Body):
    request: str | None = Field(
        None, max_length=MOST_REQUEST, description="Any new id. A retry with it changes nothing."
    )


class Undoing(_Write):
    blind: bool = False


class _OfPair(_Write):
    lemma: Word
    variant: Word


class Decision(_OfPair):
    label: Choice


class Correction(_OfPair):
    corrected: Word
    label: Label = Label.YES


class Addition(_OfPair):
    label: Label = Label.YES
    meaning: Note = ""
    place: Note = ""


class Notes(_OfPair):
    label: Label | None = Field(None, description="Needed unless you have labelled the pair.")
    meaning: Note | None = None
    place: Note | None = None


class Settlement(_OfPair):
    label: Label


@dataclass(frozen=True, slots=True)
class Batch:
    items: list[Item]
    #: The queue is still being built: ask again in a moment.
    preparing: bool = False
    #: The batch is short, and others hold further pairs, which may come free: ask again later.
    held: bool = False


@dataclass(frozen=True, slots=True)
class Undone:
    #: Both are None where there was nothing to undo.
    action: Action | None
    item: Item | None


@router.post("")
def decide(body: Decision, review: OpenReview, name: Reviewer, request: Request) -> Action:
    """Label a pair, or skip it. A new label replaces your earlier one."""
    action = review.decide(name, body.lemma, body.variant, body.label, request=body.request)
    keep_fitted(request, review)
    return action


@router.get("")
def history(
    review: OpenReview, name: Reviewer, limit: Annotated[int, Query(ge=1, le=MOST_ITEMS)] = 10
) -> list[Action]:
    """Your latest actions that still stand, newest first."""
    return review.history(name, limit)


@router.post("/next")
def next_items(body: Wanted, review: OpenReview, name: Reviewer, request: Request) -> Batch:
    """The first open pairs of a queue, which are then held for you for 15 minutes."""
    review.prepare()
    in_background = keep_fitted(request, review)
    if body.queue is Queue.UNMATCHED and in_background and review.lacks_unmatched():
        return Batch([], preparing=True)
    items = [_shown(item, body.blind) for item in review.next(name, body.queue, body.limit)]
    held = len(items) < body.limit and review.is_held(name, body.queue, body.limit)
    return Batch(items, held=held)


@router.get("/lemma", response_model=LemmaCheck)
async def check_lemma(
    request: Request, dialect: ChosenDialect, word: Annotated[str, Query(max_length=MOST_WORD)]
) -> object:
    """Whether a word is a known lemma of the standard, and if not, which may have been meant."""
    return await served(request).queues.figures.run("check_lemma", dialect=dialect, word=word)


@router.post("/undo")
def undo(body: Undoing, review: OpenReview, name: Reviewer) -> Undone:
    """Take back your last action."""
    action = review.undo(name, request=body.request)
    if action is None:
        return Undone(None, None)
    return Undone(action, _shown(review.item(action.lemma, action.variant), body.blind))


@router.post("/correct")
def correct(body: Correction, review: OpenReview, name: Reviewer) -> Action:
    """The variant belongs to another lemma: that pair gets the label, and the shown pair no."""
    return review.correct_lemma(name, **body.model_dump())


@router.post("/add")
def add(body: Addition, review: OpenReview, name: Reviewer) -> Action:
    """Label a pair that is not among the candidates."""
    return review.add_variant(name, **body.model_dump())


@router.post("/notes")
def notes(body: Notes, review: OpenReview, name: Reviewer) -> Action:
    """Set your meaning or place for a pair. Null keeps a note, and an empty text removes it."""
    return review.annotate(name, **body.model_dump())


@router.post("/settle")
def settle(body: Settlement, review: OpenReview, name: Reviewer) -> Action:
    """Fix a pair's label against all votes. The votes and the kappas stay."""
    return review.settle(name, **body.model_dump())


@router.get("/progress")
def progress(review: OpenReview, name: Reviewer) -> Progress:
    """How much is labelled, in all and by you."""
    return review.progress(name)


def _shown(item: Item, blind: bool) -> Item:
    return replace(item, suggestion=None, lemmas=()) if blind else item
