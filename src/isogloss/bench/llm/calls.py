"""The calls of an LLM evaluation: choosing a prompt, the main run, and the ablations.

A prompt is chosen by its strict score on the dev set. Without a dev set, each fold gets the prompt
that does best on the other folds, so that no item is scored with a prompt that it helped to choose.
Calls are collected in batches first, which lets the user hear their number before any is made.
"""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from isogloss.bench.llm.items import Item
from isogloss.bench.llm.scores import Answers, main_metric, value
from isogloss.bench.llm.trial import Trial
from isogloss.dictionary import llm
from isogloss.dictionary.llm import Asker, AskOptions
from isogloss.dictionary.llm.pools import find_template, prompt_pool
from isogloss.formats.answers import failed_call
from isogloss.runtime.options import Task

_log = logging.getLogger(__name__)

#: For the ablations: two examples of each label, and as many guesses as are worth reading.
EXAMPLES, CHOICES = 6, 5


@dataclass(slots=True)
class Batch:
    """Prompts for one model. Each is written when it is added, from the workspace as it is then."""

    trial: Trial
    task: Task
    model: str
    calls: int = 0
    _jobs: list[tuple[Asker, Sequence[Item]]] = field(default_factory=list)

    def add(self, prompts: Mapping[Item, str | None], options: AskOptions) -> "Batch":
        """`prompts` names the prompt for each item."""
        for name in dict.fromkeys(prompts.values()):
            items = [item for item, own in prompts.items() if own == name]
            asker = self.trial.asker(self.task, self.model, replace(options, prompt=name))
            self.calls += asker.calls_needed(_questions(items))
            self._jobs.append((asker, items))
        return self

    def ask(self) -> Answers:
        raw = {}
        for asker, items in self._jobs:
            for item, asked in zip(items, asker.ask(_questions(items)), strict=True):
                # The mark keeps the lenient reading from taking half a word for the answer.
                text = asked.raw + "…" * asked.cut_off
                raw[item] = failed_call(asked.failure) if asked.failure else text
        return Answers.of_llm(self.task, raw)


def announce(what: str, batches: Iterable[Batch], tell: Callable[[str], None]) -> None:
    if listed := list(batches):
        tell(f"Calls for {what}, without those in the cache: {sum(b.calls for b in listed):,}")


def prompt_names(task: Task, options: AskOptions) -> list[str]:
    pool = prompt_pool(task, extra=options.prompt_files)
    return list(
        dict.fromkeys(own.name for own in pool if options.prompt_language in {None, own.language})
    )


def chosen_prompts(
    trial: Trial, items: Sequence[Item], by_prompt: Mapping[str, Answers]
) -> dict[Item, str]:
    """Each item's prompt: the best on the dev set, or else on the other folds."""
    if trial.dev:
        return dict.fromkeys(items, _best(trial.task, by_prompt, set()))
    best: dict[str, str] = {}
    for lemmas in trial.folds:
        best |= dict.fromkeys(lemmas, _best(trial.task, by_prompt, lemmas))
    return {item: best[item.group] for item in items}


def other_languages(task: Task, names: Iterable[str], options: AskOptions) -> list[str]:
    """List the other languages in which all of these prompts exist."""
    pool = prompt_pool(task, extra=options.prompt_files)
    shared = {own.language for own in pool}
    for name in set(names):
        used = find_template(task, name, options.prompt_language, options.prompt_files).language
        shared &= {own.language for own in pool if own.name == name} - {used}
    if not shared:
        _log.warning("A chosen prompt exists in one language only, so that ablation is left out.")
    return sorted(shared)


def _best(task: Task, by_prompt: Mapping[str, Answers], held_out: set[str]) -> str:
    def merit(name: str) -> float:
        answers = by_prompt[name]
        seen = [item for item in answers.raw if item.group not in held_out]
        outcomes = answers.outcomes("strict", seen)
        # A prompt whose calls mostly failed must not win on the few that did not.
        return (value(main_metric(task), outcomes) or 0) * len(outcomes) / max(len(seen), 1)

    return max(by_prompt, key=merit)


def _questions(items: Sequence[Item]) -> list[llm.Item]:
    return [llm.Item(item.pair.variant, item.pair.lemma, item.context) for item in items]
