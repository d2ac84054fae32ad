"""The entries whose spelling is like a word's, for a word that has no entry of its own.

Edit distance makes a shortlist of the dictionary's words, and the spelling model ranks it. A word
is similar if it differs by a slip of the finger, or by changes that the dialect often makes.
Nothing is fitted here: the last stored model serves, else the built-in one, else edit distance.
"""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from isogloss.dialects.builtin import load_builtin
from isogloss.dialects.spelling.letters import Array
from isogloss.dialects.spelling.model import SpellingModel
from isogloss.dictionary.entries import accepted, with_contexts
from isogloss.formats import Label
from isogloss.runtime.options import within
from isogloss.store import Database, fits, labels, lookups, varieties
from isogloss.store.labels import Entry
from isogloss.text import fold

_SHORTEST, _SHORTLIST, _MOST_LEMMAS = 3, 200, 5
#: What the spelling model may charge for each letter of the word.
_COST_PER_LETTER = 1.2


def similar_entries(
    database: Database, dialect: str, word: str, min_confidence: float
) -> list[Entry]:
    """The accepted entries of similar words, likeliest lemma first, and never the word's own."""
    within("--min-confidence", min_confidence, 0, 1)
    key = fold(word.encode(errors="replace").decode().strip())
    if len(key) < _SHORTEST:
        return []
    own = labels.entries_of(database, dialect, key)
    # A lemma that a person refused for this word is no answer under another spelling either.
    refused = {e.lemma for e in own if e.label is Label.NO and e.judged_by != "model"}
    by_lemma: dict[str, dict[str, Entry]] = {}
    for other in _similar_keys(database, dialect, key, min_confidence):
        for entry in accepted(labels.entries_of(database, dialect, other), min_confidence):
            if entry.lemma not in refused and key not in (fold(entry.lemma), fold(entry.variant)):
                by_lemma.setdefault(entry.lemma, {})[entry.variant] = entry
        if len(by_lemma) >= _MOST_LEMMAS:
            break
    found = [e for entries in list(by_lemma.values())[:_MOST_LEMMAS] for e in entries.values()]
    return with_contexts(database, dialect, found)


def _similar_keys(database: Database, dialect: str, key: str, min_confidence: float) -> list[str]:
    listed = sorted(lookups.accepted_keys(database, dialect, min_confidence) - {key})
    near = process.extract(
        key, listed, scorer=OSA.distance, score_cutoff=(len(key) + 1) // 2, limit=_SHORTLIST
    )
    if not near:
        return []
    model, others = _stored_model(database, dialect), [other for other, _, _ in near]
    asked = [key] * len(others)
    costs = np.minimum(_costs(model, asked, others), _costs(model, others, asked)).tolist()
    ranked = sorted(zip(costs, (distance for _, distance, _ in near), others, strict=True))
    most = _COST_PER_LETTER * len(key)
    return [other for cost, distance, other in ranked if distance == 1 or cost <= most]


def _costs(model: SpellingModel, standard: Sequence[str], dialect: Sequence[str]) -> Array:
    there = model.to_dialect.costs(standard, dialect)
    mean: Array = (there + model.to_standard.costs(dialect, standard)) / 2
    return mean


def _stored_model(database: Database, dialect: str) -> SpellingModel:
    arrays = fits.load(database, dialect, "spelling", None)
    like, language = varieties.dialects(database).get(dialect), varieties.language(database)
    if not arrays and like and language:
        arrays = load_builtin(like, language).part("spelling")
    return SpellingModel.from_arrays(arrays) if arrays else SpellingModel.edit_distance()
