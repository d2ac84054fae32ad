"""How well candidates were judged: macro-F1, the confusion matrix, calibration.

Macro-F1 is the main score because most candidates have the same label, so accuracy would reward a
judge that always gives that one. An item without an answer counts as wrong.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

from isogloss.formats.labels import Label
from isogloss.metrics.bootstrap import Floats, Measurement, Score, bootstrap, ratio
from isogloss.metrics.items import members_by_class, require_aligned
from isogloss.runtime.errors import IsoglossError

#: The confusion matrix's column for items without an answer; there only if some have none.
UNANSWERED = "unanswered"

_MACRO_F1 = "macro-f1|labels:occurring"

_Answer = tuple[Label, Label | None]


@dataclass(frozen=True, slots=True)
class LabelScore:
    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True, slots=True)
class LabelScores:
    macro_f1: Score
    accuracy: Score
    per_label: dict[str, LabelScore]
    #: ``confusion[gold][predicted]`` is a number of items.
    confusion: dict[str, dict[str, int]]
    by_class: dict[str, "LabelScores"] = field(default_factory=dict)


def score_labels(
    gold: Sequence[Label],
    predicted: Sequence[Label | None],
    *,
    classes: Sequence[str] | None = None,
    groups: Sequence[Hashable] | None = None,
    seed: int = 0,
) -> LabelScores:
    """Score labels, overall and for each of `classes`. A prediction of None is wrong.

    As in scikit-learn, macro-F1 averages over the labels that occur on either side.
    """
    require_aligned(gold=gold, predicted=predicted, classes=classes, groups=groups)
    answers = [
        (Label(right), None if given is None else Label(given))
        for right, given in zip(gold, predicted, strict=True)
    ]
    by_class = {
        name: _score(
            [answers[position] for position in members],
            None if groups is None else [groups[position] for position in members],
            seed,
        )
        for name, members in members_by_class(classes).items()
    }
    return replace(_score(answers, groups, seed), by_class=by_class)


def measure_macro_f1(gold: Sequence[Label], predicted: Sequence[Label | None]) -> Measurement:
    answers = list(zip(gold, predicted, strict=True))
    rows = {answer: _f1_statistics(*answer) for answer in set(answers)}
    return Measurement([rows[answer] for answer in answers], _macro_f1, _MACRO_F1)


def calibration_error(
    confidences: Sequence[float], correct: Sequence[bool], *, bins: int = 10
) -> float:
    """Expected calibration error: the mean gap between confidence and accuracy in even bins."""
    require_aligned(confidences=confidences, correct=correct)
    gaps = [0.0] * bins
    for confidence, right in zip(confidences, correct, strict=True):
        if not 0 <= confidence <= 1:
            raise IsoglossError(f"The confidence {confidence} is not between 0 and 1.")
        gaps[min(int(confidence * bins), bins - 1)] += float(confidence) - bool(right)
    return sum(map(abs, gaps)) / len(confidences)


def _score(answers: list[_Answer], groups: Sequence[Hashable] | None, seed: int) -> LabelScores:
    counts = Counter(answers)
    macro_f1 = measure_macro_f1([right for right, _ in answers], [given for _, given in answers])
    columns: list[Label | None] = [*Label]
    if any(given is None for _, given in counts):
        columns.append(None)
    return LabelScores(
        macro_f1=macro_f1.score(seed, groups=groups),
        accuracy=bootstrap(
            [(right is given, 1) for right, given in answers],
            ratio,
            groups=groups,
            seed=seed,
            signature="accuracy",
        ),
        per_label={label.value: _label_score(label, counts) for label in Label},
        confusion={
            right.value: {str(given or UNANSWERED): counts[right, given] for given in columns}
            for right in Label
        },
    )


def _f1_statistics(right: Label, given: Label | None) -> list[int]:
    """Each label's share in the numerator of F1, then in its denominator."""
    hits = [2 * (label is right is given) for label in Label]
    return hits + [(label is right) + (label is given) for label in Label]


def _macro_f1(sums: Floats) -> Floats:
    hits, occurrences = sums[:, : len(Label)], sums[:, len(Label) :]
    mean: Floats = (hits / occurrences.clip(min=1)).sum(axis=1) / (occurrences > 0).sum(axis=1)
    return mean


def _label_score(label: Label, counts: Counter[_Answer]) -> LabelScore:
    hits = counts[label, label]
    support = sum(count for (right, _), count in counts.items() if right is label)
    chosen = sum(count for (_, given), count in counts.items() if given is label)
    return LabelScore(
        precision=hits / max(chosen, 1),
        recall=hits / max(support, 1),
        f1=2 * hits / max(chosen + support, 1),
        support=support,
    )
