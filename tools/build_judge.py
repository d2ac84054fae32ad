"""Rebuild src/isogloss/data/judge.json: the local judge's starting coefficients and their prior.

    python tools/build_judge.py DATA

It learns from three dialects, each known by its raw text alone, so that it suits none too well.
Bavarian has the labels of dictionary_train.jsonl, less the lemmas of recognition_dev.csv, and the
`no` labels that `bench judge` infers. The candidates of Finnish dialects and of Low German are
labelled by the word alignments of their training files.
"""

import json
import random
import sys
from pathlib import Path

import numpy as np
from scipy.special import softmax

from isogloss.bench import bavarian
from isogloss.bench.curve import FINNISH
from isogloss.bench.judge import training_labels
from isogloss.bench.speaker import Speaker
from isogloss.dialects.builtin import folder_of
from isogloss.dialects.manifest import read_manifest, read_material
from isogloss.dialects.word_alignment import align
from isogloss.dictionary.judge.features import Features, features_of
from isogloss.dictionary.judge.local_judge import LocalJudge, certain, fit_regression
from isogloss.formats import Label, WordPair
from isogloss.formats.aligned_words import read_aligned_words
from isogloss.formats.sentence_pair import SentencePair
from isogloss.text import fold

TARGET = Path(__file__).parent.parent / "src/isogloss/data/judge.json"
#: The share of a lemma's true variants in the corpus that its entry is taken to lack.
MISSED = 0.12
#: So many words of each further dialect are mined, and so many of the candidates labelled.
WORDS, CANDIDATES = 50_000, 25_000


def fit(features: np.ndarray, gold: np.ndarray, inferred: np.ndarray) -> LocalJudge:
    """Expectation maximisation, since an inferred `no` may be a variant that was missed."""
    blank = np.zeros((len(Features._fields), len(Label)))
    believed = gold.copy()
    for _ in range(5):
        coefficients = fit_regression(features, believed, blank, 3 * np.eye(blank.size))
        shares = softmax(features @ coefficients, axis=1)
        odds = shares[inferred] * np.where(gold[inferred], 1, MISSED)
        believed[inferred] = odds / odds.sum(axis=1, keepdims=True)
    covariances = shares[:, :, None] * (np.eye(len(Label)) - shares[:, None, :])
    information = np.einsum("ni,nab,nj->iajb", features, covariances, features, optimize=True)
    return LocalJudge(coefficients, information.reshape(blank.size, -1) / len(features))


def speakers(data: Path) -> list[Speaker]:
    pairs = read_material(read_manifest(folder_of("nds")), data, "de", "nds").pairs
    linked = []
    for standard, own, links in align(pairs[:: len(pairs) // 8_000]):
        meant = {j: standard.words[i] for i, j in links}
        linked.append([SentencePair(meant.get(j, ""), word) for j, word in enumerate(own.words)])
    found = []
    for language, text in (("fi", read_aligned_words(data / FINNISH["train"])), ("de", linked)):
        found.append(Speaker(language, text[:: max(1, sum(map(len, text)) // WORDS)]))
    return found


def main(data: Path) -> None:
    pairs = training_labels(data)
    inferred = [pair.label is Label.NO for pair in pairs]
    with bavarian.workspace_with(data) as workspace:
        features = [features_of(pairs, workspace.context_reader())]
    for speaker in speakers(data):
        with speaker.mined() as workspace:
            found = [c for c in workspace.candidates() if any(speaker.readings[fold(c.variant)])]
            found = random.Random(0).sample(found, min(len(found), CANDIDATES))
            own = [
                WordPair(c.lemma.text, c.variant, speaker.label(c.lemma.text, c.variant))
                for c in found
            ]
            features.append(features_of(own, workspace.context_reader()))
        pairs, inferred = pairs + own, inferred + [False] * len(own)
    judge = fit(np.concatenate(features), certain(pairs), np.array(inferred))
    rows = zip(Features._fields, judge.coefficients.round(3).tolist(), strict=True)
    named = ",\n".join(f"    {json.dumps(name)}: {json.dumps(row)}" for name, row in rows)
    matrix = ",\n".join(f"    {json.dumps(row)}" for row in judge.information.round(4).tolist())
    text = f'{{\n  "coefficients": {{\n{named}\n  }},\n  "information": [\n{matrix}\n  ]\n}}\n'
    TARGET.write_text(text, "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
