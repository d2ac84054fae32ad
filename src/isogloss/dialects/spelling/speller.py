"""The noisy channel: the likeliest counterparts of a word in the other variety.

Each candidate gets a cost, which is a weighted sum of features. The main ones are the edit costs in
both directions and the candidate's rarity; others look at its case, its inflection, and whether it
is the word itself. A softmax over one word's candidates turns the costs into probabilities. The
same code serves both directions, with the two varieties swapped.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from isogloss.dialects.spelling.candidates import (
    USUAL,
    WIDE,
    Candidates,
    Effort,
    Query,
    find_candidates,
)
from isogloss.dialects.spelling.edits import EditModel
from isogloss.dialects.spelling.letters import Array
from isogloss.dialects.spelling.ngrams import LetterModel
from isogloss.dialects.spelling.rivals import Rivals
from isogloss.dialects.spelling.trie import Trie, build_trie, extends_likelier_word
from isogloss.languages.array_cache import Arrays, cached
from isogloss.languages.vocabulary import Vocabulary
from isogloss.runtime.workers.memory import return_freed_memory
from isogloss.text import is_capitalised

__all__ = [
    "USUAL",
    "WIDE",
    "WORD_WEIGHTS",
    "Effort",
    "Query",
    "Speller",
    "Suggestion",
    "Variety",
    "Weights",
]

#: How much frequency counts beside the edit cost while searching, before the full ranking.
_SEARCH_PRIOR = 0.6
_LETTER_MODEL_WORDS = 60_000
#: Stands in for an infinite edit cost, so that sums stay finite.
_WORST = 60.0
#: Below this frequency in its own variety, a word's count says too little to compare.
_COMMON = 1e-5
#: The letters of a middling word, and what a word's start and end add to its length.
_MIDDLING, _EDGES = 6, 2
#: Queries are ranked this many at a time, which bounds the memory that they take.
_BATCH = 500


@dataclass(frozen=True, eq=False)
class Variety:
    """A standard language or a dialect, as the speller sees it."""

    vocabulary: Vocabulary
    #: Where given, this replaces the letter model that the vocabulary would give.
    own_letters: LetterModel | None = None

    @cached_property
    def letters(self) -> LetterModel:
        def fit() -> Arrays:
            words = self.vocabulary.most_frequent(_LETTER_MODEL_WORDS)
            return LetterModel.fit(words).to_arrays("letters")

        name = self.vocabulary.cache_name("letters")
        return self.own_letters or cached(
            name, fit, lambda arrays: LetterModel.from_arrays(arrays, "letters")
        )

    @cached_property
    def trie(self) -> Trie:
        costs = -_SEARCH_PRIOR * np.log(self.vocabulary.frequencies)
        # The trie is the largest thing in memory, and what loading has freed would add to it.
        return_freed_memory()
        return build_trie(self.vocabulary.keys, costs)


@dataclass(frozen=True)
class Weights:
    """The cost of each feature of a candidate. docs/reference/methods.md says how it was set."""

    #: The cost of the candidate given the word, and of the word given the candidate.
    direct: float
    channel: float
    #: The negative log frequency, summed over a compound's parts.
    rarity: float
    #: The number of joints in a compound.
    joints: float
    #: The candidate is in no word list. The letter model's cost then stands in for rarity.
    unknown: float
    letters: float
    #: It is in a frequency list but in no dictionary, as typos, names and foreign words are.
    unlisted: float
    inflected: float
    gains_capital: float
    loses_capital: float
    #: It is the word itself. The next two add to that if the word has a capital, or is unknown.
    same: float
    same_capital: float
    same_unknown: float
    #: For the word itself: how much more frequent it is in its own variety.
    overused: float
    #: How many letters longer than the word the candidate is.
    growth: float = 0.0
    #: Plain edit distance, which is steadier than learned costs where edits are rare.
    distance: float = 0.0
    #: `channel` scaled to a word of middling length: one odd edit says less in a long word.
    channel_rate: float = 0.0
    #: It is no known lemma, and adds an ending to a more frequent word, so it is likely inflected.
    suffixed: float = 0.0


#: For words on their own, whose dictionary form is wanted.
WORD_WEIGHTS = Weights(
    direct=0.1,
    channel=0.23,
    rarity=0.5,
    joints=1.17,
    unknown=11.5,
    letters=0.36,
    unlisted=2.62,
    inflected=1.89,
    gains_capital=2.63,
    loses_capital=2.35,
    same=-2.93,
    same_capital=-1.1,
    same_unknown=0.02,
    overused=0.83,
    growth=-0.36,
    distance=0.58,
    channel_rate=0.21,
    suffixed=0.95,
)


class Suggestion(NamedTuple):
    text: str
    key: str
    #: Its share of the probability of all candidates for this word.
    probability: float
    #: The mean edit cost of the two directions.
    cost: float
    #: Whether it is one word of the vocabulary, rather than a compound or a new spelling.
    known: bool


@dataclass(frozen=True, eq=False)
class Speller:
    source: Variety
    target: Variety
    direct: EditModel
    channel: EditModel

    def suggest(
        self,
        queries: Sequence[Query],
        weights: Weights = WORD_WEIGHTS,
        *,
        effort: Effort = USUAL,
    ) -> list[list[Suggestion]]:
        """Each query's candidates, best first. The word itself is always one of them."""
        if not len(self.target.vocabulary) and self.target.own_letters is None:
            weights = _without_prior(weights)
        ranked = []
        for at in range(0, len(queries), _BATCH):
            candidates, features = self.features(queries[at : at + _BATCH], effort=effort)
            ranked += _rank(candidates, features, weights)
        return ranked

    def features(
        self, queries: Sequence[Query], *, effort: Effort = USUAL
    ) -> tuple[Candidates, dict[str, Array]]:
        """All queries' candidates, and a value for each under every name in `Weights`."""
        found = find_candidates(
            queries, self.direct, self.target.vocabulary, self.target.trie, effort
        )
        features = self._spelling_features(found) | _word_features(found, self.target)

        sizes = np.diff(found.starts)
        cased = np.repeat([query.cased for query in queries], sizes)
        had_capital = np.repeat([is_capitalised(query.word) for query in queries], sizes)
        has_capital = np.array([is_capitalised(text) for text in found.texts])
        features["gains_capital"] = cased & has_capital & ~had_capital
        features["loses_capital"] = cased & had_capital & ~has_capital

        same = np.array([a == b for a, b in zip(found.sources, found.keys, strict=True)])
        unknown = features["unknown"]
        own = np.zeros(len(same))
        for row in np.flatnonzero(same & ~unknown).tolist():
            own[row] = self.source.vocabulary.frequency(found.keys[row])
        excess = np.log(np.maximum(own, _COMMON)) + features["rarity"]
        features["same"] = same
        features["same_capital"] = same & had_capital & cased
        features["same_unknown"] = same & unknown
        features["overused"] = np.where(own > _COMMON, np.maximum(excess, 0.0), 0.0)
        return found, features

    def _spelling_features(self, found: Candidates) -> dict[str, Array]:
        unknown = [row for row, parts in enumerate(found.parts) if not parts]
        letters = np.zeros(len(found.keys))
        if unknown:
            letters[unknown] = self.target.letters.costs([found.keys[row] for row in unknown])
        channel = np.minimum(self.channel.costs(found.keys, found.sources), _WORST)
        lengths = np.array(list(map(len, found.sources)))
        return {
            "direct": np.minimum(self.direct.costs(found.sources, found.keys), _WORST),
            "channel": channel,
            "channel_rate": channel * (_MIDDLING + _EDGES) / (lengths + _EDGES),
            "distance": np.array(list(map(Levenshtein.distance, found.sources, found.keys))),
            "growth": np.array(list(map(len, found.keys))) - lengths,
            "letters": letters,
        }


