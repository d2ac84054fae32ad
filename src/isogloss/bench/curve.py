"""Word errors into the standard, against the number of sentence pairs.

Each size takes the first pairs of one shuffled order, so a larger set holds every smaller one.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from isogloss.bench import bavarian
from isogloss.bench.bengali import vashantor, vashantor_names
from isogloss.bench.needs import available
from isogloss.bench.tables import Cell, Table
from isogloss.formats import write_table
from isogloss.formats.aligned_words import read_aligned
from isogloss.formats.output import scratch_folder
from isogloss.formats.sentence_pair import SentencePair
from isogloss.metrics import word_error_rate
from isogloss.workspace import Workspace

SIZES = (0, 5, 20, 100, 500, None)
DIALECT = "dialect"
FINNISH = {
    "train": "aligned/skn/train.norm.gz",
    "dev": "aligned/skn/dev.norm",
    "test": "aligned/skn/test.norm",
}
BAVARIAN = [bavarian.TRAIN_SENTENCES, bavarian.TEST_SENTENCES]
CHITTAGONG = vashantor_names("chittagong", "Train", "Test")
#: Each set's standard, the built-in model that it starts from, and its training and test files.
_SETS = {
    "Bavarian, on the built-in model": ("de", "bar", BAVARIAN),
    "Finnish dialects": ("fi", "none", [FINNISH["train"], FINNISH["test"]]),
    "Chittagong": ("bn", "none", CHITTAGONG),
}


def run(data: Path, *, seed: int = 0) -> Iterator[Table]:
    rows = []
    for name in available(data, {name: files for name, (_, _, files) in _SETS.items()}):
        language, like, files = _SETS[name]
        if language == "bn":
            train, test = (vashantor(data, "chittagong", split) for split in ("Train", "Test"))
        elif language == "fi":
            train, test = (read_aligned(data / file) for file in files)
        else:
            train, test = (sentences(data, file) for file in files)
        shuffled = random.Random(seed).sample(train, len(train))
        # All pairs keep the file's order, as a user would add them.
        parts = (train if size is None else shuffled[:size] for size in SIZES)
        rows.append((name, *(errors(language, like, own, test, seed) for own in parts), len(train)))
    columns = ("Dialect", *(f"{size} pairs" for size in SIZES[:-1]), "All", "Number of all")
    yield Table("WER into the standard by the number of pairs", columns, rows, decimals=1)


def sentences(data: Path, name: str) -> list[SentencePair]:
    return [SentencePair(pair.lemma, pair.variant) for pair in bavarian.read_pairs(data, name)]


@contextmanager
def workspace_of(
    language: str, like: str, pairs: Sequence[SentencePair], folder: Path | None = None
) -> Iterator[Workspace]:
    """With these pairs as those of `DIALECT`; in memory without a `folder`."""
    opened = Workspace.open(folder, language=language) if folder else Workspace.temporary(language)
    with opened as workspace:
        with scratch_folder() as scratch:
            if pairs:
                write_table(scratch / "pairs.tsv", ("standard", "dialect"), pairs)
                workspace.add_pairs(scratch / "pairs.tsv", dialect=DIALECT, like=like)
        yield workspace


def errors(
    language: str, like: str, pairs: Sequence[SentencePair], test: Sequence[SentencePair], seed: int
) -> Cell:
    """With neither pairs nor a built-in model, the text is copied."""
    texts = [pair.dialect for pair in test]
    if pairs or like != "none":
        with workspace_of(language, like, pairs) as workspace:
            translator = workspace.translator(DIALECT, language, like=like)
        texts = [own.text for own in translator.translate_many(texts)]
    return word_error_rate([pair.standard for pair in test], texts, seed=seed)
