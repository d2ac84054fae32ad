"""Handing the costly part of reading to workers, without changing what is read or refused."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.workers import ALONE, Workers

Item = TypeVar("Item")
Result = TypeVar("Result")

#: Enough work to be worth sending, and little to hold.
GROUP_CHARACTERS = 250_000
#: What an item costs besides its text, so that empty ones fill a group too.
_ITEM_CHARACTERS = 50


@dataclass(frozen=True, slots=True)
class Group(Generic[Item]):
    items: list[Item]
    is_last: bool


@dataclass(slots=True)
class ReaderPool:
    """Workers that may be added midway, once the corpus has proved large enough to need them."""

    workers: Workers = ALONE

    def map(self, work: Callable[[Item], Result], tasks: Iterable[Item]) -> Iterator[Result]:
        """Work like `Workers.map`. An error in reading tasks is raised after earlier results."""
        faults: list[IsoglossError] = []
        whole = _until_fault(tasks, faults)
        while self.workers.is_alone and (task := next(whole, None)) is not None:
            yield work(task)
        yield from self.workers.map(work, whole)
        if faults:
            raise faults[0]


def grouped(items: Iterable[Item], characters: Callable[[Item], int]) -> Iterator[Group[Item]]:
    """Group the items. An error in reading them is raised after the items before it are yielded."""
    group: list[Item] = []
    size = 0
    try:
        for item in items:
            if size >= GROUP_CHARACTERS:
                yield Group(group, is_last=False)
                group, size = [], 0
            group.append(item)
            size += characters(item) + _ITEM_CHARACTERS
    except IsoglossError:
        yield Group(group, is_last=True)
        raise
    yield Group(group, is_last=True)


def _until_fault(items: Iterable[Item], faults: list[IsoglossError]) -> Iterator[Item]:
    try:
        yield from items
    except IsoglossError as error:
        faults.append(error)
