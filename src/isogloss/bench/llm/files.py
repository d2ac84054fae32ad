"""The files of an LLM evaluation."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import regex

from isogloss.bench.llm.page import Section, page
from isogloss.bench.llm.report import verdict
from isogloss.bench.llm.scores import Answers, Results
from isogloss.bench.tables import Cell, Table
from isogloss.formats import Source, open_output, write_table
from isogloss.formats.answers import write_answers
from isogloss.metrics import Difference, Score
from isogloss.runtime.options import Task
from isogloss.runtime.version import __version__

CACHE, TABLES, PLOTS = "cache.sqlite", "tables", "plots"

_TITLES = {Task.JUDGE: "LLMs as judges of word pairs", Task.TRANSLATE: "LLMs as word translators"}


def answers_file(folder: Path, task: Task, part: str = "") -> Path:
    return folder / f"answers_{task}{part and '_'}{part}.csv"


def write_raw_answers(results: Results, folder: Path, inputs: Sequence[Source | None]) -> None:
    runs = results.runs.items()
    parts: dict[str, Mapping[str, Answers]] = {
        "": {model: run.main for model, run in runs},
        "prompts": {f"{m} ({n})": own for m, run in runs for n, own in run.by_prompt.items()},
        "ablations": {f"{m} ({n})": own for m, run in runs for n, own in run.ablations.items()},
        "other_task": {model: run.other_task for model, run in runs if run.other_task},
    }
    for part, columns in parts.items():
        if columns:
            present = next(iter(columns.values())).raw
            order = results.dev if part == "prompts" and results.dev else results.items
            items = [item for item in order if item in present]
            cells = {name: [own.raw[item] for item in items] for name, own in columns.items()}
            target = answers_file(folder, results.task, part)
            write_answers(target, [item.id for item in items], cells, inputs=inputs)


def write_report(
    results: Results,
    sections: Sequence[Section[Table]],
    folder: Path,
    inputs: Sequence[Source | None],
) -> None:
    tables = [table for section in sections for table in section.tables]
    for table in tables:
        name = regex.sub(r"\W+", "_", table.title.lower())
        _write_csv(table, folder / TABLES / f"{name}.csv", inputs)
    lemmas = len({item.group for item in results.items})
    summary = {
        "task": results.task,
        "data": results.source,
        "pairs": len(results.items),
        "lemmas": lemmas,
        "seed": results.seed,
        "version": __version__,
        "local_model_learned_from": results.evidence,
        "prompts": {model: run.prompts for model, run in results.runs.items() if run.prompts},
        "failed_calls": results.failed_calls,
        "tables": [asdict(table) for table in tables],
    }
    html = page(
        _TITLES[results.task],
        f"{results.source}: {len(results.items):,} pairs of {lemmas:,} lemmas",
        verdict(results),
        sections,
        references=results.references,
        failed=bool(results.failed_calls),
    )
    text = json.dumps(summary, ensure_ascii=False, indent=2) + "\n"
    for file, content in {"report.json": text, "report.html": html}.items():
        with open_output(folder / file, inputs=inputs) as target:
            target.write(content)


def _write_csv(table: Table, target: Path, inputs: Sequence[Source | None]) -> None:
    """An interval takes two more columns."""
    wide = [
        any(isinstance(row[place], Score | Difference) for row in table.rows)
        for place in range(len(table.columns))
    ]
    columns = [
        name + end
        for name, has_interval in zip(table.columns, wide, strict=True)
        for end in (("", ", low", ", high") if has_interval else ("",))
    ]
    rows = [
        [text for cell, own in zip(row, wide, strict=True) for text in _texts(cell, own)]
        for row in table.rows
    ]
    write_table(target, columns, rows, inputs=inputs)


def _texts(cell: Cell, has_interval: bool) -> list[str]:
    if isinstance(cell, Score | Difference):
        return [f"{number:z.6f}" for number in (cell.value, cell.low, cell.high)]
    text = f"{cell:z.6f}" if isinstance(cell, float) else "" if cell is None else str(cell)
    return [text, "", ""] if has_interval else [text]
