"""What a dialect's frequent words stand for, estimated from raw text.

Spelling says little about a short word, since many standard words lie near it. But a frequent word
stands in many sentences, and the right reading fits most of them. So each such word gets a wide
list of candidates, and the standard's context model scores each candidate in many of the word's
places. A candidate also needs room: the words that are read as it should together be about as
frequent as it is in the standard. A log-linear model turns these signs into shares. Then the
neighbours are read anew with those shares, and the estimate is repeated.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist, cpdist

from isogloss.dialects.spelling.rivals import Rivals
from isogloss.text import fold
from isogloss.text.jit import Array
from isogloss.text.lines import OBJECT, Line
from isogloss.text.tokens import word_spans
from isogloss.translate.lattice import Lattice
from isogloss.translate.pieces import OPENING, Source
from isogloss.translate.proposers import WordShares
from isogloss.translate.results import spliced
from isogloss.translate.translator import Translator
from isogloss.translate.weights import packaged

#: So many words are estimated, if they occur this often, each from up to so many of its places.
_MOST_WORDS, _LEAST_USES, _MOST_PLACES = 3_000, 2, 40
#: Of so many common standard words, the nearest by edit distance are scored by the spelling model,
#: and the best of those join the candidates.
_COMMON, _NEAREST, _ADDED = 2_000, 50, 12
_ROUNDS = 2
#: The weights of the context model by words and by classes.
_CONTEXT = (0.7, 0.3)
#: Counts of a few uses say nothing about room.
_SLACK = 3.0
_WORST_COST = 30.0
#: The weights of these are in data/decoder.json. A sign "often" grows with the word's uses.
SIGNS = (
    *("prior", "channel", "channel_often", "frequency", "likeness", "same", "same_start"),
    *("context", "context_often", "crowded"),
)
#: A word keeps the readings that have this share.
_LEAST_SHARE = 0.02
_SURE = 0.8


def corpus_readings(translator: Translator, text: Sequence[str]) -> WordShares:
    """For each frequent word of the `text`, the shares of its readings in the standard.

    A word list or sentence pairs say more than this, so their words are left out.
    """
    estimate = Estimate(translator, text)
    if not estimate.keys:
        return {}
    listed = replace(translator, answers=()).decoder.reader.proposers.listed
    shares = estimate.shares(packaged()["corpus"]).round(3).tolist()
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for at, own, share in zip(estimate.rivals.owners, estimate.texts, shares, strict=True):
        if share >= _LEAST_SHARE and estimate.keys[at] not in listed:
            found[estimate.keys[at]][own] = share
    return dict(found)


def read_lines(translator: Translator, text: Sequence[str]) -> Iterator[Line]:
    """The `text` in the standard, with a gap for each word that is rare or unsure.

    A context model of these knows the text's own genre, which the packaged one may never have seen.
    """
    spans = list(map(word_spans, text))
    keys = [[fold(line[i:j]) for i, j in own] for line, own in zip(text, spans, strict=True)]
    frequent = set(_frequent(Counter(key for own in keys for key in own)))
    # Rare words take most of the time to read, and would teach the model least.
    thinned = []
    for line, places, words in zip(text, spans, keys, strict=True):
        rare = [at for at, key in zip(places, words, strict=True) if key not in frequent]
        thinned.append(spliced(line, [(start, end, OBJECT) for start, end in rare])[0])
    for own in translator.translate_many(thinned):
        edits = [
            (choice.start, choice.end, choice.text if choice.probability >= _SURE else OBJECT)
            for choice in own.choices
        ]
        yield Line.of(spliced(own.source, edits)[0])


def _frequent(counts: Counter[str]) -> list[str]:
    return [key for key, uses in counts.most_common(_MOST_WORDS) if uses >= _LEAST_USES]


class Estimate:
    """The candidates of a text's frequent words, a row each, with their signs."""

    def __init__(self, translator: Translator, text: Sequence[str]) -> None:
        self._reader = reader = translator.decoder.reader
        numbers, stream = {OPENING: 0}, [0, 0]
        for line in text:
            for sentence in translator.cutter.sentences(line):
                stream += [numbers.setdefault(own.source, len(numbers)) for own in sentence.pieces]
                stream.append(0)
        self._stream = np.array([*stream, 0])
        uses = dict(zip(numbers, np.bincount(self._stream).tolist(), strict=True))
        counts, usual = Counter[str](), dict[str, Source]()
        for source in sorted(numbers, key=lambda source: -uses[source]):
            if not source.fixed:
                counts[source.key] += uses[source]
                usual.setdefault(source.key, source)
        frequent = _frequent(counts)
        readings = reader.read(map(usual.__getitem__, frequent))
        # Names and words in another script are not read at all.
        self.keys = [key for key in frequent if readings[usual[key]].expected]
        self.uses, self._size = np.array([counts[key] for key in self.keys]), counts.total()
        #: Each source's number among these words, or -1. The others are taken as they stand.
        places = {key: at for at, key in enumerate(self.keys)}
        self._words = np.array([-1 if own.fixed else places.get(own.key, -1) for own in numbers])
        firsts = [source.text for source in numbers]
        if not self.keys:
            return

        self.texts: list[str] = []
        priors: list[float] = []
        sizes = []
        for key, near in zip(self.keys, self._near(), strict=True):
            reading = readings[usual[key]]
            own = dict(zip(reading.texts, reading.shares(), strict=True))
            known = set(map(fold, own))
            own |= {word: 0.0 for word in near if fold(word) not in known}
            self.texts += own
            priors += own.values()
            sizes.append(len(own))
        self.rivals, self._sizes = Rivals.of(np.array(sizes, int)), np.array(sizes, int)
        self._starts = np.cumsum([0, *sizes])
        self._records = reader.context.options([*firsts, *self.texts])
        self.prior = np.array(priors)
        self._listed = np.repeat([key in reader.proposers.listed for key in self.keys], sizes)
        self.targets = list(map(fold, self.texts))
        self._fixed = self._spelling_signs()

    def shares(self, weights: Mapping[str, float]) -> Array:
        """Each candidate's share of its word, by the text alone."""
        shares = self.prior
        for _ in range(_ROUNDS):
            signs = self.signs(shares)
            scores = np.sum([weights[name] * signs[name] for name in SIGNS], axis=0)
            shares = self.rivals.shares(-scores)
        return shares

    def signs(self, shares: Array) -> dict[str, Array]:
        """What speaks for each candidate, if the other unlisted words are read by `shares`."""
        shares = np.where(self._listed, self.prior, shares)
        uses, context = self.uses[self.rivals.owners], self._context(shares)
        _, target = np.unique(self.targets, return_inverse=True)
        others = np.bincount(target, shares * uses)[target] - shares * uses
        expected = np.exp(self._fixed["frequency"]) * self._size
        often = np.log(np.minimum(uses, _MOST_PLACES)) / np.log(_MOST_PLACES)
        return self._fixed | {
            "context": context,
            "context_often": context * often,
            "channel_often": self._fixed["channel"] * often,
            "crowded": np.minimum(np.log((expected + _SLACK) / (others + uses + _SLACK)), 0),
        }

    def _near(self) -> list[list[str]]:
        """The common standard words that each word may be a spelling of."""
        speller = self._reader.speller
        vocabulary = speller.target.vocabulary
        common = vocabulary.most_frequent(_COMMON)
        if not common:
            return [[] for _ in self.keys]
        frequent = 0.7 * np.log(list(map(vocabulary.frequency, common)))
        alike = cdist(self.keys, common, scorer=Indel.normalized_similarity)
        nearest = np.argsort(-12 * alike - frequent, kind="stable")[:, :_NEAREST]
        costs = speller.channel.costs(
            [common[at] for at in nearest.ravel().tolist()],
            [key for key in self.keys for _ in nearest[0]],
        )
        scores = frequent[nearest] - 0.4 * np.minimum(costs, _WORST_COST).reshape(nearest.shape)
        best = np.take_along_axis(nearest, np.argsort(-scores, kind="stable")[:, :_ADDED], 1)
        return [[vocabulary.usual_spelling(common[at]) for at in row] for row in best.tolist()]

    def _spelling_signs(self) -> dict[str, Array]:
        speller, proposers = self._reader.speller, self._reader.proposers
        sources = [self.keys[at] for at in self.rivals.owners.tolist()]
        likeness = cpdist(sources, self.targets, scorer=Indel.normalized_similarity)
        return {
            "prior": np.log(self.prior + 1e-4),
            "channel": np.minimum(speller.channel.costs(self.targets, sources), _WORST_COST),
            "frequency": np.log(list(map(proposers.frequency, self.targets))),
            "likeness": likeness,
            "same": likeness == 1,
            "same_start": np.array(
                [a[:1] == b[:1] for a, b in zip(sources, self.targets, strict=True)]
            ),
        }

    def _context(self, shares: Array) -> Array:
        """Each candidate's mean log share of the context model's odds, over its word's places.

        Each place is searched as a sentence of five words, with the candidates in the middle.
        """
        stream, words, first = self._stream, self._words, len(self._words)
        best = np.lexsort((-shares, self.rivals.owners))[self._starts[:-1]]
        read = np.where(words >= 0, first + best[words], np.arange(first))[stream]
        places = np.flatnonzero(words[stream] >= 0)
        places = places[np.argsort(words[stream[places]], kind="stable")]
        owners = words[stream[places]]
        # A word's places are taken evenly from the whole text.
        ranks = np.arange(len(places)) - np.searchsorted(owners, owners)
        places = places[ranks * _MOST_PLACES % self.uses[owners] < _MOST_PLACES]
        owners = words[stream[places]]

        widths = np.ones((len(places), 5), int)
        widths[:, 2] = self._sizes[owners]
        options = read[places[:, None] + np.arange(-2, 3)]
        options[:, 2] = first + self._starts[owners]
        starts = np.repeat(np.arange(widths.size), widths.ravel())
        option_of = (
            options.ravel()[starts] + np.arange(len(starts)) - np.searchsorted(starts, starts)
        )
        sentences = np.arange(0, widths.size + 1, 5)
        lattice = Lattice(
            self._reader.context, self._records, sentences, starts, starts + 1, option_of
        )
        found = lattice.search(np.zeros(len(starts)), _CONTEXT, int(self._sizes.max()))
        middle = starts % 5 == 2
        rows = option_of[middle] - first
        logs = np.log(found.posteriors[middle] + 1e-3)
        return np.asarray(np.bincount(rows, logs) / np.bincount(rows))
