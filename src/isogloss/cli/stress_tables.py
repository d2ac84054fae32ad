"""What `stress` prints."""

from textwrap import wrap
from typing import TYPE_CHECKING

from isogloss.cli.score import with_interval
from isogloss.cli.terminal import say, show, show_table
from isogloss.runtime.errors import counted

if TYPE_CHECKING:
    from isogloss.metrics import Difference, Score
    from isogloss.stress import StressResult
    from isogloss.stress.ratings import Screening
    from isogloss.stress.results import Drops, Normalising, Row, Scores

_WIDTH = 100


def say_screening(found: "Screening") -> None:
    rejected = ", ".join(f"{own.rule} ({own.mean:.2f})" for own in found.left_out)
    lines = [f"Left out, with a mean rating below {found.min_rating:g}: {rejected or 'no rule'}."]
    if not found.left_out and not found.accepted:
        lines.append("None of the chosen rules has a rating yet, so all are kept.")
    elif found.unrated:
        lines.append(f"Kept without a rating: {', '.join(found.unrated)}.")
    for line in lines:
        for part in wrap(line, _WIDTH):
            say(part)


def show_result(result: "StressResult") -> None:
    from isogloss.stress.results import LEADING, Kind

    rules = result.ranked(Kind.RULE)
    leading, folded = rules[:LEADING], rules[LEADING:]
    groups = result.ranked(Kind.CATEGORY) + result.of_kind(Kind.ALL, Kind.SPELLING, Kind.DIALECT)
    if result.intact is None:
        columns: tuple[str, ...] = ("file",)
        lines = [(*_label(row), row.file or "") for row in leading + groups]
    else:
        columns = ("intent", "slot F1", "intent drop", "slot F1 drop")
        lines = [("intact", "", "", *_figures(result.intact.scores, None)), *map(_line, leading)]
        if result.mean_drop:
            name = f"mean of the {counted(len(rules), 'rule')} that fired"
            lines.append((name, "", "", *_figures(None, result.mean_drop)))
        lines += map(_line, groups)
        real = zip(result.real_names, result.real_sets, strict=True)
        lines += [(name, "", "", *_figures(own.scores, own.drop)) for name, own in real]
        if not result.settings.labelled:
            columns, lines = ("same answer", "drop"), [(*own[:4], own[5]) for own in lines]
    table = [("set", "eWAVE", "changed", *columns), *lines]
    if not any(row.ewave for row in leading):
        table = [(line[0], *line[2:]) for line in table]
    show_table(table[0], table[1:])
    if folded:
        where = "the report" if result.intact else "--json"
        show("", f"{counted(len(folded), 'more rule')} fired; see {where}.")
    show_never_fired([row.name for row in result.never_fired])
    if result.normalising:
        _show_normalising(result.normalising, labelled=result.settings.labelled)


def say_verdict(result: "StressResult") -> None:
    from isogloss.stress.report.advice import commands, findings

    worst, limit = findings(result)[0], result.settings.max_drop
    say(f"The largest drop is {worst.drop.largest:z.1f} points, on {worst.name}.")
    if result.costly_words:
        say(f"The costliest words: {', '.join(own.word for own in result.costly_words)}.")
    for purpose, command in commands(result):
        say(f"{purpose}: {command}")
    if failed := result.failed:
        say(
            f"Failed: the system gave no answer to {counted(failed.texts, 'text')}, which leaves "
            f"out {counted(failed.utterances, 'utterance')}. {failed.first_reason} "
            "Run this again to ask for those."
        )
    if over := result.over_the_limit:
        say(f"Failed: the drop is above {limit:g} points on {', '.join(over)}.")


def show_never_fired(rules: list[str]) -> None:
    if rules:
        show("", *wrap(f"{counted(len(rules), 'rule')} never fired: {', '.join(rules)}.", _WIDTH))


def _show_normalising(found: "Normalising", *, labelled: bool) -> None:
    lines = [
        (
            own.name,
            f"{own.taken_for_dialect:,} of {own.utterances:,}",
            f"{own.words_changed:.1f}%",
            *(_score(own.plain.intent), _score(own.normalised.intent), _drop(own.gain.intent)),
            *(_score(own.plain.slots), _score(own.normalised.slots), _drop(own.gain.slots)),
        )
        for own in found.sets
    ]
    show("", f'Plain, and normalised from "{found.dialect}":')
    measures = ("intent", "normalised", "gain", "slot F1", "normalised", "gain")
    columns = (
        "set",
        "dialect",
        "words changed",
        *(measures if labelled else ("same answer", *measures[1:3])),
    )
    show_table(columns, [line[: len(columns)] for line in lines])


def _label(row: "Row") -> tuple[str, ...]:
    from isogloss.stress import Kind

    name = f"{row.name} (category)" if row.kind is Kind.CATEGORY else row.name
    return name, f"{row.ewave} {row.rating}" if row.ewave else "", f"{row.changed:,}"


def _line(row: "Row") -> tuple[str, ...]:
    own = row.outcome
    return *_label(row), *(_figures(own.scores, own.drop) if own else _figures(None, None))


def _figures(scores: "Scores | None", drops: "Drops | None") -> tuple[str, ...]:
    return (
        *map(_score, (scores.intent, scores.slots) if scores else (None, None)),
        *map(_drop, (drops.intent, drops.slots) if drops else (None, None)),
    )


def _score(score: "Score | None") -> str:
    return f"{score.value:.1f}" if score else ""


def _drop(drop: "Difference | None") -> str:
    return with_interval(drop, 1) if drop else ""
