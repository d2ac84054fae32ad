"""Asking one LLM to judge pairs, or to give the standard forms of dialect words.

Each item gets a prompt of its own, made from a template. The options can put help before the
question: labelled pairs that are spelt like the item, a sentence of the corpus, and the local
model's best guesses. Prompts are written apart from sending them, so that a user can read them and
count the calls before paying for any.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from isogloss.dictionary.llm.examples import Examples
from isogloss.dictionary.llm.items import Askable, Asked, AskOptions, Item
from isogloss.dictionary.llm.pools import find_template
from isogloss.dictionary.llm.wording import parts
from isogloss.formats import Label, WordPair
from isogloss.languages.names import english_name
from isogloss.llm import Client, Prompt, Stop
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import WORD_TOKENS, Task, within
from isogloss.store import Database, corpora, labels
from isogloss.translate import Translator
from isogloss.translate.rag.options import connect

_LONGEST_CONTEXT = 300
#: Beyond this many prompts, those of earlier calls are forgotten.
REMEMBERED_PROMPTS = 10_000

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Knowledge:
    """What a prompt may draw on. Each part is called only where an option asks for it."""

    gold: Callable[[], Sequence[WordPair]]
    context: Callable[[str], str]
    #: The standard words for each dialect word, best first.
    guesses: Callable[[Sequence[str]], Sequence[Sequence[str]]]


class Asker:
    """Asks one model about words. Without a client, it can only show prompts and count calls."""

    def __init__(
        self,
        task: Task,
        client: Client | None,
        options: AskOptions,
        knowledge: Knowledge,
        *,
        language: str,
        dialect: str,
    ) -> None:
        within("--examples", options.examples, 0)
        within("--choices", options.choices, 0)
        if options.max_tokens is not None:
            within("--max-tokens", options.max_tokens, 1)
        self.client = client
        self.template = find_template(
            task, options.prompt, options.prompt_language, options.prompt_files
        )
        self._task, self._options, self._knowledge = task, options, knowledge
        headings, own_names = parts()["headings"], parts()["names"].get(self.template.language, {})
        self._headings: dict[str, str] = headings.get(self.template.language, headings["en"])
        names = {
            "language": english_name("languages", language),
            "dialect": english_name("dialects", dialect),
        }
        self._names = {key: own_names.get(name, name) for key, name in names.items()}
        gold = knowledge.gold() if options.examples else ()
        gold = [pair for pair in gold if task is Task.JUDGE or pair.label is Label.YES]
        if options.examples and not gold:
            _log.warning('The prompts have no examples: add some with "add words" or "add labels".')
        self._examples = Examples(gold)
        self._written: dict[Item, Prompt] = {}

    def prompts(self, items: Sequence[Askable]) -> list[Prompt]:
        """Return what would be sent for each item. No LLM is called.

        >>> "Voda" in workspace.asker("translate", "bar", None).prompts(["Voda"])[0].text
        True
        """
        asked = [Item.of(item) for item in items]
        if self._task is Task.JUDGE and not all(item.lemma for item in asked):
            raise IsoglossError("A word to judge has no lemma.", "Give pairs, not single words.")
        new = [item for item in dict.fromkeys(asked) if item not in self._written]
        if new and len(self._written) >= REMEMBERED_PROMPTS:
            self._written = {item: self._written[item] for item in asked if item in self._written}
        variants = list(dict.fromkeys(item.variant for item in new if self._options.choices))
        guesses = (
            dict(zip(variants, self._knowledge.guesses(variants), strict=True)) if variants else {}
        )
        contexts = [self._context(item) for item in new]
        if self._options.context and (bare := contexts.count("")):
            _log.warning("%d of %d words have no context, and are asked without.", bare, len(new))
        limit = self._options.max_tokens
        for item, context in zip(new, contexts, strict=True):
            text = self._write(item, context, guesses.get(item.variant, ()))
            self._written[item] = Prompt(
                text, max_tokens=limit or WORD_TOKENS, may_ramble=True, may_think=limit is None
            )
        return [self._written[item] for item in asked]

    def calls_needed(self, items: Sequence[Askable]) -> int:
        """How many calls `ask` would make. Without a client, nothing counts as cached.

        >>> workspace.asker("translate", "bar", None).calls_needed(["Voda", "Voda"])
        1
        """
        prompts = self.prompts(items)
        return self.client.calls_needed(prompts) if self.client else len(set(prompts))

    def ask(self, items: Sequence[Askable]) -> list[Asked]:
        """Return one answer for each item, in order."""
        if self.client is None:
            raise IsoglossError("No LLM is named.", "Name one with --llm, or use --dry-run.")
        return [
            Asked(answer.raw, answer.error, answer.stop is Stop.CUT_OFF, answer.cached)
            for answer in self.client.complete(self.prompts(items))
        ]

    def _context(self, item: Item) -> str:
        if not self._options.context:
            return ""
        text = _line(item.context or self._knowledge.context(item.variant))
        start = text.find(item.variant) - _LONGEST_CONTEXT // 2
        return text[max(0, min(start, len(text) - _LONGEST_CONTEXT)) :][:_LONGEST_CONTEXT]

    def _write(self, item: Item, context: str, guesses: Sequence[str]) -> str:
        """The help comes first, so that the prompt still ends with its own instruction."""
        headings, sections = self._headings, []
        if self._options.examples and (
            shown := self._examples.nearest(item, self._options.examples)
        ):
            line = headings["pair" if self._task is Task.JUDGE else "word"]
            lines = [self._fill(line, pair, label=str(pair.label)) for pair in shown]
            sections.append("\n".join([headings["examples"], *lines]))
        if context:
            sections.append(self._fill(headings["context"], item, context=context))
        if guesses:
            choices = ", ".join(guesses[: self._options.choices])
            sections.append(self._fill(headings["choices"], item, choices=choices))
        return "\n\n".join([*sections, self._fill(self.template.text, item)])

    def _fill(self, text: str, pair: Item | WordPair, **more: str) -> str:
        words = {"variant": _line(pair.variant), "lemma": _line(pair.lemma)}
        return text.format(**words, **self._names, **more)


def _line(text: str) -> str:
    """A line break in a user's text could pass for a new part of the prompt."""
    return " ".join(text.split())


def build_asker(
    database: Database,
    answers: Database,
    language: str,
    dialect: str,
    task: Task,
    model: str | None,
    options: AskOptions,
    local: Callable[[], Translator],
) -> Asker:
    """Make an `Asker` that draws on a workspace's cache, labels, contexts and local model."""
    translator = cache(local)

    def guesses(words: Sequence[str]) -> list[list[str]]:
        return [
            [own.text for own in done.choices[0].alternatives] if len(done.choices) == 1 else []
            for done in translator().translate_words(words)
        ]

    knowledge = Knowledge(
        gold=lambda: [entry.pair for entry in labels.gold(database, dialect)],
        context=lambda word: str(next(iter(corpora.contexts(database, dialect, word)), "")),
        guesses=guesses,
    )
    client = connect(answers, model, options)
    return Asker(task, client, options, knowledge, language=language, dialect=dialect)
