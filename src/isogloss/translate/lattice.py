"""The search for the best way through each sentence's options.

A lattice has a place for each word and each gap. An edge covers one or more places with one option,
and has that option's score. The search adds what the context models say of the words along a path.
It goes left to right, keeps the best few pairs of last words at each place, and then goes back to
give each edge its posterior probability.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from isogloss.languages.context_model import ContextModel, Tables, ratios, word_id
from isogloss.text.jit import Array, compiled, inner

#: The context models are those of the standard, a built-in dialect, the user's text and a sample.
MODELS = 4
#: Of a longer option, the context models see the first two words and the last two.
_WORDS = 4
OPTION = np.dtype(
    [
        ("score", "f4"),
        #: Its probability by the proposers' evidence alone.
        ("chance", "f4"),
        #: The folded text's `word_id`.
        ("target", "u4"),
        #: Its row among the proposals that it was scored with, or -1.
        ("row", "i4"),
        ("length", "i4"),
        ("words", "u4", _WORDS),
        ("classes", "u2", (_WORDS, MODELS)),
    ]
)
BEAM, _MARGIN = 6, 8.0
#: The user's text counts as much as a packaged model when it has this many words for each square
#: root of that model's. It is closer to what will be translated.
_BALANCE, _LEAST_BALANCE = 15.0, 300.0
#: The share of a model that knows nothing, which bounds what context can say against a word.
_NEUTRAL = 0.01


@dataclass(frozen=True, eq=False)
class Context:
    """The context models of the target, mixed by their sizes."""

    models: tuple[ContextModel, ContextModel, ContextModel, ContextModel]

    @cached_property
    def shares(self) -> Array:
        standard, builtin, *own = (model.size for model in self.models)
        general = standard + builtin
        # No amount of the user's text takes more than nine tenths away from a packaged model.
        balance = max(_BALANCE * math.sqrt(general), _LEAST_BALANCE, sum(own) / 9 * bool(general))
        near = builtin / (builtin + _BALANCE * math.sqrt(standard)) if builtin else 0.0
        sizes = np.array([balance * (1 - near) * bool(standard), balance * near, *own])
        return np.asarray(sizes * (1 - _NEUTRAL) / (balance + sum(own)))

    def options(self, texts: Sequence[str]) -> Array:
        """A record for each text, with its words filled in."""
        cut = [own if len(own) <= _WORDS else own[:2] + own[-2:] for own in map(str.split, texts)]
        words = [word for own in cut for word in own]
        records = np.zeros(len(texts), OPTION)
        records["length"], records["row"], records["chance"] = list(map(len, cut)), -1, 1
        filled = np.arange(_WORDS) < records["length"][:, None]
        records["words"][filled] = list(map(word_id, words))
        classes = np.zeros((len(words), MODELS), np.uint16)
        for column, model in enumerate(self.models):
            if model.size:
                classes[:, column] = model.classes(words)
        records["classes"][filled] = classes
        return records


class Paths(NamedTuple):
    #: For each edge: its posterior, whether the best path takes it, and there its context's score.
    posteriors: Array
    best: Array
    context: Array
    #: Summed over the sentences: the log of all paths' odds, and the two expected context scores.
    totals: Array


@dataclass(frozen=True, eq=False)
class Lattice:
    context: Context
    #: Records of `OPTION`. The first is the stop that stands before each sentence.
    options: Array
    #: The place where each sentence starts, and where the last one ends.
    sentences: Array
    #: For each edge, in the order of `ends`.
    starts: Array
    ends: Array
    option_of: Array

    def search(self, scores: Array, weights: Sequence[float] | Array, beam: int = BEAM) -> Paths:
        """`weights` are those of the context by words and by classes."""
        ending = np.searchsorted(self.ends, np.arange(self.sentences[-1] + 2))
        found = _search(
            *(self.sentences, ending, self.starts, self.option_of, scores.astype(np.float64)),
            self.options["length"].astype(np.int64),
            self.options["words"].astype(np.int64).ravel(),
            self.options["classes"].astype(np.int64).reshape(-1, MODELS),
            tuple(model.tables for model in self.context.models),
            *(self.context.shares, float(weights[0]), float(weights[1]), beam),
            int(np.diff(ending[self.sentences + 1]).max(initial=0)) * beam + 1,
        )
        posteriors, best, context = found[:3, : len(scores)]
        return Paths(posteriors, best > 0, context, found[3, :3])


@inner
def _added(one: float, other: float) -> float:
    high = max(one, other)
    return high + math.log1p(math.exp(min(one, other) - high))


_NEVER = -1e30
# A state is a row: its last two words, its sum and its best score from the left, the arc of that
# best score, and its sum from the right. An arc leads from one state to another over an edge.
_BEFORE, _LAST, _SUM, _BEST, _ARC, _REST = range(6)
_FROM, _TO, _EDGE, _SCORE, _BY_WORDS, _BY_CLASSES = range(6)


@compiled
def _search(
    sentences: Array,
    ending: Array,
    starts: Array,
    option_of: Array,
    scores: Array,
    lengths: Array,
    words: Array,
    classes: Array,
    models: tuple[Tables, ...],
    shares: Array,
    word_weight: float,
    class_weight: float,
    beam: int,
    room: int,
) -> Array:
    found = np.zeros((4, len(starts) + 3))
    states, arcs = np.zeros((room, 6)), np.zeros((room, 6))
    # The states of a place run from its first one to the next place's.
    firsts = np.zeros((len(ending) + 1, 1))
    general, builtin, users, sample = models
    neutral, used = 1.0, 0
    for model in range(MODELS):
        neutral -= shares[model]
        used = model + 1 if shares[model] else used
    for sentence in range(len(sentences) - 1):
        opening, closing = sentences[sentence], sentences[sentence + 1]
        firsts[opening, 0], firsts[opening + 1, 0] = 0, 1
        states[0, _REST], count, arc_count = _NEVER, 1, 0
        for end in range(opening + 1, closing + 1):
            first = count
            for edge in range(ending[end], ending[end + 1]):
                option, start = option_of[edge], starts[edge]
                for state in range(int(firsts[start, 0]), int(firsts[start + 1, 0])):
                    if states[state, _BEST] == _NEVER:
                        continue
                    before, last = int(states[state, _BEFORE]), int(states[state, _LAST])
                    by_words, by_classes = 0.0, 0.0
                    for word in range(option * _WORDS, option * _WORDS + lengths[option]):
                        of_word, of_class = neutral, neutral
                        three = words[before], words[last], words[word]
                        for model in range(used):
                            if not shares[model]:
                                continue
                            kinds = (
                                classes[before, model],
                                classes[last, model],
                                classes[word, model],
                            )
                            if model == 0:
                                own = ratios(general, three, kinds)
                            elif model == 1:
                                own = ratios(builtin, three, kinds)
                            elif model == 2:
                                own = ratios(users, three, kinds)
                            else:
                                own = ratios(sample, three, kinds)
                            of_word += shares[model] * own[0]
                            of_class += shares[model] * own[1]
                        by_words += math.log(of_word)
                        by_classes += math.log(of_class)
                        before, last = last, word
                    score = scores[edge] + word_weight * by_words + class_weight * by_classes
                    to = first
                    while to < count and (
                        words[int(states[to, _LAST])] != words[last]
                        or words[int(states[to, _BEFORE])] != words[before]
                    ):
                        to += 1
                    if to == count:
                        count += 1
                        states[to, _BEFORE], states[to, _LAST] = before, last
                        states[to, _SUM] = states[to, _BEST] = _NEVER
                        states[to, _REST] = 0.0 if end == closing else _NEVER
                    states[to, _SUM] = _added(states[to, _SUM], states[state, _SUM] + score)
                    if states[state, _BEST] + score > states[to, _BEST]:
                        states[to, _BEST] = states[state, _BEST] + score
                        states[to, _ARC] = arc_count
                    arc = arcs[arc_count]
                    arc[_FROM], arc[_TO], arc[_EDGE], arc[_SCORE] = state, to, edge, score
                    arc[_BY_WORDS], arc[_BY_CLASSES] = by_words, by_classes
                    arc_count += 1
            firsts[end + 1, 0] = count
            leader = _pruned(states, first, count, beam)
        total = _NEVER
        for state in range(first, count):
            total = _added(total, states[state, _SUM])
        found[3, 0] += total
        for number in range(arc_count - 1, -1, -1):
            arc = arcs[number]
            state, rest = int(arc[_FROM]), arc[_SCORE] + states[int(arc[_TO]), _REST]
            states[state, _REST] = _added(states[state, _REST], rest)
            posterior = math.exp(states[state, _SUM] + rest - total)
            found[0, int(arc[_EDGE])] += posterior
            found[3, 1] += posterior * arc[_BY_WORDS]
            found[3, 2] += posterior * arc[_BY_CLASSES]
        while leader:
            arc = arcs[int(states[leader, _ARC])]
            found[1, int(arc[_EDGE])], found[2, int(arc[_EDGE])] = 1.0, arc[_BY_WORDS]
            leader = int(arc[_FROM])
    return found


@inner
def _pruned(states: Array, first: int, count: int, beam: int) -> int:
    """Strike out the states beyond the beam and the margin, and return the best."""
    leader = first
    for state in range(first, count):
        if states[state, _BEST] > states[leader, _BEST]:
            leader = state
    for state in range(count - 1, first - 1, -1):
        own, better = states[state, _BEST], 0
        for other in range(first, count if count - first > beam else first):
            better += states[other, _BEST] > own or (states[other, _BEST] == own and other < state)
        if better >= beam or own < states[leader, _BEST] - _MARGIN:
            states[state, _BEST] = _NEVER
    return leader
