"""The commands `perturb` and `rules`."""

from functools import partial
from typing import Annotated

from typer import Argument, Option, Typer

from isogloss.cli import flags
from isogloss.cli.flags import open_workspace
from isogloss.cli.terminal import say, show, show_json, show_table
from isogloss.cli.translator_options import respellers
from isogloss.runtime.errors import IsoglossError, counted

app = Typer()

_RULES_NAMED = 18

RuleLanguage = Annotated[
    str, Option(metavar="CODE", help='The language of the rules, such as "de" or "en".')
]
Profile = Annotated[
    str | None, Option(metavar="NAME", help="A variety's rules, each with its own chance.")
]
Ewave = Annotated[
    str | None, Option(metavar="DIR", help="eWAVE's tables, for a profile of any of its varieties.")
]


@app.command()
def perturb(
    file: Annotated[list[str], Argument(help="Files of utterances, or a Rasa project.")],
    language: RuleLanguage,
    output: flags.Output = None,
    force: flags.Force = False,
    rules: Annotated[str, Option(metavar="all|none|NAME,NAME", help="The rules.")] = "all",
    profile: Profile = None,
    ewave: Ewave = None,
    density: Annotated[float, Option(metavar="0..1", help="Scales each change's chance.")] = 1.0,
    spelling: Annotated[
        str | None, Option(metavar="DIALECT", help="Also respell the words in this dialect.")
    ] = None,
    augment: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Write training data: each utterance and up to N copies."),
    ] = None,
    folder: flags.MaybeFolder = None,
    split: Annotated[str | None, Option(metavar="NAME", help="Only this part of the file.")] = None,
    trace: Annotated[
        str | None, Option(metavar="FILE", help="Write the rules' edits here.")
    ] = None,
    workers: Annotated[int, Option(metavar="N", help="Processes for a large file.")] = 1,
    scheduler: flags.Scheduler = None,
    encoding: flags.Encoding = None,
    seed: flags.Seed = 0,
) -> None:
    """Rewrite utterances with dialect grammar, slots intact.

    The result tests software. It is not how anyone really speaks.
    """
    from isogloss.formats.rasa_project import files_of
    from isogloss.languages.standard import check_language
    from isogloss.rules import Perturber
    from isogloss.rules.files import perturb_file

    for target in [output] if trace is None else [output, trace]:
        flags.guard(target, folder, *files_of(file), ewave, force=force)
    code = check_language(language)
    names = flags.rule_names(rules)
    chosen = partial(
        Perturber, code, names, profile=profile, ewave=ewave, density=density, seed=seed
    )
    if augment is not None:
        from isogloss.stress.harden.files import augment_file

        if trace is not None:
            raise IsoglossError("--trace does not go with --augment.", "Leave out one of them.")
        is_default = (rules, profile, ewave, density) == ("all", None, None, 1.0)
        done = augment_file(
            file,
            output,
            code,
            copies=augment,
            rules=None if is_default else chosen() if names else [],
            spelling=respellers(code, [spelling] if spelling else None, folder),
            split=split,
            encoding=encoding,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            force=force,
        )
        say(f"Wrote {counted(done.utterances, 'utterance')}, and {done.copies:,} more as copies.")
        return
    perturber = chosen()
    translator = None
    if spelling is not None:
        with open_workspace(folder, None, spelling) as workspace:
            translator = workspace.translator(code, spelling)
    summary = perturb_file(
        file,
        output,
        perturber,
        spelling=translator,
        split=split,
        trace=trace,
        encoding=encoding,
        workers=workers,
        scheduler=scheduler,
        force=force,
    )
    busiest = sorted((own for own in summary.by_rule.items() if own[1]), key=lambda own: -own[1])
    fired = ", ".join(f"{name} {count:,}" for name, count in busiest[:_RULES_NAMED])
    if len(busiest) > _RULES_NAMED:
        fired += f" and {len(busiest) - _RULES_NAMED} more; --trace lists all."
    say(f"Changed {summary.changed:,} of {counted(summary.utterances, 'utterance')}. {fired}")
    if skipped := summary.skipped.get("slot"):
        say(f"Skipped {counted(skipped, 'change')} that would have harmed a slot.")


@app.command()
def rules(
    language: RuleLanguage,
    profile: Profile = None,
    ewave: Ewave = None,
    markdown: Annotated[bool, Option("--markdown", help="Print the catalogue page.")] = False,
    json: flags.Json = False,
) -> None:
    """List the grammar rules."""
    from isogloss.languages.standard import check_language
    from isogloss.rules.descriptions import catalogue_page, describe_rules
    from isogloss.rules.profiles import find_profile

    code = check_language(language)
    described = describe_rules(code, profile, ewave)
    if json:
        show_json(described)
    elif markdown:
        show(*catalogue_page(code).splitlines())
    else:
        columns = ["rule", "category", "example"]
        rows = [
            [own["name"], own["category"], " -> ".join(next(iter(own["changes"].items())))]
            for own in described
        ]
        for key in ("weight", "ewave"):
            if any(own[key] for own in described):
                columns.insert(1, "eWAVE" if key == "ewave" else key)
                for row, own in zip(rows, described, strict=True):
                    row.insert(1, f"{own[key]:g}")
        show_table(columns, rows)
    if profile is not None and (coverage := find_profile(code, profile, ewave).coverage):
        say(str(coverage))
