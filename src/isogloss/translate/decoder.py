"""From sentences of pieces to their best readings: propose, score, and decide."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from isogloss.languages.context_model import word_id
from isogloss.text import is_capitalised
from isogloss.text.jit import Array
from isogloss.text.lines import STOP
from isogloss.translate.decision import Decision
from isogloss.translate.lattice import OPTION, Lattice, Paths
from isogloss.translate.pieces import GAP, OPENING, Piece, Sentence, Source, source_of
from isogloss.translate.readings import Reader, Reading
from isogloss.translate.results import Reason

_LONGEST_PHRASE = 7


class Span(NamedTuple):
    """Places of a lattice, with the source that covers them."""

    start: int
    end: int
    source: Source


@dataclass(frozen=True, eq=False)
class Options:
    """All the ways to read a batch of sentences."""

    lattice: Lattice
    pieces: list[Piece]
    #: In the order of their ends.
    spans: list[Span]
    readings: Mapping[Source, Reading]
    #: For each edge: its span; its place among that span's options; whether it leaves a single
    #: piece as it is; and what the pairs say of its neighbours.
    span_of: Array
    ranks: Array
    stays: Array
    neighbours: Array


@dataclass(frozen=True, eq=False)
class Decoder:
    reader: Reader
    #: None where every sentence is translated.
    decision: Decision | None

    def spans(self, sentences: Sequence[tuple[str, Sentence]]) -> tuple[list[Piece], list[Span]]:
        """The pieces of sentences, each given with its text, and what may cover them."""
        pieces: list[Piece] = []
        spans: list[Span] = []
        for text, sentence in sentences:
            own, first = self._as_read(sentence.pieces), len(pieces)
            spans += [Span(at, at + 1, piece.source) for at, piece in enumerate(own, first)]
            spans += [Span(first + i, first + j, s) for i, j, s in self._phrases(text, own)]
            pieces += own
        return pieces, sorted(spans, key=lambda span: span.end)

    def options(
        self,
        sentences: Sequence[tuple[str, Sentence]],
        pieces: list[Piece],
        spans: list[Span],
        readings: Mapping[Source, Reading],
    ) -> Options:
        """`readings` has the spans' sources, and `OPENING`."""
        numbers = {OPENING: 0}
        which = np.array([numbers.setdefault(span.source, len(numbers)) for span in spans], int)
        distinct = [readings[source] for source in numbers]
        sizes = np.array([len(reading.texts) for reading in distinct])
        span_of = np.repeat(np.arange(len(spans)), sizes[which])
        ranks = np.arange(len(span_of)) - np.searchsorted(span_of, span_of)
        starts, ends = np.array([span[:2] for span in spans], int).reshape(-1, 2)[span_of].T.copy()
        lattice = Lattice(
            self.reader.context,
            np.frombuffer(b"".join([reading.records for reading in distinct]), OPTION),
            np.cumsum([0, *(len(sentence.pieces) for _, sentence in sentences)]),
            *(starts, ends, (np.cumsum(sizes) - sizes)[which][span_of] + ranks),
        )
        own = np.array([reading.own for reading in distinct])[which][span_of]
        neighbours = np.zeros((len(span_of), 3))
        if len((pairs := self.reader.proposers.pairs).keys):
            ids = np.array([(word_id(s.key), word_id(s.key[:1])) for s in numbers], np.uint32)
            places = ids[[numbers[piece.source] for piece in pieces] + [0]]
            before = np.roll(places[:, 0], 1)
            before[lattice.sentences] = word_id(STOP)
            records = lattice.options[lattice.option_of]
            beside = np.array([before[starts], *places[ends].T])
            neighbours = pairs.beside(
                ids[which[span_of], 0], records["target"], beside, records["chance"]
            ) * (records["row"][:, None] >= 0)
        stays = (ranks == own) & (ends == starts + 1)
        return Options(lattice, pieces, spans, readings, span_of, ranks, stays, neighbours)

    def decoded(self, sentences: Sequence[tuple[str, Sentence]]) -> tuple[Options, Paths]:
        pieces, spans = self.spans(sentences)
        readings = self.reader.read([OPENING, *(span.source for span in spans)])
        options = self.options(sentences, pieces, spans, readings)
        lattice, weights = options.lattice, self.reader.weights
        scores = lattice.options["score"][lattice.option_of]
        return options, lattice.search(
            scores + options.neighbours @ weights.neighbours, weights.context
        )

    def evidence(self, options: Options, paths: Paths) -> tuple[Array, Array]:
        """What `dialect_odds` needs to know of each sentence."""
        assert self.decision
        lattice, stays = options.lattice, options.stays
        as_written = Lattice(
            *(lattice.context, lattice.options, lattice.sentences),
            *(lattice.starts[stays], lattice.ends[stays], lattice.option_of[stays]),
        )
        gains = -as_written.search(np.zeros(stays.sum()), (1.0, 0.0)).context
        gains[lattice.starts[paths.best]] += paths.context[paths.best]
        numbers: dict[Source, int] = {}
        which = [numbers.setdefault(piece.source, len(numbers)) for piece in options.pieces]
        words = np.array(
            [self.decision.of_word(own, *options.readings[own][-2:]) for own in numbers]
        )
        is_word = np.array([source.fixed != GAP for source in numbers])[which]
        changed = ~paths.best[stays]
        return self.decision.features(words[which], is_word, changed, gains, lattice.sentences)

    def _as_read(self, pieces: list[Piece]) -> list[Piece]:
        """With foreign titles settled, and without the endings that the dialect drops."""
        pieces, proposers = pieces.copy(), self.reader.proposers
        for at in self.reader.foreign.titles(pieces):
            start, end, source = pieces[at]
            pieces[at] = Piece(start, end, source._replace(fixed=source.fixed or Reason.NAME))
        table, words = proposers.dialect.table, proposers.dialect.standard.vocabulary
        if proposers.to_standard or not table.endings:
            return pieces
        keys = [STOP, *(piece.source.key for piece in pieces)]
        for at, (start, end, source) in enumerate(pieces[:-1]):
            if not (source.fixed or is_capitalised(source.text) or source.key in proposers.listed):
                for ending in table.endings:
                    if stem := ending.stem(keys[at], source.key, keys[at + 2], words):
                        pieces[at] = Piece(start, end, source_of(stem, source.cased))
        return pieces

    def _phrases(self, text: str, pieces: Sequence[Piece]) -> Iterator[tuple[int, int, Source]]:
        """Listed phrases as they are spaced, and two words that the target joins or turns round."""
        proposers, openers = self.reader.proposers, self._openers
        words = proposers.target.vocabulary
        for at, (piece, following) in enumerate(pairwise(pieces)):
            first, second = piece.source, following.source
            merges = proposers.to_standard and words.index(first.key + second.key) >= 0
            merges = merges or proposers.moves(first.key, second.key) > 0
            if first.fixed or not (merges or first.key in openers):
                continue
            key = first.key
            for end in range(at + 1, min(at + _LONGEST_PHRASE, len(pieces) - 1)):
                start, last, source = pieces[end]
                between = text[pieces[end - 1].end : start]
                key += between + (text[start:last] if source.fixed == GAP else source.key)
                if source.fixed not in (None, GAP) or (
                    key not in openers and key not in proposers.listed and end > at + 1
                ):
                    break
                if key in proposers.listed or (merges and end == at + 1 and between == " "):
                    yield at, end + 1, source_of(text[piece.start : last], first.cased)

    @cached_property
    def _openers(self) -> frozenset[str]:
        """Every beginning of a listed phrase that ends before or after a space or a hyphen."""
        return frozenset(
            key[: at + after]
            for key in self.reader.proposers.listed
            if " " in key or "-" in key
            for at, mark in enumerate(key)
            if mark in " -"
            for after in (0, 1)
        )
