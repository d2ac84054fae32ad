"""What a word or phrase may stand for, before its sentence is looked at.

The proposers' evidence is added up, each at its own worth, and the spelling model's posterior
counts as one more unit. A target's share of that sum is its chance. So one pair shifts a word's
readings a little and a hundred settle them, and nothing switches at a count. A reading's score is a
weighted sum of its log chance and of signs such as a capital.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from isogloss.dialects.spelling.letters import MAX_LETTERS
from isogloss.dialects.spelling.rivals import Rivals
from isogloss.dialects.spelling.search import search
from isogloss.dialects.spelling.speller import WIDE, Effort, Query, Speller, Variety
from isogloss.languages.context_model import word_id
from isogloss.languages.counts import WordCounts
from isogloss.languages.vocabulary import Vocabulary
from isogloss.text import fold, is_capitalised, script_of
from isogloss.text.jit import Array
from isogloss.translate.foreign import Foreign
from isogloss.translate.lattice import OPTION, Context
from isogloss.translate.pair_table import FIRM, LOOSE, SPREAD
from isogloss.translate.pieces import GAP, Source
from isogloss.translate.proposers import FOR_WORDS, NONE_OF_THESE, RAREST, REASONS, Proposers
from isogloss.translate.results import Reason
from isogloss.translate.weights import GROUPS, SIGNS, Weights

CACHED_WORDS = 100_000
#: In running text the context makes up for a narrow search.
EFFORT = Effort(beam=10, shortlist=5, margin=6.0, invented=2)
_BATCH = 1_000
#: So many readings go into the lattice, if they have this share of the likeliest one's chance.
_MOST_READINGS, _LEAST_CHANCE = 9, 1e-3
#: Context seldom makes up for more than this much of a score.
_MARGIN = 8.0
#: This many words of each source show which scripts and letters are at home in the language.
_SAMPLE = 2_000
_MARKED_WORDS = 25
#: A dialect leaves at least this share of words as they are, which counts as so many uses.
_STAYING, _PRIOR_USES = 0.3, 200.0
#: A name's other forms are rarer than this beside it; a common noun's plural is more frequent.
_INFLECTS = 0.06
_NAMES = (*REASONS, "spelling")
_REASONS = (*REASONS.values(), Reason.SPELLING)
#: How many uses in the pairs an entry of the word list or of the table is as good as.
_FAMILIARITY = (5, 5, 1, 1)
_BUILT_IN: Mapping[str, str] = {Reason.PHRASE: Reason.TABLE}
_DICTIONARY, _TABLE, _FIRM, _LOOSE = map(_NAMES.index, ("dictionary", "table", "firm", "loose"))
_SPLITTERS = list(map(_NAMES.index, ("dictionary", "table", "clitics", "compounds")))


class Reading(NamedTuple):
    """The options for one source, likeliest first."""

    texts: list[str]
    reasons: list[str]
    #: Their records for the lattice.
    records: bytes
    #: Which of them is the source as it stands; -1 for a phrase.
    own: int
    #: How often the source would occur in the dialect, by what it may stand for.
    expected: float = 0.0
    #: The log odds against its standing for itself.
    surprise: float = 0.0

    def shares(self) -> list[float]:
        """Each option's probability, with no sentence around it."""
        odds = np.exp(np.frombuffer(self.records, OPTION)["score"].astype(float))
        return list((odds / odds.sum()).tolist())


@dataclass(frozen=True, eq=False)
class Proposals:
    """The targets for a batch of sources, a row each, with all that their scores depend on."""

    owners: Array
    #: A column for each proposer. `totals` has a row for each source.
    evidence: Array
    totals: Array
    #: Each row's place among the spelling model's candidates; -1 for none.
    spelt: Array
    candidates: Rivals
    spelling: Array
    signs: Array

    def parts(self, weights: Weights) -> tuple[Array, Array, Array]:
        """Each row's evidence at its worth, with the spelling model's last; each source's totals
        in the same way; and the spelling model's posteriors.
        """
        worth = np.exp(weights.trust)
        posteriors = self.candidates.shares(self.spelling @ weights.spelling)
        own = np.column_stack([self.evidence * worth, np.append(posteriors, 0)[self.spelt] + 1e-12])
        return own, np.column_stack([self.totals * worth, np.ones(len(self.totals))]), posteriors

    def chances(self, weights: Weights) -> Array:
        own, totals, _ = self.parts(weights)
        chances: Array = own.sum(axis=1) / totals.sum(axis=1)[self.owners]
        return chances

    def scores(self, weights: Weights) -> Array:
        evidence = weights.evidence * np.log(self.chances(weights))
        return np.asarray(evidence + self.signs @ weights.signs)

    def of_rows(self, rows: Array) -> "Proposals":
        kept = {name: getattr(self, name)[rows] for name in ("owners", "evidence", "spelt")}
        return replace(self, **kept)


