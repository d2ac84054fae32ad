"""Changed copies of training utterances: dialect grammar, dialect spelling and noise.

A model that has seen such copies depends less on standard wording and spelling. Each copy follows
one of four recipes, which mix the three kinds of change in different shares, and keeps the intent
and the slots of its original. A copy that repeats an earlier one is drawn again with more noise.
Each utterance has its own random generator, so the result does not depend on how the work is shared
among processes.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from isogloss import limits
from isogloss.formats.utterance import Utterance
from isogloss.languages.standard import check_language
from isogloss.rules import Change, Perturber, Sentence
from isogloss.rules.engine import apply
from isogloss.rules.perturber import BATCH
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.progress import step
from isogloss.stress.simulation import Spelling, translators_of
from isogloss.stress.variation import Noise, sampled, spelling_choices
from isogloss.translate import Choice, Translator

_log = logging.getLogger(__name__)

#: Training time grows with the copies, and large sets gain little from many.
_COPIES_IN_ALL, _FEWEST_COPIES, _MOST_COPIES = 9_000, 2, 20
#: A draw that gives nothing new is made again, this many times in all.
_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class _Recipe:
    """The ranges from which a copy draws its shares of rules, respelt words and noisy words."""

    rules: tuple[float, float]
    spelling: tuple[float, float]
    noise: tuple[float, float]


#: Copies take these in turn, so that even two of them show grammar alone and spelling.
_RECIPES = (
    _Recipe(rules=(0.7, 1.5), spelling=(0.0, 0.0), noise=(0.0, 0.0)),
    _Recipe(rules=(0.0, 1.0), spelling=(0.6, 1.2), noise=(0.0, 0.15)),
    _Recipe(rules=(0.0, 0.0), spelling=(0.6, 1.2), noise=(0.0, 0.15)),
    _Recipe(rules=(0.0, 0.5), spelling=(0.3, 1.0), noise=(0.0, 0.4)),
)
#: The least share of noisy words in a repeated draw that would otherwise give nothing new.
_RETRY_NOISE = 0.3


def default_copies(utterances: int) -> int:
    return max(_FEWEST_COPIES, min(_MOST_COPIES, _COPIES_IN_ALL // max(utterances, 1)))


def augment(
    utterances: Sequence[Utterance],
    language: str,
    *,
    copies: int | None = None,
    spelling: Spelling | None = None,
    rules: Iterable[str] | Perturber | None = None,
    seed: int = 0,
) -> list[list[Utterance]]:
    """For each utterance, up to `copies` distinct changed copies with its intent and slots.

    `spelling` is a translator into a dialect or a built-in one's name, or a list of these. `rules`
    names the grammar rules, by default all that can run here. The default of `copies` falls as the
    data grows.

    >>> from isogloss.formats.utterance import Utterance
    >>> utterance = Utterance("Stell bitte einen Wecker für morgen früh", intent="set_alarm")
    >>> [copies] = isogloss.augment([utterance], "de", copies=2, rules=[])
    >>> [copy.intent for copy in copies]
    ['set_alarm', 'set_alarm']
    """
    copier = copier_for(
        utterances, len(utterances), language, copies, spelling=spelling, rules=rules, seed=seed
    )
    made: list[list[Utterance]] = []
    with step("Augmenting", len(utterances)) as advance:
        for start in range(0, len(utterances), BATCH):
            batch = utterances[start : start + BATCH]
            made += copier.copies(batch, start)
            advance(len(batch))
    return made


def copier_for(
    utterances: Iterable[Utterance],
    count: int,
    language: str,
    copies: int | None,
    *,
    spelling: Spelling | None,
    rules: Iterable[str] | Perturber | None,
    seed: int,
) -> "Copier":
    """Check the options and build a `Copier`. This reads `utterances` once, for their alphabet."""
    wanted = default_copies(count) if copies is None else copies
    if wanted < 1:
        raise IsoglossError(f"{wanted} copies are too few.", "Ask for at least 1.")
    code = check_language(language)
    if rules is None:
        perturber = usable_rules(code, seed=seed)
    elif isinstance(rules, Perturber):
        perturber = rules
    else:
        perturber = Perturber(code, rules, seed=seed) if rules else None
    dialects = translators_of(spelling or (), code)
    return Copier(perturber, dialects, Noise.of(own.text for own in utterances), wanted, seed)


def usable_rules(language: str, *, seed: int = 0) -> Perturber | None:
    """Return all of a language's rules, or warn and return None if they cannot run here."""
    try:
        perturber = Perturber(language, seed=seed)
    except IsoglossError as error:
        _log.warning("%s The copies get no dialect grammar.", error.cause)
        return None
    try:
        perturber.parse([Utterance("a")])
    except IsoglossError as error:
        _log.warning("%s Until then, the copies get no dialect grammar.", error)
        return None
    return perturber