def _without_prior(weights: Weights) -> Weights:
    """Weights for a target whose words are unknown, where the edit cost must decide alone."""
    unweighted = Weights(*[0.0] * len(fields(weights)))
    return replace(unweighted, direct=1.0, same_capital=weights.same_capital)


def _word_features(found: Candidates, target: Variety) -> dict[str, Array]:
    """What the vocabulary says of each candidate. A compound inflects as its last part does."""
    vocabulary = target.vocabulary
    counts = np.array([len(parts) for parts in found.parts], int)
    places = [place for parts in found.parts for place in parts]
    owners = np.repeat(np.arange(len(counts)), counts)
    lemmas = [vocabulary.lemmas[parts[-1]] if parts else "" for parts in found.parts]
    inflected = [
        bool(lemma) and vocabulary.keys[parts[-1]] not in lemma.split("\t")
        for lemma, parts in zip(lemmas, found.parts, strict=True)
    ]
    no_lemma = np.array([not lemma for lemma in lemmas])
    return {
        "rarity": np.bincount(owners, -np.log(vocabulary.frequencies[places]), len(counts)),
        "joints": np.maximum(counts - 1, 0),
        "unknown": counts == 0,
        "unlisted": (counts > 0) & no_lemma & vocabulary.has_lemmas,
        "inflected": np.array(inflected),
        "suffixed": (no_lemma | inflected) & extends_likelier_word(target.trie, found.keys),
    }


def _rank(
    found: Candidates, features: dict[str, Array], weights: Weights
) -> list[list[Suggestion]]:
    costs = np.zeros(len(found.keys))
    for field in fields(weights):
        costs += getattr(weights, field.name) * features[field.name]
    rivals = Rivals.of(np.diff(found.starts))
    probabilities = rivals.shares(costs).tolist()
    edit_costs = ((features["direct"] + features["channel"]) / 2).tolist()
    known = [len(parts) == 1 for parts in found.parts]
    rows = list(map(Suggestion, found.texts, found.keys, probabilities, edit_costs, known))
    ordered = [rows[row] for row in np.lexsort((costs, rivals.owners)).tolist()]
    return [ordered[start:end] for start, end in pairwise(found.starts)]
