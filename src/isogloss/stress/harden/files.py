"""Augmenting a file of utterances, for people who train elsewhere."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, count

from isogloss.formats import Source, write_utterances
from isogloss.formats.output import check_output
from isogloss.formats.overwrite_guard import refuse_work
from isogloss.formats.rasa_project import Sources, files_of, name_of
from isogloss.formats.utterance import Utterance
from isogloss.formats.utterances import output_format
from isogloss.languages.standard import check_language
from isogloss.rules import Perturber, check_language_of
from isogloss.rules.files import rewriters
from isogloss.rules.perturber import BATCH
from isogloss.rules.utterance_stream import open_utterances
from isogloss.runtime.options import MOST_WORKERS, within
from isogloss.runtime.progress import step
from isogloss.runtime.workers import ready
from isogloss.stress.harden.augmentation import Copier, copier_for
from isogloss.stress.simulation import Spelling


@dataclass(frozen=True, slots=True)
class Augmented:
    utterances: int
    copies: int


def augment_file(
    source: Sources,
    target: Source | None,
    language: str,
    *,
    copies: int | None = None,
    spelling: Spelling | None = None,
    rules: Iterable[str] | Perturber | None = None,
    split: str | None = None,
    encoding: str | None = None,
    seed: int = 0,
    workers: int = 1,
    scheduler: str | None = None,
    force: bool = False,
) -> Augmented:
    """Write each utterance to `target`, followed by its changed copies.

    Of a file with splits, `split` is read, or else "train". `workers` and `scheduler` are as in
    `perturb_file`.

    >>> done = isogloss.augment_file("examples/assistant.yml", "more.yml", "de", copies=2, rules=[])
    >>> done.utterances < done.copies <= 2 * done.utterances
    True
    """
    within("--workers", workers, 1, MOST_WORKERS)
    check_output(target, inputs=files_of(source))
    if not force:
        refuse_work(target)
    made = 0
    with open_utterances(source, split=split, default_split="train", encoding=encoding) as stream:
        output_format(target, stream.like)
        check_language_of(stream, check_language(language), name_of(source))
        copier = copier_for(
            stream, stream.count, language, copies, spelling=spelling, rules=rules, seed=seed
        )
        work = ready(partial(_with_copies, copier))
        tasks = zip(count(step=BATCH), stream.batches(BATCH), strict=False)
        with (
            rewriters(copier.perturber, stream.count, workers, scheduler) as team,
            step("Augmenting", stream.count) as advance,
        ):

            def written() -> Iterator[Utterance]:
                nonlocal made
                for families in team.map_built(work, tasks):
                    made += sum(len(family) - 1 for family in families)
                    yield from chain.from_iterable(families)
                    advance(len(families))

            write_utterances(target, written(), like=stream.like, inputs=files_of(source))
    return Augmented(stream.count, made)


def _with_copies(copier: Copier, task: tuple[int, list[Utterance]]) -> list[list[Utterance]]:
    first, batch = task
    made = copier.copies(batch, first)
    return [[original, *copies] for original, copies in zip(batch, made, strict=True)]
