"""The options that several commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from isogloss.runtime.errors import IsoglossError

if TYPE_CHECKING:
    from isogloss.workspace import Workspace

Folder = Annotated[str, Option("--workspace", "-w", metavar="DIR", help="The workspace's folder.")]
MaybeFolder = Annotated[
    str | None,
    Option(
        "--workspace",
        "-w",
        metavar="DIR",
        help="A workspace or a frozen model. A built-in dialect needs neither.",
    ),
]
Language = Annotated[
    str | None,
    Option(metavar="CODE", help='The standard language, such as "de". Needed the first time only.'),
]
Standard = Annotated[
    str | None, Option(metavar="CODE", help='The standard language, such as "de".')
]
NewDialect = Annotated[str, Option(metavar="NAME", help="The dialect: a name of your choice.")]
Dialect = Annotated[
    str | None, Option(metavar="NAME", help="The dialect, if the workspace has several.")
]
Like = Annotated[
    str | None,
    Option(metavar="NAME", help='Start from a built-in dialect, such as "bar", or "none".'),
]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]
StandardColumn = Annotated[
    str | None, Option(metavar="NAME", help="The standard's column, by name or number.")
]
DialectColumn = Annotated[
    str | None, Option(metavar="NAME", help="The dialect's column, by name or number.")
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help='The input\'s encoding, such as "cp1252".')
]
MinConfidence = Annotated[
    float, Option(metavar="0..1", help="Leave out entries whose label is less sure than this.")
]
Llm = Annotated[
    str | None, Option(metavar="MODEL", help="A model on the server at OPENAI_BASE_URL.")
]
MaxTokens = Annotated[
    int | None,
    Option(min=1, metavar="N", help="The longest answer. The default grows if the model thinks."),
]
ReasoningEffort = Annotated[
    str | None, Option(metavar="LEVEL", help="How hard the LLM thinks, such as none, low or high.")
]
Embedder = Annotated[
    str | None, Option(metavar="NAME", help='A sentence-transformers model, or "ngrams".')
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Do the work on this Dask scheduler's cluster.")
]
Seed = Annotated[int, Option(min=0, metavar="N", help="The seed of all that is random.")]
Force = Annotated[
    bool, Option("--force", help="Replace even a filled sheet, an imported file or another model.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def rule_names(given: str) -> list[str]:
    """Split a value of --rules into names."""
    return [] if given == "none" else [name.strip() for name in given.split(",")]


def workspace_file(folder: str | None) -> str | None:
    """The file that -w names: a workspace's SQLite file, or a frozen model."""
    from isogloss.formats.input_guard import WORKSPACE_FILE

    return str(Path(folder, WORKSPACE_FILE)) if folder and Path(folder).is_dir() else folder


def guard(output: str | None, folder: str | None, *inputs: str | None, force: bool) -> None:
    """Refuse a bad output before any work. Only the command knows all that it reads."""
    from isogloss.formats.input_guard import WORKSPACE_FILE
    from isogloss.formats.output import check_output
    from isogloss.formats.overwrite_guard import refuse_work, regular_file

    check_output(output, inputs=[workspace_file(folder), *inputs])
    if force or not regular_file(output):
        return
    if folder and regular_file(Path(folder, WORKSPACE_FILE)):
        with open_workspace(folder) as workspace:
            workspace.protect(output)
    else:
        refuse_work(output)


def open_workspace(
    folder: str | None, language: str | None = None, *dialects: str | None
) -> "Workspace":
    """Open the workspace in `folder`.

    With no folder, make an empty one for `language`, or else for the first built-in dialect among
    `dialects`.
    """
    from isogloss import workspace

    if folder is not None:
        return workspace.Workspace.open(folder, language=language)
    return workspace.open_workspace(None, language, *dialects)


def check_text_file(file: str, **others: str | None) -> None:
    """`others` are the files that options name, by the options' names."""
    if (
        len(piped := [f"--{name}" for name, own in others.items() if own == "-"]) + (file == "-")
        > 1
    ):
        raise IsoglossError(
            f"The text and {piped[0]} cannot both be standard input.", "Name a file."
        )
    if " " in file and not os.path.lexists(file):
        raise IsoglossError(
            f'There is no file "{file[:80]}".', "To give a text itself, pipe it in with echo."
        )
