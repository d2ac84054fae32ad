"""The slow work behind the workbench's routes, done in the process of a `JobQueue`.

The process keeps its translators between jobs. When labels or pairs change, it fits new ones in
the background and answers from the old ones meanwhile; `current` in an answer says which it was.
"""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from typing import Any

from isogloss.dictionary.explorer import Explorer
from isogloss.dictionary.translated_sentences import translated_sentences
from isogloss.formats.sentence_files import tidied
from isogloss.formats.sentence_pair import source_and_target
from isogloss.formats.utterance import Slot, Utterance
from isogloss.languages.names import english_name
from isogloss.rules import Perturber
from isogloss.rules.descriptions import describe_rules
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import AUTO
from isogloss.stress.word_diff import highlighted
from isogloss.text import sentence_spans
from isogloss.translate import Choice, Translation, Translator
from isogloss.translate.detecting_translator import DetectingTranslator
from isogloss.translate.normaliser.normaliser import Normaliser
from isogloss.translate.results import Reason, joined
from isogloss.web.data_jobs import DataJobs
from isogloss.web.lessons import Lessons
from isogloss.web.model_cache import ModelCache
from isogloss.workspace import Workspace, open_workspace


class Jobs:
    def __init__(self, path: str) -> None:
        self._path = path
        self._caches: dict[tuple[object, ...], ModelCache[Any]] = {}
        self._explorer = cache(lambda name: self._workspace.explore(name))
        self._lessons = cache(
            lambda name: Lessons(self._workspace.teach(name), lambda: self._fitting.teach(name))
        )

    def questions(self, dialect: str, speaker: str, limit: int) -> object:
        return self._lessons(dialect).next(self._explorer(dialect).revision(), speaker, limit)

    @cached_property
    def data(self) -> DataJobs:
        return DataJobs(self._workspace)

    def status(self) -> object:
        return asdict(self._workspace.status())

    def statistics(self, dialect: str, models: bool) -> object:
        return asdict(self._explorer(dialect).statistics(models=models))

    def similar(self, dialect: str, word: str, min_confidence: float) -> object:
        return self._workspace.similar(word, dialect, min_confidence=min_confidence)

    def check_lemma(self, dialect: str, word: str) -> object:
        return asdict(self._explorer(dialect).check_lemma(word))

    def correspondences(self, dialect: str) -> object:
        rows, current = self._fitted(
            dialect, "correspondences", lambda: self._fitting.explore(dialect).correspondences()
        )
        return {"correspondences": [asdict(row) for row in rows], "current": current}

    def translate(self, dialect: str, to_standard: bool, text: str, words: bool) -> object:
        explorer = self._explorer(dialect)
        translator, current = self._translator(dialect, to_standard)
        [translation] = (translator.translate_words if words else translator.translate_many)([text])
        if not (current or words):
            translation = _corrected(explorer, text, to_standard) or translation
        explained = explorer.explain(translation, to_standard=to_standard)
        sentences = [asdict(sentence) for sentence in translated_sentences(explained)]
        return asdict(explained) | {"current": current, "sentences": sentences}

    def translate_builtin(self, source: str, target: str, text: str, words: bool) -> object:
        """This needs no workspace."""
        detected, workspace = None, _empty_workspace(source, target)
        if source == AUTO:
            translator = _builtin_standardiser(workspace)
            [translation] = translator.translate_many([text])
            [(name, confidence)] = translator.detector.detect_many([text])
            english = english_name("languages" if workspace.is_standard(name) else "dialects", name)
            detected = {"name": name, "english_name": english, "confidence": confidence}
            source, to_standard = next(iter(translator.translators)), True
        else:
            own = _builtin_translator(workspace, source, target)
            [translation] = (own.translate_words if words else own.translate_many)([text])
            source, to_standard = own.name, own.to_standard
        explained = workspace.explore(source).explain(translation, to_standard=to_standard)
        return asdict(explained) | {"detected": detected}

    def normalise(self, dialect: str, text: str) -> object:
        translator, current = self._translator(dialect, True)
        return asdict(Normaliser(translator).normalise(text)) | {"current": current}

    def rules(self, language: str) -> object:
        return describe_rules(language)

    def draw_sample(self) -> None:
        if not len(ratings := self._workspace.ratings()):
            ratings.sample()

    def perturb(
        self,
        language: str,
        text: str,
        slots: list[dict[str, Any]],
        rules: list[str] | None,
        profile: str | None,
        seed: int,
    ) -> object:
        utterance = Utterance(text, slots=tuple(Slot(**slot) for slot in slots))
        each = Perturber(language, rules, profile=profile, seed=seed).each([utterance])
        [together] = each.pop("all")
        by_rule = {name: own.utterance.text for name, [own] in each.items() if own.changed}
        return {
            "source": text,
            "text": together.utterance.text,
            "slots": [asdict(replace(slot, extra={})) for slot in together.utterance.slots],
            "steps": [asdict(step) for step in together.steps],
            "skipped": [asdict(skipped) for skipped in together.skipped],
            "by_rule": by_rule,
            "marked": highlighted(text, together.utterance.text),
            "marked_by_rule": {name: highlighted(text, own) for name, own in by_rule.items()},
        }

    @cached_property
    def _workspace(self) -> Workspace:
        return Workspace.open(self._path)

    @cached_property
    def _fitting(self) -> Workspace:
        """A second connection to the workspace, for the thread that fits."""
        return Workspace.open(self._path)

    def _translator(self, dialect: str, to_standard: bool) -> tuple[Translator, bool]:
        sides = (dialect, self._workspace.language)[:: 1 if to_standard else -1]
        return self._fitted(dialect, to_standard, lambda: self._fitting.translator(*sides))

    def _fitted(self, dialect: str, kind: object, build: Callable[[], Any]) -> tuple[Any, bool]:
        models = self._caches.setdefault((dialect, kind), ModelCache(build))
        return models.get(self._explorer(dialect).revision())


def _corrected(explorer: Explorer, text: str, to_standard: bool) -> Translation | None:
    """A correction shows at once, while the model that has learned from it is still fitted."""
    saved = dict(source_and_target(pair, to_standard) for pair in explorer.pairs())
    for spans in ([(0, len(text))], sentence_spans(text)):
        sources = [(start, own) for start, end in spans if (own := text[start:end].rstrip())]
        if all(tidied(own) in saved for _, own in sources):
            choices = [
                Choice(own, saved[tidied(own)], start, start + len(own), Reason.MEMORY)
                for start, own in sources
            ]
            return joined(text, choices)
    return None


def _empty_workspace(source: str, target: str) -> Workspace:
    with open_workspace(None, target if source == AUTO else None, source, target) as workspace:
        return _of_language(workspace.language)


_jobs_of = cache(Jobs)
_of_language = lru_cache(8)(Workspace.temporary)
_builtin_translator = lru_cache(6)(Workspace.translator)


@lru_cache(2)
def _builtin_standardiser(workspace: Workspace) -> DetectingTranslator:
    return DetectingTranslator.of(workspace.language)


def run_job(workspace: str, job: str, arguments: dict[str, object]) -> Any:
    try:
        return attrgetter(job)(_jobs_of(workspace))(**arguments)
    except IsoglossError as error:
        # A subclass with other parameters could not be rebuilt in the server.
        raise IsoglossError(error.cause, error.fix) from None
