"""xSID's test sets by native speakers: as they were written, and normalised."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from isogloss.bench.needs import has
from isogloss.bench.nlu.folder import packed
from isogloss.bench.nlu.grid import file_of
from isogloss.formats import Utterance, read_utterances
from isogloss.nlu import Prediction
from isogloss.translate import Translator
from isogloss.translate.normaliser.normalised_text import Change, Normalised
from isogloss.translate.normaliser.normaliser import Normaliser
from isogloss.workspace import Workspace, translator

STANDARD = "de"
#: xSID's codes, and ours.
DIALECTS = {"de-ba": "bar", "gsw": "gsw"}


def normalised_name(source: str, dialect: str) -> str:
    return f"{source}, normalised from {DIALECTS[dialect]}"


def real_sets(data: Path, vocabulary: Iterable[str]) -> dict[str, Any]:
    """Read the native speakers' sets that the data folder has, and normalise them.

    Each normaliser also reads the standard set, to show what it costs there.
    """
    files = {code: file_of("xsid", code, "test") for code in (STANDARD, *DIALECTS)}
    tests = {
        code: read_utterances(data / file).utterances
        for code, file in files.items()
        if has(data, f"the real set {code}", file)
    }
    sets = {
        code: _stored(own, [Normalised(one.text, one.text) for one in own])
        for code, own in tests.items()
    }
    for dialect, to_standard in _translators(data, tests):
        normaliser = Normaliser(to_standard, vocabulary=vocabulary)
        for code in (code for code in (STANDARD, dialect) if code in tests):
            done = normaliser.normalise_many([own.text for own in tests[code]])
            sets[normalised_name(code, dialect)] = _stored(tests[code], done)
    texts = {own["text"] for stored in sets.values() for own in stored["read"]}
    return {"sets": sets, "texts": sorted(texts)}


def restored(
    stored: Mapping[str, Any], answers: Mapping[str, Prediction]
) -> dict[str, Prediction] | None:
    """The answers for the user's own texts; None unless the model has answered them all."""
    found = {}
    for own in stored["read"]:
        if (answer := answers.get(own["text"])) is None:
            return None
        text = Normalised(**own | {"changes": tuple(Change(**one) for one in own["changes"])})
        found[text.source] = Prediction(answer.intent, text.source_slots(answer.slots))
    return found


def _stored(utterances: Sequence[Utterance], texts: Sequence[Normalised]) -> dict[str, Any]:
    return {"utterances": list(map(packed, utterances)), "read": list(map(asdict, texts))}


def _translators(data: Path, codes: Iterable[str]) -> Iterator[tuple[str, Translator]]:
    if "de-ba" in codes:
        yield "de-ba", translator("bar", STANDARD)
    pairs = [file_of("xsid", code, "dev") for code in (STANDARD, "gsw")]
    if "gsw" in codes and has(data, "normalising gsw", *pairs):
        with Workspace.temporary(STANDARD) as workspace:
            workspace.add_pairs(*(data / file for file in pairs), dialect="gsw", like="none")
            yield "gsw", workspace.translator("gsw", STANDARD)
