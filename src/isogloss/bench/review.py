"""Replaying DiaLemma's labels: how many decisions each queue needs to find the true variants.

DiaLemma's dictionary lists the pairs that its annotators accepted. Any other candidate counts as
no. Only lemmas outside dictionary_train.jsonl are replayed, since the judge's starting coefficients
were fitted to that file.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from isogloss.bench.bavarian import CORPORA, DIALECT, DICTIONARY, TRAIN_DICTIONARY, read_pairs
from isogloss.bench.needs import require
from isogloss.bench.tables import Cell, Table
from isogloss.dictionary.mine.distances import nearest_by_distance
from isogloss.dictionary.review import Queue, Review
from isogloss.formats import Label
from isogloss.languages.standard import general_vocabulary
from isogloss.runtime.options import CANDIDATES, Ranking
from isogloss.runtime.progress import step
from isogloss.store import Database, candidates, corpora
from isogloss.text import clean, fold
from isogloss.workspace import Workspace

_SHARES, _TARGET = (0.5, 0.8, 0.9), 0.9
_KINDS = {"yes or inflected": (Label.YES, Label.INFLECTED), "yes": (Label.YES,)}
_ROWS = (
    ("frequency (label everything)", Queue.FREQUENCY, False),
    ("likeliest, no refits", Queue.LIKELIEST, False),
    ("likeliest", Queue.LIKELIEST, True),
    ("least-sure", Queue.LEAST_SURE, True),
)

Gold = Mapping[tuple[str, str], Label]


def run(data: Path, *, seed: int = 0) -> Iterator[Table]:
    require(data, *CORPORA, DICTIONARY, TRAIN_DICTIONARY)
    seen = {fold(pair.lemma) for pair in read_pairs(data, TRAIN_DICTIONARY)}
    pairs = read_pairs(data, DICTIONARY)
    gold = {(clean(p.lemma), clean(p.variant)): p.label or Label.YES for p in pairs}
    unseen = {lemma for lemma, _ in gold if fold(lemma) not in seen}
    with _mined(data, unseen, {lemma for lemma, _ in gold}, seed) as workspace:
        truth = [gold.get((c.lemma.text, c.variant), Label.NO) for c in workspace.candidates()]
        workspace.judge()
        orders = {}
        for name, queue, refits in _ROWS:
            with workspace.draft(DIALECT)[0] as draft:
                orders[name] = replay(draft.review(), queue, gold, truth, refits=refits)
    for kind, wanted in _KINDS.items():
        total = sum(label in wanted for label in truth)
        best = {"a perfect order": [wanted[0]] * total}
        everything = decisions_needed(orders[_ROWS[0][0]], wanted, total, _TARGET)
        yield Table(
            f"Decisions to find the {total:,} pairs labelled {kind}, "
            f"among {len(truth):,} candidates of {len(unseen):,} unseen lemmas",
            ("Queue", *(f"{share:.0%} found" for share in _SHARES), "Of label-everything, at 90%"),
            [_row(name, own, wanted, total, everything) for name, own in (orders | best).items()],
        )


def replay(
    review: Review, queue: Queue, gold: Gold, truth: Sequence[Label], *, refits: bool
) -> list[Label]:
    """One reviewer's labels in the order given, until the target is met for both kinds of pair.

    Refits leave the spelling model as it is: learning it again would take most of the run.
    """
    given: list[Label] = []
    if refits:
        review.refit()
    with step(f"Replaying {queue}", len(truth)) as advance:
        while not _enough(given, truth) and (items := review.next("replay", queue, 50)):
            for item in items:
                given.append(gold.get((item.lemma, item.variant), Label.NO))
                review.decide("replay", item.lemma, item.variant, given[-1])
            advance(len(items))
            if refits and review.refit_due():
                review.refit(thorough=False)
    return given


def _enough(given: Sequence[Label], truth: Sequence[Label]) -> bool:
    return all(
        sum(map(given.count, wanted)) >= _TARGET * sum(map(truth.count, wanted))
        for wanted in _KINDS.values()
    )


def decisions_needed(
    order: Sequence[Label], wanted: Sequence[Label], total: int, share: float
) -> int:
    places = [place for place, label in enumerate(order, 1) if label in wanted]
    return places[math.ceil(share * total) - 1] if total else 0


def _row(
    name: str, order: Sequence[Label], wanted: Sequence[Label], total: int, everything: int
) -> tuple[Cell, ...]:
    needed = [decisions_needed(order, wanted, total, share) for share in _SHARES]
    return name, *needed, needed[_SHARES.index(_TARGET)] / everything if everything else None


def _mined(data: Path, lemmas: set[str], standard_words: set[str], seed: int) -> Workspace:
    """Mine as the paper does, but for given lemmas, since the standard's corpus lacks some."""
    database = Database(None)
    workspace = Workspace(database, "de")
    standard, dialect = (data / name for name in CORPORA)
    workspace.mine(
        standard,
        dialect,
        dialect=DIALECT,
        like="none",
        lemmas=1,
        ranking=Ranking.LEVENSHTEIN,
        seed=seed,
    )
    frequency = general_vocabulary("de").frequency
    ordered = sorted(lemmas, key=lambda lemma: (-frequency(fold(lemma)), lemma))
    words = sorted(corpora.counts(database, DIALECT).occurrences.keys() - standard_words)
    found = nearest_by_distance(ordered, words, CANDIDATES, seed=seed)
    with database.transaction():
        own = [candidates.Lemma(lemma, None) for lemma in ordered]
        candidates.save_candidates(database, DIALECT, own, found)
    return workspace
