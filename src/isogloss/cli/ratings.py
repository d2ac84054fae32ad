"""The commands `ratings sample`, `ratings show` and `ratings export`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from isogloss.cli import flags
from isogloss.cli.stress_tables import show_never_fired
from isogloss.cli.terminal import say, show, show_json, show_table
from isogloss.runtime.errors import counted
from isogloss.runtime.options import PER_RULE

if TYPE_CHECKING:
    from isogloss.stress.ratings import RatingSummary

app = Typer(no_args_is_help=True, help="Have speakers rate what the grammar rules write.")


@app.command()
def sample(
    folder: flags.Folder,
    data: Annotated[
        str | None,
        Argument(help="CoNLL, MASSIVE, Rasa or plain text. With none, the standard's corpus."),
    ] = None,
    language: flags.Language = None,
    per_rule: Annotated[int, Option(metavar="N", help="Most sentences for a rule.")] = PER_RULE,
    rules: Annotated[str, Option(metavar="all|NAME,NAME", help="The rules.")] = "all",
    split: Annotated[str | None, Option(metavar="NAME", help='In place of "test".')] = None,
    replace: Annotated[
        bool, Option("--replace", help="First drop the sentences that nobody has rated.")
    ] = False,
    encoding: flags.Encoding = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """Store perturbed sentences for each rule, to be rated in "isogloss serve"."""
    with flags.open_workspace(folder, language) as workspace:
        sampled = workspace.ratings().sample(
            data,
            per_rule=per_rule,
            rules=flags.rule_names(rules),
            split=split,
            replace=replace,
            encoding=encoding,
            seed=seed,
        )
    if json:
        show_json(sampled)
    else:
        show_table(("rule", "sentences"), (row for row in sampled.by_rule.items() if row[1]))
        show_never_fired([name for name, number in sampled.by_rule.items() if not number])
    say(
        f"Added {counted(sampled.added, 'sentence')}; the sample has {sampled.total:,}. "
        'Speakers rate them in "isogloss serve".'
    )


@app.command("show")
def show_summary(folder: flags.Folder, json: flags.Json = False) -> None:
    """Mean ratings for each rule, and how far the raters agree."""
    with flags.open_workspace(folder) as workspace:
        summary = workspace.ratings().summary()
    if json:
        show_json(summary)
    elif summary.raters:
        _show(summary)
    if not summary.sentences:
        say('This workspace has no sentences to rate. Run "isogloss ratings sample" first.')
    elif not summary.raters:
        waiting = counted(summary.sentences, "sentence")
        say(f'The sample has {waiting} and no rating yet. Speakers rate in "isogloss serve".')
    elif not summary.pairs:
        say("Agreement needs two raters who scored the same sentence.")


@app.command()
def export(folder: flags.Folder, output: flags.Output = None, force: flags.Force = False) -> None:
    """Write every rating with its comment: TSV, CSV, xlsx or JSON lines, by the extension."""
    with flags.open_workspace(folder) as workspace:
        written = workspace.ratings().export(output, force=force)
    say(f"Wrote {counted(written, 'rating')}.")


def _show(summary: "RatingSummary") -> None:
    show_table(
        ("rule", "sentences", "scores", "don't know", "disputed", "mean", *summary.raters),
        (
            (
                *(own.rule, own.sentences, own.overall.scores, own.overall.dont_know, own.disputed),
                *(_figure(tally.mean) for tally in (own.overall, *own.by_rater.values())),
            )
            for own in summary.rules
        ),
    )
    show("")
    show_table(
        ("rater", "scores", "don't know", "mean"),
        ((name, t.scores, t.dont_know, _figure(t.mean)) for name, t in summary.raters.items()),
    )
    pairs = [(" and ".join(own.raters), own) for own in summary.pairs]
    if summary.agreement and len(pairs) > 1:
        pairs.append(("mean of the pairs", summary.agreement))
    if pairs:
        show("")
        show_table(
            ("raters", "sentences", "exact %", "Pearson's r", "split at 3 %", "split kappa"),
            (
                (name, own.sentences, *map(_figure, figures))
                for name, own in pairs
                for figures in [(own.exact, own.pearson, own.split, own.split_kappa)]
            ),
        )


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:z.2f}"
