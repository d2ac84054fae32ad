"""Beam search for the likeliest respellings of a word, in a word list or outside any.

`search` reads the word letter by letter and walks down a trie of the listed words with each chunk
that the letter may emit. A hypothesis is ranked by its edit cost so far plus the cost of the
likeliest word below its node, so hopeless branches are dropped early. A second walk may return to
the root at the end of a word, which finds compounds of two or three parts. `generate` runs the same
beam with no trie, and so makes up spellings.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from isogloss.dialects.spelling.edits import (
    CHANGED,
    DROPPED,
    KEPT,
    SLOTS,
    Choices,
    EditModel,
    Tables,
    fill_choices,
    new_choices,
    step_kind,
)
from isogloss.dialects.spelling.letters import (
    LETTER_BITS,
    LETTER_MASK,
    MAX_LETTERS,
    Array,
    Words,
    encode,
    in_place,
    inner,
    mix,
)
from isogloss.dialects.spelling.trie import Trie

#: Hypotheses that cost this much more than the best one are dropped.
_MARGIN = 14.0
#: A hypothesis may fall this far behind the margin that the caller asks for, and yet catch up.
_SLACK = 3.0
_SHORTEST_PART, _SHORTEST_COMPOUND = 4, 7
_PART_COST = 3.0
#: A compound may cost this much more than the best whole word.
_COMPOUND_MARGIN = 2.0
#: Compounds are the rarer case, and get this much less of the beam.
_COMPOUND_NARROWING = 2


class Match(NamedTuple):
    #: Indexes into the word list: one, or two or three for a compound.
    parts: tuple[int, ...]
    #: The edit model's cost alone.
    cost: float


class _Room(NamedTuple):
    """What `_walk` works in: two beams, and one position's slots with their least costs."""

    beams: Array
    moves: Array
    least: Array


def search(
    model: EditModel,
    trie: Trie,
    words: Sequence[str],
    *,
    count: int,
    beam: int,
    margin: float = _MARGIN,
    compounds: bool = False,
) -> list[list[Match]]:
    """For each folded word, the listed words with the lowest sum of edit cost and own cost.

    Those within `margin` of the best are returned, best first, and compounds after them.
    The search allows fewer unseen edits than `EditModel.costs`, so a distant word may cost more.
    """
    room, width = len(words) * count * 2, max(beam, count)
    found, costs = np.empty((room, 4), np.int64), np.empty(room)
    size = _search(
        *(model.tables, trie, encode(words), count, float(margin), compounds, new_choices()),
        _Room(np.empty((2, width, _COLUMNS)), np.empty(SLOTS + 1, np.int64), np.empty(SLOTS + 1)),
        *(found, costs),
    )
    matches: list[list[Match]] = [[] for _ in words]
    for (owner, a, b, c), cost in zip(found[:size].tolist(), costs[:size].tolist(), strict=True):
        matches[owner].append(Match((c,) if b < 0 else (b, c) if a < 0 else (a, b, c), cost))
    return matches


def generate(model: EditModel, words: Sequence[str], *, count: int) -> list[dict[str, float]]:
    """For each folded word, its likeliest respellings and their costs, with no word list."""
    longest = min(MAX_LETTERS, max(map(len, words), default=0))
    letters = np.zeros((len(words), count, 3 * longest + 3), np.uint32)
    costs = np.zeros((len(words), count))
    beams, path = np.empty((longest + 2, count, _COLUMNS)), np.empty(longest + 1, np.int64)
    _generate(model.tables, encode(words), new_choices(), beams, path, letters, costs)
    spellings = letters.view(f"U{letters.shape[2]}")[:, :, 0].tolist()
    return [
        # Reversed, so that the cheapest of two ways to one spelling is the one that stays.
        {text: cost for text, cost in zip(texts[::-1], row[::-1], strict=True) if text}
        for texts, row in zip(spellings, costs.tolist(), strict=True)
    ]


# A beam is one array of floats, with a row for each hypothesis, best first. The columns are its
# rank, its edit cost, the cost of a compound's finished parts, its node in the trie, the kind of
# its last step, and the indexes of up to two finished parts.
_COLUMNS = 7
_RANK, _COST, _PAID, _NODE, _KIND, _FIRST, _SECOND = range(_COLUMNS)


@inner
def _clear(beam: Array) -> None:
    for row in range(len(beam)):
        beam[row, _RANK] = np.inf


