"""A word list as a tree of letters, in flat arrays that compiled loops can read.

Each node also holds the lowest cost of any word below it. That is a lower bound for every path
through the node, which lets the beam search compare unfinished words fairly.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from isogloss.dialects.spelling.letters import Array, Words, encode, in_place
from isogloss.languages.packed_strings import Packed

_SHORTEST_STEM, _LONGEST_ENDING = 4, 2
_LINE_FEED = ord("\n")


class Trie(NamedTuple):
    """Node 0 is the root. The children of `n` are nodes ``first[n]`` up to ``first[n + 1]``."""

    letter: Array
    first: Array
    #: The index of the word that ends at each node, or -1.
    word: Array
    #: The lowest cost of any word at or below each node.
    lowest: Array
    costs: Array
    #: Each word's number of letters, up to 255.
    lengths: Array


def build_trie(keys: Sequence[str], costs: Array) -> Trie:
    """`keys` must be sorted and distinct; `costs` says how unlikely each one is."""
    packed = Packed.of(keys)
    text, depths = packed.array, packed.most_bytes() + 2
    path, sizes = np.zeros((depths, 2), np.int64), np.zeros(depths, np.int64)
    _add_words(text, path, sizes, _blank(0, costs[:0]), False)
    # Nodes are numbered by depth, so that siblings stand together.
    sizes[0] = 1
    trie = _blank(sizes.sum(), costs)
    trie.first[0] = 1
    _add_words(text, path, np.cumsum(sizes) - sizes, trie, True)
    return trie


def _blank(nodes: int, costs: Array) -> Trie:
    return Trie(
        np.zeros(nodes, np.int32),
        np.full(nodes + 1, nodes, np.int32),
        np.full(nodes, -1, np.int32),
        np.full(nodes, np.inf, np.float32),
        np.ascontiguousarray(costs, np.float32),
        np.zeros(len(costs), np.uint8),
    )


def extends_likelier_word(trie: Trie, keys: Sequence[str]) -> Array:
    """For each key, whether it is a listed word that adds a short ending to a likelier one."""
    extends = np.zeros(len(keys), np.bool_)
    _mark_extending(trie, encode(keys), extends)
    return extends


@in_place
def _mark_extending(trie: Trie, words: Words, extends: Array) -> None:
    letters, starts = words
    for index in range(len(extends)):
        length, node, stem_cost = starts[index + 1] - starts[index], 0, np.inf
        for depth in range(length):
            if depth >= max(_SHORTEST_STEM, length - _LONGEST_ENDING) and trie.word[node] >= 0:
                stem_cost = min(stem_cost, trie.costs[trie.word[node]])
            parent, node = node, -1
            for child in range(trie.first[parent], trie.first[parent + 1]):
                if trie.letter[child] == letters[starts[index] + depth]:
                    node = child
            if node < 0:
                break
        if node >= 0 and trie.word[node] >= 0:
            extends[index] = stem_cost < trie.costs[trie.word[node]]


@in_place
def _add_words(text: Array, path: Array, free: Array, trie: Trie, fills: bool) -> None:
    """Give each word a node for every letter after those that it shares with the word before.

    `text` is UTF-8, `path` has room for a letter and a node at each depth, and `free` has each
    depth's next node. Without `fills`, the nodes are only counted there.
    """
    letter, first, word, lowest, costs, lengths = trie
    at = index = depth = shared = 0
    while at < len(text):
        point = np.int64(text[at])
        at += 1
        if point >= 0xC0:
            point &= 0x1F if point < 0xE0 else 0x0F if point < 0xF0 else 0x07
            while text[at] & 0xC0 == 0x80:
                point = point << 6 | text[at] & 0x3F
                at += 1
        if point != _LINE_FEED:
            depth += 1
            if depth > shared or path[depth, 0] != point:
                node, shared = free[depth], 0
                path[depth, 0], path[depth, 1] = point, node
                free[depth] += 1
                if fills:
                    letter[node], first[node] = point, free[depth + 1]
            continue
        shared = depth
        if fills:
            word[path[depth, 1]], lengths[index] = index, min(depth, 255)
            while depth >= 0 and costs[index] < lowest[path[depth, 1]]:
                lowest[path[depth, 1]] = costs[index]
                depth -= 1
        index, depth = index + 1, 0
