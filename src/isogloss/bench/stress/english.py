"""The light model on English xSID, its drops under the rules, and how far the rules reach."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from isogloss.bench.needs import has
from isogloss.bench.stress.measures import (
    SlotCheck,
    changed_copies,
    check_slots,
    drop_cells,
    light_model,
    slot_tables,
    speed,
)
from isogloss.bench.tables import Cell, Table
from isogloss.formats import read_utterances
from isogloss.formats.corpus import read_corpus
from isogloss.formats.utterance import Utterance
from isogloss.rules import Perturber
from isogloss.stress import Kind, StressResult
from isogloss.stress.report.stress_test import stress_test
from isogloss.stress.results import LEADING, Drops, Scores

FILES = _TRAIN, _, _TEST = ("xsid/en.train.conll", "xsid/en.valid.conll", "xsid/en.test.conll")
_EWT = "ud/en_ewt-ud-dev.conllu"
_PROFILE = "uaave"
# Artemova, Blaschke and Plank 2024, Table 6: the mean of six models on four sets. Intent accuracy
# and slot F1 while intact, then their drops under all of Multi-VALUE's 118 rules.
_PUBLISHED = (90.5, 89.8, 2.5, 49.4)


def run(data: Path, seed: int) -> Iterator[Table]:
    splits = [read_utterances(data / name).utterances for name in FILES]
    model, table = light_model("English xSID", "en", splits, seed)
    yield table
    with TemporaryDirectory() as folder:
        results = {
            name: stress_test(
                data / _TEST,
                model,
                language="en",
                output=folder,
                profile=profile,
                train=data / _TRAIN,
                seed=seed,
            )
            for name, profile in (("all rules", None), (f"the {_PROFILE} profile", _PROFILE))
        }
    yield _drops(results)
    yield _costliest(results["all rules"])
    profiled = Perturber("en", profile=_PROFILE, seed=seed)
    yield speed(profiled, f"the {_PROFILE} profile", [*splits[1], *splits[2]])
    perturber = Perturber("en", seed=seed)
    checks = {name: check_slots(data, name, perturber) for name in FILES}
    yield from slot_tables(list(checks.values()))
    if has(data, "the rules that fire", _EWT):
        yield from _fired(data, perturber, checks[_TRAIN])


def _drops(results: Mapping[str, StressResult]) -> Table:
    rows: list[tuple[Cell, ...]] = []

    def add(name: str, part: str, intact: Scores | None, drops: Drops | None) -> None:
        if intact and drops:
            rows.append((name, part, intact.intent, intact.slots, *drop_cells(drops)))

    for name, result in results.items():
        intact = result.intact.scores if result.intact else None
        outcome = result.all_rules.outcome
        whole = f"all {result.utterances:,}"
        if result.settings.profile is None:
            fired = len(result.ranked(Kind.RULE))
            add(
                f"mean of the {fired} rules that fired, each alone", whole, intact, result.mean_drop
            )
        add(name, whole, intact, outcome.drop if outcome else None)
        if overlap := result.overlap:
            unseen = f"the {result.utterances - overlap.utterances:,} not in the training set"
            add(name, unseen, overlap.intact_without, overlap.drop_without)
    rows.append(("published: other rules, mean of six other models", "four data sets", *_PUBLISHED))
    return Table(
        "Drops on English xSID",
        (
            "Rules",
            "Test utterances",
            "Intact intent accuracy",
            "Intact slot F1",
            "Intent drop",
            "Slot F1 drop",
        ),
        rows,
        decimals=1,
    )


def _costliest(result: StressResult) -> Table:
    return Table(
        "The English rules that cost most, each alone, on the whole test set",
        ("Rule", "eWAVE", "Rating", "Changed", "Intent drop", "Slot F1 drop"),
        [
            (row.name, row.ewave, row.rating, row.changed, *drop_cells(row.outcome.drop))
            for row in result.ranked(Kind.RULE)[:LEADING]
            if row.outcome
        ],
    )


def _fired(data: Path, perturber: Perturber, training: SlotCheck) -> Iterator[Table]:
    sentences = [Utterance(text) for text in read_corpus(data / _EWT)]
    in_ewt = {name for batch in changed_copies(perturber, sentences) for _, name, _ in batch}
    in_either = in_ewt | set(training.changed)
    names = {rule.name for rule in perturber.rules}
    found = {_TRAIN: set(training.changed), _EWT: in_ewt, "either": in_either}
    yield Table(
        "English rules that fire at least once",
        ("Set", "Rules that fire", "Of"),
        [(name, len(names & fired), len(names)) for name, fired in found.items()],
    )
    if idle := [rule for rule in perturber.rules if rule.name not in in_either]:
        yield Table(
            "English rules that fire on neither",
            ("Rule", "eWAVE", "Rating"),
            [(rule.name, rule.ewave, rule.rating) for rule in idle],
        )
