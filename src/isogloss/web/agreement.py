"""How far reviewers agree, and the disagreements to settle."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from isogloss.dictionary.review import Agreement
from isogloss.web.pages import render
from isogloss.web.review_state import OpenReview

router = APIRouter()

_PER_PAGE = 50


@router.get("/agreement", include_in_schema=False)
def agreement_page(
    request: Request, review: OpenReview, page: Annotated[int, Query(ge=1)] = 1
) -> Response:
    found = review.agreement()
    pages = max(1, -(-len(found.disagreements) // _PER_PAGE))
    page = min(page, pages)
    shown = found.disagreements[(page - 1) * _PER_PAGE : page * _PER_PAGE]
    return render(request, "agreement.html", found=found, shown=shown, page=page, pages=pages)


@router.get("/api/labels/agreement", tags=["labels"])
def agreement(review: OpenReview) -> Agreement:
    """Fleiss' and Cohen's kappa, and the pairs on which reviewers differ."""
    return review.agreement()
