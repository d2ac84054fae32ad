"""The labelled pairs that an LLM is tested on."""

import logging
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz.distance import Levenshtein

from isogloss.formats import Label, Source, WordPair, read_word_pairs
from isogloss.formats.answers import some_ids
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import Task
from isogloss.text import clean, fold

_log = logging.getLogger(__name__)


def other_task(task: Task) -> Task:
    return Task.TRANSLATE if task is Task.JUDGE else Task.JUDGE


# Items are the keys of every table, and identity is by far the quickest hash.
@dataclass(frozen=True, eq=False)
class Item:
    id: str
    pair: WordPair
    context: str = ""

    @cached_property
    def lemma(self) -> str:
        return clean(self.pair.lemma)

    @cached_property
    def group(self) -> str:
        """The pairs of one lemma are not independent: folds and resamples keep them together."""
        return fold(self.pair.lemma)

    @property
    def label(self) -> Label:
        return self.pair.label or Label.YES

    @property
    def distance(self) -> int:
        return Levenshtein.distance(self.lemma, clean(self.pair.variant))


def read_items(
    source: Source, task: Task, language: str, dialect: str
) -> tuple[list[Item], list[str]]:
    """The pairs that suit the task, and the ids of all. Without a column, ids count from 1."""
    words = read_word_pairs(source, language=language, dialect=dialect)
    items = [Item(str(number), pair) for number, pair in enumerate(words.pairs, 1)]
    if words.table:
        key, context = words.table.find("id"), words.table.find("contexts", "context")
        items = [
            replace(
                item,
                id=row.cells[key] if key else item.id,
                context=row.cells[context].split("####")[0].strip() if context else "",
            )
            for item, row in zip(items, words.rows, strict=True)
        ]
    ids = [item.id for item in items]
    if repeated := [name for name, count in Counter(ids).items() if count > 1 or not name]:
        raise IsoglossError(
            f"Repeated or empty ids: {some_ids(repeated)}.",
            'Give each row its own, or remove the column "id".',
            file=source,
        )
    labelled = any(item.pair.label for item in items)
    gold = [item for item in items if not item.pair.model and (item.pair.label or not labelled)]
    if left_out := len(items) - len(gold) + len(words.skipped):
        _log.warning(
            "%s: Rows left out for lacking a word or a label, or for a model's label: %d.",
            source,
            left_out,
        )
    if task is Task.JUDGE and not labelled:
        raise IsoglossError(
            "No pair has a label.",
            'Add a column "label" with yes, inflected or no.',
            file=source,
        )
    suitable = [item for item in gold if task is Task.JUDGE or item.label is Label.YES]
    if len({item.group for item in suitable}) < 2:
        raise IsoglossError(
            "Fewer than two lemmas have pairs to score.",
            "Add more. Labels by models do not count, and only pairs labelled yes are translated.",
            file=source,
        )
    return suitable, ids


def sample(items: Sequence[Item], limit: int | None, seed: int) -> list[Item]:
    """Draw up to `limit` items, in the file's order.

    A higher limit keeps the items of a lower one, so their cached answers are used again.
    """
    places = list(range(len(items)))
    random.Random(seed).shuffle(places)
    return [items[place] for place in sorted(places[:limit])]
