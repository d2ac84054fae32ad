"""The public call that runs a stress test and writes its report."""

import json
import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from isogloss.formats import Source, open_output, read_utterances
from isogloss.formats.rasa_project import Sources, files_of, name_of, paths_of
from isogloss.formats.streams import file_name
from isogloss.formats.utterance import Utterance
from isogloss.languages.standard import check_language
from isogloss.nlu import Predictor
from isogloss.nlu.functions import Function
from isogloss.nlu.loader import Model, is_url, predictor_of
from isogloss.rules import Perturber, check_language_of
from isogloss.rules.catalogue import languages
from isogloss.runtime.connection import Headers, bare_address
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.runtime.options import CONCURRENCY, ENDPOINT_TIMEOUT, within
from isogloss.runtime.version import __version__
from isogloss.stress.interview import Interview
from isogloss.stress.overlap import training_keys
from isogloss.stress.ratings import RatingSummary, Screening, screen
from isogloss.stress.report.folder import one_run
from isogloss.stress.report.page import page
from isogloss.stress.results import Settings, StressResult
from isogloss.stress.runner import SETS, Plan, run
from isogloss.stress.simulation import Simulation, Spelling, translators_of
from isogloss.stress.stored_predictions import StoredPredictions
from isogloss.stress.systems import Batched, LlmSystem, SearchSystem, System
from isogloss.translate import Translator
from isogloss.translate.detecting_translator import DetectingTranslator, Standardiser
from isogloss.translate.normaliser.normaliser import Normaliser, normalised

logger = logging.getLogger(__name__)


def stress_test(
    data: Sources,
    model: Model | LlmSystem | SearchSystem | None = None,
    *,
    language: str,
    output: Source,
    predictions: Source | None = None,
    max_drop: float | None = None,
    rules: Iterable[str] | None = None,
    profile: str | None = None,
    ewave: Source | None = None,
    density: float = 1.0,
    min_rating: float | None = None,
    ratings: RatingSummary | None = None,
    seed: int = 0,
    split: str | None = None,
    spelling: Spelling | None = None,
    normalise: Standardiser | None = None,
    vocabulary: Iterable[str] | None = None,
    real: Sources | None = None,
    train: Sources | None = None,
    encoding: str | None = None,
    request: str | None = None,
    answer: str | None = None,
    headers: Headers | None = None,
    concurrency: int = CONCURRENCY,
    rate: float | None = None,
    timeout: float = ENDPOINT_TIMEOUT,
) -> StressResult:
    """Test `model` on dialect copies of `data`, and write the sets and the report to `output`.

    `model` is a model file, a URL, "module:function", a callable, a predictor, an LLM or a search.
    In its place, `predictions` is a folder of predictions for the sets. With neither, only the sets
    are written. Data without labels is scored by whether the answers change.

    `spelling` names the dialects, as translators into them or as built-in names: by default all
    that are built in, and with "none" grammar alone. With `ewave`, a folder of eWAVE's tables,
    `profile` names one of its varieties. Rules whose mean in `ratings` is below `min_rating` are
    left out. The model is also scored behind a normaliser, by default the built-in one, or else
    `normalise`, a translator from a dialect. It prefers the words of `vocabulary`, or the model's.

    `answer` is the path to the answer in what a URL or a function gives, such as "choices.0.label".
    `request` is JSON with ``{text}`` in it. That and the options after it are for a URL.

    >>> result = isogloss.stress_test(
    ...     "examples/assistant_test.conll",
    ...     lambda text: "call_person" if "Ruf" in text else "other",
    ...     language="de",
    ...     output="report",
    ...     spelling="gsw",
    ...     max_drop=3,
    ... )
    >>> result.passed, [own.name for own in result.dialects]
    (False, ['gsw'])
    """
    folder, language = Path(output), check_language(language)
    _check_options(model, predictions, max_drop, normalise)
    for flag, value in (("--header", headers), ("--rate", rate), ("--request", request)):
        if value not in (None, [], {}) and not is_url(model):
            fix = "Give --model an http:// address, or leave the option out."
            raise IsoglossError(f"{flag} serves only a model behind a URL.", fix)
    perturber, screening = _rules(
        language, rules, profile, ewave, density, seed, min_rating, ratings
    )
    translators = translators_of(spelling, language)
    if not (perturber or translators):
        raise IsoglossError(
            f'"{language}" has no grammar rules, and no dialect is given or built in.',
            "Name one of your workspace with --spelling and -w.",
        )
    test = read_utterances(data, split=split, default_split="test", encoding=encoding)
    # A blank line never changes, and would pass for an answer that held.
    test = replace(test, utterances=[own for own in test.utterances if own.text.strip()])
    check_language_of(test.utterances, language, name_of(data))
    labelled = _has_labels(test.utterances) and not isinstance(model, LlmSystem | SearchSystem)
    if predictions is not None and not labelled:
        fix = "Give a labelled test set, or a model that can be asked."
        cause = "These utterances have no intents and no slots, so nothing can be scored."
        raise IsoglossError(cause, fix, file=name_of(data))
    inputs: list[Source | None] = [model if isinstance(model, str | os.PathLike) else None]
    inputs += (file for own in (data, real, train) for file in files_of(own or []))

    predictor: Predictor | None = None
    if predictions is not None:
        if Path(predictions).resolve() == (folder / SETS).resolve():
            raise IsoglossError(
                "This folder holds the exported sets, with their gold labels.",
                "Put the predictions in a folder of their own.",
                file=predictions,
            )
        predictor = stored = StoredPredictions(Path(predictions))
        # Only as a link can a prediction stand among the files that a run replaces.
        inputs += [file for file in stored.files if file.is_symlink()]
    elif model is not None and not isinstance(model, LlmSystem | SearchSystem):
        limits = {"concurrency": concurrency, "rate": rate, "timeout": timeout}
        predictor = predictor_of(model, headers=headers, request=request, answer=answer, **limits)
        if isinstance(predictor, Function):
            predictor = replace(predictor, answer=answer, takes_any=not labelled)
    if answer is not None and not (is_url(model) or isinstance(predictor, Function)):
        raise IsoglossError("--answer serves only a URL or a function.", "Leave it out.")
    system: System | None = model if isinstance(model, LlmSystem | SearchSystem) else None
    if predictor is not None:
        system = predictor if isinstance(predictor, System) else Batched(predictor)

    normaliser, standardiser = None, normalise or _standardiser(translators, language)
    if standardiser and model is not None:
        if predictor is None:
            normaliser = Normaliser(standardiser, vocabulary=vocabulary or ())
        else:
            normaliser = normalised(predictor, standardiser, vocabulary=vocabulary).normaliser
    name = _name(predictions or model)
    settings = Settings(
        *(file_name(*paths_of(data)), name, language, test.split or split, profile, density, seed),
        *(max_drop, __version__, None if ewave is None else file_name(ewave), screening),
        labelled=labelled,
        system=_kind_of(model, answer or request),
    )
    plan = Plan(
        *(settings, test, perturber),
        [Simulation.of(own, has_profile=bool(profile), seed=seed) for own in translators],
        spelling is not None and len(translators) == 1,
        [_real_set(own, encoding, test.utterances, settings) for own in paths_of(real or [])],
        (file_name(*paths_of(train or data)), training_keys(data, settings.split, train, encoding)),
        inputs,
    )
    with one_run(folder, inputs):
        result = run(plan, Interview(system, folder) if system else None, normaliser, folder)
        if system:
            reports = {
                "report.json": json.dumps(asdict(result), ensure_ascii=False, indent=2) + "\n",
                "report.html": page(result),
            }
            for file, text in reports.items():
                with open_output(folder / file, inputs=inputs) as target:
                    target.write(text)
    return result


