"""The items that an LLM is asked about, the options for asking, and its answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from isogloss.dictionary.llm.answers import read_label, read_word
from isogloss.formats import Label, Source, WordPair
from isogloss.runtime.options import CONCURRENCY, TIMEOUT


@dataclass(frozen=True, slots=True)
class Item:
    variant: str
    #: The lemma to judge the variant against. A prompt for translating never shows it, not even
    #: among its examples.
    lemma: str = ""
    #: The variant in use. Without one, the workspace's corpus may give it.
    context: str = ""

    @classmethod
    def of(cls, item: "Item | WordPair | str") -> "Item":
        if isinstance(item, str):
            return cls(item)
        return item if isinstance(item, Item) else cls(item.variant, item.lemma)


Askable = Item | WordPair | str


@dataclass(frozen=True, slots=True, kw_only=True)
class AskOptions:
    """How an LLM is asked about words: the prompt, the help in it, and the server.

    >>> options = isogloss.AskOptions(context=True)
    >>> [prompt] = workspace.asker("translate", "bar", None, options).prompts(["Zeidung"])
    >>> str(workspace.lookup("Zeidung")[0].contexts[0]) in prompt.text
    True
    """

    #: A name in the pool. None takes the first of `prompt_files`, or else of the pool.
    prompt: str | None = None
    prompt_files: Sequence[Source] = ()
    #: None takes English where the prompt has it.
    prompt_language: str | None = None
    context: bool = False
    #: How many of the workspace's gold pairs to show.
    examples: int = 0
    #: How many of the local model's best standard words to show.
    choices: int = 0
    #: None is 20, with room on top for a model that thinks.
    max_tokens: int | None = None
    #: Sent as it is, such as "none", "low" or "high". None leaves it to the server.
    reasoning_effort: str | None = None
    concurrency: int = CONCURRENCY
    timeout: float = TIMEOUT
    #: By default OPENAI_BASE_URL.
    base_url: str | None = None


@dataclass(frozen=True, slots=True)
class Asked:
    """An LLM's answer about one item, or the reason why there is none.

    >>> from isogloss.dictionary.llm import Asked
    >>> Asked("Yes, because both mean the same.").label.value
    'yes'
    """

    raw: str
    #: Why there is no answer, with the fix. An answer that is merely unreadable has none.
    failure: str | None = None
    #: The token limit ended an answer of several words.
    cut_off: bool = False
    cached: bool = False

    @property
    def label(self) -> Label | None:
        """The label that a lenient reading finds in the answer, or None."""
        return None if self.failure else read_label(self._whole, strict=False)

    @property
    def word(self) -> str | None:
        """The word that a lenient reading finds in the answer, or None."""
        return None if self.failure else read_word(self._whole, strict=False)

    @property
    def problem(self) -> str:
        """What to tell the user where the reading gives nothing."""
        shown = " ".join(self.raw.split())[:80]
        return (
            self.failure
            or f'The answer is {"cut off" if self.cut_off else "unreadable"}: "{shown}"'
        )

    @property
    def _whole(self) -> str:
        # The last word may be half of one, and the clause that it is in has not ended.
        return f"{self.raw}…" if self.cut_off else self.raw
