"""The analyses of an LLM evaluation, each as a table."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, pstdev

from isogloss.bench.llm import scores
from isogloss.bench.llm.items import Item, other_task
from isogloss.bench.llm.scores import (
    LOCAL,
    METRICS,
    READINGS,
    Answers,
    Metric,
    Results,
    main_metric,
    values,
)
from isogloss.bench.tables import Cell, Table
from isogloss.formats import Label
from isogloss.metrics.items import members_by_class
from isogloss.runtime.options import Task
from isogloss.text import clean

UNREADABLE = "unreadable"
_FARTHEST = 8

Slices = Mapping[str, Sequence[Item]]


def overall(results: Results) -> Table:
    metrics = METRICS[results.task]
    rows = [
        (
            name,
            *(own for m in metrics.values() for own in scores.scores(m, answers, results.seed)),
            *values(scores.unreadable, answers),
            len(answers.failures),
        )
        for name, answers in results.systems.items()
    ]
    return Table("Scores", ("System", *_both([*metrics, "Unreadable"]), "Failed calls"), rows)


def paired(results: Results) -> Table:
    systems, metric = results.systems, main_metric(results.task)
    rivals = [LOCAL, *([results.best_llm()] if len(results.runs) > 1 else [])]
    rows = [
        (
            name,
            *(
                difference
                for rival in rivals
                for difference in scores.differences(metric, answers, systems[rival], results.seed)
            ),
        )
        for name, answers in systems.items()
    ]
    columns = ("System", *_both(f"Minus {rival}" for rival in rivals))
    return Table(f"Paired differences in {results.measure_in_text}", columns, rows)


def word_classes(items: Sequence[Item]) -> Slices:
    members = members_by_class([item.pair.pos for item in items])
    return {name: [items[place] for place in places] for name, places in members.items()}


def distances(items: Sequence[Item]) -> Slices:
    found: dict[int, list[Item]] = {}
    for item in items:
        found.setdefault(min(item.distance, _FARTHEST), []).append(item)
    return {f"{at}{'+' * (at == _FARTHEST)}": found[at] for at in sorted(found)}


def sliced(results: Results, title: str, metric: Metric, slices: Slices) -> Table:
    rows = [
        (name, *(own for items in slices.values() for own in values(metric, answers, items)))
        for name, answers in results.systems.items()
    ]
    headings = (f"{name} (n = {len(items):,})" for name, items in slices.items())
    return Table(title, ("System", *_both(headings)), rows)


def per_label(results: Results) -> list[Table]:
    scored = {
        name: [scores.label_scores(answers, reading) for reading in READINGS]
        for name, answers in results.systems.items()
    }
    return [
        Table(
            f"The label {label}",
            ("System", *_both(("Precision", "Recall", "F1"))),
            [
                (
                    name,
                    *(
                        getattr(own.per_label[label], measure) if own else None
                        for measure in ("precision", "recall", "f1")
                        for own in both
                    ),
                )
                for name, both in scored.items()
            ],
        )
        for label in Label
    ]


def confusion_counts(answers: Answers, reading: str) -> list[list[int]]:
    counts = Counter((item.label, given) for item, given in answers.outcomes(reading))
    return [[counts[label, given] for given in (*Label, None)] for label in Label]


def confusion(results: Results) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for name, answers in results.systems.items():
        matrices = (confusion_counts(answers, reading) for reading in READINGS)
        for label, *both in zip(Label, *matrices, strict=True):
            rows.append((name, label.value, *(n for two in zip(*both, strict=True) for n in two)))
    return Table("Confusion matrices", ("System", "True label", *_both([*Label, UNREADABLE])), rows)


def prompt_summary(results: Results) -> Table:
    metric = main_metric(results.task)
    rows: list[tuple[Cell, ...]] = []
    if not results.dev:
        for name, answers in results.references.items():
            rows.append((name, "", *values(metric, answers), *[None] * 6, 0))
    for model, run in results.runs.items():
        if not run.by_prompt:
            continue
        cells: list[Cell] = []
        for own in (metric, scores.unreadable):
            by_reading = zip(*(values(own, a) for a in run.by_prompt.values()), strict=True)
            known = [[score for score in found if score is not None] for found in by_reading]
            cells += [sum_up(k) if k else None for sum_up in (fmean, pstdev) for k in known]
        failed = sum(len(answers.failures) for answers in run.by_prompt.values())
        rows.append((model, ", ".join(run.prompts), *cells, failed))
    measures = (f"Mean {results.measure_in_text}", "Deviation")
    columns = _both((*measures, "Mean unreadable", "Its deviation"))
    return Table("Over all prompts", ("System", "Chosen", *columns, "Failed calls"), rows)


def prompts(results: Results) -> Table:
    metric = main_metric(results.task)
    rows = [
        (model, name, *values(metric, own), *values(scores.unreadable, own), len(own.failures))
        for model, run in results.runs.items()
        for name, own in run.by_prompt.items()
    ]
    columns = _both((results.measure, "Unreadable"))
    return Table("Each prompt", ("System", "Prompt", *columns, "Failed calls"), rows)


def ablations(results: Results) -> Table:
    metric = main_metric(results.task)
    compared = [(name, "", own, own) for name, own in results.references.items()] + [
        (model, change, own, run.main)
        for model, run in results.runs.items()
        if run.ablations
        for change, own in ({"none": run.main} | run.ablations).items()
    ]
    rows = [
        (
            name,
            change,
            *values(metric, own),
            *scores.differences(metric, own, plain, results.seed),
            *values(scores.unreadable, own),
            len(own.failures),
        )
        for name, change, own, plain in compared
    ]
    columns = _both((results.measure, "Gain", "Unreadable"))
    return Table("Ablations", ("System", "Change", *columns, "Failed calls"), rows)


def both_tasks(results: Results) -> Table:
    others = {LOCAL: results.local_other_task} | {m: r.other_task for m, r in results.runs.items()}
    rows: list[tuple[Cell, ...]] = []
    for name, other in others.items():
        if other is None:
            continue
        by_task = {results.task: results.systems[name], other_task(results.task): other}
        judged, translated = by_task[Task.JUDGE], by_task[Task.TRANSLATE]
        shared = [i for i in judged.read["strict"] if i in translated.read["strict"]]
        counts = [
            Counter(
                (
                    judged.read[reading][item] == Label.YES,
                    clean(translated.read[reading][item] or "") == item.lemma,
                )
                for item in shared
            )
            for reading in READINGS
        ]
        kinds = ((True, True), (True, False), (False, True), (False, False))
        rows.append(
            (name, len(shared), *(own[k] for k in kinds for own in counts), len(other.failures))
        )
    columns = _both(("Both right", "Only judged right", "Only translated right", "Neither"))
    return Table("Judging against translating", ("System", "Pairs", *columns, "Failed calls"), rows)


def failures(results: Results) -> Table:
    rows = [(*kind, count) for kind, count in results.failures.items()]
    return Table("Failed calls", ("System", "Part", "Cause", "Calls"), rows)


def _both(names: Iterable[str]) -> list[str]:
    return [f"{name}, {reading}" for name in names for reading in READINGS]
