"""The slot tagger: a linear-chain CRF over words, told the intent and the known slot values.

A word's features are its letters, its shape, its neighbours and their combinations with the intent.
Prefixes, suffixes, trigrams and the consonant skeleton let the tagger recognise a word that a
dialect spells differently. CRFsuite does the training and the decoding.
"""

import errno
import os
import threading
from collections.abc import Iterable, Sequence
from contextlib import chdir
from functools import lru_cache
from typing import NamedTuple

import pycrfsuite

from isogloss.formats.output import check_room, scratch_folder
from isogloss.nlu.gazetteer import Match, Span
from isogloss.nlu.words import Words, grams, skeleton
from isogloss.runtime.progress import Advance

# CRFsuite's online learners shuffle with C's rand(), which no seed of ours reaches.
_LBFGS = {"c1": 0.02, "num_memories": 12}
_OUTSIDE, _INSIDE, _AGAIN = "O", "I", "B"


class Schedule(NamedTuple):
    max_iterations: int
    #: The strength of the L2 penalty.
    c2: float


#: With changed copies each step takes longer, and the data repeats itself.
PLAIN, WITH_COPIES = Schedule(80, 0.1), Schedule(50, 0.3)


class Tagger:
    def __init__(self, stored: bytes) -> None:
        #: CRFsuite's own file. It reads from these bytes without copying them.
        self.stored = stored
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(stored)
        self._lock = threading.Lock()

    @classmethod
    def fit(
        cls,
        examples: Iterable[tuple[list[list[str]], Sequence[Span]]],
        schedule: Schedule,
        advance: Advance,
    ) -> "Tagger":
        trainer = pycrfsuite.Trainer("lbfgs", _LBFGS | schedule._asdict())
        trainer.message = lambda text: advance(int(text.startswith("***** Iteration")))
        for features, spans in examples:
            trainer.append(features, _tags(spans, len(features)))
        with scratch_folder() as folder:
            path = folder / "crf"
            if os.name == "nt" and not str(folder).isascii():
                # CRFsuite would read the path in the ANSI code page, and silently write nothing.
                with chdir(folder):
                    trainer.train(path.name)
            else:
                trainer.train(str(path))
            # CRFsuite passes over a failed write in silence, and would crash on reading the rest.
            check_room(folder)
            stored = path.read_bytes()
            if int.from_bytes(stored[4:8], "little") != len(stored) or not stored:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return cls(stored)

    def predict(self, features: list[list[str]]) -> list[Span]:
        with self._lock:
            tags = self._crf.tag(features) if features else []
        spans: list[Span] = []
        for at, tag in enumerate(tags):
            if tag[0] == _INSIDE and at and tags[at - 1][1:] == tag[1:]:
                spans[-1] = Span(tag[1:], spans[-1].start, at + 1)
            elif tag != _OUTSIDE:
                spans.append(Span(tag[1:], at, at + 1))
        return spans


def word_features(words: Words, matches: Sequence[Match], intent: str) -> list[list[str]]:
    keys = ["<s>", "<s>", *words.keys, "</s>", "</s>"]
    shapes = ["<", *map(_shape, words.written), ">"]
    rows = []
    for at, written in enumerate(words.written):
        far_left, left, key, right, far_right = keys[at : at + 5]
        row = [
            *_own_features(key, written.istitle()),
            f"-2={far_left}",
            f"-1={left}",
            f"+1={right}",
            f"+2={far_right}",
            f"-1,0={left} {key}",
            f"0,+1={key} {right}",
            f"-2,-1={far_left} {left}",
            f"i={intent}",
            f"i,0={intent} {key}",
            f"i,-1={intent} {left}",
            f"i,+1={intent} {right}",
            f"k-1={skeleton(left)}",
            f"k+1={skeleton(right)}",
            f"s-1={shapes[at]}",
            f"s+1={shapes[at + 2]}",
            f"s3={''.join(shapes[at : at + 3])}",
            f"i,s={intent} {shapes[at + 1]}",
        ]
        if at and words.spans[at - 1][1] == words.spans[at][0]:
            row.append("joined")
        rows.append(row)
    for name, start, end, is_usual in matches:
        for at in range(start, end):
            rows[at].append(f"known={name} {is_usual:d}{min(end - start, 2)}")
    return rows


@lru_cache(maxsize=50_000)
def _own_features(key: str, is_capitalised: bool) -> tuple[str, ...]:
    shape = "digits" if any(map(str.isdigit, key)) else "capital" if is_capitalised else "plain"
    starts = (f"start={key[:size]}" for size in (3, 5) if len(key) >= size)
    ends = (f"end={key[-size:]}" for size in (2, 3, 5) if len(key) >= size)
    bare = skeleton(key)
    inner = (f"k={bare}", f"k3={bare[:3]}", *(f"g={gram}" for gram in grams(key, 3, 3)))
    return (f"0={key}", shape, f"length={min(len(key) // 2, 6)}", *starts, *ends, *inner)


def _shape(word: str) -> str:
    first = word[0]
    return "9" if first.isdigit() else "A" if first.isupper() else "a" if first.isalpha() else "."


def _tags(spans: Sequence[Span], length: int) -> list[str]:
    """Tag in IOB1, which has B only between two slots of one type.

    That about halves the tags in use, and training time grows with the square of their number.
    """
    tags = [_OUTSIDE] * length
    for name, start, end in spans:
        tags[start:end] = [_INSIDE + name] * (end - start)
        if start and tags[start - 1][1:] == name:
            tags[start] = _AGAIN + name
    return tags
