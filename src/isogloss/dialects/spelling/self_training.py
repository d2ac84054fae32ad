"""Learning a spelling model from word pairs, and from a corpus's own confident matches.

The model is first fitted to the pairs that are given. It then reads the dialect's commonest long
words, keeps those whose standard word it is sure of, and is fitted again with these at half weight.
Each round reads more words and finds its matches afresh, so an early mistake need not stay. Too
many standard words lie near a short word, so those are matched last, by the sentences they are in.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from isogloss.dialects.spelling.edit_trainer import fit_edits
from isogloss.dialects.spelling.letters import MAX_LETTERS
from isogloss.dialects.spelling.model import SpellingModel
from isogloss.dialects.spelling.ranking_weights import tune_weights
from isogloss.dialects.spelling.speller import Effort, Query, Speller, Variety, Weights
from isogloss.formats.labels import Label, WordPair
from isogloss.runtime.progress import step
from isogloss.text import fold

#: Folded standard word, folded dialect word, weight.
Example = tuple[str, str, float]
#: For each folded dialect word, the shares of its readings.
Readings = Mapping[str, Mapping[str, float]]

#: How many dialect words each round of self-training reads, the most frequent first.
ROUNDS = (4_000, 12_000, 25_000)
#: A match counts from this probability on: by its spelling alone, and by its sentences.
SURE, SURE_IN_CONTEXT = 0.95, 0.6
#: While the edits are still rough, frequency and dictionaries must count for more.
TEACHING_WEIGHTS = Weights(0.2, 0.5, 0.6, 1.0, 10.0, 0.7, 2.5, 0, 3.0, 2.5, -2.0, -1.0, 0, 1.0)
#: Clear matches are easy to find, so a narrow search does.
TEACHING_BEAM = 24
MATCH_WEIGHT = 0.5
#: Pairs that share less than this are different words, not different spellings.
_LEAST_SIMILARITY = 0.25
#: From this many pairs on, the ranking is tuned, on about `_TUNING_PAIRS` at the most.
_LEAST_FOR_TUNING, _TUNING_PAIRS, _FOLDS = 100, 1500, 3


def learn_spelling(
    pairs: Iterable[WordPair],
    standard: Variety,
    dialect: Variety,
    *,
    linked: Iterable[WordPair] = (),
    start: SpellingModel | None = None,
    in_context: Callable[[SpellingModel], Readings] | None = None,
    seed: int = 0,
) -> SpellingModel:
    """Fit to the pairs, then in rounds to the dialect's words whose match is clear.

    `linked` are words aligned in sentence pairs. Pairs labelled `no` are ignored. With no pairs
    and no `start`, edit distance finds the first matches. Enough pairs also tune the ranking of
    single words. `in_context` reads the frequent words in their sentences with a model so far.
    """
    pairs, linked = [pair for pair in pairs if pair.label is not Label.NO], list(linked)
    given = [
        (fold(pair.lemma), fold(pair.variant), 1.0)
        for pair in pairs + linked
        if pair.label is not Label.INFLECTED
    ]
    given = [example for example in dict.fromkeys(given) if _is_respelling(*example[:2])]
    model = _fit(given, start, seed)
    inflected = [pair for pair in pairs if pair.label is Label.INFLECTED]
    if inflected:
        given += _inflected_examples(inflected, model, standard)
        model = _fit(given, start, seed)
    if not len(standard.vocabulary):
        return model

    labelled = {fold(pair.variant) for pair in pairs + linked}
    words = [
        word
        for word in dialect.vocabulary.most_frequent(3 * ROUNDS[-1])
        if 5 <= len(word) <= 20 and word not in labelled and not standard.vocabulary.lemmas_of(word)
    ]
    # A model that many pairs have taught needs no small first steps.
    rounds = ROUNDS[-1:] if start or len(given) >= 1500 else ROUNDS
    matches: list[Example] = []
    with step("Learning the spelling", sum(min(size, len(words)) for size in rounds)) as advance:
        for size in rounds if words else ():
            matches = []
            for at in range(0, min(size, len(words)), 1000):
                batch = words[at : min(size, at + 1000)]
                matches += _confident_matches(batch, model, standard, dialect)
                advance(len(batch))
            model = _fit(given + matches, start, seed)
        if readings := in_context and in_context(model):
            matches = [match for match in matches if match[1] not in readings]
            matches += [
                (fold(text), word, MATCH_WEIGHT)
                for word, shares in readings.items()
                for text, share in shares.items()
                if share >= SURE_IN_CONTEXT and word not in labelled
                if _is_respelling(fold(text), word)
            ]
            model = _fit(given + matches, start, seed)

    tuning = [pair for pair in pairs if pair.label is not Label.INFLECTED]
    # A model given as a start may have seen the pairs, and would seem better than it is.
    if start or len(tuning) < _LEAST_FOR_TUNING:
        return model
    with step("Tuning the ranking"):
        folds = _held_out(tuning, given + matches, standard, dialect, seed)
        return replace(model, word_weights=tune_weights(folds))


def _held_out(
    pairs: Sequence[WordPair],
    examples: Sequence[Example],
    standard: Variety,
    dialect: Variety,
    seed: int,
) -> Iterator[tuple[Speller, list[WordPair]]]:
    """Split the pairs by lemma, and give each fold a speller that has not learned from it."""
    lemmas = sorted({fold(pair.lemma) for pair in pairs})
    random.Random(seed).shuffle(lemmas)
    parts = max(_FOLDS, len(pairs) // _TUNING_PAIRS)
    for number in range(_FOLDS if parts == _FOLDS else 1):
        own = set(lemmas[number::parts])
        if held := [pair for pair in pairs if fold(pair.lemma) in own]:
            given = {(fold(pair.lemma), fold(pair.variant)) for pair in held}
            rest = [example for example in examples if example[:2] not in given]
            yield _fit(rest, None, seed).standardiser(standard, dialect), held


def _is_respelling(standard: str, dialect: str) -> bool:
    """Whether two single words are alike enough to be spellings of one word."""
    return (
        min(len(standard), len(dialect)) > 0
        and max(len(standard), len(dialect)) <= MAX_LETTERS
        and " " not in standard + dialect
        and Levenshtein.normalized_similarity(standard, dialect) >= _LEAST_SIMILARITY
    )


def _fit(examples: Sequence[Example], start: SpellingModel | None, seed: int) -> SpellingModel:
    start = start or SpellingModel.edit_distance()
    standard = [word for word, _, _ in examples]
    dialect = [word for _, word, _ in examples]
    weights = [weight for _, _, weight in examples]
    return SpellingModel(
        fit_edits(dialect, standard, weights, start=start.to_standard, seed=seed),
        fit_edits(standard, dialect, weights, start=start.to_dialect, seed=seed),
    )


def _inflected_examples(
    pairs: Sequence[WordPair], model: SpellingModel, standard: Variety
) -> list[Example]:
    """Pair each inflected variant with the form of its lemma that it most likely spells."""
    examples = []
    for pair in pairs:
        variant, forms = fold(pair.variant), standard.vocabulary.forms_of(fold(pair.lemma))[:40]
        if forms and variant not in forms:
            variants = [variant] * len(forms)
            costs = model.to_standard.costs(variants, forms) + model.to_dialect.costs(
                forms, variants
            )
            form = forms[int(costs.argmin())]
            if _is_respelling(form, variant):
                examples.append((form, variant, MATCH_WEIGHT))
    return examples


def _confident_matches(
    words: Sequence[str], model: SpellingModel, standard: Variety, dialect: Variety
) -> list[Example]:
    speller = model.standardiser(standard, dialect)
    queries = [Query(dialect.vocabulary.usual_spelling(word)) for word in words]
    found = speller.suggest(queries, TEACHING_WEIGHTS, effort=Effort(beam=TEACHING_BEAM))
    return [
        (best.key, word, MATCH_WEIGHT)
        for word, (best, *_) in zip(words, found, strict=True)
        if best.known
        and best.probability >= SURE
        and best.key != word
        and _is_respelling(best.key, word)
    ]
