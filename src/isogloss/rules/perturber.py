"""Running a choice of rules over utterances.

Each utterance is parsed once, and every rule proposes its changes from that parse. A change is kept
with a chance that is its rule's weight times the density. The random numbers come from the seed,
the rule and the utterance's text alone, so the result does not depend on the order of the
utterances or on how they are shared among processes.
"""

import logging
import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from difflib import get_close_matches
from typing import Any, Self

from isogloss import limits
from isogloss.formats import Source
from isogloss.formats.utterance import Utterance
from isogloss.rules.catalogue import package_of, rules_of
from isogloss.rules.edits import Change
from isogloss.rules.engine import Perturbed, apply
from isogloss.rules.profiles import chosen_profile
from isogloss.rules.rule import Rule
from isogloss.rules.sentence import Sentence
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.runtime.options import within
from isogloss.runtime.progress import step

logger = logging.getLogger(__name__)

ALL = "all"
#: The parser's rounding depends on what else is in a batch, so all callers cut batches alike.
BATCH = 512


class Perturber:
    """The rules of a language that are named in `rules` or in a `profile`, or else all of them.

    >>> perturber = Perturber("de", ["comparative", "denn"], density=0.5)
    >>> [rule.name for rule in perturber.rules]
    ['comparative', 'denn']
    """

    def __init__(
        self,
        language: str,
        rules: Iterable[str] | None = None,
        *,
        profile: str | None = None,
        ewave: Source | None = None,
        density: float = 1.0,
        seed: int = 0,
    ) -> None:
        """A change's chance is its rule's weight in `profile`, times `density`.

        With `ewave`, a folder of eWAVE's tables, `profile` names one of its varieties.
        """
        within("--density", density, 0, 1)
        self.language, self._seed = language, seed
        known = {rule.name: rule for rule in rules_of(language)}
        names = [rules] if isinstance(rules, str) else [ALL] if rules is None else list(rules)
        if unknown := [name for name in names if name not in known and name != ALL]:
            close = [own.name for own in known.values() if str(own.ewave) == unknown[0]]
            close = close or get_close_matches(unknown[0], known, 1, 0.8)
            hint = f"Did you mean {quoted(close)}? " if close else ""
            raise IsoglossError(
                f'There is no rule {quoted(unknown)} for "{language}".',
                f'{hint}"isogloss rules --language {language}" lists them.',
            )
        chosen = chosen_profile(language, profile, ewave)
        if chosen and chosen.coverage and chosen.coverage.low:
            logger.warning("%s The result shows only part of its grammar.", chosen.coverage)
        weights = chosen.weights if chosen else dict.fromkeys(known, 1.0)
        self.rules: list[Rule] = [
            rule for name, rule in known.items() if weights.get(name) and {ALL, name} & set(names)
        ]
        if absent := [name for name in names if name != ALL and not weights.get(name)]:
            raise IsoglossError(
                f'The profile "{profile}" does not have {quoted(absent)}.',
                "Leave out --profile, or that rule.",
            )
        self._chances = {name: weight * density for name, weight in weights.items()}

    def __getstate__(self) -> dict[str, Any]:
        # Rules go to workers by name. Their functions cannot, as each name now stands for the rule.
        listed = rules_of(self.language)
        return {**vars(self), "rules": [own.name if own in listed else own for own in self.rules]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        listed = {rule.name: rule for rule in rules_of(self.language)}
        self.rules = [listed.get(own, own) for own in state["rules"]]

    def without(self, names: Collection[str]) -> Self:
        """A copy that lacks these rules."""
        other = copy(self)
        other.rules = [rule for rule in self.rules if rule.name not in names]
        return other

    def perturb(self, utterances: Sequence[Utterance]) -> list[Perturbed]:
        """Rewrite each utterance with all the rules together."""
        return [apply(sentence, changes) for sentence, changes in self._proposals(utterances)]

    def perturb_batch(self, utterances: Sequence[Utterance]) -> list[Perturbed]:
        """Like `perturb`, for up to `BATCH` utterances, with no progress shown."""
        return [apply(sentence, self.changes(sentence)) for sentence in self.parse(utterances)]

    def each(self, utterances: Sequence[Utterance]) -> dict[str, list[Perturbed]]:
        """The results of each rule alone under its name, and of all together under "all"."""
        results: dict[str, list[Perturbed]] = {rule.name: [] for rule in self.rules} | {ALL: []}
        for sentence, changes in self._proposals(utterances):
            for name, own in results.items():
                own.append(apply(sentence, [pair for pair in changes if name in {ALL, pair[0]}]))
        return results

    def parse(self, utterances: Sequence[Utterance]) -> list[Sentence]:
        for utterance in utterances:
            limits.UTTERANCE.check(len(utterance.text), line=utterance.line or None)
        package = package_of(self.language)
        hooks = [getattr(package, name, None) for name in ("clitic_at", "continues_word")]
        sentences = [Sentence.of(utterance, *hooks) for utterance in utterances]
        if self.rules:
            package.parse(sentences)
        return sentences

    def changes(self, sentence: Sentence) -> list[tuple[str, Change]]:
        """The changes that are proposed and drawn, with their rules' names, by priority."""
        found = []
        for rule in self.rules:
            own, chance = list(rule.propose(sentence)), self._chances[rule.name]
            if own and chance < 1:
                draw = random.Random(ascii((self._seed, rule.name, sentence.utterance.text)))
                own = [change for change in own if draw.random() < chance]
            found += [(rule, change) for change in own]
        found.sort(key=lambda pair: pair[0].priority)
        return [(rule.name, change) for rule, change in found]

    def _proposals(
        self, utterances: Sequence[Utterance]
    ) -> Iterator[tuple[Sentence, list[tuple[str, Change]]]]:
        with step("Rewriting", len(utterances)) as advance:
            for at in range(0, len(utterances), BATCH):
                sentences = self.parse(utterances[at : at + BATCH])
                yield from ((sentence, self.changes(sentence)) for sentence in sentences)
                advance(len(sentences))
