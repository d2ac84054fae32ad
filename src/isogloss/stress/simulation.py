"""A dialect as several of its writers might put an utterance: its grammar, then its spelling.

Each grammar rule applies with the chance that the dialect's profile gives it. Each word is then
drawn from all of the translator's spellings. A translator that has learned from news may leave
more words as they are than writers of requests do, or fewer. A built-in dialect's manifest corrects
the odds for that, as found on dev data.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from isogloss.dialects.builtin import builtins_of
from isogloss.dialects.manifest import Manifest, read_manifest
from isogloss.formats.utterance import Utterance
from isogloss.rules import Change
from isogloss.rules.catalogue import languages
from isogloss.rules.profiles import built_in_profiles
from isogloss.runtime.errors import IsoglossError
from isogloss.store.catalogue import NO_BUILTIN
from isogloss.stress.variation import sampled, spelling_choices
from isogloss.translate import Translator
from isogloss.translate.builtin_translators import into_builtin

#: Translators into dialects, or names of built-in ones. "none" is no dialect.
Spelling: TypeAlias = Translator | str | Iterable[Translator | str]


def translators_of(spelling: Spelling | None, language: str) -> list[Translator]:
    """With None, those into every built-in dialect of the language."""
    if spelling is None:
        spelling = builtins_of(language)
    given = [spelling] if isinstance(spelling, Translator | str) else list(spelling)
    if NO_BUILTIN in given and given[1:]:
        raise IsoglossError('--spelling names both "none" and a dialect.', "Leave out one of them.")
    found = [
        into_builtin(own, language) if isinstance(own, str) else own
        for own in given
        if own != NO_BUILTIN
    ]
    if any(own.to_standard for own in found):
        raise IsoglossError(
            "The translator for respelling translates into the standard.",
            "Give one from the standard into the dialect.",
        )
    return list({own.name: own for own in found}.values())


@dataclass(frozen=True, eq=False)
class Simulation:
    translator: Translator
    #: The chance of each rule, by its name; None where every change is made.
    grammar: Mapping[str, float] | None
    unchanged: float
    seed: int

    @classmethod
    def of(cls, translator: Translator, *, has_profile: bool, seed: int) -> "Simulation":
        """A dialect that starts from a built-in one takes its settings. The user's profile wins."""
        builtin, language = translator.dialect.builtin, translator.language
        manifest = read_manifest(builtin.folder) if builtin else Manifest()
        profiles = built_in_profiles(language) if language in languages() else {}
        profile = None if has_profile else profiles.get(manifest.grammar or "colloquial")
        grammar = profile.weights if profile else None
        return cls(translator, grammar, manifest.unchanged / 100, seed)

    def chosen(self, changes: list[tuple[str, Change]], place: int) -> list[tuple[str, Change]]:
        """Those of the rules' changes that the utterance at this `place` of the test set gets."""
        draw, grammar = self._random("grammar", place), self.grammar
        return [own for own in changes if grammar is None or draw.random() < grammar.get(own[0], 0)]

    def written(self, utterances: Sequence[Utterance]) -> list[Utterance]:
        choices = enumerate(
            zip(utterances, spelling_choices(utterances, self.translator), strict=True)
        )
        return [
            sampled(*own, 1.0, self._random("spelling", at), self.unchanged) for at, own in choices
        ]

    def _random(self, purpose: str, place: int) -> Random:
        return Random(f"{self.seed} {self.translator.name} {purpose} {place}")
