"""The cascade on recorded answers: quality against the share of calls.

The cascade sends only the items that the local model is least sure of to an LLM. Here the LLM's
answers come from a file, so every budget can be replayed without a call. The threshold, the LLM and
the weight of its vote are chosen on the other folds of lemmas, and never on the items that are
scored.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from isogloss.bench.bavarian import (
    DEV_WORDS,
    DIALECT,
    LABELLED,
    TEST_LABELLED,
    TEST_WORDS,
    add,
    dev_pairs_without,
    has_corpora,
    read_pairs,
    workspace_with,
)
from isogloss.bench.folds import folds
from isogloss.bench.needs import available, require
from isogloss.bench.tables import Cell, Table
from isogloss.dictionary.llm.answers import read_label, read_word
from isogloss.dictionary.llm.cascade_candidates import widened_shares, word_shares
from isogloss.dictionary.llm.cascade_policy import (
    Shares,
    matching,
    shares_by_label,
    sureness,
    with_vote,
)
from isogloss.formats import Label, Source
from isogloss.formats.answers import failure_in, read_answers, read_ids
from isogloss.formats.output import make_folder
from isogloss.metrics import Difference, ratio
from isogloss.metrics.bootstrap import Floats, Measurement, paired_bootstrap
from isogloss.metrics.labels import measure_macro_f1
from isogloss.metrics.plots import add_legend, legend_width, plot, style_of
from isogloss.text import clean, fold

#: A vote of 1 changes nothing, so the other folds may also decide to ignore the LLM.
VOTES = (1.0, 3.0, 10.0, 30.0, 100.0, 300.0)


@dataclass(frozen=True)
class Trial:
    """One task's items, with what the local model and each LLM said of them."""

    title: str
    metric: str
    #: The folded lemma of each item.
    lemmas: Sequence[str]
    local: Sequence[str]
    shares: Sequence[Shares]
    #: None is an answer that could not be read, or a failed call.
    answers: Mapping[str, Sequence[str | None]]
    #: For each LLM, the shares with its answer among the candidates.
    shares_with_answer: Mapping[str, Sequence[Shares]]
    failed: Mapping[str, int]
    measure: Callable[[Sequence[str | None]], Measurement]


@dataclass(frozen=True)
class Outcome:
    measured: Measurement
    #: The share of the items that were sent.
    calls: float
    #: What each fold chose.
    chosen: list[tuple[str, float | None]]

    @property
    def value(self) -> float:
        return self.measured.value


class Replay:
    def __init__(self, trial: Trial, *, seed: int = 0) -> None:
        self.trial = trial
        self.local = trial.measure(trial.local)
        parts = folds(trial.lemmas, seed)
        places = {lemma: number for number, part in enumerate(parts) for lemma in part}
        self._folds = np.array([places[lemma] for lemma in trial.lemmas])
        self._sureness = np.array([sureness(own) for own in trial.shares])

    def voting(self, share: float, models: Sequence[str]) -> Outcome:
        """The product's policy, with the best of `models` and of `VOTES`."""
        return self._best(share, {k: own for k, own in self._voted.items() if k[0] in models})

    def handing_over(self, share: float, model: str, *, candidates_only: bool = False) -> Outcome:
        """The LLM's answer stands wherever it can be read, or only where it is a candidate."""
        trial = self.trial
        given = [
            (matching(shares, answer) if candidates_only else answer) or local
            for local, shares, answer in zip(
                trial.local, trial.shares, trial.answers[model], strict=True
            )
        ]
        return self._best(share, {(model, None): self._statistics(given)})

    @cached_property
    def _voted(self) -> dict[tuple[str, float | None], Floats]:
        trial = self.trial
        voted: dict[tuple[str, float | None], Floats] = {}
        for model, answers in trial.answers.items():
            widened = trial.shares_with_answer[model]
            rivals = [
                at
                for at, (shares, answer) in enumerate(zip(widened, answers, strict=True))
                if matching(shares, answer) not in (None, trial.local[at])
            ]
            for vote in VOTES:
                given = list(trial.local)
                for at in rivals:
                    given[at] = next(iter(with_vote(widened[at], answers[at], vote)))
                voted[model, vote] = self._statistics(given)
        return voted

    def _statistics(self, given: Sequence[str]) -> Floats:
        return np.array(self.trial.measure(given).statistics, float)

    def _best(self, share: float, options: Mapping[tuple[str, float | None], Floats]) -> Outcome:
        local = np.array(self.local.statistics, float)
        result, calls, chosen = local.copy(), 0, []
        for number in np.unique(self._folds):
            own = self._folds == number
            tried = self._least_sure(~own, share)
            threshold = self._sureness[tried].max(initial=-np.inf)
            values = {
                name: self._measured(np.where(tried[:, None], statistics, local)[~own]).value
                for name, statistics in options.items()
            }
            chosen.append(max(values, key=values.__getitem__))
            # The budget holds even where this fold has more items under the threshold.
            sent = self._least_sure(own, share) & (self._sureness <= threshold)
            result[sent] = options[chosen[-1]][sent]
            calls += int(sent.sum())
        return Outcome(self._measured(result), calls / len(local), chosen)

    def _measured(self, statistics: Floats) -> Measurement:
        return replace(self.local, statistics=statistics.tolist())

    def _least_sure(self, among: NDArray[np.bool_], share: float) -> NDArray[np.bool_]:
        places = np.flatnonzero(among & np.isfinite(self._sureness))
        order = places[np.argsort(self._sureness[places], kind="stable")]
        return np.isin(np.arange(len(among)), order[: int(share * among.sum())])


