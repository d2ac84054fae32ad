"""The built-in dialects: on their test sets, in front of an assistant, and under a user's data."""

from collections.abc import Container, Iterator
from pathlib import Path

from isogloss.bench.curve import DIALECT, workspace_of
from isogloss.bench.needs import available
from isogloss.bench.tables import Cell, Table
from isogloss.dialects.builtin import builtin_names, folder_of
from isogloss.dialects.manifest import read_manifest, read_set
from isogloss.formats import read_utterances
from isogloss.formats.sentence_pair import SentencePair, source_and_target
from isogloss.metrics import Score
from isogloss.metrics.overlap import measure_chrf
from isogloss.metrics.slots import score_slots
from isogloss.nlu import Predictor, train
from isogloss.translate import Translator
from isogloss.translate.normaliser.normaliser import normalised
from isogloss.workspace import Workspace, translator

XSID = {"de": "xsid/de.{}.conll", "bar": "xsid/de-ba.{}.conll", "gsw": "xsid/gsw.{}.conll"}
_OTHER_WRITERS = "chatgaiyya/Dataset_Chittagong_2.0.csv"
_ASSISTANT, _ON_SWISS, _ON_CHITTAGONG = "the assistant", "pairs on gsw", "pairs on ctg"
_PARTS = {
    _ASSISTANT: [XSID["de"].format("valid"), *(file.format("test") for file in XSID.values())],
    _ON_SWISS: [XSID[side].format(split) for side in ("de", "gsw") for split in ("valid", "test")],
    _ON_CHITTAGONG: [_OTHER_WRITERS],
}


def files_for_testing() -> dict[str, list[str]]:
    """The test files of each built-in dialect that has any."""
    files = {name: read_manifest(folder_of(name)).test for name in builtin_names()}
    return {name: own for name, own in files.items() if own}


def sets_for_testing(data: Path, parts: Container[str]) -> dict[str, list[SentencePair]]:
    """The test sets of the built-in dialects that are among `parts`."""
    return {
        name: read_set(own, data, builtin_names()[name], name)
        for name, own in files_for_testing().items()
        if name in parts
    }


def run(data: Path, *, seed: int = 0) -> Iterator[Table]:
    parts = available(data, _PARTS | files_for_testing())
    if tests := sets_for_testing(data, parts):
        yield _quality(tests, seed)
    if _ASSISTANT in parts:
        yield _assistant(data, seed)
    if _ON_SWISS in parts or _ON_CHITTAGONG in parts:
        yield _on_top(data, parts, seed)


def _quality(tests: dict[str, list[SentencePair]], seed: int) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for name, test in tests.items():
        code, cells = builtin_names()[name], list[Cell]()
        for own in (translator(name, code), translator(code, name)):
            cells += [_chrf(None, test, own.to_standard, seed).value, _chrf(own, test, seed=seed)]
        rows.append((name, len(test), *cells))
    columns = ("Dialect", "Pairs", "Copying", "Into the standard", "Copying", "Into the dialect")
    return Table("chrF of the built-in dialects", columns, rows, decimals=1)


def _chrf(
    own: Translator | None, test: list[SentencePair], to_standard: bool = True, seed: int = 0
) -> Score:
    """With no translator, the text is copied."""
    to_standard = own.to_standard if own else to_standard
    texts, references = zip(*(source_and_target(pair, to_standard) for pair in test), strict=True)
    done = [one.text for one in own.translate_many(texts)] if own else texts
    return measure_chrf(references, done).score(seed)


def _assistant(data: Path, seed: int) -> Table:
    plain = train(read_utterances(data / XSID["de"].format("valid")).utterances, "de", seed=seed)
    rows = []
    with Workspace.temporary("de") as workspace:
        for name, file in XSID.items():
            test = read_utterances(data / file.format("test")).utterances
            systems: dict[str, Predictor] = {"plain": plain}
            for dialect in ("auto",) if name == "de" else (name, "auto"):
                systems[f"--normalise {dialect}"] = normalised(
                    plain, workspace.standardiser(dialect)
                )
            for method, model in systems.items():
                scores = score_slots(test, model.predict([own.text for own in test]), seed=seed)
                rows.append((name, method, scores.intent_accuracy, scores.slot_f1))
    columns = ("Test set", "Method", "Intent accuracy", "Slot F1")
    return Table("The light model on xSID behind a built-in dialect", columns, rows, decimals=1)


def _on_top(data: Path, parts: Container[str], seed: int) -> Table:
    sets = {}
    if _ON_SWISS in parts:
        sets["gsw", "de"] = [
            read_set([XSID[side].format(split) for side in ("de", "gsw")], data, "de", "gsw")
            for split in ("valid", "test")
        ]
    if _ON_CHITTAGONG in parts:
        pairs = read_set([_OTHER_WRITERS], data, "bn", "ctg")
        sets["ctg", "bn"] = [pairs[:1000], pairs[-500:]]
    rows: list[tuple[Cell, ...]] = []
    for (name, code), (added, test) in sets.items():
        for size in (20, len(added)):
            cells = [_chrf(translator(name, code), test, seed=seed)]
            for like in ("none", name):
                with workspace_of(code, like, added[:: len(added) // size][:size]) as workspace:
                    cells.append(_chrf(workspace.translator(DIALECT, code), test, seed=seed))
            rows.append((name, size, *cells))
    columns = ("Dialect", "A user's pairs", "Built in", "The pairs alone", "Both")
    return Table("chrF into the standard with a user's pairs on top", columns, rows, decimals=1)
