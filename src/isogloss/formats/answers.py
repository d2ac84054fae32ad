"""Models' raw answers: a table with a column `id`, and a column for each model."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from isogloss.formats.grid import column_key
from isogloss.formats.streams import Source
from isogloss.formats.table import Table, read_table, write_table
from isogloss.runtime.errors import IsoglossError, quoted

_log = logging.getLogger(__name__)

_FAILED = "[call failed] "
_NAMED = 10
#: What the table reader calls a column without a name, such as the row numbers from pandas.
_NAMELESS = re.compile(r"column \d+")
_NUMBER = re.compile(r"[\d\s.,:/%+-]*")
#: What people keep beside the answers: the item, the right answer, their own remarks.
_NO_MODELS = {
    *("standard", "dialect", "lemma", "variant", "term", "determ", "bar", "word", "pos", "upos"),
    *("label", "gold", "reference", "context", "contexts", "prompt", "question", "input", "split"),
    *("note", "notes", "comment", "comments", "remark", "remarks", "description", "source"),
    *("index", "date", "time", "timestamp", "status", "checked", "reviewer", "annotator"),
}


def read_answers(
    source: Source, ids: Sequence[str], *, spare: Iterable[str] = ()
) -> dict[str, list[str]]:
    """Each model's answers, in the order of `ids`. The file may also answer the `spare` ids."""
    table = read_table(source)
    key = table.require("id", "")
    models = [column for column in table.columns if column != key]
    for model in models:
        # This refuses a name that two columns have.
        table.find(model)
        if _NAMELESS.fullmatch(model):
            raise IsoglossError(
                f"No model is named above {model}.",
                "Name one, or delete the column if it only numbers the rows.",
                file=source,
            )
    if others := [column for column in models if not _holds_answers(table, column)]:
        message = "%s: Not read as a model's answers: %s. Give a model's column the model's name."
        _log.warning(message, source, quoted(others))
    if not (models := [column for column in models if column not in others]):
        raise IsoglossError(
            'There is no column of answers beside "id".', "Add one for each model.", file=source
        )
    known = {*ids, *spare}
    # A data frame writes 3 as 3.0.
    whole = {f"{name}.0": name for name in known if name.isdecimal() and f"{name}.0" not in known}
    given = [whole.get(row.cells[key], row.cells[key]) for row in table.rows]
    counts = Counter(given)
    faults = {
        "Missing": [name for name in ids if name not in counts],
        "Repeated": [name for name, count in counts.items() if count > 1],
        "Unknown": [name for name in counts if name not in known],
    }
    if any(faults.values()):
        raise IsoglossError(
            " ".join(f"{kind} ids: {some_ids(names)}." for kind, names in faults.items() if names),
            "Give one row for each item that is scored.",
            file=source,
        )
    rows = {name: row.cells for name, row in zip(given, table.rows, strict=True)}
    return {model: [rows[name][model] for name in ids] for model in models}


def read_ids(source: Source) -> list[str]:
    table = read_table(source)
    column = table.require("id", "")
    return [row.cells[column] for row in table.rows]


def _holds_answers(table: Table, column: str) -> bool:
    """An answer is a word or a label, so a column of numbers or dates holds none."""
    cells = [cell for row in table.rows if (cell := row.cells[column])]
    is_numeric = bool(cells) and all(map(_NUMBER.fullmatch, cells))
    return not is_numeric and column_key(column) not in _NO_MODELS


def write_answers(
    target: Source,
    ids: Sequence[str],
    answers: Mapping[str, Sequence[str]],
    *,
    inputs: Iterable[Source | None] = (),
) -> None:
    write_table(target, ("id", *answers), zip(ids, *answers.values(), strict=True), inputs=inputs)


def failed_call(cause: str) -> str:
    """The cell for a call that gave no answer, which must never be read as a wrong one."""
    return _FAILED + cause


def failure_in(cell: str) -> str | None:
    return cell.removeprefix(_FAILED) if cell.startswith(_FAILED) else None


def some_ids(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _NAMED:,} more" if len(ids) > _NAMED else ""
    return quoted(name[:40] for name in ids[:_NAMED]) + more