_SHARES = (0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0)
_TARGET = 0.2
_CHOSEN = "chosen on the other folds"


def report(trial: Trial, output: Path | None = None, *, seed: int = 0) -> Iterator[Table]:
    replay, models = Replay(trial, seed=seed), list(trial.answers)
    alone = {model: trial.measure(trial.answers[model]) for model in models}
    values = {model: own.value for model, own in alone.items()}
    best = max(values, key=values.__getitem__)
    curves = {model: [replay.voting(share, [model]) for share in _SHARES] for model in models}
    curves[_CHOSEN] = [replay.voting(share, models) for share in _SHARES]

    def gain(outcome: Outcome, rival: Measurement) -> Difference:
        return paired_bootstrap(outcome.measured, rival, groups=trial.lemmas, seed=seed)

    rows: list[tuple[Cell, ...]] = []
    for name, curve in curves.items():
        outcome, model = curve[_SHARES.index(_TARGET)], best if name == _CHOSEN else name
        plain = [
            None if name == _CHOSEN else replay.handing_over(_TARGET, name, candidates_only=c).value
            for c in (False, True)
        ]
        gains = gain(outcome, replay.local), gain(outcome, alone[model])
        rows.append((name, trial.failed.get(name), values[model], *plain, outcome.value, *gains))
    columns = ("LLM", "Failed calls", "LLM alone", "Hand-over", "Only candidates", "Vote")
    yield Table(
        f"{trial.title}, cascade with at most {_TARGET:.0%} of the calls: {trial.metric}",
        (*columns, "Vote minus local", "Vote minus LLM"),
        rows,
    )
    yield Table(
        f"{trial.title}, cascade by budget, with the LLM and its vote {_CHOSEN}",
        ("Budget", "Calls", trial.metric, "Minus local", "Each fold's LLM (vote)"),
        [
            (
                f"{share:.0%}",
                f"{outcome.calls:.1%}",
                outcome.measured.score(seed, groups=trial.lemmas),
                gain(outcome, replay.local) if share else None,
                _choices(outcome) if share else None,
            )
            for share, outcome in zip(_SHARES, curves[_CHOSEN], strict=True)
        ],
    )
    if output:
        handed = {model: [replay.handing_over(s, model) for s in _SHARES] for model in models}
        target = output / f"cascade-{trial.title.lower().replace(' ', '-')}.png"
        _draw(target, trial, {"The LLM votes": curves, "The LLM takes over": handed})


def _choices(outcome: Outcome) -> str:
    votes = defaultdict(list)
    for model, vote in sorted(outcome.chosen):
        votes["no LLM" if vote == 1 else model].append(f"{vote:g}")
    return "; ".join(f"{model} ({', '.join(own)})" for model, own in votes.items())


