"""Query-time synonyms, from each standard word to its dialect spellings, or the other way."""

import logging
from collections.abc import Iterator
from itertools import groupby

from isogloss.dictionary.export.expansions import Expansion, expansions
from isogloss.dictionary.export.material import Material
from isogloss.formats import Source, open_output
from isogloss.formats.synonyms import Synonyms, comment_line, synonym_line
from isogloss.languages.standard import general_vocabulary
from isogloss.store import corpora
from isogloss.store.labels import Entry
from isogloss.store.varieties import STANDARD
from isogloss.text.composition import precomposed

_log = logging.getLogger(__name__)

_USAGE = 'Give this file to SynonymGraphFilterFactory, with ignoreCase="true", in a query analyser.'


def write(material: Material, target: Source | None, usage: str = _USAGE) -> int:
    entries = material.entries
    counts = corpora.counts(material.database, STANDARD)
    found = list(expansions(entries, general_vocabulary(material.language).with_counts(counts)))
    with open_output(target, inputs=material.inputs) as output:
        sides = (material.language, material.dialect)[:: -1 if material.to_standard else 1]
        title = 'Searches in "{}" also find "{}".'.format(*sides)
        output.writelines(map(comment_line, (title, usage)))
        for expansion in found:
            output.writelines(_lines(expansion, material.to_standard))
    written = sum(len(expansion.entries) for expansion in found)
    flooding = sum(len(expansion.flooding) for expansion in found)
    for count, reason in (
        (flooding, "are common standard words (see the comments)"),
        (len(entries) - written - flooding, "have no letter or digit on one side"),
    ):
        if count:
            _log.warning("Entries left out because they %s: %s.", reason, f"{count:,}")
    return written


def _lines(expansion: Expansion, to_standard: bool) -> Iterator[str]:
    if flooding := ", ".join(entry.variant for entry in expansion.flooding):
        yield "\n" + comment_line(f"left out of {expansion.lemma}, as standard words: {flooding}")
    # Lucene merges rules with one left side, so a model's variants can have lines of their own.
    for model, entries in groupby(sorted(expansion.entries, key=_model), _model):
        variants = [entry.variant for entry in entries]
        yield "\n" + (comment_line(f"judged by model {model}") if model else "")
        sides = [expansion.lemma, *expansion.forms], variants
        queries, found = sides[:: -1 if to_standard else 1]
        for query in _spellings(queries):
            # A rule replaces its left side, which must therefore be on the right too.
            yield synonym_line(Synonyms(query, _spellings([query, *found])))


def _model(entry: Entry) -> str:
    return f'"{entry.judge}"' if entry.judged_by == "model" else ""


def _spellings(terms: list[str]) -> tuple[str, ...]:
    distinct: dict[str, str] = {}
    for term in (*terms, *map(precomposed, terms)):
        distinct.setdefault(term.lower(), term)
    return tuple(distinct.values())
