"""What sentence pairs teach: whole sentences, and how often each word became each other one.

A link whose neighbours are linked to each other too is firm, if the pair is literal or the words
look alike. Any other is loose: in a free translation it may join words that only stand in like
places. The two are counted apart, so that
the scorer can trust them apart. A phrase is kept only where its words do not translate one by one.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import regex
from rapidfuzz.distance import Indel

from isogloss.dialects import Dialect
from isogloss.dialects.answers import Answer
from isogloss.dialects.word_alignment import Aligned, align
from isogloss.formats.sentence_pair import SentencePair, source_and_target
from isogloss.languages.context_model import hashed, looked_up, word_id
from isogloss.languages.vocabulary import Vocabulary
from isogloss.text import fold, is_capitalised
from isogloss.text.jit import Array
from isogloss.text.lines import Line

_LONGEST_PHRASE = 3
#: In a literal pair, this share of the words is linked in step with the word before. In any other,
#: only words that share so much of their letters are firm.
_LITERAL, _ALIKE = 0.75, 0.35
#: A shorter target with less than this share of a phrase's letters has lost a word of it.
_MERGED = 0.65
#: The pairs are cut into this many stretches, in their order.
_STRETCHES = 24
#: A word may be dropped only if the pairs drop it this often, and in this share of its uses.
#: Dropping an unclear word costs no more errors than a wrong one, but loses its content.
#: A phrase may lose a word in a smaller share, since its other words say where.
_LEAST_DROPS, _DROPPED, _SHORTENED = 4, 0.7, 0.3
#: A sentence without the space around it and the marks that end it.
_BODY = regex.compile(r"\S(?:.*(?<![\s\p{Sentence_Terminal}]))?", regex.DOTALL)
#: A word that the pairs show more often than this has no use for analogies.
_RARE = 4
#: A built-in table has so many words, and each counts as so many uses at most, towards the standard
#: and towards the dialect. There the user's own spellings should soon win.
_MOST_USES, _MOST_SOURCES = {True: 8.0, False: 2.0}, {True: 45_000, False: 12_000}
#: It leaves out targets with less than this part of a word's uses, and unlike ones that it seldom
#: saw. Of many neighbours' counts, it keeps those from this size on.
_LEAST_PART, _RESPELLING, _FEW_KEYS, _LEAST_BESIDE = 1 / 50, 0.5, 70_000, 2.5
_LEAST_AGAINST_TABLE = 6
#: From this frequency on, a word is a common one of the standard.
COMMON = 1e-5
#: So many words of the user's pairs halve its counts.
_GIVING_WAY = 2_000
#: A word moves if it changes places with a neighbour this often, and in this share of its uses.
_LEAST_MOVES, _MOVED = 5, 0.25
#: A speaker's answer counts as so many links.
_ANSWER = 8.0
FIRM, LOOSE, SPREAD = range(3)


@dataclass(frozen=True, eq=False)
class PairTable:
    #: Each folded source's targets, spelt as inside a sentence: their firm count, their loose
    #: count, and their spread. A collection is often written by several people in turn, and the
    #: spread is the share of the source's stretches that have this target.
    targets: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    #: How often a source occurs with no target of its own: inside a phrase, or word by word.
    unplaced: dict[str, float] = field(default_factory=dict)
    #: The translation of each given sentence.
    sentences: dict[str, str] = field(default_factory=dict)
    #: The words that mostly change places with a neighbour, as "word *" or "* word", and how often.
    movers: dict[str, float] = field(default_factory=dict)
    #: Counts of a source beside a neighbour, with any target and with each, under hashed keys.
    keys: Array = field(default_factory=lambda: np.zeros(0, np.uint32))
    counts: Array = field(default_factory=lambda: np.zeros(0, np.float32))

    @classmethod
    def of(
        cls, pairs: Sequence[SentencePair], dialect: Dialect, *, to_standard: bool
    ) -> tuple[Self, list[Line]]:
        """The table of `pairs`, which come oldest first, and their target sides."""
        corpus = [pair.reversed() if to_standard else pair for pair in align(pairs)]
        vocabulary = (dialect.standard if to_standard else dialect.written).vocabulary
        targets: dict[str, dict[str, list[float]]] = defaultdict(dict)
        stretches: dict[tuple[str, str], int] = defaultdict(int)
        rows, weights = [], []
        inner = Counter(word for pair in corpus for word in pair.target.words[1:])
        for number, pair in enumerate(corpus):
            words = [_uncapitalised(pair.target, inner, vocabulary), *pair.target.words[1:]]
            keys, gaps = pair.source.keys, pair.source.gaps
            for start, end, first, last, kind, weight in _units(pair):
                source, target = " ".join(keys[start:end]), " ".join(words[first:last])
                targets[source].setdefault(target, [0.0, 0.0, 0.0])[kind] += weight
                stretches[source, target] |= 1 << number * _STRETCHES // len(corpus)
                left, right = gaps[start] or keys[start - 1], gaps[end] or keys[end]
                rows.append((source, fold(target), left, right))
                weights.append(weight)
        uses = Counter(key for pair in corpus for key in _spans(pair.source) if key in targets)
        unplaced = {}
        for source, own in targets.items():
            unplaced[source] = uses[source] - sum(map(sum, own.values()))
            for target, counts in list(own.items()):
                loses = len(target.split()) <= source.count(" ") and not counts[FIRM]
                least = (_SHORTENED if target else _DROPPED) * uses[source]
                if loses and counts[LOOSE] < max(_LEAST_DROPS, least):
                    del own[target]
                    unplaced[source] += counts[LOOSE] * bool(target)
            anywhere = 0
            for target in own:
                anywhere |= stretches[source, target]
            for target, counts in own.items():
                counts[SPREAD] = stretches[source, target].bit_count() / (anywhere.bit_count() + 1)
        table = cls(
            {source: own for source, own in targets.items() if own},
            {source: count for source, count in unplaced.items() if count > 0.01},
            _remembered(source_and_target(pair, to_standard) for pair in pairs),
            _movers(corpus),
            *_counted_beside(rows, weights),
        )
        return table, [pair.target for pair in corpus]

    @classmethod
    def of_answers(cls, answers: Sequence[Answer], *, to_standard: bool) -> Self:
        """Each answer is a firm link. Only the dialect's side has neighbours."""
        targets: dict[str, dict[str, list[float]]] = defaultdict(dict)
        rows = []
        for before, word, after, standard in answers:
            source, target = (word, standard) if to_standard else (standard, word)
            targets[fold(source)].setdefault(target, [0.0, 0.0, 0.5])[FIRM] += _ANSWER
            left, right = Line.of(before + word), Line.of(word + after)
            if to_standard and left.keys and right.keys:
                sides = left.gaps[-2] or left.keys[-2], right.gaps[1] or right.keys[1]
                rows.append((fold(word), fold(standard), *sides))
        return cls(dict(targets), {}, {}, {}, *_counted_beside(rows, [1.0] * len(rows)))

    def under(self, other: "PairTable") -> "PairTable":
        """This built-in table with the user's. It gives way on their words as their pairs grow."""
        return self.plus(other, 1 / (1 + sum(map(other.uses, other.targets)) / _GIVING_WAY))

    def plus(self, other: "PairTable", share: float = 1.0) -> "PairTable":
        """The sum of two tables. Where they meet, this one counts by `share`."""
        if not (self.targets or self.sentences):
            return other
        if not (other.targets or other.sentences):
            return self
        targets, unplaced = self.targets | other.targets, self.unplaced | other.unplaced
        for source in self.targets.keys() & other.targets.keys():
            targets[source] = own = other.targets[source].copy()
            for text, (firm, loose, spread) in self.targets[source].items():
                x, y, z = own.get(text, (0, 0, 0))
                own[text] = [share * firm + x, share * loose + y, max(spread, z)]
            unplaced[source] = share * self.unplaced.get(source, 0) + other.unplaced.get(source, 0)
        keys, owner = np.unique(np.concatenate([self.keys, other.keys]), return_inverse=True)
        counts = np.bincount(owner, np.concatenate([share * self.counts, other.counts]))
        sentences, movers = self.sentences | other.sentences, self.movers | other.movers
        return PairTable(targets, unplaced, sentences, movers, keys, counts)

    def to_arrays(self) -> dict[str, Array]:
        tables = json.dumps([self.targets, self.unplaced, self.sentences, self.movers]).encode()
        parts = {
            "tables": np.frombuffer(tables, np.uint8),
            "keys": self.keys,
            "counts": self.counts,
        }
        return {f"pairs.{name}": array for name, array in parts.items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        targets, unplaced, sentences, movers = json.loads(arrays["pairs.tables"].tobytes())
        keys, counts = arrays["pairs.keys"], arrays["pairs.counts"].astype(np.float32)
        return cls(targets, unplaced, sentences, movers, keys, counts)

    def uses(self, key: str) -> float:
        return sum(own[FIRM] + own[LOOSE] for own in self.targets.get(key, {}).values())

    def is_rare(self, key: str) -> bool:
        """Whether it is one word, and the pairs show it so seldom that guesses still help."""
        seen = self.targets.get(key)
        return " " not in key and (not seen or sum(own[FIRM] for own in seen.values()) <= _RARE)

    def packed(self, dialect: Dialect, to_standard: bool) -> "PairTable":
        """For a built-in dialect: small, without sentences, and weak enough for a user's pairs to
        outvote it.
        """
        targets, unplaced = {}, {}
        most = _MOST_USES[to_standard]
        table, standard = dialect.table, dialect.standard.vocabulary
        listed = table.to_standard if to_standard else table.to_dialect
        commonest = sorted(self.targets, key=lambda source: -self.uses(source))
        for source in sorted(commonest[: _MOST_SOURCES[to_standard]]):
            own = self.targets[source]
            uses = self.uses(source) + self.unplaced.get(source, 0)
            scale = most / (uses + most)
            given = {fold(entry.target) for entry in listed.get(source, ())}
            # The pairs are of one kind of text, and often choose another word than the table's.
            # And one free translation must not turn a common standard word into another.
            is_common = to_standard and standard.frequency(source) >= COMMON
            least = 2.0 if is_common and standard.lemmas_of(source) else 1.0
            least = max(_LEAST_AGAINST_TABLE, uses / 5) if given else least
            kept = {
                text: [round(firm * scale, 2), round(loose * scale, 2), round(spread, 1)]
                for text, (firm, loose, spread) in own.items()
                if firm + loose >= _LEAST_PART * uses
                and (
                    (firm and firm + loose / 2 >= least)
                    or fold(text) in given
                    or Indel.normalized_similarity(source, fold(text)) >= _RESPELLING
                )
            }
            if kept:
                targets[source] = kept
                if rest := round(self.unplaced.get(source, 0) * scale, 2):
                    unplaced[source] = rest
        common = self.counts >= _LEAST_BESIDE
        common |= len(self.keys) < _FEW_KEYS
        keys, counts = self.keys[common], self.counts[common].astype(np.float16)
        return PairTable(targets, unplaced, {}, self.movers, keys, counts)

    def shares(self) -> dict[str, dict[str, float]]:
        """The likely targets of each single word."""
        found = {}
        for source, own in self.targets.items():
            counts = {text: counts[FIRM] + counts[LOOSE] for text, counts in own.items() if text}
            total = sum(counts.values()) + 0.5
            if " " not in source:
                found[source] = {t: n / total for t, n in counts.items() if n * 20 >= total}
        return found

    def beside(self, sources: Array, targets: Array, neighbours: Array, chances: Array) -> Array:
        """How much the word before, the word after and that word's first letter raise the log
        probability of each target. All but `chances` hold the `word_id` of folded text.
        """
        totals, own = (
            looked_up(self.keys, self.counts, np.array(_keys(sources, wanted, neighbours)), 0)
            for wanted in (0, targets)
        )
        raised: Array = np.log((own / np.maximum(chances, 0.002) + 1) / (totals + 1)).T
        return raised

    def remembered(self, text: str) -> tuple[int, int, str] | None:
        """The span of `text` that was given, whatever its case and spacing, and its translation."""
        body = _BODY.search(text) if self.sentences else None
        target = body and self.sentences.get(_sentence_key(body))
        return (*body.span(), target) if body and target else None


def _counted_beside(rows: Sequence[Sequence[str]], weights: Sequence[float]) -> tuple[Array, Array]:
    """The keys and counts for rows of a source, its target, and the items before and after it."""
    numbers = [[*map(word_id, row), word_id(row[-1][0])] for row in rows]
    ids = np.array(numbers, np.uint32).reshape(-1, 5).T
    hashes = np.concatenate([*_keys(ids[0], 0, ids[2:]), *_keys(ids[0], ids[1], ids[2:])])
    distinct, owner = np.unique(hashes, return_inverse=True)
    return distinct, np.bincount(owner, np.tile(weights, 6)).astype(np.float32)


def _keys(sources: Array, targets: Array | int, neighbours: Array) -> list[Array]:
    return [hashed(kind, sources, own, targets) for kind, own in enumerate(neighbours)]


def _sentence_key(body: "regex.Match[str]") -> str:
    """A question is another sentence than the statement with its words."""
    return "".join(fold(body[0]).split()) + "?" * ("?" in body.string[body.end() :])


def _remembered(given: Iterable[Sequence[str]]) -> dict[str, str]:
    found = defaultdict(list)
    for source, target in (map(_BODY.search, pair) for pair in given):
        if source and target:
            found[_sentence_key(source)].append(" ".join(target[0].split()))
    # Among equally frequent translations the latest wins, since it may be a correction.
    return {key: Counter(own[::-1]).most_common(1)[0][0] for key, own in found.items()}


def _movers(corpus: Sequence[Aligned]) -> dict[str, float]:
    uses, moves = Counter[str](), Counter[str]()
    for (_, keys, _), _, links in corpus:
        uses.update(keys)
        for i, j in (linked := set(links)):
            if (i + 1, j - 1) in linked and linked.isdisjoint([(i, j - 1), (i + 1, j)]):
                moves.update([f"{keys[i]} *", f"* {keys[i + 1]}"])
    shares = {key: n / uses[key.strip("* ")] for key, n in moves.items() if n >= _LEAST_MOVES}
    return {key: round(shares[key], 2) for key in sorted(shares) if shares[key] >= _MOVED}


def _spans(line: Line) -> Iterator[str]:
    """The runs of words that only space separates."""
    for start in range(len(line.keys)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(line.keys)) + 1):
            yield " ".join(line.keys[start:end])
            if line.gaps[end]:
                break