def _draw(target: Path, trial: Trial, panels: Mapping[str, Mapping[str, list[Outcome]]]) -> None:
    styles = {model: style_of(number) for number, model in enumerate(trial.answers, 1)}
    size = max(10, legend_width(styles)), 5.5
    with plot(target, f"{trial.title}: the cascade", size, names=styles) as figure:
        for axes, (title, curves) in zip(figure.subplots(1, 2), panels.items(), strict=True):
            for model, style in styles.items():
                points = [(100 * own.calls, own.value) for own in curves[model]]
                axes.plot(*zip(*points, strict=True), color=style.colour, marker=style.marker)
            axes.axhline(points[0][1], color="black", linestyle="--", label="Local model alone")
            axes.set(title=title, xlabel="Items sent to the LLM, %", ylabel=trial.metric)
            axes.grid()
        axes.legend(loc="lower left")
        add_legend(figure, styles, markers=True)


_RELEASED = {
    TEST_WORDS: "dialemma/llm_answers_translation_test.csv",
    LABELLED: "dialemma/llm_answers_recognition_dev.csv",
}

Raw = Mapping[str, Sequence[str]]


def run(
    data: Path, *, answers: Source | None = None, output: Path | None = None, seed: int = 0
) -> Iterator[Table]:
    """Both tasks on the released answers, or the one whose ids `answers` has."""
    files: dict[str, Source]
    if answers:
        require(data, DEV_WORDS, *_RELEASED)
        given = set(read_ids(answers))
        names = [name for name in (*_RELEASED, TEST_LABELLED) if (data / name).is_file()]
        files = {min(names, key=lambda name: len(given ^ set(read_ids(data / name)))): answers}
    else:
        parts = {name: (name, DEV_WORDS, file) for name, file in _RELEASED.items()}
        files = {name: data / _RELEASED[name] for name in available(data, parts)}
    raw = {name: read_answers(file, read_ids(data / name)) for name, file in files.items()}
    corpora = has_corpora(data)
    if output:
        make_folder(output)
    for name, own in raw.items():
        trial = (word_trial if name == TEST_WORDS else label_trial)(data, name, own, corpora, seed)
        title = trial.title + " without the corpora" * (not corpora)
        yield from report(replace(trial, title=title), output, seed=seed)


def word_trial(data: Path, name: str, raw: Raw, corpora: bool, seed: int) -> Trial:
    test = read_pairs(data, name)
    with workspace_with(data, read_pairs(data, DEV_WORDS), corpora=corpora, seed=seed) as workspace:
        engine = workspace.translator(DIALECT, "de")
    local = engine.translate_words([pair.variant for pair in test])
    answers = _read(raw, lambda cell: read_word(cell, strict=False))
    widened = widened_shares(engine.dialect, local, list(zip(*answers.values(), strict=True)))
    gold = [clean(pair.lemma) for pair in test]

    def measure(given: Sequence[str | None]) -> Measurement:
        hits = [(right == clean(word or ""), 1) for right, word in zip(gold, given, strict=True)]
        return Measurement(hits, ratio, "accuracy|case:exact")

    return Trial(
        "Word translation",
        "Exact accuracy",
        [fold(pair.lemma) for pair in test],
        [own.text for own in local],
        [word_shares(own) for own in local],
        answers,
        dict(zip(answers, zip(*widened, strict=True), strict=True)),
        _failed(raw),
        measure,
    )


def label_trial(data: Path, name: str, raw: Raw, corpora: bool, seed: int) -> Trial:
    test = read_pairs(data, name)
    lemmas = [fold(pair.lemma) for pair in test]
    with workspace_with(
        data, dev_pairs_without(data, test), corpora=corpora, seed=seed
    ) as workspace:
        if name == TEST_LABELLED:
            add(workspace, dev_pairs_without(data, test, LABELLED), as_labels=True)
        shares = shares_by_label(test, workspace.context_reader(DIALECT))
    gold = [pair.label or Label.YES for pair in test]
    return Trial(
        "Judging" if name == LABELLED else "Judging the test set",
        "Macro-F1",
        lemmas,
        [max(own, key=own.__getitem__) for own in shares],
        shares,
        _read(raw, lambda cell: read_label(cell, strict=False)),
        dict.fromkeys(raw, shares),
        _failed(raw),
        lambda given: measure_macro_f1(gold, [Label(label or Label.NO) for label in given]),
    )


def _read(raw: Raw, read: Callable[[str], str | None]) -> dict[str, list[str | None]]:
    return {
        model: [read(cell) if failure_in(cell) is None else None for cell in cells]
        for model, cells in raw.items()
    }


def _failed(raw: Raw) -> dict[str, int]:
    return {model: sum(failure_in(c) is not None for c in cells) for model, cells in raw.items()}
