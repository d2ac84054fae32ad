"""The translator: texts in, translations with their choices out.

Every translation takes one path, whatever data there is. The text is cut into words and spans that
must not change. Proposers offer readings for each word and phrase. One log-linear model scores
whole sentences, with the target's context model. Towards the standard, the same scores then decide
whether the sentence was dialect at all.
"""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from isogloss.dialects import Dialect
from isogloss.dialects.answers import Answer
from isogloss.formats.labels import WordPair
from isogloss.languages.context_model import ContextModel, packaged_context
from isogloss.text import Kind, fold, tokenize
from isogloss.text.lines import Line
from isogloss.translate.decision import Decision, dialect_odds
from isogloss.translate.decoder import Decoder
from isogloss.translate.fit import Fit
from isogloss.translate.foreign import Foreign
from isogloss.translate.lattice import OPTION, Context
from isogloss.translate.pair_table import PairTable
from isogloss.translate.pieces import (
    GAP,
    Case,
    Cutter,
    Piece,
    Sentence,
    Source,
    as_written,
    source_of,
)
from isogloss.translate.proposers import Proposers
from isogloss.translate.readings import Reader
from isogloss.translate.results import Alternative, Choice, Reason, Translation, joined
from isogloss.translate.weights import SIGNS, packaged_weights

