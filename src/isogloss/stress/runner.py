"""The steps of a stress test, from the test set to the scores.

The test set is perturbed by each rule alone, by each category of rules, by all rules together, and
as each dialect, and every copy is written to a file. The system is asked once for each distinct
text. Each copy is then compared with the intact set, utterance by utterance, after Artemova,
Blaschke and Plank (2024). Where there are no labels, the system's own first answer to each intact
text is its label. It is then asked again, so that its randomness stands on both sides of a drop.
"""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from isogloss.formats import Source, write_utterances
from isogloss.formats.output import make_folder
from isogloss.formats.utterance import Utterance
from isogloss.formats.utterances import UtteranceFile
from isogloss.nlu import Prediction
from isogloss.rules import Perturber
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.progress import step
from isogloss.stress.costly_words import costly_words
from isogloss.stress.interview import Interview
from isogloss.stress.measures import (
    Trial,
    count_slot_errors,
    drops,
    outcome,
    scores,
    trials_of,
    unpaired_drops,
)
from isogloss.stress.overlap import comparable
from isogloss.stress.results import (
    Baseline,
    DialectDrop,
    Failed,
    Kind,
    Overlap,
    RealSet,
    Row,
    Scores,
    Settings,
    StressResult,
)
from isogloss.stress.sets import PerturbedSet, perturbed_sets
from isogloss.stress.simulation import Simulation
from isogloss.stress.with_normaliser import side_by_side
from isogloss.translate.normaliser.normaliser import Normaliser

logger = logging.getLogger(__name__)

SETS = "sets"
#: An empty answer is an answer too, and an empty label would not be scored.
_EMPTY = "(nothing)"
#: A system must repeat this share of its answers, or a change under dialect would say little.
_REPEATED = 0.5


@dataclass(frozen=True)
class Plan:
    """What one run tests."""

    settings: Settings
    test: UtteranceFile
    perturber: Perturber | None
    simulations: Sequence[Simulation]
    #: Whether the one dialect's spelling is also tested alone, and after all rules.
    spelling_apart: bool
    #: Test sets by native speakers, under their files' names.
    real: Sequence[tuple[str, list[Utterance]]]
    #: The name of the training data, and its `comparable` utterances.
    training: tuple[str, set[str]]
    inputs: Sequence[Source | None]


def run(
    plan: Plan, interview: Interview | None, normaliser: Normaliser | None, output: Path
) -> StressResult:
    """Write the perturbed sets below `output`, and score the system on them if there is one."""
    intact, extension = plan.test.utterances, plan.test.extension
    sets = perturbed_sets(intact, plan.perturber, plan.simulations, plan.spelling_apart)
    rows = {copy.stem: _row(copy, intact, extension) for copy in sets}
    sets = [copy for copy in sets if rows[copy.stem].file]
    written = {"intact": intact} | {copy.stem: copy.utterances for copy in sets}
    written |= {f"real-{at}" if at > 1 else "real": own for at, (_, own) in enumerate(plan.real, 1)}
    make_folder(output / SETS)
    for stem, utterances in written.items():
        target = output / SETS / f"{stem}{extension}"
        write_utterances(target, utterances, like=plan.test, inputs=plan.inputs)

    texts = _texts(written.values())
    source, seen = plan.training
    overlap = Overlap(source, sum(comparable(own) in seen for own in intact)) if seen else None
    real = tuple(RealSet(name, len(own), None) for name, own in plan.real)
    result = StressResult(
        *(plan.settings, len(intact), len(texts), None, None, None, tuple(rows.values())),
        *(next(iter(real), None), overlap),
        real_sets=real,
        dialects=tuple(DialectDrop(own.translator.name) for own in plan.simulations),
    )
    return _scored(result, plan, sets, texts, interview, normaliser) if interview else result


