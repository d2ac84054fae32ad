"""Leaving out the rules that speakers reject."""

from collections.abc import Iterable
from dataclasses import dataclass

from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import HIGHEST_RATING, LOWEST_RATING, within
from isogloss.stress.ratings.summary import RatingSummary


@dataclass(frozen=True, slots=True)
class RatedRule:
    rule: str
    mean: float
    scores: int


@dataclass(frozen=True, slots=True)
class Screening:
    """The rules that were kept and left out. It goes into reports, so it names no rater."""

    min_rating: float
    left_out: tuple[RatedRule, ...]
    accepted: tuple[RatedRule, ...]
    #: The rules that were kept because nobody gave them a score.
    unrated: tuple[str, ...]


def screen(
    rules: Iterable[str], language: str, ratings: RatingSummary, min_rating: float
) -> Screening:
    """A rule is left out if the mean of its scores is below `min_rating`."""
    within("--min-rating", min_rating, LOWEST_RATING, HIGHEST_RATING)
    if ratings.language != language:
        raise IsoglossError(
            f'The workspace\'s ratings are of "{ratings.language}", not of "{language}".',
            "Check --language, or name another folder with -w.",
        )
    names = list(rules)
    rated = {
        own.rule: RatedRule(own.rule, own.overall.mean, own.overall.scores)
        for own in ratings.rules
        if own.overall.mean is not None and own.rule in names
    }
    left_out = tuple(own for own in rated.values() if own.mean < min_rating)
    if len(left_out) == len(names):
        raise IsoglossError(
            f"Speakers rate every chosen rule below {min_rating:g}, so none is left.",
            'Lower --min-rating, or choose other rules. "isogloss ratings show" gives the means.',
        )
    return Screening(
        min_rating,
        left_out,
        tuple(own for own in rated.values() if own not in left_out),
        tuple(name for name in names if name not in rated),
    )
