"""The four baseline judges of Litschko et al.: random, majority, edit distance and regression.

They ignore the dialect's model, and serve as the measure for the local judge and for LLMs.
"""

import math
import random
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from isogloss.dictionary.judge.verdicts import Verdict, likeliest
from isogloss.formats import Label, WordPair
from isogloss.runtime.errors import IsoglossError
from isogloss.text import clean

#: The majority and distance rules cannot tell how often they are right.
_NO_CLAIM = 0.5


def judge_at_random(pairs: Sequence[WordPair], seed: int) -> list[Verdict]:
    chance = random.Random(seed)
    return [Verdict(chance.choice(list(Label)), 1 / 3) for _ in pairs]


def judge_by_majority(pairs: Sequence[WordPair]) -> list[Verdict]:
    return [Verdict(Label.NO, _NO_CLAIM) for _ in pairs]


def judge_by_distance(pairs: Sequence[WordPair]) -> list[Verdict]:
    """Say yes to the pairs within a Levenshtein distance of two, and no to the rest."""
    return [Verdict(Label.YES if _distance(pair) <= 2 else Label.NO, _NO_CLAIM) for pair in pairs]


def judge_by_regression(pairs: Sequence[WordPair], labelled: Sequence[WordPair]) -> list[Verdict]:
    """Logistic regression on the distance and the Jaccard similarity of bigrams and trigrams."""
    from sklearn.linear_model import LogisticRegression

    labels = [str(pair.label) for pair in labelled]
    if len(set(labels)) < 2:
        raise IsoglossError(
            "The logistic baseline needs examples of at least two labels.",
            'Add some with "isogloss add labels", or use --with local, which needs none.',
        )
    # The baseline that DiaLemma's authors released has no regularisation.
    model = LogisticRegression(C=math.inf, max_iter=1000)
    model.fit([_features(pair) for pair in labelled], labels)
    if not pairs:
        return []
    probabilities = model.predict_proba([_features(pair) for pair in pairs])
    return likeliest(probabilities, [Label(label) for label in model.classes_])


def _distance(pair: WordPair) -> int:
    return Levenshtein.distance(clean(pair.lemma), clean(pair.variant))


def _features(pair: WordPair) -> list[float]:
    features = [float(_distance(pair))]
    for size in (2, 3):
        one, other = (
            {word[at : at + size] for at in range(len(word) - size + 1)}
            for word in (clean(pair.lemma), clean(pair.variant))
        )
        features.append(len(one & other) / max(len(one | other), 1))
    return features
