"""Choosing the sentences to rate, and their order.

Each sentence is changed by one rule alone, so that a rating speaks about that rule. Sentences are
chosen and ordered by a hash of the seed, the rule and the text. The same seed therefore gives the
same sample, and asking for more sentences keeps those that were already rated.
"""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from isogloss.formats.utterance import Utterance
from isogloss.rules import Perturber
from isogloss.rules.engine import apply
from isogloss.rules.perturber import BATCH
from isogloss.runtime.progress import step
from isogloss.text import Kind, tokenize

#: A corpus has headings and long periods, which nobody would say in any variety.
_SAYABLE_WORDS, _SAYABLE_CHARACTERS = range(4, 19), 200


class Drawn(NamedTuple):
    rule: str
    standard: str
    perturbed: str


def is_sayable(text: str) -> bool:
    return (
        len(text) <= _SAYABLE_CHARACTERS
        and sum(token.kind is Kind.WORD for token in tokenize(text)) in _SAYABLE_WORDS
    )


def draw(
    utterances: Sequence[Utterance], perturber: Perturber, per_rule: int, seed: int
) -> list[Drawn]:
    """Draw up to `per_rule` of the sentences that each rule changes, in the order for raters.

    The order has shuffled rounds of one sentence a rule, so whoever stops early has still met every
    rule.
    """

    def rank(purpose: str, drawn: Drawn) -> bytes:
        # A rank depends on no other sentence, so a larger sample contains the smaller one.
        return hashlib.sha256(ascii((seed, purpose, drawn.rule, drawn.standard)).encode()).digest()

    distinct = list({own.text: own for own in utterances if own.text.strip()}.values())
    by_rule: dict[str, list[Drawn]] = {}
    with step("Rewriting", len(distinct)) as advance:
        for at in range(0, len(distinct), BATCH):
            for sentence in perturber.parse(distinct[at : at + BATCH]):
                changes = perturber.changes(sentence)
                for rule in {name for name, _ in changes}:
                    done = apply(sentence, [pair for pair in changes if pair[0] == rule])
                    if done.changed:
                        drawn = Drawn(rule, done.original.text, done.utterance.text)
                        by_rule.setdefault(rule, []).append(drawn)
                advance(1)
            for own in by_rule.values():
                own[:] = sorted(own, key=lambda drawn: rank("choice", drawn))[:per_rule]
    placed = (
        (round_, rank("order", drawn), drawn)
        for own in by_rule.values()
        for round_, drawn in enumerate(own)
    )
    return [drawn for *_, drawn in sorted(placed)]
