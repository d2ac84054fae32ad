"""The measurements that the stress benchmarks of both languages take."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from isogloss.bench.stress import slots_kept
from isogloss.bench.tables import Cell, Table
from isogloss.formats import read_utterances, write_utterances
from isogloss.formats.utterance import Utterance
from isogloss.metrics import Difference
from isogloss.metrics.slots import score_slots
from isogloss.nlu import Predictor, train
from isogloss.rules import Perturber
from isogloss.rules.edits import Change
from isogloss.rules.engine import apply
from isogloss.rules.perturber import ALL, BATCH
from isogloss.runtime.progress import step
from isogloss.stress.results import Drops

_FAULTS_SHOWN = 20


@dataclass(slots=True)
class SlotCheck:
    name: str
    distinct: int
    #: For each rule alone and for all together, the utterances that it changed.
    changed: Counter[str] = field(default_factory=Counter)
    #: The rule, the intact text and the perturbed one.
    harmed: list[tuple[str, str, str]] = field(default_factory=list)


def light_model(
    name: str, language: str, splits: Sequence[Sequence[Utterance]], seed: int
) -> tuple[Predictor, Table]:
    """Train and score the light model. `splits` are the training, dev and test sets."""
    training, dev, test = splits
    start = time.process_time()
    model = train(training, language, dev=dev, seed=seed)
    trained = time.process_time()
    predicted = model.predict([utterance.text for utterance in test])
    rate = _rate(len(test), time.process_time() - trained)
    scores = score_slots(test, predicted, seed=seed)
    return model, Table(
        f"The light model on {name}, in processor time",
        (
            "Test utterances",
            "Intent accuracy",
            "Slot F1",
            "Training seconds",
            "Utterances a second",
        ),
        [(len(test), scores.intent_accuracy, scores.slot_f1, trained - start, rate)],
        decimals=1,
    )


def drop_cells(drops: Drops) -> tuple[Cell, Cell]:
    def cell(drop: Difference | None) -> Cell:
        return f"{drop.value:z.1f} ({drop.low:z.1f} to {drop.high:z.1f})" if drop else None

    return cell(drops.intent), cell(drops.slots)


def speed(perturber: Perturber, rules: str, utterances: Sequence[Utterance]) -> Table:
    """Time parsing and perturbing. Call it once the parser and the word lists are loaded."""
    start = time.process_time()
    sentences = perturber.parse(utterances)
    parsed = time.process_time()
    for sentence in sentences:
        apply(sentence, perturber.changes(sentence))
    end = time.process_time()
    steps = {"the parse": parsed - start, rules: end - parsed, "both": end - start}
    return Table(
        "Speed of perturbing, in processor time after loading",
        ("Step", "Seconds", "Utterances a second"),
        [(name, seconds, _rate(len(utterances), seconds)) for name, seconds in steps.items()],
        decimals=2,
    )


def changed_copies(
    perturber: Perturber, utterances: Sequence[Utterance]
) -> Iterator[list[tuple[int, str, Utterance]]]:
    """In batches, each utterance's index with what each rule, and all together, changed it to.

    `Perturber.each` would hold millions of unchanged copies of a training set.
    """
    with step("Rewriting", len(utterances)) as advance:
        for start in range(0, len(utterances), BATCH):
            batch = []
            sentences = perturber.parse(utterances[start : start + BATCH])
            for at, sentence in enumerate(sentences, start):
                by_rule: dict[str, list[tuple[str, Change]]] = defaultdict(list)
                for pair in perturber.changes(sentence):
                    by_rule[pair[0]].append(pair)
                    by_rule[ALL].append(pair)
                done = {name: apply(sentence, own) for name, own in by_rule.items()}
                batch += [(at, name, own.utterance) for name, own in done.items() if own.changed]
            yield batch
            advance(len(sentences))


def check_slots(data: Path, name: str, perturber: Perturber) -> SlotCheck:
    source = read_utterances(data / name)
    pairs = zip(source.utterances, slots_kept.read(data / name, lenient=True), strict=True)
    distinct = list({(own.text, own.slots): (own, slots) for own, slots in pairs}.values())
    check = SlotCheck(name, len(distinct))
    with TemporaryDirectory() as folder:
        file = Path(folder, Path(name).name)
        for batch in changed_copies(perturber, [own for own, _ in distinct]):
            write_utterances(file, [copy for _, _, copy in batch], like=source)
            for (at, rule, copy), slots in zip(batch, slots_kept.read(file), strict=True):
                original, intact = distinct[at]
                check.changed[rule] += 1
                if not slots_kept.kept(intact, slots, perturber.language):
                    check.harmed.append((rule, original.text, copy.text))
    return check


def slot_tables(checks: Sequence[SlotCheck]) -> Iterator[Table]:
    rows: list[tuple[Cell, ...]] = []
    for check in checks:
        for rules, together in (("each alone", False), ("all together", True)):
            changed = sum(n for rule, n in check.changed.items() if (rule == ALL) is together)
            harmed = sum((rule == ALL) is together for rule, _, _ in check.harmed)
            share = 100 - 100 * harmed / changed if changed else None
            rows.append((check.name, check.distinct, rules, changed, harmed, share))
    yield Table(
        "Slots kept, under each rule and all together",
        ("Set", "Distinct utterances", "Rules", "Changed copies", "With a harmed slot", "Kept, %"),
        rows,
    )
    faults = [(check.name, *fault) for check in checks for fault in check.harmed]
    if faults:
        yield Table("Harmed slots", ("Set", "Rule", "Intact", "Perturbed"), faults[:_FAULTS_SHOWN])


def _rate(count: int, seconds: float) -> int | None:
    return round(count / seconds) if seconds else None
