"""Packing a dialect: from the files that its manifest names to a model that needs no workspace.

Loose pairs are left out, and so is every sentence of the test set. The decoder's weights are tuned
on the dev set and on held-out blocks of the training pairs, and then all pairs are counted. What is
kept are weights, counts, and tables of words and short phrases, but no sentence.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from isogloss.dialects import Dialect
from isogloss.dialects.builtin import MODEL, QUALITY, Builtin, folder_of, language_of
from isogloss.dialects.evidence import from_builtin, standard_variety
from isogloss.dialects.known_words import KnownWords
from isogloss.dialects.loose_pairs import closeness
from isogloss.dialects.manifest import (
    MANIFEST,
    SEE_DOCS,
    Material,
    read_manifest,
    read_material,
    read_set,
)
from isogloss.dialects.spelling.ngrams import LetterModel
from isogloss.dialects.spelling.self_training import learn_spelling
from isogloss.dialects.spelling.speller import Variety
from isogloss.dialects.word_alignment import align, respellings
from isogloss.formats import open_output
from isogloss.formats.sentence_pair import SentencePair, source_and_target
from isogloss.languages.context_model import ContextModel, packaged_context
from isogloss.languages.counts import WordCounts
from isogloss.languages.vocabulary import Vocabulary
from isogloss.metrics.overlap import measure_chrf
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.progress import step
from isogloss.text import fold, words
from isogloss.text.jit import Array
from isogloss.text.lines import Line
from isogloss.translate.fit import Fit, part_name
from isogloss.translate.pair_table import PairTable
from isogloss.translate.translator import Translator
from isogloss.translate.weight_tuner import FIRMNESS, Trial, held_out, tuned, tuning_sides
from isogloss.translate.weights import packaged_weights
from isogloss.translate.word_profile import THOROUGH, WordProfile

#: A pair is learned from, and tuned on, from this closeness on.
_CLOSE, _CLOSE_FOR_TUNING = 0.5, 0.6
_MOST_WORDS, _MOST_RELATED_WORDS = 25_000, 6_000
#: The n-grams of a context model, and the weights of an edit model, for up to so many words of
#: pairs. More pairs get more of both.
_NGRAMS, _EDIT_WEIGHTS, _USUAL_SIZE = 12_000, 45_000, 270_000
#: The pairs' standard side gets a context model if it has this share of the packaged one's words.
_WORTH_A_MODEL = 1 / 40
#: Tuning data is mostly of the pairs' kind, and must not teach distrust of what serves other text.
_FIXED = (
    "table",
    "general",
    "dictionary",
    "mined",
    "corrected",
    "taught",
    "renamed",
    "listed_phrase",
)


def pack_dialect(folder: str | PathLike[str], data: str | PathLike[str] | None = None) -> Path:
    """Build the model of the dialect in `folder`, and measure it if the manifest names a test set.

    The manifest's files are looked for under `data`, by default beside it. Returns the new file.

    >>> folder = Path("languages/de/dialects/mine")
    >>> folder.mkdir(parents=True)
    >>> _ = (folder / "dialect.toml").write_text('[[sources]]\\npairs = ["bar_pairs.tsv"]')
    >>> isogloss.pack_dialect(folder, "examples").name
    'model.npz'
    """
    folder = Path(folder).absolute()
    if folder.parent.name != "dialects" or not (folder / MANIFEST).is_file():
        raise IsoglossError(
            f"This is no folder LANGUAGE/dialects/NAME with a file {MANIFEST} in it.",
            SEE_DOCS,
            file=folder,
        )
    data, manifest = Path(data or folder), read_manifest(folder)
    names = language_of(folder), folder.name.lower()
    test = read_set(manifest.test, data, *names)
    material = _usable(read_material(manifest, data, *names), test)
    if not (material.pairs or material.words or material.text):
        fix = "Name files of pairs, words or text under [[sources]]."
        raise IsoglossError("There is nothing to learn from.", fix, file=folder / MANIFEST)
    related = [
        _usable(read_material(read_manifest(folder_of(own)), data, names[0], own), test)
        for own in manifest.related
    ]
    tables = [Builtin(folder_of(own)) for own in manifest.related]
    packer = _Packer(Builtin(folder), material, related, tables)
    parts = packer.parts()
    arrays = {f"{name}/{key}": own for name, part in parts.items() for key, own in part.items()}
    with open_output(folder / MODEL, binary=True) as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    record_quality(folder, data)
    return folder / MODEL


def record_quality(folder: Path, data: Path) -> None:
    """Measure a packed dialect on its test set, for `isogloss dialects` to show."""
    files, builtin = read_manifest(folder).test, Builtin(folder)
    if test := read_set(files, data, language_of(folder), builtin.name):
        quality = {"test": files[-1]} | measure(from_builtin(builtin), test)
        with open_output(folder / QUALITY) as file:
            file.write(json.dumps(quality, indent=1) + "\n")
    else:
        (folder / QUALITY).unlink(missing_ok=True)


def measure(dialect: Dialect, test: Sequence[SentencePair]) -> dict[str, object]:
    """chrF in each direction, beside that of copying."""
    found: dict[str, object] = {"pairs": len(test)}
    for name, to_standard in (("to_standard", True), ("to_dialect", False)):
        sources, references = zip(
            *(source_and_target(pair, to_standard) for pair in test), strict=True
        )
        texts = [own.text for own in Translator(dialect, to_standard).translate_many(sources)]
        chrf, copying = (measure_chrf(references, own).score(0).value for own in (texts, sources))
        found[name] = {"chrf": round(chrf, 1), "copying": round(copying, 1)}
    return found


def _usable(material: Material, test: Sequence[SentencePair]) -> Material:
    """Without the test set's sentences, and without loose pairs."""
    tested = _keys(side for pair in test for side in pair)
    pairs = [pair for pair in material.pairs if tested.isdisjoint(_keys(pair))]
    close = closeness(pairs)
    # A loose pair is still text in the dialect.
    text = [own for own in material.text if tested.isdisjoint(_keys([own]))]
    text += [pair.dialect for pair in pairs if close[pair] < _CLOSE]
    return replace(material, pairs=[pair for pair in pairs if close[pair] >= _CLOSE], text=text)


