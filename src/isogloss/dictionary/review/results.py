"""What a review hands to its callers."""

from dataclasses import dataclass
from enum import StrEnum

from isogloss.formats.labels import Label
from isogloss.store.corpora import Context


class Queue(StrEnum):
    #: The commonest lemma first, with all its candidates.
    FREQUENCY = "frequency"
    #: The pairs that the model most expects to be yes or inflected.
    LIKELIEST = "likeliest"
    #: The pairs whose suggestion has the lowest confidence.
    LEAST_SURE = "least-sure"
    #: Frequent dialect words that have no accepted lemma.
    UNMATCHED = "unmatched"
    #: The pairs that every reviewer gets. They also come up in the first three queues.
    OVERLAP = "overlap"
    #: What this reviewer skipped, and is still open.
    SKIPPED = "skipped"


class Choice(StrEnum):
    YES = "yes"
    INFLECTED = "inflected"
    NO = "no"
    SKIP = "skip"


@dataclass(frozen=True, slots=True)
class Suggestion:
    """What a model would say. It is nobody's label."""

    label: Label
    confidence: float


@dataclass(frozen=True, slots=True)
class Item:
    """A pair to decide."""

    #: For an unmatched word, the first of `lemmas`, or empty where the model has no guess.
    lemma: str
    variant: str
    pos: str
    #: How often the variant occurs in the dialect's corpus.
    frequency: int
    contexts: tuple[Context, ...]
    #: None until the candidates are judged or the first refit ends, and for unmatched words.
    suggestion: Suggestion | None
    #: Only for an unmatched word: the lemmas that it may belong to, best first.
    lemmas: tuple[str, ...] = ()
    #: Whether this is an unmatched word, and no mined candidate.
    unmatched: bool = False


@dataclass(frozen=True, slots=True)
class Action:
    """One thing that a reviewer did. It is on disk by the time a caller sees this."""

    id: int
    reviewer: str
    #: "decide", "skip", "correct", "add", "annotate" or "settle".
    kind: str
    #: The pair as it was shown; for "correct", with the wrong lemma.
    lemma: str
    variant: str
    #: None for "skip".
    label: Label | None
    undone: bool


@dataclass(frozen=True, slots=True)
class Progress:
    candidates: int
    #: Candidates that any person or file has labelled.
    decided: int
    #: The reviewer's own pairs: in all, and by their present label.
    own: int
    yes: int
    inflected: int
    no: int
    #: Skipped by the reviewer, and not labelled by them since.
    skipped: int
    #: The size of the overlap set, and how much of it the reviewer has labelled.
    overlap: int
    overlap_done: int


@dataclass(frozen=True, slots=True)
class ReviewerPair:
    first: str
    second: str
    #: How many pairs both labelled, and the share with the same label.
    items: int
    agreed: float
    cohen_kappa: float | None


@dataclass(frozen=True, slots=True)
class Disagreement:
    lemma: str
    variant: str
    #: Each reviewer's label.
    votes: dict[str, Label]
    #: What counts in the dictionary now, and why: "settled", "majority" or "tie".
    label: Label
    basis: str
    #: Empty unless it is settled.
    settled_by: str
    contexts: tuple[Context, ...]


@dataclass(frozen=True, slots=True)
class Agreement:
    dialect: str
    #: How many pairs each has labelled.
    reviewers: dict[str, int]
    #: How many pairs have labels from two or more, and the share where all of those agree.
    items: int
    agreed: float | None
    #: A kappa is None where it is undefined: no shared pairs, or only one label in use.
    fleiss_kappa: float | None
    pairs: list[ReviewerPair]
    #: Ties, then majorities, then the settled ones.
    disagreements: list[Disagreement]


@dataclass(frozen=True, slots=True)
class Refit:
    #: The labels that the judge learned from.
    labels: int
    #: Suggestions that changed.
    changed: int
    #: Whether the spelling model was brought up to date too, which is the slow part.
    thorough: bool
