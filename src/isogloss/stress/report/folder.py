"""A stress test's folder, which holds the files of one run and whatever the user put there.

Each run records a digest of every file that it writes. The next run deletes a leftover file only if
it still has that digest, so stale sets go away and files that the user added or edited stay.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from isogloss.formats import Source, open_output
from isogloss.formats.input_guard import refuse_inputs
from isogloss.formats.output import together, write_errors_explained
from isogloss.formats.overwrite_guard import file_digest
from isogloss.stress.runner import SETS

#: A digest of each file of the last run. With ".json" it could be taken for predictions.
_RECORD = ".isogloss-stress"


def check_report_folder(folder: Source, inputs: Sequence[Source | None]) -> None:
    """Refuse a folder in which the report or the sets would replace one of `inputs`."""
    for path in _places(Path(folder)):
        refuse_inputs(str(path), inputs)


@contextmanager
def one_run(folder: Path, inputs: Sequence[Source | None]) -> Iterator[None]:
    """Let the files that the block writes replace the unedited files of the last run."""
    check_report_folder(folder, inputs)
    # A run that is cut off must not leave new sets beside an old report.
    with together() as drafts:
        yield
        with write_errors_explained(str(folder)):
            earlier = _recorded(folder)
            digests = {_name(final, folder): file_digest(draft) for final, draft in drafts.items()}
            with open_output(folder / _RECORD, inputs=inputs) as record:
                record.write(json.dumps(digests, indent=2) + "\n")
            for path in _places(folder):
                digest = earlier.get(path.relative_to(folder).as_posix())
                left = digest and path.is_file() and path.resolve() not in drafts
                if left and file_digest(path) == digest:
                    path.unlink()


def _places(folder: Path) -> list[Path]:
    return [folder / "report.json", folder / "report.html", *(folder / SETS).glob("*")]


def _name(final: Path, folder: Path) -> str:
    """Name a file relative to the report, even if the folder of the sets is a link."""
    is_set = final.parent == (folder / SETS).resolve()
    return f"{SETS}/{final.name}" if is_set else final.name


def _recorded(folder: Path) -> dict[str, object]:
    try:
        record = json.loads((folder / _RECORD).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}
