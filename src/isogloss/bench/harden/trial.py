"""Training the systems that the hardening benchmarks compare, and collecting their answers."""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from isogloss.formats.utterance import Utterance
from isogloss.nlu import LightModel, Prediction, Predictor, train
from isogloss.rules import Perturber, respell
from isogloss.stress.harden.augmentation import augment
from isogloss.stress.simulation import translators_of
from isogloss.text import words
from isogloss.translate import Translator
from isogloss.translate.detecting_translator import DetectingTranslator, Standardiser
from isogloss.translate.normaliser.normaliser import Normaliser, normalised

LANGUAGE = "de"
STANDARD, RULES, SPELT = "German", "all rules", "all rules and spelling"
HELD_OUT = "held-out rules"
HARDEN, NORMALISE, BOTH = METHODS = ("--harden", "--normalise", "both")
BUILT_IN = "all built-in"


class System(NamedTuple):
    method: str
    #: The name of the dialect's model that it uses.
    model: str = ""


PLAIN = System("plain")
BLIND = System("--harden without the held-out rules", BUILT_IN)

Answers = list[tuple[Utterance, Prediction]]
Sets = Mapping[str, Sequence[Utterance]]


class DialectModel(NamedTuple):
    name: str
    to_dialect: Sequence[Translator]
    to_standard: Standardiser

    @classmethod
    def built_in(cls) -> "DialectModel":
        """What --harden and --normalise auto use by default."""
        return cls(BUILT_IN, translators_of(None, LANGUAGE), DetectingTranslator.of(LANGUAGE))


@dataclass(slots=True)
class Trial:
    """Each system's answers on each set, over one round or several folds."""

    seed: int
    held_out: list[str]
    #: For each utterance; None for the default.
    copies: int | None = None
    answers: dict[tuple[System, str], Answers] = field(default_factory=lambda: defaultdict(list))
    #: For each dialect's model and standard utterance: the words that it changed, and all words.
    changed: dict[str, list[tuple[int, int]]] = field(default_factory=lambda: defaultdict(list))
    seconds: dict[System, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def systems(self) -> list[System]:
        return [own for own in dict.fromkeys(own for own, _ in self.answers) if own != BLIND]

    def add_round(
        self, training: Sequence[Utterance], sets: Sets, models: Sequence[DialectModel]
    ) -> None:
        """Train each system on `training`, and add its answers on the sets.

        `sets` has the standard and any real dialect. The first dialect of all respells it.
        """
        standard, spelling = sets[STANDARD], models[0].to_dialect
        perturbed = self._perturbed(standard, None)
        sets = {
            **sets,
            RULES: perturbed,
            SPELT: respell(perturbed, spelling[0]),
            HELD_OUT: self._perturbed(standard, self.held_out),
        }
        plain = self._trained(PLAIN, training, sets)
        for name, to_dialect, to_standard in models:
            hardened = self._trained(System(HARDEN, name), training, sets, to_dialect)
            self._ask(System(NORMALISE, name), normalised(plain, to_standard), sets)
            self._ask(System(BOTH, name), normalised(hardened, to_standard), sets)
            normaliser = Normaliser(to_standard, vocabulary=plain.vocabulary)
            self.changed[name] += [
                (sum(len(words(one.source)) for one in own.changes), len(words(own.source)))
                for own in normaliser.normalise_many([own.text for own in standard])
            ]
        seen = [rule.name for rule in Perturber(LANGUAGE).rules if rule.name not in self.held_out]
        self._trained(BLIND, training, sets, spelling, seen)

    def _perturbed(self, standard: Sequence[Utterance], rules: list[str] | None) -> list[Utterance]:
        perturber = Perturber(LANGUAGE, rules, seed=self.seed)
        return [own.utterance for own in perturber.perturb(standard)]

    def _trained(
        self,
        system: System,
        training: Sequence[Utterance],
        sets: Sets,
        spelling: Sequence[Translator] = (),
        rules: list[str] | None = None,
    ) -> LightModel:
        start, copies = time.process_time(), None
        if spelling:
            copies = augment(
                training,
                LANGUAGE,
                copies=self.copies,
                spelling=spelling,
                rules=rules,
                seed=self.seed,
            )
        model = train(training, LANGUAGE, copies=copies, seed=self.seed)
        self.seconds[system] += time.process_time() - start
        self._ask(system, model, sets)
        return model

    def _ask(self, system: System, model: Predictor, sets: Sets) -> None:
        texts = list(dict.fromkeys(own.text for gold in sets.values() for own in gold))
        given = dict(zip(texts, model.predict(texts), strict=True))
        for name, gold in sets.items():
            self.answers[system, name] += [(own, given[own.text]) for own in gold]


def rules_to_hold_out(training: Sequence[Utterance], seed: int) -> list[str]:
    """Rank the rules by the utterances that they change, and take every second from the top."""
    perturber = Perturber(LANGUAGE, seed=seed)
    done = perturber.perturb(training)
    fired = Counter(name for own in done for name in {step.rule for step in own.steps})
    return sorted((rule.name for rule in perturber.rules), key=lambda name: -fired[name])[::2]
