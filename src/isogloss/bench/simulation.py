"""Whether a simulated dialect costs a model what the real one does.

A model learns from xSID's dev set in the standard. The stress test then simulates each dialect on
the standard's test set, and scores the native speakers' versions of that set beside it.
"""

from collections.abc import Iterator
from pathlib import Path

from isogloss.bench.needs import available
from isogloss.bench.tables import Cell, Table
from isogloss.formats import read_utterances
from isogloss.formats.output import scratch_folder
from isogloss.nlu import JointSettings, Predictor, train, train_joint
from isogloss.stress.report.stress_test import stress_test

#: For each standard: its built-in dialects, with the names of their files in xSID.
REAL = {"de": {"bar": "de-ba", "gsw": "gsw"}, "nb": {"nb-dialects": "nb-dialects"}}
_EPOCHS, _LEARNING_RATE = 12, 2e-4


def run(data: Path, *, encoder: str | None = None, seed: int = 0) -> Iterator[Table]:
    """With an `encoder`, a joint model on it is tested in the light model's place."""
    files = {
        code: [f"xsid/{code}.valid.conll", *(f"xsid/{s}.test.conll" for s in (code, *own.values()))]
        for code, own in REAL.items()
    }
    rows: list[tuple[Cell, ...]] = []
    for language in available(data, files):
        dialects = REAL[language]
        training = read_utterances(data / f"xsid/{language}.valid.conll").utterances
        model: Predictor
        if encoder:
            settings = JointSettings(epochs=_EPOCHS, learning_rate=_LEARNING_RATE)
            model = train_joint(training, language, encoder, seed=seed, settings=settings)
        else:
            model = train(training, language, seed=seed)
        with scratch_folder() as folder:
            result = stress_test(
                data / f"xsid/{language}.test.conll",
                model,
                language=language,
                output=folder,
                real=[data / f"xsid/{stem}.test.conll" for stem in dialects.values()],
                spelling=list(dialects),
                seed=seed,
            )
        for simulated, real in zip(result.dialects, result.real_sets, strict=True):
            assert real.drop
            intent, slots = (own.value for own in real.drop.measured)
            ratio = (simulated.slot_drop or 0) / slots
            rows.append(
                (
                    simulated.name,
                    simulated.intent_drop,
                    intent,
                    simulated.slot_drop,
                    slots,
                    100 * ratio,
                )
            )
    columns = ("Dialect", "Intent drop: simulated", "real", "Slot F1 drop: simulated", "real")
    title = f"Simulated and real drops of the {'joint' if encoder else 'light'} model"
    yield Table(title, (*columns, "Simulated, % of real"), rows, decimals=1)
