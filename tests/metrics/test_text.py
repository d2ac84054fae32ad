import random
import unicodedata

import jiwer
import numpy as np
import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

from isogloss.metrics import compare_text, score_text, word_error_rate
from isogloss.runtime.errors import IsoglossError

WORDS = ["a", "des", "is", "schee", "hoid", "ন", "আমি", "যাব"]


def corpora(words):
    word = st.sampled_from(words)
    pair = st.tuples(st.lists(word, min_size=1).map(" ".join), st.lists(word).map(" ".join))
    return st.lists(pair, max_size=8).map(lambda pairs: [("des is hoid a so", "des is"), *pairs])


def sentences(count):
    chance = random.Random(0)
    return [" ".join(chance.choices(WORDS, k=chance.randint(4, 12))) for _ in range(count)]


def spoiled(texts, share, seed):
    chance = random.Random(seed)
    return [" ".join("x" if chance.random() < share else w for w in t.split()) for t in texts]


@pytest.mark.slow
@settings(max_examples=20)
@given(corpora([*WORDS, "Des", "যাব।", "so,", "d'Leit", "3.5"]))
def test_bleu_and_chrf_agree_with_sacrebleu(pairs):
    references, hypotheses = map(list, zip(*pairs, strict=True))
    scores = score_text(references, hypotheses)
    bleu = sacrebleu.corpus_bleu(hypotheses, [references], tokenize="intl")
    assert scores.bleu.value == pytest.approx(bleu.score)
    assert scores.chrf.value == pytest.approx(sacrebleu.corpus_chrf(hypotheses, [references]).score)


@pytest.mark.slow
@settings(max_examples=20)
@given(corpora(WORDS))
def test_error_rates_agree_with_jiwer(pairs):
    references, hypotheses = map(list, zip(*pairs, strict=True))
    scores = score_text(references, hypotheses)
    assert scores.wer.value == pytest.approx(100 * jiwer.wer(references, hypotheses))
    assert scores.cer.value == pytest.approx(100 * jiwer.cer(references, hypotheses))
    assert scores.wer == word_error_rate(references, hypotheses)


def test_the_interval_of_bleu_is_as_wide_as_that_of_sacrebleu():
    references = sentences(200)
    hypotheses = spoiled(references, 0.2, 1)
    own = score_text(references, hypotheses).bleu
    theirs = sacrebleu.BLEU(tokenize="intl").corpus_score(hypotheses, [references], 1000)
    assert (own.high - own.low) / 2 == pytest.approx(theirs._ci, rel=0.15)


@pytest.mark.parametrize("last", ["যাব", "২০২৪"])
def test_the_danda_is_its_own_token(last):
    scores = score_text([f"আমি আজ ঢাকা {last}।"], [f"আমি আজ ঢাকা {last} ।"])
    assert scores.bleu.value == pytest.approx(100)


def test_composed_and_decomposed_bengali_score_the_same():
    reference, hypothesis = "সে হঠাৎ কোথা\u09df বা\u09dcি গেল।", "সে হঠাৎ কোথা\u09df বা\u09dcি গেছে।"
    expected = score_text([reference], [hypothesis])
    for text in (reference, hypothesis):
        assert unicodedata.normalize("NFD", text) != text
    apart = unicodedata.normalize("NFD", hypothesis).replace("ৎ", "ত্\u200d")
    assert score_text([reference], [apart]) == expected
    assert score_text([unicodedata.normalize("NFD", reference)], [hypothesis]) == expected


def test_a_system_that_says_nothing_gets_the_worst_scores():
    scores = score_text(sentences(3), [""] * 3)
    assert (scores.bleu.high, scores.chrf.high, scores.wer.low, scores.cer.low) == (0, 0, 100, 100)


def test_a_system_does_not_differ_from_itself():
    references = sentences(40)
    hypotheses = spoiled(references, 0.3, 1)
    differences = compare_text(references, hypotheses, hypotheses).differences
    assert list(differences) == ["bleu", "chrf", "wer", "cer"]
    assert {(d.value, d.low, d.high, d.p) for d in differences.values()} == {(0, 0, 0, 1)}


@pytest.mark.slow
def test_pairing_finds_a_small_steady_gain_that_the_intervals_hide():
    references = sentences(100)
    better = spoiled(references, 0.4, 1)
    worse = [text + " x" * (n % 8 == 0) for n, text in enumerate(better)]
    comparison = compare_text(references, better, worse)
    difference = comparison.differences["wer"]
    assert comparison.scores == score_text(references, better)
    assert comparison.scores.wer.high > comparison.other.wer.low
    assert difference.value == pytest.approx(
        comparison.scores.wer.value - comparison.other.wer.value
    )
    assert difference.high < 0 and difference.p < 0.01


@pytest.mark.slow
def test_p_agrees_with_a_permutation_test():
    references = sentences(200)
    first, second = spoiled(references, 0.3, 1), spoiled(references, 0.32, 2)
    gaps = np.array([a.count("x") - b.count("x") for a, b in zip(first, second, strict=True)])
    swapped = np.random.default_rng(0).choice([-1, 1], (20_000, len(gaps))) @ gaps
    expected = (abs(swapped) >= abs(gaps.sum())).mean()
    assert 0.05 < expected < 0.9
    p = compare_text(references, first, second).differences["wer"].p
    assert p == pytest.approx(expected, abs=0.05)


def test_unequal_lengths_are_refused():
    with pytest.raises(IsoglossError, match="references 2, hypotheses 2, other 1"):
        compare_text(["a", "b"], ["a", "b"], ["a"])
