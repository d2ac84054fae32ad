"""Reading and writing utterances, whatever the format."""

import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import islice
from operator import or_
from pathlib import Path
from typing import Literal

from isogloss import limits
from isogloss.formats import mtop, rasa_json, rasa_yaml, xsid
from isogloss.formats import rasa_project as project
from isogloss.formats import utterance_table as tables
from isogloss.formats.compression import PACKED_SUFFIXES
from isogloss.formats.error_location import at
from isogloss.formats.fences import is_fence, without_outer_fences
from isogloss.formats.jsonl import is_json, json_line, records
from isogloss.formats.output import open_output
from isogloss.formats.rasa import Surroundings, entities_of
from isogloss.formats.rasa_project import Sources, name_of
from isogloss.formats.streams import Source, read_all_lines
from isogloss.formats.table import Table, read_table, table_of_lines, write_table
from isogloss.formats.utterance import Utterance
from isogloss.formats.utterance_fields import as_read, checked_slots
from isogloss.runtime.errors import IsoglossError, quoted

UtteranceFormat = Literal[
    "conll", "massive", "rasa-yaml", "rasa-json", "text", "multiatis", "mtop", "csv", "tsv", "xlsx"
]

_log = logging.getLogger(__name__)
_BY_EXTENSION: dict[str, UtteranceFormat] = {
    ".conll": "conll",
    ".jsonl": "massive",
    ".yml": "rasa-yaml",
    ".yaml": "rasa-yaml",
    ".json": "rasa-json",
    ".txt": "text",
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
}


def _read_text(lines: Iterable[str], name: str) -> Iterator[Utterance]:
    with at(name, None):
        yield from (as_read(Utterance(text, line=n), {}) for n, text in enumerate(lines, 1))


#: The formats that are read one utterance at a time.
STREAMED: dict[str, Callable[[Iterable[str], str], Iterator[Utterance]]] = {
    "text": _read_text,
    "conll": xsid.read_xsid,
    "massive": lambda lines, name: tables.read_records(records(lines, name), name),
    "multiatis": lambda lines, name: tables.read_records(tables.atis_rows(lines, name), name),
    "mtop": mtop.read_mtop,
}
# A tab, or a last cell that could be an intent: prose has a space after its commas.
_ROW = re.compile(r'\t|[,;]"?[^\W\d][\w./-]*"?$')
_SPLIT_NAMES = {"valid": "dev", "validation": "dev", "val": "dev", "eval": "dev"}
#: So many lines tell a file's format.
HEAD = 200


@dataclass(frozen=True, slots=True)
class UtteranceFile:
    utterances: list[Utterance]
    format: UtteranceFormat
    #: Rasa's synonyms, regular expressions, lookup tables and other sections.
    surroundings: Surroundings = field(default_factory=Surroundings)
    #: The split that was taken; None for the whole file.
    split: str | None = None

    @property
    def extension(self) -> str:
        """Return the extension for a format, or ``.conll`` for one that cannot be written."""
        return next((end for end, kind in _BY_EXTENSION.items() if kind == self.format), ".conll")


def read_utterances(
    source: Sources,
    *,
    split: str | None = None,
    default_split: str | None = None,
    encoding: str | None = None,
) -> UtteranceFile:
    """Read a file, a Rasa project's folder, or a list of them. Finding no utterance is an error.

    `default_split` applies where the data has splits, and "all" takes every split.

    >>> data = read_utterances("examples/assistant_test.conll")
    >>> all(utterance.intent for utterance in data.utterances)
    True
    """
    named, files = project.paths_of(source), project.files_of(source)
    read: dict[str, UtteranceFile] = {}
    for file in files:
        if is_workbook(file):
            read[file] = _from_table(read_table(file), "xlsx", file)
            continue
        lines = read_all_lines(file, encoding=encoding)
        optional = file not in named or (files[1:] and file.lower().endswith((".yml", ".yaml")))
        # Rasa's converter leaves the Markdown beside what it makes of it.
        converted = f"{file.removesuffix('.md')}_converted.yml" in files
        if not (converted or (optional and project.lacks_nlu(file, lines))):
            read[file] = read_held(lines, file)
    if not read:
        cause = 'There is no file of Rasa\'s with a section "nlu" here.'
        fix = "Name a Rasa project's folder, or files of utterances one by one."
        raise IsoglossError(cause, fix, file=name_of(source))
    if files != named or files[1:]:
        counts = ", ".join(f"{file} ({len(own.utterances):,})" for file, own in read.items())
        left = ", ".join(project.left_out(source, read))
        _log.info("Read the utterances of %s.%s", counts, left and f" Left out {left}.")
        for file, own in read.items():
            found = own.utterances
            found[:] = (replace(one, extra={**one.extra, "file": file}) for one in found)
    return data_set(list(read.values()), split, default_split, name_of(source))


