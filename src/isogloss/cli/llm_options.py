"""The options and reports with which `judge` and `translate --words` ask an LLM."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, Annotated, TextIO

from typer import Option

from isogloss.cli.terminal import say, to_json
from isogloss.runtime.errors import IsoglossError, counted

if TYPE_CHECKING:
    from isogloss.dictionary.llm import Askable, Asked, Asker
    from isogloss.dictionary.llm.judge import LlmJudging
    from isogloss.formats import Label

PromptName = Annotated[str | None, Option(metavar="NAME", help="The LLM's prompt, from the pool.")]
PromptFiles = Annotated[
    list[str] | None, Option("--prompt-file", metavar="FILE", help="Prompts of your own, in TOML.")
]
PromptLanguage = Annotated[
    str | None, Option(metavar="CODE", help='The language of the prompt: "en" or "de".')
]
Context = Annotated[bool, Option("--context", help="Show the LLM the dialect word in use.")]
Choices = Annotated[int, Option(metavar="N", help="Show the LLM the local model's best guesses.")]

#: Gives the input's lines to a function in batches, and writes the line that it yields for each.
Run = Callable[[Callable[[list[str]], Iterator[str]]], None]

_MOST_LISTED = 10


def prompt_flags(*values: object) -> dict[str, object]:
    names = ("--prompt", "--prompt-file", "--prompt-language", "--context", "--choices")
    return dict(zip(names, values, strict=True))


def model_to_use(model: str | None, dry_run: bool) -> str | None:
    """A dry run needs no server, but with one set it can leave cached answers out of its count."""
    has_server = os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_KEY")
    return None if dry_run and not has_server else model


def refuse_unused(given: dict[str, object], needed: str) -> None:
    """Refuse a flag that would do nothing, since it is most likely a mistake."""
    if unused := [flag for flag, value in given.items() if value]:
        raise IsoglossError(f"{unused[0]} has no effect here.", f"It needs {needed}.")


def warn_of_unused(given: dict[str, object], needed: str) -> None:
    """Warn of flags that do nothing here, but that a script may give to every method alike."""
    if unused := [flag for flag, value in given.items() if value]:
        say(f"Warning: {', '.join(unused)} would take effect only with {needed}.")


def show_prompts(
    asker: "Asker", batches: Iterable[Sequence["Askable"]], stream: TextIO, json: bool
) -> None:
    number, needed, bound = 0, 0, ""
    for items in batches:
        # An item that comes again in a later batch is counted again.
        bound = "at most " * bool(number)
        for prompt in asker.prompts(items):
            number += 1
            plain = f"--- prompt {number}, {counted(prompt.size, 'character')}\n{prompt.text}"
            stream.write(f"{to_json(prompt) if json else plain}\n")
        stream.flush()
        needed += asker.calls_needed(items)
    calls = bound + counted(needed, "call")
    say(f"{counted(number, 'prompt')}, {calls} to make. Nothing was sent.")


def say_judged(counts: Mapping["Label", int]) -> None:
    shares = ", ".join(f"{number:,} {label}" for label, number in counts.items())
    say(f"Judged {counted(sum(counts.values()), 'pair')}: {shares}.")


def run_judging(judging: "LlmJudging", *, dry_run: bool) -> bool:
    """Run an LLM judge and report on it. Return whether every pair got a label."""
    from isogloss.formats import open_output

    if dry_run:
        with open_output(None) as stream:
            show_prompts(judging.asker, [judging.items], stream, json=False)
        return True
    announce(judging.asker, judging.items, "pair")
    judged = judging.run()
    say_judged(judged.counts)
    missing = [(f"{pair.lemma}, {pair.variant}", answer) for pair, answer in judged.unlabelled]
    report(judging.asker, missing, "pair", "no label")
    return not missing


def words_to_ask(kept: Sequence[str]) -> Callable[[Sequence[str]], list[str]]:
    """Make a filter that drops kept lines and lines without a word, which need no call."""
    from isogloss.text import words
    from isogloss.translate.phrases import Phrases

    keep = Phrases(kept)
    return lambda lines: [line.strip() for line in lines if words(line) and line not in keep]


def translate_words(
    asker: "Asker", run: Run, kept: Sequence[str], *, json: bool, explain: bool
) -> bool:
    """Translate words with an LLM and report on it. Return whether each got a translation."""
    asked, numbers = words_to_ask(kept), count(1)
    missing: list[tuple[str, Asked]] = []

    def translated(lines: list[str]) -> Iterator[str]:
        own = asked(lines)
        announce(asker, own, "word")
        answers = dict(zip(own, asker.ask(own), strict=True))
        for line in lines:
            number, answer = next(numbers), answers.get(line.strip())
            text, error = line if answer is None else answer.word or "", None
            if answer and not text:
                error = answer.problem
                missing.append((f"line {number}", answer))
            raw = answer and answer.raw
            record = {"source": line, "text": text, "raw": raw, "error": error}
            yield to_json(record) if json else text
            if explain and answer:
                for shown in (*asker.prompts([line.strip()])[0].text.splitlines(), f"> {raw}"):
                    say(f"  {shown}".rstrip())

    run(translated)
    return not report(asker, missing, "line", "no translation")


def announce(asker: "Asker", items: Sequence["Askable"], noun: str) -> None:
    calls = counted(asker.calls_needed(items), "call")
    say(f'{counted(len(items), noun)}, {calls} to make, with the prompt "{asker.template.name}".')


def report(
    asker: "Asker",
    missing: Iterable[tuple[str, "Asked"]],
    noun: str,
    lack: str,
    *,
    unreadable_is_error: bool = True,
) -> int:
    """Name the first few items that got no answer, and return how many there are."""
    counts: Counter[bool] = Counter()
    listed: dict[bool, list[str]] = {True: [], False: []}
    for place, answer in missing:
        counts[failed := bool(answer.failure)] += 1
        if counts[failed] <= _MOST_LISTED:
            level = "Error" if failed or unreadable_is_error else "Warning"
            listed[failed].append(f"{level}: {place}: {answer.problem}")
    if usage := asker.client and asker.client.usage:
        say(f"{usage.prompt_tokens:,} prompt and {usage.answer_tokens:,} answer tokens.")
    for failed, cause, fix in (
        (True, "the call failed", "Run it again to retry only those."),
        (False, "the answer is unreadable", "Try another --prompt, or more --max-tokens."),
    ):
        for line in listed[failed]:
            say(line)
        if counts[failed]:
            say(f"{counted(counts[failed], noun)} got {lack}, since {cause}. {fix}")
    return counts.total()
