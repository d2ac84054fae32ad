"""The features from which the local judge labels a pair.

The spelling model ranks the standard words that a variant may spell, and the decoder reads the
variant in its contexts. The features say how much of each one's probability goes to the lemma, to
its other forms and to rival words, and how costly the edits are. None of them depends on the
language, so one set of coefficients serves every dialect.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from isogloss.dialects import Dialect
from isogloss.dialects.spelling.speller import Query, Suggestion
from isogloss.formats import WordPair
from isogloss.runtime.progress import step
from isogloss.text import fold, is_capitalised
from isogloss.translate.context_reader import ContextReader

#: How many of a lemma's forms, the closest to the variant, are scored beside it.
_FORMS = 3
_BATCH = 1000
_LEAST_SHARE = 1e-5
#: The decoder names no reading below this probability.
_UNREAD = 1e-3
_HIGHEST_COST = 25.0


class Features(NamedTuple):
    bias: float
    #: Of all standard words that compete for the variant: the share of the lemma, of its other
    #: forms, and of both; then their logarithms.
    lemma_share: float
    form_share: float
    share: float
    log_lemma_share: float
    log_form_share: float
    log_share: float
    #: The share of the variant itself, where it is no form of the lemma: a name, a foreign word.
    log_rival_self: float
    #: The share of unrelated dictionary words that need cheaper edits.
    closer_rivals: float
    #: The lowest edit cost from the lemma or a form; that per letter; the lemma's beyond it.
    cost: float
    cost_per_letter: float
    lemma_extra_cost: float
    shortness: float
    #: Letters gained, and whether the last one is the lemma's, or else that of one of its forms.
    growth: float
    ends_like_lemma: float
    ends_like_form: float
    is_lemma: float
    is_form: float
    is_other_word: float
    has_forms: float
    gains_capital: float
    loses_capital: float
    #: By the decoder, in the variant's contexts: the share of the lemma and of its other forms,
    #: their logarithms, and that of both.
    read_lemma: float
    read_form: float
    log_read_lemma: float
    log_read_form: float
    log_read: float


def features_of(pairs: Sequence[WordPair], reader: ContextReader) -> NDArray[np.float64]:
    """Return a row of `Features` for each pair."""
    dialect = reader.dialect
    forms_of = cache(partial(_forms, dialect))
    by_variant: dict[str, list[int]] = defaultdict(list)
    for place, pair in enumerate(pairs):
        by_variant[pair.variant].append(place)
    variants = list(by_variant)
    rows = np.zeros((len(pairs), len(Features._fields)))
    with step("Judging", len(pairs)) as advance:
        for at in range(0, len(variants), _BATCH):
            batch = variants[at : at + _BATCH]
            queries = []
            for variant in batch:
                distance, also = partial(Levenshtein.distance, fold(variant)), []
                for lemma in (fold(pairs[place].lemma) for place in by_variant[variant]):
                    also += [lemma, *sorted(forms_of(lemma), key=distance)[:_FORMS]]
                queries.append(Query(variant, also=also))
            found = zip(batch, dialect.standardise(queries), reader.read(batch), strict=True)
            for variant, suggestions, read in found:
                inflected = _as_inflected(read, dialect)
                for place in by_variant[variant]:
                    pair, lemma = pairs[place], fold(pairs[place].lemma)
                    shares = read.get(lemma, 0.0), inflected.get(lemma, 0.0)
                    rows[place] = _features(pair, forms_of(lemma), suggestions, shares, dialect)
                advance(len(by_variant[variant]))
    return rows


def _forms(dialect: Dialect, lemma: str) -> dict[str, None]:
    return dict.fromkeys(dialect.standard.vocabulary.forms_of(lemma)[:60])


def _as_inflected(read: Mapping[str, float], dialect: Dialect) -> dict[str, float]:
    """For each lemma, the share of the readings that are other forms of it."""
    shares: dict[str, float] = defaultdict(float)
    for key, share in read.items():
        for lemma in dialect.standard.vocabulary.lemmas_of(key):
            shares[lemma] += share * (lemma != key)
    return shares


def _features(
    pair: WordPair,
    forms: dict[str, None],
    suggestions: Sequence[Suggestion],
    read: tuple[float, float],
    dialect: Dialect,
) -> Features:
    lemma, variant = fold(pair.lemma), fold(pair.variant)
    lemma_share = form_share = rival_self = 0.0
    lemma_cost = form_cost = _HIGHEST_COST
    for found in suggestions:
        if found.key == lemma:
            lemma_share, lemma_cost = found.probability, min(found.cost, _HIGHEST_COST)
        elif found.key in forms:
            form_share, form_cost = form_share + found.probability, min(found.cost, form_cost)
        elif found.key == variant:
            rival_self = found.probability
    cost, length = min(lemma_cost, form_cost), max(len(lemma), len(variant), 1)
    related = variant == lemma or variant in forms
    same_end = variant[-1:] == lemma[-1:]
    capitals = is_capitalised(pair.lemma), is_capitalised(pair.variant)
    read_lemma, read_form = read
    return Features(
        bias=1.0,
        lemma_share=lemma_share,
        form_share=form_share,
        share=lemma_share + form_share,
        log_lemma_share=_log(lemma_share),
        log_form_share=_log(form_share),
        log_share=_log(lemma_share + form_share),
        log_rival_self=_log(rival_self),
        closer_rivals=_closer_rivals(lemma, forms, cost, suggestions, dialect),
        cost=cost / 5,
        cost_per_letter=cost / length,
        lemma_extra_cost=min(lemma_cost - cost, 10.0) / 5,
        shortness=5 / max(length, 3),
        growth=max(-1.5, min(1.5, (len(variant) - len(lemma)) / 2)),
        ends_like_lemma=same_end,
        ends_like_form=not same_end and any(form[-1] == variant[-1:] for form in forms),
        is_lemma=variant == lemma,
        is_form=variant in forms,
        is_other_word=not related and bool(dialect.standard.vocabulary.lemmas_of(variant)),
        has_forms=bool(forms),
        gains_capital=capitals == (False, True),
        loses_capital=capitals == (True, False),
        read_lemma=read_lemma,
        read_form=read_form,
        log_read_lemma=_log(read_lemma + _UNREAD),
        log_read_form=_log(read_form + _UNREAD),
        log_read=_log(read_lemma + read_form + _UNREAD),
    )


def _closer_rivals(
    lemma: str,
    forms: dict[str, None],
    cost: float,
    suggestions: Sequence[Suggestion],
    dialect: Dialect,
) -> float:
    lemmas_of = dialect.standard.vocabulary.lemmas_of
    # A tagger's lemma may itself be a form of another.
    own = {lemma, *lemmas_of(lemma)}
    return sum(
        found.probability
        for found in suggestions[:3]
        if found.cost < cost and found.key not in forms
        if (theirs := lemmas_of(found.key)) and own.isdisjoint(theirs)
    )


def _log(share: float) -> float:
    """The logarithm, scaled like the other features to a range of about one or two."""
    return math.log(share + _LEAST_SHARE) / 5
