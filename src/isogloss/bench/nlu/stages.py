"""Planning the grid's cells, and running its stages.

Each stage is imported when it runs: a machine that only trains has no parser.
"""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from isogloss.bench.needs import how_to_get
from isogloss.bench.nlu.folder import Folder
from isogloss.bench.nlu.grid import DATASETS, SETUPS, Grid, Run, file_of
from isogloss.formats import open_output
from isogloss.formats.output import make_folder
from isogloss.runtime.errors import IsoglossError, quoted

if TYPE_CHECKING:
    from isogloss.bench.tables import Table

STAGES = ("prepare", "train", "report")


def run(
    data: Path | None,
    output: Path,
    grid: Grid | None = None,
    *,
    stage: str | None = None,
    jobs: int = 1,
    checkpoints: bool = True,
    tell: Callable[[str], None] = lambda message: None,
) -> list["Table"]:
    """Run one stage, or all. `tell` hears the plan, and of each cell as it ends."""
    if stage not in (None, *STAGES):
        raise IsoglossError(f'There is no stage "{stage}".', f"Choose from {quoted(STAGES)}.")
    grid, folder = grid or Grid(), Folder(output)
    runs = list(grid.runs())
    if stage in (None, "prepare"):
        if data is None:
            raise IsoglossError("Preparing needs the data sets.", "Name their folder with --data.")
        fix = "docs/reference/data.md says how to lay out the data sets."
        runs = _planned(runs, lambda own: _sources(data, own), data, fix, tell)
        from isogloss.bench.nlu.prepare import prepare

        make_folder(output)
        prepare(data, folder, runs)
    elif stage == "train":
        fix = "Run --stage prepare with the same --dataset, --setup, --sample and --harden."
        runs = _planned(runs, lambda own: list(folder.inputs(own).values()), output, fix, tell)
    if stage in (None, "train"):
        from isogloss.bench.nlu.train import train

        train(folder, runs, grid.sources(), jobs=jobs, checkpoints=checkpoints, tell=tell)
    return _report(folder) if stage in (None, "report") else []


def _sources(data: Path, own: Run) -> list[Path]:
    training, dev = SETUPS[own.setup]
    needed = (training, "train"), (dev, "dev"), (dev, "test")
    return [data / file_of(own.dataset, *part) for part in needed]


def _planned(
    runs: list[Run],
    needs: Callable[[Run], list[Path]],
    root: Path,
    fix: str,
    tell: Callable[[str], None],
) -> list[Run]:
    """The cells whose files are there."""
    planned, lines, absent = [], [], list[str]()
    for dataset, setup in dict.fromkeys((own.dataset, own.setup) for own in runs):
        cells = [own for own in runs if (own.dataset, own.setup) == (dataset, setup)]
        lacking = [path for own in cells for path in needs(own) if not path.is_file()]
        ready = [own for own in cells if all(path.is_file() for path in needs(own))]
        note = f", as there is no {lacking[0].relative_to(root)}" if lacking else ""
        lines.append(f"  {DATASETS[dataset]}, {setup}: {len(ready)} of {len(cells)}{note}")
        planned += ready
        absent += (path.relative_to(root).as_posix() for path in lacking)
    tell(f"Cells in this grid: {len(planned)}")
    for line in lines:
        tell(line)
    if steps := how_to_get(root, absent):
        tell(f"For the other cells: {steps}")
    if not runs:
        raise IsoglossError("xSID has no German training set.", "Choose another setup or data set.")
    if not planned:
        raise IsoglossError("This folder has the files for none of these cells.", fix, file=root)
    tell(f"  Encoders: {', '.join(dict.fromkeys(own.encoder for own in planned))}")
    tell(f"  Seeds: {', '.join(dict.fromkeys(str(own.seed) for own in planned))}")
    return [own for own in runs if own in planned]


def _report(folder: Folder) -> list["Table"]:
    from isogloss.bench.nlu.measures import measure
    from isogloss.bench.nlu.plots import draw
    from isogloss.bench.nlu.tables import tables

    if not folder.cells():
        raise IsoglossError("No cell has finished.", "Run --stage train first.", file=folder.path)
    results = measure(folder)
    found = list(tables(results))
    with open_output(folder.path / "results.json") as file:
        json.dump({"cells": results, "tables": found}, file, default=asdict, ensure_ascii=False)
    with open_output(folder.path / "tables.md") as file:
        file.write("\n\n".join(table.markdown() for table in found) + "\n")
    draw(results, make_folder(folder.path / "plots"))
    return found