def _keys(texts: Iterable[str]) -> set[str]:
    return {" ".join(words(fold(text))) for text in texts}


class _Packer:
    def __init__(
        self, builtin: Builtin, own: Material, related: list[Material], tables: list[Builtin]
    ) -> None:
        self._builtin, self._own, self._related, self._tables = builtin, own, related, tables
        self._language = language_of(builtin.folder)

    def parts(self) -> dict[str, dict[str, Array]]:
        own = self._own
        tuning = [own.dev, held_out(own.pairs)[1]]
        trial = self._dialect(_keys(side for pairs in tuning for pair in pairs for side in pair))
        final = self._dialect(set())
        close = closeness([*own.pairs, *own.dev])
        tuning = [[pair for pair in pairs if close[pair] >= _CLOSE_FOR_TUNING] for pairs in tuning]
        parts = {"spelling": final[0].spelling.to_arrays()}
        with step("Tuning the decoder"):
            for to_standard in (True, False):
                translator = Translator(trial[0], to_standard, packed=trial[1][to_standard])
                sides = [tuning_sides(pairs, to_standard) for pairs in tuning if pairs]
                trials = [Trial.of(translator, own) for own in sides]
                start, firmness = packaged_weights(to_standard), FIRMNESS[to_standard]
                weights = tuned(trials, start, firmness=firmness, fixed=_FIXED) if trials else None
                final[1][to_standard] = replace(final[1][to_standard], weights=weights)
                parts[part_name(to_standard)] = final[1][to_standard].to_arrays()
        dialect, fits = final
        parts["words"] = dialect.counted.to_arrays("words") | dialect.own.letters.to_arrays(
            "letters"
        )
        profile = WordProfile.of_translator(
            Translator(dialect, False, packed=fits[False]), THOROUGH
        )
        return parts | {"profile": profile.to_arrays()}

    def _dialect(self, withheld: set[str]) -> tuple[Dialect, dict[bool, Fit]]:
        """The dialect as it will be loaded, with its fit for each direction."""

        def learned(material: Material) -> list[SentencePair]:
            return [pair for pair in material.pairs if withheld.isdisjoint(_keys(pair))]

        pairs, table = learned(self._own), self._builtin.table
        text = [own for own in self._own.text if withheld.isdisjoint(_keys([own]))]
        text += [pair.dialect for pair in pairs]
        counts, standard = WordCounts.of(text), standard_variety(self._language)
        vocabulary = Vocabulary.empty().with_counts(counts)
        others = [pair for material in self._related for pair in learned(material)]
        room = max(1, sum(len(pair.dialect.split()) for pair in pairs) / _USUAL_SIZE)
        spelling = learn_spelling(
            self._own.words,
            standard,
            Variety(vocabulary),
            linked=[*respellings(align(pairs)), *table.word_pairs()],
        ).pruned(int(room * _EDIT_WEIGHTS))
        common = Counter(dict(counts.occurrences.most_common(_MOST_WORDS)))
        # A corpus quotes the standard, which would make its spellings look like dialect.
        unlisted = [key for key in vocabulary.keys if not standard.vocabulary.lemmas_of(key)]
        dialect = Dialect(
            *(self._builtin.name, self._language, standard),
            Variety(
                Vocabulary.empty(),
                LetterModel.fit(unlisted[:: 1 + len(unlisted) // 20_000], least=3),
            ),
            *(spelling, KnownWords.of([]), table),
            counted=Vocabulary.empty().with_counts(WordCounts(common, counts.initial)),
        )
        fits = {}
        for to_standard in (True, False):
            counted, lines = PairTable.of(pairs, dialect, to_standard=to_standard)
            lines = lines if to_standard else list(map(Line.of, text))
            least = packaged_context(self._language).size * _WORTH_A_MODEL * to_standard
            size = sum(len(line.keys) for line in lines)
            most = int(room * _NGRAMS) if size > 2 * _NGRAMS else None
            context = ContextModel.of(lines if size >= least else (), most)
            sisters = self._related_words(others, dialect, counted, to_standard)
            fits[to_standard] = Fit(counted.packed(dialect, to_standard), context, sisters)
        return dialect, fits

    def _related_words(
        self, pairs: list[SentencePair], dialect: Dialect, own: PairTable, to_standard: bool
    ) -> dict[str, dict[str, float]]:
        """The related dialects' commonest words, where this one's pairs say little."""
        theirs = PairTable.of(pairs, dialect, to_standard=to_standard)[0]
        shares = theirs.shares()
        ranked = sorted((key for key in shares if own.is_rare(key)), key=lambda k: -theirs.uses(k))
        found = {
            key: {text: round(share, 2) for text, share in shares[key].items()}
            for key in ranked[:_MOST_RELATED_WORDS]
        }
        for table in (builtin.table for builtin in self._tables):
            for key, entries in (table.to_standard if to_standard else table.to_dialect).items():
                if " " not in key and own.is_rare(key):
                    found.setdefault(key, {e.target: round(1 / len(entries), 2) for e in entries})
        return found
