"""The light model on German MASSIVE, its drops under the rules, and the engine's promises."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from isogloss.bench.needs import has
from isogloss.bench.stress.measures import check_slots, drop_cells, light_model, slot_tables, speed
from isogloss.bench.tables import Cell, Table
from isogloss.formats import read_utterances
from isogloss.rules import Perturber
from isogloss.stress import Kind, StressResult
from isogloss.stress.report.stress_test import stress_test

_MASSIVE = "massive/de-DE.jsonl"
FILES = (_MASSIVE,)
_XSID = ("xsid/de.valid.conll", "xsid/de.test.conll")
# Artemova, Blaschke and Plank 2024, Table 8: the mean of six models on three sets.
_PUBLISHED_SLOT_DROP = 6.3


def run(data: Path, seed: int) -> Iterator[Table]:
    splits = [
        read_utterances(data / _MASSIVE, split=split).utterances
        for split in ("train", "dev", "test")
    ]
    model, table = light_model("German MASSIVE", "de", splits, seed)
    yield table
    with TemporaryDirectory() as folder:
        result = stress_test(
            data / _MASSIVE,
            model,
            language="de",
            output=folder,
            spelling="none",
            seed=seed,
        )
    yield from _drops(result)
    perturber = Perturber("de", seed=seed)
    yield speed(perturber, "all rules", splits[-1])
    names = (*FILES, *_XSID) if has(data, "the slots of xSID", *_XSID) else FILES
    yield from slot_tables([check_slots(data, name, perturber) for name in names])


def _drops(result: StressResult) -> Iterator[Table]:
    rows: list[tuple[Cell, ...]] = [
        (row.name, row.changed, *drop_cells(own.drop))
        for row in result.of_kind(Kind.ALL)
        if (own := row.outcome)
    ]
    rows.insert(
        1, ("all rules, the paper's models trained on German", None, None, _PUBLISHED_SLOT_DROP)
    )
    if mean := result.mean_drop:
        rows.insert(0, ("mean of the rules that fired, each alone", None, *drop_cells(mean)))
    columns = ("Changed", "Intent drop", "Slot F1 drop")
    yield Table("Drops on German MASSIVE", ("Set", *columns), rows, 1)
    yield Table(
        "Drops by rule, on the changed utterances alone",
        ("Rule", *columns, "Right intents broken, %"),
        [
            (row.name, row.changed, *drop_cells(own.drop_on_changed), own.success_rate)
            for row in result.of_kind(Kind.RULE)
            if (own := row.outcome)
        ],
        decimals=1,
    )
