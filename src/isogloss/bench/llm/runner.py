"""Running the LLMs, the baselines and the local model on the same pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from isogloss.bench.llm import calls
from isogloss.bench.llm.calls import CHOICES, EXAMPLES, Batch, announce
from isogloss.bench.llm.items import Item, other_task, sample
from isogloss.bench.llm.scores import LOCAL, Answers, Results, Run
from isogloss.bench.llm.trial import Trial
from isogloss.dictionary.llm import AskOptions
from isogloss.dictionary.llm.pools import find_template
from isogloss.formats import Label, Source
from isogloss.formats.answers import read_answers
from isogloss.formats.streams import file_name
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import Judge, Task
from isogloss.runtime.progress import step

#: Enough to compare the two tasks, without doubling the cost of a long run.
_MOST_IN_BOTH_TASKS = 300
_ABLATIONS = 4


@dataclass(frozen=True, slots=True)
class Plan:
    models: Sequence[str]
    answers: Source | None
    options: AskOptions
    select_prompt: bool
    ablations: bool
    limit: int | None
    tell: Callable[[str], None]


def run(trial: Trial, plan: Plan, *, is_dialemma: bool) -> Results:
    task, items = trial.task, sample(trial.items, plan.limit, trial.seed)
    dev = sample(trial.dev, plan.limit, trial.seed) if trial.dev else None
    positive = [item for item in items if item.label is Label.YES and plan.models]
    crossed = sample(positive, _MOST_IN_BOTH_TASKS, trial.seed)
    given = trial.fixed_baselines()
    runs = _stored(trial, plan, items, {*given, Judge.LOGISTIC, LOCAL})
    _announce_all(trial, plan, len(items), len(dev or items), len(crossed))
    prompts = _main_runs(trial, plan, items, dev, runs)

    changes = {model: _plain_changes(trial, plan, model, own) for model, own in prompts.items()}
    helps = {
        "few-shot": replace(plan.options, examples=EXAMPLES),
        "choices": replace(plan.options, choices=CHOICES),
    }
    logistic: dict[Item, str] | None = {} if task is Task.JUDGE else None
    local: dict[Item, str] = {}
    local_other: dict[Item, str] = {}
    with step("Fitting the local model"):
        for own in trial.rounds(items):
            if logistic is not None:
                judged = trial.logistic(own)
                logistic = logistic | judged if judged else None
            local |= trial.local(task, own)
            local_other |= trial.local(other_task(task), _among(crossed, own))
            for model in plan.models if plan.ablations else ():
                for name, options in helps.items():
                    batch = changes[model].setdefault(name, Batch(trial, task, model))
                    batch.add({i: prompts[model][i] for i in own}, options)
    announce("the ablations", (b for own in changes.values() for b in own.values()), plan.tell)
    for model, batches in changes.items():
        runs[model].ablations = {name: batch.ask() for name, batch in batches.items()}

    default = replace(plan.options, prompt_files=(), prompt_language=None)
    others = [
        Batch(trial, other_task(task), model).add(dict.fromkeys(crossed), default)
        for model in (plan.models if crossed else ())
    ]
    announce("the other task", others, plan.tell)
    for batch in others:
        runs[batch.model].other_task = batch.ask()

    given |= ({Judge.LOGISTIC.value: logistic} if logistic else {}) | {LOCAL: local}
    return Results(
        task,
        file_name(trial.source),
        items,
        {name: Answers.of_baseline({i: own[i] for i in items}) for name, own in given.items()},
        runs,
        trial.evidence,
        dev,
        Answers.of_baseline(local_other) if crossed else None,
        is_dialemma and len(items) == len(trial.items) and plan.answers is not None,
        trial.seed,
    )


def _among(wanted: Sequence[Item], items: Sequence[Item]) -> list[Item]:
    present = set(items)
    return [item for item in wanted if item in present]


def _stored(trial: Trial, plan: Plan, items: Sequence[Item], taken: set[str]) -> dict[str, Run]:
    stored = {}
    if plan.answers is not None:
        stored = read_answers(plan.answers, [item.id for item in items], spare=trial.ids)
    for name in (*stored, *plan.models):
        if name in taken:
            raise IsoglossError(
                f'Two rows of the report would be called "{name}".',
                "Rename the column in the answers file, or name the model only once.",
            )
        taken.add(name)
    return {
        model: Run(Answers.of_llm(trial.task, dict(zip(items, raw, strict=True))))
        for model, raw in stored.items()
    }


def _announce_all(trial: Trial, plan: Plan, scored: int, tried: int, crossed: int) -> None:
    if not plan.models:
        return
    each = crossed + scored * _ABLATIONS * plan.ablations
    if plan.select_prompt:
        each += tried * len(calls.prompt_names(trial.task, plan.options))
    if trial.dev or not plan.select_prompt:
        each += scored
    plan.tell(f"Calls in all, before the cache saves any: about {each * len(plan.models):,}")


def _main_runs(
    trial: Trial, plan: Plan, items: list[Item], dev: list[Item] | None, runs: dict[str, Run]
) -> dict[str, dict[Item, str]]:
    """Adds each model's run to `runs`, and returns its prompt for each item."""
    task, options = trial.task, plan.options
    usual = find_template(task, options.prompt, options.prompt_language, options.prompt_files).name
    names = calls.prompt_names(task, options) if plan.select_prompt else []
    tries = {
        (model, name): Batch(trial, task, model).add(dict.fromkeys(dev or items, name), options)
        for model in plan.models
        for name in names
    }
    announce("choosing prompts", tries.values(), plan.tell)
    prompts = {}
    for model in plan.models:
        tried = {name: tries[model, name].ask() for name in names}
        own = prompts[model] = (
            calls.chosen_prompts(trial, items, tried) if tried else dict.fromkeys(items, usual)
        )
        if tried and not dev:
            main = Answers.of_llm(task, {item: tried[own[item]].raw[item] for item in items})
        else:
            batch = Batch(trial, task, model).add(own, options)
            announce(model, [batch], plan.tell)
            main = batch.ask()
        runs[model] = Run(main, list(dict.fromkeys(own.values())), tried)
    return prompts


def _plain_changes(
    trial: Trial, plan: Plan, model: str, prompts: dict[Item, str]
) -> dict[str, Batch]:
    """The ablations that learn nothing from labels, and so need no folds."""
    if not plan.ablations:
        return {}
    changes = {"context": replace(plan.options, context=True)} | {
        f"prompt in {language}": replace(plan.options, prompt_language=language)
        for language in calls.other_languages(trial.task, prompts.values(), plan.options)
    }
    return {name: Batch(trial, trial.task, model).add(prompts, o) for name, o in changes.items()}