@dataclass(frozen=True, slots=True)
class _Original:
    """An utterance, the changes that the rules propose for it, and its copies so far."""

    utterance: Utterance
    draw: Random
    #: The parse. It is None if there are no rules or the text is too long.
    sentence: Sentence | None
    changes: list[tuple[str, Change]]
    copies: dict[str, Utterance]

    def perturbed(self, share: float) -> Utterance:
        """Apply a random subset of the rules, each at some of the places where it fits."""
        names = dict.fromkeys(name for name, _ in self.changes)
        chosen = {name for name in names if self.draw.random() < share}
        density = max(share, self.draw.uniform(0.6, 1.4))
        own = [pair for pair in self.changes if pair[0] in chosen and self.draw.random() < density]
        return apply(self.sentence, own).utterance if self.sentence and own else self.utterance

    def keep(self, copy: Utterance) -> None:
        if copy.text != self.utterance.text and copy.text not in self.copies:
            name = copy.id and f"{copy.id}-{len(self.copies) + 1}"
            self.copies[copy.text] = replace(copy, id=name)


@dataclass(frozen=True, slots=True)
class Copier:
    perturber: Perturber | None
    spelling: Sequence[Translator]
    noise: Noise
    wanted: int
    seed: int

    def copies(self, utterances: Sequence[Utterance], first: int) -> list[list[Utterance]]:
        originals = list(self._originals(utterances, first))
        for attempt in range(_ROUNDS):
            plans = [
                (source, _RECIPES[(number + attempt) % len(_RECIPES)])
                for source in originals
                for number in range(len(source.copies), self.wanted)
            ]
            drafts = [own.perturbed(own.draw.uniform(*recipe.rules)) for own, recipe in plans]
            drafts = self._respelt(drafts, plans)
            for (source, recipe), draft in zip(plans, drafts, strict=True):
                share = source.draw.uniform(*recipe.noise)
                if attempt and (draft.text == source.utterance.text or draft.text in source.copies):
                    share = max(share, _RETRY_NOISE)
                source.keep(self.noise.added(draft, share, source.draw) if share else draft)
        return [list(source.copies.values()) for source in originals]

    def _originals(self, utterances: Sequence[Utterance], first: int) -> Iterator[_Original]:
        short = {
            at: own for at, own in enumerate(utterances) if len(own.text) <= limits.UTTERANCE.most
        }
        parsed: dict[int, Sentence] = {}
        if self.perturber:
            parsed = dict(zip(short, self.perturber.parse(list(short.values())), strict=True))
        for at, utterance in enumerate(utterances):
            sentence = parsed.get(at)
            changes = self.perturber.changes(sentence) if self.perturber and sentence else []
            yield _Original(utterance, Random(f"{self.seed} {first + at}"), sentence, changes, {})

    def _respelt(
        self, drafts: list[Utterance], plans: Sequence[tuple[_Original, _Recipe]]
    ) -> list[Utterance]:
        """Each copy that its recipe respells is in one of the dialects, drawn at random."""
        due: dict[Translator, list[int]] = defaultdict(list)
        for at, (source, recipe) in enumerate(plans):
            if self.spelling and any(recipe.spelling):
                due[source.draw.choice(self.spelling)].append(at)
        choices: dict[int, list[Choice]] = {}
        for translator, places in due.items():
            distinct = {(drafts[at].text, drafts[at].slots): drafts[at] for at in places}
            done = dict(
                zip(distinct, spelling_choices([*distinct.values()], translator), strict=True)
            )
            choices |= {at: done[drafts[at].text, drafts[at].slots] for at in places}
        return [
            sampled(draft, choices[at], source.draw.uniform(*recipe.spelling), source.draw)
            if at in choices
            else draft
            for at, (draft, (source, recipe)) in enumerate(zip(drafts, plans, strict=True))
        ]
