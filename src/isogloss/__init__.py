"""Dictionaries and translators for people who write dialect."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from isogloss.runtime.version import __version__ as __version__

if TYPE_CHECKING:
    from isogloss.bench.datasets.catalogue import data_sets as data_sets
    from isogloss.bench.datasets.fetch import fetch_data as fetch_data
    from isogloss.bench.llm import evaluate_llms as evaluate_llms
    from isogloss.bench.search import evaluate_search as evaluate_search
    from isogloss.dialects.answers import Answer as Answer
    from isogloss.dialects.builtin import builtin_dialects as builtin_dialects
    from isogloss.dictionary.llm import AskOptions as AskOptions
    from isogloss.formats.columns import add_columns as add_columns
    from isogloss.formats.labels import Label as Label
    from isogloss.formats.labels import WordPair as WordPair
    from isogloss.languages.model_installer import install_model as install_model
    from isogloss.metrics.files import compare_text_files as compare_text_files
    from isogloss.metrics.files import score_label_files as score_label_files
    from isogloss.metrics.files import score_slot_files as score_slot_files
    from isogloss.metrics.files import score_text_files as score_text_files
    from isogloss.metrics.files import score_word_files as score_word_files
    from isogloss.rules import Perturber as Perturber
    from isogloss.rules.descriptions import describe_rules as describe_rules
    from isogloss.rules.files import perturb_file as perturb_file
    from isogloss.runtime.errors import IsoglossError as IsoglossError
    from isogloss.store.labels import Entry as Entry
    from isogloss.stress.harden.augmentation import augment as augment
    from isogloss.stress.harden.files import augment_file as augment_file
    from isogloss.stress.report.stress_test import stress_test as stress_test
    from isogloss.stress.systems import LlmSystem as LlmSystem
    from isogloss.stress.systems import SearchSystem as SearchSystem
    from isogloss.translate import Translation as Translation
    from isogloss.translate import Translator as Translator
    from isogloss.translate.columns import translate_column as translate_column
    from isogloss.translate.normaliser.assistant_words import read_vocabulary as read_vocabulary
    from isogloss.translate.normaliser.normaliser import Normaliser as Normaliser
    from isogloss.translate.normaliser.normaliser import normalised as normalised
    from isogloss.translate.packer import pack_dialect as pack_dialect
    from isogloss.web.proxy import serve_proxy as serve_proxy
    from isogloss.web.workbench import serve as serve
    from isogloss.workspace import LlmOptions as LlmOptions
    from isogloss.workspace import Workspace as Workspace
    from isogloss.workspace import translator as translator
    from isogloss.workspace.mixed_files import detect_file as detect_file
    from isogloss.workspace.mixed_files import normalise_file as normalise_file
    from isogloss.workspace.mixed_text import detect as detect
    from isogloss.workspace.mixed_text import normalise as normalise

# Each name is imported on first use, so that `import isogloss` loads nothing heavy.
_HOMES = {
    "Answer": "dialects.answers",
    "AskOptions": "dictionary.llm",
    "Entry": "store.labels",
    "IsoglossError": "runtime.errors",
    "LlmSystem": "stress.systems",
    "SearchSystem": "stress.systems",
    "LlmOptions": "workspace",
    "Label": "formats.labels",
    "Normaliser": "translate.normaliser.normaliser",
    "Perturber": "rules",
    "Translation": "translate",
    "Translator": "translate",
    "WordPair": "formats.labels",
    "Workspace": "workspace",
    "add_columns": "formats.columns",
    "augment": "stress.harden.augmentation",
    "augment_file": "stress.harden.files",
    "builtin_dialects": "dialects.builtin",
    "compare_text_files": "metrics.files",
    "data_sets": "bench.datasets.catalogue",
    "describe_rules": "rules.descriptions",
    "detect": "workspace.mixed_text",
    "detect_file": "workspace.mixed_files",
    "evaluate_llms": "bench.llm",
    "evaluate_search": "bench.search",
    "fetch_data": "bench.datasets.fetch",
    "normalise": "workspace.mixed_text",
    "normalise_file": "workspace.mixed_files",
    "normalised": "translate.normaliser.normaliser",
    "pack_dialect": "translate.packer",
    "read_vocabulary": "translate.normaliser.assistant_words",
    "perturb_file": "rules.files",
    "install_model": "languages.model_installer",
    "score_label_files": "metrics.files",
    "score_slot_files": "metrics.files",
    "score_text_files": "metrics.files",
    "score_word_files": "metrics.files",
    "serve": "web.workbench",
    "serve_proxy": "web.proxy",
    "stress_test": "stress.report.stress_test",
    "translate_column": "translate.columns",
    "translator": "workspace",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'isogloss' has no attribute {name!r}")
    return getattr(import_module(f"isogloss.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