@dataclass(frozen=True, eq=False)
class Reader:
    """Reads sources in batches, and remembers the latest ones."""

    proposers: Proposers
    speller: Speller
    weights: Weights
    context: Context
    foreign: Foreign
    #: The folded words of a sample of the target, which are preferred.
    sample: Counter[str]
    #: Whether the sources stand in sentences. A word on its own gets a wider search.
    running: bool = True

    def read(self, sources: Iterable[Source]) -> dict[Source, Reading]:
        cache, distinct = self.cache, dict.fromkeys(sources)
        found = {source: cache.pop(source) for source in distinct if source in cache}
        unread = [source for source in distinct if source not in found]
        for at in range(0, len(unread), _BATCH):
            found |= self.readings(unread[at : at + _BATCH])[0]
        cache.update(found)
        self.forget(len(cache) - CACHED_WORDS)
        return found

    def forget(self, count: int) -> None:
        """Drop so many of the sources that were read longest ago."""
        for source in list(islice(self.cache, max(0, count))):
            del self.cache[source]

    def readings(self, sources: Sequence[Source]) -> tuple[dict[Source, Reading], Proposals]:
        """Without the cache. The records' rows point into the proposals."""
        fixed = {source: reason for source in sources if (reason := self._settled(source))}
        records = self.context.options([self._usual(source) for source in fixed])
        found = {
            source: Reading([source.text], [reason], records[at : at + 1].tobytes(), 0)
            for at, (source, reason) in enumerate(fixed.items())
        }
        sources = [source for source in sources if source not in fixed]
        if all(" " in source.key for source in sources):
            # NumPy's empty arrays have the wrong types, so the speller always gets a word.
            sources.append(Source("-", "-"))
        proposals, texts, keys, features = self._proposed(sources)
        weights = self.weights
        same = np.array(
            [
                key == sources[at].key
                for key, at in zip(keys, proposals.owners.tolist(), strict=True)
            ],
            bool,
        )
        rows = self._likeliest(proposals, same)
        proposals, same = proposals.of_rows(rows), same[rows]
        texts, keys = ([own[row] for row in rows.tolist()] for own in (texts, keys))
        frequencies = np.array(list(map(self.proposers.frequency, keys)))
        signs = self._signs(sources, proposals, texts, keys, same, frequencies, features)
        scores = replace(proposals, signs=signs).scores(weights)
        best = np.full(len(sources), -np.inf)
        np.maximum.at(best, proposals.owners, scores)
        rows = np.flatnonzero(same | (scores >= best[proposals.owners] - _MARGIN))
        proposals = replace(proposals.of_rows(rows), signs=signs[rows])
        texts, keys = ([own[row] for row in rows.tolist()] for own in (texts, keys))
        same, frequencies = same[rows], frequencies[rows]

        parts, totals, _ = proposals.parts(weights)
        chances, owners = proposals.chances(weights), proposals.owners
        records = self.context.options(texts)
        records["score"], records["chance"] = scores[rows], chances
        records["target"], records["row"] = list(map(word_id, keys)), np.arange(len(keys))
        reasons: list[str] = [_REASONS[at] for at in parts.argmax(axis=1).tolist()]
        expected = self._expected(
            proposals, features, parts / totals.sum(axis=1)[owners, None], frequencies, same
        )
        own = dict(zip(owners[same].tolist(), np.flatnonzero(same).tolist(), strict=True))
        edges = np.searchsorted(owners, np.arange(len(sources) + 1)).tolist()
        for at, (source, (start, end)) in enumerate(zip(sources, pairwise(edges), strict=True)):
            row = own.get(at, start - 1)
            if source.key.partition(" ")[0] not in self.proposers.taught.targets:
                # Not the user's pairs but the built-in dialect's have taught this.
                reasons[start:end] = [_BUILT_IN.get(own, own) for own in reasons[start:end]]
            if at in own:
                reasons[row] = self._reason_to_stay(source, reasons[row])
            found[source] = Reading(
                *(texts[start:end], reasons[start:end], records[start:end].tobytes(), row - start),
                *(expected[at], -math.log(chances[row]) if at in own else 0.0),
            )
        return found, proposals

    def _settled(self, source: Source) -> str | None:
        """The reason why a source is not read at all, if there is one."""
        key = source.key
        if source.fixed:
            return source.fixed
        if self.running and " " not in key and _has_inner_capital(source.text) and self._has_brands:
            return Reason.NAME
        if key in self.proposers.listed:
            return None
        scripts, letters = self._at_home
        at_home = letters.issuperset(key.replace(" ", ""))
        if not at_home and script_of([key]) not in scripts:
            return Reason.SCRIPT if scripts else Reason.UNKNOWN
        if len(key) > MAX_LETTERS:
            return Reason.UNKNOWN
        is_name = is_capitalised(source.text) and (len(key) == 1 or not at_home)
        return Reason.NAME if self.running and is_name and " " not in key else None

    def _usual(self, source: Source) -> str:
        """How the context model knows a source that stays."""
        if source.cased or source.fixed in (GAP, Reason.MEMORY):
            return source.text
        return self.speller.target.vocabulary.usual_spelling(source.key)

    def _proposed(
        self, sources: Sequence[Source]
    ) -> tuple[Proposals, list[str], list[str], dict[str, Array]]:
        """All proposals, with their texts and keys, and the features of the spelt ones."""
        names = REASONS if self.running else FOR_WORDS
        offers = {_NAMES.index(name): self.proposers.named(name)(sources) for name in names}
        words = [at for at, source in enumerate(sources) if " " not in source.key]
        queries = [
            Query(sources[at].text, sources[at].cased, also)
            for at, also in zip(
                words, self._sampled([sources[at].key for at in words]), strict=True
            )
        ]
        effort = EFFORT if self.running else WIDE
        spelt, features = self.speller.features(queries, effort=effort)
        if not len(self.speller.target.vocabulary) and self.speller.target.own_letters is None:
            # With nothing known of the target's words, a letter model would only favour short ones.
            features["letters"][:] = 0
        spans = dict(zip(words, pairwise(spelt.starts), strict=True))
        keys: list[str] = []
        places: list[int] = []
        owners, texts, cells = [], [], []
        totals = np.zeros((len(sources), len(REASONS)))
        for at, source in enumerate(sources):
            first, last = spans.get(at, (0, 0))
            rows = dict(
                zip(spelt.keys[first:last], range(len(keys), len(keys) + last - first), strict=True)
            )
            keys += spelt.keys[first:last]
            texts += spelt.texts[first:last]
            places += range(first, last)
            given = set()
            for column, own in offers.items():
                for text, amount in own[at].items():
                    totals[at, column] += amount
                    if text == NONE_OF_THESE:
                        continue
                    row = rows.setdefault(key := fold(text), len(keys))
                    if row == len(keys):
                        keys.append(key)
                        texts.append(text)
                        places.append(-1)
                    elif column <= _LOOSE and row not in given and text != source.text:
                        texts[row] = text
                    given.add(row)
                    cells.append((row, column, amount))
            refused = self.proposers.dialect.refused(
                source.key, to_standard=self.proposers.to_standard
            )
            owners += [-1 if key in refused and key != source.key else at for key in rows]
        evidence = np.zeros((len(keys), len(REASONS)))
        where = np.array(cells).reshape(-1, 3).T
        np.add.at(evidence, (where[0].astype(int), where[1].astype(int)), where[2])
        proposals = Proposals(
            *(np.array(owners, int), evidence, totals, np.array(places, int)),
            Rivals.of(np.diff(spelt.starts)),
            np.column_stack([features[name] for name in GROUPS["spelling"]]).astype(float),
            np.zeros(0),
        )
        return proposals, texts, keys, features

    def _sampled(self, keys: Sequence[str]) -> list[list[str]]:
        """The sample's words that each key may be a spelling of."""
        if not self.sample:
            return [[] for _ in keys]
        variety = self._sample_variety
        found = search(self.speller.direct, variety.trie, keys, count=3, beam=EFFORT.beam, margin=4)
        return [[variety.vocabulary.keys[match.parts[0]] for match in own] for own in found]

    def _likeliest(self, proposals: Proposals, same: Array) -> Array:
        """The rows to keep, by source and then likeliest first. The word itself always stays."""
        chances, owners = proposals.chances(self.weights), proposals.owners
        order = np.lexsort((-chances, owners))
        first = np.searchsorted(owners[order], owners[order])
        is_likely = (np.arange(len(order)) - first < _MOST_READINGS) & (
            chances[order] >= _LEAST_CHANCE * chances[order][first]
        )
        rows: Array = order[(is_likely | same[order]) & (owners[order] >= 0)]
        return rows

    def _signs(
        self,
        sources: Sequence[Source],
        proposals: Proposals,
        texts: Sequence[str],
        keys: Sequence[str],
        same: Array,
        frequencies: Array,
        features: Mapping[str, Array],
    ) -> Array:
        proposers, evidence, owners = self.proposers, proposals.evidence, proposals.owners
        own = [sources[at] for at in owners.tolist()]
        source_keys = [source.key for source in own]
        size, length = (
            np.array([len(key.split()) for key in side]) for side in (source_keys, keys)
        )
        count = evidence[:, _FIRM] + evidence[:, _LOOSE]
        novelty = 1 / (1 + proposals.totals[:, : _LOOSE + 1] @ _FAMILIARITY)[owners]
        capital = np.array([source.cased and is_capitalised(source.text) for source in sources])[
            owners
        ]
        stays = np.zeros((2, len(keys)))
        for row in np.flatnonzero(same).tolist():
            source = own[row]
            stays[:, row] = self._is_name(source), self.foreign.excess(source.key)
        spread, taught = np.zeros((2, len(keys)))
        for row in np.flatnonzero(count).tolist():
            key, text, users = source_keys[row], texts[row], proposers.taught
            spread[row] = proposers.pairs.targets[key].get(text, (0, 0, 0))[SPREAD]
            if counts := users.targets.get(key, {}).get(text):
                rest = users.unplaced.get(key, 0) * (" " in key) + 1
                taught[row] = counts[FIRM] / (counts[FIRM] + rest)
        as_target = np.array([self._target_counts.get(key, 0.0) for key in keys])
        cost = np.append((features["direct"] + features["channel"]) / 2, 0)[proposals.spelt]
        letters = np.array(list(map(len, source_keys)))
        guessed = evidence[:, : _LOOSE + 1].sum(axis=1) == 0
        table = proposers.dialect.table
        taken = table.to_dialect if proposers.to_standard else table.to_standard
        in_sample = np.zeros(len(keys))
        if self.sample:
            in_sample[:] = [min(map(self.sample.__getitem__, k.split()), default=0) for k in keys]
        usual = frequencies * self.sample.total()
        signs = {
            # The word stays: at all; where nothing is known of it; and then with a capital, as a
            # word that looks like a name, and by how much commoner it is in a foreign language.
            "same": same,
            "same_unseen": same * novelty,
            "same_capital": same * capital * novelty,
            "same_name": stays[0] * novelty,
            "same_abroad": stays[1] * novelty,
            "likeness": cpdist(source_keys, keys, scorer=Indel.normalized_similarity) * size,
            # A respelling that costs this much has won only because the word is unlike everything.
            "far": np.maximum(cost - 3 - letters, 0) * guessed * ~same,
            # A word with a capital becomes another that no dictionary has, as one name another.
            "renamed": capital
            * ~same
            * guessed
            * np.append(features["unlisted"] | features["unknown"], 0)[proposals.spelt],
            # Words that only the pairs add, and words that are lost.
            "added": np.maximum(length - size, 0) * (evidence[:, _SPLITTERS].sum(axis=1) == 0),
            "lost": np.maximum(size - length, 0) * (length > 0),
            "dropped": length == 0,
            "joined": size - 1,
            "listed_phrase": (size > 1) & (evidence[:, _DICTIONARY] + evidence[:, _TABLE] > 0),
            # The user's word list says what neither the table nor the pairs do.
            "corrected": (evidence[:, _DICTIONARY] > 0) & (evidence[:, _TABLE] + count == 0),
            # The target is rare; in no word list; nowhere among the pairs' targets.
            "rarity": np.log(frequencies / RAREST) / 10 * novelty * (length == size),
            "unknown": (frequencies <= RAREST) & (length == 1),
            "novel": (as_target == 0) * (1 - 1 / (1 + len(self._target_counts) / 1000)),
            # A guess is a word of the table, where it stands for something else.
            "taken": guessed * ~same * np.array([key in taken for key in keys]),
            "inverse": np.log(
                (count + (count == 0)) / (as_target + 0.5), where=count > 0, out=np.zeros(len(keys))
            ),
            "singleton": (count > 0) & (count <= 1),
            "spread": spread * size,
            # The user's own pairs bear it out, once or often.
            "taught": taught * size,
            # The sample has the target; and how much more often than its frequency would have it.
            "in_sample": (in_sample > 0) * size,
            "sample_ratio": np.log((in_sample + 0.5) / (usual + 0.5)) * (length == 1),
        }
        return np.column_stack([signs[name] for name in SIGNS]).astype(float)

    def _expected(
        self,
        proposals: Proposals,
        features: Mapping[str, Array],
        shares: Array,
        frequencies: Array,
        same: Array,
    ) -> list[float]:
        """Each target's frequency times the chance that the dialect writes it as the source."""
        spelt = np.exp(-np.append(features["channel"], np.inf)[proposals.spelt])
        given = 0.3 * shares[:, : _LOOSE + 1].sum(axis=1)
        # A word that the user has listed is one of the dialect, however rare its target.
        least = 1e-4 * shares[:, _DICTIONARY] * ~same
        own = np.where(same, self._staying, np.maximum(spelt, given)) * frequencies + least
        return list(np.bincount(proposals.owners, own, len(proposals.totals)).tolist())

    def _reason_to_stay(self, source: Source, reason: str) -> str:
        is_listed = reason is Reason.TABLE and source.key in self.proposers.given
        if is_listed or reason in (Reason.DICTIONARY, Reason.PHRASE):
            return reason
        if not self.proposers.to_standard:
            return Reason.NAME if self._is_name(source) else Reason.SPELLING
        if self.is_standard(source.key):
            return Reason.STANDARD
        return Reason.NAME if is_capitalised(source.text) else Reason.UNKNOWN

    def is_standard(self, key: str) -> bool:
        """Whether the standard's dictionary has a word. Its frequency list also has dialect."""
        dialect = self.proposers.dialect
        words = dialect.standard.vocabulary
        listed = words.lemmas_of(key) if words.has_lemmas else words.index(key) >= 0
        return bool(listed) or key in dialect.known.by_lemma

    def _is_name(self, source: Source) -> bool:
        """Whether a word is written with a capital, and is neither a common noun nor a form."""
        key, words = source.key, self.proposers.dialect.standard.vocabulary
        spellings = words.spellings_of(key)
        if not (source.cased and is_capitalised(source.text)) and not (
            spellings and all(map(is_capitalised, spellings))
        ):
            return False
        if not (lemmas := words.lemmas_of(key)):
            return bool(spellings) or not self.proposers.to_standard
        others = [key + ending for ending in words.endings[:6]]
        inflected = sum(words.frequency(form) for form in others if key in words.lemmas_of(form))
        return key in lemmas and inflected < _INFLECTS * words.frequency(key)

    @cached_property
    def cache(self) -> dict[Source, Reading]:
        return {}

    @cached_property
    def _target_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for own in self.proposers.pairs.targets.values():
            for text, seen in own.items():
                counts[fold(text)] += seen[FIRM] + seen[LOOSE]  # type: ignore[assignment]
        return counts

    @cached_property
    def _staying(self) -> float:
        """The share of the standard's words that the dialect writes alike, by its pairs."""
        same, total = _STAYING * _PRIOR_USES, _PRIOR_USES
        for source, own in self.proposers.pairs.targets.items():
            for text, counts in own.items():
                total += counts[FIRM]
                same += counts[FIRM] * (source == text.lower())
        return max(same / total, _STAYING)

    @cached_property
    def _sample_variety(self) -> Variety:
        return Variety(Vocabulary.empty().with_counts(WordCounts(self.sample)))

    @cached_property
    def _has_brands(self) -> bool:
        """Whether a capital inside a word marks a brand. Some transcribers mark sounds with it."""
        words = self.proposers.dialect.written.vocabulary
        spellings = map(words.usual_spelling, words.most_frequent(5 * _SAMPLE))
        return sum(own[0].islower() and not own.islower() for own in spellings) < _MARKED_WORDS

    @cached_property
    def _at_home(self) -> tuple[set[str], frozenset[str]]:
        """The scripts and the letters that the language is written with."""
        dialect = self.proposers.dialect
        samples = (
            dialect.standard.vocabulary.most_frequent(_SAMPLE),
            dialect.written.vocabulary.most_frequent(_SAMPLE),
            islice(dialect.known.by_lemma, _SAMPLE),
            islice(dialect.known.by_variant, _SAMPLE),
            dialect.table.to_standard,
        )
        texts = ["".join(sample) for sample in samples]
        scripts = {script for text in texts if (script := script_of([text]))}
        letters = (own for own in set("".join(texts)) if script_of([own]) in (None, *scripts))
        return scripts, frozenset(letters)


def _has_inner_capital(word: str) -> bool:
    """As abbreviations and brands have."""
    rest = word.lstrip("'")[1:]
    return rest != rest.lower()
