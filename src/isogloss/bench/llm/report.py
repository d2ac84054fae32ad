"""The sections of an LLM evaluation's report, with their words and plots."""

from collections.abc import Iterator
from pathlib import Path

from isogloss.bench.llm import analyses, plots, published, scores
from isogloss.bench.llm.page import Section
from isogloss.bench.llm.scores import LOCAL, METRICS, READINGS, Results, main_metric, values
from isogloss.bench.tables import Table
from isogloss.formats import Label
from isogloss.runtime.options import Task


def sections(results: Results, folder: Path | None) -> Iterator[Section[Table]]:
    """With a `folder`, the plots are drawn into it."""
    yield _overall(results, folder)
    if results.failed_calls:
        yield Section(
            "Failed calls",
            "These gave no answer. No score counts them, so a model with failed calls is scored "
            "on fewer items. The same command asks for them again.",
            [analyses.failures(results)],
        )
    yield Section(
        "Paired differences",
        f"{results.measure} of each system minus that of another, on the items that both "
        "answered. Coloured differences have an interval that leaves out zero.",
        [analyses.paired(results)],
    )
    if table := published.compared(results):
        yield Section("Beside the paper", published.explanation(results), [table])
    if classes := analyses.word_classes(results.items):
        yield Section(
            "Word classes",
            "The largest class comes first. Small classes say little.",
            [
                analyses.sliced(results, f"{name} by word class", metric, classes)
                for name, metric in _sliced_metrics(results.task).items()
            ],
        )
    yield _distances(results, folder)
    if results.task is Task.JUDGE:
        yield Section("Labels", "An unreadable answer counts as no.", analyses.per_label(results))
        yield _confusion(results, folder)
    if any(run.by_prompt for run in results.runs.values()):
        yield _prompts(results, folder)
    if any(run.ablations for run in results.runs.values()):
        yield _ablations(results, folder)
    if any(run.other_task for run in results.runs.values()):
        yield Section(
            "Judging against translating",
            "Pairs labelled yes, put to each model as both tasks. The other task has its default "
            "prompt. The baselines do only one of the tasks.",
            [analyses.both_tasks(results)],
        )


def verdict(results: Results) -> list[str]:
    metric, systems = main_metric(results.task), results.systems
    local = f"The local model scores {values(metric, systems[LOCAL])[0]:.3f}"
    if not results.runs:
        return [f"{local} in {results.measure_in_text}. No LLM was run."]
    best = results.best_llm()
    strict, lenient = values(metric, systems[best])
    gap = scores.differences(metric, systems[best], systems[LOCAL], results.seed)[0]
    lines = ["No call gave an answer, so no LLM has a score."]
    if gap is not None:
        who = f"The best LLM, {best}," if len(results.runs) > 1 else best
        lines = [
            f"{who} scores {strict:.3f} in {results.measure_in_text} when read strictly, "
            f"and {lenient:.3f} when read leniently.",
            f"{local}. The LLM's strict "
            f"score differs from that by {gap.value:+z.3f} ({gap.low:z.3f} to {gap.high:z.3f})"
            + (", which may be chance." if gap.low <= 0 <= gap.high else "."),
        ]
    if results.failed_calls:
        lines.append(f"Failed calls, which no score counts: {results.failed_calls:,}.")
    return lines


def _sliced_metrics(task: Task) -> dict[str, scores.Metric]:
    return METRICS[task] if task is Task.JUDGE else {"Accuracy": main_metric(task)}


def _overall(results: Results, folder: Path | None) -> Section[Table]:
    plot, task = None, results.task
    if folder:
        bars = {
            name: scores.scores(main_metric(task), answers, results.seed)
            for name, answers in results.systems.items()
        }
        plot = plots.interval_plot(folder / "scores.png", results.measure, bars)
    return Section(
        "Scores",
        "The strict reading is the paper's; the lenient one also looks for the answer among "
        "other words and marks. An unreadable answer, the paper's instruction-following error, "
        f"counts as {'no' if task is Task.JUDGE else 'wrong'}. Intervals are 95%, from resampling "
        f"lemmas. Shaded rows use no LLM. The local model learned from {results.evidence}.",
        [analyses.overall(results)],
        plot,
    )


def _distances(results: Results, folder: Path | None) -> Section[Table]:
    task, plot = results.task, None
    slices = analyses.distances(results.items)
    tables = [
        analyses.sliced(results, f"{name} by edit distance", metric, slices)
        for name, metric in _sliced_metrics(task).items()
    ]
    text = "The Levenshtein distance between the two words of a pair."
    title, accuracy = "Accuracy by edit distance", METRICS[task]["Accuracy"]
    related = analyses.distances([item for item in results.items if item.label is not Label.NO])
    if task is Task.JUDGE and related:
        title += ", without the label no"
        text += " As in the paper, the plot leaves out pairs labelled no, which are most."
        tables.append(analyses.sliced(results, title, accuracy, related))
    if folder and related:
        lines = {
            name: [values(accuracy, answers, items) for items in related.values()]
            for name, answers in results.systems.items()
        }
        names = [f"{name}\n{len(items):,}" for name, items in related.items()]
        plot = plots.distance_plot(folder / "distances.png", title, names, lines)
    return Section("Edit distance", text, tables, plot, folded=bool(plot))


def _confusion(results: Results, folder: Path | None) -> Section[Table]:
    plot = None
    if folder:
        shares = {
            name: [
                [
                    [count / sum(row) if sum(row) else None for count in row]
                    for row in analyses.confusion_counts(answers, reading)
                ]
                for reading in READINGS
            ]
            for name, answers in results.systems.items()
        }
        given = [*Label, analyses.UNREADABLE]
        plot = plots.confusion_plot(folder / "confusion.png", list(Label), given, shares)
    text = "Unreadable answers have a column of their own here. The table has the counts."
    return Section("Confusion", text, [analyses.confusion(results)], plot, folded=True)


def _prompts(results: Results, folder: Path | None) -> Section[Table]:
    plot, metric = None, main_metric(results.task)
    if folder:
        tried = {model: run.by_prompt for model, run in results.runs.items() if run.by_prompt}
        names = list(next(iter(tried.values())))
        grids = [
            [
                [scores.value(metric, own[name].outcomes(reading)) for own in tried.values()]
                for name in names
            ]
            for reading in READINGS
        ]
        title = f"{results.measure} of each prompt"
        plot = plots.prompt_plot(folder / "prompts.png", title, names, list(tried), grids)
    text = (
        f"Each model got the prompt with its best strict score on {len(results.dev):,} dev pairs. "
        "The local model has learned those pairs, and so has no row."
        if results.dev
        else "Each fold of lemmas got the prompt with the best strict score on the other folds. "
        "The best score here is therefore too hopeful, and the one at the top is fair."
    )
    tables = [analyses.prompt_summary(results), analyses.prompts(results)]
    return Section("Prompts", text, tables, plot)


def _ablations(results: Results, folder: Path | None) -> Section[Table]:
    plot, metric = None, main_metric(results.task)
    if folder:
        gains = {
            f"{model}: {change}": scores.differences(metric, own, run.main, results.seed)
            for model, run in results.runs.items()
            for change, own in run.ablations.items()
        }
        title = f"Gain in {results.measure_in_text} from each change"
        plot = plots.interval_plot(folder / "ablations.png", title, gains)
    text = "One change to the prompt at a time. Each gain is paired with the unchanged prompt."
    return Section("Ablations", text, [analyses.ablations(results)], plot)