_MOST_ALTERNATIVES, _LEAST_PROBABILITY = 5, 0.001
#: So many words are decoded at a time, which bounds the memory.
_BATCH_WORDS = 8_000
#: The readings from raw text count as so many mined entries.
_CORPUS = 8.0


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Translating makes many small objects and no cycles; collecting took a sixth of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@dataclass(frozen=True, eq=False)
class Translator:
    """Translates between a dialect and its standard, in one direction.

    >>> translator = isogloss.translator("bar", "de")
    >>> translator.translate("I hob koa Zeit").text
    'Ich habe keine Zeit'
    >>> [own.text for own in translator.translate_many(["Des is schee.", "Das ist schön."])]
    ['Das ist schön.', 'Das ist schön.']
    >>> translator.translate_words(["Zeidung"])[0].text
    'Zeitung'
    """

    dialect: Dialect
    to_standard: bool
    keep: Sequence[str] = ()
    fit: Fit = field(default_factory=Fit)
    #: Entries that a model judged, with their confidence.
    mined: Sequence[WordPair] = ()
    #: Words or sentences of the target whose spellings are preferred: a writer's, an assistant's.
    sample: Sequence[str] = ()
    #: In place of the built-in dialect's fit.
    packed: Fit | None = None
    #: What speakers said of single words in their sentences, oldest first.
    answers: Sequence[Answer] = ()

    @property
    def name(self) -> str:
        return self.dialect.name

    @property
    def language(self) -> str:
        return self.dialect.language

    def translate(self, text: str) -> Translation:
        """Translate running text. All that is not a word comes back as it was."""
        return self.translate_many([text])[0]

    @_collector_paused()
    def translate_many(self, texts: Sequence[str]) -> list[Translation]:
        """Translate each text on its own. This is faster than one call for each."""
        choices: list[list[Choice]] = [[] for _ in texts]
        in_dialect = [False] * len(texts)
        for batch in self._batches(texts, choices, in_dialect):
            decoded = self._decoded([(texts[at], sentence) for at, sentence in batch])
            for (at, _), (own, is_dialect) in zip(batch, decoded, strict=True):
                choices[at] += own
                in_dialect[at] |= is_dialect
        return [
            joined(text, sorted(own, key=lambda choice: choice.start), is_dialect)
            for text, own, is_dialect in zip(texts, choices, in_dialect, strict=True)
        ]

    def translate_words(self, words: Sequence[str]) -> list[Translation]:
        """Translate each string as one word on its own, into its dictionary form."""
        sources = {word: self._word_source(word.strip()) for word in words}
        readings = self._word_reader.read(filter(None, sources.values()))
        rest = [word for word, source in sources.items() if source is None]
        found = dict(zip(rest, self.translate_many(rest), strict=True))
        for word, source in sources.items():
            if source:
                written, reading = word.strip(), readings[source]
                odds = np.exp(np.frombuffer(reading.records, OPTION)["score"].astype(float))
                odds *= list(map(bool, reading.texts))
                best, start = int(odds.argmax()), word.index(written)
                text = as_written(reading.texts[best], written, source)
                others = _alternatives(reading.texts, (odds / max(odds.sum(), 1)).tolist())
                choice = Choice(
                    written, text, start, start + len(written), reading.reasons[best], others
                )
                found[word] = joined(word, [choice], self.to_standard)
        return [found[word] for word in words]

    @cached_property
    def decoder(self) -> Decoder:
        dialect, fit, to_standard = self.dialect, self.fit, self.to_standard
        speller = (dialect.spelling.standardiser if to_standard else dialect.spelling.respeller)(
            dialect.standard, dialect.written
        )
        mined: dict[str, dict[str, float]] = defaultdict(dict)
        for pair in self.mined:
            source, target = (pair.variant, pair.lemma)[:: 1 if to_standard else -1]
            mined[fold(source)][target] = pair.confidence or 0.0
        for source, shares in fit.corpus.items():
            for target, share in shares.items():
                mined[source][target] = mined[source].get(target, 0.0) + _CORPUS * share
        taught = fit.pairs.plus(PairTable.of_answers(self.answers, to_standard=to_standard))
        packed = self.packed or Fit.packed(dialect, to_standard)
        sisters = {**packed.sisters, **fit.sisters}
        proposers = Proposers(
            *(dialect, to_standard, packed.pairs.under(taught), sisters, dict(mined)),
            *(taught, speller.target),
        )
        lines = list(map(Line.of, self.sample))
        general = packaged_context(dialect.language) if to_standard else ContextModel.empty()
        sample = ContextModel.of(own for own in lines if own.keys[1:])
        reader = Reader(
            *(proposers, speller, fit.weights or packed.weights or packaged_weights(to_standard)),
            Context((general, packed.context, fit.context, sample)),
            Foreign(dialect, proposers.is_translated),
            Counter(key for line in lines for key in line.keys),
        )
        return Decoder(reader, Decision(reader, dialect.written) if to_standard else None)

    @cached_property
    def cutter(self) -> Cutter:
        return Cutter(self.keep, self.decoder.reader.proposers.listed)

    @cached_property
    def _word_reader(self) -> Reader:
        """A word on its own is ranked by its evidence alone, as the dictionary ranks it."""
        reader = self.decoder.reader
        signs = reader.weights.signs * [name == "corrected" for name in SIGNS]
        weights = replace(reader.weights, evidence=np.ones(1), signs=signs)
        if self.to_standard:
            spelling = np.array(astuple(self.dialect.spelling.word_weights))
            weights = replace(weights, spelling=spelling)
        return replace(reader, weights=weights, running=False)

    def _word_source(self, word: str) -> Source | None:
        """None for what is kept, or is neither one word nor a listed phrase."""
        proposers, source = self.decoder.reader.proposers, source_of(word)
        if word in self.cutter.keep:
            return None
        # A list of words may give any of them a capital.
        for attempt in (source, source_of(word, False)):
            if proposers.dictionary(attempt) or proposers.table(attempt):
                return attempt
        return source if [token.kind for token in tokenize(word)] == [Kind.WORD] else None

    def _batches(
        self, texts: Sequence[str], choices: list[list[Choice]], in_dialect: list[bool]
    ) -> Iterator[list[tuple[int, Sentence]]]:
        """The sentences to decode, with their texts' numbers. One that was given wins instead."""
        batch: list[tuple[int, Sentence]] = []
        size = 0
        for at, text in enumerate(texts):
            sentences = self.cutter.sentences(text)
            whole = len(sentences) > 1 and self._remembered(text, sentences)
            for sentence in sentences[:1] if whole else sentences:
                if choice := whole or self._remembered(text, [sentence]):
                    choices[at].append(choice)
                    in_dialect[at] |= self.to_standard and choice.text != choice.source
                    continue
                batch.append((at, self._with_answers(sentence)))
                if (size := size + len(sentence.pieces)) >= _BATCH_WORDS:
                    yield batch
                    batch, size = [], 0
        if batch:
            yield batch

    def _remembered(self, text: str, sentences: Sequence[Sentence]) -> Choice | None:
        start = sentences[0].start
        found = self.fit.pairs.remembered(text[start : sentences[-1].end])
        if not found or any(p.source.fixed is Reason.KEEP for s in sentences for p in s.pieces):
            return None
        left, right = start + found[0], start + found[1]
        target = found[2].upper() if sentences[0].case is Case.UPPER else found[2]
        return Choice(text[left:right], target, left, right, Reason.MEMORY)

    def _with_answers(self, sentence: Sentence) -> Sentence:
        """An answer settles its word in its own sentence."""
        answers = self._answered and self._answered.get(_keys_of(sentence))
        if not answers:
            return sentence
        pieces = sentence.pieces.copy()
        for at, standard in answers.items():
            if not (source := pieces[at].source).fixed:
                settled = source._replace(text=standard, fixed=Reason.MEMORY)
                pieces[at] = pieces[at]._replace(source=settled)
        return sentence._replace(pieces=pieces)

    @cached_property
    def _answered(self) -> dict[tuple[str, ...], dict[int, str]]:
        """For each sentence with answers: each one's standard, by the place of its word."""
        found: dict[tuple[str, ...], dict[int, str]] = defaultdict(dict)
        for before, word, after, standard in self.answers if self.to_standard else ():
            for sentence in self.cutter.sentences(before + word + after):
                for at, (start, end, _) in enumerate(sentence.pieces):
                    if (start, end) == (len(before), len(before + word)):
                        found[_keys_of(sentence)][at] = standard
        return found

    def _decoded(
        self, sentences: Sequence[tuple[str, Sentence]]
    ) -> Iterator[tuple[list[Choice], bool]]:
        """Each sentence's choices, and whether it was taken for dialect."""
        options, paths = self.decoder.decoded(sentences)
        lattice, pieces, spans = options.lattice, options.pieces, options.spans
        translated = np.full(len(sentences), True)
        if self.to_standard:
            translated = dialect_odds(*self.decoder.evidence(options, paths)) > 0
        if self._answered:
            translated |= [any(map(_is_answered, own.pieces)) for _, own in sentences]
        owners = np.searchsorted(lattice.sentences, lattice.starts, "right") - 1
        taken = np.flatnonzero(np.where(translated[owners], paths.best, options.stays))
        rows = np.column_stack([taken, options.span_of[taken], options.ranks[taken]]).tolist()
        posteriors = paths.posteriors.tolist()
        edges = np.searchsorted(owners[taken], np.arange(len(sentences) + 1)).tolist()
        for (text, sentence), (first, last), is_translated in zip(
            sentences, pairwise(edges), translated.tolist(), strict=True
        ):
            choices: list[Choice] = []
            for edge, number, rank in rows[first:last]:
                i, j, source = spans[number]
                if source.fixed == GAP:
                    continue
                start, end, reading = pieces[i].start, pieces[j - 1].end, options.readings[source]
                written = new = text[start:end]
                reason = reading.reasons[rank]
                if not is_translated and reason not in _STAYING:
                    reason = Reason.STANDARD
                elif is_translated and source.fixed in (None, Reason.MEMORY):
                    new = self._written(reading.texts[rank], written, source, sentence, choices)
                shares = posteriors[edge - rank : edge - rank + len(reading.texts)]
                others = () if source.fixed else _alternatives(reading.texts, shares)
                choices.append(Choice(written, new, start, end, reason, others))
            yield choices, is_translated and self.to_standard

    def _written(
        self, text: str, written: str, source: Source, sentence: Sentence, before: list[Choice]
    ) -> str:
        if not self.to_standard and written.islower():
            # The standard has the capitals that a dialect needs.
            text = text.lower()
        elif before and not before[-1].text and before[0] is before[-1]:
            # The word after a dropped one opens the sentence in its place.
            text = text[:1].title() + text[1:] if before[0].source.istitle() else text
        return as_written(text, written, source, sentence.case)


_STAYING = frozenset({Reason.KEEP, Reason.NAME, Reason.SCRIPT})


def _keys_of(sentence: Sentence) -> tuple[str, ...]:
    return tuple(piece.source.key for piece in sentence.pieces)


def _is_answered(piece: Piece) -> bool:
    return piece.source.fixed is Reason.MEMORY


def _alternatives(texts: Sequence[str], shares: Sequence[float]) -> tuple[Alternative, ...]:
    if len(texts) == 1:
        return (Alternative(texts[0], min(shares[0], 1.0)),)
    ranked = sorted(zip(shares, texts, strict=True), reverse=True)[:_MOST_ALTERNATIVES]
    return tuple([Alternative(text, min(p, 1.0)) for p, text in ranked if p >= _LEAST_PROBABILITY])
