"""All scores of running text at once, for one system or two."""

from collections.abc import Sequence
from dataclasses import dataclass

from isogloss.metrics.bertscore import measure_bertscore
from isogloss.metrics.bootstrap import Difference, Measurement, Score, paired_bootstrap
from isogloss.metrics.error_rates import measure_cer, measure_wer
from isogloss.metrics.items import require_aligned
from isogloss.metrics.overlap import measure_bleu, measure_chrf
from isogloss.text import clean


@dataclass(frozen=True, slots=True)
class TextScores:
    """The scores of one system, each in percent."""

    bleu: Score
    chrf: Score
    wer: Score
    cer: Score
    bertscore: Score | None = None


@dataclass(frozen=True, slots=True)
class TextComparison:
    scores: TextScores
    other: TextScores
    #: `scores` minus `other`, under the names of their fields.
    differences: dict[str, Difference]


@dataclass(frozen=True, slots=True)
class TextMetric:
    #: The field of `TextScores`.
    key: str
    name: str
    lower_is_better: bool = False

    def of(self, scores: TextScores) -> Score | None:
        score: Score | None = getattr(scores, self.key)
        return score


TEXT_METRICS = (
    TextMetric("bleu", "BLEU"),
    TextMetric("chrf", "chrF"),
    TextMetric("wer", "WER", lower_is_better=True),
    TextMetric("cer", "CER", lower_is_better=True),
    TextMetric("bertscore", "BERTScore F1"),
)


def score_text(
    references: Sequence[str],
    hypotheses: Sequence[str],
    *,
    bertscore: str | None = None,
    seed: int = 0,
) -> TextScores:
    """Score sentences over the whole corpus with BLEU, chrF, WER and CER.

    Both sides go through `clean` first. If `bertscore` names a model, BERTScore is computed too.

    >>> score_text(["Ich habe keine Zeit"], ["Ich hob keine Zeit"]).wer.value
    25.0
    """
    require_aligned(references=references, hypotheses=hypotheses)
    return _scores(_measure(references, hypotheses, bertscore), seed)


def compare_text(
    references: Sequence[str],
    hypotheses: Sequence[str],
    other: Sequence[str],
    *,
    bertscore: str | None = None,
    seed: int = 0,
) -> TextComparison:
    """Score two systems like `score_text`, and test each difference by paired bootstrap.

    >>> right = ["Ich habe keine Zeit"]
    >>> compare_text(right, right, ["I hob koa Zeit"]).differences["wer"].value
    -75.0
    """
    require_aligned(references=references, hypotheses=hypotheses, other=other)
    first = _measure(references, hypotheses, bertscore)
    second = _measure(references, other, bertscore)
    return TextComparison(
        _scores(first, seed),
        _scores(second, seed),
        {key: paired_bootstrap(first[key], second[key], seed=seed) for key in first},
    )


def _measure(
    references: Sequence[str], hypotheses: Sequence[str], bertscore: str | None
) -> dict[str, Measurement]:
    references, hypotheses = list(map(clean, references)), list(map(clean, hypotheses))
    measurements = {
        "bleu": measure_bleu(references, hypotheses),
        "chrf": measure_chrf(references, hypotheses),
        "wer": measure_wer(references, hypotheses),
        "cer": measure_cer(references, hypotheses),
    }
    if bertscore is not None:
        measurements["bertscore"] = measure_bertscore(references, hypotheses, bertscore)
    return measurements


def _scores(measurements: dict[str, Measurement], seed: int) -> TextScores:
    return TextScores(**{key: measured.score(seed) for key, measured in measurements.items()})
