"""The slow work behind the page Data, done in the process of a `JobQueue`."""

import json
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from isogloss.languages.names import english_name
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import QUESTIONS
from isogloss.runtime.progress import Advance, showing_progress
from isogloss.store.imports import Import
from isogloss.workspace import Workspace
from isogloss.workspace.imports.reports import report

_SHOWN_ROWS = 5


@dataclass(frozen=True, slots=True)
class Read:
    record: Import
    #: What the command would have said.
    report: list[str]
    #: The first rows: the dialect's side, and the standard's where there is one.
    rows: list[list[str]]


@dataclass(frozen=True, slots=True)
class Mining:
    #: Both are None where the dialect has a corpus from "isogloss mine", which stays as it is.
    candidates: int | None
    entries: int | None
    #: A built-in dialect that the text reads like, with its English name.
    fitting: str | None
    fitting_name: str | None


class DataJobs:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def upload(self, dialect: str, kind: str, file: Path, **how: Any) -> Read:
        workspace, warnings = self._workspace, BufferingHandler(1_000)

        def without_folder(text: object) -> str:
            return str(text).replace(f"{file.parent}{os.sep}", "")

        ways: dict[str, Callable[..., Any]] = {
            "text": partial(workspace.add_transcripts, dialect_column=how["dialect_column"]),
            "words": partial(workspace.add_words, **how),
            "pairs": partial(workspace.add_pairs, **how),
        }
        logging.getLogger("isogloss").addHandler(warnings)
        try:
            [added] = ways[kind](file, dialect=dialect)
        except IsoglossError as error:
            raise IsoglossError(without_folder(error)) from None
        finally:
            logging.getLogger("isogloss").removeHandler(warnings)
        said = [without_folder(own.getMessage()) for own in warnings.buffer]
        rows = workspace.first_rows(added.record.id, _SHOWN_ROWS)
        return Read(added.record, [*report(file.name, added), *said], rows)

    def mine(self, dialect: str, progress: Path) -> Mining:
        workspace, candidates, entries = self._workspace, None, None
        with showing_progress(partial(_written_to, progress)):
            if mined := workspace.mine_transcripts(dialect):
                if candidates := mined.candidates:
                    workspace.judge(dialect)
                entries = len(workspace.dictionary(dialect))
            fitting = workspace.fitting_builtin(dialect)
        return Mining(candidates, entries, fitting, fitting and english_name("dialects", fitting))

    def download(self, dialect: str, format: str, file: Path) -> None:
        if format == "questions":
            self._workspace.teach(dialect).write_sheet(file, QUESTIONS)
        else:
            self._workspace.export(dialect, file, format=format)


@contextmanager
def _written_to(file: Path, description: str, total: int | None) -> Iterator[Advance]:
    """Keep a step's progress in a file, where the server's process can read it."""
    done = 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        draft = file.with_suffix(".new")
        draft.write_text(json.dumps([description, done, total]), "utf-8")
        draft.replace(file)

    advance(0)
    yield advance
