"""Running a cascade for `judge` and `translate --words`, as --budget asks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from isogloss.cli import llm_options
from isogloss.cli.terminal import say, to_json
from isogloss.runtime.errors import counted
from isogloss.runtime.options import Judge

if TYPE_CHECKING:
    from isogloss.dictionary.llm.cascade import Cascade, Decision

Budget = Annotated[
    int | None,
    Option(min=0, metavar="N", help="Ask the LLM only about the N items that are least sure."),
]


def run_judging(cascade: "Cascade", *, dry_run: bool) -> bool:
    """Run a cascade on pairs and report on it. Return whether every call succeeded."""
    from isogloss.formats import Label, open_output

    if dry_run:
        with open_output(None) as stream:
            llm_options.show_prompts(cascade.asker, [cascade.items], stream, json=False)
        return True
    llm_options.announce(cascade.asker, cascade.items, "unsure pair")
    decisions = cascade.run()
    counts = Counter(own.text for own in decisions)
    llm_options.say_judged({label: counts[label] for label in Label})
    places = [f"{item.lemma}, {item.variant}" for item in cascade.items]
    return _report(cascade, decisions, places, "pair")


def translate_words(
    cascade_of: Callable[[list[str]], "Cascade"], run: llm_options.Run, *, json: bool, explain: bool
) -> bool:
    """Run a cascade on words and report on it. Return whether every call succeeded.

    `run` must give all lines at once, since the least sure are chosen among all of them.
    """
    complete = True

    def translated(lines: list[str]) -> Iterator[str]:
        nonlocal complete
        cascade = cascade_of(lines)
        llm_options.announce(cascade.asker, cascade.items, "unsure word")
        decisions = cascade.run()
        for line, own in zip(lines, decisions, strict=True):
            record = {
                "source": line,
                "text": own.text,
                "decided_by": own.decided_by,
                "confidence": own.confidence,
                "local": own.local,
                "raw": own.asked and own.asked.raw,
                "error": own.asked.problem if own.asked and own.answer is None else None,
            }
            yield to_json(record) if json else own.text
            if explain and line.strip():
                votes = f"  local {own.local}, LLM {own.answer or '?'}" if own.asked else ""
                say(f"  {line} -> {own.text} ({own.decided_by}){votes}")
        places = [f"line {number}" for number, own in enumerate(decisions, 1) if own.asked]
        complete = _report(cascade, decisions, places, "line")

    run(translated)
    return complete


def _report(
    cascade: "Cascade", decisions: Sequence["Decision"], places: Sequence[str], noun: str
) -> bool:
    asked = [own for own in decisions if own.asked]
    changed = sum(own.text != own.local for own in asked)
    agreed = sum(own.decided_by != Judge.LOCAL for own in asked) - changed
    missing = [
        (place, own.asked)
        for place, own in zip(places, asked, strict=True)
        if own.asked and own.answer is None
    ]
    say(
        f"Of {counted(len(asked), noun)} sent, the LLM changed {changed:,}, agreed on {agreed:,} "
        f"and was outvoted on {len(asked) - changed - agreed - len(missing):,}."
    )
    llm_options.report(
        cascade.asker, missing, noun, "the local answer alone", unreadable_is_error=False
    )
    return not any(answer.failure for _, answer in missing)
