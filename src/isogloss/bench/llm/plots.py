"""The plots of an LLM evaluation. Each writes a PNG file and returns its path."""

from collections.abc import Mapping, Sequence
from math import ceil, nan
from pathlib import Path
from statistics import fmean, pstdev
from typing import TYPE_CHECKING

from isogloss.metrics import Difference, Score
from isogloss.metrics.plots import add_legend, interval_bar, plot, style_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Grid = Sequence[Sequence[float | None]]

_READINGS = {"strict": style_of(2), "lenient": style_of(1)}
_SUMMARY = ("Mean", "Deviation")


def interval_plot(
    target: Path, title: str, rows: Mapping[str, Sequence[Score | Difference | None]]
) -> Path:
    """For each name, a strict and a lenient bar with their intervals."""
    with plot(target, title, (9, 1.3 + 0.4 * len(rows)), names=rows) as figure:
        axes = figure.subplots()
        for place, scores in enumerate(rows.values()):
            for shift, style, score in zip((-0.2, 0.2), _READINGS.values(), scores, strict=True):
                if score is not None:
                    interval_bar(axes, place + shift, score, 3, height=0.38, color=style.colour)
        axes.set_yticks(range(len(rows)), list(rows))
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.axvline(0, color=style_of(0).colour, linewidth=0.8)
        axes.spines["left"].set_visible(False)
        axes.margins(x=0.1)
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x")
        add_legend(figure, _READINGS)
    return target


def distance_plot(
    target: Path, title: str, distances: Sequence[str], lines: Mapping[str, Grid]
) -> Path:
    """`lines[name]` has a strict and a lenient value for each distance."""
    styles = {name: style_of(number) for number, name in enumerate(lines)}
    with plot(target, title, (9, 4 + 0.22 * ceil(len(lines) / 3)), names=lines) as figure:
        for side, axes in enumerate(figure.subplots(1, 2, sharey=True)):
            for name, values in lines.items():
                heights = [nan if (value := both[side]) is None else value for both in values]
                style = styles[name]
                axes.plot(heights, color=style.colour, marker=style.marker, markersize=4)
            axes.set_xticks(range(len(distances)), distances)
            axes.set(
                title=list(_READINGS)[side],
                xlabel="Edit distance, and number of pairs",
                ylim=(-0.03, 1.03),
            )
            axes.grid(axis="y")
        add_legend(figure, styles, markers=True, columns=3)
    return target


def confusion_plot(
    target: Path, gold: Sequence[str], given: Sequence[str], matrices: Mapping[str, Sequence[Grid]]
) -> Path:
    """`matrices[name]` has a strict and a lenient matrix of shares, with a row for each label."""
    rows = ceil(len(matrices) / 2)
    title = "What each true label (row) was judged as, in per cent"
    with plot(target, title, (10, 0.6 + 1.75 * rows), names=matrices) as figure:
        panels = iter(figure.subplots(rows, 4, squeeze=False).flat)
        for name, both in matrices.items():
            for reading, matrix in zip(_READINGS, both, strict=True):
                axes = next(panels)
                _heat(axes, matrix, gold, given, "{:.0%}")
                axes.set_title(f"{name}\n{reading}", fontsize=8)
                axes.tick_params(labelsize=7)
        for axes in panels:
            axes.set_axis_off()
    return target


def prompt_plot(
    target: Path, title: str, prompts: Sequence[str], models: Sequence[str], grids: Sequence[Grid]
) -> Path:
    """A strict and a lenient heat map, with a row for each prompt and a column for each model."""
    size = (max(8, 2.5 + 1.1 * len(models)), 2.1 + 0.04 * max(map(len, models)) + len(prompts) / 4)
    with plot(target, title, size, names=[*prompts, *models]) as figure:
        panels = figure.subplots(1, 2, sharey=True)
        for axes, reading, grid in zip(panels, _READINGS, grids, strict=True):
            _heat(axes, [*grid, *_summary(grid)], [*prompts, *_SUMMARY], models, "{:.2f}")
            axes.axhline(len(prompts) - 0.5, color="#222", linewidth=1)
            axes.set_xticks(range(len(models)), models, rotation=25, ha="right", fontsize=8)
            axes.set_title(reading)
    return target


def _summary(grid: Grid) -> Grid:
    columns = [[value for value in own if value is not None] for own in zip(*grid, strict=True)]
    return [[sum_up(own) if own else None for own in columns] for sum_up in (fmean, pstdev)]


def _heat(axes: "Axes", grid: Grid, rows: Sequence[str], columns: Sequence[str], form: str) -> None:
    values = [[nan if value is None else value for value in row] for row in grid]
    axes.imshow(values, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for y, row in enumerate(grid):
        for x, value in enumerate(row):
            text = "–" if value is None else form.format(value).removesuffix("%")
            colour = "white" if (value or 0) > 0.6 else "#222"
            axes.text(x, y, text, ha="center", va="center", fontsize=8, color=colour)
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rows)), rows)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
