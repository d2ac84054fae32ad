"""The commands under `data`, which list and fetch the public data sets."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import isogloss
from isogloss.cli import flags
from isogloss.cli.terminal import say, show, show_json
from isogloss.runtime.errors import counted

app = Typer(help="Download the public data sets.", no_args_is_help=True)


def _default_folder() -> Path:
    from isogloss.runtime.folders import data_sets_folder

    return data_sets_folder()


Data = Annotated[
    Path,
    Option(
        metavar="DIR",
        default_factory=_default_folder,
        show_default=False,
        help="The folder of data sets. Default: the one that `isogloss data list` names.",
    ),
]


@app.command()
def fetch(
    names: Annotated[list[str], Argument(metavar="NAME...", help="From `data list`, or all.")],
    data: Data,
    mirror: Annotated[
        str | None, Option(metavar="URL", help="Get https://HOST/PATH from URL/HOST/PATH.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Overwrite files that differ.")] = False,
    json: flags.Json = False,
) -> None:
    """Download sets from their makers, pinned and checksummed."""
    results = isogloss.fetch_data(*names, data=data, mirror=mirror, replace=replace, tell=say)
    if json:
        show_json(results)
        return
    for own in results:
        written = counted(len(own.written), "file")
        show(f"{own.name}: {written} written and {len(own.kept)} already there, in {own.folder}")


@app.command("list")
def list_sets(data: Data, json: flags.Json = False) -> None:
    """The sets, their licences, and which are here."""
    from dataclasses import asdict

    sets = isogloss.data_sets()
    if json:
        show_json([asdict(own) | {"missing": own.missing(data)} for own in sets])
        return
    show(f"Folder: {data}")
    for own in sets:
        lacks, total = len(own.missing(data)), len(own.files) + len(own.by_hand)
        state = "here" if not lacks else "not here" if lacks == total else "partly here"
        show("", f"{own.name} ({state}): {own.description}")
        show(f"  Licence: {own.licence}", f"  Credit: {own.credit}")
        if own.files:
            show(f"  Fetch: isogloss data fetch {own.name}")
        if own.by_hand:
            show(f"  By hand: {', '.join(own.by_hand)}. {own.instructions}")
        if own.note:
            show(f"  Note: {own.note}")
