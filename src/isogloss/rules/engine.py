"""Applying the changes that rules propose to one sentence.

Changes are taken in the order given, and each claims the words that it touches. One is skipped if
an earlier change has claimed its word, or if it would take content from a slot or part its words.
The text is then written out once from the edits that remain, with the slots' offsets moved along.
An insertion that is anchored to words stands beside them, wherever they have come to be.
Capitals, spaces and apostrophes follow the way in which the user wrote the original.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from isogloss.formats.utterance import Utterance
from isogloss.rules.edits import Amend, Change, Delete, Edit, Hold, Insert, Move, Replace
from isogloss.rules.sentence import Sentence, Word
from isogloss.text import Kind, is_capitalised

#: These find apostrophes. Only a mark before a letter counts, as any other may close a quotation.
_CURLY, _STRAIGHT = re.compile(r"’\w"), re.compile(r"'\w")


@dataclass(frozen=True, slots=True)
class Step:
    """One edit that was made. `start` and `end` point into the original text."""

    rule: str
    kind: str
    start: int
    end: int
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Skipped:
    rule: str
    #: "slot" where it would have harmed one; "conflict" where another change had its word.
    cause: str


@dataclass(frozen=True, slots=True)
class Perturbed:
    original: Utterance
    utterance: Utterance
    steps: tuple[Step, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    @property
    def changed(self) -> bool:
        return self.utterance.text != self.original.text


class _Item(NamedTuple):
    text: str
    #: None for an inserted word.
    word: Word | None
    #: The index of the original word before which, or as which, it stands.
    place: int


def apply(sentence: Sentence, changes: Iterable[tuple[str, Change]]) -> Perturbed:
    """Make the changes, each given with its rule's name, unless they conflict or harm a slot."""
    made: list[Edit] = []
    steps: list[Step] = []
    skipped: list[Skipped] = []
    claimed: set[tuple[int, str]] = set()
    for name, change in sorted(changes, key=lambda pair: isinstance(pair[1], Amend)):
        if isinstance(change, Amend):
            if amended := _amended(change, made):
                made.append(amended)
                steps.append(_step(name, amended, sentence))
            continue
        edits = change if isinstance(change, tuple) else (change,)
        claims = {claim for edit in edits for claim in _claims(edit)}
        if claims & claimed:
            skipped.append(Skipped(name, "conflict"))
        elif not _spares_slots(sentence, edits, _arranged(sentence, [*made, *edits])):
            skipped.append(Skipped(name, "slot"))
        else:
            made += edits
            claimed |= claims
            steps += [_step(name, edit, sentence) for edit in edits if not isinstance(edit, Hold)]
    utterance = _written(sentence, _arranged(sentence, made)) if steps else sentence.utterance
    return Perturbed(sentence.utterance, utterance, tuple(steps), tuple(skipped))


def _amended(amend: Amend, made: Sequence[Edit]) -> Replace | None:
    texts = [edit.text for edit in made if isinstance(edit, Replace) and edit.word is amend.word]
    return Replace(amend.word, amend.text) if texts and texts[-1] in amend.written else None


def _claims(edit: Edit) -> list[tuple[int, str]]:
    """What an edit reserves: a word's text, its place, or both.

    So one change may move a word that another replaces. An insertion reserves its text at its
    place.
    """
    if isinstance(edit, Insert):
        return [(edit.at, f"+{edit.text}")]
    aspects = {Replace: ["text"], Move: ["place"]}.get(type(edit), ["text", "place"])
    return [(edit.word.index, aspect) for aspect in aspects]


def _arranged(sentence: Sentence, edits: Sequence[Edit]) -> list[_Item]:
    """The words in their order after the edits."""
    placed = _placed(sentence, edits)
    groups = [[item] for item in placed]
    for edit in edits:
        if isinstance(edit, Insert) and edit.anchor:
            own = [at for at, item in enumerate(placed) if item.word in edit.anchor]
            leads = edit.at <= edit.anchor[0].index
            at = own[0] if leads else own[-1]
            group, host = groups[at], placed[at]
            item = _Item(edit.text, None, host.place)
            group.insert(group.index(host) if leads else len(group), item)
    deleted = {edit.word for edit in edits if isinstance(edit, Delete)}
    items = [item for group in groups for item in group if item.word not in deleted]
    return [_freed(item, items[at - 1] if at else None) for at, item in enumerate(items)]


def _placed(sentence: Sentence, edits: Sequence[Edit]) -> list[_Item]:
    """All that has a place of its own. Deleted words are still there, as they may be anchors."""
    texts = {edit.word: edit.text for edit in edits if isinstance(edit, Replace)}
    moved = {edit.word for edit in edits if isinstance(edit, Move)}
    landing: dict[int, list[Insert | Move]] = defaultdict(list)
    for edit in edits:
        if isinstance(edit, Move) or (isinstance(edit, Insert) and not edit.anchor):
            landing[edit.at].append(edit)
    items = []
    for place in range(len(sentence) + 1):
        for edit in sorted(landing.get(place, ()), key=lambda edit: edit.rank):
            if isinstance(edit, Insert):
                items.append(_Item(edit.text, None, place))
            else:
                items.append(_Item(texts.get(edit.word, edit.word.text), edit.word, place))
        if place < len(sentence) and (word := sentence.tokens[place]) not in moved:
            items.append(_Item(texts.get(word, word.text), word, place))
    return items


