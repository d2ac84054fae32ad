"""How often detection is right, beside heliport, and what it costs in front of the normaliser."""

import time
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import langcodes

from isogloss.bench.dialects import XSID, files_for_testing, sets_for_testing
from isogloss.bench.needs import available
from isogloss.bench.scale.memory_monitor import Memory, command
from isogloss.bench.tables import Cell, Table
from isogloss.dialects import builtin_names
from isogloss.formats import open_output, read_utterances
from isogloss.formats.output import scratch_folder
from isogloss.metrics.labels import calibration_error
from isogloss.text import words
from isogloss.translate.detector import OTHER
from isogloss.workspace.mixed_text import detect

_MOST_TEXTS, _SHORT = 500, 5
_ENGLISH = "xsid/en.test.conll"


def run(data: Path, *, seed: int = 0) -> Iterator[Table]:
    files = {name: file.format("test") for name, file in XSID.items()} | {OTHER: _ENGLISH}
    others = {name: own for name, own in files_for_testing().items() if name not in XSID}
    parts = available(data, {name: [file] for name, file in files.items()} | others)
    sets = {
        (f"xSID, {Path(file).name.partition('.')[0]}", "de", name): [
            own.text for own in read_utterances(data / file).utterances
        ]
        for name, file in files.items()
        if name in parts
    }
    tests = sets_for_testing(data, others.keys() & parts)
    standards = {}
    for name, pairs in tests.items():
        code, some = builtin_names()[name], pairs[:: 1 + (len(pairs) - 1) // _MOST_TEXTS]
        sets[f"{name}, its test set", code, name] = [pair.dialect for pair in some]
        standards[code] = f"{code}, the standard side of {name}", [p.standard for p in some]
    sets |= {(title, code, code): texts for code, (title, texts) in standards.items()}
    peer, confidences, correct = _heliport(), list[float](), list[bool]()
    rows: list[tuple[Cell, ...]] = []
    for (title, code, name), texts in sets.items():
        cells: list[Cell] = []
        for own in (texts, [" ".join(text.split()[:_SHORT]) for text in texts]):
            found = detect(own, code)
            confidences += [one.confidence for one in found]
            correct += (right := [one.name == name for one in found])
            cells += [100 * sum(right) / len(own), peer(own, "en" if name == OTHER else name)]
        rows.append((title, len(texts), *cells))
    columns = ("Text", "Number", "isogloss", "heliport", "Five words: isogloss", "heliport")
    yield Table("Percent named right", columns, rows, decimals=1)
    error = calibration_error(confidences, correct)
    yield Table("Calibration on all of these", ("Texts", "Error"), [(len(correct), error)])
    if "nds" in tests:
        mixed = [text for (_, code, _), own in sets.items() if code == "de" for text in own]
        yield _speed([pair.dialect for pair in tests["nds"]], mixed)


def _heliport() -> Callable[[Sequence[str], str], float | None]:
    """Its percent right; None where it is not installed, or does not know the variety."""
    identifier = import_module("heliport").Identifier() if find_spec("heliport") else None

    def right(texts: Sequence[str], name: str) -> float | None:
        code = langcodes.Language.get(name).to_alpha3() if len(name) == 2 else name
        if not identifier or code not in identifier.get_confidence_all():
            return None
        return 100 * sum(identifier.identify(text) == code for text in texts) / len(texts)

    return right


def _speed(low_german: list[str], mixed: list[str]) -> Table:
    jobs = {
        "Low German, --dialect nds": (low_german, ["--dialect", "nds", "--workers", "1"]),
        "Low German, detected": (low_german, ["--workers", "1"]),
        "All the texts of German above, detected": (mixed, ["--workers", "1"]),
    }
    rows = []
    with scratch_folder() as folder:
        for title, (texts, flags) in jobs.items():
            with open_output(file := folder / "texts.txt") as stream:
                stream.writelines(f"{text}\n" for text in texts)
            memory, start = Memory(), time.monotonic()
            command(["normalise", str(file), "--language", "de", *flags], memory)
            count = sum(len(words(text)) for text in texts)
            rows.append((title, count, round(count / (time.monotonic() - start)), memory.peak()))
    columns = ("Text", "Words", "Words a second", "MB, all processes")
    return Table("The command normalise, by the clock and with its start", columns, rows)
