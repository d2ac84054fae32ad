"""add, remove, status, models."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from isogloss.cli import flags
from isogloss.cli.flags import open_workspace
from isogloss.cli.terminal import say, show, show_json, show_table
from isogloss.runtime.errors import counted

if TYPE_CHECKING:
    from isogloss.store.corpora import Corpus
    from isogloss.workspace.imports.importer import AddedSentences
    from isogloss.workspace.imports.word_lists import Added

app = Typer()
add = Typer(help="Add your own data to a workspace.", no_args_is_help=True)
models = Typer(help="Manage spaCy's models.", no_args_is_help=True)

Tables = Annotated[
    list[str], Argument(metavar="FILE...", help="CSV, TSV, xlsx, JSON, TMX, PO or lines of a = b.")
]
FileDialect = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The dialect. Without it, a district column or the columns' names say which.",
    ),
]
LabelColumn = Annotated[
    str | None,
    Option(metavar="NAME", help='The column that says whether a pair is right, or "none".'),
]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet.")]


@add.command("words")
def add_words(
    files: Tables,
    folder: flags.Folder,
    dialect: FileDialect = None,
    language: flags.Language = None,
    like: flags.Like = None,
    standard_column: flags.StandardColumn = None,
    dialect_column: flags.DialectColumn = None,
    label_column: LabelColumn = None,
    sheet: Sheet = None,
    encoding: flags.Encoding = None,
) -> None:
    """Add word pairs, with optional meaning, place and source; or a sheet from "teach"."""
    with open_workspace(folder, language) as workspace:
        added = workspace.add_words(
            *files,
            dialect=dialect,
            like=like,
            standard_column=standard_column,
            dialect_column=dialect_column,
            label_column=label_column,
            sheet=sheet,
            encoding=encoding,
        )
    _report(files, added)


@add.command("labels")
def add_labels(
    files: Tables,
    folder: flags.Folder,
    dialect: FileDialect = None,
    reviewer: Annotated[
        str | None, Option(metavar="NAME", help="Count the labels as this person's votes.")
    ] = None,
    language: flags.Language = None,
    like: flags.Like = None,
    standard_column: flags.StandardColumn = None,
    dialect_column: flags.DialectColumn = None,
    label_column: LabelColumn = None,
    sheet: Sheet = None,
    encoding: flags.Encoding = None,
) -> None:
    """Add pairs labelled yes, inflected or no."""
    with open_workspace(folder, language) as workspace:
        added = workspace.add_labels(
            *files,
            dialect=dialect,
            reviewer=reviewer,
            like=like,
            standard_column=standard_column,
            dialect_column=dialect_column,
            label_column=label_column,
            sheet=sheet,
            encoding=encoding,
        )
    _report(files, added)


@add.command("pairs")
def add_pairs(
    files: Tables,
    folder: flags.Folder,
    dialect: FileDialect = None,
    language: flags.Language = None,
    like: flags.Like = None,
    tuning: Annotated[
        bool, Option("--tuning", help="Only tune the engine's weights on these; learn nothing.")
    ] = False,
    standard_column: flags.StandardColumn = None,
    dialect_column: flags.DialectColumn = None,
    label_column: LabelColumn = None,
    sheet: Sheet = None,
    encoding: flags.Encoding = None,
) -> None:
    """Add sentences in the standard, each with its translation into a dialect.

    Give tables, or two parallel files of text or utterances: the standard's, then the dialect's.
    """
    with open_workspace(folder, language) as workspace:
        added = workspace.add_pairs(
            *files,
            dialect=dialect,
            like=like,
            tuning=tuning,
            standard_column=standard_column,
            dialect_column=dialect_column,
            label_column=label_column,
            sheet=sheet,
            encoding=encoding,
        )
    _report(files, added)


@add.command("transcripts")
def add_transcripts(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE...",
            help="A table, text with one transcript a line, a WhatsApp export, SRT, WebVTT, "
            "SubStation, TextGrid, ELAN, Word or HTML.",
        ),
    ],
    folder: flags.Folder,
    dialect: FileDialect = None,
    language: flags.Language = None,
    like: flags.Like = None,
    dialect_column: Annotated[
        str | None, Option(metavar="NAME", help="The column with the transcripts.")
    ] = None,
    encoding: flags.Encoding = None,
) -> None:
    """Add dialect text that has no translation. Noise marks are removed."""
    with open_workspace(folder, language) as workspace:
        added = workspace.add_transcripts(
            *files, dialect=dialect, like=like, dialect_column=dialect_column, encoding=encoding
        )
    _report(files, added)


@app.command()
def remove(
    which: Annotated[
        str, Argument(metavar="IMPORT", help='Its number in "status", or its file\'s name.')
    ],
    folder: flags.Folder,
) -> None:
    """Take back one import."""
    with open_workspace(folder) as workspace:
        record = workspace.remove(which)
    say(f"Removed import {record.id}: {counted(record.rows, 'row')} of {record.name}.")


@app.command()
def status(folder: flags.Folder, json: flags.Json = False) -> None:
    """Show what a workspace holds."""
    with open_workspace(folder) as workspace:
        held = workspace.status()
    if json:
        show_json(held)
        return
    show(f"Standard language: {held.language}", f"  corpus: {_corpus(held.corpus)}")
    for dialect in held.dialects:
        like = f" (starts from the built-in {dialect.like})" if dialect.like else ""
        labels = ", ".join(f"{count:,} by a {judge}" for judge, count in dialect.labels.items())
        show(
            f"Dialect: {dialect.name}{like}",
            f"  corpus: {_corpus(dialect.corpus)}",
            f"  candidates: {dialect.candidates:,} for {counted(dialect.lemmas, 'lemma')}",
            f"  labels: {labels}",
            f"  dictionary: {counted(dialect.entries, 'entry', 'entries')}",
            f"  sentence pairs: {dialect.pairs:,}, and {dialect.tuning_pairs:,} for tuning",
            f"  transcripts: {dialect.transcripts:,}",
            f"  answers: {dialect.answers:,}",
        )
    show(f"Format version: {held.format_version}")
    if held.imports:
        show("")
        show_table(
            ("import", "kind", "dialect", "file", "rows", "added (UTC)"),
            [
                (str(i.id), i.kind, _dialects(i.dialect), i.name, i.rows, i.added)
                for i in held.imports
            ],
        )


@models.command()
def install(language: Annotated[str, Argument(help='Its code, such as "de".')]) -> None:
    """Install a language's model, for lemmas and word classes."""
    from isogloss.languages.model_installer import install_model
    from isogloss.languages.standard import check_language

    say(f"The model is in {install_model(check_language(language))}.")


def _corpus(corpus: "Corpus | None") -> str:
    return f"{corpus.name}, {counted(corpus.words, 'word')}" if corpus else "none"


def _dialects(names: str) -> str:
    count = names.count(",") + 1
    return names if count <= 3 else f"{count} dialects"


def _report(files: list[str], results: Sequence["Added | AddedSentences"]) -> None:
    from isogloss.workspace.imports.reports import report

    # Two parallel files are one import, under the second one's name.
    for file, added in zip(files[-len(results) :], results, strict=True):
        for line in report(file, added):
            say(line)
