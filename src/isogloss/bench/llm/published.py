"""Our strict scores of the answers that Litschko et al. released, beside their own figures."""

from pathlib import Path

from isogloss.bench.bavarian import LABELLED
from isogloss.bench.llm.scores import Results, main_metric, scores, unreadable, values
from isogloss.bench.tables import Cell, Table
from isogloss.runtime.options import Task

_TOLERANCE = 0.005
#: The score and the rate of instruction-following errors: the paper's Tables 3 and 4, under the
#: names of the released columns. Its Llama4-17b is Scout, and its Mistral-123b is Mistral Large.
_PUBLISHED: dict[Task, dict[str, tuple[float, float | None]]] = {
    Task.JUDGE: {
        "random": (0.250, None),
        "majority": (0.300, None),
        "levenshtein": (0.284, None),
        "logistic": (0.364, None),
        "aya-expanse:32b-fp16": (0.499, 0.005),
        "aya-expanse:8b": (0.436, 0.000),
        "gemma3:12b": (0.496, 0.000),
        "gemma3:27b": (0.418, 0.001),
        "llama3.1:8b-instruct-fp16": (0.399, 0.003),
        "llama3.3:70b-instruct-fp16": (0.428, 0.000),
        "llama4:scout": (0.368, 0.438),
        "mistral-large": (0.567, 0.026),
        "mistral:7b-instruct-fp16": (0.332, 0.001),
    },
    Task.TRANSLATE: {
        "aya-expanse:32b-fp16": (0.494, 0.039),
        "aya-expanse:8b": (0.379, 0.050),
        "gemma3:12b": (0.483, 0.013),
        "gemma3:27b": (0.586, 0.016),
        "llama3.1:8b-instruct-fp16": (0.298, 0.028),
        "llama3.3:70b-instruct-fp16": (0.563, 0.019),
        "llama4:scout": (0.582, 0.025),
        "mistral-large": (0.493, 0.018),
        "mistral:7b-instruct-fp16": (0.058, 0.764),
    },
}


def explanation(results: Results) -> str:
    if results.task is Task.TRANSLATE:
        return "The published figures (Litschko et al., Table 4) are for the same words."
    if not _has_other_pairs(results):
        return "The published figures (Litschko et al., Table 3) are for the same pairs."
    return (
        "The published figures (Litschko et al., Table 3) are for 99,700 other pairs, with "
        "each model's best prompt. These 300 pairs have 30 lemmas, so the figures need not agree."
    )


def _has_other_pairs(results: Results) -> bool:
    return results.source == Path(LABELLED).name


def compared(results: Results) -> Table | None:
    """Compare with the paper, if one of its models answered the whole of DiaLemma's set."""
    published, systems = _PUBLISHED[results.task], results.systems
    if not results.whole_dialemma or not published.keys() & results.runs.keys():
        return None
    rows: list[tuple[Cell, ...]] = []
    for name, (theirs, their_errors) in published.items():
        answers = systems.get(name)
        ours = scores(main_metric(results.task), answers, results.seed)[0] if answers else None
        if answers is None or ours is None:
            rows.append((name, None, theirs, None, None, their_errors, "No answers to score."))
            continue
        errors = None if their_errors is None else values(unreadable, answers)[0]
        if abs(ours.value - theirs) <= _TOLERANCE:
            note = f"Within {_TOLERANCE}."
        else:
            side = "inside" if ours.low <= theirs <= ours.high else "outside"
            cause = "Other pairs" if _has_other_pairs(results) else "Differs"
            note = f"{cause}; published is {side} our interval."
        if abs((errors or 0) - (their_errors or 0)) > _TOLERANCE:
            note += " The share of unreadable answers differs."
        rows.append((name, ours, theirs, ours.value - theirs, errors, their_errors, note))
    measure = results.measure
    columns = (f"{measure}, ours", f"{measure}, published", "Difference")
    return Table(
        "Strict scores beside the published ones",
        ("System", *columns, "Unreadable, ours", "Unreadable, published", "Note"),
        rows,
    )
