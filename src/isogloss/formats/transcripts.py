"""Transcripts of dialect speech: a table, a document such as a chat, or text with one a line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex

from isogloss.formats.documents import HEAD, Reader, document_reader
from isogloss.formats.grid import column_key
from isogloss.formats.headers import dialect_columns
from isogloss.formats.sentence_files import (
    DISTRICT_COLUMNS,
    Part,
    SentenceFile,
    Skip,
    by_dialect,
    district_column,
    flaw,
    tidied,
)
from isogloss.formats.streams import Source, shown_name, suffixes_of
from isogloss.formats.table import Table, read_table_or_lines
from isogloss.formats.variety_names import dialect_key
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.text import clean, sentences, words

TEXT_COLUMNS = (
    *("transcript", "transcripts", "transcription", "transcriptions", "text"),
    *("sentence", "sentences", "utterance", "dialect text"),
)
_MARK = r"""
    <\s*+> | <[^\s<>\d][^<>]{0,40}+>
  | \[[^\[\]]{0,40}+\] | \{[^{}]{0,40}+\}
  | \(\([^()]{0,40}+\)\) | \([\s.?…]*+\)
  | (?<!\d\s?)[<>](?!\s?\d)  # half a mark; beside a number it is a comparison
"""
_NOISE = regex.compile(_MARK, regex.VERBOSE)
_STOP = r"\p{Terminal_Punctuation}"
# The gap that marks leave takes its punctuation along where nothing else stands before that.
_GAP = regex.compile(rf"(?<=^|{_STOP})( ?\0[ \0]*+{_STOP}*+)| ?\0[ \0]*+(?={_STOP})|(\0)")


def read_transcripts(
    source: Source,
    *,
    language: str,
    dialect: str | None = None,
    dialect_column: str | None = None,
    encoding: str | None = None,
) -> SentenceFile[str]:
    """The distinct transcripts of `dialect`, or of each dialect that the file names.

    In a file from ELAN or Praat, `dialect_column` names a tier.
    """
    is_named_table = not {".csv", ".tsv"}.isdisjoint(suffixes_of(source))
    name = shown_name(source)

    def reader(lines: list[str]) -> Reader | None:
        return document_reader(name, "\n".join(lines[:HEAD]), dialect_column)

    def is_table(lines: list[str]) -> bool:
        return not reader(lines) and (bool(dialect_column) or is_named_table or _is_table(lines))

    content = read_table_or_lines(source, is_table, encoding=encoding)
    if isinstance(content, Table):
        file = _from_table(content, language, dialect, dialect_column)
    else:
        texts = (reader(content) or _filled_lines)(content, name)
        file = SentenceFile(source, [_part(dialect, None, texts)], {})
    file.require_items("transcripts", "Give one a line, or a table with a column of them.")
    return file


def without_noise(text: str) -> tuple[str, int]:
    """The text without what a transcriber put for noise or unclear speech, and how many went."""
    marked, count = _NOISE.subn("\0", tidied(text))
    return tidied(_GAP.sub(lambda gap: " " if gap[1] or gap[2] else "", marked)), count


def _filled_lines(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if line.startswith("<?xml "):
            cause = "This is XML, but not from ELAN or Word."
            raise IsoglossError(cause, "Save its text as a plain text file.", file=name)
        if line.strip():
            yield number, line


def _is_table(lines: list[str]) -> bool:
    """Speech is full of commas, so only tabs or a header that we know make a table."""
    top = [line for line in lines[:200] if line.strip()]
    if sum("\t" in line.strip() for line in top) > len(top) / 2:
        return True
    known = set(map(column_key, (*TEXT_COLUMNS, *DISTRICT_COLUMNS, "dialect", "id")))
    counts = [
        len(known.intersection(column_key(cell.strip('" ')) for cell in re.split("[\t,;|]", line)))
        for line in top[:20]
    ]
    return bool(counts) and (counts[0] > 0 or max(counts) > 1)


def _from_table(
    table: Table, language: str, dialect: str | None, flag: str | None
) -> SentenceFile[str]:
    text = table.require(flag, "--dialect-column") if flag else table.find(*TEXT_COLUMNS)
    district = district_column(table, [text], *(["dialect"] if text else []))
    texts = replace(table, columns=[column for column in table.columns if column != district])
    named = dialect_columns(replace(texts, columns=[text]) if text else texts, language, None)
    text = text or texts.find("dialect")

    groups, skipped = by_dialect(table, district, dialect, list(named))

    own = {dialect_key(column): column for column in texts.columns}
    own |= {dialect_key(name): column for name, column in named.items()}
    parts = []
    for name, rows in groups.items():
        if not (column := text or own.get(dialect_key(name or ""))):
            raise IsoglossError(
                "It is not clear which column holds the transcripts"
                + (f' of "{name}"' if name else "")
                + f". The columns are {quoted(title[:40] for title in table.columns)}.",
                "Name it with --dialect-column. If the file has no header, add a first line "
                'that calls that column "transcript".',
                file=table.source,
            )
        parts.append(_part(name, column, ((row.line, row.cells[column]) for row in rows)))
    return SentenceFile(table.source, parts, skipped)


def _part(name: str | None, column: str | None, cells: Iterable[tuple[int, str]]) -> Part[str]:
    part = Part[str](name, column)
    for line, cell in cells:
        text, marks = without_noise(cell)
        part.noise_marks += marks
        # A long paragraph is no fault, if its sentences are of a usual length.
        for own in sentences(text) if flaw(text, Skip.NO_WORDS) is Skip.TOO_LONG else [text]:
            if reason := flaw(own, Skip.NO_WORDS) or (None if words(own) else Skip.NO_WORDS):
                part.skip(reason, line)
            else:
                part.keep(clean(own), own)
    return part
