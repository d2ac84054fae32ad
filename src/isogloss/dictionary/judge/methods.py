"""Judging pairs with the local judge or a baseline, and storing the labels of candidates."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from isogloss.dictionary.judge import baselines
from isogloss.dictionary.judge.local_judge import TrainingPair, judge_locally
from isogloss.formats import Label, WordPair
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import Judge, choose
from isogloss.store import Database, candidates, labels, reviews
from isogloss.text import fold
from isogloss.translate.context_reader import ContextReader


def judge_candidates(
    database: Database, name: str, reader: Callable[[], ContextReader], method: str, seed: int
) -> dict[Label, int]:
    """Label the open candidates, and store the labels in place of this method's earlier ones."""
    judged = judge_pairs(database, name, reader, open_candidates(database, name), method, seed)
    with database.transaction():
        labels.forget_model(database, name, method)
        labels.save_labels(database, name, judged)
    return count_labels(judged)


def judge_pairs(
    database: Database,
    name: str,
    reader: Callable[[], ContextReader],
    pairs: Sequence[WordPair],
    method: str,
    seed: int,
) -> list[WordPair]:
    """The same pairs, each with a model's label. Only the local judge loads the dialect's model."""
    judge = choose(Judge, method, "a way to judge")
    labelled = training_pairs(database, name)
    match judge:
        case Judge.LOCAL:
            verdicts = judge_locally(pairs, reader(), labelled)
        case Judge.RANDOM:
            verdicts = baselines.judge_at_random(pairs, seed)
        case Judge.MAJORITY:
            verdicts = baselines.judge_by_majority(pairs)
        case Judge.LEVENSHTEIN:
            verdicts = baselines.judge_by_distance(pairs)
        case Judge.LOGISTIC:
            verdicts = baselines.judge_by_regression(pairs, [one.pair for one in labelled])
        case Judge.LLM | Judge.CASCADE:
            raise IsoglossError("An LLM judge needs a model's name.", "Use Workspace.llm_judging.")
    return [
        replace(
            pair,
            label=label,
            confidence=round(confidence, 3),
            judged_by="model",
            judge=judge.value,
            model=judge.value,
        )
        for pair, (label, confidence) in zip(pairs, verdicts, strict=True)
    ]


def open_candidates(database: Database, dialect: str) -> list[WordPair]:
    """The candidates that no person or file has labelled."""
    gold = {(fold(e.lemma), fold(e.variant)) for e in labels.gold(database, dialect)}
    return [
        WordPair(found.lemma.text, found.variant, pos=found.lemma.pos)
        for found in candidates.candidates(database, dialect)
        if (fold(found.lemma.text), fold(found.variant)) not in gold
    ]


def training_pairs(database: Database, dialect: str) -> list[TrainingPair]:
    """The pairs that a judge learns from: those that a person or a file of labels judged."""
    queued = reviews.queued_pairs(database, dialect)
    return [
        TrainingPair(entry.pair, (entry.lemma, entry.variant) in queued)
        for entry in labels.gold_judgements(database, dialect)
    ]


def count_labels(pairs: Iterable[WordPair]) -> dict[Label, int]:
    counts = Counter(pair.label for pair in pairs)
    return {label: counts[label] for label in Label}