def is_workbook(name: str) -> bool:
    return name.lower().endswith(".xlsx")


def read_held(lines: list[str], name: str) -> UtteranceFile:
    kind = format_of(lines, name)
    if kind in STREAMED:
        return UtteranceFile(list(islice(STREAMED[kind](lines, name), limits.ROWS.most + 1)), kind)
    if not kind.startswith("rasa"):
        return _from_table(table_of_lines(lines, name), kind, name)
    reader = rasa_yaml.read_rasa_yaml if kind == "rasa-yaml" else rasa_json.read_rasa_json
    with at(name, None):
        found, around = reader("\n".join(without_outer_fences(lines)) + "\n", name)
    if more := [one.line for one in found for slot in one.slots for _ in entities_of(slot)[1:]]:
        message = "%s: entities on another's span, which are no slots: %d. The first is on line %d."
        _log.warning(message, name, len(more), more[0])
    return UtteranceFile(found, kind, around)


def _from_table(table: Table, kind: UtteranceFormat, name: str) -> UtteranceFile:
    rows = ((row.line, row.cells) for row in table.rows)
    return UtteranceFile(list(tables.read_records(rows, name)), kind)


def data_set(
    files: Sequence[UtteranceFile], split: str | None, default: str | None, name: str
) -> UtteranceFile:
    """Join the files' utterances. Beside files with splits, one without any is used whole."""
    limits.ROWS.check(sum(len(file.utterances) for file in files), name)
    parted = {id(file): file for file in files if any(map(_split_of, file.utterances))}
    surveyed = (one for file in parted.values() or files for one in file.utterances)
    taken, _ = survey(surveyed, split, default, name)
    kept = [u for f in files for u in of_split(f.utterances, taken if id(f) in parted else None)]
    kind = next((file.format for file in files if file.format != "text"), files[0].format)
    return UtteranceFile(kept, kind, reduce(or_, (file.surroundings for file in files)), taken)


def format_of(lines: Sequence[str], name: str) -> UtteranceFormat:
    """Tell the format from the content, or from the extension if the content is too broken."""
    head, path = [line for line in lines[:HEAD] if not is_fence(line)], Path(name.lower())
    named = _BY_EXTENSION.get(
        Path(path.stem).suffix if path.suffix in PACKED_SUFFIXES else path.suffix
    )
    filled = [line.strip() for line in head if line.strip()]
    if is_json("\n".join(head)) and named != "rasa-yaml":
        if filled[0] == "{" or any(f'"{rasa_json.ROOT}"' in line for line in lines):
            return "rasa-json"
        return "csv" if filled[0].startswith("[") else "massive"
    if xsid.is_xsid(head):
        return "conll"
    if mtop.is_mtop(head):
        return "mtop"
    if any(map(tables.is_atis_header, head[:20])):
        return "multiatis"
    if rasa_yaml.is_rasa_yaml(head):
        return "rasa-yaml"
    if named != "rasa-yaml" and any(map(project.MARKDOWN.match, filled)):
        raise IsoglossError(
            "This is Rasa 1's Markdown, which is not read.",
            'Convert it with Rasa 2: "rasa data convert nlu -f yaml --data FOLDER --out FOLDER".',
            file=name,
        )
    has_header = any(tables.header_roles(line) >= {"utt", "intent"} for line in filled[:20])
    has_rows = sum(bool(_ROW.search(line)) for line in filled) > max(1, len(filled) / 2)
    tabs = sum("\t" in line for line in filled) > len(filled) / 2
    if named in (None, "text") and (has_header or has_rows or tabs):
        return "tsv" if tabs else "csv"
    return named or "text"


