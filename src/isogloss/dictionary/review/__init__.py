"""People review candidates: queues, decisions, agreement. `Workspace.review` is the way in."""

from isogloss.dictionary.review.results import (
    Action,
    Agreement,
    Choice,
    Disagreement,
    Item,
    Progress,
    Queue,
    Refit,
    ReviewerPair,
    Suggestion,
)
from isogloss.dictionary.review.review import Review

__all__ = [
    "Action",
    "Agreement",
    "Choice",
    "Disagreement",
    "Item",
    "Progress",
    "Queue",
    "Refit",
    "Review",
    "ReviewerPair",
    "Suggestion",
]
