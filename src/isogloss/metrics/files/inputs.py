"""Reading files in which every line or row counts, even an empty one."""

from dataclasses import replace

from isogloss.formats import Row, Source, Table
from isogloss.formats.table import table_of_lines
from isogloss.runtime.errors import IsoglossError


def refuse_shared_input(*sources: Source | None) -> None:
    if sources.count("-") > 1:
        raise IsoglossError("Only one of the files can be standard input.", "Name the others.")


def table_from(lines: list[str], source: Source) -> Table:
    table = table_of_lines(lines, source)
    if len(table.columns) > 1:
        return table
    # In a single column an empty line is an empty answer, which the table reader passes over.
    header = next(number for number, line in enumerate(lines, 1) if line.strip())
    blanks = [
        Row(number, {table.columns[0]: ""})
        for number, line in enumerate(lines, 1)
        if number > header and not line.strip('" \t')
    ]
    return replace(table, rows=sorted(table.rows + blanks, key=lambda row: row.line))
