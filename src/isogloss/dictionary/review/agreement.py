"""How far reviewers agree, and where they do not.

Only pairs with votes from two or more people count, each person with their latest vote. Fleiss'
kappa is taken over all of them, and Cohen's for each two reviewers. A settlement decides a pair's
label, but is no vote and changes no kappa.
"""

from collections import Counter, defaultdict
from itertools import combinations

from isogloss.dictionary.review.results import Agreement, Disagreement, ReviewerPair
from isogloss.formats.labels import Label
from isogloss.metrics.agreement import cohen_kappa, fleiss_kappa
from isogloss.store import Database, corpora, reviews
from isogloss.store.labels import majority

_BASES = ("tie", "majority", "settled")


def agreement_of(database: Database, dialect: str) -> Agreement:
    votes: dict[tuple[str, str], dict[str, Label]] = defaultdict(dict)
    settlements = {}
    for lemma, variant, person, label, settles in reviews.person_labels(database, dialect):
        if settles:
            settlements[lemma, variant] = person, Label(label)
        else:
            votes[lemma, variant][person] = Label(label)
    shared = {pair: dict(sorted(own.items())) for pair, own in votes.items() if len(own) > 1}
    disagreements = []
    for pair, own in shared.items():
        if len(set(own.values())) > 1:
            leading, tied = majority(own.values())
            settler, counting = settlements.get(pair, ("", leading))
            basis = "settled" if settler else "tie" if tied else "majority"
            contexts = corpora.contexts(database, dialect, pair[1])
            disagreements.append(Disagreement(*pair, own, counting, basis, settler, contexts))
    return Agreement(
        dialect,
        dict(sorted(Counter(person for own in votes.values() for person in own).items())),
        len(shared),
        1 - len(disagreements) / len(shared) if shared else None,
        fleiss_kappa(list(own.values()) for own in shared.values()),
        _reviewer_pairs(list(shared.values())),
        sorted(disagreements, key=lambda found: _BASES.index(found.basis)),
    )


def _reviewer_pairs(items: list[dict[str, Label]]) -> list[ReviewerPair]:
    both: dict[tuple[str, str], list[tuple[Label, Label]]] = defaultdict(list)
    for own in items:
        for first, second in combinations(own, 2):
            both[first, second].append((own[first], own[second]))
    return [
        ReviewerPair(
            *names,
            len(labels),
            sum(one is other for one, other in labels) / len(labels),
            cohen_kappa(*zip(*labels, strict=True)),
        )
        for names, labels in sorted(both.items())
    ]
