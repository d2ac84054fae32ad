"""The command `judge`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from isogloss.cli import cascade_options, flags, llm_options
from isogloss.cli.flags import open_workspace
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import CONCURRENCY, TIMEOUT, Judge

app = Typer()


@app.command()
def judge(
    pairs: Annotated[
        str | None, Argument(help="A table of pairs to judge in place of the mined candidates.")
    ] = None,
    folder: flags.MaybeFolder = None,
    dialect: flags.Dialect = None,
    method: Annotated[
        Judge | None,
        Option("--with", help="By default local; with --llm, llm; with --budget, cascade."),
    ] = None,
    output: flags.Output = None,
    force: flags.Force = False,
    language: flags.Language = None,
    like: flags.Like = None,
    standard_column: flags.StandardColumn = None,
    dialect_column: flags.DialectColumn = None,
    encoding: flags.Encoding = None,
    seed: flags.Seed = 0,
    llm: flags.Llm = None,
    budget: cascade_options.Budget = None,
    prompt: llm_options.PromptName = None,
    prompt_files: llm_options.PromptFiles = None,
    prompt_language: llm_options.PromptLanguage = None,
    context: llm_options.Context = False,
    examples: Annotated[int, Option(metavar="N", help="Labelled pairs in each prompt.")] = 0,
    choices: llm_options.Choices = 0,
    limit: Annotated[int | None, Option(metavar="N", help="Ask about the first N only.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the prompts; call nothing.")] = False,
    max_tokens: flags.MaxTokens = None,
    reasoning_effort: flags.ReasoningEffort = None,
    concurrency: Annotated[int, Option(metavar="N", help="Calls at a time.")] = CONCURRENCY,
    timeout: Annotated[float, Option(metavar="S", help="Seconds for one call.")] = TIMEOUT,
) -> None:
    """Label pairs as yes, inflected or no, with a confidence.

    The mined candidates' labels go into the workspace; -o also writes them out. A table's rows
    are written out in the same order, and are not stored.
    """
    if pairs is not None and Path(pairs).is_dir():
        raise IsoglossError("This is a folder.", "Put -w before a workspace.", file=pairs)
    if pairs is None and (folder is None or like is not None):
        raise IsoglossError(
            "Without a table of pairs, judge takes the mined candidates and their dialect's model.",
            "Name a workspace with -w and give --like to mine, or name a table.",
        )
    if budget is not None:
        method = method or Judge.CASCADE
        llm_options.refuse_unused({"--budget": method is not Judge.CASCADE}, "--with cascade")
        llm_options.refuse_unused({"--limit": limit is not None}, "--with llm")
    elif method is Judge.CASCADE:
        raise IsoglossError("A cascade needs a number of calls.", "Add --budget N.")
    method = method or (Judge.LOCAL if llm is None else Judge.LLM)
    prompted = method in {Judge.LLM, Judge.CASCADE}
    if not prompted:
        given = llm_options.prompt_flags(prompt, prompt_files, prompt_language, context, choices)
        given |= {"--llm": llm, "--examples": examples, "--limit": limit, "--dry-run": dry_run}
        given |= {"--reasoning-effort": reasoning_effort}
        llm_options.refuse_unused(given, "--with llm")
    elif llm is None and not dry_run:
        raise IsoglossError(f"The judge {method} needs a model.", "Add --llm MODEL or --dry-run.")
    flags.guard(output, folder, pairs, *(prompt_files or ()), force=force)
    with open_workspace(folder, language, like, dialect) as workspace:
        if prompted:
            from isogloss.dictionary.llm import AskOptions

            options = AskOptions(
                prompt=prompt,
                prompt_files=prompt_files or (),
                prompt_language=prompt_language,
                context=context,
                examples=examples,
                choices=choices,
                max_tokens=max_tokens,
                reasoning_effort=reasoning_effort,
                concurrency=concurrency,
                timeout=timeout,
            )
            judging = workspace.llm_judging(
                dialect,
                llm_options.model_to_use(llm, dry_run),
                options,
                file=pairs,
                target=output,
                force=force,
                limit=limit,
                like=like,
                standard_column=standard_column,
                dialect_column=dialect_column,
                encoding=encoding,
            )
            if budget is None:
                complete = llm_options.run_judging(judging, dry_run=dry_run)
            else:
                cascade = workspace.judging_cascade(judging, dialect, budget, like=like)
                complete = cascade_options.run_judging(cascade, dry_run=dry_run)
            if pairs is None and output is not None and not dry_run:
                workspace.export_candidates(dialect, output, judged=True, force=force)
            raise Exit(0 if complete else 1)
        if pairs is None:
            counts = workspace.judge(dialect, method=method, seed=seed)
            if output is not None:
                workspace.export_candidates(dialect, output, judged=True, force=force)
        else:
            counts = workspace.judge_file(
                pairs,
                output,
                dialect,
                method=method,
                like=like,
                standard_column=standard_column,
                dialect_column=dialect_column,
                encoding=encoding,
                seed=seed,
                force=force,
            )
    llm_options.say_judged(counts)
