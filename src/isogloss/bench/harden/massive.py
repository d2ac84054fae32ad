"""Hardening the light model on German MASSIVE, which has no dialect set: the rules' drop."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from isogloss.bench.harden.tables import shared_tables
from isogloss.bench.harden.trial import STANDARD, DialectModel, Trial, rules_to_hold_out
from isogloss.bench.tables import Table
from isogloss.formats import read_utterances
from isogloss.stress.harden.augmentation import default_copies

_FILE = "massive/de-DE.jsonl"
_SAMPLE = 3_000


def files(dev: bool) -> list[str]:
    return [_FILE]


def run(data: Path, dev: bool, seed: int) -> Iterator[Table]:
    """With `dev`, a sample of the training split learns, and the dev split is scored."""
    training = read_utterances(data / _FILE, split="train").utterances
    tested = read_utterances(data / _FILE, split="dev" if dev else "test").utterances
    sample = Random(seed).sample(training, min(_SAMPLE, len(training)))
    trial = Trial(seed, rules_to_hold_out(sample, seed), default_copies(len(training)))
    model = DialectModel.built_in()
    trial.add_round(sample if dev else training, {STANDARD: tested}, [model])
    name = f"MASSIVE dev, from {len(sample):,} training utterances" if dev else "MASSIVE test"
    yield from shared_tables(trial, name)
