"""The cells of the dialogue paper's experiments, and where their data lies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from isogloss.runtime.errors import IsoglossError, quoted

LANGUAGES = {"de": "German", "en": "English"}
SEEDS = (0, 1, 2, 3, 4)
ENCODERS = {
    "mBERT": "bert-base-multilingual-cased",
    "XLM-R": "xlm-roberta-base",
    "RemBERT": "google/rembert",
    "mDeBERTa": "microsoft/mdeberta-v3-base",
    "DistilmBERT": "distilbert-base-multilingual-cased",
    "mMiniLM": "microsoft/Multilingual-MiniLM-L12-H384",
}
DATASETS = {"xsid": "xSID", "multiatis": "MultiATIS++", "massive": "MASSIVE", "mtop": "MTOP"}
#: The languages of the training set and of the dev set.
SETUPS = {"zero-shot": ("en", "en"), "german-dev": ("en", "de"), "german": ("de", "de")}


def file_of(dataset: str, language: str, split: str) -> str:
    """Return the path of a split. Each data set keeps the file names that its authors gave."""
    return {
        "xsid": f"xsid/{language}.{split.replace('dev', 'valid')}.conll",
        "multiatis": f"multiatis/{split}_{language.upper()}.tsv",
        "massive": f"massive/{'de-DE' if language == 'de' else 'en-US'}.jsonl",
        "mtop": f"mtop/{language}/{split.replace('dev', 'eval')}.txt",
    }[dataset]


@dataclass(frozen=True, slots=True)
class Training:
    """A training set, or a sample of its distinct utterances."""

    dataset: str
    language: str
    sample: int | None

    @property
    def stem(self) -> str:
        return f"{self.dataset}.{self.language}" + (f".sample{self.sample}" if self.sample else "")


@dataclass(frozen=True, slots=True)
class Run:
    """One cell of the grid: a model to train and test."""

    dataset: str
    setup: str
    encoder: str
    seed: int
    sample: int | None = None
    epochs: int | None = None
    hardened: bool = False
    learning_rate: float | None = None

    @property
    def training(self) -> Training:
        return Training(self.dataset, SETUPS[self.setup][0], self.sample)

    @property
    def name(self) -> str:
        parts = [self.dataset, self.setup, re.sub(r"[^\w-]+", "_", self.encoder)]
        parts += [f"sample{self.sample}"] if self.sample else []
        parts += [f"epochs{self.epochs}"] if self.epochs else []
        parts += [f"rate{self.learning_rate:g}"] if self.learning_rate else []
        parts += ["hardened"] if self.hardened else []
        return ".".join([*parts, f"seed{self.seed}"])


@dataclass(frozen=True, slots=True)
class Grid:
    """What to run. An empty choice means all of the paper's."""

    setups: Sequence[str] = ()
    #: The paper's short names, hub names, folders, or ``NAME=FOLDER``.
    encoders: Sequence[str] = ()
    seeds: Sequence[int] = ()
    datasets: Sequence[str] = ()
    epochs: int | None = None
    sample: int | None = None
    harden: bool = False
    learning_rate: float | None = None

    def sources(self) -> dict[str, str]:
        """Each encoder's name in the tables, and where to load it from."""
        names = {key.lower(): name for name, hub in ENCODERS.items() for key in (name, hub)}
        found: dict[str, str] = {}
        for given in self.encoders or ENCODERS:
            name, named, source = given.partition("=")
            if not name or (named and not source):
                raise IsoglossError(
                    f'"{given}" names no encoder.',
                    f"Give one of {quoted(ENCODERS)}, a hub name, a folder or NAME=FOLDER.",
                )
            if not named:
                source = ENCODERS.get(names.get(given.lower(), ""), given)
                name = Path(given).resolve().name if Path(given).is_dir() else given
            name = names.get(name.lower(), name)
            if found.setdefault(name, source) != source:
                raise IsoglossError(
                    f'Two encoders are called "{name}".', "Name them as NAME=FOLDER."
                )
        return found

    def runs(self) -> Iterator[Run]:
        """Yield the cells seed by seed, so that a run that is cut short covers many settings."""
        for seed, dataset, setup, encoder, hardened in product(
            dict.fromkeys(self.seeds or SEEDS),
            _chosen("data set", self.datasets, DATASETS),
            _chosen("setup", self.setups, {name: name for name in SETUPS}),
            self.sources(),
            (False, True) if self.harden else (False,),
        ):
            # xSID has no German training set written by people.
            if (dataset, setup) != ("xsid", "german"):
                how = self.sample, self.epochs, hardened, self.learning_rate
                yield Run(dataset, setup, encoder, seed, *how)


def _chosen(kind: str, given: Sequence[str], known: dict[str, str]) -> list[str]:
    keys = {name.lower(): key for key, label in known.items() for name in (key, label)}
    if unknown := [name for name in given if name.lower() not in keys]:
        raise IsoglossError(f'There is no {kind} "{unknown[0]}".', f"Choose from {quoted(known)}.")
    return list(dict.fromkeys(keys[name.lower()] for name in given or known))
