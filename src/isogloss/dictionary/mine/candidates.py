"""Ranking the dialect words that may spell each lemma, with the dialect's spelling model.

The lemma and a few of its forms are searched for in a trie of the corpus's words. A word's cost is
the mean of the learned edit costs in both directions, plus its plain edit distance. Known pairs and
the built-in table's words cost little or nothing, so they are found however irregular they are.
Where the search finds too few words, the nearest by Levenshtein distance fill the list.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np
from rapidfuzz.distance import Levenshtein

from isogloss.dialects import Dialect
from isogloss.dialects.spelling.model import SpellingModel
from isogloss.dialects.spelling.search import search
from isogloss.dialects.spelling.trie import build_trie
from isogloss.dictionary.mine.distances import nearest_by_distance
from isogloss.formats import Label
from isogloss.languages.counts import WordCounts
from isogloss.runtime.progress import step
from isogloss.runtime.workers import ALONE, Workers
from isogloss.runtime.workers.memory import return_freed_memory
from isogloss.text import fold, is_capitalised

_BATCH = 250
_FORMS = 5
#: Added to the edit cost of a word that spells another form than the lemma, or has another case.
_FORM_COST, _CASE_COST = 1.0, 1.5
#: Plain edit distance steadies the learned costs where edits are rare.
_DISTANCE_COST = 1.0
#: Added for a word that differs from a better candidate in case alone.
_TWIN_COST = 6.0


def nearest_by_spelling(
    lemmas: Sequence[str],
    words: Sequence[str],
    count: int,
    dialect: Dialect,
    counts: WordCounts,
    *,
    seed: int = 0,
    workers: Workers = ALONE,
) -> list[list[str]]:
    """The `count` words that the dialect is likeliest to write for the lemma or a form of it.

    The standard's own spellings of these come only after all others.
    """
    spellings: dict[str, list[str]] = defaultdict(list)
    # Within a key, the spelling that is commonest inside sentences comes first.
    for word in sorted(words, key=lambda w: (counts.initial[w] - counts.occurrences[w], w)):
        spellings[fold(word)].append(word)
    build = partial(_SpellingSearch, dialect.spelling, sorted(spellings), 2 * count)
    batches = (
        [_forms(lemma, dialect) for lemma in lemmas[at : at + _BATCH]]
        for at in range(0, len(lemmas), _BATCH)
    )
    return_freed_memory()
    found: list[list[str]] = []
    with step("Ranking candidates", len(lemmas)) as advance:
        for batch in workers.map_shared(build, batches):
            for lemma, matches in zip(
                lemmas[len(found) : len(found) + len(batch)], batch, strict=True
            ):
                costs = _known_costs(lemma, dialect)
                for key, cost in matches.items():
                    costs[key] = min(cost, costs.get(key, cost))
                found.append(_best_spellings(lemma, costs, spellings, dialect)[:count])
            advance(len(batch))
    short = [place for place, own in enumerate(found) if len(own) < min(count, len(words))]
    if short:
        nearest = nearest_by_distance(
            [lemmas[place] for place in short], words, 2 * count, seed=seed, workers=workers
        )
        for place, more in zip(short, nearest, strict=True):
            more.sort(key=partial(_is_standard_form, lemmas[place], dialect))
            found[place] = list(dict.fromkeys(found[place] + more))[:count]
    return found


class _SpellingSearch:
    """The part of the search that a worker runs, without the standard's large vocabulary."""

    def __init__(self, model: SpellingModel, keys: list[str], count: int) -> None:
        self._model, self._keys, self._count = model, keys, count
        self._trie = build_trie(keys, np.zeros(len(keys)))

    def __call__(self, forms: list[list[str]]) -> list[dict[str, float]]:
        """For each lemma, given as its forms with itself first, the cost of each word near it."""
        model, keys = self._model, self._keys
        flat = [form for own in forms for form in own]
        matches = iter(
            search(model.to_dialect, self._trie, flat, count=self._count, beam=64, margin=30)
        )
        rows = [
            (place, form, keys[match.parts[0]], match.cost)
            for place, own in enumerate(forms)
            for form in own
            for match in next(matches)
        ]
        rows.sort(key=lambda row: row[2])
        back = model.to_standard.costs([row[2] for row in rows], [row[1] for row in rows])
        costs: list[dict[str, float]] = [{} for _ in forms]
        for (place, form, key, cost), reverse in zip(rows, back.tolist(), strict=True):
            cost = (cost + min(reverse, 60.0)) / 2 + _FORM_COST * (form != forms[place][0])
            cost += _DISTANCE_COST * Levenshtein.distance(form, key)
            costs[place][key] = min(cost, costs[place].get(key, cost))
        return costs


def _forms(lemma: str, dialect: Dialect) -> list[str]:
    return [fold(lemma), *dialect.standard.vocabulary.forms_of(fold(lemma))[:_FORMS]]


def _known_costs(lemma: str, dialect: Dialect) -> dict[str, float]:
    pairs = dialect.known.by_lemma.get(fold(lemma), [])
    listed = {
        fold(entry.target): _FORM_COST * (form != fold(lemma))
        for form in _forms(lemma, dialect)
        for entry in dialect.table.to_dialect.get(form, [])
    }
    return listed | {fold(pair.variant): 0.0 for pair in pairs if pair.label is not Label.NO}


def _is_standard_form(lemma: str, dialect: Dialect, word: str) -> bool:
    vocabulary, key = dialect.standard.vocabulary, fold(word)
    return word.lower() == lemma.lower() or (
        fold(lemma) in vocabulary.lemmas_of(key)
        and word.lower() in map(str.lower, vocabulary.spellings_of(key))
    )


def _best_spellings(
    lemma: str, costs: dict[str, float], spellings: dict[str, list[str]], dialect: Dialect
) -> list[str]:
    ranked = []
    for key, cost in costs.items():
        own = sorted(
            spellings.get(key, ()), key=lambda word: is_capitalised(word) != is_capitalised(lemma)
        )
        seen = set()
        for word in own:
            if _is_standard_form(lemma, dialect, word):
                continue
            other_case = is_capitalised(word) != is_capitalised(lemma)
            ranked.append(
                (cost + _CASE_COST * other_case + _TWIN_COST * (word.lower() in seen), word)
            )
            seen.add(word.lower())
    return [word for _, word in sorted(ranked)]