def _scored(
    result: StressResult,
    plan: Plan,
    sets: list[PerturbedSet],
    texts: list[str],
    interview: Interview,
    normaliser: Normaliser | None,
) -> StressResult:
    intact, seed = plan.test.utterances, plan.settings.seed
    together = [own for own in sets if own.kind in {Kind.ALL, Kind.SPELLING, Kind.DIALECT}]
    compared = _texts([intact, *(own.utterances for own in together), *(r for _, r in plan.real)])
    read = (
        dict(zip(compared, normaliser.normalise_many(compared), strict=True)) if normaliser else {}
    )
    labels = None if plan.settings.labelled else interview.ask(_texts([intact]), turn=1)
    answers = interview.ask([*texts, *(own.text for own in read.values())])
    interview.finish()

    def is_answered(own: Utterance) -> bool:
        return interview.failures.keys().isdisjoint([own.text, read.get(own.text, own).text])

    # An utterance is left out of every set if one version of it failed, so that all stay paired.
    versions = zip(intact, *(copy.utterances for copy in sets), strict=True)
    kept = [at for at, own in enumerate(versions) if all(map(is_answered, own))]
    failed = None
    if interview.failures:
        first = next(iter(interview.failures.values()))
        failed = Failed(len(interview.failures), len(intact) - len(kept), first)
        if not kept:
            raise IsoglossError(f"No utterance was answered in all of its versions. {first}")

    def gold(utterances: Sequence[Utterance]) -> list[Utterance]:
        if labels is None:
            return [utterances[at] for at in kept]
        return [_labelled(utterances[at], labels[intact[at].text]) for at in kept]

    if labels is not None:
        answers = {text: Prediction(own.intent or _EMPTY) for text, own in answers.items()}
    else:
        known = {own.intent for own in intact}
        answers = {text: _as_labelled(own, known) for text, own in answers.items()}
    before = trials_of(gold(intact), answers)
    baseline = scores(before, seed)
    _check_baseline(before, baseline, plan.settings)
    after = {copy.stem: trials_of(gold(copy.utterances), answers, before) for copy in sets}
    with step("Scoring"):
        outcomes = {copy.name: outcome(before, after[copy.stem], seed) for copy in sets}
    rows = tuple(
        replace(row, outcome=outcomes[row.name]) if row.file else row for row in result.rows
    )
    native = [trials_of(list(filter(is_answered, own)), answers) for _, own in plan.real]
    real = tuple(
        replace(one, scores=(found := scores(own, seed)), drop=unpaired_drops(baseline, found))
        for one, own in zip(result.real_sets, native, strict=True)
    )
    dialects = [after[copy.stem] for copy in sets if copy.kind is Kind.DIALECT]
    fired = [after[copy.stem] for copy in sets if copy.kind is Kind.RULE]
    normalising = None
    if normaliser:
        named = {"intact": before} | {copy.name: after[copy.stem] for copy in together}
        named |= dict(zip(result.real_names, native, strict=True))
        normalising = side_by_side(named, normaliser, read, answers, seed)
    result = replace(
        result,
        intact=Baseline(baseline, count_slot_errors(before, before)),
        mean_drop=drops(before, fired, seed) if fired else None,
        rows=rows,
        real=next(iter(real), None),
        real_sets=real,
        normalising=normalising,
        dialects=tuple(
            DialectDrop.of(own.name, outcomes[own.name].drop) for own in result.dialects
        ),
        costly_words=costly_words(before, dialects),
        failed=failed,
    )
    fresh = [at for at, own in enumerate(kept) if comparable(intact[own]) not in plan.training[1]]
    if result.overlap and 0 < len(fresh) < len(kept):
        stem = next(copy.stem for copy in sets if copy.name == result.leading.name)
        old, new = ([own[at] for at in fresh] for own in (before, after[stem]))
        overlap = replace(
            result.overlap, intact_without=scores(old, seed), drop_without=drops(old, [new], seed)
        )
        result = replace(result, overlap=overlap)
    has_limit = plan.settings.max_drop is not None
    return replace(result, passed=not (failed or result.over_the_limit) if has_limit else None)


def _texts(sets: Iterable[Sequence[Utterance]]) -> list[str]:
    return list(dict.fromkeys(own.text for utterances in sets for own in utterances))


def _labelled(utterance: Utterance, answer: Prediction) -> Utterance:
    return replace(utterance, intent=answer.intent or _EMPTY, slots=())


def _as_labelled(answer: Prediction, known: set[str]) -> Prediction:
    """A test set may give a retrieval intent such as faq/ask_name as faq alone."""
    base = answer.intent.partition("/")[0]
    is_short = answer.intent not in known and base in known
    return Prediction(base, answer.slots) if base and is_short else answer


def _row(copy: PerturbedSet, intact: Sequence[Utterance], extension: str) -> Row:
    changed = sum(a.text != b.text for a, b in zip(intact, copy.utterances, strict=True))
    idle = not changed and copy.kind in {Kind.RULE, Kind.CATEGORY}
    file = None if idle else f"{SETS}/{copy.stem}{extension}"
    return Row(
        copy.name,
        copy.kind,
        copy.category,
        copy.description,
        file,
        changed,
        copy.skipped_for_slots,
        copy.ewave,
        copy.rating,
    )


def _check_baseline(intact: Sequence[Trial], baseline: Scores, settings: Settings) -> None:
    """A system that is never right, or always says the same, has nothing to lose."""
    if not settings.labelled:
        is_constant = (
            len({own.gold.intent for own in intact}) == 1 < len({o.gold.text for o in intact})
        )
        is_random = sum(own.intent_right for own in intact) < _REPEATED * len(intact)
        cause = (
            "The system gives every intact text the same answer, so it has nothing to lose."
            if is_constant
            else "Asked twice about the same intact text, the system mostly gives two answers."
        )
        fix = (
            "Have it give one of a few short answers; or pick the part that matters with --answer."
        )
        if (is_constant or is_random) and settings.max_drop is not None:
            raise IsoglossError(cause, fix)
        if is_constant or is_random:
            logger.warning("%s %s", cause, fix)
        return
    measures = {"intent": [own.intent for own in intact], "slot": [own.slots for own in intact]}
    for name, counts in measures.items():
        if any(total for _, total in counts) and not any(right for right, _ in counts):
            logger.warning(
                "The model gets no %s right on the intact utterances, so that score cannot drop. "
                "Check that it has the test set's labels.",
                name,
            )
    if settings.max_drop is not None and not any(
        own and own.value for own in (baseline.intent, baseline.slots)
    ):
        raise IsoglossError(
            "The model gets nothing right on the intact set, so it has nothing to lose.",
            "Check that it is the right model, and that it uses the test set's labels.",
        )
