"""The search against an exhaustive one, and the context model against its formula."""

import math
import random
from collections import Counter

import numpy as np
import pytest

from isogloss.languages.context_model import (
    ContextModel,
    hashed,
    numbered,
    packaged_context,
    ratios,
    word_id,
)
from isogloss.text.lines import STOP, Line
from isogloss.translate.lattice import Context, Lattice

WORDS = ["ab", "cd", "ef", "gh", "ij"]
WEIGHTS = (0.7, 0.3)


def model_of(seed):
    draw = random.Random(seed)
    texts = [" ".join(draw.choices(WORDS, [8, 4, 2, 1, 1], k=4)) for _ in range(30)]
    return ContextModel.of(map(Line.of, texts)), texts


def ratio(model, *words):
    classes = tuple(model.classes(words).tolist())
    return ratios(model.tables, tuple(map(word_id, words)), classes)


def context_score(context, words):
    total, words = 0.0, [STOP, STOP, *words]
    for at in range(len(words) - 2):
        own = np.array([ratio(model, *words[at : at + 3]) for model in context.models])
        total += np.log(1 - context.shares.sum() + context.shares @ own) @ WEIGHTS
    return total


@pytest.mark.parametrize("seed", range(25))
def test_the_search_finds_the_best_path_and_the_posteriors(seed):
    draw, size = random.Random(seed), 4
    context = Context((model_of(0)[0], model_of(1)[0], ContextModel.empty(), ContextModel.empty()))
    spans = [(at, at + 1) for at in range(size)] * 2 + [(0, 2), (1, 4), (2, 4)]
    spans.sort(key=lambda span: span[1])
    texts = [" ".join(draw.choices(WORDS, k=draw.choice([0, 1, 1, 2]))) for _ in spans]
    scores = np.array([draw.uniform(-1, 0) for _ in spans])

    def paths(at):
        if at == size:
            yield ()
        for edge, (start, end) in enumerate(spans):
            if start == at:
                yield from ((edge, *rest) for rest in paths(end))

    odds = {
        path: math.exp(
            scores[list(path)].sum()
            + context_score(context, " ".join(texts[e] for e in path).split())
        )
        for path in paths(0)
    }
    # Twice in a row, since one sentence must leave nothing behind for the next.
    starts, ends = np.array([*spans, *((a + size, b + size) for a, b in spans)]).T.copy()
    options = np.tile(np.arange(1, len(spans) + 1), 2)
    sentences = np.array([0, size, 2 * size])
    lattice = Lattice(context, context.options([STOP, *texts]), sentences, starts, ends, options)
    found = lattice.search(np.tile(scores, 2), WEIGHTS, beam=50)
    total = sum(odds.values())
    posteriors = [
        sum(n for path, n in odds.items() if e in path) / total for e in range(len(spans))
    ]
    assert found.posteriors == pytest.approx(posteriors * 2, abs=5e-3)
    assert found.totals[0] == pytest.approx(2 * math.log(total), abs=1e-2)
    for best in np.split(found.best, 2):
        assert odds[tuple(np.flatnonzero(best).tolist())] == pytest.approx(max(odds.values()))


def test_the_ratios_give_a_distribution():
    model, texts = model_of(2)
    counts = Counter(item for text in texts for item in Line.of(text).items())
    # Each of the four orders' ratios is stored to within 4%.
    for history in ((STOP, STOP), ("ab", "ab"), ("cd", "ij"), ("new", "ab"), ("new", "new")):
        total = sum(ratio(model, *history, word)[0] * n for word, n in counts.items())
        assert total / counts.total() == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("noun", "right", "wrong"),
    [
        ("Zwirbelmaschine", "eine", "ein"),
        ("Zwirbelgerät", "ein", "eine"),
        ("Quarzelung", "eine", "ein"),
    ],
)
def test_german_chooses_the_article_of_a_noun_that_it_never_saw(noun, right, wrong):
    model = packaged_context("de")
    assert ratio(model, "ist", right, noun)[0] > 2 * ratio(model, "ist", wrong, noun)[0]


def test_a_class_whose_hash_collides_with_an_ngram_is_no_ratio():
    lines = [Line.of("ab cd")] * 20
    model = ContextModel.fit(*numbered(lines), {"ab": 500, "cd": 501})
    assert ratio(model, STOP, "ab", "cd")[0] > 1.5
    class_value = model.classes(["cd"])[0]
    bigram = hashed(3, *np.array([[0], [word_id("ab")], [word_id("cd") + 1]], np.uint64))
    assert bigram in model.keys
    collided = ContextModel(model.keys, np.where(model.keys == bigram, class_value, model.values))
    assert ratio(collided, STOP, "ab", "cd")[0] <= ratio(model, STOP, "ab", "cd")[0]
