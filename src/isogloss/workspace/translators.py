"""Translators between the standard and a dialect."""

from collections.abc import Iterable
from itertools import islice

from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import AUTO, STYLE_SENTENCES
from isogloss.store import varieties
from isogloss.store.catalogue import Named
from isogloss.translate import Translator
from isogloss.translate.detecting_translator import (
    Candidate,
    DetectingTranslator,
    Standardiser,
    fitting_builtin,
)
from isogloss.translate.detector import Detector
from isogloss.translate.phrases import phrase_list
from isogloss.translate.rag import LlmTranslator
from isogloss.translate.rag.options import LlmOptions, llm_translator
from isogloss.workspace.base import Base


class TranslatingMethods(Base):
    def translator(
        self,
        source: str,
        target: str,
        *,
        keep: Iterable[str] = (),
        like: str | None = None,
        style: Iterable[str] = (),
    ) -> Translator:
        """Make a local translator from the standard to a dialect, or the other way round.

        The standard is named by its code. The words and phrases in `keep` stay as they are.
        `style` is text in the dialect, whose spellings are preferred on the way into it.

        >>> workspace.translator("bar", "de").translate("I hob koa Zeit").text
        'Ich habe keine Zeit'
        """
        named, to_standard = self._direction(source, target, like)
        return self._models.translator(
            named, to_standard=to_standard, keep=keep, style=_sample(style, to_standard)
        )

    def standardiser(self, dialect: str | None = None, *, keep: Iterable[str] = ()) -> Standardiser:
        """Make a translator into the standard, for a normaliser.

        With no `dialect`, or with "auto", it detects each text's, among the workspace's dialects
        and the built-in ones.

        >>> isogloss.Normaliser(workspace.standardiser()).normalise("Ik heff keen Tiet").text
        'Ich habe keine Zeit'
        """
        # A user's dialect may have that very name.
        if dialect is not None and (dialect != AUTO or AUTO in varieties.dialects(self._database)):
            return self.translator(dialect, self.language, keep=keep)
        kept = phrase_list(keep)
        return DetectingTranslator.of(self.language, self.detectable(), kept)

    def detector(self) -> Detector:
        """Make a detector of the workspace's dialects and the built-in ones.

        >>> workspace.detector().names
        ['bar', 'gsw', 'ltz', 'nds', 'swg', 'de', 'other']
        """
        return DetectingTranslator.of(self.language, self.detectable()).detector

    def detectable(self) -> list[Candidate]:
        """The workspace's own dialects, as detection needs them.

        >>> [own.translator.name for own in workspace.detectable()]
        ['bar']
        """
        named = map(self._catalogue.existing, varieties.dialects(self._database))
        return list(map(self._models.candidate, named))

    def fitting_builtin(self, dialect: str | None = None) -> str | None:
        """A built-in dialect that this one's text reads like, if it starts from none yet.

        >>> _ = workspace.add_transcripts("examples/bar.txt", dialect="ours")
        >>> workspace.fitting_builtin("ours"), workspace.fitting_builtin("bar")
        ('bar', None)
        """
        named = self._catalogue.existing(dialect)
        return (
            None
            if named.like
            else fitting_builtin(self.language, self._models.raw_text(named.name))
        )

    def llm_translator(
        self,
        source: str,
        target: str,
        model: str | None,
        options: LlmOptions | None = None,
        *,
        keep: Iterable[str] = (),
        like: str | None = None,
        style: Iterable[str] = (),
    ) -> LlmTranslator:
        """Make a translator that asks an LLM. It works only while the workspace is open.

        With no `model`, it can only show its prompts.

        >>> [request] = workspace.llm_translator("bar", "de", None).prompts(["I hob koa Zeit"])
        >>> "I hob koa Zeit" in request.prompt.text
        True
        """
        named, to_standard = self._direction(source, target, like)
        kept = phrase_list(keep)
        sample = _sample(style, to_standard)
        return llm_translator(
            self._database,
            self._answers,
            self.language,
            named.name,
            model,
            options or LlmOptions(),
            lambda: self._models.translator(
                named, to_standard=to_standard, keep=kept, style=sample
            ),
            to_standard=to_standard,
            keep=kept,
        )

    def _direction(self, source: str, target: str, like: str | None) -> tuple[Named, bool]:
        from_standard, to_standard = map(self._catalogue.is_standard, (source, target))
        if from_standard == to_standard:
            raise IsoglossError(
                f'There is no translation from "{source}" to "{target}".',
                f'One of the two must be the standard language, "{self.language}", '
                "and the other a dialect.",
            )
        return self._catalogue.existing(source if to_standard else target, like=like), to_standard


def _sample(style: Iterable[str], to_standard: bool) -> list[str]:
    sample = [style] if isinstance(style, str) else list(islice(style, STYLE_SENTENCES))
    if sample and to_standard:
        raise IsoglossError(
            "A style says how to write a dialect, and this translation goes into the standard.",
            "Leave out --style, or swap --from and --to.",
        )
    return sample
