"""A stress test's report: one HTML file that loads nothing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from isogloss.formats.output import scratch_folder
from isogloss.metrics import Difference
from isogloss.metrics.plots import data_address, interval_bar, plot, style_of
from isogloss.runtime.templates import render
from isogloss.stress.report.advice import commands, findings
from isogloss.stress.results import LEADING, Drops, Kind, Row, SlotError, StressResult
from isogloss.stress.word_diff import highlighted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_INTENT = "Intent accuracy"
_SLOT_ERRORS = {
    SlotError.BOUNDARY: "The type is right, but the slot is split, cut short or too long.",
    SlotError.TYPE: "The slot's words got another type.",
    SlotError.NEW_WORD: "A word that the change brought in, such as an auxiliary, became a slot.",
    SlotError.SPURIOUS: "Other words outside every slot became one.",
    SlotError.MISSED: "None of the slot's words got a type.",
}


def page(result: StressResult) -> str:
    rules, categories = result.ranked(Kind.RULE), result.ranked(Kind.CATEGORY)
    leading, folded = rules[:LEADING], rules[LEADING:]
    title = f"The {LEADING} costliest rules, each alone" if folded else "Drop under each rule alone"
    dialects = result.ranked(Kind.DIALECT)
    dialects += [row for row in result.of_kind(Kind.DIALECT) if not row.changed]
    measure = _INTENT if result.settings.labelled else "Same answer"
    return render(
        "stress.html",
        result=result,
        together=result.of_kind(Kind.ALL, Kind.SPELLING) + dialects,
        dialects=dialects,
        findings=findings(result),
        commands=commands(result),
        measure=measure,
        rules=rules,
        leading=leading,
        folded=folded,
        rated=any(row.rating for row in result.rows),
        categories=categories,
        worst=[row for row in rules if any(drop.low > 0 for drop in row.drops)][:3],
        rule_plot=_plot(title, leading, measure),
        category_plot=_plot("Drop under each category's rules together", categories, measure),
        slot_errors=_SLOT_ERRORS,
        highlighted=highlighted,
    )


def _plot(title: str, rows: Sequence[Row], measure: str) -> str | None:
    drops = [(row.name, row.outcome.drop) for row in rows if row.outcome]
    return drop_plot(title, drops, measure) if drops else None


def drop_plot(title: str, drops: Sequence[tuple[str, Drops]], first: str = _INTENT) -> str:
    """Plot the drops with their intervals, and return the image as a `data:` address."""
    names = [name for name, _ in drops]
    panels = {
        first: ([own.intent for _, own in drops], style_of(1).colour),
        "Slot F1": ([own.slots for _, own in drops], style_of(2).colour),
    }
    panels = {measure: panel for measure, panel in panels.items() if any(panel[0])}
    with scratch_folder() as folder:
        target = folder / "plot.png"
        with plot(target, title, (9, 1.4 + 0.28 * len(names)), names=names) as figure:
            grid = figure.subplots(1, len(panels) or 1, sharex=True, sharey=True, squeeze=False)
            for axes, (measure, (values, colour)) in zip(grid[0], panels.items(), strict=False):
                _bars(axes, values, colour)
                axes.set_title(measure)
                axes.set_yticks(range(len(names)), names)
                axes.set_ylim(len(names) - 0.4, -0.6)
        return data_address(target)


def _bars(axes: "Axes", values: Sequence[Difference | None], colour: str) -> None:
    for place, drop in enumerate(values):
        if drop is None:
            continue
        clear = drop.low > 0 or drop.high < 0
        interval_bar(axes, place, drop, 1, height=0.7, color=colour, alpha=1 if clear else 0.4)
    axes.axvline(0, color=style_of(0).colour, linewidth=0.8)
    axes.spines["left"].set_visible(False)
    axes.margins(x=0.12)
    axes.set_xlabel("Points lost")
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
