"""A cascade: the local model answers every item, and an LLM votes on the least sure ones.

A budget says how many calls may be made. The items are chosen before the first call, so a dry run
can show exactly what would be sent. Where a call fails or its answer cannot be read, the local
answer stands.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from isogloss.dictionary.judge.local_judge import TrainingPair
from isogloss.dictionary.llm import Asked, Asker, Item
from isogloss.dictionary.llm.cascade_candidates import widened_shares, word_shares
from isogloss.dictionary.llm.cascade_policy import (
    VOTE,
    Shares,
    least_sure,
    matching,
    shares_by_label,
    with_vote,
)
from isogloss.dictionary.llm.judge import LlmJudging
from isogloss.formats import Label, WordPair
from isogloss.runtime.options import Judge, within
from isogloss.translate import Translator
from isogloss.translate.context_reader import ContextReader


@dataclass(frozen=True, slots=True)
class Decision:
    #: The standard word, or the label.
    text: str
    #: "local", or "local+MODEL" where the LLM's answer is the result.
    decided_by: str
    #: None for a line that the local model did not have to guess.
    confidence: float | None
    #: What the local model alone gives.
    local: str
    #: None where the LLM was not asked.
    asked: Asked | None = None
    #: The reading of its answer; None also where that is unreadable or the call failed.
    answer: str | None = None

    def applied_to(self, pair: WordPair) -> WordPair:
        return replace(
            pair,
            label=Label(self.text),
            confidence=self.confidence,
            judged_by="model",
            judge=self.decided_by,
            model=self.decided_by,
        )


class Cascade:
    """A cascade that is ready to `run`. Until then, `asker` can show the prompts for `items`."""

    def __init__(
        self,
        asker: Asker,
        items: Sequence[Item],
        shares: Sequence[Shares],
        budget: int,
        decide: Callable[[dict[int, Asked], str], list[Decision]],
    ) -> None:
        within("--budget", budget, 0)
        self.asker, self._decide = asker, decide
        self._places = least_sure(items, shares, budget)
        #: The least sure items, which are the ones that the LLM is asked about.
        self.items = [items[at] for at in self._places]

    def run(self) -> list[Decision]:
        """Ask the LLM, and return one decision for each word or pair."""
        answers = dict(zip(self._places, self.asker.ask(self.items), strict=True))
        model = self.asker.client.model if self.asker.client else ""
        return self._decide(answers, f"{Judge.LOCAL}+{model}")


def of_words(asker: Asker, words: Sequence[str], translator: Translator, budget: int) -> Cascade:
    local = translator.translate_words(words)
    shares = [word_shares(own) for own in local]

    def decide(asked: dict[int, Asked], name: str) -> list[Decision]:
        proposed = [[own.word] for own in asked.values()]
        candidates = widened_shares(translator.dialect, [local[at] for at in asked], proposed)
        decisions = [_local(own.text, share) for own, share in zip(local, shares, strict=True)]
        for (at, own), [widened] in zip(asked.items(), candidates, strict=True):
            line = local[at].text
            before = replace(decisions[at], asked=own, answer=own.word)
            voted = _voted(before, widened, name)
            # The line keeps the spaces around its word.
            decisions[at] = replace(voted, text=line.replace(line.strip(), voted.text))
        return decisions

    return Cascade(asker, [Item(word.strip()) for word in words], shares, budget, decide)


def of_pairs(
    judging: LlmJudging, reader: ContextReader, labelled: Sequence[TrainingPair], budget: int
) -> Cascade:
    shares = shares_by_label(judging.pairs, reader, labelled)

    def decide(asked: dict[int, Asked], name: str) -> list[Decision]:
        decisions = [_local(max(own, key=own.__getitem__), own) for own in shares]
        for at, own in asked.items():
            before = replace(decisions[at], asked=own, answer=own.label)
            decisions[at] = _voted(before, shares[at], name)
        judging.keep([own.applied_to(p) for own, p in zip(decisions, judging.pairs, strict=True)])
        return decisions

    return Cascade(judging.asker, judging.items, shares, budget, decide)


def _local(text: str, shares: Shares) -> Decision:
    return Decision(text, Judge.LOCAL, round(max(shares.values()), 3) if shares else None, text)


def _voted(local: Decision, shares: Shares, joint: str) -> Decision:
    text, share = next(iter(with_vote(shares, local.answer, VOTE).items()))
    name = joint if text == matching(shares, local.answer) else local.decided_by
    return replace(local, text=text, decided_by=name, confidence=round(share, 3))
