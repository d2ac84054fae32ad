"""Plots in one style, drawn without pyplot and so without a display or global figures."""

import logging
import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from isogloss.formats import Source, open_output
from isogloss.metrics import Difference, Score
from isogloss.runtime.errors import quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

logger = logging.getLogger(__name__)

# Grey, which suits a baseline, then Okabe and Ito's palette for colour-blind readers.
_COLOURS = ("#999999", "#E69F00", "#0072B2", "#CC79A7", "#56B4E9", "#009E73", "#D55E00", "#F0E442")
_MARKERS = "osD^vPX"
_HATCHES = ("", "///", "...", "xxx")
_FONT = "DejaVu Sans"
_LEGEND_COLUMNS = 6
_SETTINGS: dict[str, Any] = {
    # Names are the user's: one with two dollar signs is no formula.
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "figure.titlesize": 13,
    "figure.titleweight": "bold",
    "grid.color": "#E3E3E3",
    "legend.frameon": False,
    "savefig.dpi": 130,
}


@dataclass(frozen=True, slots=True)
class Style:
    colour: str
    marker: str
    hatch: str


def style_of(number: int) -> Style:
    """The look of a series. Once the colours are used up, hatches and markers tell them apart."""
    lap, place = divmod(number, len(_COLOURS))
    return Style(_COLOURS[place], _MARKERS[number % len(_MARKERS)], _HATCHES[lap % len(_HATCHES)])


@contextmanager
def plot(
    target: Source, title: str, size: tuple[float, float], *, names: Iterable[str] = ()
) -> Iterator["Figure"]:
    """A figure of `size` inches that is written as PNG when the block ends without an error.

    `names` are the user's own words in it, for which fonts must be found.
    """
    import matplotlib.style
    from matplotlib.figure import Figure

    settings = _SETTINGS | {"font.family": _fonts_for([title, *names])}
    # The reset keeps a user's own matplotlibrc, which may ask for LaTeX, out of reports.
    with matplotlib.style.context(settings, after_reset=True), warnings.catch_warnings():
        # `_fonts_for` has said so once; matplotlib would for each letter.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        figure = Figure(figsize=size, layout="constrained")
        figure.suptitle(title)
        yield figure
        with open_output(target, binary=True) as file:
            figure.savefig(file, format="png")


def data_address(png: Path) -> str:
    """Return a PNG file as a `data:` address, so that a page can embed it."""
    return f"data:image/png;base64,{b64encode(png.read_bytes()).decode()}"


def grouped_bars(
    axes: "Axes",
    groups: Sequence[str],
    series: Mapping[str, Mapping[str, tuple[float, float | None]]],
    styles: Mapping[str, Style],
) -> None:
    """Draw horizontal bars. `series[name][group]` is a value and its deviation.

    A group takes room only for the series that it has.
    """
    position, centres = 0.0, []
    for group in groups:
        start = position
        for name, values in series.items():
            if group not in values:
                continue
            value, deviation = values[group]
            bars = axes.barh(
                position,
                value,
                height=1,
                xerr=deviation,
                color=styles[name].colour,
                hatch=styles[name].hatch,
                edgecolor="white",
                error_kw={"elinewidth": 1, "capsize": 2},
            )
            axes.bar_label(bars, [f"{value:.1f}"], padding=2, fontsize=8)
            position += 1
        position = max(position, start + 1)
        centres.append((start + position - 1) / 2)
        position += 0.8
    axes.set_yticks(centres, groups)
    axes.set_ylim(position - 0.8, -1)
    axes.margins(x=0.15)
    axes.set_xlim(left=0)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def interval_bar(
    axes: "Axes", place: float, score: Score | Difference, decimals: int, **look: Any
) -> None:
    """Draw a horizontal bar with its interval, and write its value to the right of both."""
    axes.barh(place, score.value, **look)
    axes.plot([score.low, score.high], [place, place], color="#222222", linewidth=1)
    axes.annotate(
        f"{score.value:z.{decimals}f}",
        (max(score.high, score.value, 0), place),
        xytext=(4, 0),
        textcoords="offset points",
        va="center",
        fontsize=8,
    )


def legend_width(names: Iterable[str]) -> float:
    """The inches that the widest row of `add_legend` may take."""
    return 0.085 * sum(sorted(len(name) + 8 for name in names)[-_LEGEND_COLUMNS:])


def add_legend(
    figure: "Figure",
    styles: Mapping[str, Style],
    *,
    markers: bool = False,
    columns: int = _LEGEND_COLUMNS,
) -> None:
    """Add one legend below all panels. It shows bars, or with `markers` lines."""
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    handles = [
        Line2D([], [], color=style.colour, marker=style.marker)
        if markers
        else Patch(facecolor=style.colour, hatch=style.hatch, edgecolor="white")
        for style in styles.values()
    ]
    figure.legend(
        handles, list(styles), loc="outside lower center", ncols=min(len(styles), columns)
    )


def _fonts_for(names: list[str]) -> list[str]:
    """List the usual font, then installed fonts that have the letters which it lacks."""
    from matplotlib.font_manager import findfont, fontManager, get_font

    families = [_FONT]
    missing = {ord(letter) for letter in "".join(names) if letter.isprintable()}
    missing -= get_font(findfont(_FONT)).get_charmap().keys()
    for font in sorted(fontManager.ttflist, key=lambda font: ("Sans" not in font.name, font.name)):
        if not missing:
            break
        # The font of last resort has a box for every letter.
        if font.name.startswith("Last Resort"):
            continue
        try:
            found = missing & get_font(font.fname).get_charmap().keys()
        except (OSError, RuntimeError):
            # matplotlib's list of fonts is a cache, and outlives the files.
            continue
        if found:
            families.append(font.name)
            missing -= found
    if missing:
        logger.warning(
            "No installed font has the letters of %s, so a plot shows boxes. Install one, such as "
            "Noto Sans for that script, and delete matplotlib's font cache.",
            quoted(name for name in dict.fromkeys(names) if missing.intersection(map(ord, name))),
        )
    return families
