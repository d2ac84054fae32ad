"""The public call that evaluates LLMs and writes the report."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from isogloss.bench.llm import files
from isogloss.bench.llm.report import sections
from isogloss.bench.llm.runner import Plan, run
from isogloss.bench.llm.trial import dialemma_trial, own_trial
from isogloss.bench.tables import Table
from isogloss.dictionary.llm import AskOptions
from isogloss.formats import Source
from isogloss.formats.output import make_folder
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import Task, choose, within

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Evaluation:
    tables: list[Table]
    #: Calls that gave no answer. No score counts them.
    failed_calls: int


def evaluate_llms(
    task: str,
    *,
    data: Source | None = None,
    pairs: Source | None = None,
    workspace: Source | None = None,
    language: str | None = None,
    dialect: str | None = None,
    models: Sequence[str] = (),
    answers: Source | None = None,
    options: AskOptions | None = None,
    select_prompt: bool = False,
    ablations: bool = False,
    limit: int | None = None,
    output: Source | None = None,
    seed: int = 0,
    tell: Callable[[str], None] = lambda message: None,
) -> Evaluation:
    """Score `models`, and the file `answers`, on the task "judge" or "translate".

    The pairs are DiaLemma's in the folder `data`, or those in the file `pairs`, which needs a
    `workspace`, or a `language` and a `dialect`. The folder `output` gets the report, the raw
    answers and the cache. `tell` gets the number of calls before they are made.

    Without `models` or `answers`, only the baselines and the local model are scored.

    >>> found = isogloss.evaluate_llms(
    ...     "translate", pairs="examples/words.tsv", language="de", dialect="own", limit=2
    ... )
    >>> [row[0] for row in found.tables[0].rows]
    ['copy the word', 'local model']
    """
    kind, options = choose(Task, task, "a task"), options or AskOptions()
    models = [models] if isinstance(models, str) else models
    plan = Plan(models, answers, options, select_prompt, ablations, limit, tell)
    _check(plan)
    folder = None if output is None else Path(output)
    cache = None if folder is None else folder / files.CACHE
    rescoring = folder is not None and _is_own_file(plan, files.answers_file(folder, kind))
    if pairs is not None and data is None:
        trial = own_trial(kind, pairs, workspace, language, dialect, cache, seed)
    elif data is None or pairs is not None:
        raise IsoglossError("The pairs to score are not clear.", "Give either --data or --pairs.")
    elif workspace or language or dialect:
        raise IsoglossError("-w, --language and --dialect describe your own pairs.", "Add --pairs.")
    else:
        trial = dialemma_trial(kind, Path(data), answers, cache, seed)
    with trial.workspace:
        if folder is not None:
            for name in (files.TABLES, files.PLOTS):
                make_folder(folder / name)
        elif models and workspace is None:
            _log.warning("Without -o DIR no answer is kept, so this run cannot be resumed.")
        results = run(trial, plan, is_dialemma=pairs is None)
    inputs = [pairs, answers, *options.prompt_files]
    if folder is not None and not rescoring:
        files.write_raw_answers(results, folder, inputs)
    found = list(sections(results, folder and folder / files.PLOTS))
    if folder is not None:
        files.write_report(results, found, folder, inputs)
    return Evaluation([table for own in found for table in own.tables], results.failed_calls)


def _check(plan: Plan) -> None:
    if plan.limit is not None:
        within("--limit", plan.limit, 1)
    needing = {
        "--select-prompt": plan.select_prompt,
        "--ablations": plan.ablations,
        "--prompt": plan.options.prompt,
        "--prompt-file": plan.options.prompt_files,
        "--prompt-language": plan.options.prompt_language,
        "--reasoning-effort": plan.options.reasoning_effort,
    }
    for flag, given in needing.items():
        if given and not plan.models:
            raise IsoglossError(f"{flag} needs a model to ask.", "Name one with --llm.")
    if plan.select_prompt and plan.options.prompt:
        raise IsoglossError("There is both --prompt and --select-prompt.", "Give one of them.")


def _is_own_file(plan: Plan, target: Path) -> bool:
    """Whether the answers to score are those that an earlier run left in this folder."""
    if plan.answers is None or Path(plan.answers).resolve() != target.resolve():
        return False
    if plan.models:
        raise IsoglossError(
            "The new answers would replace this file.", "Give -o another folder.", file=target
        )
    return True
