"""A workspace's models: fitted when first needed, and again when their data has changed."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial

from isogloss.dialects import Dialect, Evidence, builtin_fingerprint, learn_dialect
from isogloss.dialects.spelling.model import SpellingModel
from isogloss.formats.sentence_pair import SentencePair
from isogloss.languages.context_model import ContextModel
from isogloss.languages.packed_strings import unpack
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.folders import data_folder
from isogloss.runtime.progress import step
from isogloss.store import Database, corpora, fits, labels, sentences, varieties, word_answers
from isogloss.store.catalogue import Catalogue, Named
from isogloss.store.fits import digest
from isogloss.store.pending_corpora import Pending
from isogloss.store.varieties import STANDARD
from isogloss.text import sentences as cut
from isogloss.text.lines import Line
from isogloss.translate import Translator
from isogloss.translate.context_reader import ContextReader
from isogloss.translate.corpus_readings import corpus_readings, read_lines
from isogloss.translate.detecting_translator import Candidate
from isogloss.translate.fit import Fit, part_name
from isogloss.translate.pair_table import PairTable
from isogloss.translate.phrases import phrase_list
from isogloss.translate.proposers import WordShares
from isogloss.translate.vocabularies import vocabularies
from isogloss.translate.weight_tuner import FIRMNESS, Trial, held_out, tuned, tuning_sides
from isogloss.translate.weights import packaged, packaged_weights
from isogloss.translate.word_profile import WordProfile

_log = logging.getLogger(__name__)

#: Raise this when fitting changes, so that stored fits are made again.
_RECIPE = 5
#: With fewer pairs and no other data, the spelling model is mostly noise.
_FEW_PAIRS = 100
#: Mined entries from this confidence on are proposed.
_SURE_ENTRY = 0.8
_MOST_SISTER_PAIRS = 12_000
#: The decoder reads about so many words of a dialect's raw text.
_RAW_WORDS = 150_000


class Models:
    def __init__(
        self, database: Database, catalogue: Catalogue, pending: Pending | None = None
    ) -> None:
        self._database, self._catalogue = database, catalogue
        self._corpora = pending or Pending(database)
        self._dialects: dict[str, tuple[str, Dialect]] = {}

    def dialect(self, named: Named) -> Dialect:
        return self.fingerprinted(named)[1]

    def fingerprinted(self, named: Named) -> tuple[str, Dialect]:
        """The dialect, after a digest of all that it was fitted to."""
        return self._dialect(named, self.learned_pairs(named))

    def learned_pairs(self, named: Named) -> list[SentencePair]:
        """The sentence pairs that the dialect's spelling and vocabularies learn from."""
        return self._split(named.name, sentences.pairs(self._database, named.name))[0]

    def raw_text(self, name: str) -> list[str]:
        """What is kept of the dialect's corpus, and its transcripts; thinned evenly if long."""
        corpus = self._corpora.corpus(name)
        text = [] if corpus and corpus.repeats_transcripts else self._corpora.sentences(name)
        text += [s for own in sentences.transcripts(self._database, name) for s in cut(own)]
        share = _RAW_WORDS / max(sum(own.count(" ") + 1 for own in text), _RAW_WORDS)
        return [own for at, own in enumerate(text) if at * share % 1 < share]

    def translator(
        self,
        named: Named,
        *,
        to_standard: bool,
        keep: Iterable[str] = (),
        style: Sequence[str] = (),
    ) -> Translator:
        database, name = self._database, named.name
        pairs = sentences.pairs(database, name)
        learned, tuning = self._split(name, pairs)
        of_dialect, dialect = self._dialect(named, learned)
        mined = [entry.pair for entry in labels.sure_of_models(database, name, _SURE_ENTRY)]
        answers = word_answers.answers(database, name)
        blank = Translator(dialect, to_standard, mined=mined, answers=answers)
        others = [other for other in varieties.dialects(database) if other != name]
        sisters = [pair for other in others for pair in sentences.pairs(database, other)]
        text = corpora.sentences(database, STANDARD if to_standard else name)
        text += [] if to_standard else sentences.transcripts(database, name)
        raw = self.raw_text(name) if to_standard else []
        fit = blank.fit
        if pairs or sisters or text or raw or database.frozen:
            parts = of_dialect, packaged(), pairs, tuning, sisters, text, tuning and mined
            fit = self._fit(
                name,
                to_standard,
                digest(*parts),
                partial(_fitted, blank, pairs, learned, tuning, sisters, text, raw),
            )
        return replace(blank, keep=phrase_list(keep), fit=fit, sample=style)

    def context_reader(self, named: Named) -> ContextReader:
        """It knows nothing of what models have judged, so that it can serve as a judge."""
        translator = replace(self.translator(named, to_standard=True), mined=())
        return ContextReader(translator, partial(corpora.contexts, self._database, named.name))

    def candidate(self, named: Named) -> Candidate:
        """What detection needs of a dialect."""
        database, name = self._database, named.name
        fingerprint = digest(self.fingerprinted(named)[0], packaged())
        if arrays := fits.load(database, name, "profile", fingerprint):
            profile = WordProfile.from_arrays(arrays)
        else:
            with step(f'Learning to detect "{name}"'):
                profile = WordProfile.of_translator(self.translator(named, to_standard=False))
            fits.save(database, name, "profile", fingerprint, profile.to_arrays())
        return Candidate(self.translator(named, to_standard=True), profile)

    def _fit(
        self, name: str, to_standard: bool, fingerprint: str, make: Callable[[WordShares], Fit]
    ) -> Fit:
        """A frozen model from before the decoder has no fit of its own, and must not change. Its
        fit is made from its data, and kept in the user's data folder.
        """
        database, kind = self._database, part_name(to_standard)
        if arrays := fits.load(database, name, kind, fingerprint):
            return Fit.from_arrays(arrays)
        inherited = _inherited_sisters(database, name, to_standard) if database.frozen else {}
        with ExitStack() as stack:
            if database.frozen:
                fingerprint = digest(fingerprint, inherited)
                with suppress(IsoglossError):
                    file = data_folder() / "fits" / f"{fingerprint[:32]}.sqlite"
                    database = stack.enter_context(closing(Database(file)))
                    if arrays := fits.load(database, name, kind, fingerprint):
                        return Fit.from_arrays(arrays)
            with step("Fitting the translator"):
                fit = make(inherited)
            fits.save(database, name, kind, fingerprint, fit.to_arrays())
        return fit

    def _split(
        self, name: str, pairs: list[SentencePair]
    ) -> tuple[list[SentencePair], list[SentencePair]]:
        """The pairs to learn from while tuning, and those to tune on."""
        standards = {pair.standard for pair in pairs}
        given = sentences.pairs(self._database, name, tuning=True)
        tuning = [pair for pair in given if pair.standard not in standards]
        return (pairs, tuning) if tuning else held_out(pairs)

    def _dialect(self, named: Named, sentence_pairs: list[SentencePair]) -> tuple[str, Dialect]:
        database, name = self._database, named.name
        pairs = [entry.pair for entry in labels.listed(database, name)]
        answers = word_answers.answers(database, name)
        transcripts = sentences.transcripts(database, name)
        standard, corpus = map(self._corpora.corpus, (STANDARD, name))
        fingerprint = digest(
            *(_RECIPE, named.like and builtin_fingerprint(named.like)),
            *(standard and standard.digest, corpus and corpus.digest, sentence_pairs, transcripts),
            [(pair.lemma, pair.variant, pair.label) for pair in pairs],
            answers,
        )
        if name in self._dialects and self._dialects[name][0] == fingerprint:
            return self._dialects[name]
        count = len(pairs) + len(sentence_pairs) + len(answers)
        has_data = bool(count or corpus or transcripts)
        if not (has_data or named.like or database.frozen):
            raise IsoglossError(
                f'There is nothing to learn "{name}" from.',
                'Give a corpus to "isogloss mine", or pairs to "add pairs" or "add words".',
            )
        if count < _FEW_PAIRS and not (corpus or transcripts or named.like or answers):
            _log.warning(
                '"%s" has only %d pairs to learn from, so new words will often come out wrong. '
                "Aim for a thousand.",
                name,
                count,
            )
        evidence = Evidence(
            pairs=pairs,
            like=named.like,
            sentence_pairs=sentence_pairs,
            transcripts=transcripts,
            answers=answers,
        )
        arrays = self._corpora.load_fit(name, "spelling", fingerprint)
        spelling = SpellingModel.from_arrays(arrays) if arrays else None
        language = self._catalogue.language
        words = vocabularies(self._corpora, language, name, evidence)
        raw = [] if spelling else self.raw_text(name)

        def in_context(so_far: Dialect) -> WordShares:
            return corpus_readings(Translator(so_far, True, answers=answers), raw) if raw else {}

        dialect = learn_dialect(
            name, language, evidence, spelling=spelling, vocabularies=words, in_context=in_context
        )
        if has_data and not arrays:
            self._corpora.save_fit(name, "spelling", fingerprint, dialect.spelling.to_arrays())
        self._dialects[name] = fingerprint, dialect
        return self._dialects[name]


