"""The state that all parts of a `Workspace` share: its database, its dialects and their models."""

from pathlib import Path

from isogloss.dictionary.review.review import Reviews
from isogloss.formats import Source
from isogloss.runtime.errors import IsoglossError
from isogloss.store import Database, candidates, source_files
from isogloss.store.catalogue import Catalogue, Named
from isogloss.translate.models import Models


class Base:
    def __init__(
        self, database: Database, language: str | None, answers: Database | None = None
    ) -> None:
        self._database, self._answers = database, answers or database
        try:
            self._catalogue = Catalogue(database, language)
            self._models = Models(database, self._catalogue)
            self._reviews = Reviews(database, self._catalogue, self._models)
        except IsoglossError:
            database.close()
            raise

    @property
    def language(self) -> str:
        """The code of the standard language.

        >>> workspace.language
        'de'
        """
        return self._catalogue.language

    @property
    def has_language(self) -> bool:
        """False only for a new workspace whose standard nobody has named yet.

        >>> workspace.has_language
        True
        """
        return self._catalogue.has_language

    @property
    def path(self) -> Path | None:
        """The SQLite file, or None for a workspace in memory.

        >>> workspace.path.as_posix()
        'bavarian/isogloss.sqlite'
        """
        return self._database.path

    @property
    def frozen(self) -> bool:
        """Whether this is a frozen model, which can be read but not changed.

        >>> workspace.frozen
        False
        """
        return self._database.frozen

    def protect(self, target: Source | None) -> None:
        """Refuse an output that would replace someone's work.

        That is a file that this workspace was made from, a sheet with answers, or a model.

        >>> workspace.protect("new.tsv")
        >>> workspace.protect("examples/bar.txt")
        Traceback (most recent call last):
        isogloss.runtime.errors.IsoglossError: examples/bar.txt: This is a file that the ...
        """
        source_files.protect(self._database, target)

    def _mined(self, dialect: str | None) -> Named:
        named = self._catalogue.existing(dialect)
        if not candidates.has_candidates(self._database, named.name):
            raise IsoglossError(f'"{named.name}" has no candidates.', 'Run "isogloss mine" first.')
        return named
