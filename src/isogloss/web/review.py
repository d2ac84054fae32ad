"""The page on which speakers label candidates. Its script talks to the labels API."""

from fastapi import APIRouter, Request, Response

from isogloss.dictionary.review import Queue
from isogloss.dictionary.review.actions import MOST_NOTE, MOST_WORD
from isogloss.web.pages import render
from isogloss.web.review_state import OpenReview

router = APIRouter()

_TITLES = {
    Queue.FREQUENCY: "By frequency",
    Queue.LIKELIEST: "Likeliest first",
    Queue.LEAST_SURE: "Least sure first",
    Queue.UNMATCHED: "Unmatched words",
    Queue.OVERLAP: "Overlap set",
    Queue.SKIPPED: "Skipped by you",
}


@router.get("/review", include_in_schema=False)
def review_page(request: Request, _: OpenReview, queue: Queue = Queue.FREQUENCY) -> Response:
    limits = {"longest_word": MOST_WORD, "longest_note": MOST_NOTE}
    return render(request, "review.html", queues=_TITLES, queue=queue, **limits)
