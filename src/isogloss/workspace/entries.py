"""Reading and exporting the dictionary."""

from isogloss.dictionary.entries import dictionary_of, look_up
from isogloss.dictionary.explorer import Explorer
from isogloss.dictionary.similar import similar_entries
from isogloss.dictionary.unmatched import Unmatched, find_unmatched
from isogloss.formats import Source
from isogloss.runtime.options import MIN_CONFIDENCE, within
from isogloss.store import varieties
from isogloss.store.labels import Entry
from isogloss.workspace.base import Base


class DictionaryMethods(Base):
    def dictionary(
        self, dialect: str | None = None, *, min_confidence: float = MIN_CONFIDENCE
    ) -> list[Entry]:
        """The accepted entries, sorted by lemma and without their contexts.

        >>> ("Zeitung", "Zeidung") in [(e.lemma, e.variant) for e in workspace.dictionary("bar")]
        True
        """
        return dictionary_of(self._database, self._catalogue.existing(dialect).name, min_confidence)

    def lookup(
        self, word: str, dialect: str | None = None, *, min_confidence: float = MIN_CONFIDENCE
    ) -> list[Entry]:
        """The accepted entries for a standard or a dialect word, in one dialect or in all.

        >>> entry = workspace.lookup("Zeidung")[0]
        >>> entry.lemma, entry.label.value, entry.judged_by
        ('Zeitung', 'yes', 'model')
        """
        name = None if dialect is None else self._catalogue.existing(dialect).name
        return look_up(self._database, name, word, min_confidence)

    def similar(
        self, word: str, dialect: str | None = None, *, min_confidence: float = MIN_CONFIDENCE
    ) -> list[Entry]:
        """The accepted entries of words that are spelt much like this one, likeliest first.

        The word's own entries are not among them: `lookup` gives those. No model is fitted.

        >>> workspace.lookup("Zeidong"), workspace.similar("Zeidong")[0].lemma
        ([], 'Zeitung')
        """
        database = self._database
        names = (
            [self._catalogue.existing(dialect).name] if dialect else varieties.dialects(database)
        )
        return [e for name in names for e in similar_entries(database, name, word, min_confidence)]

    def explore(self, dialect: str | None = None) -> Explorer:
        """An `Explorer` of the dialect, which gives what the workbench's pages show.

        >>> workspace.explore("bar").completions("Zeitu")
        ['Zeitung']
        """
        named = self._catalogue.existing(dialect)
        return Explorer(self._database, named.name, lambda: self._models.dialect(named))

    def export(
        self,
        dialect: str | None,
        target: Source | None,
        *,
        format: str | None = None,
        min_confidence: float = MIN_CONFIDENCE,
        contexts: bool = False,
        names: bool = False,
        to_standard: bool = False,
        force: bool = False,
    ) -> int:
        """Write the dictionary, by default as `target`'s extension says, and return its size.

        The site, TEI, LIFT and CLDF quote the corpus only with `contexts`. They and TMX name judges
        and files only with `names`. The tables and JSON lines always have their field `judge`. The
        format "model" freezes the dialect's translator instead, and returns the number of its
        pairs. Synonyms lead from the standard to the dialect, or with `to_standard` the other way.
        A built-in dialect gives them with no data.

        >>> workspace.export("bar", "dictionary.csv") == len(workspace.dictionary("bar"))
        True
        """
        from isogloss.dictionary.export.formats import export

        return export(
            self._database,
            self._catalogue,
            self._models,
            dialect,
            target,
            format=format,
            min_confidence=min_confidence,
            contexts=contexts,
            names=names,
            to_standard=to_standard,
            force=force,
        )

    def unmatched(
        self, dialect: str | None = None, *, limit: int = 50, min_confidence: float = MIN_CONFIDENCE
    ) -> list[Unmatched]:
        """The most frequent dialect words that are not standard and have no accepted lemma.

        >>> words = workspace.unmatched("bar", limit=3)
        >>> [workspace.lookup(found.word) for found in words]
        [[], [], []]
        """
        within("--limit", limit, 1)
        within("--min-confidence", min_confidence, 0, 1)
        model = self._models.dialect(self._mined(dialect))
        return find_unmatched(self._database, model, limit, min_confidence)
