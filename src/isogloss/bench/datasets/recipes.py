"""How a file of the data folder is made from its sources. The caller checks each result."""

import csv
import io
import json
import tarfile
import zlib
from collections.abc import Callable, Iterable, Sequence


def _copy(sources: Sequence[bytes]) -> bytes:
    return sources[0]


def _member(sources: Sequence[bytes], name: str) -> bytes:
    with tarfile.open(fileobj=io.BytesIO(sources[0])) as archive:
        member = archive.extractfile(name)
        return member.read() if member else b""


def _seen_entries(sources: Sequence[bytes], key: str) -> bytes:
    lines = sources[0].splitlines(keepends=True)
    return b"".join(line for line in lines if not _is_unseen(json.loads(line)[key]))


def _unseen_rows(sources: Sequence[bytes], column: str) -> bytes:
    header, *rows = _rows(sources[0])
    lemma = header.index(column)
    return _csv([header, *(row for row in rows if _is_unseen(row[lemma]))])


def _answers(sources: Sequence[bytes], column: str, *models: str) -> bytes:
    """One table of answers from one table for each model."""
    answers = []
    for header, *rows in map(_rows, sources):
        key, answer = header.index("id"), header.index(column)
        answers.append({row[key]: row[answer] for row in rows})
    return _csv([["id", *models], *([key, *(own[key] for own in answers)] for key in answers[0])])


def _is_unseen(lemma: str) -> bool:
    return zlib.crc32(lemma.casefold().encode()) % 5 == 0


# The product's table reader tidies cells, and a checksum needs them as they are.
def _rows(content: bytes) -> list[list[str]]:
    return list(csv.reader(io.StringIO(content.decode(), newline="")))


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


RECIPES: dict[str, Callable[..., bytes]] = {
    "copy": _copy,
    "member": _member,
    "seen entries": _seen_entries,
    "unseen rows": _unseen_rows,
    "answers": _answers,
}
#: What a recipe raises when its sources are not what it expects.
FAULTS = (ValueError, LookupError, csv.Error, tarfile.TarError)
