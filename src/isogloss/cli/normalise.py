"""The commands `normalise`, `detect`, `dialects` and `pack`."""

import os
from typing import Annotated, Any

from typer import Argument, Option, Typer

import isogloss
from isogloss.cli import flags
from isogloss.cli.terminal import say, show, show_table, to_json
from isogloss.cli.translator_options import Keep, kept
from isogloss.runtime.options import MOST_WORKERS

app = Typer()

File = Annotated[str, Argument(help="Plain text or a table; by default standard input.")]
Column = Annotated[
    str | None, Option(metavar="NAME", help="Read this column of a table, and add the result.")
]


@app.command()
def normalise(
    file: File = "-",
    language: flags.Standard = None,
    dialect: Annotated[
        str | None, Option(metavar="NAME", help="By default, each line's is detected.")
    ] = None,
    folder: flags.MaybeFolder = None,
    column: Column = None,
    keep: Keep = None,
    output: flags.Output = None,
    force: flags.Force = False,
    encoding: flags.Encoding = None,
    workers: Annotated[
        int | None,
        Option(min=1, max=MOST_WORKERS, metavar="N", help="For a large file. Default: all cores."),
    ] = None,
) -> None:
    """Rewrite dialect as the standard, and leave all other text as it is.

    One line is written for each line that is read; with --column, the table with one more column.
    """
    flags.check_text_file(file, keep=keep)
    flags.guard(output, folder, file, keep, force=force)
    isogloss.normalise_file(
        *(file, output, language),
        column=column,
        dialect=dialect,
        workspace=folder,
        keep=kept(keep),
        workers=workers,
        encoding=encoding,
        force=True,
    )


@app.command()
def detect(
    file: File = "-",
    language: flags.Standard = None,
    folder: flags.MaybeFolder = None,
    column: Column = None,
    summary: Annotated[
        bool, Option("--summary", help="Print how much of the file is in each variety.")
    ] = False,
    output: flags.Output = None,
    force: flags.Force = False,
    encoding: flags.Encoding = None,
    json: Annotated[bool, Option("--json", help="Print the summary as JSON.")] = False,
) -> None:
    """Name each line's variety: a dialect, the standard, or "other", with a confidence.

    With --column, the table gets two more columns. With --summary, these results are written only
    if -o names a file for them.
    """
    flags.check_text_file(file)
    flags.guard(output, folder, file, force=force)
    target = output or (os.devnull if summary or json else None)
    counts = isogloss.detect_file(
        file, target, language, column=column, workspace=folder, encoding=encoding, force=True
    )
    rows = [(name, count, count / counts.total()) for name, count in counts.most_common()]
    if json:
        show(to_json([dict(zip(("name", "texts", "share"), row, strict=True)) for row in rows]))
    elif summary:
        show_table(["Variety", "Texts", "Share"], [(*row[:2], f"{row[2]:.1%}") for row in rows])


@app.command()
def dialects(
    language: Annotated[str | None, Option(metavar="CODE", help="Only this standard's.")] = None,
    json: flags.Json = False,
) -> None:
    """List the built-in dialects, with their quality and their sources."""
    found = isogloss.builtin_dialects(language)
    if json:
        show(to_json(found))
        return

    def scores(quality: Any) -> str:
        return f"{quality['chrf']:.1f} ({quality['copying']:.1f})" if quality else ""

    show_table(
        ["Name", "Standard", "In English", "To standard", "To dialect", "Licence", "Own name"],
        [
            (
                *(own.name, own.language, own.english_name),
                *(scores(own.quality.get(way)) for way in ("to_standard", "to_dialect")),
                *(own.licence, own.own_name),
            )
            for own in found
        ],
    )
    show("\nThe figures are chrF on each one's test set, with that of copying in brackets.")
    users: dict[str, list[str]] = {}
    for own in found:
        for source in filter(lambda source: source.name, own.sources):
            users.setdefault(f"{source.name} ({source.licence})", []).append(own.name)
    show("\nSources", *(f"  {', '.join(names)}: {source}" for source, names in users.items()))


@app.command()
def pack(
    folders: Annotated[list[str], Argument(help="Folders LANGUAGE/dialects/NAME.")],
    data: Annotated[
        str | None, Option(metavar="DIR", help="Where the files are. Default: in each folder.")
    ] = None,
) -> None:
    """Build a built-in dialect from the files that its dialect.toml names."""
    for folder in folders:
        file = isogloss.pack_dialect(folder, data)
        say(f"Wrote {file}, {file.stat().st_size / 1e6:.1f} MB.")
