"""Rebuild the context model of each standard language.

Usage: python tools/build_context_models.py DATA [CODE...]

DATA/standard/CODE/ holds the text, one sentence or paragraph a line, in files named *.txt.gz.
Sentences that stand in DATA/bavarian/ are left out, since the benchmarks test on them.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from isogloss.formats import open_output, read_corpus, read_table
from isogloss.languages.context_model import FILES, ContextModel, numbered
from isogloss.runtime.folders import language_folder
from isogloss.text import is_capitalised
from isogloss.text.lines import Line

#: Users write to assistants and to each other, so text of that kind is read more than once.
REPEATS = {"tatoeba": 2, "commonvoice": 2}
MOST_NGRAMS, LEAST_COUNT, ROUNDS = 420_000, 5, 8
#: A word's own capital and ending count as so many of its neighbours.
OWN_SHAPE = 4.0


def lines_of(data: Path, code: str) -> Iterator[Line]:
    tables = map(read_table, sorted(data.glob("bavarian/*.csv")))
    tested = {tuple(Line.of(row.cells["standard"]).keys) for own in tables for row in own.rows}
    for file in sorted(data.glob(f"standard/{code}/*.txt.gz")):
        for line in map(Line.of, read_corpus(file)):
            if tuple(line.keys) not in tested:
                yield from [line] * REPEATS.get(file.name.partition(".")[0], 1)


def word_classes(words: list[str], text: np.ndarray) -> dict[str, int]:
    """The commonest words are classes of their own. The others are grouped by their neighbours and
    their endings, as a mixture of multinomials, so nouns come to be grouped by gender and number.
    """
    counts = np.bincount(text, minlength=len(words))
    order = np.argsort(-counts, kind="stable")
    size = int(np.clip(len(text) ** 0.5 / 12, 20, 350))
    frequent, rest = order[:size], order[size : np.count_nonzero(counts >= LEAST_COUNT)]
    shapes = np.unique(
        [f"{is_capitalised(word)}{word[-2:]}" for word in words], return_inverse=True
    )[1]
    kinds = shapes + size
    kinds[frequent] = np.arange(size)
    width = kinds.max() + 1
    capitals = np.array(list(map(is_capitalised, words)))
    every = np.arange(len(words))
    rows = np.concatenate([text[1:], text[:-1], every, every])
    columns = [kinds[text[:-1]], width + kinds[text[1:]], 2 * width + shapes, 3 * width + capitals]
    amounts = np.concatenate([np.ones(2 * len(text) - 2), *[OWN_SHAPE + counts / 3] * 2])
    seen = csr_array((amounts, (rows, np.concatenate(columns))))[rest]
    # A very frequent word must not have its class to itself.
    seen = csr_array(seen / np.sqrt(counts[rest])[:, None]).astype(np.float32)
    seeds = np.linspace(0, min(len(rest), 8 * size) - 1, size).astype(int)
    profiles = seen[seeds].toarray()
    for _ in range(ROUNDS):
        smoothed = profiles + 5 * seen.sum(axis=0) / seen.sum() + 1e-4
        chosen = (seen @ np.log(smoothed / smoothed.sum(axis=1, keepdims=True)).T).argmax(axis=1)
        members = csr_array((np.ones(len(rest)), (chosen, np.arange(len(rest)))), (size, len(rest)))
        profiles = (members @ seen).toarray().astype(np.float32)
    numbers = [*range(size), *(size + chosen).tolist()]
    return dict(zip((words[at] for at in (*frequent, *rest)), numbers, strict=True))


def main(data: Path, codes: list[str]) -> None:
    for code in codes or sorted(folder.name for folder in data.glob("standard/*/")):
        words, text = numbered(lines_of(data, code))
        most = min(MOST_NGRAMS, 60_000 + len(text) // 50)
        model = ContextModel.fit(words, text, word_classes(words, text), most)
        for name, array in zip(FILES, (model.keys, model.values), strict=True):
            with open_output(language_folder(code) / name, binary=True) as file:
                np.save(file, array, allow_pickle=False)
        print(f"{code}: {len(text):,} items of text, {len(model.keys):,} entries", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
