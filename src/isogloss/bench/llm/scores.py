"""What a judge or translator answered, read in both ways, and its scores.

The strict reading takes an answer only in the form that the prompt asked for, as the paper does.
The lenient reading also finds it in a longer reply. Both are reported side by side, so that a
model's knowledge can be told from its obedience to the format. A failed call counts in neither.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from isogloss.bench.llm.items import Item
from isogloss.dictionary.llm.answers import read_label, read_word
from isogloss.formats import Label
from isogloss.formats.answers import failure_in
from isogloss.metrics import Difference, LabelScores, Score, ratio, score_labels
from isogloss.metrics.bootstrap import Measurement, paired_bootstrap
from isogloss.metrics.labels import measure_macro_f1
from isogloss.runtime.options import Task
from isogloss.text import clean

READINGS = ("strict", "lenient")

#: An item with what was read from its answer; None if that was unreadable.
Outcome = tuple[Item, str | None]
Metric = Callable[[Sequence[Outcome]], Measurement]


@dataclass(frozen=True, slots=True)
class Answers:
    """One system's answers by item. A failed call is only in `raw` and `failures`."""

    raw: dict[Item, str]
    failures: dict[Item, str]
    read: dict[str, dict[Item, str | None]]

    @classmethod
    def of_llm(cls, task: Task, raw: dict[Item, str]) -> "Answers":
        failures = {
            item: cause for item, cell in raw.items() if (cause := failure_in(cell)) is not None
        }
        reader = read_label if task is Task.JUDGE else read_word
        read: dict[str, dict[Item, str | None]] = {
            reading: {
                item: reader(cell, strict=reading == "strict")
                for item, cell in raw.items()
                if item not in failures
            }
            for reading in READINGS
        }
        return cls(raw, failures, read)

    @classmethod
    def of_baseline(cls, given: dict[Item, str]) -> "Answers":
        return cls(given, {}, {reading: dict(given) for reading in READINGS})

    def outcomes(self, reading: str, items: Iterable[Item] | None = None) -> list[Outcome]:
        read = self.read[reading]
        return [(item, read[item]) for item in (read if items is None else items) if item in read]


def macro_f1(outcomes: Sequence[Outcome]) -> Measurement:
    return measure_macro_f1(*_labels(outcomes))


def label_accuracy(outcomes: Sequence[Outcome]) -> Measurement:
    return _share("accuracy", ((given or Label.NO) == item.label for item, given in outcomes))


def word_accuracy(outcomes: Sequence[Outcome]) -> Measurement:
    hits = (_cleaned(given) == item.lemma for item, given in outcomes)
    return _share("accuracy|case:exact", hits)


def ignoring_case(outcomes: Sequence[Outcome]) -> Measurement:
    hits = (_cleaned(given).lower() == item.lemma.lower() for item, given in outcomes)
    return _share("accuracy|case:lower", hits)


def unreadable(outcomes: Sequence[Outcome]) -> Measurement:
    return _share("unreadable", (given is None for _, given in outcomes))


#: The first of each task is the paper's.
METRICS: dict[Task, dict[str, Metric]] = {
    Task.JUDGE: {"Macro-F1": macro_f1, "Accuracy": label_accuracy},
    Task.TRANSLATE: {"Accuracy": word_accuracy, "Ignoring case": ignoring_case},
}


def main_metric(task: Task) -> Metric:
    return next(iter(METRICS[task].values()))


def value(metric: Metric, outcomes: Sequence[Outcome]) -> float | None:
    return metric(outcomes).value if outcomes else None


def values(
    metric: Metric, answers: Answers, items: Sequence[Item] | None = None
) -> list[float | None]:
    """Return the strict and the lenient value of a metric."""
    return [value(metric, answers.outcomes(reading, items)) for reading in READINGS]


def scores(metric: Metric, answers: Answers, seed: int) -> list[Score | None]:
    found: list[Score | None] = []
    for reading in READINGS:
        if not (outcomes := answers.outcomes(reading)):
            return [None, None]
        own, groups = metric(outcomes), [item.group for item, _ in outcomes]
        signed = replace(own, signature=f"{own.signature}|reading:{reading}")
        found.append(signed.score(seed, groups=groups))
    return found


def differences(
    metric: Metric, first: Answers, second: Answers, seed: int
) -> list[Difference | None]:
    """`first` minus `second`, on the items that both answered."""
    shared = [item for item in first.read["strict"] if item in second.read["strict"]]
    if not shared or first is second:
        return [None, None]
    return [
        paired_bootstrap(
            metric(first.outcomes(reading, shared)),
            metric(second.outcomes(reading, shared)),
            groups=[item.group for item in shared],
            seed=seed,
        )
        for reading in READINGS
    ]


def label_scores(answers: Answers, reading: str) -> LabelScores | None:
    outcomes = answers.outcomes(reading)
    return score_labels(*_labels(outcomes)) if outcomes else None


@lru_cache(maxsize=2**16)
def _cleaned(word: str | None) -> str:
    return clean(word or "")


def _labels(outcomes: Sequence[Outcome]) -> tuple[list[Label], list[Label]]:
    """As in the paper, an unreadable answer counts as no."""
    return [item.label for item, _ in outcomes], [Label(given or "no") for _, given in outcomes]


def _share(signature: str, hits: Iterable[bool]) -> Measurement:
    return Measurement([(hit, 1) for hit in hits], ratio, signature)


LOCAL = "local model"


@dataclass(slots=True)
class Run:
    """One LLM's answers. Answers that were read from a file have only `main`."""

    main: Answers
    #: The prompt's name; after cross-validation, each fold's.
    prompts: list[str] = field(default_factory=list)
    by_prompt: dict[str, Answers] = field(default_factory=dict)
    ablations: dict[str, Answers] = field(default_factory=dict)
    other_task: Answers | None = None

    def parts(self) -> dict[str, Answers]:
        tried = {f"prompt {name}": answers for name, answers in self.by_prompt.items()}
        other = {"other task": self.other_task} if self.other_task else {}
        return {"main": self.main} | tried | self.ablations | other


@dataclass(frozen=True, slots=True)
class Results:
    task: Task
    #: The file's name, without its folder.
    source: str
    items: list[Item]
    #: The baselines, then the local model.
    references: dict[str, Answers]
    runs: dict[str, Run]
    #: What the local model learned from, in words.
    evidence: str
    #: The items that prompts were chosen on, if there is a dev set.
    dev: list[Item] | None
    local_other_task: Answers | None
    #: Whether the items are the whole of DiaLemma's set, which published figures compare with.
    whole_dialemma: bool
    seed: int

    @property
    def measure(self) -> str:
        return next(iter(METRICS[self.task]))

    @property
    def measure_in_text(self) -> str:
        return self.measure[0].lower() + self.measure[1:]

    @property
    def systems(self) -> dict[str, Answers]:
        return self.references | {model: run.main for model, run in self.runs.items()}

    @property
    def failures(self) -> Counter[tuple[str, str, str]]:
        """Count the failed calls by model, part and cause."""
        return Counter(
            (model, name, cause)
            for model, run in self.runs.items()
            for name, answers in run.parts().items()
            # After cross-validation, the main answers are some of those to the prompts.
            if name != "main" or self.dev or not run.by_prompt
            for cause in answers.failures.values()
        )

    @property
    def failed_calls(self) -> int:
        return self.failures.total()

    def best_llm(self) -> str:
        metric = main_metric(self.task)
        return max(self.runs, key=lambda model: values(metric, self.runs[model].main)[0] or 0)