@inner
def _offer(
    beam: Array,
    rank: float,
    cost: float,
    paid: float,
    node: float,
    kind: float,
    first: float,
    second: float,
    margin: float,
) -> float:
    """Insert a hypothesis unless a better one has its state. Returns the rank to beat."""
    last = len(beam) - 1
    at = 0
    while at < last and beam[at, _RANK] < np.inf:
        if (
            beam[at, _NODE] == node
            and beam[at, _KIND] == kind
            and beam[at, _FIRST] == first
            and beam[at, _SECOND] == second
        ):
            break
        at += 1
    if rank < beam[at, _RANK]:
        while at and beam[at - 1, _RANK] > rank:
            for column in range(_COLUMNS):
                beam[at, column] = beam[at - 1, column]
            at -= 1
        beam[at, _RANK], beam[at, _COST], beam[at, _PAID] = rank, cost, paid
        beam[at, _NODE], beam[at, _KIND] = node, kind
        beam[at, _FIRST], beam[at, _SECOND] = first, second
    return float(min(beam[last, _RANK], beam[0, _RANK] + margin))


@inner
def _cheapest_first(costs: Array, size: int, slots: Array, least: Array) -> int:
    """Sort one position's slots by their least cost after any step. Returns how many are usable."""
    count = 0
    for slot in range(size):
        cost = min(costs[KEPT, slot], costs[DROPPED, slot], costs[CHANGED, slot])
        if cost < _MARGIN:
            at = count
            while at and least[at - 1] > cost:
                slots[at], least[at] = slots[at - 1], least[at - 1]
                at -= 1
            slots[at], least[at] = slot, cost
            count += 1
    return count


@inner
def _walk(
    word: Array,
    choices: Choices,
    unseen: float,
    trie: Trie,
    width: int,
    split: bool,
    bound: float,
    margin: float,
    room: _Room,
) -> int:
    """Find the whole words, or with `split` the compounds, that rank below `bound`.

    Returns which of the two beams holds them.
    """
    sizes, chunks, costs = choices.sizes, choices.chunks, choices.costs
    labels, children, ends, lowest, word_costs, lengths = trie
    beams, moves, least = room
    side, beam = 0, beams[0, :width]
    _clear(beam)
    _offer(beam, 0.0, 0.0, 0.0, 0.0, float(KEPT), -1.0, -1.0, margin)
    for i in range(len(word) + 1):
        if beam[0, _RANK] == np.inf:
            break
        learned = _cheapest_first(costs[i], sizes[i], moves, least)
        letter = word[i - 1] if i else 0
        final = i == len(word)
        following = beams[1 - side, :width]
        _clear(following)
        limit = bound
        for row in range(width):
            if beam[row, _RANK] == np.inf:
                break
            origin, history = int(beam[row, _NODE]), int(beam[row, _KIND])
            spent, paid = beam[row, _COST], beam[row, _PAID]
            first, second = beam[row, _FIRST], beam[row, _SECOND]
            floor = paid + lowest[origin]
            affordable = 0
            while affordable < learned and spent + least[affordable] + floor < limit:
                affordable += 1
            # After the learned chunks come the unseen edits: any other letter in this one's
            # place, then any letter after it.
            kept, replaced, inserted = -1 if i else 0, affordable, affordable
            if spent + unseen + floor < limit:
                for child in range(children[origin], children[origin + 1] if i else 0):
                    if labels[child] == letter:
                        kept = child
                replaced += children[origin + 1] - children[origin] if i else 0
                inserted = replaced + (children[kept + 1] - children[kept] if kept >= 0 else 0)
            for move in range(inserted):
                if move < affordable:
                    cost = spent + costs[i, history, moves[move]]
                    if cost + floor >= limit:
                        continue
                    chunk, node = chunks[i, moves[move]], origin
                    kind = step_kind(letter, chunk)
                    while chunk and node >= 0:
                        parent, node = node, -1
                        for child in range(children[parent], children[parent + 1]):
                            if labels[child] >= chunk & LETTER_MASK:
                                node = child if labels[child] == chunk & LETTER_MASK else -1
                                break
                        chunk >>= LETTER_BITS
                    if node < 0:
                        continue
                else:
                    cost, kind = spent + unseen, CHANGED
                    if cost + floor >= limit:
                        break
                    if move < replaced:
                        node = children[origin] + move - affordable
                        if node == kept:
                            continue
                    else:
                        node = children[kept] + move - replaced
                end = ends[node]
                if final:
                    if end < 0 or (split and (second < 0 or lengths[end] < _SHORTEST_PART - 1)):
                        continue
                    rank, kind = cost + paid + word_costs[end], KEPT
                else:
                    rank = cost + paid + lowest[node]
                if rank < limit:
                    worst = _offer(
                        following, rank, cost, paid, float(node), float(kind), first, second, margin
                    )
                    limit = min(bound, worst)
                joins = split and first < 0 and end >= 0 and i + 2 < len(word)
                if joins and lengths[end] >= _SHORTEST_PART - (second < 0):
                    joined = paid + word_costs[end] + _PART_COST
                    rank = cost + joined + lowest[0]
                    if rank < limit:
                        worst = _offer(
                            following,
                            rank,
                            cost,
                            joined,
                            0.0,
                            float(kind),
                            second,
                            float(end),
                            margin,
                        )
                        limit = min(bound, worst)
        side, beam = 1 - side, following
    return side