def _fitted(
    blank: Translator,
    pairs: Sequence[SentencePair],
    learned: Sequence[SentencePair],
    tuning: Sequence[SentencePair],
    sisters: Sequence[SentencePair],
    text: Sequence[str],
    raw: Sequence[str],
    inherited: WordShares,
) -> Fit:
    """Tune the weights with what was `learned`, and then count all the `pairs`.

    `text` is in the target variety, and `raw` in the dialect.
    """
    dialect, to_standard = blank.dialect, blank.to_standard
    # A sister's version of a tuning sentence would give its standard side away.
    standards = {pair.standard for pair in tuning}
    sisters = [pair for pair in sisters if pair.standard not in standards][:_MOST_SISTER_PAIRS]
    words = inherited or PairTable.of(sisters, dialect, to_standard=to_standard)[0].shares()
    lines = list(map(Line.of, text))

    def of(some: Sequence[SentencePair]) -> Fit:
        return replace(Fit.of(dialect, some, lines, to_standard=to_standard), sisters=words)

    fit = of(learned)
    weights = None
    if sides := tuning_sides(tuning, to_standard):
        # The built-in dialect may have learned these very sentences: they are public.
        packed = Fit.packed(dialect, to_standard)
        naive = replace(packed, pairs=PairTable())
        trial = Trial.of(replace(blank, packed=naive, fit=fit), sides)
        start = packed.weights or packaged_weights(to_standard)
        weights = tuned([trial], start, firmness=FIRMNESS[to_standard], fixed=["taught"])
    fit = replace(fit if len(learned) == len(pairs) else of(pairs), weights=weights)
    if raw:
        # A model's entries may be judged with this fit, and must not have a part in it.
        reader = replace(blank, mined=(), fit=fit)
        reader = replace(reader, fit=replace(fit, corpus=corpus_readings(reader, raw)))
        lines += [*(Line.of(pair.standard) for pair in pairs), *read_lines(reader, raw)]
        fit = replace(reader.fit, context=ContextModel.of(lines))
    return fit


def _inherited_sisters(database: Database, name: str, to_standard: bool) -> WordShares:
    """The sister dialects' words in a frozen model of format 4, whose pairs it does not hold."""
    kind = "engine to standard" if to_standard else "engine to dialect"
    found: dict[str, dict[str, float]] = {}
    if arrays := fits.load(database, name, kind, ""):
        sides = unpack(arrays["sources"]), unpack(arrays["targets"])
        for source, target, share in zip(*sides, arrays["shares"].tolist(), strict=True):
            found.setdefault(source, {})[target] = share
    return found
