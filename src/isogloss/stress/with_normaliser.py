"""A model's scores without and with a normaliser in front of it.

Each text is normalised, the model answers the normalised text, and its slots are mapped back onto
the original. The same gold labels therefore score both answers, and the gain is a paired
difference.
"""

from collections.abc import Mapping, Sequence

from isogloss.dialects import builtin_names
from isogloss.nlu import Prediction
from isogloss.stress.measures import Trial, drops, scores, trials_of
from isogloss.stress.results import Normalising, Rewriting, SideBySide
from isogloss.text import words
from isogloss.translate.normaliser.normalised_text import Normalised
from isogloss.translate.normaliser.normaliser import Normaliser, mapped_back

#: Each set shows this many mended utterances, and as many spoilt ones.
_EXAMPLES = 5


def side_by_side(
    sets: Mapping[str, Sequence[Trial]],
    normaliser: Normaliser,
    read: Mapping[str, Normalised],
    answers: Mapping[str, Prediction],
    seed: int,
) -> Normalising:
    """Score each set both ways. `read` has its texts normalised, and `answers` has those too."""
    mapped = {
        t: mapped_back(own, answers[own.text]) for t, own in read.items() if own.text in answers
    }
    compared = (
        _compared(name, plain, trials_of([own.gold for own in plain], mapped), read, seed)
        for name, plain in sets.items()
    )
    name = normaliser.translator.name
    return Normalising(name, len(normaliser.vocabulary), tuple(compared), name in builtin_names())


def _compared(
    name: str,
    plain: Sequence[Trial],
    normalised: Sequence[Trial],
    read: Mapping[str, Normalised],
    seed: int,
) -> SideBySide:
    texts = [read[trial.gold.text] for trial in plain]
    changed = sum(len(words(change.source)) for own in texts for change in own.changes)
    turned = {
        Rewriting(own.source, own.text, _is_right(after))
        for own, before, after in zip(texts, plain, normalised, strict=True)
        if _is_right(before) != _is_right(after)
    }
    shortest = sorted(turned, key=lambda own: (len(own.source), own.source))
    mended = [own for own in shortest if own.mended][:_EXAMPLES]
    spoilt = [own for own in shortest if not own.mended][:_EXAMPLES]
    return SideBySide(
        name,
        len(texts),
        sum(own.is_dialect for own in texts),
        100 * changed / max(sum(len(words(own.source)) for own in texts), 1),
        scores(plain, seed),
        scores(normalised, seed),
        drops(normalised, [plain], seed),
        (*mended, *spoilt),
    )


def _is_right(trial: Trial) -> bool:
    return trial.intent_right and trial.slots_right
