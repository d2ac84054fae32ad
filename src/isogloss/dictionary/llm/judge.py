"""An LLM's labels for the mined candidates, or for the rows of a table.

A pair whose call fails or whose answer cannot be read gets no label and is reported. It is never
counted as no.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from isogloss.dictionary.judge import sheets
from isogloss.dictionary.judge.methods import count_labels, open_candidates
from isogloss.dictionary.llm import Asked, Asker, Item
from isogloss.formats import Label, Source, WordList, WordPair
from isogloss.runtime.options import within
from isogloss.store import Database, labels

#: An answer carries no probability. This lets it into the dictionary, but not into the engine.
CONFIDENCE = 0.5
#: Between contexts, in our own sheets and in DiaLemma's files.
_SEPARATOR = re.compile(r" \| |####")


@dataclass(frozen=True, slots=True)
class Judged:
    counts: dict[Label, int]
    #: The pairs that got no label, each with its unreadable or failed answer.
    unlabelled: list[tuple[WordPair, Asked]]


class LlmJudging:
    """A judging that is ready to `run`. Until then, `asker` can show the prompts for `items`."""

    def __init__(
        self,
        asker: Asker,
        pairs: Sequence[WordPair],
        contexts: Sequence[str],
        limit: int | None,
        keep: Callable[[list[WordPair]], None],
    ) -> None:
        if limit is not None:
            within("--limit", limit, 1)
        self.asker = asker
        self.items = [
            Item(pair.variant, pair.lemma, context)
            for pair, context in zip(pairs[:limit], contexts, strict=False)
        ]
        self.pairs, self.keep = pairs, keep

    def run(self) -> Judged:
        """Ask the LLM about each item, and store or write the labels."""
        answers = self.asker.ask(self.items)
        model = self.asker.client.model if self.asker.client else ""
        judged = [replace(pair, label=None) for pair in self.pairs]
        unlabelled = []
        for place, answer in enumerate(answers):
            if label := answer.label:
                judged[place] = replace(
                    judged[place],
                    label=label,
                    confidence=CONFIDENCE,
                    judged_by="model",
                    judge=model,
                    model=model,
                )
            else:
                unlabelled.append((self.pairs[place], answer))
        self.keep(judged)
        return Judged(count_labels(judged), unlabelled)


def of_candidates(asker: Asker, database: Database, dialect: str, limit: int | None) -> LlmJudging:
    def store(judged: list[WordPair]) -> None:
        with database.transaction():
            labels.replace_model_labels(database, dialect, [pair for pair in judged if pair.label])

    pairs = open_candidates(database, dialect)
    return LlmJudging(asker, pairs, [""] * len(pairs), limit, store)


def of_table(
    asker: Asker,
    words: WordList,
    target: Source | None,
    inputs: Sequence[Source | None],
    limit: int | None,
) -> LlmJudging:
    contexts = [""] * len(words.pairs)
    if column := words.table and words.table.find("context", "contexts"):
        contexts = [_SEPARATOR.split(row.cells[column])[0] for row in words.rows]
    return LlmJudging(
        asker,
        words.pairs,
        contexts,
        limit,
        lambda judged: sheets.write_judged(words, judged, target, inputs),
    )
