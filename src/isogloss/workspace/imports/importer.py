"""Adding files to a workspace.

All files of one call are read and checked first, and then written in a single transaction, so a bad
file leaves the workspace as it was. A dialect is stored under the name that the workspace already
has for it, however the file spells it.
"""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from typing import Literal

from isogloss.dialects.builtin import builtins_of
from isogloss.dictionary.review.actions import reviewer_name
from isogloss.dictionary.teach.sheets import is_sheet, read_sheet
from isogloss.formats import Source, WordList, read_word_pairs
from isogloss.formats.headers import Choices
from isogloss.formats.pair_tables import read_pair_tables
from isogloss.formats.pairs import sentence_pairs, word_file
from isogloss.formats.parallel_utterances import holds_utterances, read_parallel_utterances
from isogloss.formats.sentence_files import Item, Part, SentenceFile, Skip
from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.streams import file_name
from isogloss.formats.table import Columns
from isogloss.formats.transcripts import read_transcripts
from isogloss.formats.variety_names import dialect_key, same_dialect, usual_name
from isogloss.formats.verdicts import NO_COLUMN
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.store import Database, imports, reviews, sentences, source_files, varieties
from isogloss.store.catalogue import Catalogue, Named
from isogloss.store.imports import Import
from isogloss.workspace.imports import column_checks, word_lists
from isogloss.workspace.imports.transcript_figures import Figures, mean_figures
from isogloss.workspace.imports.word_lists import Added

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Reading:
    """What a caller says about the files."""

    dialect: str | None
    like: str | None = None
    standard_column: str | None = None
    dialect_column: str | None = None
    encoding: str | None = None
    label_column: str | None = None
    sheet: str | None = None

    def choices(self, language: str) -> Choices:
        columns = self.standard_column, self.dialect_column
        return Choices(
            language, self.dialect, *columns, self.encoding, self.label_column, self.sheet
        )


@dataclass(frozen=True, slots=True)
class AddedPart:
    """What one file gave one dialect."""

    dialect: str
    kept: int
    #: Rows that repeated an earlier row of the file.
    merged: int
    #: How many of those kept the workspace had from other files. They count once.
    known: int
    #: How many of those kept now stand both among the pairs to learn from and the tuning pairs.
    in_both: int
    #: Line numbers, by reason.
    skipped: dict[Skip, list[int]]
    noise_marks: int
    #: Only for transcripts.
    figures: Figures | None


@dataclass(frozen=True, slots=True)
class AddedSentences:
    record: Import
    #: False where the workspace had this content already, and nothing was added.
    new: bool
    dialects: list[AddedPart]
    #: The lines that belong to none of these dialects, by reason.
    skipped: dict[Skip, list[int]]
    columns: Columns = field(default_factory=Columns)


def read_words(file: Source, language: str, how: Reading) -> WordList:
    """The pairs that a judge is to label, whatever other columns say of them."""
    return read_word_pairs(
        file,
        language=language,
        dialect=how.dialect,
        standard_column=how.standard_column,
        dialect_column=how.dialect_column,
        encoding=how.encoding,
        label_column=NO_COLUMN,
    )


