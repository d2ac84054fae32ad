"""Word and character error rates, weighted by the length of each reference.

The Levenshtein distances of all sentences are summed and divided by the summed length of the
references. Punctuation is removed first and case is ignored by default, since neither says whether
a dialect word was translated correctly.
"""

from collections.abc import Sequence

import regex

from isogloss.metrics.bootstrap import Measurement, Score, percent
from isogloss.metrics.items import require_aligned
from isogloss.runtime.errors import IsoglossError
from isogloss.text import clean

_PUNCTUATION = regex.compile(r"\p{P}")


def word_error_rate(
    references: Sequence[str], hypotheses: Sequence[str], *, ignore_case: bool = True, seed: int = 0
) -> Score:
    """Word edits per hundred reference words, over the whole corpus.

    Punctuation separates words, but apostrophes are dropped: ``E-Mail`` is two, ``gibt's`` one.
    """
    require_aligned(references=references, hypotheses=hypotheses)
    return measure_wer(references, hypotheses, ignore_case=ignore_case).score(seed)


def measure_wer(
    references: Sequence[str], hypotheses: Sequence[str], *, ignore_case: bool = True
) -> Measurement:
    return _measure(
        [_words(reference, ignore_case) for reference in references],
        [_words(hypothesis, ignore_case) for hypothesis in hypotheses],
        f"wer|case:{'lower' if ignore_case else 'exact'}|punctuation:removed",
    )


def measure_cer(references: Sequence[str], hypotheses: Sequence[str]) -> Measurement:
    """Edits of code points, in the words that WER compares with one space between them."""
    return _measure(
        [" ".join(_words(reference, ignore_case=True)) for reference in references],
        [" ".join(_words(hypothesis, ignore_case=True)) for hypothesis in hypotheses],
        "cer|case:lower|punctuation:removed",
    )


def _measure(
    references: Sequence[Sequence[str]], hypotheses: Sequence[Sequence[str]], signature: str
) -> Measurement:
    from rapidfuzz.distance import Levenshtein

    if not any(references):
        raise IsoglossError(
            "The references hold no words, so there is no error rate.",
            "Give the right sentences first, then the ones to score.",
        )
    statistics = [
        (Levenshtein.distance(reference, hypothesis), len(reference))
        for reference, hypothesis in zip(references, hypotheses, strict=True)
    ]
    return Measurement(statistics, percent, signature)


def _words(text: str, ignore_case: bool) -> list[str]:
    bare = _PUNCTUATION.sub(" ", clean(text).replace("'", ""))
    return (bare.lower() if ignore_case else bare).split()
