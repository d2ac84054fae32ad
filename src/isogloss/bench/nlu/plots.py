"""The grid's plots, after the paper's Figures 2 and 3."""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean, stdev

from isogloss.bench.nlu.grid import DATASETS, LANGUAGES, SETUPS, Run
from isogloss.bench.nlu.measures import Perturbed, Result, Tested
from isogloss.bench.nlu.tables import groups_of, title_of
from isogloss.metrics.plots import Style, add_legend, grouped_bars, legend_width, plot, style_of
from isogloss.stress import Kind

#: English has too many rules for one page.
_MOST_RULES = 25
#: For each model, its tests, one for each seed.
Series = Mapping[str, Sequence[Tested]]


def draw(results: Sequence[Result], folder: Path) -> None:
    labels = dict.fromkeys(_label(group[0].run) for group in groups_of(results))
    styles = {label: style_of(number) for number, label in enumerate(labels, 1)}
    for dataset, setup, language in product(DATASETS, SETUPS, LANGUAGES):
        own = [r for r in results if (r.run.dataset, r.run.setup) == (dataset, setup)]
        groups = groups_of(result for result in own if language in result.tests)
        if series := {_label(g[0].run): [r.tests[language] for r in g] for g in groups}:
            title = f"{DATASETS[dataset]}: {title_of(setup, language)}"
            stem, used = f"{dataset}.{setup}.{language}", {name: styles[name] for name in series}
            _success(folder / f"{stem}.success.png", title, series, used)
            _categories(folder / f"{stem}.categories.png", title, series, used)


def _label(run: Run) -> str:
    parts = [run.encoder, *([f"sample of {run.sample:,}"] if run.sample else [])]
    parts += [f"epochs: {run.epochs}"] if run.epochs else []
    parts += [f"rate: {run.learning_rate:g}"] if run.learning_rate else []
    return ", ".join([*parts, "hardened"] if run.hardened else parts)


def _by_name(seeds: Sequence[Tested], kind: Kind) -> dict[str, tuple[Perturbed, ...]]:
    sets = zip(*(own.of_kind(kind) for own in seeds), strict=True)
    return {own[0].name: own for own in sets if own[0].changed}


def _width(series: Series) -> float:
    return max(9, legend_width(series))


def _success(target: Path, title: str, series: Series, styles: Mapping[str, Style]) -> None:
    rules = {name: _by_name(seeds, Kind.RULE) for name, seeds in series.items()}
    changed = {rule: own[0].changed for rule, own in next(iter(rules.values())).items()}
    shown = sorted(changed, key=lambda rule: -changed[rule])[:_MOST_RULES]
    places = range(len(shown))
    with plot(target, title, (_width(series), 2 + 0.28 * len(shown)), names=series) as figure:
        counts, rates = figure.subplots(1, 2, sharey=True, width_ratios=(2, 3))
        bars = counts.barh(places, [changed[rule] for rule in shown], color=style_of(0).colour)
        counts.bar_label(bars, padding=2, fontsize=8)
        counts.set_yticks(places, shown)
        counts.invert_yaxis()
        counts.margins(x=0.15, y=0.02)
        counts.set_xlabel("Utterances changed")
        counts.set_title(f"{len(shown)} of the {len(changed)} rules that fired")
        for name, own in rules.items():
            means = [fmean(seed.success_rate or 0.0 for seed in own[rule]) for rule in shown]
            style = styles[name]
            rates.scatter(means, places, color=style.colour, marker=style.marker, alpha=0.8)
        rates.set_title("Success rate")
        rates.set_xlabel("Changed utterances whose intent broke, %")
        rates.grid()
        for axes in (counts, rates):
            axes.tick_params(axis="y", length=0)
        add_legend(figure, styles, markers=True)


def _categories(target: Path, title: str, series: Series, styles: Mapping[str, Style]) -> None:
    bars: dict[str, dict[str, tuple[float, float | None]]] = {name: {} for name in series}
    for name, seeds in series.items():
        for category, own in _by_name(seeds, Kind.CATEGORY).items():
            drops = [seed.slot_drop for seed in own]
            bars[name][category] = fmean(drops), stdev(drops) if len(drops) > 1 else None
    first = next(iter(bars.values()))
    groups = sorted(first, key=lambda category: -first[category][0])
    size = _width(series), 2 + 0.18 * len(groups) * (len(series) + 0.8)
    with plot(target, title, size, names=series) as figure:
        axes = figure.subplots()
        grouped_bars(axes, groups, bars, styles)
        # A rule can also help.
        axes.autoscale(axis="x")
        axes.set_xlabel("Slot F1 points lost under a category's rules together")
        add_legend(figure, styles)
