"""The sources of readings for a word or phrase.

A proposer takes a batch of sources and gives each its offers: targets, each with an amount of
evidence. The amounts are in the proposer's own unit, such as counts or shares. What a unit is worth
is a weight of the scorer, under the proposer's name.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from isogloss.dialects import Dialect
from isogloss.dialects.spelling.speller import Variety
from isogloss.formats.labels import Label
from isogloss.formats.language_json import language_data
from isogloss.languages.vocabulary import Vocabulary
from isogloss.text import fold, is_capitalised
from isogloss.translate.pair_table import COMMON, FIRM, LOOSE, PairTable
from isogloss.translate.pieces import Source
from isogloss.translate.results import Reason

Offers: TypeAlias = Mapping[str, float]
Proposer: TypeAlias = Callable[[Sequence[Source]], Sequence[Offers]]
WordShares: TypeAlias = Mapping[str, Offers]

#: Each proposer's name, with the reason that a choice gets where it gave the most evidence.
REASONS = {
    "dictionary": Reason.DICTIONARY,
    "table": Reason.TABLE,
    "firm": Reason.PHRASE,
    "loose": Reason.PHRASE,
    "general": Reason.TABLE,
    "mined": Reason.MINED,
    "sisters": Reason.SISTER,
    "near": Reason.ANALOGY,
    "parts": Reason.ANALOGY,
    "clitics": Reason.TABLE,
    "compounds": Reason.ANALOGY,
    "swapped": Reason.PHRASE,
    "forms": Reason.ANALOGY,
    "itself": Reason.UNKNOWN,
}
#: A word on its own gets no guesses but the spelling model's: they need a context to be judged.
FOR_WORDS = ("dictionary", "table", "firm", "loose")
#: As a target: evidence for none of the offers, such as uses of a phrase word by word.
NONE_OF_THESE = "\0"
_NOTHING: Offers = {}
#: A respelling that drops a clitic negation reverses the sentence, so it needs far better evidence.
_NEGATION = 30.0
_MOST_FORMS = 4
#: Stands for the frequency of a word that no list has.
RAREST = 1e-8
#: How often a standard word stays as it is in the dialect, if the table respells it and if not.
_STAYS_ALTHOUGH_LISTED, _STAYS = 0.03, 0.3
#: Words that stand together are about this much likelier than their frequencies say.
_COHESION = 30.0
_NEIGHBOURS, _LEAST_LIKENESS, _CELLS = 4, 66, 2_000_000
_SHORTEST_STEM, _LONGEST_ENDING, _STEMS = 2, 6, 3
_REMEMBERED = 1 << 13


@dataclass(frozen=True, eq=False)
class Proposers:
    """All proposers of one direction. Each has a method of its name in `REASONS`."""

    dialect: Dialect
    to_standard: bool
    pairs: PairTable
    sister_words: WordShares
    mined_words: WordShares
    #: The user's own share of `pairs`.
    taught: PairTable
    target: Variety

    def named(self, name: str) -> Proposer:
        if name == "near":
            return self.near
        one = getattr(self, name)
        return lambda sources: list(map(one, sources))

    def dictionary(self, source: Source) -> Offers:
        """The user's words. Among several, as among a lemma's forms, the spelling decides."""
        wanted = self.dialect.wanted(source.key, to_standard=self.to_standard)
        texts = [text or self.target.vocabulary.usual_spelling(key) for key, text in wanted.items()]
        if len(wanted) < 2:
            return dict.fromkeys(texts, 1.0)
        spelling = self.dialect.spelling
        edits = spelling.to_standard if self.to_standard else spelling.to_dialect
        costs = np.minimum(edits.costs([source.key] * len(wanted), list(wanted)), 50)
        odds = np.exp(-costs / 2) * np.sqrt(list(map(self.frequency, wanted)))
        return _shares(dict(zip(texts, odds.tolist(), strict=True)))

    def table(self, source: Source) -> Offers:
        """The built-in table says how the standard is spelt, and Bayes' rule turns that round."""
        table = self.dialect.table
        entries = table.entries(source.text, to_standard=self.to_standard, cased=source.cased)
        odds: dict[str, float] = {}
        for entry in entries:
            prior = self.frequency(fold(entry.target)) if self.to_standard else 1.0
            odds.setdefault(entry.target, entry.share * prior)
        if odds and self.to_standard and self.target.vocabulary.lemmas_of(source.key):
            stays = _STAYS_ALTHOUGH_LISTED if source.key in table.to_dialect else _STAYS
            if source.key not in map(fold, odds):
                odds[source.text] = stays * self.frequency(source.key)
        return _shares(odds)

    def firm(self, source: Source) -> Offers:
        """The sentence pairs' links that their neighbours bear out."""
        counts = self._counts(source.key, FIRM)
        if unplaced := self.pairs.unplaced.get(source.key):
            counts[NONE_OF_THESE] = unplaced
        return counts

    def loose(self, source: Source) -> Offers:
        """The sentence pairs' other links."""
        return self._counts(source.key, LOOSE)

    def general(self, source: Source) -> Offers:
        """The table again, growing with the pairs: text of one kind shows only some readings."""
        if not (seen := self.pairs.targets.get(source.key)):
            return _NOTHING
        uses = sum(counts[FIRM] for counts in seen.values())
        return {text: share * max(uses - 1, 0) for text, share in self.table(source).items()}

    def mined(self, source: Source) -> Offers:
        """Entries that a model judged, with their confidence."""
        return self.mined_words.get(source.key, _NOTHING)

    def sisters(self, source: Source) -> Offers:
        """What the workspace's other dialects make of the word."""
        return self.sister_words.get(source.key, _NOTHING)

    def near(self, sources: Sequence[Source]) -> list[Offers]:
        """The targets of words that are spelt nearly alike: a dialect spells one word many ways."""
        found: list[dict[str, float]] = [{} for _ in sources]
        known = list(self._learned)
        rare = [at for at, source in enumerate(sources) if known and self._is_new(source.key)]
        size = max(1, _CELLS // (len(known) + 1))
        for batch in (rare[at : at + size] for at in range(0, len(rare), size)):
            keys = [sources[at].key for at in batch]
            alike = cdist(keys, known, scorer=Indel.normalized_similarity, dtype=np.float32)
            for at, key, row in zip(batch, keys, alike, strict=True):
                close = np.flatnonzero(row > _LEAST_LIKENESS / 100)
                for other in close[np.argsort(-row[close], kind="stable")[:_NEIGHBOURS]].tolist():
                    closeness = (100 * float(row[other]) - _LEAST_LIKENESS) / (
                        100 - _LEAST_LIKENESS
                    )
                    for text, share in self._learned[known[other]] if known[other] != key else ():
                        found[at][text] = found[at].get(text, 0.0) + closeness**2 * share
        return list(found)

    def parts(self, source: Source) -> Offers:
        """A known stem's target with the ending's: learned, that of a word, or unchanged."""
        found: dict[str, float] = defaultdict(float)
        if not (self._learned and self._is_new(source.key)):
            return found
        for stem, ending in list(self._cuts(source.key))[:_STEMS]:
            rests = [*self._endings.get(ending, ()), (ending, 0.2)]
            if len(ending) > 1:
                rests += [(f" {text}", share / 2) for text, share in self._learned.get(ending, ())]
            for known, share in self._learned[stem]:
                for rest, own in rests:
                    found[known + rest] += share * own * len(stem) / len(source.key)
        return found

    def clitics(self, source: Source) -> Offers:
        """A known word with one of the table's clitics written on to it."""
        key, found, table = source.key, {}, self.dialect.table
        if not (self.to_standard and table.clitics):
            return _NOTHING
        if source.cased and is_capitalised(source.text):
            return _NOTHING
        is_new = len(key) > 3 and key not in self.listed and self.frequency(key) < COMMON / 10
        for word, clitic in table.hosts(key):
            hosts = dict(self._known(word)) if self._is_word(word) else {}
            is_negation = is_new and clitic.target in self._negations
            if is_negation and self.frequency(word) >= COMMON:
                hosts.setdefault(word, 1.0)
            for host, share in hosts.items():
                # The standard may put a leading clitic on either side.
                texts = f"{host.lower()} {clitic.target}", f"{clitic.target} {host.lower()}"
                for text in texts[: 1 + clitic.source.endswith("+")]:
                    found[text] = share * self._against(text, key) * _NEGATION**is_negation
        return found

    def compounds(self, source: Source) -> Offers:
        """Two words that the target writes as one, or one that it writes as two."""
        key, vocabulary = source.key, self.target.vocabulary
        if " " in key:
            if vocabulary.index(whole := key.replace(" ", "")) < 0:
                return _NOTHING
            apart = " ".join(fold((self._known(own) or [(own, 1)])[0][0]) for own in key.split())
            return {vocabulary.usual_spelling(whole): self._against(whole, apart or key)}
        if not self.pairs.is_rare(key) or len(key) > 12 or vocabulary.index(key) >= 0:
            return _NOTHING
        return {
            f"{left} {right}": share * other * self._against(f"{left} {right}", key)
            for at in range(2, len(key) - 1)
            if key[:at] in self.listed and key[at:] in self.listed
            for left, share in self._known(key[:at])
            for right, other in self._known(key[at:])
        }

    def swapped(self, source: Source) -> Offers:
        """Two words in the other order, where one is known to move, as a negation may."""
        first, _, second = source.key.partition(" ")
        if " " in second or not (share := self.moves(first, second)):
            return _NOTHING
        sides = [
            self._known(key) or _best(self.parts(Source(key, key)), 2) for key in (first, second)
        ]
        return {f"{b} {a}": share * one * other for a, one in sides[0] for b, other in sides[1]}

    def moves(self, first: str, second: str) -> float:
        movers = self.pairs.movers
        return max(movers.get(f"{first} *", 0), movers.get(f"* {second}", 0)) if movers else 0

    def forms(self, source: Source) -> Offers:
        """Other inflected forms of what the word is known to be. Dialects drop and swap endings."""
        found: dict[str, float] = defaultdict(float)
        may_be_stem = not is_capitalised(source.text)
        for text, share in self._known(source.key) if self.to_standard else ():
            for form, own in self._forms(fold(text), may_be_stem):
                found[form] += share * own
        return found

    def itself(self, source: Source) -> Offers:
        return _NOTHING if " " in source.key else {source.text: 1.0}

    @cached_property
    def given(self) -> frozenset[str]:
        """The folded words and phrases that the user's words or the table translate."""
        table, known = self.dialect.table, self.dialect.known
        sides = (table.to_standard, known.by_variant), (table.to_dialect, known.by_lemma)
        built_in, own = sides[not self.to_standard]
        # A rejected pair says only what a word is not.
        accepted = (
            key for key, pairs in own.items() if any(p.label is not Label.NO for p in pairs)
        )
        return frozenset([*built_in, *accepted])

    @cached_property
    def listed(self) -> frozenset[str]:
        """Those, and what the pairs translate."""
        return self.given.union(self.pairs.targets)

    def is_translated(self, key: str) -> bool:
        """Whether it is given, or the pairs mostly make another word of it."""
        return key in self.given or any(
            fold(own) != key for own, _ in self._learned.get(key, ())[:1]
        )

    def frequency(self, key: str) -> float:
        """Of a folded word or phrase of the target."""
        return phrase_frequency(self.target.vocabulary, key)

    def _against(self, text: str, key: str) -> float:
        """The share of one way of writing beside another, by their frequencies."""
        own, other = self.frequency(fold(text)), self.frequency(key)
        own /= _COHESION ** text.count(" ")
        return own / (own + other)

    def _counts(self, key: str, kind: int) -> dict[str, float]:
        """The commonest first, since the first of a word's spellings is the one that is written."""
        seen = sorted(self.pairs.targets.get(key, {}).items(), key=lambda item: -item[1][kind])
        return {text: counts[kind] for text, counts in seen if counts[kind]}

    def _is_new(self, key: str) -> bool:
        """Whether analogies are wanted. They would turn the standard's words into others."""
        is_standard = self.to_standard and self.frequency(key) >= COMMON
        return self.pairs.is_rare(key) and not is_standard

    def _is_word(self, key: str) -> bool:
        """A frequency list also has fragments and typos."""
        return key in self.listed or bool(self.target.vocabulary.lemmas_of(key))

    def _known(self, key: str) -> Sequence[tuple[str, float]]:
        """A word's two likeliest readings that need no guessing."""
        if key in self.listed:
            source = Source(key, key, cased=False)
            if given := self.dictionary(source) or self.table(source):
                return _best(given, 2)
            return self._learned.get(key, ())
        vocabulary = self.target.vocabulary
        return [(vocabulary.usual_spelling(key), 1.0)] if vocabulary.index(key) >= 0 else ()

    @cached_property
    def _negations(self) -> Sequence[str]:
        return language_data(self.dialect.language).table_words.get("negations", ())

    @cached_property
    def _forms(self) -> Callable[[str, bool], list[tuple[str, float]]]:
        """A word's frequent forms that are no shorter, and those that add an ending to it."""
        vocabulary = self.target.vocabulary
        of_lemma = vocabulary.frequent_forms

        @lru_cache(_REMEMBERED)
        def of(key: str, may_be_stem: bool) -> list[tuple[str, float]]:
            lemmas, own = vocabulary.lemmas_of(key), self.frequency(key)
            forms = {form for lemma in lemmas for form in of_lemma.get(lemma, ())} - {key}
            for form in (
                key + ending for ending in vocabulary.endings if may_be_stem and len(key) > 2
            ):
                # A bare stem is a form of no lemma, but the lemma begins with it.
                owners = vocabulary.lemmas_of(form)
                if any(own in lemmas or key in (own[:-1], own[:-2]) for own in owners):
                    forms.add(form)
            shares = {
                form: Indel.normalized_similarity(key, form) ** 4 / (1 + own / self.frequency(form))
                for form in sorted(forms)
                if len(form) >= len(key)
            }
            return [(vocabulary.usual_spelling(form), n) for form, n in _best(shares, _MOST_FORMS)]

        return of

    @cached_property
    def _learned(self) -> dict[str, list[tuple[str, float]]]:
        """The words that analogies start from, each with its two likeliest targets."""
        words = {**self.sister_words, **self.pairs.shares()}
        return {source: _best(own, 2) for source, own in words.items() if own}

    @cached_property
    def _endings(self) -> dict[str, list[tuple[str, float]]]:
        endings: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for source, targets in self._learned.items():
            for stem, ending in self._cuts(source):
                for target, share in targets:
                    for known, _ in self._learned[stem]:
                        if target.lower().startswith(known.lower()):
                            endings[ending][target[len(known) :]] += share
        return {
            ending: [(text, count / (sum(own.values()) + 1)) for text, count in _best(own, 2)]
            for ending, own in endings.items()
        }

    def _cuts(self, key: str) -> Iterator[tuple[str, str]]:
        """Into a known word and an ending, the longest word first."""
        for at in range(len(key) - 1, max(_SHORTEST_STEM, len(key) - _LONGEST_ENDING) - 1, -1):
            if key[:at] in self._learned:
                yield key[:at], key[at:]


def phrase_frequency(vocabulary: Vocabulary, key: str) -> float:
    first, _, rest = key.partition(" ")
    own = max(vocabulary.frequency(first), RAREST)
    return own * min(1.0, _COHESION * phrase_frequency(vocabulary, rest)) if rest else own


def _best(offers: Offers, count: int) -> list[tuple[str, float]]:
    return sorted(offers.items(), key=lambda item: -item[1])[:count]


def _shares(odds: Offers) -> Offers:
    total = sum(odds.values())
    return {text: own / total for text, own in odds.items()}
