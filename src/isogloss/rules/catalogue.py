"""Finding a language's rules.

Each subpackage here is a language, and every `Rule` in any of its modules is one of its rules.
There is no list to keep, so a new rule or language edits nothing else.
"""

import pkgutil
from collections import Counter
from collections.abc import Collection
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from isogloss.rules.rule import Category, Rule
from isogloss.runtime.errors import IsoglossError, quoted


def languages() -> list[str]:
    return [own.name for own in pkgutil.iter_modules([str(Path(__file__).parent)]) if own.ispkg]


def package_of(language: str) -> ModuleType:
    if language not in (known := languages()):
        raise IsoglossError(
            f'There are no rules for "{language}".', f"Choose from {quoted(known)}."
        )
    return import_module(f"{__package__}.{language}")


@cache
def rules_of(language: str) -> tuple[Rule, ...]:
    """Every rule of a language, sorted by category, eWAVE number and name.

    >>> "comparative" in [rule.name for rule in rules_of("de")]
    True
    """
    package = package_of(language)
    modules = (
        import_module(own.name)
        for own in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    )
    found = {
        value for module in modules for value in vars(module).values() if isinstance(value, Rule)
    }
    _check(package, found)
    order = list(Category)
    return tuple(
        sorted(found, key=lambda own: (order.index(own.category), own.ewave or 0, own.name))
    )


def _check(package: ModuleType, rules: Collection[Rule]) -> None:
    """Tell the author of a rule what is missing. Of two rules with one name, only one would run."""
    folder = package.__path__[0]
    if not hasattr(package, "parse"):
        raise IsoglossError('There is no "parse".', "Export one from __init__.py.", file=folder)
    counts = Counter(own.name for own in rules)
    if doubled := sorted(name for name, count in counts.items() if count > 1):
        raise IsoglossError(f"Two rules are named {quoted(doubled)}.", "Rename one.", file=folder)
    if bare := sorted(
        own.name for own in rules if not (own.description and own.changes and own.keeps)
    ):
        raise IsoglossError(
            f"Something is missing from {quoted(bare)}.",
            "Give each rule a docstring, and an example in both changes= and keeps=.",
            file=folder,
        )
