"""All commands under one name. Heavy modules are imported inside each command."""

from typing import Annotated

import typer

import isogloss
from isogloss.cli import (
    bench,
    data,
    dictionary,
    judge,
    mine,
    nlu,
    normalise,
    perturb,
    ratings,
    review,
    score,
    serve,
    stress,
    teach,
    translate,
    workspace,
)
from isogloss.cli.terminal import show

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    *(normalise, translate, mine, teach, judge, dictionary),
    *(perturb, stress, serve, workspace, review),
):
    app.add_typer(module.app)
app.add_typer(workspace.add, name="add")
app.add_typer(workspace.models, name="models")
app.add_typer(data.app, name="data")
app.add_typer(nlu.app, name="nlu")
app.add_typer(ratings.app, name="ratings")
app.add_typer(score.app, name="score")
app.add_typer(bench.app, name="bench")


def _show_version(wanted: bool) -> None:
    if wanted:
        show(f"isogloss {isogloss.__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Dictionaries and translators for people who write dialect."""