@in_place
def _search(
    model: Tables,
    trie: Trie,
    words: Words,
    count: int,
    margin: float,
    compounds: bool,
    choices: Choices,
    room: _Room,
    matches: Array,
    costs: Array,
) -> int:
    """Fill in each match's word and three parts, and its cost. Returns how many there are."""
    found, slack, width = 0, min(margin + _SLACK, _MARGIN), room.beams.shape[1]
    for index in range(len(words.starts) - 1):
        word = words.letters[words.starts[index] : words.starts[index + 1]]
        if len(word) > MAX_LETTERS:
            continue
        fill_choices(model, word, choices)
        best = np.inf
        for attempt in range(2 if compounds and len(word) >= _SHORTEST_COMPOUND else 1):
            rows = max(count, width // _COMPOUND_NARROWING) if attempt else width
            bound = best + _COMPOUND_MARGIN
            side = _walk(
                word, choices, model.unseen_cost, trie, rows, attempt == 1, bound, slack, room
            )
            beam = room.beams[side]
            best = min(best, beam[0, _RANK])
            for row in range(min(count, 3) if attempt else count):
                if beam[row, _RANK] < best + margin:
                    matches[found, 0], costs[found] = index, beam[row, _COST]
                    matches[found, 1], matches[found, 2] = beam[row, _FIRST], beam[row, _SECOND]
                    matches[found, 3] = trie.word[int(beam[row, _NODE])]
                    found += 1
    return found


@in_place
def _generate(
    model: Tables,
    words: Words,
    choices: Choices,
    beams: Array,
    path: Array,
    letters: Array,
    found: Array,
) -> None:
    total, count = found.shape
    sizes, chunks, costs = choices.sizes, choices.chunks, choices.costs
    for index in range(total):
        word = words.letters[words.starts[index] : words.starts[index + 1]]
        if len(word) > MAX_LETTERS:
            continue
        fill_choices(model, word, choices)
        # Here a hypothesis's node is a hash of its text, and `_PAID` its row and slot of origin.
        _clear(beams[0])
        _offer(beams[0], 0.0, 0.0, 0.0, 1.0, float(KEPT), 0.0, 0.0, _MARGIN)
        for i in range(len(word) + 1):
            beam, following, limit = beams[i], beams[i + 1], np.inf
            _clear(following)
            for row in range(count):
                if beam[row, _RANK] == np.inf:
                    break
                for slot in range(sizes[i]):
                    cost = beam[row, _COST] + costs[i, int(beam[row, _KIND]), slot]
                    if cost < limit:
                        chunk, text = chunks[i, slot], int(beam[row, _NODE])
                        kind = step_kind(word[i - 1] if i else 0, chunk) if i < len(word) else KEPT
                        while chunk:
                            text, chunk = mix(text, chunk & LETTER_MASK), chunk >> LETTER_BITS
                        origin = float(row << 8 | slot)
                        limit = _offer(
                            following,
                            cost,
                            cost,
                            origin,
                            float(text),
                            float(kind),
                            0.0,
                            0.0,
                            _MARGIN,
                        )
        for result in range(count):
            if beams[len(word) + 1, result, _RANK] == np.inf:
                break
            found[index, result] = beams[len(word) + 1, result, _COST]
            row = result
            for i in range(len(word), -1, -1):
                origin = beams[i + 1, row, _PAID]
                row, path[i] = int(origin) >> 8, chunks[i, int(origin) & 255]
            length = 0
            for i in range(len(word) + 1):
                chunk = path[i]
                while chunk:
                    letters[index, result, length] = chunk & LETTER_MASK
                    chunk >>= LETTER_BITS
                    length += 1
