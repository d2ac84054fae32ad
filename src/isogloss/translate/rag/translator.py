"""Translation by an LLM, with retrieved examples and the local engine's help in the prompt."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from isogloss.llm import Answer, Client, Prompt
from isogloss.retrieval.examples import Example, Retriever
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.runtime.options import EXAMPLES, MAX_PROMPT, within
from isogloss.text import script_of, words
from isogloss.translate.phrases import Phrases
from isogloss.translate.rag.answer_line import read_line
from isogloss.translate.rag.glossary import glossary_of
from isogloss.translate.rag.prompt_text import Material, Wording
from isogloss.translate.rag.protected import lost_pieces, protected_pieces
from isogloss.translate.rag.results import LlmTranslation, Request
from isogloss.translate.results import Translation

#: An answer may take this many tokens more than its source has bytes, which bounds its tokens.
_SPARE_TOKENS = 512

_log = logging.getLogger(__name__)


class Drafter(Protocol):
    def translate_many(self, texts: Sequence[str]) -> Sequence[Translation]: ...


class LlmTranslator:
    """Translates in one direction. Without a client it can only show its prompts.

    >>> from isogloss.translate.rag import LlmTranslator
    >>> translator = LlmTranslator(None, language="de", dialect="bar", to_standard=True)
    >>> "I hob koa Zeit" in translator.prompts(["I hob koa Zeit"])[0].prompt.text
    True
    """

    def __init__(
        self,
        client: Client | None,
        *,
        language: str,
        dialect: str,
        to_standard: bool,
        retriever: Retriever | None = None,
        examples: int = EXAMPLES,
        local: Drafter | None = None,
        draft: bool = True,
        glossary: bool = True,
        keep: Iterable[str] = (),
        max_prompt: int = MAX_PROMPT,
        max_tokens: int | None = None,
    ) -> None:
        within("examples", examples, 0)
        within("max_prompt", max_prompt, 1)
        if max_tokens is not None:
            within("max_tokens", max_tokens, 1)
        self.client = client
        self.retriever = retriever
        self.to_standard = to_standard
        self._wording = Wording(language, dialect, to_standard=to_standard)
        self._examples = examples
        self._local = local if draft or glossary else None
        self._draft = draft
        self._glossary = glossary
        self._keep = Phrases([keep] if isinstance(keep, str) else keep)
        self._max_prompt = max_prompt
        self._max_tokens = max_tokens

    def prompts(self, texts: Sequence[str]) -> list[Request]:
        """What would be sent for each text. No LLM is called."""
        asked = [text for text in dict.fromkeys(texts) if words(text)]
        requests = {
            text: self._request(text, material)
            for text, material in zip(asked, self._materials(asked), strict=True)
        }
        if short := sum(bool(request.dropped) for request in requests.values()):
            _log.warning(
                "%d of %d prompts lost examples to the limit of %d characters. "
                "Raise --max-prompt if the model's context allows.",
                *(short, len(requests), self._max_prompt),
            )
        return [requests.get(text) or Request(text) for text in texts]

    def translate(self, text: str) -> LlmTranslation:
        return self.translate_many([text])[0]

    def translate_many(self, texts: Sequence[str]) -> list[LlmTranslation]:
        """One line for each text. A text without words comes back as it is, with no call."""
        if self.client is None:
            raise IsoglossError("No LLM is named.", "Name one with --llm, or use --dry-run.")
        requests = self.prompts(texts)
        answers = iter(self.client.complete([own.prompt for own in requests if own.prompt]))
        return [
            self._read(own, next(answers))
            if own.prompt
            else LlmTranslation(own.source, "" if own.error else own.source, error=own.error)
            for own in requests
        ]

    def _materials(self, texts: Sequence[str]) -> list[Material]:
        examples: Sequence[Sequence[Example]] = [()] * len(texts)
        drafts: Sequence[Translation] = [Translation(text, "") for text in texts]
        if texts and self.retriever is not None and self._examples:
            examples = self.retriever.retrieve(texts, self._examples)
        if texts and self._local is not None:
            drafts = self._local.translate_many(texts)
        return [
            Material(
                tuple(own),
                glossary_of(draft) if self._glossary else (),
                draft.text if self._draft else "",
                protected_pieces(text, self._keep),
            )
            for text, own, draft in zip(texts, examples, drafts, strict=True)
        ]

    def _request(self, text: str, material: Material) -> Request:
        def fits(candidate: Material) -> bool:
            return len(self._wording.write(text, candidate)) <= self._max_prompt

        bare = Material(keep=material.keep)
        if not fits(bare):
            return Request(
                text,
                error=f"The line needs a prompt of {len(self._wording.write(text, bare))} "
                f"characters, and the limit is {self._max_prompt}. "
                "Split it, or raise --max-prompt.",
            )
        shown = replace(bare, draft=material.draft)
        shown = shown if fits(shown) else bare
        for entry in material.glossary:
            if fits(more := replace(shown, glossary=(*shown.glossary, entry))):
                shown = more
        # An example that is too long even alone must not push out the weaker ones.
        examples = [own for own in material.examples if fits(replace(shown, examples=(own,)))]
        while not fits(replace(shown, examples=tuple(examples))):
            examples.pop()
        shown = replace(shown, examples=tuple(examples))
        limit = self._max_tokens or _SPARE_TOKENS + len(text.encode(errors="replace"))
        # One user message: some chat templates have no system role.
        message = self._wording.write(text, shown)
        prompt = Prompt(message, max_tokens=limit, may_think=self._max_tokens is None)
        return Request(text, prompt, shown.examples, len(material.examples) - len(examples))

    def _read(self, request: Request, answer: Answer) -> LlmTranslation:
        source = request.source
        result = LlmTranslation(
            source,
            "",
            examples=request.examples,
            prompt=request.prompt,
            raw=answer.raw,
            error=answer.error,
            cached=answer.cached,
        )
        if answer.error:
            return result
        text, shortened = read_line(answer.raw, source, self._wording)
        if not text:
            return replace(result, error="The model's answer holds no translation.")
        warnings = []
        if lost := lost_pieces(protected_pieces(source, self._keep), source, text):
            warnings.append(f"The translation lacks {quoted(lost)}.")
        if shortened:
            warnings.append("The answer had more lines, which were left out.")
        script = script_of(words(text))
        known = [
            source,
            *(side for own in request.examples for side in (own.standard, own.dialect)),
        ]
        if script and script not in {script_of(words(own)) for own in known}:
            warnings.append(f"The translation is in another script: {script}.")
        indent, rest = source[: -len(source.lstrip())], source[len(source.rstrip()) :]
        return replace(
            result, text=_blanks(indent) + text + _blanks(rest), warnings=tuple(warnings)
        )


def _blanks(space: str) -> str:
    return "".join(space.splitlines())
