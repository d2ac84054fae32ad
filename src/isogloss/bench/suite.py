"""`bench all`: running every benchmark, and keeping a page of results up to date.

A new table replaces the one that has its title, in the section that names the benchmark's command.
The prose around the tables is left as it is. A benchmark whose data is missing is skipped, and each
table that was not rebuilt is named at the end.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from isogloss.bench.document import PageTable, find_tables, read_page, replace_tables
from isogloss.bench.registry import BENCHMARKS, Benchmark
from isogloss.bench.tables import Table
from isogloss.runtime.errors import IsoglossError, MissingDataError, quoted

Tell = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    command: str
    tables: list[Table]
    #: Why it did not run, or not to its end.
    problem: str = ""
    #: Whether the problem is only that its data is missing.
    skipped: bool = False


def run_all(
    data: Path,
    *,
    only: Sequence[str] = (),
    update: Path | None = None,
    seed: int = 0,
    tell: Tell = lambda message: None,
    benchmarks: Sequence[Benchmark] = BENCHMARKS,
) -> Iterator[Outcome]:
    """Run each benchmark in turn, and after each rewrite its tables in `update`.

    After the last, raises an IsoglossError if one failed or none had its data.

    >>> from isogloss.bench.registry import Benchmark
    >>> own = Benchmark("own", lambda data, seed: [Table("Seeds", ("Seed",), [(seed,)])])
    >>> [outcome] = run_all(Path("data"), seed=7, benchmarks=[own])
    >>> print(outcome.tables[0].markdown())
    ### Seeds
    <BLANKLINE>
    | Seed |
    | --- |
    | 7 |
    """
    chosen = _chosen(only, benchmarks)
    page = None if update is None else _Page(update, benchmarks, tell)
    outcomes = []
    for benchmark in chosen:
        tell(f"Running {benchmark.command}")
        outcomes.append(outcome := _outcome(benchmark, data, seed))
        if outcome.problem:
            tell(f"{'Skipped' if outcome.skipped else 'Failed'} {outcome.name}: {outcome.problem}")
        if page:
            text = "\n\n".join(table.markdown() for table in outcome.tables)
            page.put(find_tables(text.split("\n")), benchmark.command)
        yield outcome
    if page:
        page.name_the_rest()
    if failed := dict.fromkeys(own.name for own in outcomes if own.problem and not own.skipped):
        raise IsoglossError(f"These failed: {quoted(failed)}.", "The causes are above.")
    if all(own.skipped for own in outcomes):
        raise IsoglossError("No benchmark has its data.", "See `isogloss data list`.", file=data)


def update_from_output(
    update: Path,
    outputs: Sequence[Path],
    *,
    only: Sequence[str] = (),
    tell: Tell = lambda message: None,
    benchmarks: Sequence[Benchmark] = BENCHMARKS,
) -> None:
    """Rewrite the tables of `update` from the saved Markdown of earlier runs.

    A table goes to the section that its own ``##`` heading names, else to that of `only`, else to
    the one place that has its title.

    >>> _ = Path("page.md").write_text("### Speed\\n\\n| Seconds |\\n| --- |\\n| 9 |\\n")
    >>> _ = Path("run.md").write_text("### Speed\\n\\n| Seconds |\\n| --- |\\n| 4 |\\n")
    >>> update_from_output(Path("page.md"), [Path("run.md")], tell=print)
    Rewrote "Speed"
    """
    commands = {own.command for own in _chosen(only, benchmarks)}
    page = _Page(update, benchmarks, tell)
    saved = {file: [own for own in find_tables(read_page(file)) if own.title] for file in outputs}
    for file, tables in saved.items():
        if not tables:
            raise IsoglossError(
                "There is no table under a ### title here.",
                "Save what `isogloss bench NAME` prints, without --json.",
                file=file,
            )
    default = next(iter(commands)) if len(commands) == 1 and only else None
    for tables in saved.values():
        for table in tables:
            command = page.command_of(table) or default
            if not only or command is None or command in commands:
                page.put([table], command)
    page.name_the_rest()
    if not page.rebuilt:
        raise IsoglossError("No table was rewritten.", "Check the titles.", file=update)


def _chosen(only: Sequence[str], benchmarks: Sequence[Benchmark]) -> list[Benchmark]:
    names = dict.fromkeys(own.name for own in benchmarks)
    if unknown := [name for name in only if name not in names]:
        raise IsoglossError(
            f"There is no benchmark {quoted(unknown)}.", f"Choose from {quoted(names)}."
        )
    return [own for own in benchmarks if not only or own.name in only]


def _outcome(benchmark: Benchmark, data: Path, seed: int) -> Outcome:
    tables: list[Table] = []
    try:
        # Unlike list(), this keeps the tables that came before an error.
        tables.extend(benchmark.run(data, seed))
    except IsoglossError as error:
        skipped = isinstance(error, MissingDataError)
        return Outcome(benchmark.name, benchmark.command, tables, str(error), skipped)
    return Outcome(benchmark.name, benchmark.command, tables)


class _Page:
    """A page of results. It is read again for each change, as it may be edited during a run."""

    def __init__(self, file: Path, benchmarks: Sequence[Benchmark], tell: Tell) -> None:
        self._file, self._tell = file, tell
        self._commands = {own.command for own in benchmarks}
        self.rebuilt: set[tuple[str, str]] = set()
        if not any(table.title for table in find_tables(read_page(file))):
            raise IsoglossError(
                "There is no table under a ### title here.",
                "Name a page such as docs/reference/benchmarks.md.",
                file=file,
            )

    def command_of(self, table: PageTable) -> str | None:
        """The longest known command that starts the one in its section's heading."""
        if not (written := re.search(r"\bbench [^`]+", table.section)):
            return None
        known = [own for own in self._commands if f"{written[0]} ".startswith(f"{own} ")]
        return max(known, key=len, default=written[0].strip())

    def put(self, tables: Sequence[PageTable], command: str | None) -> None:
        lines = read_page(self._file)
        present = find_tables(lines)
        changes = {}
        for new in tables:
            places = [
                old
                for old in present
                if old.title == new.title and command in {None, self.command_of(old)}
            ]
            if len(places) == 1:
                changes[places[0]] = new
            else:
                where = f" under `{command}`" if command else ""
                count = "several tables" if places else "no table"
                self._tell(f'Not placed: {self._file} has {count} "{new.title}"{where}.')
        if changes:
            replace_tables(self._file, lines, changes.items())
        for old in changes:
            self.rebuilt.add((old.section, old.title))
            self._tell(f'Rewrote "{old.title}"')

    def name_the_rest(self) -> None:
        for table in find_tables(read_page(self._file)):
            if (table.section, table.title) not in self.rebuilt:
                name = f'"{table.title}"' if table.title else f"the table at line {table.start + 1}"
                self._tell(f"Not rebuilt: {name}, in {table.section or self._file}")
