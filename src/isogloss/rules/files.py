"""Perturbing a file of utterances.

The file is checked once, and then read again in batches, so that memory does not grow with its
size. Each batch gets the grammar rules and then, if asked, a dialect's spelling. The output and the
trace appear together, or not at all.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from functools import partial

from isogloss.formats import Source, write_table, write_utterances
from isogloss.formats.output import check_output, together
from isogloss.formats.overwrite_guard import refuse_work
from isogloss.formats.rasa_project import Sources, files_of, name_of
from isogloss.formats.utterance import Utterance
from isogloss.formats.utterances import output_format
from isogloss.languages.models import find_model, model_name, model_version
from isogloss.rules.engine import Perturbed
from isogloss.rules.language_check import check_language_of
from isogloss.rules.perturber import BATCH, Perturber
from isogloss.rules.respeller import Respeller, respell
from isogloss.rules.spool import Spool
from isogloss.rules.utterance_stream import open_utterances
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import MOST_WORKERS, within
from isogloss.runtime.progress import step
from isogloss.runtime.workers import Workers, open_workers, ready

#: A process loads its parser in the time that it takes to rewrite about this many.
UTTERANCES_PER_WORKER = 4_000
_TRACE = ("utterance", "rule", "edit", "start", "end", "before", "after", "original", "result")


@dataclass(frozen=True, slots=True)
class Summary:
    utterances: int
    changed: int
    #: For each rule, the utterances that it changed.
    by_rule: dict[str, int]
    #: Changes that were not made, by their cause: "slot" or "conflict".
    skipped: dict[str, int]


def perturb_file(
    source: Sources,
    target: Source | None,
    perturber: Perturber,
    *,
    spelling: Respeller | None = None,
    split: str | None = None,
    trace: Source | None = None,
    encoding: str | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    force: bool = False,
) -> Summary:
    """Write one utterance for each one read. `trace` gets a table of the grammar's edits.

    A large file is shared among `workers` processes, and any file among the workers of the Dask
    cluster at `scheduler`. The result is the same. This example has no grammar rules, which would
    need spaCy's model, and so it only respells:

    >>> summary = perturb_file(
    ...     "examples/assistant.yml",
    ...     "bavarian.yml",
    ...     Perturber("de", rules=[]),
    ...     spelling=isogloss.translator("de", "bar"),
    ... )
    >>> 0 < summary.changed <= summary.utterances
    True
    """
    if trace is not None and str(trace) == str(target or "-"):
        raise IsoglossError("The trace and the output are one file.", "Name two.", file=trace)
    within("--workers", workers, 1, MOST_WORKERS)
    inputs, name = files_of(source), name_of(source)
    for output in [target] if trace is None else [target, trace]:
        check_output(output, inputs=inputs)
        if not force:
            refuse_work(output)
    tally = _Tally()
    with (
        open_utterances(source, split=split, encoding=encoding) as stream,
        closing(Spool[tuple[str, ...]]()) as spool,
    ):
        output_format(target, stream.like)
        check_language_of(stream, perturber.language, name)
        rows = None if trace is None else spool
        work = ready(partial(_rewritten, perturber, spelling))
        with (
            together(),
            rewriters(perturber, stream.count, workers, scheduler) as team,
            step("Rewriting", stream.count) as advance,
        ):

            def written() -> Iterator[Utterance]:
                for batch in _placed(team.map_built(work, stream.batches(BATCH)), name):
                    if rows is not None:
                        rows.add(_edits((result for result, _ in batch), tally.utterances + 1))
                    for result, utterance in batch:
                        tally.add(result, utterance)
                        yield utterance
                    advance(len(batch))

            write_utterances(target, written(), like=stream.like, inputs=inputs)
            if rows is not None:
                write_table(trace, _TRACE, rows, inputs=inputs)
    by_rule = {rule.name: tally.fired[rule.name] for rule in perturber.rules}
    return Summary(tally.utterances, tally.changed, by_rule, dict(tally.skipped))


def rewriters(
    perturber: Perturber | None, utterances: int, workers: int, scheduler: str | None
) -> AbstractContextManager[Workers]:
    """No more local processes than pay for their start; or a cluster with this machine's parser."""
    needs = {}
    if perturber and perturber.rules and model_name(perturber.language):
        # A parser that is missing here is reported as such, and not as a fault of the workers.
        model_version(perturber.language)
        needs["parser"] = partial(_parser_version, perturber.language)
    count = max(1, min(workers, utterances // UTTERANCES_PER_WORKER))
    return open_workers(count, scheduler, needs)


def _parser_version(language: str) -> str:
    return model_version(language) if find_model(language) else "not installed"


class _Tally:
    def __init__(self) -> None:
        self.utterances = self.changed = 0
        self.fired: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()

    def add(self, result: Perturbed, written: Utterance) -> None:
        self.utterances += 1
        self.changed += written.text != result.original.text
        self.fired.update({edit.rule for edit in result.steps})
        self.skipped.update(skip.cause for skip in result.skipped)


_Batch = list[tuple[Perturbed, Utterance]]


def _rewritten(perturber: Perturber, spelling: Respeller | None, batch: list[Utterance]) -> _Batch:
    """Each utterance after the grammar, and after the spelling too."""
    results = perturber.perturb_batch(batch)
    written = [result.utterance for result in results]
    return list(zip(results, respell(written, spelling) if spelling else written, strict=True))


def _placed(batches: Iterator[_Batch], source: Source) -> Iterator[_Batch]:
    """The perturber knows an utterance's line, but not its file."""
    try:
        yield from batches
    except IsoglossError as error:
        if error.line is None or error.file is not None:
            raise
        raise IsoglossError(error.cause, error.fix, file=source, line=error.line) from None


def _edits(results: Iterable[Perturbed], first: int) -> Iterator[tuple[str, ...]]:
    for number, result in enumerate(results, first):
        for edit in result.steps:
            yield (
                *(str(number), edit.rule, edit.kind, str(edit.start), str(edit.end)),
                *(edit.before, edit.after, result.original.text, result.utterance.text),
            )
