"""BLEU and chrF, from sacreBLEU's counts for each sentence.

sacreBLEU counts the matching n-grams of each sentence and computes the score from their sums.
Keeping those two steps apart lets the bootstrap resample sentences without tokenizing them again.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from isogloss.metrics.bootstrap import Floats, Measurement

if TYPE_CHECKING:
    from sacrebleu.metrics.base import Metric

# The "intl" tokenizer splits these off everywhere but beside a digit.
_DANDA = re.compile("[।॥]")


def measure_bleu(references: Sequence[str], hypotheses: Sequence[str]) -> Measurement:
    from sacrebleu.metrics.bleu import BLEU

    return _measure(
        # Without `force`, sacreBLEU warns about text that has a space before its full stops.
        BLEU(tokenize="intl", force=True),
        [_DANDA.sub(r" \g<0> ", reference) for reference in references],
        [_DANDA.sub(r" \g<0> ", hypothesis) for hypothesis in hypotheses],
        "bleu|danda:split",
    )


def measure_chrf(references: Sequence[str], hypotheses: Sequence[str]) -> Measurement:
    from sacrebleu.metrics.chrf import CHRF

    return _measure(CHRF(), references, hypotheses, "chrf2")


def _measure(
    metric: "Metric", references: Sequence[str], hypotheses: Sequence[str], name: str
) -> Measurement:
    import numpy as np

    # sacreBLEU has no public way to a sentence's counts. Its own significance tests use these
    # two methods, and our tests compare the outcome with its public corpus scores.
    statistics = metric._extract_corpus_statistics(hypotheses, [references])

    def total(sums: Floats) -> Floats:
        return np.array([metric._compute_score_from_stats(row).score for row in sums.tolist()])

    return Measurement(statistics, total, f"{name}|{metric.get_signature().format()}")