def _freed(item: _Item, left: _Item | None) -> _Item:
    """Write a clitic out in full if it no longer follows its host."""
    word = item.word
    if not (word and word.alone and item.text == word.text):
        return item
    hosted = left and left.word and left.word.index + 1 == word.index
    return item if hosted else item._replace(text=word.alone)


def _spares_slots(sentence: Sentence, edits: Sequence[Edit], items: Sequence[_Item]) -> bool:
    """Whether every slot keeps its content, and its words stay together."""
    if not sentence.utterance.slots:
        return True
    if any(isinstance(edit, Delete | Replace | Move) and edit.word.locked for edit in edits):
        return False
    # A slot loses a word only to a neighbour in the slot that takes it up, as in a contraction.
    absorbing = {-1, *(edit.word.slot_index for edit in edits if isinstance(edit, Replace))}
    lost = [edit.word for edit in edits if isinstance(edit, Delete) and not edit.grammatical]
    if any(word.slot_index not in absorbing for word in lost):
        return False
    words = [item.word for item in items if item.word]
    for slot in sentence.utterance.slots:
        own = [
            at for at, word in enumerate(words) if slot.start < word.end and word.start < slot.end
        ]
        if not own or own[-1] - own[0] >= len(own):
            return False
        # A word that sticks out of the slot must stay at that edge.
        if any(words[at].start < slot.start for at in own[1:]):
            return False
        if any(words[at].end > slot.end for at in own[:-1]):
            return False
    return True


def _written(sentence: Sentence, items: Sequence[_Item]) -> Utterance:
    """Join the words into a text, and move the slots to their new offsets."""
    source, tokens = sentence.utterance.text, sentence.tokens
    text = source[: tokens[0].start] if tokens else ""
    spans: list[tuple[Word, int, int]] = []
    curly = _CURLY.search(source) and not _STRAIGHT.search(source)
    for number, (item, written) in enumerate(zip(items, _cased(sentence, items), strict=True)):
        text += _space(sentence, items[number - 1], item) if number else ""
        if curly and not (item.word and item.text == item.word.text):
            written = written.replace("'", "’")
        if item.word:
            spans.append((item.word, len(text), len(text) + len(written)))
        text += written
    slots = []
    for slot in sentence.utterance.slots:
        own = [span for span in spans if slot.start < span[0].end and span[0].start < slot.end]
        (first, start, _), (last, _, end) = own[0], own[-1]
        start, end = start + max(slot.start - first.start, 0), end - max(last.end - slot.end, 0)
        slots.append(replace(slot, start=start, end=end))
    text += source[tokens[-1].end :] if tokens else source
    slots.sort(key=lambda slot: slot.start)
    return replace(sentence.utterance, text=text, slots=tuple(slots))


def _cased(sentence: Sentence, items: Sequence[_Item]) -> list[str]:
    """Give a sentence's capital to whatever now opens it, unless the user wrote no capitals."""
    openings = [word for word in sentence.tokens if word.initial]
    caseless, shouted = sentence.caseless, sentence.utterance.text.isupper()
    texts = []
    for text, word, place in items:
        own = word is not None and text == word.text
        opened = None
        while openings and openings[0].index <= place and not _is_mark(word):
            opened = openings.pop(0)
        if word and own and (word.locked or word is opened):
            pass
        elif caseless or shouted:
            text = text if own else text.upper() if shouted else text.lower()
        elif opened and is_capitalised(opened.text):
            text = text[:1].title() + text[1:]
        elif word and own and word.initial and not is_capitalised(word.form) and text.istitle():
            text = text[:1].lower() + text[1:]
        texts.append(text)
    return texts


def _space(sentence: Sentence, left: _Item, right: _Item) -> str:
    tokens = sentence.tokens
    if right.word and right.word.clitic:
        return "" if right.text == right.word.text or right.text[0] in "'’" else " "
    if left.word and right.word and left.word.index + 1 == right.word.index:
        return sentence.utterance.text[left.word.end : right.word.start]
    if (mark := right.word) and _is_mark(mark) and mark.index:
        clings = tokens[mark.index - 1].end == mark.start
        if clings:
            return ""
    if (mark := left.word) and _is_mark(mark) and mark.index + 1 < len(tokens):
        return "" if tokens[mark.index + 1].start == mark.end else " "
    return " "


def _is_mark(word: Word | None) -> bool:
    return word is not None and word.kind is Kind.PUNCTUATION


def _step(name: str, edit: Insert | Delete | Replace | Move, sentence: Sentence) -> Step:
    kind = type(edit).__name__.lower()
    if isinstance(edit, Insert):
        tokens = sentence.tokens
        at = tokens[edit.at].start if edit.at < len(tokens) else len(sentence.utterance.text)
        return Step(name, kind, at, at, "", edit.text)
    word = edit.word
    after = edit.text if isinstance(edit, Replace) else word.text if isinstance(edit, Move) else ""
    return Step(name, kind, word.start, word.end, word.text, after)
