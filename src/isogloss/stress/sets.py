"""The perturbed copies of a test set.

Each utterance is parsed once, and every rule proposes its changes once. A set then applies only the
changes of its own rules, so a test with a hundred rules costs little more than one parse.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import regex

from isogloss.formats.utterance import Utterance
from isogloss.rules import Perturber, Respeller, respell
from isogloss.rules.engine import apply
from isogloss.rules.perturber import BATCH
from isogloss.runtime.progress import step
from isogloss.stress.results import Kind
from isogloss.stress.simulation import Simulation


@dataclass(slots=True)
class PerturbedSet:
    name: str
    kind: Kind
    description: str
    rules: frozenset[str] = frozenset()
    category: str | None = None
    #: One for each intact utterance, in order.
    utterances: list[Utterance] = field(default_factory=list)
    skipped_for_slots: int = 0
    ewave: int | None = None
    rating: str | None = None
    simulation: Simulation | None = None

    @property
    def stem(self) -> str:
        name = regex.sub(r"\W+", "-", self.name)
        return f"{self.kind}-{name}" if self.kind not in {Kind.ALL, Kind.SPELLING} else name


def perturbed_sets(
    utterances: Sequence[Utterance],
    perturber: Perturber | None,
    simulations: Sequence[Simulation],
    spelling_apart: bool,
) -> list[PerturbedSet]:
    """A set for each rule, for each category, for all rules, and last for each dialect.

    With `spelling_apart`, the first dialect's likeliest spelling is also a set of its own.
    """
    description = "Its grammar, then its spelling." if perturber else "Its spelling."
    dialects = [
        PerturbedSet(own.translator.name, Kind.DIALECT, description, simulation=own)
        for own in simulations
    ]
    sets = _rule_sets(perturber) if perturber else []
    if perturber:
        _rewrite(utterances, perturber, [*sets, *dialects])
    with step("Respelling", len(dialects)) as advance:
        if spelling_apart and sets:
            sets += _spelling_sets(utterances, sets[-1], simulations[0].translator)
        for copy, simulation in zip(dialects, simulations, strict=True):
            copy.utterances = simulation.written(copy.utterances or utterances)
            advance(1)
    return sets + dialects


def _rule_sets(perturber: Perturber) -> list[PerturbedSet]:
    rules = perturber.rules
    sets = [
        PerturbedSet(
            rule.name,
            Kind.RULE,
            rule.description,
            frozenset([rule.name]),
            rule.category,
            ewave=rule.ewave,
            rating=rule.rating,
        )
        for rule in rules
    ]
    for category in dict.fromkeys(rule.category for rule in rules):
        own = [rule.name for rule in rules if rule.category is category]
        sets.append(PerturbedSet(category, Kind.CATEGORY, ", ".join(own), frozenset(own), category))
    names = frozenset(rule.name for rule in rules)
    sets.append(PerturbedSet("all rules", Kind.ALL, "The chosen rules together.", names))
    return sets


def _rewrite(
    utterances: Sequence[Utterance], perturber: Perturber, sets: Sequence[PerturbedSet]
) -> None:
    with step("Rewriting", len(utterances)) as advance:
        for at in range(0, len(utterances), BATCH):
            for place, sentence in enumerate(perturber.parse(utterances[at : at + BATCH]), at):
                changes = perturber.changes(sentence)
                for copy in sets:
                    own = [pair for pair in changes if pair[0] in copy.rules]
                    if copy.simulation:
                        own = copy.simulation.chosen(changes, place)
                    if not own:
                        copy.utterances.append(sentence.utterance)
                        continue
                    done = apply(sentence, own)
                    copy.utterances.append(done.utterance)
                    copy.skipped_for_slots += sum(skip.cause == "slot" for skip in done.skipped)
                advance(1)


def _spelling_sets(
    utterances: Sequence[Utterance], all_rules: PerturbedSet, translator: Respeller
) -> list[PerturbedSet]:
    alone, both = respell(utterances, translator), respell(all_rules.utterances, translator)
    return [
        PerturbedSet("spelling", Kind.SPELLING, "The dialect's spelling alone.", utterances=alone),
        PerturbedSet(
            "all rules and spelling",
            Kind.SPELLING,
            "The chosen rules together, then the dialect's spelling.",
            utterances=both,
            skipped_for_slots=all_rules.skipped_for_slots,
        ),
    ]
