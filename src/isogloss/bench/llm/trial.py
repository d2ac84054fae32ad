"""The pairs to score, and a workspace that has not learned them.

The local model and the LLMs' examples both come from a copy of the workspace in memory. With a dev
set, the copy learns from that alone. Without one, the pairs are split into folds by lemma, and each
fold is scored while the copy holds the others.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isogloss.bench.bavarian import (
    DEV_WORDS,
    DIALECT,
    LABELLED,
    SEEN_LEMMAS,
    TEST_WORDS,
    add,
    dev_pairs_without,
    has_corpora,
    pairs_to_judge,
    read_pairs,
    workspace_with,
)
from isogloss.bench.folds import folds
from isogloss.bench.llm.items import Item, read_items
from isogloss.bench.needs import require
from isogloss.dictionary.llm import Asker, AskOptions
from isogloss.formats import Source
from isogloss.formats.answers import read_ids
from isogloss.llm import Client
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import Judge, Task
from isogloss.workspace import Workspace

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Trial:
    task: Task
    source: Source
    #: A copy in memory.
    workspace: Workspace
    dialect: str
    items: list[Item]
    #: Of all the file's pairs, also those that do not suit the task.
    ids: list[str]
    #: Without a dev set, all that learns or chooses is cross-validated by lemma.
    dev: list[Item] | None
    evidence: str
    seed: int
    _clients: dict[str, Client | None] = field(default_factory=dict)

    def asker(self, task: Task, model: str, options: AskOptions) -> Asker:
        asker = self.workspace.asker(task, self.dialect, model, options)
        # A client remembers failures in a row and rejected parameters, so all prompts share one.
        asker.client = self._clients.setdefault(model, asker.client)
        return asker

    @property
    def folds(self) -> list[set[str]]:
        return folds((item.pair.lemma for item in self.items), self.seed)

    def rounds(self, scored: Sequence[Item]) -> Iterator[list[Item]]:
        """The items of each fold, while the workspace holds the other folds' pairs."""
        if self.dev:
            yield list(scored)
            return
        for held_out in self.folds:
            if own := [item for item in scored if item.group in held_out]:
                rest = [item.pair for item in self.items if item.group not in held_out]
                as_labels = self.task is Task.JUDGE
                added = add(self.workspace, rest, as_labels=as_labels, dialect=self.dialect)
                yield own
                self.workspace.remove(added)

    def fixed_baselines(self) -> dict[str, dict[Item, str]]:
        """Return the answers of the baselines that learn nothing."""
        if self.task is Task.TRANSLATE:
            return {"copy the word": {item: item.pair.variant for item in self.items}}
        methods = (Judge.RANDOM, Judge.MAJORITY, Judge.LEVENSHTEIN)
        return {method.value: self._judged(self.items, method) for method in methods}

    def logistic(self, items: Sequence[Item]) -> dict[Item, str]:
        """Judge with the logistic baseline, within one of the `rounds`.

        The result is empty if the other folds have only one label.
        """
        try:
            return self._judged(items, Judge.LOGISTIC)
        except IsoglossError as error:
            _log.warning("%s Its row is left out.", error.cause)
            return {}

    def local(self, task: Task, items: Sequence[Item]) -> dict[Item, str]:
        """Answer with the local model, within one of the `rounds`."""
        if not items:
            return {}
        if task is Task.JUDGE:
            return self._judged(items, Judge.LOCAL)
        translator = self.workspace.translator(self.dialect, self.workspace.language)
        found = translator.translate_words([item.pair.variant for item in items])
        return {item: result.text for item, result in zip(items, found, strict=True)}

    def _judged(self, items: Sequence[Item], method: Judge) -> dict[Item, str]:
        pairs = [item.pair for item in items]
        judged = self.workspace.judge_pairs(pairs, self.dialect, method=method, seed=self.seed)
        return {item: str(pair.label) for item, pair in zip(items, judged, strict=True)}


def dialemma_trial(
    task: Task, data: Path, answers: Source | None, cache: Path | None, seed: int
) -> Trial:
    """Take the task's test set, but the dev set of judging where `answers` are answers to that."""
    require(data, LABELLED if task is Task.JUDGE else TEST_WORDS, DEV_WORDS)
    if task is Task.TRANSLATE:
        file = TEST_WORDS
    else:
        file = LABELLED if answers and _answers_dev_set(data, answers) else pairs_to_judge(data)
    corpora = has_corpora(data)
    items, ids = read_items(data / file, task, "de", "bar")
    tested, labelled, dev = [item.pair for item in items], [], None
    if task is Task.TRANSLATE:
        learned = read_pairs(data, DEV_WORDS)
        dev, _ = read_items(data / DEV_WORDS, task, "de", "bar")
        evidence = f"the {len(learned)} dev pairs" + " and the corpora" * corpora
    else:
        learned, labels = dev_pairs_without(data, tested), "the other folds' labels"
        if file != LABELLED:
            labelled = dev_pairs_without(data, tested, LABELLED)
            dev, _ = read_items(data / LABELLED, task, "de", "bar")
            labels = f"{len(labelled)} dev labels, {SEEN_LEMMAS}"
        evidence = "the corpora, " * corpora + f"{len(learned)} dev pairs and {labels}"
    with workspace_with(data, learned, corpora=corpora, seed=seed) as whole:
        if labelled:
            add(whole, labelled, as_labels=True)
        workspace, name = whole.draft(DIALECT, answers=cache)
    return Trial(task, data / file, workspace, name, items, ids, dev, evidence, seed)


def _answers_dev_set(data: Path, answers: Source) -> bool:
    """Most of the ids decide, so that a few wrong ones are reported against the right set."""
    dev = set(read_items(data / LABELLED, Task.JUDGE, "de", "bar")[1])
    # A data frame writes 3 as 3.0.
    given = [name.removesuffix(".0") for name in read_ids(answers)]
    return 2 * sum(name in dev for name in given) >= len(given)


def own_trial(
    task: Task,
    pairs: Source,
    folder: Source | None,
    language: str | None,
    dialect: str | None,
    cache: Path | None,
    seed: int,
) -> Trial:
    if folder is not None:
        whole, evidence = Workspace.open(folder), "the workspace without these lemmas' labels, and "
    elif language and dialect:
        whole, evidence = Workspace.temporary(language), ""
    else:
        raise IsoglossError(
            "The pairs' language and dialect are not known.",
            "Give --language and --dialect, or a workspace with -w.",
        )
    with whole:
        if folder is not None and language is not None:
            # This refuses a language that is not the workspace's.
            Workspace.open(folder, language=language).close()
        empty, name = whole.draft(dialect)
        empty.close()
        items, ids = read_items(pairs, task, whole.language, name)
        workspace, _ = whole.draft(name, without={i.pair.lemma for i in items}, answers=cache)
    evidence += "the other folds' pairs"
    if any(own.like for own in workspace.status().dialects if own.name == name):
        evidence += ", starting from a built-in model, which may have seen these pairs"
    return Trial(task, pairs, workspace, name, items, ids, None, evidence, seed)
