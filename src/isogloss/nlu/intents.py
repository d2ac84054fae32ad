"""The intent classifier: a linear SVM on TF-IDF of word and character n-grams.

Character n-grams and the consonant skeletons of words still match when a dialect respells a word.
Words, pairs of word stems and the types of known slot values add what spelling cannot. Each kind of
feature is scaled to unit length and then weighted, so that the many n-grams do not drown the
others.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from isogloss.nlu.gazetteer import Match
from isogloss.nlu.words import grams, skeleton

#: The folded words of a text, and the known slot values among them.
Evidence = tuple[Sequence[str], Sequence[Match]]

#: The weight of each kind of feature, by its first letter, once that kind has unit length.
_KINDS = {"c": 1.0, "w": 0.7, "p": 0.4, "s": 0.3, "k": 0.6}
_PAIR_WINDOW = 12


@dataclass(frozen=True, slots=True)
class Features:
    columns: dict[str, int]
    idf: NDArray[np.float32]
    #: The position in `_KINDS` of each column's kind.
    kinds: NDArray[np.int8]

    @classmethod
    def of(cls, names: Sequence[str], idf: NDArray[np.float32]) -> "Features":
        kinds = np.array([list(_KINDS).index(name[0]) for name in names], dtype=np.int8)
        return cls({name: column for column, name in enumerate(names)}, idf, kinds)

    @classmethod
    def fit(cls, texts: Sequence[Evidence]) -> "Features":
        vocabulary = dict.fromkeys(word for words, _ in texts for word in words)
        found = chain(*map(_of_word, vocabulary), *map(_of_text, texts))
        names = list(dict.fromkeys(found))
        counts = _counts(texts, {name: column for column, name in enumerate(names)})
        seen = np.bincount(counts.indices, minlength=len(names))
        # Pairs that occur once are most of the features, and add nothing.
        kept = [column for column, name in enumerate(names) if seen[column] > (name[0] == "p")]
        idf = np.log((1 + len(texts)) / (1 + seen[kept])) + 1
        return cls.of([names[column] for column in kept], idf.astype(np.float32))

    def matrix(self, texts: Sequence[Evidence]) -> Any:
        matrix = _counts(texts, self.columns)
        values = (1 + np.log(matrix.data)) * self.idf[matrix.indices]
        kinds = self.kinds[matrix.indices]
        blocks = np.repeat(np.arange(len(texts)), np.diff(matrix.indptr)) * len(_KINDS) + kinds
        lengths = np.sqrt(np.bincount(blocks, values**2))
        weights = np.array(list(_KINDS.values()))
        matrix.data = (values / lengths[blocks] * weights[kinds]).astype(np.float32)
        return matrix


@dataclass(frozen=True, slots=True)
class Classifier:
    intents: list[str]
    #: A row for each feature, a column for each intent.
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]

    @classmethod
    def fit(
        cls, matrix: Any, intents: Sequence[str], shares: Sequence[float], cost: float, seed: int
    ) -> "Classifier":
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.svm import LinearSVC

        names = sorted(set(intents))
        if len(names) == 1:
            return cls(names, np.zeros((matrix.shape[1], 1), np.float32), np.zeros(1, np.float32))
        svm = LinearSVC(C=cost, dual=True, tol=0.1, random_state=seed % 2**32)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            svm.fit(matrix, [names.index(intent) for intent in intents], np.array(shares))
        weights, bias = svm.coef_, svm.intercept_
        if len(names) == 2:
            weights, bias = np.vstack([-weights, weights]), np.hstack([-bias, bias])
        # Rounded as in the model's file, so that saving changes no prediction.
        rounded = weights.T.astype(np.float16, order="C").astype(np.float32)
        return cls(names, rounded, bias.astype(np.float32))

    def predict(self, matrix: Any) -> list[str]:
        return [self.intents[best] for best in (matrix @ self.weights + self.bias).argmax(axis=1)]


def _of_word(word: str) -> list[str]:
    return [
        f"w{word}",
        *(f"c{gram}" for gram in grams(word, 2, 5)),
        *(f"k{gram}" for gram in grams(skeleton(word), 2, 4)),
    ]


def _of_text(text: Evidence) -> list[str]:
    words, matches = text
    stems = sorted({word[:5] for word in words[:_PAIR_WINDOW]})
    return [
        *(f"w{first} {second}" for first, second in pairwise(["", *words, ""])),
        *(f"p{first} {second}" for first, second in combinations(stems, 2)),
        *(f"s{match.type}" for match in matches if match.is_usual),
    ]


def _counts(texts: Sequence[Evidence], columns: dict[str, int]) -> Any:
    # A word's n-grams are listed once, however often the word occurs.
    vocabulary = list(dict.fromkeys(word for words, _ in texts for word in words))
    places = {word: place for place, word in enumerate(vocabulary)}
    occurrences = _rows(texts, lambda text: text[0], places)
    return occurrences @ _rows(vocabulary, _of_word, columns) + _rows(texts, _of_text, columns)


def _rows(
    items: Sequence[Any], names: Callable[[Any], Iterable[str]], columns: dict[str, int]
) -> Any:
    indices: list[int] = []
    ends = [0]
    for item in items:
        indices += [column for column in map(columns.get, names(item)) if column is not None]
        ends.append(len(indices))
    ones = np.ones(len(indices), np.float32)
    return sparse.csr_matrix((ones, indices, ends), shape=(len(items), len(columns)))
