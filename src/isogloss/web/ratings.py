"""Rating perturbed sentences, and the results."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from isogloss.runtime.options import HIGHEST_RATING, LONGEST_COMMENT, LOWEST_RATING
from isogloss.store.ratings import Rating
from isogloss.stress.ratings import RatingSummary
from isogloss.stress.results import NOTICE
from isogloss.stress.word_diff import highlighted
from isogloss.web.pages import render
from isogloss.web.schemas import Body
from isogloss.web.state import OpenWorkspace, Reviewer, served

router, results = APIRouter(tags=["ratings"]), APIRouter(tags=["ratings"])


class NewRating(Body):
    item: int
    score: Annotated[int, Field(strict=True, ge=LOWEST_RATING, le=HIGHEST_RATING)] | None
    comment: Annotated[str, Field(max_length=LONGEST_COMMENT)] = ""


@dataclass(frozen=True, slots=True)
class SentenceToRate:
    """Each text is in pieces, each with whether it changed."""

    item: int
    standard: list[tuple[str, bool]]
    perturbed: list[tuple[str, bool]]
    rating: Rating | None


@router.get("/rate", include_in_schema=False)
def rate_page(request: Request, workspace: OpenWorkspace) -> Response:
    ratings = workspace.ratings()
    sentences = len(ratings)
    return render(
        request,
        "rate.html",
        sentences=sentences,
        has_rules=ratings.has_rules,
        can_draw=not sentences and ratings.can_sample_corpus(),
        notice=NOTICE,
        longest_comment=LONGEST_COMMENT,
    )


@results.get("/ratings", include_in_schema=False)
def ratings_page(request: Request, workspace: OpenWorkspace) -> Response:
    return render(request, "ratings.html", summary=workspace.ratings().summary(), notice=NOTICE)


@router.get("/api/ratings/sentences")
def sentences_to_rate(workspace: OpenWorkspace, rater: Reviewer) -> list[SentenceToRate]:
    """The sample in order, with your own answers, and without the rules' names."""
    return [
        SentenceToRate(turn.item, *highlighted(turn.standard, turn.perturbed), turn.rating)
        for turn in workspace.ratings().turns(rater)
    ]


@router.post("/api/ratings", status_code=204)
def rate(rating: NewRating, workspace: OpenWorkspace, rater: Reviewer) -> None:
    """Save a score, or null for "don't know", in place of your last one for that sentence."""
    workspace.ratings().rate(rating.item, rater, rating.score, rating.comment)


@results.get("/api/ratings/summary")
def rating_summary(workspace: OpenWorkspace) -> RatingSummary:
    """Means for each rule and each rater, and the raters' agreement."""
    return workspace.ratings().summary()


@router.post("/api/ratings/sample", status_code=204)
async def draw_sample(request: Request) -> None:
    """If there is no sample yet, draw one from the standard's corpus. This can take a minute."""
    await served(request).queues.rules.run("draw_sample")
