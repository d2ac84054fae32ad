"""The commands `agreement`, `settle` and `overlap`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from isogloss.cli import flags
from isogloss.cli.flags import open_workspace
from isogloss.cli.terminal import say, show, show_json, show_table
from isogloss.runtime.errors import counted

if TYPE_CHECKING:
    from isogloss.dictionary.review import Agreement

app = Typer()


@app.command()
def agreement(
    folder: flags.Folder, dialect: flags.Dialect = None, json: flags.Json = False
) -> None:
    """Show how far reviewers agree, and the pairs on which they differ."""
    with open_workspace(folder) as workspace:
        found = workspace.review(dialect).agreement()
    if json:
        show_json(found)
        return
    if found.reviewers:
        show_table(("reviewer", "labels"), found.reviewers.items())
    if found.agreed is None:
        say(
            "No pair has labels from two reviewers yet. They come from "
            '"isogloss serve", or from "isogloss add labels --reviewer NAME".'
        )
        return
    show(
        "",
        f"{counted(found.items, 'pair')} with several labels; all agree on {found.agreed:.1%}.",
        f"Fleiss' kappa: {_kappa(found.fleiss_kappa)}",
        "",
    )
    show_table(
        ("reviewer", "and", "pairs", "same label", "Cohen's kappa"),
        [
            (p.first, p.second, p.items, f"{p.agreed:.1%}", _kappa(p.cohen_kappa))
            for p in found.pairs
        ],
    )
    _show_disagreements(found)


@app.command()
def settle(
    lemma: Annotated[str, Argument(help="The standard word.")],
    variant: Annotated[str, Argument(help="The dialect word.")],
    label: Annotated[str, Argument(help="yes, inflected or no.")],
    folder: flags.Folder,
    reviewer: Annotated[str, Option(metavar="NAME", help="Who settles it.")],
    dialect: flags.Dialect = None,
) -> None:
    """Fix the label of a pair, whatever the reviewers' votes."""
    with open_workspace(folder) as workspace:
        done = workspace.review(dialect).settle(reviewer, lemma, variant, label)
    say(f'Settled "{done.lemma}" with "{done.variant}" as {done.label}.')


@app.command()
def overlap(
    lemmas: Annotated[int, Argument(help="How many lemmas; 0 for none.")],
    folder: flags.Folder,
    dialect: flags.Dialect = None,
    seed: flags.Seed = 0,
) -> None:
    """Draw the lemmas whose candidates every reviewer gets."""
    with open_workspace(folder) as workspace:
        count = workspace.review(dialect).set_overlap(lemmas, seed=seed)
    say(f"Every reviewer gets {counted(count, 'candidate')}.")


def _kappa(value: float | None) -> str:
    return "undefined (only one label in use)" if value is None else f"{value:z.3f}"


def _show_disagreements(found: "Agreement") -> None:
    if not found.disagreements:
        return
    show("")
    show_table(
        ("standard", "dialect", "counts as", "by", "votes"),
        [
            (
                *(one.lemma, one.variant, one.label.value),
                f"{one.basis} ({one.settled_by})" if one.settled_by else one.basis,
                ", ".join(f"{name}: {label}" for name, label in one.votes.items()),
            )
            for one in found.disagreements
        ],
    )
    if any(not one.settled_by for one in found.disagreements):
        say('To settle one: "isogloss settle STANDARD DIALECT LABEL -w DIR --reviewer NAME".')
