"""What every export is made from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from isogloss.formats import Source
from isogloss.runtime.errors import IsoglossError
from isogloss.store import Database, labels
from isogloss.store.labels import Entry


@dataclass(frozen=True)
class Material:
    database: Database
    #: The standard's code, and the dialect's name in the workspace.
    language: str
    dialect: str
    accepted: Sequence[Entry]
    #: Whether the export may quote the corpus, and whether it may name judges and files.
    contexts: bool = False
    names: bool = False
    #: Whether synonyms lead from the dialect to the standard.
    to_standard: bool = False

    @cached_property
    def entries(self) -> Sequence[Entry]:
        """The accepted entries, by lemma. It is an error if nothing was ever labelled."""
        if not self.accepted and not labels.has_labels(self.database, self.dialect):
            raise IsoglossError(
                f'No pair of "{self.dialect}" has a label yet, so there is no dictionary.',
                'Run "isogloss judge" after "isogloss mine", or add a word list.',
            )
        return self.accepted if self.names else [replace(e, judge="") for e in self.accepted]

    @property
    def inputs(self) -> list[Source | None]:
        """The files that an export must not replace."""
        return [self.database.path]
