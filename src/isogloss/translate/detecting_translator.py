"""Into the standard from whichever dialect each text is in."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self, TypeAlias

from isogloss.dialects.builtin import builtin_named, builtins_of, load_builtin, no_builtin_error
from isogloss.dialects.evidence import from_builtin
from isogloss.runtime.options import AUTO
from isogloss.translate.detector import OTHER, Detector
from isogloss.translate.readings import Reader
from isogloss.translate.results import Translation
from isogloss.translate.translator import Translator
from isogloss.translate.word_profile import WordProfile

#: All translators together remember so many words.
_CACHED_WORDS = 25_000
#: A built-in dialect fits a text if this share of a sample of its sentences is taken for it.
_FITTING, _FITTING_SAMPLE = 0.6, 300


class Candidate(NamedTuple):
    """A user's dialect: its translator into the standard, and its profile."""

    translator: Translator
    profile: WordProfile


@dataclass(frozen=True, eq=False)
class DetectingTranslator:
    """A text that is taken for standard or for another language stays as it is.

    >>> done = workspace.standardiser().translate_many(["Ik heff keen Tiet", "I hob koa Zeit"])
    >>> [own.text for own in done]
    ['Ich habe keine Zeit', 'Ich habe keine Zeit']
    """

    detector: Detector
    translators: Mapping[str, Translator]
    #: As a translator's.
    sample: Sequence[str] = ()
    name: ClassVar[str] = AUTO
    to_standard: ClassVar[bool] = True

    @classmethod
    def of(cls, language: str, own: Sequence[Candidate] = (), keep: Sequence[str] = ()) -> Self:
        """The user's `own` dialects, and the built-in ones that none of them takes the place of."""
        dialects = [translator.dialect for translator, _ in own]
        replaced = {builtin_named(dialect.name) for dialect in dialects}
        replaced |= {dialect.builtin.name for dialect in dialects if dialect.builtin}
        found = {candidate.translator.name: candidate for candidate in own}
        for name in builtins_of(language):
            if name not in replaced:
                dialect = from_builtin(builtin := load_builtin(name, language))
                if arrays := builtin.part("profile"):
                    profile = WordProfile.from_arrays(arrays)
                else:
                    profile = WordProfile.of_translator(Translator(dialect, False))
                found[name] = Candidate(Translator(dialect, True), profile)
        if not found:
            raise no_builtin_error(f'No dialect of "{language}" is known.')
        translators = {name: replace(one.translator, keep=keep) for name, one in found.items()}
        profiles = {name: one.profile for name, one in found.items()}
        return cls(Detector(language, profiles), translators)

    @property
    def language(self) -> str:
        return self.detector.language

    def translate_many(self, texts: Sequence[str]) -> list[Translation]:
        names, places = list(self.translators), defaultdict(list)
        for at, row in enumerate(self.detector.posteriors(texts)):
            # Two dialects may share the probability that a text is in one.
            if row[:-2].sum() > row[-2:].max():
                places[names[row[:-2].argmax()]].append(at)
        done = [Translation(text, text) for text in texts]
        for name, own in places.items():
            translations = self.sampled[name].translate_many([texts[at] for at in own])
            for at, translation in zip(own, translations, strict=True):
                done[at] = translation
            self._readers[name] = self.sampled[name].decoder.reader
            total = sum(len(reader.cache) for reader in self._readers.values())
            for reader in self._readers.values():
                reader.forget(len(reader.cache) * (total - _CACHED_WORDS) // max(total, 1))
        return done

    @cached_property
    def _readers(self) -> dict[str, Reader]:
        """Those that have been used."""
        return {}

    @cached_property
    def sampled(self) -> dict[str, Translator]:
        return {name: replace(own, sample=self.sample) for name, own in self.translators.items()}


#: What a normaliser takes.
Standardiser: TypeAlias = Translator | DetectingTranslator


def fitting_builtin(language: str, sentences: Sequence[str]) -> str | None:
    """The built-in dialect that most of the sentences are detected as, if there is one."""
    if not builtins_of(language):
        return None
    sample = sentences[:: 1 + len(sentences) // _FITTING_SAMPLE]
    found = DetectingTranslator.of(language).detector.detect_many(sample)
    names = Counter(own.name for own in found if own.name not in (language, OTHER))
    return next((name for name, n in names.most_common(1) if n > _FITTING * len(sample)), None)
