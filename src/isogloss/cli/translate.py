"""The command `translate`."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Annotated, TextIO

from typer import Argument, Exit, Option, Typer
from typer.models import OptionInfo

from isogloss.cli import cascade_options, flags, llm_options, translator_options
from isogloss.cli.flags import open_workspace
from isogloss.cli.terminal import say, to_json
from isogloss.runtime.errors import IsoglossError, counted
from isogloss.runtime.options import CONCURRENCY, EXAMPLES, MAX_PROMPT, TIMEOUT, Method, Preset

if TYPE_CHECKING:
    from isogloss.dictionary.llm import Askable
    from isogloss.dictionary.llm.cascade import Cascade
    from isogloss.retrieval import Example
    from isogloss.translate import Translation
    from isogloss.translate.rag import LlmTranslator

app = Typer()

_BATCH_LINES, _LLM_BATCH_LINES, _ASKED_WORDS = 500, 100, 5000


def _switch(name: str, help: str) -> OptionInfo:
    option: OptionInfo = Option(name, help=help)
    return option


@dataclass(frozen=True, slots=True)
class _Files:
    """Where the lines come from and go to: a plain text, or a column of a table."""

    file: str
    output: str | None
    column: str | None
    new_column: str
    encoding: str | None
    #: Whether notes on standard error follow single lines.
    flush_each: bool

    def run(self, size: int | None, function: Callable[[list[str]], Iterator[str]]) -> None:
        from isogloss.formats import open_output
        from isogloss.translate.columns import translate_column

        if self.column is not None:
            names = self.column, self.new_column
            # The command has guarded its output.
            translate_column(
                self.file,
                self.output,
                *names,
                function,
                batch=size,
                encoding=self.encoding,
                force=True,
            )
            return
        with open_output(self.output) as stream:
            for lines in self.batches(size):
                for line in function(lines):
                    stream.write(f"{line}\n")
                    if self.flush_each:
                        stream.flush()
                stream.flush()

    def batches(self, size: int | None) -> Iterable[list[str]]:
        """The input in batches of `size` lines, or with None in one batch."""
        from isogloss.formats.columns import plain_batches
        from isogloss.formats.streams import held_lines

        if self.column is None:
            own = plain_batches(self.file, size or _BATCH_LINES, encoding=self.encoding)
            return own if size else [held_lines(chain.from_iterable(own), self.file)]
        seen: list[list[str]] = []

        def note(lines: list[str]) -> Iterator[str]:
            seen.append(lines)
            return iter(lines)

        replace(self, output=os.devnull).run(size, note)
        return seen


@app.command()
def translate(
    source: Annotated[
        str, Option("--from", metavar="NAME", help="The standard's code, or a dialect.")
    ],
    target: Annotated[str, Option("--to", metavar="NAME", help="The other of the two.")],
    file: Annotated[str, Argument(help="Plain text or a table; by default standard input.")] = "-",
    folder: flags.MaybeFolder = None,
    column: Annotated[
        str | None, Option(metavar="NAME", help="Translate this column of a table into a new one.")
    ] = None,
    words: Annotated[bool, _switch("--words", "Each line is one word.")] = False,
    keep: translator_options.Keep = None,
    style: Annotated[
        str | None, Option(metavar="FILE", help="Text in the dialect. Its spellings are preferred.")
    ] = None,
    explain: Annotated[
        bool, _switch("--explain", "Show alternatives, or examples and prompts, on standard error.")
    ] = False,
    like: flags.Like = None,
    output: flags.Output = None,
    force: flags.Force = False,
    encoding: flags.Encoding = None,
    json: Annotated[bool, _switch("--json", "One JSON object a line, with all details.")] = False,
    method: Annotated[
        Method | None, Option(help="By default local; with --llm, the best that the data allows.")
    ] = None,
    llm: flags.Llm = None,
    budget: cascade_options.Budget = None,
    examples: Annotated[
        int | None,
        Option(metavar="N", help=f"Examples in each prompt: {EXAMPLES}, or none for --words."),
    ] = None,
    preset: Annotated[Preset, Option(help="paper: the published method.")] = Preset.ISOGLOSS,
    no_coverage: Annotated[bool, _switch("--no-coverage", "Take the nearest examples.")] = False,
    no_draft: Annotated[bool, _switch("--no-draft", "Show the LLM no local draft.")] = False,
    no_glossary: Annotated[bool, _switch("--no-glossary", "Show the LLM no glossary.")] = False,
    deep_search: Annotated[bool, _switch("--deep-search", "Search word by word too.")] = False,
    embedder: flags.Embedder = None,
    dry_run: Annotated[bool, _switch("--dry-run", "Print the prompts; call nothing.")] = False,
    max_prompt: Annotated[
        int, Option(metavar="N", help="Most characters in a prompt.")
    ] = MAX_PROMPT,
    prompt: llm_options.PromptName = None,
    prompt_files: llm_options.PromptFiles = None,
    prompt_language: llm_options.PromptLanguage = None,
    context: llm_options.Context = False,
    choices: llm_options.Choices = 0,
    max_tokens: flags.MaxTokens = None,
    reasoning_effort: flags.ReasoningEffort = None,
    concurrency: Annotated[int, Option(metavar="N", help="Calls at a time.")] = CONCURRENCY,
    timeout: Annotated[float, Option(metavar="S", help="Seconds for one call.")] = TIMEOUT,
) -> None:
    """Translate between a standard language and a dialect.

    One line is written for each line that is read; with --column, the table with one more column.
    No text leaves the machine without --llm.
    """
    from isogloss.dictionary.llm import AskOptions
    from isogloss.formats import open_output, read_corpus
    from isogloss.workspace import LlmOptions

    prompted = llm is not None or dry_run or method not in {None, Method.LOCAL}
    if prompted and llm is None and not dry_run:
        raise IsoglossError(f"The method {method} needs an LLM.", "Add --llm MODEL or --dry-run.")
    flags.check_text_file(file, keep=keep, style=style)
    if column is not None and not dry_run:
        llm_options.refuse_unused({"--json": json}, "plain text, not --column")
    flags.guard(output, folder, file, keep, style, *(prompt_files or ()), force=force)
    kept = translator_options.kept(keep)
    sample = () if style is None else read_corpus(style)
    files = _Files(file, output, column, f"{column}_{target}", encoding, explain or prompted)
    with open_workspace(folder, None, like, source, target) as workspace:
        by_word = words and prompted and method is None and workspace.is_standard(target)
        if by_word or not prompted:
            unused: dict[str, object] = {
                "--examples": not prompted and examples is not None,
                "--max-tokens": not prompted and max_tokens is not None,
                "--reasoning-effort": not prompted and reasoning_effort,
                "--preset": preset is not Preset.ISOGLOSS,
                "--no-coverage": no_coverage,
                "--no-draft": no_draft,
                "--no-glossary": no_glossary,
                "--deep-search": deep_search,
                "--embedder": embedder,
                "--max-prompt": max_prompt != MAX_PROMPT,
            }
            llm_options.warn_of_unused(unused, "a --method" if by_word else "--llm")
        if by_word and not workspace.is_standard(source):
            how = AskOptions(
                prompt=prompt,
                prompt_files=prompt_files or (),
                prompt_language=prompt_language,
                context=context,
                examples=examples or 0,
                choices=choices,
                max_tokens=max_tokens,
                reasoning_effort=reasoning_effort,
                concurrency=concurrency,
                timeout=timeout,
            )
            model = llm_options.model_to_use(llm, dry_run)

            def cascade_of(lines: list[str]) -> "Cascade":
                return workspace.word_cascade(
                    lines, source, model, budget or 0, how, keep=kept, like=like
                )

            if dry_run:
                items: Iterable[Sequence[Askable]]
                if budget is None:
                    asker = workspace.asker("translate", source, model, how, like=like)
                    items = map(llm_options.words_to_ask(kept), files.batches(_ASKED_WORDS))
                else:
                    cascade = cascade_of([*chain.from_iterable(files.batches(None))])
                    asker, items = cascade.asker, [cascade.items]
                with open_output(output) as stream:
                    llm_options.show_prompts(asker, items, stream, json)
                return
            if budget is None:
                asker = workspace.asker("translate", source, model, how, like=like)
                run = partial(files.run, _ASKED_WORDS)
                complete = llm_options.translate_words(asker, run, kept, json=json, explain=explain)
            else:
                run = partial(files.run, None)
                complete = cascade_options.translate_words(
                    cascade_of, run, json=json, explain=explain
                )
            raise Exit(0 if complete else 1)
        llm_options.refuse_unused(
            llm_options.prompt_flags(prompt, prompt_files, prompt_language, context, choices)
            | {"--budget": budget is not None},
            "--words and --llm, from a dialect to the standard and with no --method",
        )
        if not prompted:
            local = workspace.translator(source, target, keep=kept, like=like, style=sample)

            def translated(lines: list[str]) -> Iterator[str]:
                for done in local.translate_words(lines) if words else local.translate_many(lines):
                    yield from _line(done, json, _choices(done) if explain else ())

            files.run(_BATCH_LINES, translated)
            return
        options = LlmOptions(
            method=method,
            examples=EXAMPLES if examples is None else examples,
            preset=preset,
            coverage=not no_coverage,
            draft=not no_draft,
            glossary=not no_glossary,
            deep_search=deep_search,
            embedder=embedder,
            max_prompt=max_prompt,
            max_tokens=max_tokens,
            reasoning_effort=reasoning_effort,
            concurrency=concurrency,
            timeout=timeout,
        )
        translator = workspace.llm_translator(
            source, target, None if dry_run else llm, options, keep=kept, like=like, style=sample
        )
        if translator.retriever:
            say(f"Examples: {translator.retriever.description}.")
        if dry_run:
            with open_output(output) as stream:
                _show_prompts(translator, files.batches(_LLM_BATCH_LINES), stream, json)
            return
        failed = _ask(translator, files, json, explain)
    if failed:
        say(f"{counted(failed, 'line')} failed and left empty. Run it again to retry only those.")
        raise Exit(1)


def _ask(translator: "LlmTranslator", files: _Files, json: bool, explain: bool) -> int:
    number = failed = 0

    def translated(lines: list[str]) -> Iterator[str]:
        nonlocal number, failed
        for done in translator.translate_many(lines):
            number, failed = number + 1, failed + bool(done.error)
            notes = [f"Warning: line {number}: {warning}" for warning in done.warnings]
            notes += [f"Error: line {number}: {done.error}"] * bool(done.error)
            if explain and done.prompt:
                notes += [*map(_example, done.examples), "  Prompt:"]
                notes += [f"    {line}".rstrip() for line in done.prompt.text.splitlines()]
            yield from _line(done, json, notes)

    files.run(_LLM_BATCH_LINES, translated)
    if usage := translator.client and translator.client.usage:
        say(
            f"{counted(usage.calls, 'call')}, {usage.cached:,} from the cache; "
            f"{usage.prompt_tokens:,} prompt and {usage.answer_tokens:,} answer tokens."
        )
    return failed


def _show_prompts(
    translator: "LlmTranslator", batches: Iterable[list[str]], stream: TextIO, json: bool
) -> None:
    prompts = size = 0
    requests = (request for lines in batches for request in translator.prompts(lines))
    for number, request in enumerate(requests, 1):
        prompts, size = prompts + bool(request.prompt), size + request.size
        text = request.prompt.text if request.prompt else request.error or "(no words, no call)"
        plain = f"--- line {number}, {counted(request.size, 'character')}\n{text}"
        stream.write(f"{to_json(request) if json else plain}\n")
    stream.flush()
    say(f"{counted(prompts, 'prompt')}, {counted(size, 'character')}. Nothing was sent.")


def _line(translation: "Translation", json: bool, notes: Sequence[str]) -> Iterator[str]:
    """Yields the line to write, and then shows its notes."""
    yield to_json(translation) if json else translation.text
    for note in notes:
        say(note)


def _choices(translation: "Translation") -> list[str]:
    return [
        f"  {choice.source} -> {choice.text} ({choice.reason})  "
        + ", ".join(f"{own.text} {own.probability:.2f}" for own in choice.alternatives)
        for choice in translation.choices
    ]


def _example(example: "Example") -> str:
    parts = ", ".join(f"{name} {value:.2f}" for name, value in example.parts.items())
    sides = " = ".join(filter(None, (example.standard, example.dialect)))
    return f"  {example.score:.2f} ({parts})  {sides}"
