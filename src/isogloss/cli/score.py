"""The commands under `score`, for text, words, labels and slots."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from isogloss.cli import flags
from isogloss.cli.terminal import show, show_json, show_table
from isogloss.runtime.errors import IsoglossError, counted

if TYPE_CHECKING:
    from isogloss.metrics import Difference, Score, TextComparison, TextScores
    from isogloss.metrics.slots import SlotScores

app = Typer(help="Score predictions against gold answers.", no_args_is_help=True)

Gold = Annotated[str, Argument(help="The right answers: one a line, or a table.")]
Predicted = Annotated[str, Argument(help="The answers to score, for the same items.")]
Column = Annotated[str | None, Option(metavar="NAME", help="The column with the words.")]
TextColumn = Annotated[
    str | None, Option(metavar="NAME", help="Read the file as a table, and take this column.")
]


@app.command()
def text(
    gold: Annotated[str, Argument(help="The right sentences, one a line.")],
    predicted: Annotated[str, Argument(help="The sentences to score, in the same order.")],
    against: Annotated[
        str | None, Option(metavar="FILE", help="Another system's sentences: test the difference.")
    ] = None,
    bertscore: Annotated[
        str | None,
        Option(metavar="MODEL", help="Add BERTScore with this model. Needs the neural extra."),
    ] = None,
    gold_column: TextColumn = None,
    predicted_column: TextColumn = None,
    against_column: TextColumn = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """BLEU, chrF, WER and CER with 95% intervals, and a paired test between two systems."""
    from isogloss.metrics.files import compare_text_files, score_text_files

    if against is None:
        if against_column is not None:
            raise IsoglossError("--against-column has no file.", "Name one with --against.")
        scores = score_text_files(
            gold,
            predicted,
            gold_column=gold_column,
            predicted_column=predicted_column,
            bertscore=bertscore,
            seed=seed,
        )
        (show_json if json else _show_text)(scores)
        return
    comparison = compare_text_files(
        gold,
        predicted,
        against,
        gold_column=gold_column,
        predicted_column=predicted_column,
        against_column=against_column,
        bertscore=bertscore,
        seed=seed,
    )
    (show_json if json else _show_comparison)(comparison)


@app.command()
def words(
    gold: Gold,
    predicted: Predicted,
    gold_column: Column = None,
    predicted_column: Column = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """Accuracy, exact and ignoring case, with 95% intervals."""
    from isogloss.metrics.files import score_word_files

    scores = score_word_files(
        gold, predicted, gold_column=gold_column, predicted_column=predicted_column, seed=seed
    )
    if json:
        show_json(scores)
        return
    show_table(
        ("class", "words", "exact", "ignoring case"),
        [
            (name, own.exact.n, with_interval(own.exact), with_interval(own.ignoring_case))
            for name, own in [("all", scores), *scores.by_class.items()]
        ],
    )


@app.command()
def labels(
    gold: Gold, predicted: Predicted, seed: flags.Seed = 0, json: flags.Json = False
) -> None:
    """Macro-F1 with 95% intervals, and the confusion matrix."""
    from isogloss.metrics.files import score_label_files

    scores = score_label_files(gold, predicted, seed=seed)
    if json:
        show_json(scores)
        return
    show_table(
        ("class", "pairs", "macro-F1", "accuracy"),
        [
            (name, own.accuracy.n, with_interval(own.macro_f1), with_interval(own.accuracy))
            for name, own in [("all", scores), *scores.by_class.items()]
        ],
    )
    show("")
    predictions = [f"as {label}" for label in scores.confusion["yes"]]
    show_table(
        ("gold", "precision", "recall", "F1", *predictions),
        [
            (label, own.precision, own.recall, own.f1, *scores.confusion[label].values())
            for label, own in scores.per_label.items()
        ],
    )


@app.command()
def slots(
    gold: Annotated[str, Argument(help="Utterances with the right intents and slots.")],
    predicted: Annotated[str, Argument(help="The same utterances, as a model labelled them.")],
    split: Annotated[
        str | None, Option(metavar="NAME", help='The part to score. Default: "test".')
    ] = None,
    encoding: flags.Encoding = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
) -> None:
    """Intent accuracy and strict span F1 with 95% intervals, and F1 for each slot type."""
    from isogloss.metrics.files import score_slot_files

    scores = score_slot_files(gold, predicted, split=split, encoding=encoding, seed=seed)
    (show_json if json else _show_slots)(scores)


def _show_slots(scores: "SlotScores") -> None:
    named = {"intent accuracy": scores.intent_accuracy, "slot F1": scores.slot_f1}
    show_table(
        ("metric", "score", "utterances", "signature"),
        [(name, with_interval(own, 1), own.n, own.signature) for name, own in named.items() if own],
    )
    if not scores.by_type:
        return
    show("")
    show_table(
        ("slot", "gold", "predicted", "precision", "recall", "F1"),
        [
            (name, own.gold, own.predicted, own.precision, own.recall, with_interval(own.f1, 1))
            for name, own in scores.by_type.items()
        ],
    )
    show(
        "",
        "A slot is right where its type and both its ends are.",
        "Broken tag sequences are read leniently: an I- that continues no slot begins one.",
    )


def _show_text(scores: "TextScores") -> None:
    from isogloss.metrics import TEXT_METRICS

    show_table(
        ("metric", "score", "signature"),
        [
            (metric.name, with_interval(score, 1), score.signature)
            for metric in TEXT_METRICS
            if (score := metric.of(scores))
        ],
    )
    show("", f"{counted(scores.wer.n, 'sentence')}. For WER and CER, lower is better.")


def _show_comparison(comparison: "TextComparison") -> None:
    from isogloss.metrics import TEXT_METRICS

    rows = []
    for metric in TEXT_METRICS:
        if (own := metric.of(comparison.scores)) and (other := metric.of(comparison.other)):
            difference = comparison.differences[metric.key]
            leader = "predicted" if (difference.value < 0) == metric.lower_is_better else "against"
            intervals = [with_interval(score, 1) for score in (own, other, difference)]
            verdict = leader if difference.p < 0.05 else "unclear"
            rows.append((metric.name, *intervals, f"{difference.p:.3f}", verdict))
    show_table(("metric", "predicted", "against", "difference", "p", "better"), rows)
    sentences = counted(comparison.scores.wer.n, "sentence")
    show("", f"{sentences}. A system counts as better where p is below 0.05.")
    show(*(difference.signature for difference in comparison.differences.values()))


def with_interval(score: "Score | Difference", decimals: int = 3) -> str:
    value, low, high = (f"{n:z.{decimals}f}" for n in (score.value, score.low, score.high))
    return f"{value} ({low} to {high})"
