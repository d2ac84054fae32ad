"""A frozen model's file: a new, read-only workspace that is filled with what may be shared."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import groupby

from isogloss.formats import Source, open_output
from isogloss.store import labels
from isogloss.store.database import Database
from isogloss.store.labels import Entry

#: The value of `frozen` in `meta`. Files with "yes" are whole copies of a dialect's data.
_SHAREABLE = "shareable"


def is_shareable(database: Database) -> bool:
    """Whether this is a frozen model whose private words were already left out."""
    return bool(database.value("SELECT value = ? FROM meta WHERE key = 'frozen'", _SHAREABLE))


def nameless_import(model: Database, kind: str, dialect: str, rows: int) -> int:
    """Record where rows came from by their kind alone, and return the record's id."""
    query = "INSERT INTO imports VALUES (NULL, ?1, ?2, '', ?3, ?1, '') RETURNING id"
    return int(model.value(query, kind, dialect, rows))


def save_entries(
    model: Database, dialect: str, entries: Iterable[Entry], listed: Collection[Entry]
) -> None:
    """Save one label for each entry, without its judge's name and its source, which may be one.

    The `listed` ones stay marked as a word list's, since those must not teach the judge.
    """
    word_lists = nameless_import(model, "words", dialect, len(listed)) if listed else None
    for is_listed, own in groupby(entries, listed.__contains__):
        pairs = (replace(entry, judge="", source="").pair for entry in own)
        labels.save_labels(model, dialect, pairs, word_lists if is_listed else None)


def write_frozen(model: Database, target: Source | None, inputs: Iterable[Source | None]) -> None:
    model.rows("INSERT INTO meta VALUES ('frozen', ?)", _SHAREABLE)
    with open_output(target, inputs=inputs, binary=True) as file:
        file.write(model.serialised())
