"""Means for each rule and each rater, and how far the raters agree.

Agreement is measured for each pair of raters on the sentences that both scored. It is given for the
scores themselves and for the split into accepted and rejected sentences, as in Artemova, Blaschke
and Plank (2024). The overall figure weighs each pair by the sentences that it shares.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import StatisticsError, correlation, fmean

from isogloss.metrics.agreement import cohen_kappa
from isogloss.store.ratings import Item, Rating

#: The paper's split: this score and those above it accept a sentence.
ACCEPTED = 3


@dataclass(frozen=True, slots=True)
class Tally:
    #: Ratings from 1 to 5.
    scores: int
    dont_know: int
    #: None where there is no score.
    mean: float | None


@dataclass(frozen=True, slots=True)
class Comment:
    rater: str
    score: int | None
    text: str
    standard: str
    perturbed: str


@dataclass(frozen=True, slots=True)
class RuleRatings:
    rule: str
    sentences: int
    overall: Tally
    #: Every rater of the study has an entry, even without a rating of this rule.
    by_rater: dict[str, Tally]
    #: Sentences that one rater accepts and another rejects.
    disputed: int
    comments: tuple[Comment, ...]


@dataclass(frozen=True, slots=True)
class RaterAgreement:
    """How far raters agree on the sentences that both scored. An undefined figure is None."""

    raters: tuple[str, ...]
    sentences: int
    #: The percentage with the same score.
    exact: float | None
    pearson: float | None
    #: The percentage that both accept or both reject, and Cohen's kappa of that.
    split: float | None
    split_kappa: float | None


@dataclass(frozen=True, slots=True)
class RatingSummary:
    language: str
    sentences: int
    raters: dict[str, Tally]
    #: Lowest mean first; those without a score last.
    rules: tuple[RuleRatings, ...]
    #: Each two raters who scored a sentence in common.
    pairs: tuple[RaterAgreement, ...]
    #: The mean of `pairs`, each weighted by its sentences. None with no pair.
    agreement: RaterAgreement | None


def summarise(language: str, items: Sequence[Item], ratings: Sequence[Rating]) -> RatingSummary:
    names = sorted({rating.rater for rating in ratings})
    by_item: dict[int, list[Rating]] = defaultdict(list)
    scores: dict[str, dict[int, int]] = {name: {} for name in names}
    for rating in ratings:
        by_item[rating.item].append(rating)
        if rating.score is not None:
            scores[rating.rater][rating.item] = rating.score
    by_rule: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        by_rule[item.rule].append(item)
    rules = sorted(
        (_of_rule(own, by_item, names) for own in by_rule.values()),
        key=lambda own: (own.overall.mean is None, own.overall.mean or 0, own.rule),
    )
    pairs = tuple(filter(None, (_of_pair(pair, scores) for pair in combinations(names, 2))))
    shared = sum(_tally(own).scores > 1 for own in by_item.values())
    overall = RaterAgreement(
        tuple(name for name in names if any(name in pair.raters for pair in pairs)),
        shared,
        # Weighted, or somebody who tried one sentence would count as much as a whole rater.
        _mean((pair.exact, pair.sentences) for pair in pairs),
        _mean((pair.pearson, pair.sentences) for pair in pairs),
        _mean((pair.split, pair.sentences) for pair in pairs),
        _mean((pair.split_kappa, pair.sentences) for pair in pairs),
    )
    raters = _by_rater(ratings, names)
    return RatingSummary(
        language, len(items), raters, tuple(rules), pairs, overall if pairs else None
    )


def _of_rule(
    items: Sequence[Item], by_item: Mapping[int, Sequence[Rating]], names: Sequence[str]
) -> RuleRatings:
    given = [(item, rating) for item in items for rating in by_item.get(item.id, ())]
    ratings = [rating for _, rating in given]
    verdicts = (
        {r.score >= ACCEPTED for r in by_item.get(item.id, ()) if r.score} for item in items
    )
    return RuleRatings(
        items[0].rule,
        len(items),
        _tally(ratings),
        _by_rater(ratings, names),
        sum(len(own) > 1 for own in verdicts),
        tuple(
            Comment(rating.rater, rating.score, rating.comment, item.standard, item.perturbed)
            for item, rating in given
            if rating.comment
        ),
    )


def _of_pair(
    pair: tuple[str, str], scores: Mapping[str, Mapping[int, int]]
) -> RaterAgreement | None:
    shared = sorted(scores[pair[0]].keys() & scores[pair[1]].keys())
    if not shared:
        return None
    first, second = ([scores[name][item] for item in shared] for name in pair)
    accepts = [[score >= ACCEPTED for score in own] for own in (first, second)]
    try:
        pearson = correlation(first, second)
    except StatisticsError:
        # One sentence, or a rater who gave only one score.
        pearson = None
    return RaterAgreement(
        pair, len(shared), _same(first, second), pearson, _same(*accepts), cohen_kappa(*accepts)
    )


def _same(first: Sequence[int], second: Sequence[int]) -> float:
    return 100 * fmean(a == b for a, b in zip(first, second, strict=True))


def _by_rater(ratings: Sequence[Rating], names: Sequence[str]) -> dict[str, Tally]:
    return {name: _tally([own for own in ratings if own.rater == name]) for name in names}


def _tally(ratings: Sequence[Rating]) -> Tally:
    scores = [rating.score for rating in ratings if rating.score is not None]
    return Tally(len(scores), len(ratings) - len(scores), fmean(scores) if scores else None)


def _mean(weighted: Iterable[tuple[float | None, int]]) -> float | None:
    known = [(value, weight) for value, weight in weighted if value is not None]
    return fmean(*zip(*known, strict=True)) if known else None
