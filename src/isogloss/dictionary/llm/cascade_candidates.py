"""The candidates that an LLM's word competes with in a cascade.

They are the local model's alternatives for a word that it had to guess. If the LLM names a word
that is not among them, the spelling model scores that word too, and it joins them.
"""

from collections.abc import Sequence

from isogloss.dialects import Dialect
from isogloss.dialects.spelling.letters import MAX_LETTERS
from isogloss.dialects.spelling.speller import WIDE, Query, Suggestion
from isogloss.dictionary.llm.cascade_policy import Shares, matching
from isogloss.text import fold
from isogloss.translate import Translation
from isogloss.translate.pieces import as_written, source_of
from isogloss.translate.results import Reason

_GUESSED = frozenset({Reason.SPELLING, Reason.STANDARD, Reason.NAME, Reason.UNKNOWN})


def word_shares(local: Translation) -> Shares:
    """The probability of each alternative for a line that is one guessed word.

    Any other line gives none, so that no LLM overrules the user's own pairs.
    """
    if len(local.choices) != 1:
        return {}
    [choice] = local.choices
    if choice.reason not in _GUESSED or choice.source != local.source.strip():
        return {}
    shares: dict[str, float] = {}
    for own in choice.alternatives:
        shares.setdefault(_written(own.text, choice.source), own.probability)
    return shares


def widened_shares(
    dialect: Dialect, local: Sequence[Translation], answers: Sequence[Sequence[str | None]]
) -> list[list[Shares]]:
    """For each word and each of its answers, the local candidates with that answer among them.

    The spelling model scores an answer that its search missed as it scores any other candidate.
    Most of what an LLM adds comes from those.
    """
    shares = [word_shares(own) for own in local]
    queries = {}
    for at, (own, given) in enumerate(zip(shares, answers, strict=True)):
        new = {fold(word) for word in given if own and word and not matching(own, word)}
        if also := sorted(key for key in new if 0 < len(key) <= MAX_LETTERS):
            queries[at] = _query(local[at].source.strip())._replace(also=also)
    ranked = dialect.standardise(list(queries.values()), dialect.spelling.word_weights, effort=WIDE)
    found = {at: {s.key: s for s in own} for at, own in zip(queries, ranked, strict=True)}
    return [
        [_widened(own, word, found.get(at, {}), local[at].source.strip()) for word in given]
        for at, (own, given) in enumerate(zip(shares, answers, strict=True))
    ]


def _widened(
    shares: Shares, answer: str | None, found: dict[str, Suggestion], source: str
) -> Shares:
    if not answer or fold(answer) not in found or matching(shares, answer):
        return shares
    best, new = next(iter(shares)), found[fold(answer)]
    anchor = found.get(fold(best))
    if anchor is None or not anchor.probability:
        return shares
    # Only the odds against the local best carry over: other answers took shares of this ranking.
    share = shares[best] * new.probability / anchor.probability
    widened = {_written(new.text, source): share, **shares}
    return {text: own / (1 + share) for text, own in widened.items()}


def _query(source: str) -> Query:
    own = source_of(source)
    return Query(own.text, own.cased)


def _written(text: str, source: str) -> str:
    return as_written(text, source, source_of(source))