class Adding:
    """One call that adds files."""

    def __init__(self, database: Database, catalogue: Catalogue, how: Reading) -> None:
        self._database, self._catalogue, self._how = database, catalogue, how
        self._language = catalogue.language
        self._stored = list(varieties.dialects(database))
        self._from_files: dict[str, Named] = {}
        self._given = None if how.dialect is None else self._named_by_caller(how.dialect)

    def words(
        self, kind: Literal["words", "labels"], files: Sequence[Source], reviewer: str | None = None
    ) -> list[Added]:
        choices, read = self._how.choices(self._language), []
        tables = read_pair_tables(files, choices)
        filled = [
            (own, self._named(None, own.source), *read_sheet(own))
            for own in tables
            if is_sheet(own)
        ]
        for table in filterfalse(is_sheet, tables):
            file = word_file(table, choices)
            file = word_lists.entries(file, self._language, labelled=kind == "labels")
            for words in file.lists.values():
                column_checks.check_words(words.pairs, self._language, file.source)
            read.append((file, {self._named(d, file.source): w for d, w in file.lists.items()}))
        results = []
        with self._database.transaction():
            source_files.remember(self._database, source_files.digests(files))
            for file, lists in read:
                for named in (named for named, words in lists.items() if words.pairs):
                    self._catalogue.save(named, quiet=self._given is None)
                own = {
                    named.name: word_lists.with_corrections(self._database, words)
                    for named, words in lists.items()
                }
                if reviewer is not None:
                    who = reviews.save_name(self._database, reviewer_name(self._database, reviewer))
                    own = {name: word_lists.signed(words, who) for name, words in own.items()}
                results.append(word_lists.save_import(self._database, kind, file, own))
            for table, named, answers, unanswered in filled:
                self._catalogue.save(named, quiet=self._given is None)
                dialect = self._language, named.name
                added = word_lists.save_sheet(self._database, *dialect, table, answers, reviewer)
                results.insert(tables.index(table), replace(added, unlabelled=len(unanswered)))
        return results

    def pairs(self, files: Sequence[Source], *, tuning: bool) -> list[AddedSentences]:
        database, how = self._database, self._how

        def save(name: str, part: Part[SentencePair], import_id: int | None) -> AddedPart:
            known, in_both = (
                len(set(sentences.pairs(database, name, tuning=role)).intersection(part.items))
                for role in (tuning, not tuning)
            )
            if import_id is not None:
                sentences.save_pairs(database, name, part.items, import_id, tuning=tuning)
            kept = len(part.items)
            return AddedPart(name, kept, part.merged, known, in_both, part.skipped, 0, None)

        kind = "tuning" if tuning else "pairs"
        if (standard := _standard_utterances(files, how)) is not None:
            split = "dev" if tuning else "train"
            file = read_parallel_utterances(standard, files[1], split=split, encoding=how.encoding)
            return self._add(kind, files, [file], _check_parallel_files, save)
        choices = how.choices(self._language)
        read = [
            sentence_pairs(table, choices, tuning=tuning)
            for table in read_pair_tables(files, choices)
        ]
        check = column_checks.check_pairs if len(read) == len(files) else _check_parallel_files
        return self._add(kind, files, read, check, save)

    def transcripts(self, files: Sequence[Source]) -> list[AddedSentences]:
        database, how = self._database, self._how

        def read(file: Source) -> SentenceFile[str]:
            return read_transcripts(
                file,
                language=self._language,
                dialect=how.dialect,
                dialect_column=how.dialect_column,
                encoding=how.encoding,
            )

        def save(name: str, part: Part[str], import_id: int | None) -> AddedPart:
            texts = part.items
            known = len(set(sentences.transcripts(database, name)).intersection(texts))
            if import_id is not None:
                sentences.save_transcripts(database, name, texts, import_id)
            figures = mean_figures(texts) if texts else None
            return AddedPart(
                name, len(texts), part.merged, known, 0, part.skipped, part.noise_marks, figures
            )

        return self._add(
            "transcripts", files, map(read, files), column_checks.check_transcripts, save
        )

    def _add(
        self,
        kind: str,
        sources: Sequence[Source],
        read: Iterable[SentenceFile[Item]],
        check: Callable[[Part[Item], str, Source], None],
        save: Callable[[str, Part[Item], int | None], AddedPart],
    ) -> list[AddedSentences]:
        files = []
        for file in read:
            for part in file.parts:
                check(part, self._language, file.source)
            files.append((file, [(self._named(p.dialect, file.source), p) for p in file.parts]))
        results = []
        with self._database.transaction():
            source_files.remember(self._database, source_files.digests(sources))
            for file, parts in files:
                filled = [named for named, part in parts if part.items]
                for named in filled:
                    self._catalogue.save(named, quiet=self._given is None)
                record, new = imports.register(
                    self._database,
                    kind,
                    ", ".join(sorted(named.name for named in filled)),
                    file_name(file.source),
                    [(named.name, item) for named, part in parts for item in part.items],
                )
                added = [save(n.name, part, record.id if new else None) for n, part in parts]
                results.append(AddedSentences(record, new, added, file.skipped, file.columns))
        return results

    def _named_by_caller(self, name: str) -> Named:
        named = self._catalogue.any(name, like=self._how.like)
        # With `like`, the caller sets up a dialect of their own.
        if named.name in self._stored or self._how.like is not None:
            return named
        if same := same_dialect(name, self._stored):
            _log.warning('Adding to "%s", which is another name for "%s".', same, name)
            return self._catalogue.any(same)
        return named

    def _named(self, spelling: str | None, source: Source) -> Named:
        if self._given:
            return self._given
        if spelling is None:
            if len(self._stored) == 1:
                return self._catalogue.any(self._stored[0], like=self._how.like)
            raise IsoglossError(
                "The file does not say which dialect it holds.",
                "Name it with --dialect."
                + (f" The workspace has {quoted(self._stored)}." if self._stored else ""),
                file=source,
            )
        if (key := dialect_key(spelling)) not in self._from_files:
            builtins = builtins_of(self._language)
            name = same_dialect(spelling, [*self._stored, *builtins]) or usual_name(spelling)
            try:
                self._from_files[key] = self._catalogue.any(name, like=self._how.like)
            except IsoglossError as error:
                raise IsoglossError(error.cause, error.fix, file=source) from None
        return self._from_files[key]


def _standard_utterances(files: Sequence[Source], how: Reading) -> Source | None:
    """The first of two parallel files of utterances; None for tables."""
    found = (
        [] if how.standard_column or how.dialect_column else list(filter(holds_utterances, files))
    )
    if found and not len(found) == len(files) == 2:
        raise IsoglossError(
            "This file holds utterances, which give pairs only together with their translation.",
            "Name exactly two such files: the standard's, then the dialect's.",
            file=found[0],
        )
    return found[0] if found else None


def _check_parallel_files(part: Part[SentencePair], language: str, source: Source) -> None:
    fix = f'Name the file in standard "{language}" first, and then the dialect\'s.'
    if all(pair.standard == pair.dialect for pair in part.items):
        raise IsoglossError("Both files have the same sentences.", fix, file=source)
    try:
        column_checks.check_pairs(part, language, source)
    except IsoglossError:
        # Its messages speak of columns and their flags.
        cause = "The two files seem to be swapped, or one is in another script."
        raise IsoglossError(cause, fix, file=source) from None
