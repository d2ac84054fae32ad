"""The plots of the translation scores."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from isogloss.bench.translate.results import (
    COPY,
    TITLES,
    Result,
    failed_calls,
    grouped,
    metrics_of,
    spread,
    systems,
    values_of,
)
from isogloss.formats import Source
from isogloss.formats.output import make_folder
from isogloss.metrics import TextMetric
from isogloss.metrics.plots import Style, add_legend, grouped_bars, plot, style_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NO_MODEL = "no LLM"


def write_plots(results: Sequence[Result], folder: Source) -> list[Path]:
    """Write three PNG files for each direction; the one on distance only with `COPY` rows."""
    target = make_folder(folder)
    styles = {method: style_of(n) for n, method in enumerate(grouped(results, "method"))}
    paths = []
    for direction, own in grouped(results, "direction").items():
        plots = {"comparison": _plot_comparison, "models": _plot_models}
        if any(result.method == COPY for result in own):
            plots["distance"] = _plot_distance
        for name, draw in plots.items():
            paths.append(target / f"{name}-{direction.replace(' ', '-')}.png")
            draw(own, paths[-1], {method: styles[method] for method in grouped(own, "method")})
    return paths


def _plot_comparison(results: list[Result], path: Path, styles: dict[str, Style]) -> None:
    title = f"each method by dialect{_averaged(results)}"
    dialects = list(grouped(results, "dialect"))
    height = _bars_height(len(dialects), len({(r.dialect, r.method) for r in results}))
    with _panels(results, path, title, styles, height) as panels:
        for metric, axes in panels:
            series = {
                method: {name: (mean, None) for name, mean in _by_dialect(own, metric).items()}
                for method, own in grouped(results, "method").items()
            }
            grouped_bars(axes, dialects, series, styles)


def _plot_models(results: list[Result], path: Path, styles: dict[str, Style]) -> None:
    title = "mean and standard deviation over dialects"
    models = [model or _NO_MODEL for model in grouped(results, "model")]
    height = _bars_height(len(models), len(systems(results)))
    with _panels(results, path, title, styles, height) as panels:
        for metric, axes in panels:
            series = {
                method: {
                    model or _NO_MODEL: spread(values)
                    for model, runs in grouped(own, "model").items()
                    if (values := values_of(runs, metric))
                }
                for method, own in grouped(results, "method").items()
            }
            grouped_bars(axes, models, series, styles)


def _plot_distance(results: list[Result], path: Path, styles: dict[str, Style]) -> None:
    title = f"score against distance from the standard{_averaged(results)}"
    distances = {r.dialect: r.scores.wer.value for r in results if r.method == COPY}
    dialects = sorted(distances, key=distances.__getitem__)
    with _panels(results, path, title, styles, 5.5, points=True) as panels:
        for metric, axes in panels:
            for method, own in grouped(results, "method").items():
                means = _by_dialect(own, metric)
                shown = [dialect for dialect in dialects if dialect in means]
                axes.plot(
                    [distances[dialect] for dialect in shown],
                    [means[dialect] for dialect in shown],
                    color=styles[method].colour,
                    marker=styles[method].marker,
                    linewidth=1,
                )
            axes.set_xlabel(f'distance: WER of "{COPY}"', fontsize=9)
            axes.grid(axis="y")
            _name_positions(axes, {dialect: distances[dialect] for dialect in dialects})


def _name_positions(axes: "Axes", positions: dict[str, float]) -> None:
    """Write names above rising positions. One that would cover the last joins its label."""
    left, right = axes.get_xlim()
    labels: dict[float, list[str]] = {}
    for name, position in positions.items():
        axes.axvline(position, color="#E3E3E3", linewidth=0.8, zorder=0)
        near = next((other for other in labels if position - other < (right - left) / 22), position)
        labels.setdefault(near, []).append(name)
    top = axes.secondary_xaxis("top")
    top.set_ticks(list(labels), [", ".join(names) for names in labels.values()])
    top.tick_params(labelrotation=90, labelsize=8)


@contextmanager
def _panels(
    results: list[Result],
    path: Path,
    title: str,
    styles: dict[str, Style],
    height: float,
    *,
    points: bool = False,
) -> Iterator[list[tuple[TextMetric, "Axes"]]]:
    """A plot with one panel for each metric."""
    metrics = metrics_of(results)
    names = [name for result in results for name in (result.dialect, result.method, result.model)]
    title = f"{TITLES[results[0].direction]}: {title}"
    if failed := failed_calls(results):
        title += f"\nFailed LLM calls: {failed:,}"
    with plot(path, title, (1.5 + 2.8 * len(metrics), height), names=names) as figure:
        figure.subplots(1, len(metrics))
        panels = list(zip(metrics, figure.axes, strict=True))
        for metric, axes in panels:
            better = "lower" if metric.lower_is_better else "higher"
            axes.set_title(f"{metric.name} ({better} is better)", fontsize=10)
            axes.tick_params(labelleft=points or metric is metrics[0])
        add_legend(figure, styles, markers=points)
        yield panels


def _bars_height(groups: int, bars: int) -> float:
    return 2 + 0.15 * groups + 0.18 * bars


def _averaged(results: list[Result]) -> str:
    models = {result.model for result in results if result.model}
    return ", averaged over LLMs" if len(models) > 1 else ""


def _by_dialect(results: list[Result], metric: TextMetric) -> dict[str, float]:
    groups = grouped(results, "dialect").items()
    return {dialect: fmean(values) for dialect, own in groups if (values := values_of(own, metric))}
