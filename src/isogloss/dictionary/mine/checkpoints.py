"""Checkpoints, which let mining go on after an interruption.

Each finished step is stored in the workspace under a digest of its input and its options. A later
run with the same digest loads the result in place of doing the work. A result is not stored if its
input changed while it was read.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import astuple, dataclass

from isogloss.dictionary.mine.contexts import Contexts
from isogloss.dictionary.mine.lemma_sample import Survey
from isogloss.dictionary.mine.lemmas import Analyses
from isogloss.languages.counts import WordCounts
from isogloss.store import Database, steps
from isogloss.store.candidates import Lemma
from isogloss.store.fits import digest
from isogloss.store.steps import Result, Step, Tables

#: Raise this when reading, counting, tagging or the search for candidates gives other results.
_RECIPE = 1


@dataclass(frozen=True, slots=True)
class Checkpoints:
    """The stored steps on one variety's input. With no workspace file, nothing is stored."""

    database: Database | None = None
    variety: str = ""
    #: A digest of the input, or None while that is in doubt.
    source: Callable[[], str | None] = lambda: None
    #: The options that all of the steps depend on.
    options: tuple[object, ...] = ()
    fresh: bool = False

    def take(self, step: Step[Result], work: Callable[[], Result], *options: object) -> Result:
        """Return the stored result for this input and options, or compute and store it."""
        if not (self.database and self.database.path and (source := self.source())):
            return work()
        place = self.database, self.variety, step, digest(_RECIPE, source, self.options, options)
        if not self.fresh and (stored := steps.load(*place)) is not None:
            return stored
        result = work()
        if self.source() == source:
            steps.save(*place, result)
        return result


NO_CHECKPOINTS = Checkpoints()


def _tables(counts: WordCounts) -> Tables:
    return {
        "occurrences": counts.occurrences.items(),
        "initial": counts.initial.items(),
        "forgotten": [counts.forgotten],
    }


def _counts(tables: Tables) -> WordCounts:
    occurrences, initial = (Counter(dict(tables[name])) for name in ("occurrences", "initial"))
    return WordCounts(occurrences, initial, forgotten=sum(tables["forgotten"]))


DIALECT_COUNTS: Step[tuple[WordCounts, Contexts]] = Step(
    "counts",
    "the dialect's counts",
    lambda found: {**_tables(found[0]), "contexts": found[1].rows()},
    lambda tables: (_counts(tables), Contexts.of_rows(tables["contexts"])),
)
STANDARD_COUNTS: Step[Survey] = Step(
    "counts",
    "the standard's counts",
    lambda found: {**_tables(found.counts), "pool": found.pool},
    lambda tables: Survey(_counts(tables), list(tables["pool"])),
)
TAGS: Step[tuple[Analyses, WordCounts]] = Step(
    "tags",
    "the standard's counts and tagged lemmas",
    lambda found: {**_tables(found[1]), "analyses": found[0].items()},
    lambda tables: (Counter({tuple(own): n for own, n in tables["analyses"]}), _counts(tables)),
)
LISTED_LEMMAS: Step[list[Lemma]] = Step(
    "listed lemmas",
    "the word list's tagged lemmas",
    lambda found: {"lemmas": map(astuple, found)},
    lambda tables: [Lemma(*row) for row in tables["lemmas"]],
)
CANDIDATES: Step[list[list[str]]] = Step(
    "candidates",
    "the candidates",
    lambda found: {"variants": found},
    lambda tables: list(tables["variants"]),
)
