"""Bavarian to German: single words, running text, and speed.

Word translation is scored on DiaLemma's test pairs with more and more to learn from: the corpora,
the dev pairs, and both. The built-in model is scored on running text in both directions, beside
copying the input.
"""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from isogloss.bench.bavarian import (
    CORPORA,
    DEV_WORDS,
    DIALECT,
    TEST_SENTENCES,
    TEST_WORDS,
    TRAIN_DICTIONARY,
    read_pairs,
    workspace_with,
)
from isogloss.bench.needs import available
from isogloss.bench.tables import Cell, Table
from isogloss.formats import WordPair
from isogloss.metrics import score_words, word_error_rate
from isogloss.workspace import translator

_UNSEEN = "dialemma/translation_unseen.csv"
_WORDS, _WITH_CORPORA, _TEXT = "single words", "the models that read the corpora", "running text"
_PARTS = {
    _WITH_CORPORA: (*CORPORA, DEV_WORDS, TEST_WORDS, TRAIN_DICTIONARY, _UNSEEN),
    _WORDS: (DEV_WORDS, TEST_WORDS),
    _TEXT: (TEST_SENTENCES,),
}


def run(data: Path, *, seed: int = 0) -> Iterator[Table]:
    parts = available(data, _PARTS)
    speeds: list[float] = []
    if _WORDS in parts:
        yield _single_words(data, _WITH_CORPORA in parts, speeds, seed)
    if _TEXT in parts:
        yield _running_text(data, seed)
    if speeds:
        yield Table(
            "Translation speed",
            ("Input", "Words a second of processor time"),
            [("Unseen words, the slowest model above", min(speeds))],
            decimals=0,
        )


def _single_words(data: Path, with_corpora: bool, speeds: list[float], seed: int) -> Table:
    """Each model's words a second are added to `speeds`."""
    dev, test = read_pairs(data, DEV_WORDS), read_pairs(data, TEST_WORDS)
    trials = [("translation_test", test, f"the {len(dev)} dev pairs", dev, False)]
    if with_corpora:
        train, unseen = read_pairs(data, TRAIN_DICTIONARY), read_pairs(data, _UNSEEN)
        trials = [
            ("translation_test", test, "the corpora, no pairs", [], True),
            *trials,
            ("translation_test", test, f"the {len(dev)} dev pairs and the corpora", dev, True),
            ("translation_unseen", unseen, "dictionary_train and the corpora", train, True),
        ]
    rows = [
        _row("translation_test", "nothing: copy the word", test, [p.variant for p in test], seed)
    ]
    for name, items, evidence, pairs, corpora in trials:
        with workspace_with(data, pairs, corpora=corpora, seed=seed) as workspace:
            engine = workspace.translator(DIALECT, "de")
        engine.translate_words(["Aufwärma"])
        start = time.process_time()
        found = engine.translate_words([pair.variant for pair in items])
        speeds.append(len({pair.variant for pair in items}) / (time.process_time() - start))
        rows.append(_row(name, evidence, items, [result.text for result in found], seed))
    return Table(
        "Word translation", ("Test set", "Learned from", "Words", "Ignoring case", "Exact"), rows
    )


def _running_text(data: Path, seed: int) -> Table:
    builtin, sentences = translator("bar", "de"), read_pairs(data, TEST_SENTENCES)
    german, bavarian = [p.lemma for p in sentences], [p.variant for p in sentences]
    outputs = {
        "copy the input": (bavarian, german),
        "built-in model": tuple(
            [result.text for result in engine.translate_many(texts)]
            for engine, texts in ((builtin, bavarian), (translator("de", "bar"), german))
        ),
    }
    return Table(
        "Running text",
        ("Method", "WER into German", "WER into Bavarian"),
        [
            (
                name,
                word_error_rate(german, de, seed=seed),
                word_error_rate(bavarian, bar, seed=seed),
            )
            for name, (de, bar) in outputs.items()
        ],
        decimals=1,
    )


def _row(
    name: str, evidence: str, pairs: Sequence[WordPair], predicted: Sequence[str], seed: int
) -> tuple[Cell, ...]:
    scores = score_words([pair.lemma for pair in pairs], predicted, seed=seed)
    return name, evidence, len(pairs), scores.ignoring_case, scores.exact
