"""Hardening the light model on xSID, whose Bavarian and Swiss German native speakers wrote."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from isogloss.bench.harden.measures import MEASURES, source_of
from isogloss.bench.harden.tables import SYSTEM, headed, score_cells, shared_tables
from isogloss.bench.harden.trial import (
    BUILT_IN,
    LANGUAGE,
    METHODS,
    PLAIN,
    STANDARD,
    DialectModel,
    Sets,
    System,
    Trial,
    rules_to_hold_out,
)
from isogloss.bench.tables import Cell, Table
from isogloss.formats import read_utterances, write_utterances
from isogloss.workspace import Workspace

_BAVARIAN, _SWISS = "Bavarian", "Swiss German"
_STEMS = {STANDARD: "de", _BAVARIAN: "de-ba", _SWISS: "gsw"}
_DIALECTS = {_BAVARIAN: "bar", _SWISS: "gsw"}
_WITH_PAIRS = {_BAVARIAN: "built-in Bavarian with dev pairs", _SWISS: "Swiss German dev pairs"}
_FOLDS = 3


def files(dev: bool) -> list[str]:
    splits = ["valid"] if dev else ["valid", "test"]
    return [f"xsid/{stem}.{split}.conll" for split in splits for stem in _STEMS.values()]


def run(data: Path, dev: bool, seed: int) -> Iterator[Table]:
    """The German dev set trains. With `dev`, its other folds are scored, not the test sets."""
    known = _read(data, "valid")
    trial = Trial(seed, rules_to_hold_out(known[STANDARD], seed))
    built_in = DialectModel.built_in()
    for training, tested in _folds(known, seed) if dev else [(known, _read(data, "test"))]:
        models = [built_in, *(_from_pairs(training, name) for name in _DIALECTS)]
        trial.add_round(training[STANDARD], tested, models)
    name = f"xSID dev, in {_FOLDS} folds" if dev else "xSID test"
    yield _gaps(trial, name)
    yield from shared_tables(trial, name)


def _read(data: Path, split: str) -> Sets:
    return {
        name: read_utterances(data / f"xsid/{stem}.{split}.conll").utterances
        for name, stem in _STEMS.items()
    }


def _folds(sets: Sets, seed: int) -> Iterator[tuple[Sets, Sets]]:
    """Yield training and test sets, keeping an utterance and its translations on one side."""
    sources = sorted({source_of(own) for utterances in sets.values() for own in utterances})
    Random(seed).shuffle(sources)

    def among(chosen: set[str]) -> Sets:
        return {name: [u for u in own if source_of(u) in chosen] for name, own in sets.items()}

    for fold in range(_FOLDS):
        held_out = set(sources[fold::_FOLDS])
        yield among(set(sources) - held_out), among(held_out)


def _from_pairs(training: Sets, name: str) -> DialectModel:
    """Learn a dialect's model from its utterances as sentence pairs, without their labels."""
    dialect = _DIALECTS[name]
    with TemporaryDirectory() as folder, Workspace.temporary(LANGUAGE) as workspace:
        paths = [Path(folder, f"{_STEMS[side]}.conll") for side in (STANDARD, name)]
        for path, side in zip(paths, (STANDARD, name), strict=True):
            write_utterances(path, training[side])
        workspace.add_pairs(*paths, dialect=dialect, like="bar" if name == _BAVARIAN else "none")
        to_dialect = workspace.translator(LANGUAGE, dialect)
        return DialectModel(_WITH_PAIRS[name], [to_dialect], workspace.standardiser(dialect))


def _gaps(trial: Trial, data: str) -> Table:
    rows: list[tuple[Cell, ...]] = [(STANDARD, *PLAIN, *score_cells(trial, PLAIN, STANDARD))]
    for name, model in _WITH_PAIRS.items():
        rows.append((name, *PLAIN, *score_cells(trial, PLAIN, name)))
        ends = trial.answers[PLAIN, STANDARD], trial.answers[PLAIN, name]
        for system in (System(method, own) for own in (BUILT_IN, model) for method in METHODS):
            answers = trial.answers[system, name]
            closed = (own.gap_closed(*ends, answers, trial.seed) for own in MEASURES)
            rows.append((name, *system, *score_cells(trial, system, name), *closed))
    columns = ("Set", *SYSTEM, *headed("Score", "Gap closed, %"))
    padded = [row + (None,) * (len(columns) - len(row)) for row in rows]
    return Table(f"{data}: real dialect", columns, padded, 1)