def _split_name(name: object) -> str:
    lower = name.strip().lower() if isinstance(name, str) else ""
    return _SPLIT_NAMES.get(lower, lower)


def of_split(utterances: Iterable[Utterance], split: str | None) -> Iterator[Utterance]:
    return (own for own in utterances if split is None or _split_of(own) == split)


def _split_of(utterance: Utterance) -> str:
    return _split_name(utterance.extra["fields"].get("partition"))


def survey(
    utterances: Iterable[Utterance], split: str | None, default: str | None, name: str
) -> tuple[str | None, int]:
    """The split to take, None for the whole file, and the number of its utterances."""
    counts: Counter[str] = Counter()
    first_without, has_text = 0, False
    for utterance in utterances:
        counts[own := _split_of(utterance)] += 1
        first_without = first_without or (0 if own else utterance.line)
        has_text = has_text or bool(utterance.text.strip())
    if not has_text:
        raise IsoglossError("The file has no utterances.", "Check that it is the one.", file=name)
    total, without = counts.total(), counts.pop("", 0)
    wanted = _split_name(split or default)
    if wanted in ("", "all"):
        return None, total
    if wanted not in counts:
        # Whoever names a file with one split means that one.
        if not split and len(counts) <= 1:
            if counts:
                _log.warning('%s has no split "%s": using %s.', name, wanted, quoted(counts))
            return None, total
        if not counts:
            raise IsoglossError("The file has no splits.", "Leave out --split.", file=name)
        raise IsoglossError(
            f'The file has no split "{wanted}". Its splits are {quoted(counts)}.',
            'Name one of them, or "all", with --split.',
            file=name,
        )
    if without:
        message = '%s: left out %d without a "partition". The first is on line %d.'
        _log.warning(message, name, without, first_without)
    return wanted, counts[wanted]


def output_format(target: Source | None, like: UtteranceFile | None = None) -> UtteranceFormat:
    """What `write_utterances` would write. Call it early to refuse a name before slow work."""
    extension = Path(target or "").suffix.lower() or (like.extension if like else ".conll")
    if extension not in _BY_EXTENSION:
        raise IsoglossError(
            f'Utterances are not written as "{extension}".',
            f"End the name with one of {quoted(_BY_EXTENSION)}.",
            file=target,
        )
    return _BY_EXTENSION[extension]


def write_utterances(
    target: Source | None,
    utterances: Iterable[Utterance],
    *,
    like: UtteranceFile | None = None,
    inputs: Iterable[Source | None] = (),
) -> None:
    """Write utterances in the format of the target's extension, or else in that of `like`.

    What `like` holds besides utterances, such as Rasa's synonyms, is written too.

    >>> write_utterances("out.jsonl", [Utterance("Servus", "greet")])
    >>> read_utterances("out.jsonl").utterances[0].intent
    'greet'
    """
    kind = output_format(target, like)
    around = like.surroundings if like else Surroundings()
    name = "standard output" if target in (None, "-") else os.fspath(target or "")
    checked = (_checked(one, name) for one in utterances)
    if kind in ("csv", "tsv", "xlsx"):
        shape = "tsv" if kind == "xlsx" and not is_workbook(name) else kind
        write_table(target, *tables.columns_and_rows(checked, name), format=shape, inputs=inputs)
    else:
        with open_output(target, inputs=inputs) as output:
            output.writelines(_pieces(kind, checked, around, name))
    if around.resources and not kind.startswith("rasa"):
        _log.warning("%s has no place for Rasa's synonyms, regexes and lookup tables.", name)


def _checked(utterance: Utterance, name: str) -> Utterance:
    with at(name, None):
        return replace(utterance, slots=checked_slots(utterance.text, utterance.slots))


def _pieces(
    kind: UtteranceFormat, utterances: Iterable[Utterance], around: Surroundings, name: str
) -> Iterator[str]:
    if kind == "rasa-yaml":
        return rasa_yaml.rasa_yaml(utterances, around, name)
    if kind == "rasa-json":
        return rasa_json.rasa_json(utterances, around)
    if kind == "massive":
        return (json_line(tables.record_of(one, name)) for one in utterances)
    if kind == "conll":
        return xsid.xsid_blocks(utterances, name)
    return (re.sub(r"[\r\n]+", " ", one.text) + "\n" for one in utterances)
