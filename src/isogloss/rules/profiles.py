"""Profiles: which rules a variety has, and the chance that each applies.

A profile comes from the language's ``profiles.json``, or from eWAVE, which rates each feature of a
variety as pervasive (A), common (B) or rare (C). A rating becomes a chance through `WEIGHTS`. Rules
exist for only some of eWAVE's features, so such a profile also says how many of them it covers.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.resources import files

from isogloss.formats import Source
from isogloss.formats.ewave import Variety, read_varieties
from isogloss.rules.catalogue import package_of, rules_of
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.runtime.folders import data_sets_folder
from isogloss.text import fold

WEIGHTS = {"A": 1.0, "B": 0.6, "C": 0.3}
#: Below this share of a variety's features, its profile gets a warning.
LOW_COVERAGE = 0.75


@dataclass(frozen=True, slots=True)
class Coverage:
    """How many of the features that eWAVE attests for a variety have a rule."""

    variety: str
    covered: int
    attested: int
    #: The same for the features rated A.
    covered_pervasive: int
    pervasive: int

    @property
    def low(self) -> bool:
        return self.covered < LOW_COVERAGE * self.attested

    def __str__(self) -> str:
        return (
            f"The rules cover {self.covered} of the {self.attested} features that eWAVE attests "
            f"for {self.variety} ({self.covered / self.attested:.0%}), and "
            f"{self.covered_pervasive} of its {self.pervasive} pervasive ones."
        )


@dataclass(frozen=True, slots=True)
class Profile:
    #: By the rules' names.
    weights: Mapping[str, float]
    #: None for a profile that does not come from eWAVE.
    coverage: Coverage | None = None


def built_in_profiles(language: str) -> dict[str, Profile]:
    """The profiles in the language's profiles.json, and one from its rules' own ratings."""
    package = package_of(language)
    file = files(package) / "profiles.json"
    listed = json.loads(file.read_bytes()) if file.is_file() else {}
    found = {name: Profile(weights) for name, weights in listed.items()}
    if hasattr(package, "VARIETY"):
        name, abbreviation = package.VARIETY
        ratings = {own.ewave: own.rating for own in rules_of(language) if own.ewave and own.rating}
        ratings |= {own.number: own.rating for own in package.LEFT_OUT}
        found[abbreviation.lower()] = _rated(Variety(name, abbreviation, ratings), language)
    return found


def chosen_profile(language: str, name: str | None, ewave: Source | None) -> Profile | None:
    """What --profile and --ewave ask for together; None where neither is given."""
    if name is not None:
        return find_profile(language, name, ewave)
    if ewave is not None:
        raise IsoglossError("--ewave serves only --profile.", "Name a variety there.")
    return None


def find_profile(language: str, name: str, ewave: Source | None = None) -> Profile:
    """A built-in profile, or a variety of the tables in `ewave` by its name or abbreviation.

    Without `ewave`, the tables that `data fetch` saved serve for what is not built in.
    """
    known = built_in_profiles(language)
    has_features = any(rule.ewave for rule in rules_of(language))
    if ewave is not None:
        if not has_features:
            raise IsoglossError("eWAVE describes only English.", "Leave out --ewave.")
        return _rated(_variety(read_varieties(ewave), name, ewave), language)
    if fold(name) in known:
        return known[fold(name)]
    fetched = data_sets_folder() / "ewave"
    if has_features and (fetched / "values.csv").is_file():
        return find_profile(language, name, fetched)
    hint = " For eWAVE's other varieties, run `isogloss data fetch ewave`, or add --ewave DIR."
    others = hint if has_features else ""
    fix = (
        f"Choose from {quoted(known)}." if known else "This language has none: leave out --profile."
    )
    raise IsoglossError(f'There is no profile "{name}".', fix + others)


def _variety(varieties: Sequence[Variety], name: str, folder: Source) -> Variety:
    by_key = {_key(text): own for own in varieties for text in (own.name, own.abbreviation)}
    if (found := by_key.get(_key(name))) is None:
        close = [key for key in by_key if _key(name) in key] or get_close_matches(
            _key(name), by_key
        )
        names = list(dict.fromkeys(f"{by_key[k].abbreviation} ({by_key[k].name})" for k in close))
        choices = names[:8] or [own.abbreviation for own in varieties]
        raise IsoglossError(
            f'There is no variety "{name}".', f"Choose from: {', '.join(choices)}.", file=folder
        )
    if not found.features:
        raise IsoglossError(
            f"No feature is attested for {found.name}.",
            "Get a fresh copy of the tables: values.csv may be cut short.",
            file=folder,
        )
    return found


def _key(name: str) -> str:
    return re.sub(r"[\W_ʼ]", "", fold(name))


def _rated(variety: Variety, language: str) -> Profile:
    names = {rule.ewave: rule.name for rule in rules_of(language)}
    covered = {number: own for number, own in variety.features.items() if number in names}
    pervasive = [list(own.values()).count("A") for own in (covered, variety.features)]
    return Profile(
        {names[number]: WEIGHTS[rating] for number, rating in covered.items()},
        Coverage(variety.name, len(covered), len(variety.features), *pervasive),
    )
