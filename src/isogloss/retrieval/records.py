"""What is indexed for each example.

Our preset indexes only the side of a pair that the queries are written in. The paper's preset
indexes both sides with tags for short sentences and questions, and adds records that merge runs of
short pairs.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from isogloss.formats.sentence_pair import SentencePair
from isogloss.retrieval.search_forms import identity, is_question, normalise, terms
from isogloss.text import sentences

SHORT, QUESTION, MERGED = "[[SHORT]]", "[[QUESTION]]", "[[MERGED]]"
_SHORT_BELOW = 3
_MOST_MERGED = 5


@dataclass(frozen=True, slots=True)
class Record:
    #: The example as the user wrote it.
    pair: SentencePair
    #: The normalised side that is in the queries' variety.
    source: str
    #: What is embedded.
    text: str
    #: What BM25 counts.
    terms: Sequence[str]
    #: The pairs that were merged into this one.
    members: Sequence[SentencePair] = ()

    def identities(self) -> set[str]:
        """Return the `identity` of each side, and of each sentence in it."""
        sides = [side for pair in (self.pair, *self.members) for side in pair if side]
        texts = {*sides, *(sentence for side in sides for sentence in sentences(side))}
        return {identity(normalise(text)) for text in texts}


def plain_records(pairs: Iterable[SentencePair], *, from_dialect: bool) -> list[Record]:
    """One side of each pair, with nothing added."""
    records = []
    for pair in pairs:
        source = normalise(pair.dialect if from_dialect else pair.standard)
        records.append(Record(pair, source, source, terms(source)))
    return records


def structured_records(
    pairs: Iterable[SentencePair], dialect: str, *, from_dialect: bool
) -> list[Record]:
    """Both sides with the paper's tags, and one more record for each run of short pairs."""

    def record(pair: SentencePair, *extra: str) -> Record:
        standard, local = normalise(pair.standard), normalise(pair.dialect)
        local_terms = terms(local)
        tags = [SHORT] if len(local_terms) < _SHORT_BELOW else []
        if is_question(local) or is_question(standard):
            tags.append(QUESTION)
        tags += extra
        return Record(
            pair,
            local if from_dialect else standard,
            f"District: {dialect} | STANDARD: {standard} | LOCAL: {' '.join([local, *tags])}",
            [*terms(standard), *local_terms, *tags],
        )

    singles = [record(pair) for pair in pairs]
    merged = []
    for short, group in groupby(singles, lambda single: SHORT in single.terms):
        run = list(dict.fromkeys(single.pair for single in group)) if short else []
        for at in range(0, len(run) - 1, _MOST_MERGED):
            members = run[at : at + _MOST_MERGED]
            joined = SentencePair(*(" ".join(side) for side in zip(*members, strict=True)))
            merged.append(replace(record(joined, MERGED), members=members))
    # The paper's Table 2 counts more records after merging than before: the short ones stay.
    return singles + merged
