"""The options that `bench judge` and `bench words` share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Exit, Option

import isogloss
from isogloss.cli import flags
from isogloss.cli.data import Data
from isogloss.cli.terminal import say
from isogloss.runtime.errors import counted
from isogloss.runtime.options import CONCURRENCY, TIMEOUT, Task

if TYPE_CHECKING:
    from isogloss.bench.tables import Table


def command(
    task: Task,
    local: Callable[[Path, int], Iterable["Table"]],
    show: Callable[[Iterable["Table"], bool], None],
) -> Callable[..., None]:
    """With none of the evaluation's options, the command shows the tables of `local`."""

    def run(
        context: Context,
        data: Data,
        llm: Annotated[
            list[str] | None, Option(metavar="MODEL", help="Test this LLM. May be repeated.")
        ] = None,
        answers: Annotated[
            str | None, Option(metavar="FILE", help="Score these: id, and a column for each model.")
        ] = None,
        select_prompt: Annotated[
            bool, Option("--select-prompt", help="Try all prompts on dev or other folds.")
        ] = False,
        ablations: Annotated[
            bool, Option("--ablations", help="Also try context, language, few-shot and choices.")
        ] = False,
        limit: Annotated[
            int | None, Option(min=1, metavar="N", help="Score a sample of N pairs.")
        ] = None,
        output: Annotated[
            Path | None,
            Option("--output", "-o", metavar="DIR", help="For the report, answers and cache."),
        ] = None,
        pairs: Annotated[
            str | None, Option(metavar="FILE", help="Your own labelled pairs, in place of --data.")
        ] = None,
        workspace: flags.MaybeFolder = None,
        language: flags.Language = None,
        dialect: flags.Dialect = None,
        prompt: Annotated[str | None, Option(metavar="NAME", help="A prompt of the pool.")] = None,
        prompt_file: Annotated[
            list[str] | None, Option(metavar="FILE", help="Your own prompts. May be repeated.")
        ] = None,
        prompt_language: Annotated[str | None, Option(metavar="CODE", help="Default: en.")] = None,
        max_tokens: flags.MaxTokens = None,
        reasoning_effort: flags.ReasoningEffort = None,
        concurrency: Annotated[int, Option(metavar="N", help="Calls at a time.")] = CONCURRENCY,
        timeout: Annotated[float, Option(metavar="S", help="Seconds for one call.")] = TIMEOUT,
        seed: flags.Seed = 0,
        json: flags.Json = False,
    ) -> None:
        given = {
            name
            for name in context.params
            if (source := context.get_parameter_source(name)) and source.name == "COMMANDLINE"
        }
        if given <= {"data", "seed", "json"}:
            show(local(data, seed), json)
            return
        options = isogloss.AskOptions(
            prompt=prompt,
            prompt_files=prompt_file or (),
            prompt_language=prompt_language,
            max_tokens=max_tokens,
            reasoning_effort=reasoning_effort,
            concurrency=concurrency,
            timeout=timeout,
        )
        found = isogloss.evaluate_llms(
            task,
            data=data if "data" in given or pairs is None else None,
            pairs=pairs,
            workspace=workspace,
            language=language,
            dialect=dialect,
            models=llm or (),
            answers=answers,
            options=options,
            select_prompt=select_prompt,
            ablations=ablations,
            limit=limit,
            output=output,
            seed=seed,
            tell=say,
        )
        show(found.tables, json)
        if output:
            say(f"The report is {output / 'report.html'}")
        if found.failed_calls:
            say(f"{counted(found.failed_calls, 'call')} failed. No score counts a failed call.")
            raise Exit(1)

    return run