def _check_options(
    model: object, predictions: object, max_drop: float | None, normalise: object
) -> None:
    if model is not None and predictions is not None:
        raise IsoglossError("There is both a model and --predictions.", "Give one of them.")
    if max_drop is not None:
        within("--max-drop", max_drop, 0, 100)
        if model is None and predictions is None:
            raise IsoglossError("--max-drop has nothing to judge.", "Add --model or --predictions.")
    if normalise is not None and model is None:
        raise IsoglossError("--normalise has no model to stand in front of.", "Add --model.")


def _rules(
    language: str,
    rules: Iterable[str] | None,
    profile: str | None,
    ewave: Source | None,
    density: float,
    seed: int,
    min_rating: float | None,
    ratings: RatingSummary | None,
) -> tuple[Perturber | None, Screening | None]:
    """None for a language that has no rules, unless the user asks for some."""
    if min_rating is not None and ratings is None:
        fix = "Name their workspace with -w."
        raise IsoglossError("--min-rating has no ratings to go by.", fix)
    if ratings is not None and min_rating is None:
        raise IsoglossError("The ratings serve only min_rating.", "Give that too.")
    names = [rules] if isinstance(rules, str) else ["all"] if rules is None else list(rules)
    if language not in languages() and (names, profile, ewave, ratings) == (["all"], *[None] * 3):
        return None, None
    perturber = Perturber(language, names, profile=profile, ewave=ewave, density=density, seed=seed)
    if not perturber.rules:
        raise IsoglossError("No rule is chosen.", "Name rules, and ones that the profile has.")
    if ratings is None or min_rating is None:
        return perturber, None
    screening = screen((rule.name for rule in perturber.rules), language, ratings, min_rating)
    return perturber.without({own.rule for own in screening.left_out}), screening


def _standardiser(translators: Sequence[Translator], language: str) -> Standardiser | None:
    """The built-in normaliser, if it knows every dialect that is simulated."""
    builtins = [own.dialect.builtin and own.dialect.builtin.name == own.name for own in translators]
    return DetectingTranslator.of(language) if builtins and all(builtins) else None


def _has_labels(utterances: Sequence[Utterance]) -> bool:
    return any(own.intent or own.slots for own in utterances)


def _real_set(
    source: Source, encoding: str | None, intact: Sequence[Utterance], settings: Settings
) -> tuple[str, list[Utterance]]:
    native = read_utterances(source, default_split="test", encoding=encoding).utterances
    if settings.model and not (settings.labelled and _has_labels(native)):
        raise IsoglossError(
            "A set by native speakers needs intents or slots, so nothing can be scored.",
            "Give labelled sets and an intent and slot model, or leave out --real.",
            file=source,
        )
    if other := {own.intent for own in native} - {"", *(own.intent for own in intact)}:
        logger.warning(
            "%s has intents that the test set lacks, such as %s. Its scores may not compare.",
            name_of(source),
            quoted(sorted(other)[:3]),
        )
    return file_name(source), native


def _kind_of(model: object, own_shape: str | None) -> str:
    if isinstance(model, LlmSystem | SearchSystem):
        return "llm" if isinstance(model, LlmSystem) else "search"
    if is_url(model):
        return "json" if own_shape else "rasa"
    return "file" if isinstance(model, str | os.PathLike) and Path(model).exists() else "code"


def _name(model: object) -> str | None:
    if isinstance(model, LlmSystem | SearchSystem):
        return file_name(model.name) if Path(model.name).exists() else model.name
    if not isinstance(model, str | os.PathLike):
        return None if model is None else getattr(model, "__name__", type(model).__name__)
    name = os.fspath(model)
    # Reports get passed around, and Rasa takes its token in the query.
    return bare_address(name) if "://" in name else file_name(name)
