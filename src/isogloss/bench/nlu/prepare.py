"""The first stage: everything that needs a parser or a translator."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from isogloss.bench.needs import has
from isogloss.bench.nlu.folder import Folder, packed, write
from isogloss.bench.nlu.grid import LANGUAGES, SETUPS, Run, Training, file_of
from isogloss.bench.nlu.real import real_sets
from isogloss.formats import Utterance, read_utterances
from isogloss.nlu.words import words_of
from isogloss.rules import Perturber
from isogloss.stress.harden.augmentation import augment
from isogloss.stress.sets import perturbed_sets
from isogloss.workspace import translator

# A cell's seed is the model's alone: all cells see the same sample, copies and test sets.
_SEED = 0


def prepare(data: Path, folder: Folder, runs: Sequence[Run]) -> None:
    """Write the cells' inputs anew, since the rules and the translators may have changed."""
    for dataset, language in dict.fromkeys((run.dataset, SETUPS[run.setup][1]) for run in runs):
        dev = list(map(packed, _read(data, dataset, language, "dev")))
        write(folder.prepared(f"{dataset}.{language}", "dev"), {"utterances": dev})
    for dataset in dict.fromkeys(run.dataset for run in runs):
        for language in LANGUAGES:
            if has(data, f"the tests in {LANGUAGES[language]}", file_of(dataset, language, "test")):
                tests = _tests(_read(data, dataset, language, "test"), language)
                write(folder.prepared(f"{dataset}.{language}", "tests"), tests)
    for training in dict.fromkeys(run.training for run in runs):
        harden = any(run.hardened for run in runs if run.training == training)
        _training(data, folder, training, harden)


def _read(data: Path, dataset: str, language: str, split: str) -> Sequence[Utterance]:
    source = data / file_of(dataset, language, split)
    return read_utterances(source, split=split if dataset == "massive" else None).utterances


def _tests(intact: Sequence[Utterance], language: str) -> dict[str, Any]:
    sets, texts = [], {own.text for own in intact}
    for copy in perturbed_sets(intact, Perturber(language, seed=_SEED), (), spelling_apart=False):
        changed = {at: own for at, own in enumerate(copy.utterances) if own.text != intact[at].text}
        texts |= {own.text for own in changed.values()}
        rows = [(at, packed(own)) for at, own in changed.items()]
        sets.append({"name": copy.name, "kind": copy.kind, "changed": rows})
    return {"utterances": list(map(packed, intact)), "sets": sets, "texts": sorted(texts)}


def _training(data: Path, folder: Folder, training: Training, harden: bool) -> None:
    utterances = _read(data, training.dataset, training.language, "train")
    distinct = list({own.text: own for own in utterances}.values())
    if training.sample:
        utterances = Random(_SEED).sample(distinct, min(training.sample, len(distinct)))
    content = {"utterances": list(map(packed, utterances)), "distinct": len(distinct)}
    write(folder.prepared(training.stem, "train"), content)
    if harden:
        spelling = translator("de", "bar") if training.language == "de" else None
        copies = augment(utterances, training.language, spelling=spelling, seed=_SEED)
        rows = [list(map(packed, own)) for own in copies]
        write(folder.prepared(training.stem, "copies"), {"copies": rows})
    if training.dataset == "xsid":
        vocabulary = {key for own in utterances for key in words_of(own.text).keys}
        write(folder.prepared(training.stem, "real"), real_sets(data, vocabulary))
