"""Translators into built-in dialects, for code that has no workspace."""

from isogloss.dialects.builtin import builtin_named, builtin_names, load_builtin, no_builtin_error
from isogloss.dialects.evidence import from_builtin
from isogloss.translate.translator import Translator


def into_builtin(name: str, language: str) -> Translator:
    if builtin_names().get(code := builtin_named(name) or name) != language:
        raise no_builtin_error(f'There is no built-in dialect "{name}" of "{language}".')
    return Translator(from_builtin(load_builtin(code, language)), False)
