"""Each finished cell's scores, from its stored predictions."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from isogloss.bench.nlu.folder import Folder, read, unpacked, unpacked_slots
from isogloss.bench.nlu.grid import Run
from isogloss.bench.nlu.real import restored
from isogloss.nlu import Prediction
from isogloss.runtime.progress import step
from isogloss.stress.measures import Trial, scores, trials_of
from isogloss.stress.results import Scores

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Perturbed:
    name: str
    kind: str
    changed: int
    intent_drop: float
    slot_drop: float
    #: Of the changed utterances, the share in percent whose intent was right and is now wrong.
    success_rate: float | None


@dataclass(frozen=True, slots=True)
class Tested:
    utterances: int
    in_training: int
    intact: Scores
    sets: list[Perturbed]

    def of_kind(self, kind: str) -> list[Perturbed]:
        return [own for own in self.sets if own.kind == kind]


@dataclass(frozen=True, slots=True)
class Result:
    run: Run
    #: The settings, the device, the best epoch, the seconds and the training set's size.
    record: dict[str, Any]
    tests: dict[str, Tested] = field(default_factory=dict)
    real: dict[str, Scores] = field(default_factory=dict)
    #: What was prepared anew after the cell had run.
    outdated: list[str] = field(default_factory=list)


def values(found: Scores) -> tuple[float, float]:
    return found.intent.value if found.intent else 0.0, found.slots.value if found.slots else 0.0


def measure(folder: Folder) -> list[Result]:
    prepared, digest = cache(read), cache(folder.digest)
    results = []
    paths = folder.cells()
    with step("Scoring", len(paths)) as advance:
        for path in paths:
            cell = read(path)
            run = Run(**cell["run"])
            result = Result(run, cell["record"])
            answers = {
                text: Prediction(intent, unpacked_slots(slots))
                for text, intent, slots in cell["predictions"]
            }
            if cell["inputs"] != digest(run):
                result.outdated.append("its training data")
            training = prepared(folder.prepared(run.training.stem, "train"))["utterances"]
            seen = {row[0] for row in training}
            for language, file in folder.tests(run.dataset).items():
                if all(text in answers for text in prepared(file)["texts"]):
                    result.tests[language] = _tested(prepared(file), answers, seen)
                else:
                    result.outdated.append(f"{language} test sets")
            file = folder.prepared(run.training.stem, "real")
            for name, own in (prepared(file)["sets"] if file.is_file() else {}).items():
                if (found := restored(own, answers)) is None:
                    result.outdated.append(name)
                else:
                    gold = [unpacked(row) for row in own["utterances"]]
                    result.real[name] = scores(trials_of(gold, found), 0)
            if result.outdated:
                _log.warning(
                    "%s ran before these were prepared anew: %s. Sets that it has not answered "
                    "are left out; --stage train runs it again.",
                    run.name,
                    "; ".join(result.outdated),
                )
            results.append(result)
            advance(1)
    return results


def _tested(tests: Mapping[str, Any], answers: Mapping[str, Prediction], seen: set[str]) -> Tested:
    intact = [unpacked(row) for row in tests["utterances"]]
    before = trials_of(intact, answers)
    intent, slots = _percentages(before)
    sets = []
    for own in tests["sets"]:
        utterances = list(intact)
        for at, row in own["changed"]:
            utterances[at] = unpacked(row)
        after = trials_of(utterances, answers, before)
        changed = [at for at, _ in own["changed"]]
        broken = sum(before[at].intent_right > after[at].intent_right for at in changed)
        new_intent, new_slots = _percentages(after)
        rate = 100 * broken / len(changed) if changed else None
        drops = intent - new_intent, slots - new_slots
        sets.append(Perturbed(own["name"], own["kind"], len(changed), *drops, rate))
    return Tested(len(intact), sum(own.text in seen for own in intact), scores(before, 0), sets)


def _percentages(trials: Sequence[Trial]) -> tuple[float, float]:
    """Compute the scores without intervals, which for all rules and cells would take an hour."""
    intent, slots = (
        100 * sum(count for count, _ in rows) / max(1, sum(whole for _, whole in rows))
        for rows in ([trial.intent for trial in trials], [trial.slots for trial in trials])
    )
    return intent, slots
