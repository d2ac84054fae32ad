"""The utterances that a model learns from, with their changed copies.

Every model needs utterances that have words and an intent. For the light model, copies weigh less
than their originals, so that hardening costs little accuracy on standard text. Its examples are
also split into folds, and each is matched against the slot values of the other folds only.
Otherwise every slot would be a known value in training, and the tagger would never learn to find a
new one.
"""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from isogloss.formats import Source
from isogloss.formats.utterance import Slot, Utterance
from isogloss.nlu.gazetteer import Gazetteer, Match, Span
from isogloss.nlu.words import Words, words_of
from isogloss.runtime.errors import IsoglossError

_FOLDS = 5
#: A copy's weight for the classifier grows by this with each copy, until together they weigh as
#: much as so many originals. Large sets get few copies, and heavy ones cost accuracy there.
_SHARE_STEP, _ALL_COPIES = 1 / 8, 3.0
#: CRFsuite has no weights, so the tagger sees an original once more for this many copies.
_COPIES_TO_A_REPEAT = 4


@dataclass(frozen=True, slots=True)
class Example:
    words: Words
    spans: list[Span]
    intent: str
    fold: int
    is_original: bool
    #: Its weight for the classifier, and how often the tagger sees it.
    share: float
    repeats: int


def examples_of(
    utterances: Sequence[Utterance], copies: Sequence[Sequence[Utterance]] | None, seed: int
) -> list[Example]:
    """Each utterance that has words, followed by its copies."""
    families = [
        [(own, words_of(own.text, own.slots)) for own in family]
        for family in with_copies(utterances, copies)
    ]
    shuffler = random.Random(seed)
    # Equal utterances and all their copies share a fold, or each would give the others away.
    fold_of = {family[0][1].keys: shuffler.randrange(_FOLDS) for family in families}
    examples = []
    for (original, words), *changed in families:
        fold, intent = fold_of[words.keys], original.intent
        repeats = 1 + math.ceil(len(changed) / _COPIES_TO_A_REPEAT)
        spans = _spans(original.slots, words)
        examples.append(Example(words, spans, intent, fold, True, 1.0, repeats))
        share = min(_SHARE_STEP * len(changed), _ALL_COPIES / max(len(changed), 1))
        examples += [
            Example(own, _spans(copy.slots, own), intent, fold, False, share, 1)
            for copy, own in changed
            if own.keys
        ]
    return examples


def gazetteer_of(examples: Sequence[Example]) -> Gazetteer:
    return Gazetteer.fit([own.words.keys for own in examples], [own.spans for own in examples])


def matches_as_if_unseen(examples: Sequence[Example]) -> list[list[Match]]:
    """Match each example against the slot values of the other folds."""
    gazetteers = [
        gazetteer_of([own for own in examples if own.fold != fold]) for fold in range(_FOLDS)
    ]
    return [gazetteers[own.fold].matches(own.words.keys) for own in examples]


def _spans(slots: Iterable[Slot], words: Words) -> list[Span]:
    spans = []
    for slot in slots:
        inside = [at for at, (start, _) in enumerate(words.spans) if slot.start <= start < slot.end]
        if inside:
            spans.append(Span(slot.type, inside[0], inside[-1] + 1))
    return spans


def labelled(
    utterances: Iterable[Utterance], role: str, file: Source | None = None
) -> list[Utterance]:
    """Keep the utterances that have words, and refuse any of those that has no intent."""
    examples = [utterance for utterance in utterances if words_of(utterance.text).keys]
    if not examples:
        raise IsoglossError(f"The {role} set has no utterances.", "Give at least one.", file=file)
    for example in examples:
        if not example.intent:
            raise IsoglossError(
                f'"{example.text}" in the {role} set has no intent.',
                'Give every utterance one; in a table, under "intent". Plain text has none.',
                file=example.extra.get("file", file),
                line=example.line or None,
            )
    return examples


def with_copies(
    utterances: Sequence[Utterance], copies: Sequence[Sequence[Utterance]] | None
) -> list[list[Utterance]]:
    """Each utterance that has words, followed by its changed copies."""
    if copies is None:
        copies = [()] * len(utterances)
    if len(copies) != len(utterances):
        raise IsoglossError(
            f"There are {len(utterances):,} utterances, and copies for {len(copies):,}.",
            "Give one list of copies for each utterance, even if it is empty.",
        )
    return [
        [utterance, *own]
        for utterance, own in zip(utterances, copies, strict=True)
        if words_of(utterance.text).keys
    ]
