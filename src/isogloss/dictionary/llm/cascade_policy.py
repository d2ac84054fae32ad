"""The cascade's policy: which items an LLM is asked about, and what its answer counts for.

The LLM is asked about the items whose best local candidate has the lowest probability. The local
model is the better one even there, so the LLM's answer does not replace it: it multiplies the
probability of the candidate that it names. docs/reference/benchmarks.md has the measurements.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeAlias

from isogloss.dictionary.judge.local_judge import TrainingPair, label_shares
from isogloss.formats import Label, WordPair
from isogloss.text import fold
from isogloss.translate.context_reader import ContextReader

#: The local model's probability for each of its candidates. Empty where it has nothing to ask.
Shares: TypeAlias = Mapping[str, float]

#: What the LLM's answer multiplies that candidate's probability by.
#: The folds of "bench cascade" choose 10 for judging, and values around it for words.
VOTE = 10.0


def shares_by_label(
    pairs: Sequence[WordPair], reader: ContextReader, labelled: Sequence[TrainingPair] = ()
) -> list[Shares]:
    rows = label_shares(pairs, reader, labelled).tolist() if pairs else []
    return [dict(zip(Label, row, strict=True)) for row in rows]


def sureness(shares: Shares) -> float:
    """The probability of the best candidate, or infinity where there is nothing to ask."""
    return max(shares.values(), default=math.inf)


def least_sure(items: Sequence[Hashable], shares: Sequence[Shares], budget: int) -> list[int]:
    """The places of the `budget` least sure items. Equal items cost one call, so all are given."""
    chosen: set[Hashable] = set()
    for at in sorted(range(len(items)), key=lambda at: sureness(shares[at])):
        if len(chosen) >= budget or sureness(shares[at]) == math.inf:
            break
        chosen.add(items[at])
    return [at for at, item in enumerate(items) if item in chosen]


def matching(shares: Shares, answer: str | None) -> str | None:
    """The candidate that the LLM named, ignoring case, since LLMs are careless with capitals."""
    if answer is None:
        return None
    same = [text for text in shares if fold(text) == fold(answer)]
    return max(same, key=shares.__getitem__, default=None)


def with_vote(shares: Shares, answer: str | None, vote: float) -> dict[str, float]:
    """The probabilities after the LLM's vote, best first. A vote for no candidate is ignored."""
    named = matching(shares, answer)
    total = 1.0 if named is None else 1 + (vote - 1) * shares[named]
    weighed = {text: own * (vote if text == named else 1) / total for text, own in shares.items()}
    return dict(sorted(weighed.items(), key=lambda item: -item[1]))
