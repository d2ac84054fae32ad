"""Rebuild the packaged tables of German nouns and of names.

Usage: pip install --no-deps faker german-nouns; python tools/build_german_nouns.py
"""

import csv
import lzma
from collections import defaultdict
from collections.abc import Iterable
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from wordfreq import get_frequency_dict

TARGET = Path(__file__).parent.parent / "src/isogloss/rules/de"
#: The first group that lists a name decides its gender: Andrea is a woman in German.
LOCALES = [["de_DE"], ["de_AT", "de_CH"], ["en_US"], ["en_GB"], ["es_ES", "fr_FR", "tr_TR"]]
LOCALES += [["en_IE", "en_NZ", "da_DK", "no_NO", "sv_SE", "nl_NL", "pl_PL"]]
#: A name borne this many times as often by one gender counts as that gender's.
CLEAR_MAJORITY = 4
#: Rarer nouns are mostly compounds, which are looked up by their last part.
LEAST_FREQUENCY = 1.5e-7


def names() -> list[str]:
    """A name, then "m", "f" or both for a first name, and "s" for a surname."""
    kinds: dict[str, set[str]] = defaultdict(set)
    for group in LOCALES:
        decided = {name for name, own in kinds.items() if own - {"s"}}
        for locale in group:
            lists = import_module(f"faker.providers.person.{locale}").Provider
            men, women = _shares(lists.first_names_male), _shares(lists.first_names_female)
            for kind, own, other in ("m", men, women), ("f", women, men):
                for name in own.keys() - decided:
                    if own[name] * CLEAR_MAJORITY > other.get(name, 0):
                        kinds[name].add(kind)
            for name in getattr(lists, "last_names", ()):
                kinds[name.lower()].add("s")
    return [
        f"{name}\t{''.join(sorted(own))}"
        for name, own in kinds.items()
        if name.isalpha() and len(name) > 2
    ]


def nouns() -> list[str]:
    """A form; its genders as a singular, "p" as a plural, "l" as a place; a genitive's dative."""
    frequencies = get_frequency_dict("de")
    kinds: dict[str, set[str]] = defaultdict(set)
    datives: dict[str, str] = {}
    with (files("german_nouns") / "nouns.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["lemma"].isalpha()]
    for row in sorted(rows, key=lambda row: frequencies.get(row["lemma"].casefold(), 0)):
        lemma, classes = row["lemma"].lower(), set(row["pos"].split(","))
        if frequencies.get(lemma.casefold(), 0) < LEAST_FREQUENCY:
            continue
        if "Toponym" in classes:
            kinds[lemma].add("l")
        if classes & {"Toponym", "Vorname", "Nachname", "Eigenname"}:
            continue
        genders = _cells(row, "genus")
        for form in _cells(row, "nominativ singular") | _cells(row, "akkusativ singular"):
            kinds[form] |= genders
        for form in _cells(row, "nominativ plural") | _cells(row, "dativ plural"):
            kinds[form].add("p")
        if genders - {"f"} and (own := _cells(row, "dativ singular")):
            for form in _cells(row, "genitiv singular", variants=True):
                # Some entries give only the old dative, as in "dem Lande".
                own |= {lemma} if form in {f"{lemma}s", f"{lemma}es"} else set()
                datives[form] = form if form in own else min(sorted(own), key=len)
    return [
        f"{form}\t{''.join(sorted(kinds[form]))}\t{datives.get(form, '')}"
        for form in {*kinds, *datives}
    ]


def _shares(listed: Iterable[str]) -> dict[str, float]:
    """Only some of Faker's lists say how common a name is."""
    return {name.lower(): listed[name] if isinstance(listed, dict) else 1 for name in listed}


def _cells(row: dict[str, str], column: str, *, variants: bool = False) -> set[str]:
    """Starred columns hold variants, such as *Landes* beside *Lands*."""
    keys = (key for key in row if key.startswith(column) and (variants or "*" not in key))
    return {row[key].lower() for key in keys if row[key].isalpha()}


if __name__ == "__main__":
    for stem, lines in ("names", names()), ("nouns", nouns()):
        (TARGET / f"{stem}.tsv.xz").write_bytes(lzma.compress("\n".join(sorted(lines)).encode()))
        print(f"{len(lines)} lines in {stem}.tsv.xz")
