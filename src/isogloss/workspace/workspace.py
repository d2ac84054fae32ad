"""The class `Workspace`, with the methods that open and close one.

Its other methods stand in the modules beside this one, grouped by subject. Each of them finds the
dialect that the caller means and hands over to the package that does the work.
"""

from collections.abc import Iterable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Self

from isogloss.dialects.builtin import builtin_named, builtin_names, no_builtin_error
from isogloss.dictionary.review import Review
from isogloss.dictionary.teach.teaching import Teaching
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.runtime.options import AUTO
from isogloss.store import FILE_NAME, Database, labels, varieties
from isogloss.stress.ratings import Ratings
from isogloss.translate import Translator
from isogloss.workspace.data import DataMethods
from isogloss.workspace.entries import DictionaryMethods
from isogloss.workspace.judges import JudgingMethods
from isogloss.workspace.status import Status, status_of
from isogloss.workspace.translators import TranslatingMethods


class Workspace(DataMethods, JudgingMethods, DictionaryMethods, TranslatingMethods):
    """One standard language and any number of its dialects.

    Where `dialect` may be None, it then means the workspace's only dialect.

    >>> with isogloss.Workspace.open("mine", language="de") as mine:
    ...     _ = mine.add_words("examples/words.tsv", dialect="bar")
    ...     [entry.variant for entry in mine.lookup("Vater")]
    ['Voda']
    """

    @classmethod
    def open(cls, folder: str | PathLike[str], *, language: str | None = None) -> Self:
        """Open a workspace, or a frozen model's file.

        With `language`, a missing workspace is made by the first write.

        >>> with isogloss.Workspace.open("bavarian") as opened:
        ...     opened.language
        'de'
        """
        path = Path(folder)
        if path.name == FILE_NAME and path.is_file():
            path = path.parent
        if path.exists() and not path.is_dir():
            return cls(Database(path, frozen=True), language)
        if language is None and not (path / FILE_NAME).exists():
            raise IsoglossError(
                "There is no workspace here.",
                'Check the name. To start one, run "mine" or "add" with --language.',
                file=path,
            )
        return cls(Database(path / FILE_NAME), language)

    @classmethod
    def temporary(cls, language: str) -> Self:
        """Make a workspace in memory, which is gone when it is closed.

        >>> with isogloss.Workspace.temporary("de") as empty:
        ...     empty.dialects()
        []
        """
        return cls(Database(None), language)

    def draft(
        self, dialect: str | None, *, without: Iterable[str] = (), answers: Path | None = None
    ) -> tuple[Self, str]:
        """Return a copy in memory for experiments, and the name of the dialect, which may be new.

        The copy lacks the labels of the lemmas in `without`. It caches an LLM's answers in the file
        `answers`, or else in this workspace.

        >>> copy, name = workspace.draft("bar", without=["Zeitung"])
        >>> name, copy.lookup("Zeitung")
        ('bar', [])
        >>> copy.close()
        """
        catalogue = self._catalogue
        is_new = dialect is not None and not varieties.dialects(self._database)
        named = catalogue.any(dialect or "") if is_new else catalogue.existing(dialect)
        copy = self._database.copy()
        varieties.save_dialect(copy, self.language, named.name, named.like)
        labels.forget_lemmas(copy, named.name, without)
        cache = Database(answers or (None if self._database.frozen else self.path))
        return type(self)(copy, self.language, cache), named.name

    def create(self) -> None:
        """Make a new workspace's file now, and not with the first write.

        >>> with isogloss.Workspace.open("new", language="de") as new:
        ...     new.create()
        >>> new.path.exists()
        True
        """
        with self._database.transaction():
            varieties.save_language(self._database, self.language)

    def close(self) -> None:
        """Close the file. Nothing needs saving, since each write is already on disk.

        >>> opened = isogloss.Workspace.open("bavarian")
        >>> opened.close()
        """
        self._database.close()
        self._answers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def dialects(self) -> list[str]:
        """The names of the dialects that have data here, in alphabetical order.

        >>> workspace.dialects()
        ['bar']
        """
        return list(varieties.dialects(self._database))

    def is_standard(self, name: str) -> bool:
        """Whether this names the standard language, and not a dialect.

        >>> workspace.is_standard("de"), workspace.is_standard("bar")
        (True, False)
        """
        return self._catalogue.is_standard(name)

    def status(self) -> Status:
        """Count what the workspace holds for each dialect, and list its imports.

        >>> [(dialect.name, dialect.corpus.name) for dialect in workspace.status().dialects]
        [('bar', 'bar.txt')]
        """
        return status_of(self._database, self.language)

    def review(self, dialect: str | None = None) -> Review:
        """The review of a dialect's candidates by people. Each call gives the same object.

        >>> workspace.review("bar").decide("Anna", "Zeitung", "Zeidung", "yes").kind
        'decide'
        """
        return self._reviews.of(dialect)

    def teach(self, dialect: str | None = None) -> Teaching:
        """The questions that a speaker should answer about the dialect's text, and their answers.

        >>> len(workspace.teach("bar").lesson().questions) > 100
        True
        """
        named, models = self._catalogue.existing(dialect), self._models
        if named.name not in varieties.dialects(self._database):
            fix = 'Give some text to "isogloss mine" or "isogloss add transcripts".'
            raise IsoglossError(
                f'This workspace holds nothing of "{named.name}" to ask about.', fix
            )
        return Teaching(
            *(self._database, self.language, named.name),
            partial(models.translator, named, to_standard=True),
            partial(models.raw_text, named.name),
        )

    def ratings(self) -> Ratings:
        """The sample of perturbed sentences, and what speakers said of them.

        >>> workspace.ratings().summary().sentences
        0
        """
        return Ratings(self._database, self.language)


def open_workspace(
    folder: str | PathLike[str] | None, language: str | None = None, *dialects: str | None
) -> Workspace:
    """Open the workspace in `folder`, which must exist.

    With no folder, make an empty one for `language`, or else for the language of the first built-in
    dialect among `dialects`.
    """
    if folder is not None:
        if language is not None:
            # With a language, opening would start a workspace where there is none.
            Workspace.open(folder).close()
        return Workspace.open(folder, language=language)
    given = [name for name in dialects if name not in (None, AUTO)]
    codes = (builtin_names()[own] for name in given if (own := builtin_named(name or "")))
    if language := language or next(codes, None):
        # It caches an LLM's answers, of which a long input brings any number.
        return Workspace(Database(None, spills=True), language)
    if given:
        raise no_builtin_error(f"There is no built-in dialect among {quoted(map(str, given))}.")
    raise IsoglossError(
        "No language is named.",
        f"Name the standard with --language: {quoted(dict.fromkeys(builtin_names().values()))}.",
    )


def translator(
    source: str,
    target: str,
    *,
    keep: Iterable[str] = (),
    like: str | None = None,
    style: Iterable[str] = (),
) -> Translator:
    """Make a translator for a built-in dialect, which needs no workspace.

    >>> isogloss.translator("bar", "de").translate("I hob koa Zeit").text
    'Ich habe keine Zeit'
    """
    with open_workspace(None, None, like, source, target) as workspace:
        return workspace.translator(source, target, keep=keep, like=like, style=style)
