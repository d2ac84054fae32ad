"""What goes to a model, and what comes back."""

from dataclasses import dataclass
from enum import StrEnum

from isogloss.llm.answer_text import lenient


@dataclass(frozen=True, slots=True)
class Prompt:
    """The messages and settings of one call.

    >>> print(Prompt("I hob koa Zeit", system="Translate into German.").text)
    Translate into German.
    <BLANKLINE>
    I hob koa Zeit
    """

    user: str
    system: str = ""
    #: The longest answer, thinking included.
    max_tokens: int = 512
    temperature: float = 0.0
    #: One word is wanted, so several words that reach the limit are a final answer, if a bad one.
    may_ramble: bool = False
    #: The limit is for the answer alone, so a model that thinks first gets room for that on top.
    may_think: bool = False

    @property
    def size(self) -> int:
        """The length of both messages, in characters."""
        return len(self.system) + len(self.user)

    @property
    def text(self) -> str:
        """Both messages, for showing."""
        return f"{self.system}\n\n{self.user}" if self.system else self.user


class Stop(StrEnum):
    FINISHED = "finished"
    #: The token limit ended the answer.
    CUT_OFF = "cut off"
    #: The model or the server's content filter declined.
    REFUSED = "refused"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Answer:
    """What a model wrote, and why it stopped.

    >>> Answer('<think>It is a newspaper.</think>"Zeitung".').text
    'Zeitung'
    """

    #: What the model wrote, even where it was cut off.
    raw: str
    stop: Stop = Stop.FINISHED
    #: The cause and the fix, unless the answer is final.
    error: str | None = None
    #: None where the server reports no count.
    prompt_tokens: int | None = None
    answer_tokens: int | None = None
    #: No call was made: the answer is from the cache, or from an equal prompt of the same batch.
    cached: bool = False
    #: The reply showed that the model thinks before it answers. The cache does not keep this.
    thought: bool = False

    @property
    def text(self) -> str:
        """The lenient reading, for labels and single words. Empty where there is an error."""
        return "" if self.error else lenient(self.raw)


@dataclass(frozen=True, slots=True)
class Usage:
    """The calls and tokens that a client has spent.

    >>> Usage().plus(Answer("Zeitung", prompt_tokens=12, answer_tokens=2))
    Usage(calls=1, cached=0, failed=0, prompt_tokens=12, answer_tokens=2)
    """

    #: Prompts sent, each counted once however often it was tried.
    calls: int = 0
    cached: int = 0
    #: Calls that ended with an error.
    failed: int = 0
    #: Only calls count here, since cached answers cost nothing.
    prompt_tokens: int = 0
    answer_tokens: int = 0

    def plus(self, answer: Answer) -> "Usage":
        paid = not answer.cached
        return Usage(
            self.calls + paid,
            self.cached + answer.cached,
            self.failed + bool(answer.error),
            self.prompt_tokens + paid * (answer.prompt_tokens or 0),
            self.answer_tokens + paid * (answer.answer_tokens or 0),
        )
