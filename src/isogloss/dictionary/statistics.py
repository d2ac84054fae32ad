"""A dictionary's labels by word class and by distance, as in Litschko et al. (2025, 3.2)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev

from rapidfuzz.distance import Levenshtein

from isogloss.formats import Label
from isogloss.runtime.options import MIN_CONFIDENCE
from isogloss.store.labels import Entry
from isogloss.text import clean

#: Greater distances are counted with this one.
FARTHEST = 8


@dataclass(frozen=True, slots=True)
class Counts:
    group: str
    yes: int
    inflected: int
    no: int


@dataclass(frozen=True, slots=True)
class LabelSummary:
    label: Label
    pairs: int
    lemmas: int
    #: Each of these is a mean with its standard deviation.
    variants_per_lemma: tuple[float, float]
    distance: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Statistics:
    #: How many of the pairs have only a model's label.
    by_models: int
    by_label: list[LabelSummary]
    #: Largest first. Pairs without a word class are in the group "".
    by_word_class: list[Counts]
    #: By Levenshtein distance, which counts a change of case.
    by_distance: list[Counts]
    #: Labelled yes or inflected, but too unsurely for the dictionary. The lists leave them out.
    unsure: int


def statistics_of(entries: Sequence[Entry]) -> Statistics:
    classes: dict[str, Counter[Label]] = defaultdict(Counter)
    distances: dict[int, Counter[Label]] = defaultdict(Counter)
    lemmas: dict[Label, Counter[str]] = defaultdict(Counter)
    apart: dict[Label, list[int]] = defaultdict(list)
    sure = [e for e in entries if e.label is Label.NO or e.confidence >= MIN_CONFIDENCE]
    for entry in sure:
        distance = Levenshtein.distance(clean(entry.lemma), clean(entry.variant))
        classes[entry.pos][entry.label] += 1
        distances[min(distance, FARTHEST)][entry.label] += 1
        lemmas[entry.label][entry.lemma] += 1
        apart[entry.label].append(distance)
    span = range(min(distances), max(distances) + 1) if distances else ()
    return Statistics(
        sum(entry.judged_by == "model" for entry in entries),
        [
            LabelSummary(
                *(label, len(apart[label]), len(lemmas[label])),
                *(_spread(list(lemmas[label].values())), _spread(apart[label])),
            )
            for label in Label
            if label in apart
        ],
        [_counts(pos, classes[pos]) for pos in sorted(classes, key=lambda p: -classes[p].total())],
        [_counts(f"{at}+" if at == FARTHEST else str(at), distances[at]) for at in span],
        len(entries) - len(sure),
    )


def _counts(group: str, labels: Counter[Label]) -> Counts:
    return Counts(group, labels[Label.YES], labels[Label.INFLECTED], labels[Label.NO])


def _spread(values: Sequence[int]) -> tuple[float, float]:
    return fmean(values), pstdev(values)