def _units(pair: Aligned) -> Iterator[tuple[int, int, int, int, int, float]]:
    """The smallest spans of the two sides that share no link with other words, each with its kind
    and its share of the source span's one use.
    """
    size, length, gaps = len(pair.source.keys), len(pair.target.keys), pair.target.gaps
    of_source: dict[int, list[int]] = defaultdict(list, {-1: [-1], size: [length]})
    of_target: dict[int, list[int]] = defaultdict(list, {-1: [-1], length: [size]})
    for i, j in pair.links:
        of_source[i].append(j)
        of_target[j].append(i)
    in_step = sum(j - 1 in of_source[i - 1] for i, j in pair.links)
    is_literal = in_step >= _LITERAL * max(size, length)
    for start in range(size):
        if not of_source[start]:
            yield start, start + 1, 0, 0, LOOSE, 1.0
            continue
        for end in range(start + 1, min(start + _LONGEST_PHRASE, size) + 1):
            if end - start > 1 and (pair.source.gaps[end - 1] or not of_source[end - 1]):
                break
            own = [j for i in range(start, end) for j in of_source[i]]
            first, last = min(own), max(own) + 1
            is_closed = all(start <= i < end for j in range(first, last) for i in of_target[j])
            if not is_closed or any(gaps[first + 1 : last]) or last - first > end - start + 2:
                continue
            is_firm = is_anchored = first - 1 in of_source[start - 1] and last in of_source[end]
            is_shorter = last - first < end - start
            if is_firm and (is_shorter or (end == start + 1 and not is_literal)):
                sides = pair.source.keys[start:end], pair.target.keys[first:last]
                is_firm = Indel.normalized_similarity(*map("".join, sides)) >= (
                    _MERGED if is_shorter else _ALIKE
                )
            if end - start > 1 and not is_anchored:
                continue
            # An unlinked neighbour, such as a particle, may belong to this unit or the next.
            found = [(first, last)]
            if not gaps[first] and not of_target[first - 1]:
                found.append((first - 1, last))
            if not gaps[last] and not of_target[last]:
                found.append((first, last + 1))
            for span in found:
                yield start, end, *span, FIRM if is_firm else LOOSE, 1 / len(found)
            # Two words that change places are a phrase, although each has a target of its own.
            if end - start > 1 or not (first - 1 in of_source[end] and end < size):
                break


def _uncapitalised(line: Line, inner: Counter[str], vocabulary: Vocabulary) -> str:
    """A sentence's first word, as it is written elsewhere."""
    word = line.words[0]
    if not is_capitalised(word):
        return word
    lower = word[0].lower() + word[1:]
    if inner[word] != inner[lower]:
        return word if inner[word] > inner[lower] else lower
    return lower if lower in vocabulary.spellings_of(line.keys[0]) else word
