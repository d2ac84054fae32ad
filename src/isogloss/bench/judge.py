"""Judging DiaLemma's labelled candidates. No judge is given a lemma that it is scored on.

The first table compares the local judge with the baselines. On the test set, judges learn from the
dev set's labels; without it, they are cross-validated by lemma on the dev set. The local judge's
starting weights were fitted without the dev set's lemmas, but with many of the test set's.

The second table shows how the local judge does with few labels or a one-sided mix of them, which is
what a real review gives it at first. It always scores the dev set, since its labels come from the
other lemmas.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from isogloss.bench.bavarian import (
    CORPORA,
    DEV_WORDS,
    DIALECT,
    LABELLED,
    SEEN_LEMMAS,
    TRAIN_DICTIONARY,
    add,
    dev_pairs_without,
    has_corpora,
    pairs_to_judge,
    read_pairs,
    workspace_with,
)
from isogloss.bench.folds import folds
from isogloss.bench.needs import has, require
from isogloss.bench.tables import Cell, Table
from isogloss.dictionary.mine.distances import nearest_by_distance
from isogloss.formats import Label, WordPair, read_corpus, read_dialemma
from isogloss.languages.counts import WordCounts
from isogloss.languages.standard import general_vocabulary
from isogloss.metrics import Score, calibration_error, score_labels
from isogloss.runtime.options import Judge
from isogloss.text import fold
from isogloss.workspace import Workspace

#: The numbers of labels that are tried besides all of them.
_SIZES = (10, 300)


def run(data: Path, *, seed: int = 0) -> Iterator[Table]:
    require(data, LABELLED, DEV_WORDS)
    name, corpora = pairs_to_judge(data), has_corpora(data)
    by_mix = has(data, "the mixes of labels", *CORPORA, TRAIN_DICTIONARY)
    test = read_pairs(data, name)
    rows = (_on_dev_set if name == LABELLED else _on_test_set)(data, test, corpora, seed)
    yield Table(
        "Judging" if name == LABELLED else "Judging the test set",
        ("Judge", "Learned from", "Macro-F1", "Accuracy", "Calibration error"),
        list(rows),
    )
    if by_mix:
        yield _by_mix(data, seed)


def _on_dev_set(
    data: Path, test: Sequence[WordPair], corpora: bool, seed: int
) -> Iterator[tuple[Cell, ...]]:
    dev = dev_pairs_without(data, test)
    with workspace_with(data, () if corpora else dev, corpora=corpora, seed=seed) as workspace:
        yield from _fixed_baselines(workspace, test, seed)
        judged = _cross_validated(workspace, test, Judge.LOGISTIC, seed)
        yield _row(Judge.LOGISTIC, "the other folds' labels", test, judged, seed)
        if corpora:
            yield _row(Judge.LOCAL, "the corpora", test, workspace.judge_pairs(test), seed)
            add(workspace, dev)
        evidence = "the corpora and " * corpora + f"{len(dev)} dev pairs"
        yield _row(Judge.LOCAL, evidence, test, workspace.judge_pairs(test), seed)
        judged = _cross_validated(workspace, test, Judge.LOCAL, seed)
        yield _row(Judge.LOCAL, "those and the other folds' labels", test, judged, seed)


def _on_test_set(
    data: Path, test: Sequence[WordPair], corpora: bool, seed: int
) -> Iterator[tuple[Cell, ...]]:
    dev, labelled = (dev_pairs_without(data, test, name) for name in (DEV_WORDS, LABELLED))
    with workspace_with(data, dev, corpora=corpora, seed=seed) as workspace:
        add(workspace, labelled, as_labels=True)
        yield from _fixed_baselines(workspace, test, seed)
        labels = f"{len(labelled)} dev labels"
        judged = workspace.judge_pairs(test, method=Judge.LOGISTIC)
        yield _row(Judge.LOGISTIC, labels, test, judged, seed)
        evidence = "the corpora, " * corpora + f"{len(dev)} dev pairs and {labels}, {SEEN_LEMMAS}"
        yield _row(Judge.LOCAL, evidence, test, workspace.judge_pairs(test), seed)


def _fixed_baselines(
    workspace: Workspace, test: Sequence[WordPair], seed: int
) -> Iterator[tuple[Cell, ...]]:
    for method in (Judge.RANDOM, Judge.MAJORITY, Judge.LEVENSHTEIN):
        judged = workspace.judge_pairs(test, method=method, seed=seed)
        yield _row(method, "nothing", test, judged, seed)


def _by_mix(data: Path, seed: int) -> Table:
    test = read_pairs(data, LABELLED)
    with workspace_with(data, seed=seed) as workspace:
        rows = [
            (
                name,
                *(_after(workspace, own[:size], test, seed) for size in (*_SIZES, None)),
                len(own),
            )
            for name, own in _mixes(training_labels(data), seed).items()
        ]
    columns = ("Labels", *(f"{size} labels" for size in _SIZES), "All", "Number of all")
    return Table("Macro-F1 of the local judge by the mix and number of labels", columns, rows)


def training_labels(data: Path) -> list[WordPair]:
    """The pairs of dictionary_train.jsonl less the lemmas under test, and rejected ones.

    DiaLemma's `no` labels for these lemmas are inferred: they are the corpus's words that are near
    a lemma, and that its entry does not list.
    """
    held_out = {fold(pair.lemma) for pair in read_pairs(data, LABELLED)}
    words = set(WordCounts.of(read_corpus(data / CORPORA[1])).occurrences)
    entries = defaultdict(list)
    for pair in read_dialemma(data / TRAIN_DICTIONARY):
        if fold(pair.lemma) not in held_out:
            entries[pair.lemma].append(pair)
    pairs = [pair for own in entries.values() for pair in own]
    nearest = nearest_by_distance(list(entries), sorted(words - entries.keys()), 10)
    for (lemma, own), near in zip(entries.items(), nearest, strict=True):
        listed = {fold(pair.variant) for pair in own} | {fold(lemma)}
        # Most of the lemma's standard forms never reached the speakers.
        listed.update(general_vocabulary("de").forms_of(fold(lemma)))
        others = [word for word in near if fold(word) not in listed][: max(0, 10 - len(own))]
        # The speakers saw ten words. In a nearly full entry, a word as far away as its furthest
        # may be a true variant that just missed the cut.
        reach = max(Levenshtein.distance(lemma, pair.variant) for pair in own)
        pairs += [
            WordPair(lemma, word, Label.NO)
            for word in others
            if len(own) < 6 or Levenshtein.distance(lemma, word) < reach
        ]
    return pairs


def _mixes(pairs: Sequence[WordPair], seed: int) -> dict[str, list[WordPair]]:
    """Build each mix of labels, in an order in which every prefix has about that mix."""
    shuffled = random.Random(seed).sample(pairs, len(pairs))
    only = {label: [pair for pair in shuffled if pair.label is label] for label in Label}
    accepted = [pair for pair in shuffled if pair.label is not Label.NO]
    skewed = accepted.copy()
    for place, pair in zip(range(9, len(accepted) * 20 // 19, 20), only[Label.NO], strict=False):
        skewed.insert(place, pair)
    return {f"only {label}": own for label, own in only.items()} | {
        "yes and inflected": accepted,
        "95% yes or inflected": skewed,
        "natural": shuffled,
    }


def _after(
    workspace: Workspace, labelled: Sequence[WordPair], test: Sequence[WordPair], seed: int
) -> Score | None:
    """Macro-F1 when these labels have taught both the spelling model and the judge."""
    if not labelled:
        return None
    added = add(workspace, labelled, as_labels=True)
    given = [pair.label for pair in workspace.judge_pairs(test)]
    workspace.remove(added)
    right = [pair.label or Label.YES for pair in test]
    return score_labels(right, given, groups=[pair.lemma for pair in test], seed=seed).macro_f1


def _cross_validated(
    workspace: Workspace, pairs: Sequence[WordPair], method: Judge, seed: int
) -> list[WordPair]:
    judged: dict[WordPair, WordPair] = {}
    for held_out in folds((pair.lemma for pair in pairs), seed):
        added = add(
            workspace, (pair for pair in pairs if fold(pair.lemma) not in held_out), as_labels=True
        )
        own = [pair for pair in pairs if fold(pair.lemma) in held_out]
        judged |= zip(own, workspace.judge_pairs(own, DIALECT, method=method), strict=True)
        workspace.remove(added)
    return [judged[pair] for pair in pairs]


def _row(
    method: Judge, evidence: str, gold: Sequence[WordPair], judged: Sequence[WordPair], seed: int
) -> tuple[Cell, ...]:
    right, given = [pair.label or Label.YES for pair in gold], [pair.label for pair in judged]
    scores = score_labels(right, given, groups=[pair.lemma for pair in gold], seed=seed)
    error = None
    if method in {Judge.LOCAL, Judge.LOGISTIC}:
        hits = [one is other for one, other in zip(right, given, strict=True)]
        error = calibration_error([pair.confidence or 0 for pair in judged], hits)
    return method.value, evidence, scores.macro_f1, scores.accuracy, error
