"""An LLM evaluation's report: one HTML file that loads nothing."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from isogloss.metrics import Difference, Score
from isogloss.metrics.plots import data_address
from isogloss.runtime.templates import render

#: More pairs of columns do not fit the page, so the table continues below.
_WIDEST = 5
_SUBHEADINGS = (", strict", ", lenient", ", ours", ", published")


class Tabular(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def columns(self) -> Sequence[str]: ...
    @property
    def rows(self) -> Sequence[Sequence[object]]: ...


Shown = TypeVar("Shown", bound=Tabular)


@dataclass(frozen=True, slots=True)
class Section(Generic[Shown]):
    title: str
    text: str
    tables: Sequence[Shown]
    plot: Path | None = None
    #: Whether the tables are hidden until a click, because the plot says the same.
    folded: bool = False


def page(
    title: str,
    subtitle: str,
    verdict: Sequence[str],
    sections: Sequence[Section[Shown]],
    *,
    references: Collection[str],
    failed: bool,
) -> str:
    """Rows that start with one of `references` are shaded."""
    return render(
        "llm.html",
        title=title,
        subtitle=subtitle,
        verdict=verdict,
        sections=sections,
        references=references,
        failed=failed,
        blocks=lambda table: list(_blocks(table.columns)),
        embedded=data_address,
        has_interval=lambda cell: isinstance(cell, Score | Difference),
        is_difference=lambda cell: isinstance(cell, Difference),
    )


def _blocks(columns: Sequence[str]) -> Iterator[list[tuple[str, list[tuple[int, str]]]]]:
    """Headings, each with the places and subheadings of its columns; cut to the page's width."""
    split = [
        name.rpartition(", ")[::2] if name.endswith(_SUBHEADINGS) else (name, "")
        for name in columns
    ]
    headings = [
        (heading, [(place, split[place][1]) for place in places])
        for heading, places in groupby(range(len(split)), lambda place: split[place][0])
    ]
    if sum(len(own) > 1 for _, own in headings) <= _WIDEST + 1:
        yield headings
        return
    for start in range(1, len(headings), _WIDEST):
        yield [headings[0], *headings[start : start + _WIDEST]]
